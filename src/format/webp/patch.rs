//! The part of a WebP's screen that one frame draws.
//!
//! Only the blocks that have changed are drawn, so what is still cannot shimmer.

use std::io;

use image_webp::{ColorType, EncoderParams, WebPEncoder};

use crate::grid::Size;
use crate::picture::{Picture, Rgba, spread_colors, without_alpha};

/// The side of the lossy codec's own blocks.
const BLOCK: usize = 16;

// Each pair is for none of the fine shading, and for all of it.
/// The first frame is smooth, and stays on screen for long.
const FIRST_QUALITY: [u8; 2] = [75, 98];
const QUALITY: [u8; 2] = [50, 91];
/// For a frame that the film rests on.
const STILL_QUALITY: [u8; 2] = [70, 91];
/// How far a channel of a true-colour picture may drift before its block is drawn again, of 255.
const TOLERANCE: [u8; 2] = [14, 7];

pub(super) struct Screen {
    size: Size,
    is_transparent: bool,
    shading_percent: u64,
    /// Each pixel's true colour when it was last drawn. Empty before the first frame.
    drawn: Vec<Rgba>,
}

pub(super) struct Patch {
    pub corner: [usize; 2],
    pub size: Size,
    /// Whether its clear pixels show the frame before. If not, it replaces all that it covers.
    pub is_overlay: bool,
    /// None if it is lossless.
    quality: Option<u8>,
    pixels: Vec<Rgba>,
}

impl Screen {
    pub fn new(size: Size, is_transparent: bool, shading_percent: u64) -> Self {
        Self { size, is_transparent, shading_percent, drawn: Vec::new() }
    }

    fn by_shading(&self, range: [u8; 2]) -> u8 {
        let [none, all] = range.map(u64::from);
        ((all * self.shading_percent + none * (100 - self.shading_percent)) / 100) as u8
    }

    pub fn update(&mut self, picture: &Picture, is_final: bool) -> Patch {
        let Size { width, height } = self.size;
        let mut now = Vec::with_capacity(self.size.area());
        picture.for_each_row(|row| now.extend_from_slice(row));
        let is_lossy = matches!(picture, Picture::TrueColor(_));
        let is_first = self.drawn.is_empty();
        let tolerance = if !is_lossy {
            0
        } else if is_final {
            self.by_shading(TOLERANCE) / 2
        } else {
            self.by_shading(TOLERANCE)
        };
        self.drawn.resize(now.len(), [0; 4]);

        let rows_of = |[left, top]: [usize; 2]| {
            (top..height.min(top + BLOCK))
                .map(move |y| y * width + left..y * width + width.min(left + BLOCK))
        };
        let has_changed = |&block: &[usize; 2]| {
            is_first
                || rows_of(block).any(|row| {
                    let pairs =
                        now[row.clone()].as_flattened().iter().zip(self.drawn[row].as_flattened());
                    pairs.fold(0, |most, (now, drawn)| now.abs_diff(*drawn).max(most)) > tolerance
                })
        };
        let blocks = |[left, top]: [usize; 2], [right, bottom]: [usize; 2]| {
            (top..bottom)
                .step_by(BLOCK)
                .flat_map(move |y| (left..right).step_by(BLOCK).map(move |x| [x, y]))
        };
        let mut changed = Vec::from_iter(blocks([0; 2], [width, height]).filter(has_changed));
        // A frame needs a pixel even if none has changed.
        changed.resize(changed.len().max(1), [0; 2]);
        let corner = [0, 1].map(|axis| changed.iter().map(|block| block[axis]).min().unwrap_or(0));
        let end = [(0, width), (1, height)].map(|(axis, side)| {
            changed.iter().map(|block| block[axis] + BLOCK).max().unwrap_or(0).min(side)
        });
        // Drawing over a pixel cannot make it clearer.
        let is_overlay = !self.is_transparent && !is_first;
        if !is_overlay {
            changed = blocks(corner, end).collect();
        }

        let size = Size { width: end[0] - corner[0], height: end[1] - corner[1] };
        let mut pixels = vec![[0; 4]; size.area()];
        let mut filler = [0; 4];
        let is_drawn =
            |[x, y]: [usize; 2]| changed.binary_search_by_key(&[y, x], |&[x, y]| [y, x]).is_ok();
        for block @ [x, y] in blocks(corner, end) {
            // A clear block is flat. Beside a drawn one its colour bleeds in, and so must be near the truth.
            let beside = [
                [x + BLOCK, y],
                [x, y + BLOCK],
                [x.wrapping_sub(BLOCK), y],
                [x, y.wrapping_sub(BLOCK)],
            ];
            if is_lossy && beside.into_iter().any(is_drawn) {
                filler = clear_mean(rows_of(block).flat_map(|row| &now[row]));
            }
            for (row, y) in rows_of(block).zip(y - corner[1]..) {
                let target = &mut pixels[y * size.width + x - corner[0]..][..row.len()];
                if is_drawn(block) {
                    target.copy_from_slice(&now[row.clone()]);
                    self.drawn[row].copy_from_slice(target);
                } else {
                    target.fill(filler);
                }
            }
        }
        let quality = match (is_first, is_final) {
            (true, _) => FIRST_QUALITY,
            (_, true) => STILL_QUALITY,
            _ => QUALITY,
        };
        let quality = is_lossy.then(|| self.by_shading(quality));
        Patch { corner, size, is_overlay, quality, pixels }
    }
}

