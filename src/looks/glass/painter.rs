//! Makes each picture from the baked surface, the lighting and the time.

use std::borrow::Cow;
use std::sync::Arc;

use fearless_simd::dispatch;
use image::RgbaImage;

use super::baked::Baked;
use super::beads::Bead;
use super::blend::{Blender, Lights};
use super::chill::Chill;
use super::glints;
use super::lighting::{Lighting, SPACING};
use super::scenery::scenery;
use super::texel::{FIRST_TIME, LAST_TIME, Moments, STRETCH, Texels};
use super::thaw::{Thaw, Water};
use super::tint::{Tints, brightness_behind_titles};
use super::titles::Titles;
use super::tuning::WHITENING;
use super::water::through_sheet;
use crate::error::Result;
use crate::frost::Run;
use crate::grid::Size;
use crate::light::SRGB;
use crate::looks::backdrop::Backdrop;
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::layer::Border;
use crate::looks::{Painter, Progress, Quality, Shot, Subject};
use crate::media::artwork::for_each_row;
use crate::parallel;
use crate::picture::{Picture, Rgba, View, with_alpha};
use crate::timeline::Phase;

pub(super) struct GlassPainter<'a> {
    subject: &'a Subject,
    /// For each stretch of each row, its texels and the times between which they change.
    texels: Arc<Vec<Texels>>,
    lifetimes: Vec<[f32; 2]>,
    /// These are empty unless the film melts.
    water: Vec<Water>,
    beads: Vec<Bead>,
    backdrop: Backdrop<'a>,
    chill: Option<Chill>,
    lighting: Lighting,
    tints: Tints,
    /// Pixels a unit.
    scale: f32,
    titles: Option<Titles>,
    /// The time by which all ice is white, and the time that a thaw goes back to.
    settled: f32,
    thawed: f32,
    opacity: f32,
    fps: f64,
    /// The last picture, before its beads and glints.
    last: Option<(RgbaImage, Clock)>,
}

/// The time of the growth, and that of the thaw.
#[derive(Clone, Copy)]
struct Clock {
    grown: f32,
    melted: f32,
}

impl<'a> GlassPainter<'a> {
    pub fn new(
        subject: &'a Subject,
        view: View,
        quality: Quality,
        progress: Progress,
    ) -> Result<Self> {
        let (size, colors, timing) = (view.picture, &subject.colors, subject.timing);
        let Baked { surface, texels, .. } = Baked::of(subject, view, progress)?;
        let pane = &surface.pane;
        let end = clock_time(subject.recorded().progress(subject.recorded().last_tick));
        let thaw = (timing.looping || timing.melt.is_some())
            .then(|| Thaw::new(&texels, pane, view, end, subject.is_snowflake));
        let first_frame =
            subject.recorded().progress(subject.from.min(subject.recorded().last_tick));

        let backdrop = subject.backdrop_at(size, quality).unwrap_or_else(|| {
            let flat = if colors.transparent { [0; 4] } else { with_alpha(colors.background, 255) };
            Backdrop::Still(Cow::Owned(match colors.has_own_background {
                true => RgbaImage::from_pixel(size.width as u32, size.height as u32, flat.into()),
                false => scenery(colors, pane, view),
            }))
        });
        let scale = view.pixels_per_cell() * pane.cells_per_unit;
        let [width, height] =
            [size.width, size.height].map(|side| (side as f32 / (scale * SPACING)).ceil() as usize);
        let border = if subject.has_backdrop() { Border::Repeat } else { subject.border };
        // A pane this thick hides a cut in the footage.
        let opacity = smoothstep([2.0, 4.0], subject.thickness);
        let lighting = Lighting::new(backdrop.picture(), Size { width, height }, border, opacity);
        let brightness = brightness_behind_titles(subject)?.unwrap_or(lighting.brightness);
        let titles = Titles::new(subject, view, brightness);
        let tints = Tints::new(
            colors,
            brightness,
            titles.as_ref().map_or(brightness > 0.4, |titles| titles.is_on_pale),
        );
        Ok(Self {
            subject,
            lifetimes: parallel::map(texels.chunks(1 << 12), |texels| {
                Vec::from_iter(texels.iter().map(Texels::lifetime))
            })
            .concat(),
            texels,
            beads: thaw.iter().flat_map(|thaw| Bead::all(thaw, pane, view)).collect(),
            water: thaw.map_or(Vec::new(), |thaw| thaw.water),
            backdrop,
            chill: (subject.chill > 0.0)
                .then(|| Chill::new(view, border, &|place| surface.cleared(place))),
            lighting,
            scale,
            tints,
            titles,
            settled: lerp([1.0 + WHITENING, LAST_TIME], surface.finish()),
            thawed: if timing.ends_bare() { FIRST_TIME } else { clock_time(first_frame) },
            opacity,
            fps: quality.fps,
            last: None,
        })
    }

