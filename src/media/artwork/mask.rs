//! For starting ice. Finds the shape in a picture: its opaque part, or else what differs from its border.
//!
//! Starting cells, and so histories, depend on these masks. They must never change.

use image::{GrayImage, Luma, Rgba, RgbaImage};

/// What lies round the shape.
#[derive(Clone, Copy)]
pub(super) enum Surround {
    /// Alpha is judged against the greatest there is, so a faint watermark counts as opaque.
    Clear {
        greatest_alpha: u8,
    },
    Paper(Paper),
}

#[derive(Clone, Copy)]
pub(super) struct Paper {
    pub color: [u8; 3],
    /// A pixel with more contrast than this is ink.
    pub threshold: u8,
    is_noisy: bool,
}

impl Surround {
    pub fn of(picture: &RgbaImage) -> Self {
        let alphas = picture.pixels().map(|pixel| pixel[3]);
        let (least, most) =
            alphas.fold((u8::MAX, 0), |(least, most), alpha| (least.min(alpha), most.max(alpha)));
        if least <= most / 2 {
            Self::Clear { greatest_alpha: most }
        } else {
            Self::Paper(Paper::of(picture))
        }
    }

    pub fn color(self) -> [u8; 4] {
        match self {
            Self::Clear { .. } => [0; 4],
            Self::Paper(Paper { color: [red, green, blue], .. }) => [red, green, blue, 255],
        }
    }

    pub fn mask(self, picture: &RgbaImage) -> GrayImage {
        match self {
            Self::Clear { greatest_alpha } => {
                mask(picture, |x, y| picture[(x, y)][3] > greatest_alpha / 2)
            }
            Self::Paper(paper) => paper.mask(picture),
        }
    }
}

impl Paper {
    fn of(picture: &RgbaImage) -> Self {
        /// Less than this is paper grain or a JPEG's ringing.
        const LEAST_CONTRAST: u8 = 12;
        /// More than this is ink, even beside far darker ink.
        const AMPLE_CONTRAST: u8 = 72;
        let (right, bottom) = (picture.width() - 1, picture.height() - 1);
        let across = (0..=right).flat_map(|x| [(x, 0), (x, bottom)]);
        let border = across.chain((0..=bottom).flat_map(|y| [(0, y), (right, y)]));
        let border: Vec<_> = border.map(|(x, y)| picture[(x, y)]).collect();
        let color = [0, 1, 2].map(|channel| median(border.iter().map(|pixel| pixel[channel])));

        let noise = median(border.iter().map(|&pixel| contrast(color, pixel)));
        let peak = picture.pixels().map(|&pixel| contrast(color, pixel)).fold(0, u8::max);
        let above_noise = noise.saturating_mul(3).saturating_add(LEAST_CONTRAST);
        let threshold = (peak / 2).min(AMPLE_CONTRAST).max(above_noise);
        Self { color, threshold, is_noisy: noise > 0 }
    }

    pub fn contrast(self, pixel: Rgba<u8>) -> u8 {
        contrast(self.color, pixel)
    }

    fn mask(self, picture: &RgbaImage) -> GrayImage {
        let ink = mask(picture, |x, y| self.contrast(picture[(x, y)]) > self.threshold);
        if !self.is_noisy {
            return ink;
        }
        // On noisy paper a speck of ink is noise too, and would spoil the crop.
        let is_ink = |x: u32, y: u32| ink.get_pixel_checked(x, y).is_some_and(|pixel| pixel[0] > 0);
        let has_ink_neighbors = |x: u32, y: u32| {
            let around = (0..9)
                .filter(|at| is_ink((x + at % 3).wrapping_sub(1), (y + at / 3).wrapping_sub(1)));
            around.count() >= 5
        };
        mask(picture, |x, y| is_ink(x, y) && has_ink_neighbors(x, y))
    }
}

fn mask(picture: &RgbaImage, is_solid: impl Fn(u32, u32) -> bool) -> GrayImage {
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        Luma([u8::from(is_solid(x, y)) * 255])
    })
}

fn contrast(paper: [u8; 3], pixel: Rgba<u8>) -> u8 {
    (0..3).map(|channel| pixel[channel].abs_diff(paper[channel])).fold(0, u8::max)
}

fn median(values: impl Iterator<Item = u8>) -> u8 {
    let mut values: Vec<u8> = values.collect();
    values.sort_unstable();
    values[values.len() / 2]
}

/// The left, top, width and height of the box round a mask's solid pixels, if it has any.
pub(crate) fn solid_box(mask: &GrayImage) -> Option<[u32; 4]> {
    let solid = mask.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] >= 128);
    let [left, top, right, bottom] =
        solid.map(|(x, y, _)| [x, y, x, y]).reduce(|[left, top, right, bottom], [x, y, ..]| {
            [left.min(x), top.min(y), right.max(x), bottom.max(y)]
        })?;
    Some([left, top, right - left + 1, bottom - top + 1])
}
