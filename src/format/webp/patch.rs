//! The part of a WebP's screen that one frame draws.
//!
//! Only the blocks that have changed are drawn, so what is still cannot shimmer.

use std::io;

use image_webp::{ColorType, EncoderParams, WebPEncoder};

use crate::grid::Size;
use crate::picture::{Picture, Rgba, spread_colors};

/// The side of the lossy codec's own blocks.
const BLOCK: usize = 16;
const QUALITY: u8 = 86;
/// How far a channel of a true-colour picture may drift before its block is drawn again, of 255.
const TOLERANCE: u8 = 7;

pub(super) struct Screen {
    size: Size,
    is_transparent: bool,
    /// Each pixel's true colour when it was last drawn. Empty before the first frame.
    drawn: Vec<Rgba>,
}

pub(super) struct Patch {
    pub corner: [usize; 2],
    pub size: Size,
    /// Whether its clear pixels show the frame before. If not, it replaces all that it covers.
    pub is_overlay: bool,
    is_lossy: bool,
    pixels: Vec<Rgba>,
}

impl Screen {
    pub fn new(size: Size, is_transparent: bool) -> Self {
        Self { size, is_transparent, drawn: Vec::new() }
    }

    pub fn update(&mut self, picture: &Picture, is_final: bool) -> Patch {
        let (Size { width, height }, mut now) = (self.size, Vec::with_capacity(self.size.cells()));
        picture.for_each_row(|row| now.extend_from_slice(row));
        let (is_lossy, is_first) =
            (matches!(picture, Picture::TrueColor(_)), self.drawn.is_empty());
        let tolerance = if !is_lossy {
            0
        } else if is_final {
            TOLERANCE / 2
        } else {
            TOLERANCE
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
        let (mut pixels, mut filler) = (vec![[0; 4]; size.cells()], [0; 4]);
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
        Patch { corner, size, is_overlay, is_lossy, pixels }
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
    /// The chunks of a still, without its header.
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let (mut pixels, mut still, mut params) =
            (self.pixels.clone(), Vec::new(), EncoderParams::default());
        if self.is_lossy && !self.is_overlay {
            let mut above = vec![[255, 255, 255, 0]; self.size.width];
            for row in pixels.chunks_mut(self.size.width) {
                spread_colors(row, &mut above);
                row.copy_from_slice(&above);
            }
        }
        (params.use_lossy, params.lossy_quality) = (self.is_lossy, QUALITY);
        let mut encoder = WebPEncoder::new(&mut still);
        encoder.set_params(params);
        encoder
            .encode(
                pixels.as_flattened(),
                self.size.width as u32,
                self.size.height as u32,
                ColorType::Rgba8,
            )
            .map_err(io::Error::other)?;
        // RIFF, a length and WEBP come first, and then a VP8X chunk if alpha has one of its own.
        Ok(still.split_off(if still[12..].starts_with(b"VP8X") { 30 } else { 12 }))
    }
}
