//! The user's logos, lettering and backdrops, as pixels.

mod decode;
mod file;
mod font;
mod lettering;
mod logo;
mod mask;
mod png_colors;
mod profile;
mod resample;
mod samples;
mod shaping;
mod stencil;
#[cfg(feature = "svg")]
mod svg;

pub use decode::is_panic_caught;
pub(crate) use file::PictureFile;
pub(crate) use font::Font;
pub(crate) use lettering::Lettering;
pub(crate) use logo::Logo;
pub(crate) use mask::solid_box;
pub(crate) use resample::{Region, cover, resample};

pub(crate) use stencil::Stencil;

use image::RgbaImage;
use rayon::prelude::*;

use crate::grid::Size;
use crate::light::Rgba;

/// A shape that frost grows from.
///
/// Each comes with a *mask*, a grey picture that is white where the shape is solid.
pub(crate) enum Artwork {
    Logo(Logo),
    Lettering(Lettering),
}

impl Artwork {
    /// Draws `region` of the mask, which may reach past its sides, with smooth edges.
    pub fn draw(&self, region: Region, size: Size) -> RgbaImage {
        match self {
            Self::Logo(logo) => logo.draw(region, size),
            Self::Lettering(lettering) => lettering.draw(region, size),
        }
    }
}

/// Paints the rows side by side. It is not generic, so that rayon is compiled once for all callers.
pub(crate) fn for_each_row(picture: &mut RgbaImage, paint: &(dyn Fn(usize, &mut [Rgba]) + Sync)) {
    let width = picture.width().max(1) as usize;
    picture.as_chunks_mut().0.par_chunks_mut(width).enumerate().for_each(|(y, row)| paint(y, row));
}
