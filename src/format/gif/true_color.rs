//! True-colour frames for a GIF.
//!
//! A pixel is left alone until its colour has moved by more than a tolerance, so what is still
//! cannot shimmer. Each frame then has a palette of its own for just the pixels that it draws, so
//! the screen as a whole can show far more than 256 colours.

use std::borrow::Cow;

use gif::DisposalMethod;
use image::RgbaImage;

use super::lzw;
use crate::looks::Shot;
use crate::picture::{Rgb, Rgba, dither, quantize};
use crate::timeline::Phase;

/// A GIF's pixel is clear or opaque. It is opaque from this alpha, which no glow reaches.
const LEAST_ALPHA: u8 = 100;

const LEAST_TOLERANCE: u8 = 4;
/// Most of a picture is still, and this many pixels can be found so at once.
const STRETCH: usize = 16;

/// What the viewer has been shown.
pub(super) struct Canvas {
    /// Each pixel's true colour when it was last drawn, and in the last frame.
    drawn: Vec<Rgba>,
    previous: Vec<Rgba>,
    /// The first frame, which a melt goes back to.
    first: Vec<Rgba>,
    is_transparent: bool,
    /// How far a channel of a still pixel may be from its true value, of 255.
    tolerance: u8,
    most_colors: usize,
}

/// The pixels that one frame draws.
pub(super) struct Changes {
    width: usize,
    height: usize,
    places: Vec<[u16; 2]>,
    colors: Vec<Rgb>,
    /// The mean squared error that its palette may have.
    error: f64,
    most_colors: usize,
    dithers: bool,
    wipes: bool,
}

impl Canvas {
    /// Less than 100% of the fine shading, or than 8 bits of colour, makes a smaller file.
    pub fn new(shading_percent: u64, color_bits: u8, is_transparent: bool) -> Self {
        let tolerance = LEAST_TOLERANCE
            + ((100 - shading_percent) * 6).div_ceil(100) as u8
            + 4 * (8 - color_bits);
        // One index is the clear one.
        let most_colors = (1 << color_bits) - 1;
        let (drawn, previous, first) = Default::default();
        Self { drawn, previous, first, is_transparent, tolerance, most_colors }
    }

    pub fn update(&mut self, picture: &RgbaImage, shot: Shot) -> Changes {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        // Drawing cannot make a pixel clear again, so a frame that the next takes from is drawn
        // whole, and wiped after it is shown.
        let wipes = self.is_transparent && !shot.only_grows;
        // Whatever the first frame draws may stay for the whole film, as a backdrop does.
        let is_first = self.previous.is_empty();
        if is_first || wipes {
            self.drawn = vec![[0; 4]; width * height];
            self.previous.clone_from(&self.drawn);
        }

        if is_first && self.tolerance > LEAST_TOLERANCE {
            self.first = picture.as_chunks().0.to_vec();
        }
        // A wide tolerance would leave ghosts where the frost has melted, so it narrows near the first frame.
        let first = if shot.slot.phase == Phase::Melt { &self.first[..] } else { &[] };
        let near_first = |at: usize, now: &Rgba| {
            first.get(at).map_or(u8::MAX, |first| LEAST_TOLERANCE + distance(now, first) / 2)
        };

        let tolerance =
            if shot.slot.is_still() || is_first { self.tolerance / 2 } else { self.tolerance };
        let (mut places, mut colors) = (Vec::new(), Vec::new());
        let stretches = self.drawn.chunks_mut(STRETCH).zip(self.previous.chunks_mut(STRETCH));
        for (index, (pixels, (drawn, previous))) in
            picture.as_chunks().0.chunks(STRETCH).zip(stretches).enumerate()
        {
            if !self.is_transparent
                && first.is_empty()
                && distance(pixels.as_flattened(), drawn.as_flattened()) <= tolerance
            {
                previous.copy_from_slice(pixels);
                continue;
            }
            for (at, ((&[red, green, blue, alpha], drawn), previous)) in
                (index * STRETCH..).zip(pixels.iter().zip(drawn).zip(previous))
            {
                // The eye cannot judge a colour that is changing, and it will soon be drawn again.
                let now = [red, green, blue, 255];
                let before = std::mem::replace(previous, now);
                let error = distance(&now, drawn);
                let slack = || {
                    if shot.slot.is_still() {
                        0
                    } else {
                        4 * (distance(&now, &before).clamp(1, 7) - 1)
                    }
                };
                let is_off = error > near_first(at, &now)
                    || (error > tolerance && error > tolerance + slack());
                if is_off && alpha >= LEAST_ALPHA {
                    *drawn = now;
                    places.push([(at % width) as u16, (at / width) as u16]);
                    colors.push([red, green, blue]);
                }
            }
        }
        let dithers =
            is_first && colors.len() == width * height && self.tolerance == LEAST_TOLERANCE;
        let error = if dithers { 0.0 } else { f64::from(tolerance).powi(2) / 3.0 };
        Changes {
            width,
            height,
            places,
            colors,
            error,
            most_colors: self.most_colors,
            dithers,
            wipes,
        }
    }
}

/// The most by which any channel differs.
#[inline]
fn distance(one: &[u8], other: &[u8]) -> u8 {
    one.iter().zip(other).fold(0, |most, (one, other)| one.abs_diff(*other).max(most))
}

impl Changes {
    pub fn encode(&self) -> gif::Frame<'static> {
        let (palette, mut indices) = quantize(&self.colors, self.most_colors, self.error);
        if self.dithers && palette.len() == self.most_colors {
            indices = dither(&self.colors, self.width, &palette);
        }
        let span = |axis: usize, side: usize| {
            let values = self.places.iter().map(|place| usize::from(place[axis]));
            let span = values.clone().min().unwrap_or(0)..values.max().unwrap_or(0) + 1;
            if self.wipes { 0..side } else { span }
        };
        let (columns, rows) = (span(0, self.width), span(1, self.height));

        // Index 0 is the clear one.
        let mut pixels = vec![0; columns.len() * rows.len()];
        for (place, index) in self.places.iter().zip(indices) {
            let [x, y] = place.map(usize::from);
            pixels[(y - rows.start) * columns.len() + x - columns.start] = index + 1;
        }
        gif::Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            dispose: if self.wipes { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: Some(0),
            palette: Some([&[0; 3], palette.as_flattened()].concat()),
            buffer: Cow::Owned(lzw::compress(&pixels)),
            ..gif::Frame::default()
        }
    }
}
