//! An animated WebP. image-webp compresses each frame as a still, and the container is written here.
//!
//! The container is a list of *chunks*, each a name, a length, and data padded to an even length.

mod patch;

use std::fs::File;
use std::io::{self, BufReader, Seek, SeekFrom, Write};

use image_webp::WebPDecoder;

use self::patch::{Patch, Screen};
use super::sink::{Clock, Sink};
use super::{MAX_COMMENT_BYTES, comment};
use crate::error::{Error, Result};
use crate::film::{Pass, Snapshot};
use crate::grid::Size;
use crate::looks::Shot;
use crate::parallel;

/// The last whole block within the 14 bits that a side has.
const MAX_SIDE: usize = 16_368;
const XMP_START: &str = concat!(
    r#"<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">"#,
    r#"<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:description><rdf:Alt>"#,
);
const COMMENT_START: &str = r#"<rdf:li xml:lang="x-default">"#;
const XMP_END: &str =
    "</rdf:li></rdf:Alt></dc:description></rdf:Description></rdf:RDF></x:xmpmeta>";

pub(super) fn check_size(size: Size) -> Result<()> {
    if size.longer_side() > MAX_SIDE {
        return Err(Error::options(format!(
            "a picture of {size} is past WebP's {MAX_SIDE} pixels a side; use a smaller --resolution or --scale"
        )));
    }
    Ok(())
}

pub(super) fn read_comment(file: &File) -> io::Result<Option<String>> {
    let mut decoder = WebPDecoder::new(BufReader::new(file)).map_err(io::Error::other)?;
    decoder.set_memory_limit(MAX_COMMENT_BYTES as usize);
    let xmp = decoder.xmp_metadata().map_err(io::Error::other)?;
    Ok(xmp.and_then(|xmp| comment::from_xml(COMMENT_START, &xmp)))
}

/// The length at the start of the file is filled in last.
pub(crate) trait Rewritable: Write + Seek + Send {}
impl<W: Write + Seek + Send> Rewritable for W {}

pub(crate) struct WebPSink<'a> {
    file: Box<dyn Rewritable + 'a>,
    comment: Option<&'a str>,
    screen: Screen,
    clock: Clock,
}

fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes(), data, &[0][..data.len() % 2]].concat()
}

fn three_bytes(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_le_bytes().into_iter().take(3)).collect()
}

impl<'a> WebPSink<'a> {
    pub fn new(file: Box<dyn Rewritable + 'a>, pass: Pass<'a>) -> io::Result<Self> {
        const ANIMATED: u8 = 0x02;
        const HAS_XMP: u8 = 0x04;
        const HAS_ALPHA: u8 = 0x10;
        let Pass { size, settings, quality, .. } = pass;
        let screen = Screen::new(size, settings.colors.transparent, quality.detail_percent);
        let comment = settings.options.comment.as_deref();
        let mut sink =
            Self { file, comment, screen, clock: Clock::new(pass.timeline.fps(), 1000.0) };
        let flags = ANIMATED | HAS_ALPHA | if comment.is_some() { HAS_XMP } else { 0 };
        sink.file.write_all(b"RIFF\0\0\0\0WEBP")?;
        sink.chunk(
            b"VP8X",
            &[&[flags, 0, 0, 0], &three_bytes(&[size.width - 1, size.height - 1])],
        )?;
        sink.chunk(
            b"ANIM",
            &[&[0; 4], &settings.options.plays.map_or(0, u16::from).to_le_bytes()],
        )?;
        Ok(sink)
    }

    fn chunk(&mut self, name: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
        self.file.write_all(&chunk(name, &parts.concat()))
    }

    fn frame(
        &mut self,
        patch: &Patch,
        chunks: &[([u8; 4], Vec<u8>)],
        shot: Shot,
    ) -> io::Result<()> {
        const REPLACES: u8 = 0x02;
        let ([left, top], Size { width, height }) = (patch.corner, patch.size);
        let place = three_bytes(&[
            left / 2,
            top / 2,
            width - 1,
            height - 1,
            self.clock.next_delay(shot) as usize,
        ]);
        let data = Vec::from_iter(chunks.iter().flat_map(|(name, data)| chunk(name, data)));
        self.chunk(b"ANMF", &[&place, &[if patch.is_overlay { 0 } else { REPLACES }], &data])
    }
}

impl Sink for WebPSink<'_> {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        let patches = Vec::from_iter(
            frames
                .iter()
                .map(|frame| self.screen.update(frame.picture(), frame.shot.slot.is_still())),
        );
        let mut all = patches.iter().zip(parallel::map(&patches, Patch::encode)).zip(frames);
        all.try_for_each(|((patch, chunks), frame)| self.frame(patch, &chunks?, frame.shot))
    }

    fn finish(&mut self) -> io::Result<()> {
        if let Some(comment) = self.comment.map(comment::to_xml) {
            self.chunk(b"XMP ", &[XMP_START, COMMENT_START, &comment, XMP_END].map(str::as_bytes))?;
        }
        let length = u32::try_from(self.file.stream_position()? - 8);
        let length =
            length.map_err(|_| io::Error::other("a WebP cannot pass 4 GB; write a movie"))?;
        self.file.seek(SeekFrom::Start(4))?;
        self.file.write_all(&length.to_le_bytes())?;
        self.file.flush()
    }
}
