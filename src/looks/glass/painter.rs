//! Makes each picture from the baked surface, the lighting and the time.

use std::borrow::Cow;

use fearless_simd::dispatch;
use image::RgbaImage;
use rayon::prelude::*;

use super::lighting::{BEND_STEPS, Lighting, SPACING};
use super::scenery::scenery;
use super::surface::Surface;
use super::texel::{LAST_TIME, Moment, Texel};
use super::tint::{Tints, brightness_behind_titles};
use super::tuning::*;
use crate::error::Result;
use crate::frost::Run;
use crate::grid::Size;
use crate::light::{self, Light, SRGB};
use crate::looks::backdrop::Backdrop;
use crate::looks::layer::Border;
use crate::looks::overlay::Overlay;
use crate::looks::{Painter, Progress, Rendition, Shot, Subject};
use crate::media::artwork::Artwork;
use crate::picture::{Picture, Rgba, View, with_alpha};

/// Pixels are painted this many at a time, and only if one of them has changed.
const STRETCH: usize = 16;
/// The share of the work before the first frame that growing the feathers takes, roughly.
const GROWING: f64 = 0.15;

pub(super) struct GlassPainter<'a> {
    subject: &'a Subject,
    texels: Vec<Texel>,
    /// For each stretch of each row, the times between which it changes.
    lifetimes: Vec<[f32; 2]>,
    backdrop: Backdrop<'a>,
    lighting: Lighting,
    tints: Tints,
    logos: Vec<Overlay>,
    /// The last picture and its time.
    last: Option<(RgbaImage, f32)>,
}

impl<'a> GlassPainter<'a> {
    pub fn new(
        subject: &'a Subject,
        view: View,
        rendition: Rendition,
        progress: Progress,
    ) -> Result<Self> {
        let size = view.picture;
        let colors = &subject.colors;
        let surface = Surface::new(subject, &|share| progress(GROWING * share))?;
        let texels =
            surface.bake(view, &|share| progress(GROWING + (1.0 - GROWING) * share), Texel::new)?;
        let stretches = texels.par_chunks(size.width).flat_map_iter(|row| row.chunks(STRETCH));
        let join =
            |[first, last]: [f32; 2], [start, end]: [f32; 2]| [first.min(start), last.max(end)];
        let lifetimes = stretches
            .map(|texels| {
                texels.iter().filter_map(Texel::lifetime).fold([f32::MAX, f32::MIN], join)
            })
            .collect();

        let backdrop = subject.backdrop_at(size, rendition).unwrap_or_else(|| {
            let flat = if colors.transparent { [0; 4] } else { with_alpha(colors.background, 255) };
            Backdrop::Still(Cow::Owned(match colors.has_own_background {
                true => RgbaImage::from_pixel(size.width as u32, size.height as u32, flat.into()),
                false => scenery(colors, &surface.pane, size),
            }))
        });
        let pixels_per_sample = view.pixels_per_cell() * surface.pane.cells_per_unit * SPACING;
        let [width, height] =
            [size.width, size.height].map(|side| (side as f32 / pixels_per_sample).ceil() as usize);
        let border = if subject.has_backdrop() { Border::Repeat } else { subject.border };
        let lighting = Lighting::new(backdrop.picture(), Size { width, height }, border);

        // With a colour of its own, a logo is a slab of ice as lettering is.
        let logos = subject.stencils.iter().filter(|stencil| {
            matches!(stencil.artwork, Artwork::Logo(_)) && colors.ice_color.is_none()
        });
        let logos = logos.filter_map(|stencil| Overlay::new(stencil, None, [0; 3], view)).collect();
        let tints =
            Tints::new(colors, brightness_behind_titles(subject)?.unwrap_or(lighting.brightness));
        Ok(Self { subject, texels, lifetimes, backdrop, lighting, tints, logos, last: None })
    }

