//! An animated GIF, with its frames compressed in parallel and its length exact.

use std::io::Write;
use std::path::PathBuf;

use gif::{AnyExtension, Encoder, EncodingError, Extension, Repeat};
use rayon::prelude::*;

use super::gif_patch::Patcher;
use super::{Flow, Frame, Sink, SinkContext};
use crate::error::{Error, Result};
use crate::picture::Raster;

/// Delays are hundredths of a second, and viewers play those under 2 as 10.
pub(crate) const MAX_GIF_FPS: f64 = 50.0;

pub(crate) struct GifSink<'a, W: Write> {
    encoder: Option<Encoder<W>>,
    name: PathBuf,
    context: &'a SinkContext<'a>,
    patcher: Patcher<'a>,
    previous: Option<Raster>,
    frames_written: u64,
    hundredths_written: u64,
}

impl<'a, W: Write> GifSink<'a, W> {
    pub fn new(writer: W, name: PathBuf, context: &'a SinkContext) -> Result<Self> {
        let patcher = Patcher::new(context);
        let encoder = start(writer, context, &patcher.color_table())
            .map_err(|cause| Error::writing(&name, cause))?;
        Ok(Self {
            encoder: Some(encoder),
            name,
            context,
            patcher,
            previous: None,
            frames_written: 0,
            hundredths_written: 0,
        })
    }

    /// Each frame ends as near as it can to its true time, so rounding errors never add up.
    fn next_delay(&mut self, is_last: bool) -> u64 {
        self.frames_written += 1;
        let hold = if is_last { self.context.timing.hold } else { 0.0 };
        let end = (100.0 * self.frames_written as f64 / self.context.timing.fps + 100.0 * hold)
            .round() as u64;
        end - std::mem::replace(&mut self.hundredths_written, end)
    }

    /// A delay too long for one frame is shared among copies of it.
    fn write_patch(&mut self, mut patch: gif::Frame, mut delay: u64) -> Result<(), EncodingError> {
        let encoder = self.encoder.as_mut().ok_or(EncodingError::WriterNotFound)?;
        for copies_left in (1..=delay.div_ceil(u16::MAX.into())).rev() {
            patch.delay = (delay / copies_left) as u16;
            delay -= u64::from(patch.delay);
            encoder.write_lzw_pre_encoded_frame(&patch)?;
        }
        Ok(())
    }
}

fn start<W: Write>(
    writer: W,
    context: &SinkContext,
    colors: &[u8],
) -> Result<Encoder<W>, EncodingError> {
    let size = context.canvas.size;
    let mut encoder = Encoder::new(writer, size.width as u16, size.height as u16, colors)?;
    // The file counts repeats, not plays. For none, the crate leaves the block out.
    encoder.set_repeat(
        context.plays.map_or(Repeat::Infinite, |plays| Repeat::Finite(plays.get() - 1)),
    )?;
    if let Some(comment) = context.comment {
        encoder
            .write_raw_extension(AnyExtension(Extension::Comment as u8), &[comment.as_bytes()])?;
    }
    Ok(encoder)
}

impl<W: Write + Send> Sink for GifSink<'_, W> {
    fn write(&mut self, frames: &[Frame]) -> Result<Flow> {
        let (patcher, previous) = (&self.patcher, self.previous.as_ref());
        let before =
            |index: usize| index.checked_sub(1).map(|index| frames[index].picture()).or(previous);
        let patches: Vec<_> = (frames.par_iter().enumerate().with_max_len(1))
            .map(|(index, frame)| patcher.encode(frame.picture(), before(index)))
            .collect();
        for (patch, frame) in patches.into_iter().zip(frames) {
            let delay = self.next_delay(frame.is_last);
            self.write_patch(patch, delay).map_err(|cause| Error::writing(&self.name, cause))?;
        }
        self.previous = frames.last().map(|frame| frame.picture().clone());
        Ok(Flow::Continue)
    }

    fn finish(&mut self) -> Result<()> {
        let close = |encoder: Encoder<W>| Ok(encoder.into_inner()?.flush()?);
        self.encoder
            .take()
            .map_or(Ok(()), close)
            .map_err(|cause: EncodingError| Error::writing(&self.name, cause))
    }
}
