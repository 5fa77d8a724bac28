//! Text as editors, mailers and browsers leave it, made plain once for every reader.

use flate2::read::MultiGzDecoder;
use memchr::{memchr, memchr2};

use super::{MAX_BYTES, read_within};
use crate::error::{Error, Result};

/// Bytes rather than a string, since comments may be in any encoding and the rest is ASCII.
pub(crate) struct Text(Vec<u8>);

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub bytes: &'a [u8],
}

impl Text {
    /// Undoes gzip, UTF-16, a byte order mark, DOS's end mark and no-break spaces.
    pub fn decode(bytes: Vec<u8>) -> Result<Self> {
        let mut bytes = unpacked(bytes)?;
        if bytes.starts_with("\u{feff}".as_bytes()) {
            bytes.drain(..3);
        }
        bytes.pop_if(|last| *last == 0x1A);
        if !bytes.is_ascii() {
            bytes.dedup_by(|second, first| {
                let no_break_space = (*first, *second) == (0xC2, 0xA0);
                if no_break_space {
                    *first = b' ';
                }
                no_break_space
            });
        }
        Ok(Self(bytes))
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

/// Undoes gzip and UTF-16.
pub(crate) fn unpacked(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    if bytes.starts_with(b"\x1f\x8b") {
        bytes = read_within(MAX_BYTES, MultiGzDecoder::new(&bytes[..]))?;
    }
    match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => {
            bytes = from_utf16(&bytes, u16::from_le_bytes)
        }
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => {
            bytes = from_utf16(&bytes, u16::from_be_bytes)
        }
        _ => {}
    }
    Ok(bytes)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let characters = char::decode_utf16(bytes.as_chunks().0.iter().map(|&pair| unit(pair)));
    characters
        .map(|found| found.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect::<String>()
        .into_bytes()
}
