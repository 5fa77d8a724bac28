//! Exposes a zoomed-out picture for what is in it, as a camera would.

use fearless_simd::{Level, dispatch};

use super::coverage::{STRETCH, Stretch};
use crate::looks::easing::smoothstep;
use crate::parallel;
use crate::picture::View;

/// Exposure sets in over this many doublings of the cells across a pixel.
const EXPOSURE_DOUBLINGS: f32 = 1.6;
/// The brightness that any cells give a pixel, when little of the picture is lit and when much is.
const FLOORS: [f32; 2] = [0.85, 0.035];
/// Those two shares of the picture, as powers of two.
const LIT_SHARES: [f32; 2] = [-9.0, -1.5];
/// A pixel of the usual density is this bright.
const USUAL: f32 = 0.42;
/// In a picture that is nearly empty, specks get a halo. It sets in between these shares.
const HALO_SHARES: [f32; 2] = [-10.0, -14.0];

pub(super) struct Exposure {
    /// From 0 for none to 1.
    amount: f32,
    cells_per_pixel: f32,
    floor: f32,
    /// The cover that gives half of the rest of the brightness.
    half_cover: f32,
    /// How strong the halo round a speck is, from 0 to 1.
    pub halo: f32,
}

impl Exposure {
    pub fn new(bands: &[Vec<Stretch>], view: View, simd: Level) -> Self {
        let cells_per_pixel = view.pixels_per_cell().powi(-2);
        let mut exposure = Self {
            amount: smoothstep([0.0, 2.0 * EXPOSURE_DOUBLINGS], libm::log2f(cells_per_pixel)),
            cells_per_pixel,
            floor: 0.0,
            half_cover: 1.0,
            halo: 0.0,
        };
        let sums = parallel::map(bands, |band| dispatch!(simd, _ => exposure.sums(band)));
        let [lit, roots] = [0, 1].map(|which| sums.iter().map(|sums| sums[which]).sum::<f32>());
        let lit = lit.max(1e-9);
        let share = libm::log2f(lit / view.picture.area() as f32);
        exposure.floor =
            FLOORS[0] * libm::powf(FLOORS[1] / FLOORS[0], smoothstep(LIT_SHARES, share));
        exposure.half_cover = ((roots / lit).powi(2) * (1.0 / USUAL - 1.0)).max(f32::MIN_POSITIVE);
        exposure.halo = exposure.amount * smoothstep(HALO_SHARES, share);
        exposure
    }

    /// Sums the pixels' presence, and the square roots of their cover weighted by it.
    #[inline(always)]
    fn sums(&self, stretches: &[Stretch]) -> [f32; 2] {
        // Each lane has sums of its own, so that they can be vectors.
        let (mut lit, mut roots) = ([0.0; STRETCH], [0.0; STRETCH]);
        for Stretch { cover, .. } in stretches {
            for lane in 0..STRETCH {
                lit[lane] += self.presence(cover[lane]);
                roots[lane] += self.presence(cover[lane]) * cover[lane].abs().sqrt();
            }
        }
        [lit.iter().sum(), roots.iter().sum()]
    }

    /// Near 1 if there is a cell or more in the pixel.
    #[inline(always)]
    pub fn presence(&self, cover: f32) -> f32 {
        let cells = cover * self.cells_per_pixel;
        cells / (cells + 0.4)
    }

    #[inline(always)]
    pub fn brightness(&self, cover: f32) -> f32 {
        let exposed = self.floor * self.presence(cover)
            + (1.0 - self.floor) * cover / (cover + self.half_cover);
        let more = exposed - cover;
        cover + self.amount * if more > 0.0 { more } else { 0.0 }
    }
}
