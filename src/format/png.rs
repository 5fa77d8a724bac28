//! PNGs: a numbered sequence, compressed in parallel, or the last frame alone.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};

use std::path::Path;

use png::{
    BitDepth, ColorType, Decoder, DecodingError, DeflateCompression, Encoder, EncodingError, Filter,
};
use rayon::prelude::*;

use super::sink::{AnySink, Flow, Sink, SinkContext, Still};
use super::{Format, MAX_COMMENT_BYTES};
use crate::error::Result;
use crate::film::{Needs, Products};
use crate::looks::{Progress, Shot};
use crate::picture::{Indexed, Picture, magnify_row, without_alpha};
use crate::staging::StagedOutput;

const COMMENT: &str = "Comment";
/// `scripts/mkmovie.sh` reads it.
const FRAME_RATE: &str = "Frame rate";
/// The keyword and the text that mark a PNG as ours.
const MARK: (&str, &str) = ("Software", "simfrost");

/// Whether it has our mark, or else a recipe, which is all that the first release's frames have.
pub(crate) fn is_our_png(path: &Path) -> bool {
    let text = |keyword| read_text(&File::open(path).ok()?, keyword).ok()?;
    path.is_file()
        && (text(MARK.0).is_some_and(|software| software == MARK.1)
            || text(COMMENT).is_some_and(|comment| comment.starts_with("simfrost-render ")))
}

/// The last frame.
pub(super) struct Png;

impl Format for Png {
    fn extension(&self) -> &'static str {
        "png"
    }

    fn needs(&self) -> Needs {
        Needs::last(Products::PICTURE)
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        Ok(Box::new(Still {
            output,
            context,
            encode: |picture: &Picture, context, out, progress| {
                // On a poster the usual level would take most of the run, to save a few percent.
                let is_poster =
                    picture.bytes() > 40 << 20 && matches!(picture, Picture::TrueColor(_));
                Ok(encode(picture, context, None, if is_poster { 3 } else { 6 }, out, progress)?)
            },
        }))
    }

    fn read_comment(&self, mut file: &File) -> io::Result<Option<Vec<u8>>> {
        let mut start = [0; 4];
        if file.read_exact(&mut start).is_err() || start != *b"\x89PNG" {
            return Ok(None);
        }
        file.rewind()?;
        Ok(read_text(file, COMMENT)?.map(String::into_bytes))
    }
}

fn read_text(file: &File, keyword: &str) -> Result<Option<String>, DecodingError> {
    let reader = Decoder::new(BufReader::new(file)).read_info()?;
    let info = reader.info();
    let latin = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == keyword);
    let Some(mut chunk) = info.utf8_text.iter().find(|chunk| chunk.keyword == keyword).cloned()
    else {
        return Ok(latin.map(|chunk| chunk.text.clone()));
    };
    chunk.decompress_text_with_limit(MAX_COMMENT_BYTES as usize)?;
    chunk.get_text().map(Some)
}

/// Every frame, each in a numbered file.
pub(crate) struct PngSequence;

impl Format for PngSequence {
    fn extension(&self) -> &'static str {
        Png.extension()
    }

    fn needs(&self) -> Needs {
        Needs::each(Products::PICTURE)
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        Ok(Box::new(SequenceSink { output, context, written: 0 }))
    }
}

struct SequenceSink {
    output: StagedOutput,
    context: SinkContext,
    written: u64,
}

impl Sink for SequenceSink {
    type Input = Picture;

    fn write(&mut self, frames: &[(Shot, &Picture)]) -> Result<Flow> {
        let SinkContext { fps, numbers_pauses, .. } = self.context;
        let numbered = Vec::from_iter(frames.iter().map(|(shot, picture)| {
            let first = self.written;
            self.written += 1 + if numbers_pauses { shot.slot.extra_frames(fps) } else { 0 };
            (first..self.written, picture)
        }));
        numbered.into_par_iter().with_max_len(1).try_for_each(|(mut numbers, picture)| {
            let (output, mut bytes) = (&self.output, Vec::new());
            // A sequence is mostly fed to a video encoder, so it is not worth slow compression.
            encode(picture, &self.context, Some(fps), 2, &mut bytes, &|_| Ok(()))
                .map_err(|cause| output.error(cause.into()))?;
            numbers.try_for_each(|number| {
                output.create(number)?.write_all(&bytes).map_err(|cause| output.error(cause))
            })
        })?;
        Ok(Flow::Continue)
    }
}

fn encode(
    picture: &Picture,
    context: &SinkContext,
    fps: Option<f64>,
    deflate_level: u8,
    out: &mut dyn Write,
    progress: Progress,
) -> Result<(), EncodingError> {
    let (size, mut rows) = (picture.size(), 0);
    let mut encoder = Encoder::new(out, size.width as u32, size.height as u32);
    encoder.set_deflate_compression(DeflateCompression::Level(deflate_level));
    match &context.comment {
        Some(comment) if comment.is_ascii() => {
            encoder.add_text_chunk(COMMENT.into(), comment.into())?
        }
        Some(comment) => encoder.add_itxt_chunk(COMMENT.into(), comment.into())?,
        None => {}
    }
    if let Some(fps) = fps {
        encoder.add_text_chunk(FRAME_RATE.into(), format!("{fps} fps"))?;
    }

    match picture {
        Picture::Indexed(indexed) => write_indexed(encoder, indexed),
        Picture::TrueColor(_) => {
            encoder.set_color(if context.transparent { ColorType::Rgba } else { ColorType::Rgb });
            write_rows(encoder, |stream| {
                picture.try_for_each_row(|row| {
                    rows += 1;
                    progress(f64::from(rows) / size.height as f64).map_err(io::Error::other)?;
                    match context.transparent {
                        true => stream.write_all(row.as_flattened()),
                        false => stream.write_all(without_alpha(row).as_flattened()),
                    }
                })
            })
        }
    }
}

fn write_indexed(
    mut encoder: Encoder<&mut dyn Write>,
    picture: &Indexed,
) -> Result<(), EncodingError> {
    let Indexed { raster, magnify, palette } = picture;
    let depth = match palette.colors.len() {
        ..=2 => BitDepth::One,
        3..=4 => BitDepth::Two,
        5..=16 => BitDepth::Four,
        _ => BitDepth::Eight,
    };
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette.rgb().concat());
    if let Some(last) = palette.colors.iter().rposition(|color| color[3] < 255) {
        encoder.set_trns(Vec::from_iter(palette.colors[..=last].iter().map(|color| color[3])));
    }
    // Differences between palette indices mean nothing.
    encoder.set_filter(Filter::NoFilter);

    let mut pixels = Vec::new();
    write_rows(encoder, |stream| {
        raster.rows().try_for_each(|row| {
            pixels.clear();
            magnify_row(row, *magnify, &mut pixels);
            pack(&mut pixels, depth as usize);
            (0..*magnify).try_for_each(|_| stream.write_all(&pixels))
        })
    })
}

pub(super) fn write_rows(
    mut encoder: Encoder<&mut dyn Write>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), EncodingError> {
    encoder.add_text_chunk(MARK.0.into(), MARK.1.into())?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    write(&mut stream)?;
    stream.finish()?;
    writer.finish()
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