    /// Paints the stretches of a row that change between two times, or all of them.
    #[inline(always)]
    fn paint_row(&self, y: usize, pixels: &mut [Rgba], before: Option<f32>, now: f32) {
        let srgb = &*SRGB;
        let width = pixels.len();
        let is_clear = self.subject.colors.transparent;
        let tints = &self.tints;
        let lifetimes = &self.lifetimes[y * width.div_ceil(STRETCH)..];
        for ((pixels, &[first, last]), left) in
            pixels.chunks_mut(STRETCH).zip(lifetimes).zip((0..).step_by(STRETCH))
        {
            if before.is_some_and(|before| before.max(now) <= first || before.min(now) >= last) {
                continue;
            }
            let span = y * width + left..y * width + left + pixels.len();
            let scene = &self.backdrop.picture().as_chunks().0[span.clone()];
            let texels = &self.texels[span];
            if now <= first && self.logos.is_empty() {
                pixels.copy_from_slice(scene);
                continue;
            }
            let lights = &mut [[0.0; 4]; STRETCH][..pixels.len()];
            for (((light, texel), &[red, green, blue, _]), x) in
                lights.iter_mut().zip(texels).zip(scene).zip(left..)
            {
                let moment = texel.at(now);
                let tint = [tints.by_age[usize::from(texel.age())], tints.slab];
                *light = match is_clear {
                    true => Self::on_clear_film(&moment, tint),
                    false => self.over(srgb.opaque([red, green, blue]), [x, y], &moment, tint),
                };
            }
            for (at, logo) in
                self.logos.iter().flat_map(|logo| logo.row([left, y], STRETCH.min(width - left)))
            {
                lights[at] = light::over(logo, lights[at]);
            }
            for (pixel, &light) in pixels.iter_mut().zip(&*lights) {
                *pixel = if is_clear { srgb.encode(light) } else { srgb.encode_opaque(light) };
            }
        }
    }

    #[inline(always)]
    fn over(
        &self,
        bare: Light,
        pixel: [usize; 2],
        moment: &Moment,
        [tint, slab]: [Light; 2],
    ) -> Light {
        let [soft, glow] = self.lighting.seen_from(pixel, moment.bend);
        let warmth = moment.bend[0] * (FACET_WARMTH * SPACING / (REFRACTION * BEND_STEPS));
        std::array::from_fn(|channel| {
            let lit = glow[channel] * tint[channel] * (1.0 + warmth * WARM_SHIFT[channel]);
            let lit = lit + (slab[channel] - lit) * moment.slab;
            let frost = soft[channel] * moment.through + lit * moment.scatter;
            let excess = if frost > SHOULDER { frost - SHOULDER } else { 0.0 };
            frost - excess * excess / (excess + (CEILING - SHOULDER))
                + bare[channel] * (1.0 - moment.hidden)
        })
    }

    /// Nothing is known of what will lie behind, so the ice is its tint and its shadows are black.
    #[inline(always)]
    fn on_clear_film(moment: &Moment, [tint, slab]: [Light; 2]) -> Light {
        let frost = moment.scatter / (moment.scatter + HALF_OPAQUE);
        let opacity = (CLEAR_GAIN * frost).clamp(CLEAR_SLAB_OPACITY * moment.slab, 1.0);
        let slab =
            light::scaled(slab, (CLEAR_SLAB + (1.0 - CLEAR_SLAB) * moment.scatter).min(SLAB_LIGHT));
        let [red, green, blue, _] = light::mix(tint, slab, moment.slab);
        let shadow = CLEAR_SHADOW * (moment.hidden - moment.through);
        light::over(light::scaled([red, green, blue, 1.0], opacity), [0.0, 0.0, 0.0, shadow])
    }
}

impl Painter<Run<'_>> for GlassPainter<'_> {
    fn paint(&mut self, _: &Run, shot: &Shot) -> Result<Picture> {
        let now =
            LAST_TIME * self.subject.recorded().progress_within(shot.tick, shot.fraction) as f32;
        let has_moved = self.backdrop.advance_to(shot)?;
        let scene = self.backdrop.picture();
        if has_moved {
            self.lighting.relight(scene);
        }
        let (mut picture, before) = match self.last.take() {
            Some((picture, time)) => (picture, Some(time)),
            None => (RgbaImage::new(scene.width(), scene.height()), None),
        };
        let width = picture.width() as usize;
        let level = self.subject.level;
        let rows = picture.as_chunks_mut().0.par_chunks_mut(width).enumerate();
        rows.for_each(|(y, pixels)| dispatch!(level, _ => self.paint_row(y, pixels, before, now)));
        let is_reusable = !shot.slot.is_final && matches!(self.backdrop, Backdrop::Still(_));
        self.last = is_reusable.then(|| (picture.clone(), now));
        Ok(Picture::TrueColor(picture))
    }
}
