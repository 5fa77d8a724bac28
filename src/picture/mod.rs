//! Pictures, the themes that colour them, and the views that say where their cells lie.

mod color;
mod drawing;
mod frame;
mod indexed;
mod maps;
mod quantize;
mod resolution;
mod scale;
mod squares;
mod theme;
mod view;

use std::convert::Infallible;

pub use color::Color;
pub(crate) use color::{
    blend, distance_squared, is_dark, spread_colors, with_alpha, without_alpha,
};
pub(crate) use drawing::{Drawing, Paint, Polyline};
pub use frame::Frame;
use image::RgbaImage;
pub(crate) use indexed::{Indexed, Palette, Raster, magnify_row};
pub use maps::Maps;
pub(crate) use quantize::{dither, nearest_index, quantize};
pub use resolution::Resolution;
pub use scale::Scale;
pub(crate) use squares::GridLines;
pub(crate) use theme::Colors;
pub use theme::Theme;
pub(crate) use view::View;

use crate::grid::Size;
pub(crate) use crate::light::{Rgb, Rgba};

pub(crate) enum Picture {
    Indexed(Indexed),
    /// sRGB, with straight alpha.
    TrueColor(RgbaImage),
}

impl Picture {
    /// In pixels.
    pub fn size(&self) -> Size {
        match self {
            Self::Indexed(Indexed { raster, magnify, .. }) => {
                Size { width: raster.size.width * magnify, height: raster.size.height * magnify }
            }
            Self::TrueColor(image) => {
                Size { width: image.width() as usize, height: image.height() as usize }
            }
        }
    }

    /// The memory that it takes while it is encoded.
    pub fn bytes(&self) -> usize {
        self.size().area() * if matches!(self, Self::Indexed(_)) { 1 } else { size_of::<Rgba>() }
    }

    /// Hands over each row of pixels, from the top.
    pub fn for_each_row(&self, mut visit: impl FnMut(&[Rgba])) {
        let Ok(()) = self.try_for_each_row(|row| -> Result<(), Infallible> {
            visit(row);
            Ok(())
        });
    }

    pub fn try_for_each_row<E>(
        &self,
        mut visit: impl FnMut(&[Rgba]) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::TrueColor(image) => {
                image.as_chunks().0.chunks(self.size().width).try_for_each(visit)
            }
            Self::Indexed(Indexed { raster, magnify, palette }) => {
                let mut pixels = Vec::new();
                raster.rows().try_for_each(|row| {
                    let colors = row.iter().map(|&index| palette.colors[usize::from(index)]);
                    pixels.clear();
                    magnify_row(&Vec::from_iter(colors), *magnify, &mut pixels);
                    (0..*magnify).try_for_each(|_| visit(&pixels))
                })
            }
        }
    }
}
