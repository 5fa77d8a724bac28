//! Blends the background, the haze and the ink into a picture.

use std::borrow::Cow;

use image::RgbaImage;
use rayon::prelude::*;

use super::CrystalArt;
use super::blur::{Between, Border, Layer};
use super::branches::masses;
use super::haze::Haze;
use super::ink::{Ink, Mark};
use super::overlay::{Overlay, dimming_and_halo};
use super::projection::Projection;
use super::strokes::{Strokes, Weights};
use super::style::Weight;
use crate::artwork;
use crate::grid::Size;
use crate::picture::light::{self, SRGB};
use crate::picture::{Color, Picture};

pub(crate) struct CrystalPainter<'a> {
    art: &'a CrystalArt,
    projection: Projection,
    /// At the picture's size.
    backdrop: Option<Cow<'a, RgbaImage>>,
    haze: Haze<'a>,
    ink: Ink,
    overlays: Vec<Overlay>,
    /// If there are overlays.
    dimming_and_halo: Option<Layer<2>>,
    /// How each cell so far is drawn in `ink`.
    drawn: Vec<Weights>,
}

impl<'a> CrystalPainter<'a> {
    pub fn new(art: &'a CrystalArt, size: Size) -> Self {
        let projection = Projection::new(art.branches.tree.size(), size);
        let backdrop = art.backdrop.as_deref().map(|backdrop| {
            let fits = backdrop.dimensions() == (size.width as u32, size.height as u32);
            if fits { Cow::Borrowed(backdrop) } else { Cow::Owned(artwork::cover(backdrop, size)) }
        });
        let haze = Haze::new(art, projection, backdrop.as_deref());
        let overlays = art.overlays(projection);
        let dimming_and_halo = (!overlays.is_empty())
            .then(|| dimming_and_halo(&overlays, &art.style, projection, haze.size));
        let (ink, drawn) = (Ink::new(size), Vec::new());
        Self { art, projection, backdrop, haze, ink, overlays, dimming_and_halo, drawn }
    }

    /// The picture depends on the tick alone. It is quickest when the ticks rise.
    pub fn paint(&mut self, tick: u64) -> Picture {
        let tree = &self.art.branches.tree;
        let masses = masses(&tree.cells()[..tree.count_at(tick)]);
        let weights: Vec<Weights> =
            masses.into_iter().map(|mass| [mass, mass - 1].map(Weight::of)).collect();
        if weights.len() < self.drawn.len() {
            self.ink.marks.fill(Mark::default());
            self.drawn.clear();
        }
        self.draw_changes(&weights);
        self.drawn = weights;
        Picture::TrueColor(self.blend())
    }

    fn draw_changes(&mut self, weights: &[Weights]) {
        /// Strokes are listed this many at a time, which bounds their memory.
        const BATCH: usize = 1 << 15;
        let maker = Strokes { art: self.art, projection: self.projection };
        let shows_roots = self.art.style.colors.ice_color != Some(Color::TRANSPARENT);
        let mut strokes = Vec::new();
        for (number, &weights) in weights.iter().enumerate() {
            let before = self.drawn.get(number);
            if number < self.art.branches.roots {
                if before.is_none() && shows_roots {
                    maker.of_root(number, &mut strokes);
                }
            } else if before != Some(&weights) {
                maker.of_branch(number, weights, &mut strokes);
            }
            if strokes.len() >= BATCH {
                self.ink.draw(&std::mem::take(&mut strokes));
            }
        }
        self.ink.draw(&strokes);
    }

    fn blend(&self) -> RgbaImage {
        let (style, srgb, Size { width, height }) =
            (&self.art.style, &*SRGB, self.projection.picture);
        let haze = self.haze.layer(&self.drawn);
        let tones = style.tones(self.art.branches.share_frozen(self.drawn.len()));
        let plain =
            if style.colors.transparent { [0.0; 4] } else { srgb.opaque(style.colors.background) };
        // A backdrop's colours are in the haze, and must not come round from its other side.
        let border = if self.backdrop.is_some() { Border::Repeat } else { Border::Wrap };
        let between = |axis, pixel, count| {
            Between::at(self.projection.share_of_grid(axis, pixel), count, border)
        };
        let columns: Vec<_> = (0..width).map(|x| between(0, x, haze.size.width)).collect();

        let mut picture = RgbaImage::new(width as u32, height as u32);
        let rows = picture.par_chunks_mut(4 * width).zip(self.ink.marks.par_chunks(width));
        rows.enumerate().for_each_init(Vec::new, |lights, (y, (pixels, marks))| {
            lights.clear();
            match &self.backdrop {
                Some(backdrop) => {
                    let row = &backdrop.as_chunks().0[y * width..][..width];
                    lights.extend(row.iter().map(|&pixel| light::over(srgb.decode(pixel), plain)));
                }
                None => lights.resize(width, plain),
            }
            let rows = between(1, y, haze.size.height);
            let haze = haze.row_between(rows);
            let surround = self.dimming_and_halo.as_ref().map(|layer| layer.row_between(rows));
            for ((light, column), mark) in lights.iter_mut().zip(&columns).zip(marks) {
                let bare = *light;
                *light = light::over(column.of(&haze), bare);
                if !mark.is_blank() {
                    let color = light::mix(tones[mark.tone()], style.highlight, mark.highlight());
                    *light = light::mix(*light, color, style.opacity(mark.coverage()));
                }
                if let Some([dimming, halo]) = surround.as_ref().map(|row| column.of(row)) {
                    *light = light::mix(
                        light::mix(*light, bare, dimming),
                        style.highlight,
                        0.6 * halo * halo,
                    );
                }
            }
            self.overlays.iter().for_each(|overlay| overlay.cover_row(y, lights));
            let pixels = pixels.as_chunks_mut().0.iter_mut().zip(lights);
            match style.colors.transparent {
                true => pixels.for_each(|(pixel, light)| *pixel = srgb.encode(*light)),
                false => pixels.for_each(|(pixel, light)| *pixel = srgb.encode_opaque(*light)),
            }
        });
        picture
    }
}
