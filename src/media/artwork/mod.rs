//! The user's logos, lettering and backdrops, as pixels.

mod breaking;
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

pub(crate) use decode::is_animated;
pub use decode::is_panic_caught;
pub(crate) use file::PictureFile;
pub(crate) use font::Font;
pub(crate) use lettering::Lettering;
pub(crate) use logo::Logo;
pub(crate) use mask::solid_box;
pub(crate) use resample::{Region, cover, resample};

pub(crate) use stencil::Stencil;

use image::RgbaImage;

use crate::grid::Size;
use crate::light::Rgba;
use crate::parallel;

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

/// Paints the rows side by side.
pub(crate) fn for_each_row(picture: &mut RgbaImage, paint: &(dyn Fn(usize, &mut [Rgba]) + Sync)) {
    let width = picture.width().max(1) as usize;
    parallel::for_each_row(picture.as_chunks_mut().0, width, 1, paint);
}
