//! The comment that a run stores in a film: reading it back, and holding it in XML.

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

/// The ampersand comes first, so that no escape is escaped again.
const ESCAPES: [(&str, &str); 4] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\r", "&#13;")];

/// XML has no way to hold the other control characters.
pub(super) fn to_xml(text: &str) -> String {
    let text = text.replace(|c: char| c < ' ' && !"\t\n\r".contains(c), "\u{FFFD}");
    ESCAPES.into_iter().fold(text, |text, (plain, escape)| text.replace(plain, escape))
}

/// The text that follows a start tag.
pub(super) fn from_xml(tag: &str, bytes: &[u8]) -> Option<String> {
    let xml = String::from_utf8_lossy(bytes);
    let (_, after) = xml.split_once(tag)?;
    let unescape = |text: String, (plain, escape): (&str, &str)| text.replace(escape, plain);
    Some(ESCAPES.into_iter().rfold(after.split_once('<')?.0.into(), unescape))
}