    fn clock(&self, shot: &Shot) -> Clock {
        let recording = self.subject.recorded();
        match shot.slot.phase {
            Phase::Melt => Clock {
                grown: clock_time(recording.progress(recording.last_tick)),
                melted: shot.slot.share() as f32,
            },
            _ => Clock { grown: clock_time(self.subject.growth_in(shot)), melted: 0.0 },
        }
    }

    /// It comes with the first two thirds of the growth, and goes as the ice does.
    fn chill_at(&self, now: Clock) -> f32 {
        let [grown, thawed] = [now.grown, self.thawed].map(|time| smoothstep([0.0, 0.7], time));
        self.subject.chill * lerp([thawed, grown], smoothstep([0.85, 0.15], now.melted))
    }

    /// Paints the stretches of a row that have changed since the last clock, or all of them.
    #[inline(always)]
    fn paint_row(&self, y: usize, pixels: &mut [Rgba], before: Option<Clock>, now: Clock) {
        let width = pixels.len();
        let scene = &scene(&self.chill, &self.backdrop).as_chunks().0[y * width..][..width];
        let stretches = pixels.chunks_mut(STRETCH).zip(scene.chunks(STRETCH)).enumerate();
        for (column, (pixels, scene)) in stretches {
            let number = y * width.div_ceil(STRETCH) + column;
            let corner = [column * STRETCH, y];
            let has_title =
                self.titles.as_ref().is_some_and(|titles| titles.reach(corner, pixels.len()));
            let growing @ [first, _] =
                if has_title { [FIRST_TIME, f32::MAX] } else { self.lifetimes[number] };
            let is_melting = now.melted > 0.0 || before.is_some_and(|before| before.melted > 0.0);
            let melting = if is_melting { self.water[number].lifetime } else { [1.0; 2] };
            let changes = |[start, end]: [f32; 2], one: f32, other: f32| {
                one != other && one.max(other) > start && one.min(other) < end
            };
            if before.is_some_and(|before| {
                !changes(growing, before.grown, now.grown)
                    && !changes(melting, before.melted, now.melted)
            }) {
                continue;
            }
            let is_thawed = now.melted >= melting[1];
            let grown = if is_thawed { self.thawed } else { now.grown };
            let water = (now.melted > melting[0] && !is_thawed).then(|| &self.water[number]);
            if grown <= first && water.is_none() {
                pixels.copy_from_slice(scene);
            } else {
                self.paint_stretch(
                    pixels,
                    scene,
                    corner,
                    &self.texels[number],
                    water,
                    Clock { grown, ..now },
                );
            }
        }
    }

