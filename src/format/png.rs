//! PNGs: a numbered sequence, compressed in parallel, or the last frame alone.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use png::{BitDepth, ColorType, Decoder, DeflateCompression, Encoder, Filter};

use super::{MAX_COMMENT_BYTES, Sink};
use crate::film::{Pass, Snapshot};
use crate::grid::Size;
use crate::monitor::Stage;
use crate::parallel;
use crate::picture::{Indexed, Picture, magnify_row, without_alpha};
use crate::staging::StagedOutput;

pub(super) const COMMENT: &str = "Comment";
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

pub(super) fn read_text(file: &File, keyword: &str) -> io::Result<Option<String>> {
    let reader = Decoder::new(BufReader::new(file)).read_info()?;
    let info = reader.info();
    let latin = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == keyword);
    let Some(mut chunk) = info.utf8_text.iter().find(|chunk| chunk.keyword == keyword).cloned()
    else {
        return Ok(latin.map(|chunk| chunk.text.clone()));
    };
    chunk.decompress_text_with_limit(MAX_COMMENT_BYTES as usize)?;
    Ok(Some(chunk.get_text()?))
}

pub(super) fn write_still(end: &Snapshot, pass: &Pass, out: &mut dyn Write) -> io::Result<()> {
    let picture = end.picture();
    // On a poster the usual level would take most of the run, to save a few percent.
    let is_poster = picture.bytes() > 40 << 20 && matches!(picture, Picture::TrueColor(_));
    let encoder = with_recipe(out, pass, if is_poster { 3 } else { 6 })?;
    write_picture(encoder, picture, pass, true)
}

/// Every frame, each in a numbered file.
pub(super) struct Sequence<'a> {
    pub output: StagedOutput,
    pub pass: Pass<'a>,
    pub written: u64,
}

impl Sink for Sequence<'_> {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        let (fps, has_pauses) =
            (self.pass.timeline.fps(), self.pass.settings.timing.numbers_pauses());
        let numbered = Vec::from_iter(frames.iter().map(|frame| {
            let first = self.written;
            self.written += 1 + if has_pauses { frame.shot.slot.extra_frames(fps) } else { 0 };
            (first..self.written, frame.picture())
        }));
        let written = parallel::map(numbered, |(mut numbers, picture)| {
            let mut bytes = Vec::new();
            // A sequence is mostly fed to a video encoder, so it is not worth slow compression.
            let mut encoder = with_recipe(&mut bytes, &self.pass, 2)?;
            encoder.add_text_chunk(FRAME_RATE.into(), format!("{fps} fps"))?;
            write_picture(encoder, picture, &self.pass, false)?;
            numbers.try_for_each(|number| self.output.create(number)?.write_all(&bytes))
        });
        written.into_iter().collect()
    }
}

type PngEncoder<'a> = Encoder<'static, &'a mut dyn Write>;

pub(super) fn encoder(out: &mut dyn Write, size: Size) -> PngEncoder<'_> {
    Encoder::new(out, size.width as u32, size.height as u32)
}

fn with_recipe<'a>(
    out: &'a mut dyn Write,
    pass: &Pass,
    deflate_level: u8,
) -> io::Result<PngEncoder<'a>> {
    let mut encoder = encoder(out, pass.size);
    encoder.set_deflate_compression(DeflateCompression::Level(deflate_level));
    match pass.settings.options.comment.clone() {
        Some(comment) if comment.is_ascii() => encoder.add_text_chunk(COMMENT.into(), comment)?,
        Some(comment) => encoder.add_itxt_chunk(COMMENT.into(), comment)?,
        None => {}
    }
    Ok(encoder)
}

fn write_picture(
    mut encoder: PngEncoder,
    picture: &Picture,
    pass: &Pass,
    reports_progress: bool,
) -> io::Result<()> {
    if let Picture::Indexed(indexed) = picture {
        return write_indexed(encoder, indexed);
    }
    let (has_alpha, mut rows) = (pass.settings.colors.transparent, 0.0);
    encoder.set_color(if has_alpha { ColorType::Rgba } else { ColorType::Rgb });
    write_rows(encoder, &mut |stream| {
        picture.try_for_each_row(|row| {
            rows += 1.0;
            if reports_progress {
                pass.monitor
                    .progress(Stage::Writing, rows / pass.size.height as f64, 0)
                    .map_err(io::Error::other)?;
            }
            match has_alpha {
                true => stream.write_all(row.as_flattened()),
                false => stream.write_all(without_alpha(row).as_flattened()),
            }
        })
    })
}

fn write_indexed(mut encoder: PngEncoder, picture: &Indexed) -> io::Result<()> {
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
    write_rows(encoder, &mut |stream| {
        raster.rows().try_for_each(|row| {
            pixels.clear();
            magnify_row(row, *magnify, &mut pixels);
            pack(&mut pixels, depth as usize);
            (0..*magnify).try_for_each(|_| stream.write_all(&pixels))
        })
    })
}

pub(super) fn write_rows(
    mut encoder: PngEncoder,
    write: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    encoder.add_text_chunk(MARK.0.into(), MARK.1.into())?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    write(&mut stream)?;
    stream.finish()?;
    Ok(writer.finish()?)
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
