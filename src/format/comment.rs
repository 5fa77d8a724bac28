//! Reads back the comment that a run stored in a film.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use super::movie::container::MovieFile;
use super::{gif, png, svg, webp};
use crate::error::{Error, Result};

/// A comment is cut off here.
pub(super) const MAX_COMMENT_BYTES: u64 = 1 << 20;

/// The [`Options::comment`](crate::Options::comment) in a GIF, WebP, PNG, SVG or movie, if it has one.
///
/// The file's content says which format it is, whatever its name. It fails if the file cannot be
/// read, or is damaged.
pub fn read_comment(film: impl AsRef<Path>) -> Result<Option<String>> {
    let film = film.as_ref();
    let unreadable =
        |cause| Error::input("cannot read it").because(cause).in_input(&film.display().to_string());
    Ok(read(film)
        .map_err(unreadable)?
        .map(|comment| String::from_utf8_lossy(&comment).into_owned()))
}

fn read(film: &Path) -> io::Result<Option<Vec<u8>>> {
    // Opening a named pipe would wait for a writer.
    if !film.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let (mut file, mut start) = (&File::open(film)?, Vec::new());
    file.take(4).read_to_end(&mut start)?;
    file.rewind()?;
    match &start[..] {
        b"GIF8" => gif::comment::read(BufReader::new(file)),
        b"\x89PNG" => Ok(png::read_text(file, png::COMMENT)?.map(String::into_bytes)),
        b"RIFF" => webp::read_comment(file),
        [b'<', ..] => svg::read_comment(file),
        _ => MovieFile::new(file).map_or(Ok(None), |movie| movie.comment()),
    }
}
