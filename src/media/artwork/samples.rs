//! A picture as its decoder gives it.
//!
//! The image crate is built unoptimised, which saves half a minute. Only its generic functions,
//! which are compiled here, are fast enough for every pixel, and so `DynamicImage` is not used.

use image::buffer::ConvertBuffer;
use image::{ColorType, RgbImage, RgbaImage};

use super::for_each_row;

pub(super) struct Samples {
    pub kind: ColorType,
    pub width: u32,
    pub height: u32,
    pub bytes: Vec<u8>,
}

impl Samples {
    pub fn into_rgba8(self) -> RgbaImage {
        let Self { width, height, .. } = self;
        match self.kind {
            ColorType::Rgba8 => RgbaImage::from_raw(width, height, self.bytes).unwrap_or_default(),
            ColorType::Rgb8 => {
                RgbImage::from_raw(width, height, self.bytes).unwrap_or_default().convert()
            }
            _ => self.map(|pixel| pixel.map(|value| ((u32::from(value) + 128) / 257) as u8)),
        }
    }

    /// `convert` is given each pixel as 16-bit RGBA.
    pub fn map(&self, convert: impl Fn([u16; 4]) -> [u8; 4] + Sync) -> RgbaImage {
        let length = usize::from(self.kind.bytes_per_pixel());
        let (is_deep, has_alpha) =
            (length > self.kind.channel_count().into(), self.kind.has_alpha());
        let [green, blue] = if self.kind.has_color() { [1, 2] } else { [0, 0] };
        let mut picture = RgbaImage::new(self.width, self.height);
        for_each_row(&mut picture, &|y, row| {
            let stored = self.bytes[y * row.len() * length..].chunks(length);
            for (pixel, stored) in row.iter_mut().zip(stored) {
                let value = |at: usize| match is_deep {
                    true => u16::from_ne_bytes([stored[2 * at], stored[2 * at + 1]]),
                    false => 257 * u16::from(stored[at]),
                };
                let alpha = if has_alpha { value(blue + 1) } else { u16::MAX };
                *pixel = convert([value(0), value(green), value(blue), alpha]);
            }
        });
        picture
    }
}
