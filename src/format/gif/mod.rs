//! An animated GIF, with its frames compressed in parallel and its length exact.

mod comment;
mod indexed;
mod lzw;
mod true_color;

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;

use gif::{AnyExtension, Encoder, EncodingError, Extension, Repeat};
use rayon::prelude::*;

use self::true_color::{Canvas, Changes};
use super::sink::{AnySink, Clock, Flow, Sink, SinkContext};
use super::{Animation, Format};
use crate::error::{Error, Result};
use crate::film::{Needs, Products};
use crate::looks::Shot;
use crate::picture::{Indexed, Picture};
use crate::staging::StagedOutput;

pub(crate) struct Gif;

impl Format for Gif {
    fn extension(&self) -> &'static str {
        "gif"
    }

    fn needs(&self) -> Needs {
        Needs::each(Products::PICTURE)
    }

    fn animation(&self) -> Option<Animation> {
        Some(Animation::Gif)
    }

    /// Delays are hundredths of a second, and viewers play those under 2 as 10.
    fn max_fps(&self) -> f64 {
        50.0
    }

    /// In true colour it keeps two pictures, lists the pixels that changed, and sorts their colours.
    fn working_copies(&self, is_true_color: bool) -> u64 {
        if is_true_color { 9 } else { 3 }
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        Ok(to_writer(BufWriter::new(output.create(0)?), output.name, context))
    }

    fn read_comment(&self, file: &File) -> io::Result<Option<Vec<u8>>> {
        comment::read(BufReader::new(file))
    }
}

/// Errors call the GIF `name`.
pub(crate) fn to_writer<'a>(
    writer: impl Write + Send + 'a,
    name: PathBuf,
    context: SinkContext,
) -> Box<dyn AnySink + 'a> {
    let canvas = Canvas::new(context.shading_percent, context.color_bits, context.transparent);
    let file = GifFile {
        writer: Some(writer),
        encoder: None,
        clock: Clock::new(context.fps, 100.0),
        context,
    };
    Box::new(GifSink { file, name, previous: None, canvas })
}

struct GifSink<W: Write> {
    file: GifFile<W>,
    name: PathBuf,
    /// What is on screen so far: `previous` in an indexed film, and `canvas` in a true-colour one.
    previous: Option<Indexed>,
    canvas: Canvas,
}

/// A frame that can be compressed without regard to the others.
enum PendingFrame<'a> {
    Indexed { picture: &'a Indexed, before: Option<&'a Indexed>, only_grows: bool },
    TrueColor(Changes),
}

impl PendingFrame<'_> {
    fn encode(&self) -> gif::Frame<'static> {
        match *self {
            Self::Indexed { picture, before, only_grows } => {
                indexed::encode(picture, before, only_grows)
            }
            Self::TrueColor(ref changes) => changes.encode(),
        }
    }

    /// For the file's header. True-colour frames carry their own.
    fn color_table(&self) -> Vec<u8> {
        match self {
            Self::Indexed { picture, .. } => indexed::color_table(&picture.palette),
            Self::TrueColor(_) => Vec::new(),
        }
    }
}

impl<W: Write> GifSink<W> {
    fn error(&self, cause: EncodingError) -> Error {
        match cause {
            EncodingError::Io(cause) => Error::writing(&self.name, cause),
            _ => Error::writing(&self.name, io::Error::other(cause)),
        }
    }
}

impl<W: Write + Send> Sink for GifSink<W> {
    type Input = Picture;

    fn write(&mut self, frames: &[(Shot, &Picture)]) -> Result<Flow> {
        let bits = self.file.context.color_bits;
        let fewer = Vec::from_iter(
            frames.iter().map(|(_, picture)| indexed::with_fewer_colors(picture, bits)),
        );
        let frames = &Vec::from_iter(
            frames
                .iter()
                .zip(&fewer)
                .map(|(&(shot, picture), fewer)| (shot, fewer.as_ref().unwrap_or(picture))),
        );
        let previous = self.previous.take();
        let mut last = previous.as_ref();
        let pending = frames.iter().map(|&(shot, picture)| match picture {
            Picture::Indexed(picture) => PendingFrame::Indexed {
                picture,
                before: last.replace(picture),
                only_grows: shot.only_grows,
            },
            Picture::TrueColor(picture) => {
                PendingFrame::TrueColor(self.canvas.update(picture, shot))
            }
        });
        let pending: Vec<_> = pending.collect();
        let patches: Vec<_> =
            pending.par_iter().with_max_len(1).map(PendingFrame::encode).collect();
        for ((patch, frame), (shot, _)) in patches.into_iter().zip(&pending).zip(frames) {
            self.file
                .write(patch, *shot, || frame.color_table())
                .map_err(|cause| self.error(cause))?;
        }
        self.previous = last.cloned();
        Ok(Flow::Continue)
    }

    fn finish(&mut self) -> Result<()> {
        self.file.finish().map_err(|cause| self.error(cause))
    }
}

/// The container. Its header holds the first frame's colours, so `writer` becomes `encoder` then.
struct GifFile<W: Write> {
    writer: Option<W>,
    encoder: Option<Encoder<W>>,
    context: SinkContext,
    clock: Clock,
}

impl<W: Write> GifFile<W> {
    fn write(
        &mut self,
        mut patch: gif::Frame,
        shot: Shot,
        colors: impl FnOnce() -> Vec<u8>,
    ) -> Result<(), EncodingError> {
        if let Some(writer) = self.writer.take() {
            self.encoder = Some(self.start(writer, &colors())?);
        }
        let mut delay = self.clock.next_delay(shot);
        let encoder = self.encoder.as_mut().ok_or(EncodingError::WriterNotFound)?;
        // A delay too long for one frame is shared among copies of it.
        for copies_left in (1..=delay.div_ceil(u16::MAX.into())).rev() {
            patch.delay = (delay / copies_left) as u16;
            delay -= u64::from(patch.delay);
            encoder.write_lzw_pre_encoded_frame(&patch)?;
        }
        Ok(())
    }

    fn start(&self, writer: W, colors: &[u8]) -> Result<Encoder<W>, EncodingError> {
        let SinkContext { size, plays, comment, .. } = &self.context;
        let mut encoder = Encoder::new(writer, size.width as u16, size.height as u16, colors)?;
        // The file counts repeats, not plays. For none, the crate leaves the block out.
        encoder
            .set_repeat(plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays.get() - 1)))?;
        if let Some(comment) = comment {
            let label = AnyExtension(Extension::Comment as u8);
            encoder.write_raw_extension(label, &[comment.as_bytes()])?;
        }
        Ok(encoder)
    }

    fn finish(&mut self) -> Result<(), EncodingError> {
        let encoder = self.encoder.take().ok_or(EncodingError::WriterNotFound)?;
        Ok(encoder.into_inner()?.flush()?)
    }
}
