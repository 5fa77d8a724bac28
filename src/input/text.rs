//! Text as editors, mailers and browsers leave it, made plain once for every reader.

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr2};

use super::{MAX_BYTES, read_within};
use crate::error::{Error, Result};

const END_OF_DOS_FILE: u8 = 0x1A;

pub(crate) struct Text(Vec<u8>);

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub bytes: &'a [u8],
}

impl Text {
    /// It is UTF-8 unless a byte order mark says otherwise. A comment in another encoding is harmless.
    pub fn decode(bytes: Vec<u8>) -> Result<Self> {
        let mut bytes = unzipped(bytes)?;
        // A grid may have gigabytes, and is not copied.
        if !bytes.is_ascii() {
            bytes = UTF_8.decode(&bytes).0.replace('\u{A0}', " ").into();
        }
        bytes.pop_if(|last| *last == END_OF_DOS_FILE);
        match bytes.iter().take(4).any(|&byte| byte == 0) {
            true => Err(Error::input(
                "it is not text, or is UTF-16 with no byte order mark; save it as UTF-8",
            )),
            false => Ok(Self(bytes)),
        }
    }

    pub fn of_lines(lines: impl Iterator<Item = Vec<u8>>) -> Self {
        Self(lines.flat_map(|line| line.into_iter().chain([b'\n'])).collect())
    }

    pub fn has_any_of(&self, characters: &[u8]) -> bool {
        characters.iter().any(|&character| memchr(character, &self.0).is_some())
    }

    /// Lines end with LF, CRLF, a bare CR, or the CRCRLF of a file converted twice.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        let (mut rest, mut number) = (&self.0[..], 0);
        std::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let end = memchr2(b'\n', b'\r', rest);
            let (bytes, ending) = rest.split_at(end.unwrap_or(rest.len()));
            rest = match ending {
                [b'\r', b'\r', b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => {
                    rest
                }
                [] => &[],
            };
            number += 1;
            Some(Line { number, bytes })
        })
    }
}

impl<'a> Line<'a> {
    pub fn trimmed(self) -> &'a [u8] {
        self.bytes.trim_ascii()
    }

    pub fn error(self, message: impl std::fmt::Display) -> Error {
        Error::input(message).at_line(self.number)
    }

    /// Reports the character that starts at byte `index`, and what would do instead.
    pub fn unexpected(self, index: usize, expected: &str) -> Error {
        let bytes = &self.bytes[index..self.bytes.len().min(index + 4)];
        let found = String::from_utf8_lossy(bytes).chars().next().unwrap_or_default();
        self.error(format!("unexpected {found:?} in column {}; {expected}", index + 1))
    }
}

pub(crate) fn unzipped(bytes: Vec<u8>) -> Result<Vec<u8>> {
    match bytes.starts_with(b"\x1f\x8b") {
        true => read_within(MAX_BYTES, MultiGzDecoder::new(&bytes[..])),
        false => Ok(bytes),
    }
}