    #[inline(always)]
    fn paint_stretch(
        &self,
        pixels: &mut [Rgba],
        scene: &[Rgba],
        [left, y]: [usize; 2],
        texels: &Texels,
        water: Option<&Water>,
        now: Clock,
    ) {
        let frozen = |at| texels.stage(at, now.grown, self.settled);
        let moments = match water {
            None => Moments::of(texels, self.opacity, frozen),
            Some(water) => Moments::of(
                texels,
                self.opacity,
                #[inline(always)]
                |at| {
                    let stages = [frozen(at), texels.stage(at, self.thawed, self.settled)];
                    water.stage(at, now.melted, texels.height(at), self.subject.thickness, stages)
                },
            ),
        };
        let (srgb, is_clear) = (&*SRGB, self.subject.colors.transparent);
        let blender = Blender { lighting: &self.lighting, tints: &self.tints };
        let mut lights = Lights::default();
        for (at, &[red, green, blue, _]) in
            scene.iter().enumerate().take(STRETCH).filter(|_| !is_clear)
        {
            lights.set(at, srgb.opaque([red, green, blue]));
        }
        for at in 0..pixels.len() {
            if let Some(wet) = water.and_then(|water| water.wetness(at, now.melted)) {
                lights.set(
                    at,
                    through_sheet(
                        self::scene(&self.chill, &self.backdrop),
                        [left + at, y],
                        &wet,
                        self.scale,
                    ),
                );
            }
        }
        if is_clear {
            (0..STRETCH).for_each(|at| {
                lights.set(at, blender.on_clear_film(lights.get(at), (texels, at), moments.get(at)))
            });
        } else {
            blender.over_scene(&mut lights, [left, y], pixels.len(), texels, &moments);
        }
        if let Some(titles) = &self.titles {
            titles.lay_over(
                &mut lights,
                [left, y],
                pixels.len(),
                (texels, &moments),
                self.tints.flat_slab,
            );
        }
        if is_clear {
            pixels
                .iter_mut()
                .enumerate()
                .for_each(|(at, pixel)| *pixel = srgb.encode(lights.get(at)));
        } else {
            lights.encode_opaque(pixels);
        }
    }
}

fn scene<'a>(chill: &'a Option<Chill>, backdrop: &'a Backdrop) -> &'a RgbaImage {
    chill.as_ref().and_then(|chill| chill.picture.as_ref()).unwrap_or(backdrop.picture())
}

/// `growth` runs from -1 for a bare scene, through 0 for the start, to 1.
fn clock_time(growth: f64) -> f32 {
    growth as f32 * if growth < 0.0 { -FIRST_TIME } else { LAST_TIME }
}

impl Painter<Run<'_>> for GlassPainter<'_> {
    fn paint(&mut self, _: &Run, shot: &Shot) -> Result<Picture> {
        let now = self.clock(shot);
        let mut has_moved = self.backdrop.advance_to(shot)?;
        let amount = self.chill_at(now);
        if let Some(chill) = &mut self.chill {
            has_moved = chill.update(self.backdrop.picture(), has_moved, amount);
        }
        let scene = scene(&self.chill, &self.backdrop);
        if has_moved {
            self.lighting.relight(scene);
        }
        let (mut picture, before) = match self.last.take() {
            Some((picture, clock)) => (picture, (!has_moved).then_some(clock)),
            None => (RgbaImage::new(scene.width(), scene.height()), None),
        };
        for_each_row(
            &mut picture,
            &|y, pixels| dispatch!(self.subject.level, _ => self.paint_row(y, pixels, before, now)),
        );
        let is_reusable = !shot.slot.is_final && matches!(self.backdrop, Backdrop::Still(_));
        self.last = is_reusable.then(|| (picture.clone(), now));

        if shot.slot.phase == Phase::Hold {
            let length = shot.slot.count as f64 / self.fps;
            glints::draw(
                &mut picture,
                &self.texels,
                self.subject.seed,
                (shot.slot.share() * length) as f32,
                length as f32,
            );
        }
        self.beads.iter().for_each(|bead| bead.draw(now.melted, &mut picture, scene));
        Ok(Picture::TrueColor(picture))
    }
}
