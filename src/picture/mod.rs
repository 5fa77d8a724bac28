//! Pictures, and the colours and scales that they are drawn with. Nothing here knows a model.

mod color;
mod palette;
mod raster;
mod scale;
mod shrink;
mod theme;

use std::sync::Arc;

pub use color::Color;
pub(crate) use color::{Rgb, blend, distance_squared};
pub(crate) use palette::Palette;
pub(crate) use raster::{Raster, magnify_row};
pub use scale::Scale;
use shrink::Shrinker;
pub(crate) use theme::Colors;
pub use theme::Theme;

use crate::grid::Size;

/// A picture of palette indices.
#[derive(Clone)]
pub(crate) struct Picture {
    pub raster: Raster,
    /// Each index is a square of this many pixels a side. The sinks magnify, so that frames stay
    /// small until they are encoded.
    pub magnify: usize,
    pub palette: Arc<Palette>,
}

impl Picture {
    /// In pixels.
    pub fn size(&self) -> Size {
        let Size { width, height } = self.raster.size;
        Size { width: width * self.magnify, height: height * self.magnify }
    }

    /// Hands over each row of pixels as red, green, blue and straight alpha.
    pub fn try_for_each_row<E>(
        &self,
        mut visit: impl FnMut(&[[u8; 4]]) -> Result<(), E>,
    ) -> Result<(), E> {
        let color = |&index: &u8| {
            let [red, green, blue] = self.palette.colors[usize::from(index)];
            [red, green, blue, if index == 0 && self.palette.transparent { 0 } else { 255 }]
        };
        let mut pixels = Vec::new();
        self.raster.rows().try_for_each(|row| {
            pixels.clear();
            magnify_row(&Vec::from_iter(row.iter().map(color)), self.magnify, &mut pixels);
            (0..self.magnify).try_for_each(|_| visit(&pixels))
        })
    }
}

/// Turns a palette index for each cell into a picture at some scale.
pub(crate) struct Scaler {
    scale: Scale,
    palette: Arc<Palette>,
    shrinker: Option<Shrinker>,
}

impl Scaler {
    pub fn new(palette: Palette, scale: Scale) -> Self {
        let shrinker = (scale.shrink > 1).then(|| Shrinker::new(palette.clone(), scale.shrink));
        let palette = shrinker.as_ref().map_or(palette, |shrinker| shrinker.palette.clone());
        Self { scale, palette: Arc::new(palette), shrinker }
    }

    pub fn picture(&self, cells: Raster) -> Picture {
        let raster = match &self.shrinker {
            Some(shrinker) => shrinker.shrink(&cells, self.scale.picture(cells.size)),
            None => cells,
        };
        Picture { raster, magnify: self.scale.magnify, palette: self.palette.clone() }
    }
}
