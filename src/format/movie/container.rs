//! Reads just enough of a movie's container to know that it is whole, and to find its comment.
//!
//! QuickTime and MP4 are a tree of *boxes*, and WebM a tree of *elements*. Here both are blocks: an
//! id and a length, followed by that many bytes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use crate::format::MAX_COMMENT_BYTES;

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    QuickTime,
    WebM,
}

const WEBM_HEADER: &[u8] = b"\x1A\x45\xDF\xA3";
const SEGMENT: &[u8] = b"\x18\x53\x80\x67";
const CLUSTER: &[u8] = b"\x1F\x43\xB6\x75";
const PATH_TO_TAGS: [&[u8]; 4] = [SEGMENT, b"\x12\x54\xC3\x67", b"\x73\x73", b"\x67\xC8"];
const TAG_NAME: &[u8] = b"\x45\xA3";
const TAG_TEXT: &[u8] = b"\x44\x87";

/// A movie that is open for reading.
pub(in crate::format) struct MovieFile<'a> {
    file: &'a File,
    container: Syntax,
}

impl<'a> MovieFile<'a> {
    /// None unless the file starts as a movie does.
    pub fn new(mut file: &'a File) -> Option<Self> {
        let mut start = [0; 8];
        file.rewind().and_then(|()| file.read_exact(&mut start)).ok()?;
        let container = match start.split_at(4) {
            (WEBM_HEADER, _) => Syntax::WebM,
            (_, b"ftyp") => Syntax::QuickTime,
            _ => return None,
        };
        Some(Self { file, container })
    }

    /// Whether it has its frames and its index, and every length adds up. On a full disk ffmpeg
    /// can write less, and still exit with 0.
    pub fn is_whole(&self) -> bool {
        let has =
            |path: &[&[u8]]| self.find(0..u64::MAX, path).is_ok_and(|found| !found.is_empty());
        match self.container {
            Syntax::QuickTime => has(&[b"moov", b"trak"]) && has(&[b"mdat"]),
            Syntax::WebM => has(&[SEGMENT, CLUSTER]),
        }
    }

    pub fn comment(&self) -> io::Result<Option<Vec<u8>>> {
        match self.container {
            Syntax::QuickTime => self.quicktime_comment(),
            Syntax::WebM => self.webm_comment(),
        }
    }

    fn quicktime_comment(&self) -> io::Result<Option<Vec<u8>>> {
        const COMMENT: &[u8] = b"\xA9cmt";
        let after = |skipped: u64, block: &Range<u64>| block.start + skipped..block.end;
        // In a .mov a length and a language come before the text.
        if let Some(comment) = self.find(0..u64::MAX, &[b"moov", b"udta", COMMENT])?.first() {
            return self.read(after(4, comment)).map(Some);
        }
        // In an .mp4, `meta` starts with a version, and `data` with a type and a locale.
        let metas = self.find(0..u64::MAX, &[b"moov", b"udta", b"meta"])?;
        let Some(meta) = metas.first() else { return Ok(None) };
        let comments = self.find(after(4, meta), &[b"ilst", COMMENT, b"data"])?;
        comments.first().map(|data| self.read(after(8, data))).transpose()
    }

    fn webm_comment(&self) -> io::Result<Option<Vec<u8>>> {
        for tag in self.find(0..u64::MAX, &PATH_TO_TAGS)? {
            let field =
                |id| self.find(tag.clone(), &[id])?.pop().map(|at| self.read(at)).transpose();
            if field(TAG_NAME)?.is_some_and(|name| name.eq_ignore_ascii_case(b"comment")) {
                return field(TAG_TEXT);
            }
        }
        Ok(None)
    }

    /// The contents of the blocks at the end of this path of ids. It fails if, on the way, blocks
    /// do not exactly fill the one round them.
    fn find(&self, within: Range<u64>, path: &[&[u8]]) -> io::Result<Vec<Range<u64>>> {
        let Some((wanted, rest)) = path.split_first() else { return Ok(vec![within]) };
        let mut at = within.start;
        let end = within.end.min(self.file.metadata()?.len());
        let mut found = Vec::new();
        while at < end {
            let header = self.read(at..end.min(at + 16))?;
            let block = match self.container {
                Syntax::QuickTime => box_header(&header),
                Syntax::WebM => element_header(&header),
            };
            let (id, content) = (block.filter(|(_, content)| content.end <= end - at))
                .ok_or_else(|| io::Error::other("the movie is cut off or damaged"))?;
            if id == *wanted {
                found.extend(self.find(at + content.start..at + content.end, rest)?);
            }
            at += content.end;
        }
        Ok(found)
    }

    fn read(&self, bytes: Range<u64>) -> io::Result<Vec<u8>> {
        let (mut file, mut read) = (self.file, Vec::new());
        file.seek(SeekFrom::Start(bytes.start))?;
        file.take(bytes.end.saturating_sub(bytes.start).min(MAX_COMMENT_BYTES))
            .read_to_end(&mut read)?;
        Ok(read)
    }
}

/// A box's id, and where its content lies from the box's start.
fn box_header(bytes: &[u8]) -> Option<(&[u8], Range<u64>)> {
    let content = match big_endian(bytes.get(..4)?) {
        1 => 16..big_endian(bytes.get(8..16)?),
        length => 8..length,
    };
    Some((bytes.get(4..8)?, content)).filter(|(_, content)| content.start <= content.end)
}

/// The same for an element. The leading zeros of its id and of its length count their extra bytes.
fn element_header(bytes: &[u8]) -> Option<(&[u8], Range<u64>)> {
    let width = |bytes: &[u8]| Some(8 - bytes.first()?.checked_ilog2()? as usize);
    let (id, rest) = bytes.split_at_checked(width(bytes)?)?;
    let length = rest.get(..width(rest)?)?;
    let start = (id.len() + length.len()) as u64;
    Some((id, start..start + (big_endian(length) ^ 1 << (7 * length.len()))))
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