fn clear_mean<'a>(pixels: impl Iterator<Item = &'a Rgba> + Clone) -> Rgba {
    let mean = |channel: usize| {
        pixels.clone().map(|pixel| usize::from(pixel[channel])).sum::<usize>()
            / pixels.clone().count()
    };
    [mean(0) as u8, mean(1) as u8, mean(2) as u8, 0]
}

impl Patch {
    /// Its chunks, each a name and its data.
    pub fn encode(&self) -> io::Result<Vec<([u8; 4], Vec<u8>)>> {
        /// In an ALPH chunk this byte takes the place of the five that start a lossless picture.
        const COMPRESSED: u8 = 1;
        let Some(quality) = self.quality else {
            return Ok(vec![(
                *b"VP8L",
                compress(self.pixels.as_flattened(), self.size, ColorType::Rgba8, None)?,
            )]);
        };
        let alphas = Vec::from_iter(self.pixels.iter().map(|pixel| pixel[3]));
        let alphas =
            [&[COMPRESSED], &compress(&alphas, self.size, ColorType::L8, None)?[5..]].concat();

        // The encoder drops an odd last row or column, and fills out its blocks with green. So it is
        // given whole blocks, and its header is then given the true size.
        let Size { width, height } = self.size;
        let whole =
            Size { width: width.next_multiple_of(BLOCK), height: height.next_multiple_of(BLOCK) };
        let mut padded = Vec::with_capacity(whole.area());
        let mut above = vec![[255, 255, 255, 0]; width];
        for y in 0..whole.height {
            let row = &self.pixels[y.min(height - 1) * width..][..width];
            if self.is_overlay {
                above.copy_from_slice(row)
            } else {
                spread_colors(row, &mut above)
            }
            padded.extend(without_alpha(&above));
            padded.resize((y + 1) * whole.width, padded[padded.len() - 1]);
        }
        let mut colors = compress(padded.as_flattened(), whole, ColorType::Rgb8, Some(quality))?;
        colors[6..10].copy_from_slice(
            [width, height].map(|side| (side as u16).to_le_bytes()).as_flattened(),
        );
        Ok(vec![(*b"ALPH", alphas), (*b"VP8 ", colors)])
    }
}

/// The data of the one chunk in a plain still. With no quality it is lossless.
fn compress(
    pixels: &[u8],
    size: Size,
    color: ColorType,
    quality: Option<u8>,
) -> io::Result<Vec<u8>> {
    const HEADERS: usize = 20;
    let (mut still, mut params) = (Vec::new(), EncoderParams::default());
    (params.use_lossy, params.lossy_quality) = (quality.is_some(), quality.unwrap_or_default());
    let mut encoder = WebPEncoder::new(&mut still);
    encoder.set_params(params);
    encoder
        .encode(pixels, size.width as u32, size.height as u32, color)
        .map_err(io::Error::other)?;
    Ok(still.split_off(HEADERS))
}
