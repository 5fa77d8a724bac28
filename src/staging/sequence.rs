//! The names of numbered frames.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

#[derive(Clone)]
pub(crate) struct Sequence {
    /// As the user wrote it.
    pub name: PathBuf,
    pub folder: PathBuf,
    prefix: String,
    digits: usize,
    suffix: String,
}

impl Sequence {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self {
            name: folder.clone(),
            folder,
            prefix: "frame_".into(),
            digits: 6,
            suffix: ".png".into(),
        }
    }

    /// None unless the file's name has a `%d` or `%0Nd`. Beside one, `%%` is a `%`, as in ffmpeg.
    pub fn from_pattern(path: &Path) -> Result<Option<Self>> {
        const MAX_DIGITS: usize = 20;
        let refuse = |fault| {
            Error::options(format!("--out {}: {fault}, such as x_%04d.png", path.display()))
        };
        let name = path.file_name().unwrap_or_default();
        let mut parts = vec![String::new()];
        let mut digits = 0;
        let text = name.to_string_lossy();
        let mut rest = &*text;
        while let Some(character) = rest.chars().next() {
            if let Some((width, after)) = number_field(rest) {
                parts.push(String::new());
                (digits, rest) = (width, after);
            } else {
                parts.last_mut().expect("there is a first part").push(character);
                rest = rest.strip_prefix("%%").unwrap_or(&rest[character.len_utf8()..]);
            }
        }
        match <[String; 2]>::try_from(parts) {
            Err(parts) if parts.len() == 1 => Ok(None),
            Err(_) => Err(refuse("use one frame number")),
            Ok(_) if digits > MAX_DIGITS => Err(refuse("use at most 20 digits")),
            Ok(_) if name.to_str().is_none() => Err(refuse("use a name in UTF-8")),
            Ok([prefix, suffix]) => {
                let folder = path.parent().unwrap_or(Path::new("")).to_owned();
                Ok(Some(Self { name: path.to_owned(), folder, prefix, digits, suffix }))
            }
        }
    }

    pub fn path(&self, number: u64) -> PathBuf {
        self.folder.join(self.file_name(number))
    }

    pub fn file_name(&self, number: u64) -> String {
        format!("{}{number:0digits$}{}", self.prefix, self.suffix, digits = self.digits)
    }

    /// The number for which this sequence would give exactly this name.
    fn number_of(&self, file_name: &str) -> Option<u64> {
        let number =
            file_name.strip_prefix(&self.prefix)?.strip_suffix(&self.suffix)?.parse().ok()?;
        (self.file_name(number) == file_name).then_some(number)
    }

    /// Whether a frame may have this file's name, in whatever folder.
    pub fn has_name_of(&self, path: &Path) -> bool {
        path.file_name().and_then(|name| self.number_of(name.to_str()?)).is_some()
    }

    /// If two patterns ever agree, they do so on the first number of some length.
    pub fn shares_a_name_with(&self, other: &Self) -> bool {
        let mut firsts = (0..10).map(|power| 10u64.pow(power)).chain([0]);
        firsts.any(|number| self.number_of(&other.file_name(number)).is_some())
    }

    /// The numbers of the frames that are in the folder now.
    pub fn existing(&self) -> std::io::Result<Vec<u64>> {
        let mut numbers = Vec::new();
        for entry in fs::read_dir(Path::new(".").join(&self.folder))? {
            numbers.extend(entry?.file_name().to_str().and_then(|name| self.number_of(name)));
        }
        Ok(numbers)
    }
}

/// The width of the `%d` or `%0Nd` that `text` starts with, and what follows it.
fn number_field(text: &str) -> Option<(usize, &str)> {
    let (width, rest) = text.strip_prefix('%')?.split_once('d')?;
    let is_padded = width.starts_with('0') && width.bytes().all(|digit| digit.is_ascii_digit());
    match width {
        "" => Some((0, rest)),
        _ => is_padded.then(|| (width.parse().unwrap_or(usize::MAX), rest)),
    }
}
