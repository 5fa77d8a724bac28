//! What stands for an input in a recipe, since its name may be a client's or a person's.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

use flate2::Crc;

/// Any other ending may be part of a name.
const EXTENSIONS: &str = "png jpg jpeg gif webp svg svgz ttf otf ttc woff woff2 txt rle mc cells lif life gz \
                          mp4 m4v mov webm mkv avi ts mts m2ts";

/// It tells files apart, and guards nothing. It is written as `9f3a61c0-1234.png`.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    crc: u32,
    length: u64,
    extension: Option<&'static str>,
}

impl Fingerprint {
    /// None unless it is a regular file that can be read.
    pub fn of(path: &Path) -> Option<Self> {
        // Reading a pipe would use it up.
        let (crc, length) = path.is_file().then(|| checksum(path, true))?.ok()?;
        Some(Self { crc, length, extension: known_extension(path) })
    }

    pub fn parse(word: &str) -> Option<Self> {
        let (crc, length) = word.split('.').next()?.split_once('-')?;
        let (crc, length) = (u32::from_str_radix(crc, 16).ok()?, length.parse().ok()?);
        Some(Self { crc, length, extension: known_extension(word.as_ref()) })
            .filter(|parsed| parsed.to_string() == word)
    }

    /// The files in a folder that have this content, by name. Most are passed over by their length.
    pub fn find_in(self, folder: &Path) -> Vec<PathBuf> {
        let has_content = |path: &PathBuf| {
            let Some(found) = path.metadata().ok().filter(|found| found.is_file()) else {
                return false;
            };
            // Line endings can make a text up to twice as long.
            (self.length..=self.length.saturating_mul(2)).contains(&found.len())
                && checksum(path, found.len() == self.length)
                    .is_ok_and(|sum| sum == (self.crc, self.length))
        };
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        let mut paths =
            Vec::from_iter(entries.map(|entry| folder.join(entry.file_name())).filter(has_content));
        paths.sort();
        paths
    }
}

impl Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:08x}-{}", self.crc, self.length)?;
        self.extension.map_or(Ok(()), |extension| write!(formatter, ".{extension}"))
    }
}

fn known_extension(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    EXTENSIONS.split(' ').find(|known| extension.eq_ignore_ascii_case(known))
}

/// The CRC-32 and the length. In text, every line ending counts as one line feed, since git and
/// editors change them. As for git, text is what has no zero byte near its start.
fn checksum(path: &Path, may_be_binary: bool) -> io::Result<(u32, u64)> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let is_text = !file.fill_buf()?.iter().take(8000).any(|&byte| byte == 0);
    let (mut crc, mut length, mut previous) = (Crc::new(), 0, 0);
    while (is_text || may_be_binary) && !file.fill_buf()?.is_empty() {
        let mut bytes = file.buffer().to_vec();
        file.consume(bytes.len());
        if is_text && (previous == b'\r' || bytes.contains(&b'\r')) {
            bytes.retain_mut(|byte| {
                let ends_pair = (std::mem::replace(&mut previous, *byte), *byte) == (b'\r', b'\n');
                *byte = if *byte == b'\r' { b'\n' } else { *byte };
                !ends_pair
            });
        }
        crc.update(&bytes);
        length += bytes.len() as u64;
    }
    // On some systems /dev/stdin shares its position with the run that will read it.
    file.rewind()?;
    Ok((crc.sum(), length))
}
