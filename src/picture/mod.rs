//! From a snapshot's shades to the pixels of a frame, as palette indices all the way.

mod color;
mod palette;
mod raster;
mod scale;
mod shrink;
mod theme;

pub use color::Color;
pub(crate) use color::{Rgb, blend, distance_squared};
pub(crate) use palette::Palette;
pub(crate) use raster::{Raster, magnify_row};
pub(crate) use scale::MAX_PICTURE_SIDE;
pub use scale::Scale;
use shrink::Shrinker;
pub(crate) use theme::Colors;
pub use theme::Theme;

use crate::grid::Size;

/// What every picture of a film has in common.
#[derive(Clone)]
pub(crate) struct Canvas {
    /// In pixels.
    pub size: Size,
    /// Each entry of a frame's raster is a square of this many pixels a side. The sinks magnify,
    /// so that frames stay small until they are encoded.
    pub magnify: usize,
    pub palette: Palette,
}

pub(crate) struct Painter {
    pub canvas: Canvas,
    shrinker: Option<Shrinker>,
}

impl Painter {
    pub fn new(view: Size, palette: Palette, scale: Scale) -> Self {
        let size = scale.picture(view);
        match scale.shrink {
            1 => Self { canvas: Canvas { size, magnify: scale.magnify, palette }, shrinker: None },
            block => {
                let shrinker = Shrinker::new(palette, block);
                let palette = shrinker.palette.clone();
                Self { canvas: Canvas { size, magnify: 1, palette }, shrinker: Some(shrinker) }
            }
        }
    }

    /// None if the shades are the picture already.
    pub fn paint(&self, shades: &Raster) -> Option<Raster> {
        self.shrinker.as_ref().map(|shrinker| shrinker.shrink(shades, self.canvas.size))
    }
}
