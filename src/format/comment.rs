//! Reads back the comment that a run stored in a film.

use std::fs::File;
use std::io::Seek;
use std::path::Path;

use super::BY_EXTENSION;
use crate::error::{Error, Result};

/// A comment is cut off here.
pub(super) const MAX_COMMENT_BYTES: u64 = 1 << 20;

/// The [`Options::comment`](crate::Options::comment) in a GIF, WebP, PNG, SVG or movie, if it has one.
///
/// The file's content says which format it is, whatever its name. It fails if the file cannot be
/// read, or is damaged.
pub fn read_comment(film: impl AsRef<Path>) -> Result<Option<String>> {
    let read = || {
        // Opening a named pipe would wait for a writer.
        if !film.as_ref().metadata()?.is_file() {
            return Err(std::io::Error::other("it is not a regular file"));
        }
        let mut file = File::open(&film)?;
        for format in BY_EXTENSION {
            file.rewind()?;
            if let Some(comment) = format.read_comment(&file)? {
                return Ok(Some(String::from_utf8_lossy(&comment).into_owned()));
            }
        }
        Ok(None)
    };
    let name = film.as_ref().display().to_string();
    read().map_err(|cause| Error::input("cannot read it").because(cause).in_input(&name))
}
