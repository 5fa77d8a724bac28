//! Sinks turn frames into bytes. A format is a file here.

mod ffmpeg;
mod gif;
mod gif_patch;
mod lzw;
mod movie;
mod png;
mod rle;
mod stats;
mod terminal;
mod text;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU16;

pub(crate) use self::gif::{GifSink, MAX_GIF_FPS};
pub(crate) use ffmpeg::require_ffmpeg;

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::model::{Cells, Snapshot};
use crate::picture::{Canvas, Palette, Raster};
use crate::schedule::Timing;
use crate::staging::{Destination, Format, StagedOutput};

pub(crate) trait Sink: Send {
    /// Frames come in order, several at a time so that they can be encoded in parallel.
    fn write(&mut self, frames: &[Frame]) -> Result<Flow>;

    /// Called once, after the last frame. Until it succeeds the output may be incomplete.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    Continue,
    /// Nobody is reading any more.
    Closed,
}

pub(crate) struct Frame {
    pub snapshot: Snapshot,
    /// The picture, where it differs from the snapshot's shades.
    pub shrunk: Option<Raster>,
    pub is_last: bool,
}

impl Frame {
    /// Roughly the bytes that it takes, or will take while it is encoded.
    pub fn weight(&self, canvas: &Canvas) -> u64 {
        let cells = match &self.snapshot.cells {
            Some(Cells::Frost(field)) => field.size().cells() / 4,
            Some(Cells::Life(world)) => world.bytes(),
            None => 0,
        };
        let has_picture = self.snapshot.shades.is_some() || self.shrunk.is_some();
        (cells + if has_picture { canvas.size.cells() } else { 0 }) as u64
    }

    fn picture(&self) -> &Raster {
        self.shrunk
            .as_ref()
            .or(self.snapshot.shades.as_ref())
            .expect("the sink asked for a picture")
    }
}

/// What sinks are told of the film before its first frame.
pub(crate) struct SinkContext<'a> {
    pub canvas: &'a Canvas,
    /// The palette of the snapshots' shades.
    pub shades: &'a Palette,
    pub timing: Timing,
    pub plays: Option<NonZeroU16>,
    pub comment: Option<&'a str>,
    /// Whether pictures only ever gain cells, which decides how a GIF best stores them.
    pub only_grows: bool,
    pub cancel: &'a Cancel,
}

pub(crate) fn open<'a>(
    destination: Destination,
    staged: Option<StagedOutput>,
    context: &'a SinkContext,
) -> Result<Box<dyn Sink + 'a>> {
    let staged = || staged.expect("files and sequences have a staged");
    Ok(match destination {
        Destination::Text(writer) => Box::new(text::TextFrames::new(writer)),
        Destination::Terminal(writer, screen) => {
            Box::new(terminal::Player::new(writer, screen, context))
        }
        Destination::Sequence(_) => {
            Box::new(png::PngSequence { staged: staged(), context, written: 0 })
        }
        Destination::File(format, _) => {
            let staged = staged();
            match format {
                Format::Gif => {
                    Box::new(GifSink::new(BufWriter::new(staged.create(0)?), staged.name, context)?)
                }
                Format::Movie(container) => {
                    Box::new(movie::MovieSink::new(staged, container, context)?)
                }
                Format::Stats => Box::new(stats::StatsSink::new(staged)?),
                Format::Png => Box::new(LastFrame(staged, |frame: &Frame, out: &mut dyn Write| {
                    png::write_still(frame, context, out)
                })),
                Format::Text => Box::new(LastFrame(staged, text::write_grid)),
                Format::Rle => Box::new(LastFrame(staged, rle::write_world)),
            }
        }
    })
}

/// A file that is made from the last frame alone.
struct LastFrame<F>(StagedOutput, F);

impl<F: Fn(&Frame, &mut dyn Write) -> io::Result<()> + Send> Sink for LastFrame<F> {
    fn write(&mut self, frames: &[Frame]) -> Result<Flow> {
        let Self(staged, encode) = self;
        if let Some(frame) = frames.last().filter(|frame| frame.is_last) {
            let mut file = BufWriter::new(staged.create(0)?);
            encode(frame, &mut file)
                .and_then(|()| file.flush())
                .map_err(|cause| staged.error(cause))?;
        }
        Ok(Flow::Continue)
    }
}

/// For a stream, a reader that goes away is no error.
fn stream_flow(written: io::Result<()>) -> Result<Flow> {
    match written {
        Ok(()) => Ok(Flow::Continue),
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(Flow::Closed),
        Err(cause) => Err(Error::run(format!("cannot write the text frames: {cause}"))),
    }
}
