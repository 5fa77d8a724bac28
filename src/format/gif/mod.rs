//! An animated GIF, with its frames compressed in parallel and its length exact.

pub(super) mod comment;
mod indexed;
mod lzw;
mod true_color;

use std::io::{self, Write};

use gif::{AnyExtension, Encoder, EncodingError, Extension, Repeat};

use self::true_color::{Canvas, Changes};
use super::sink::{Clock, Sink};
use crate::film::{Pass, Snapshot};
use crate::grid::Size;
use crate::looks::Quality;
use crate::options::Options;
use crate::parallel;
use crate::picture::{Indexed, Picture};

pub(crate) type Writer<'a> = Box<dyn Write + Send + 'a>;

pub(crate) struct GifSink<'a> {
    pass: Pass<'a>,
    /// The header holds the first frame's colours, so `writer` becomes `encoder` only then.
    writer: Option<Writer<'a>>,
    encoder: Option<Encoder<Writer<'a>>>,
    clock: Clock,
    /// What is on screen so far: `previous` in an indexed film, and `canvas` in a true-colour one.
    previous: Option<Indexed>,
    canvas: Canvas,
}

/// A frame that can be compressed without regard to the others.
enum Pending<'a> {
    Indexed { picture: &'a Indexed, before: Option<&'a Indexed>, only_grows: bool },
    TrueColor(Changes),
}

impl Pending<'_> {
    fn encode(&self) -> gif::Frame<'static> {
        match *self {
            Self::Indexed { picture, before, only_grows } => {
                indexed::encode(picture, before, only_grows)
            }
            Self::TrueColor(ref changes) => changes.encode(),
        }
    }
}

impl Sink for GifSink<'_> {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        let bits = self.pass.quality.color_bits;
        let fewer = Vec::from_iter(
            frames.iter().map(|frame| indexed::with_fewer_colors(frame.picture(), bits)),
        );
        let previous = self.previous.take();
        let mut last = previous.as_ref();
        let pending = Vec::from_iter(frames.iter().zip(&fewer).map(|(frame, fewer)| {
            match fewer.as_ref().unwrap_or(frame.picture()) {
                Picture::Indexed(picture) => Pending::Indexed {
                    picture,
                    before: last.replace(picture),
                    only_grows: frame.shot.only_grows,
                },
                Picture::TrueColor(picture) => {
                    Pending::TrueColor(self.canvas.update(picture, frame.shot))
                }
            }
        }));
        for (patch, frame) in parallel::map(&pending, Pending::encode).into_iter().zip(frames) {
            self.append(patch, frame).map_err(io_error)?;
        }
        self.previous = last.cloned();
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        let encoder = self.encoder.take().ok_or(EncodingError::WriterNotFound);
        encoder.and_then(Encoder::into_inner).map_err(io_error)?.flush()
    }
}

impl<'a> GifSink<'a> {
    pub fn new(writer: Writer<'a>, pass: Pass<'a>) -> Self {
        let Quality { detail_percent, color_bits, .. } = pass.quality;
        let canvas = Canvas::new(detail_percent, color_bits, pass.settings.colors.transparent);
        let clock = Clock::new(pass.timeline.fps(), 100.0);
        Self { pass, writer: Some(writer), encoder: None, clock, previous: None, canvas }
    }

    fn append(&mut self, mut patch: gif::Frame, frame: &Snapshot) -> Result<(), EncodingError> {
        if let Some(writer) = self.writer.take() {
            self.encoder = Some(self.start(writer, frame.picture())?);
        }
        let mut delay = self.clock.next_delay(frame.shot);
        let encoder = self.encoder.as_mut().ok_or(EncodingError::WriterNotFound)?;
        // A delay too long for one frame is shared among copies of it.
        for copies_left in (1..=delay.div_ceil(u16::MAX.into())).rev() {
            patch.delay = (delay / copies_left) as u16;
            delay -= u64::from(patch.delay);
            encoder.write_lzw_pre_encoded_frame(&patch)?;
        }
        Ok(())
    }

    fn start(
        &self,
        writer: Writer<'a>,
        first: &Picture,
    ) -> Result<Encoder<Writer<'a>>, EncodingError> {
        let (Size { width, height }, Options { plays, comment, .. }) =
            (self.pass.size, &self.pass.settings.options);
        let colors = match first {
            Picture::Indexed(first) => indexed::color_table(&first.palette),
            // Each of those frames carries its own.
            Picture::TrueColor(_) => Vec::new(),
        };
        let mut encoder = Encoder::new(writer, width as u16, height as u16, &colors)?;
        // The file counts repeats, not plays. For none, the crate leaves the block out.
        encoder
            .set_repeat(plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays.get() - 1)))?;
        if let Some(comment) = comment {
            encoder.write_raw_extension(
                AnyExtension(Extension::Comment as u8),
                &[comment.as_bytes()],
            )?;
        }
        Ok(encoder)
    }
}

fn io_error(error: EncodingError) -> io::Error {
    if let EncodingError::Io(cause) = error { cause } else { io::Error::other(error) }
}
