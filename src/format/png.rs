//! Indexed PNGs: a numbered sequence, compressed in parallel, or the last frame alone.

use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression, Encoder, EncodingError, Filter};
use rayon::prelude::*;

use super::{Flow, Frame, Sink, SinkContext};
use crate::error::Result;
use crate::picture::{Raster, magnify_row};
use crate::staging::StagedOutput;

pub(super) struct PngSequence<'a> {
    pub staged: StagedOutput,
    pub context: &'a SinkContext<'a>,
    pub written: u64,
}

impl Sink for PngSequence<'_> {
    fn write(&mut self, frames: &[Frame]) -> Result<Flow> {
        frames.par_iter().enumerate().with_max_len(1).try_for_each(|(index, frame)| {
            // A sequence is mostly fed to a video encoder, so it is not worth a slow squeeze.
            let bytes = encode(frame.picture(), self.context, 2)
                .map_err(|cause| self.staged.error(cause))?;
            let mut file = self.staged.create(self.written + index as u64)?;
            file.write_all(&bytes).map_err(|cause| self.staged.error(cause))
        })?;
        self.written += frames.len() as u64;
        Ok(Flow::Continue)
    }
}

pub(super) fn write_still(
    frame: &Frame,
    context: &SinkContext,
    out: &mut dyn Write,
) -> io::Result<()> {
    out.write_all(&encode(frame.picture(), context, 6)?)
}

fn encode(
    picture: &Raster,
    context: &SinkContext,
    deflate_level: u8,
) -> Result<Vec<u8>, EncodingError> {
    let (canvas, mut bytes) = (context.canvas, Vec::new());
    let depth = match canvas.palette.colors.len() {
        ..=2 => BitDepth::One,
        3..=4 => BitDepth::Two,
        5..=16 => BitDepth::Four,
        _ => BitDepth::Eight,
    };
    let mut encoder = Encoder::new(&mut bytes, canvas.size.width as u32, canvas.size.height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(canvas.palette.colors.as_flattened());
    if canvas.palette.transparent {
        encoder.set_trns(&[0][..]);
    }
    encoder.set_deflate_compression(DeflateCompression::Level(deflate_level));
    // Differences between palette indices mean nothing.
    encoder.set_filter(Filter::NoFilter);
    match context.comment {
        Some(comment) if comment.is_ascii() => {
            encoder.add_text_chunk("Comment".into(), comment.into())?
        }
        Some(comment) => encoder.add_itxt_chunk("Comment".into(), comment.into())?,
        None => {}
    }

    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let mut pixels = Vec::new();
    for row in picture.rows() {
        pixels.clear();
        magnify_row(row, canvas.magnify, &mut pixels);
        pack(&mut pixels, depth as usize);
        (0..canvas.magnify).try_for_each(|_| stream.write_all(&pixels))?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(bytes)
}

/// Squeezes a row to `bits` a pixel, with the leftmost in the highest bits.
fn pack(pixels: &mut Vec<u8>, bits: usize) {
    if bits < 8 {
        let per_byte = 8 / bits;
        pixels.resize(pixels.len().next_multiple_of(per_byte), 0);
        let byte = |group: &[u8]| group.iter().fold(0, |byte, index| byte << bits | index);
        *pixels = pixels.chunks_exact(per_byte).map(byte).collect();
    }
}
