//! Blends a row of the background, the haze, the ink and the overlays, in linear light.

use std::ops::Range;

use super::ink::Mark;
use super::style::Style;
use crate::light::{self, Light, SRGB};
use crate::looks::layer::Between;
use crate::looks::overlay::Overlay;
use crate::looks::surround::{NEARNESS_STEPS, Surround};
use crate::picture::Rgba;

/// Pixels are blended this many at a time, so that those far from any ice can be passed over.
const STRETCH: usize = 64;

/// One row of each layer.
pub(super) struct LayerRows<'a> {
    pub y: usize,
    /// Opaque.
    pub backdrop: Option<&'a [Rgba]>,
    pub marks: &'a [Mark],
    /// Where each pixel lies among the samples of the haze.
    pub columns: &'a [Between],
    pub haze: Vec<Light>,
    pub surround: Option<&'a Surround>,
    pub overlays: &'a [Overlay],
    /// How much of them has frozen at a pixel, unless it is all.
    pub frozen: Option<&'a (dyn Fn([usize; 2]) -> f32 + Sync)>,
}

/// The colours of one frame.
pub(super) struct Blender<'a> {
    style: &'a Style,
    background: Light,
    tones: Vec<Light>,
    /// For each coverage that a mark can have.
    opacities: [f32; 256],
}

impl<'a> Blender<'a> {
    pub fn new(style: &'a Style, share_frozen: f32) -> Self {
        Self {
            style,
            background: if style.colors.transparent {
                [0.0; 4]
            } else {
                SRGB.opaque(style.colors.background)
            },
            tones: style.tones(share_frozen),
            opacities: std::array::from_fn(|coverage| {
                style.opacity(coverage as f32 * (1.0 / 255.0))
            }),
        }
    }

    pub fn blend(&self, row: &LayerRows, pixels: &mut [Rgba]) {
        let srgb = &*SRGB;
        let mut lights = [[0.0; 4]; STRETCH];
        for (left, pixels) in (0..).step_by(STRETCH).zip(pixels.chunks_mut(STRETCH)) {
            let span = left..left + pixels.len();
            let lights = &mut lights[..pixels.len()];
            match row.backdrop {
                Some(backdrop) if row.is_bare(&span) => pixels.copy_from_slice(&backdrop[span]),
                None if row.is_bare(&span) => pixels.fill(srgb.encode(self.background)),
                _ => {
                    self.blend_stretch(row, span, lights);
                    let pixels = pixels.iter_mut().zip(lights);
                    match self.style.colors.transparent {
                        true => pixels.for_each(|(pixel, light)| *pixel = srgb.encode(*light)),
                        false => {
                            pixels.for_each(|(pixel, light)| *pixel = srgb.encode_opaque(*light))
                        }
                    }
                }
            }
        }
    }

    fn blend_stretch(&self, row: &LayerRows, span: Range<usize>, lights: &mut [Light]) {
        let srgb = &*SRGB;
        let highlight = self.style.highlight;
        let mut bare = [self.background; STRETCH];
        for (light, &[red, green, blue, _]) in
            bare.iter_mut().zip(row.backdrop.map_or(&[][..], |row| &row[span.clone()]))
        {
            *light = srgb.opaque([red, green, blue]);
        }
        let (columns, marks) = (&row.columns[span.clone()], &row.marks[span.clone()]);
        // Blank marks are mixed in too, with no weight. A branch on them could not be predicted.
        for (((light, bare), column), mark) in lights.iter_mut().zip(&bare).zip(columns).zip(marks)
        {
            let ink = light::mix(self.tones[mark.tone()], highlight, mark.highlight());
            *light = light::mix(
                light::over(column.of(&row.haze), *bare),
                ink,
                self.opacities[usize::from(mark.coverage())],
            );
        }
        let Some(surround) = row.surround else { return };
        let Some(nearness) = surround.row([span.start, row.y], span.len()) else { return };
        let frozen = |at: usize| row.frozen.map_or(1.0, |frozen| frozen([span.start + at, row.y]));
        for (at, ((light, bare), &near)) in lights.iter_mut().zip(bare).zip(nearness).enumerate() {
            let (frozen, grain) = (frozen(at), self.opacities[usize::from(marks[at].coverage())]);
            // The branches calm down beside it.
            let calm = light::mix(
                *light,
                bare,
                0.6 * frozen * (f32::from(near) / NEARNESS_STEPS).min(1.0).powi(3),
            );
            *light = surround.over(calm, near, frozen, 0.25 + 0.75 * grain);
        }
        for (at, title) in
            row.overlays.iter().flat_map(|overlay| overlay.row([span.start, row.y], span.len()))
        {
            lights[at] = light::over(light::scaled(title, frozen(at)), lights[at]);
        }
    }
}

impl LayerRows<'_> {
    /// Whether only the background shows in these pixels.
    fn is_bare(&self, span: &Range<usize>) -> bool {
        let is_clear =
            |column: &Between| self.haze[column.before][3] + self.haze[column.after][3] == 0.0;
        self.overlays.is_empty()
            && self.columns[span.clone()].iter().all(is_clear)
            && self.marks[span.clone()].iter().fold(0, |any, mark| any | mark.coverage()) == 0
    }
}
