//! Reads back the comment that a run stored in a film.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use super::{gif, png, svg, webp};
use crate::error::{Error, Result};
use crate::media::footage::{self, Container};

/// A comment is cut off here.
pub(super) const MAX_COMMENT_BYTES: u64 = 1 << 20;

/// The [`Options::comment`](crate::Options::comment) in a GIF, WebP, PNG, SVG or movie, if it has one.
///
/// The file's content says which format it is, whatever its name. It fails if the file cannot be
/// read, or is damaged. A movie is read by `ffprobe`.
pub fn read_comment(film: impl AsRef<Path>) -> Result<Option<String>> {
    let film = film.as_ref();
    read(film).map_err(|cause| {
        Error::input("cannot read it").because(cause).in_input(&film.display().to_string())
    })
}

fn read(film: &Path) -> io::Result<Option<String>> {
    // Opening a named pipe would wait for a writer.
    if !film.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let (mut file, mut start) = (&File::open(film)?, Vec::new());
    file.take(Container::START_BYTES).read_to_end(&mut start)?;
    file.rewind()?;
    match start[..] {
        [b'G', b'I', b'F', ..] => gif::comment::read(BufReader::new(file)),
        [0x89, b'P', b'N', b'G', ..] => png::read_text(file, png::COMMENT),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', ..] => webp::read_comment(file),
        [b'<', ..] => svg::read_comment(file),
        _ => footage::read_comment(film, &start).map_err(io::Error::other),
    }
}
