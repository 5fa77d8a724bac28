//! Films of Life.

mod border;
mod camera;
mod framing;
mod looping;
mod playback;
mod reporting;
mod setup;
mod span;

use self::border::BorderWatch;
use self::camera::Camera;
use self::playback::LifePlayback;
pub(super) use self::setup::LifeSetup;
use self::span::Span;
use super::painters::Painters;
use super::schedule::Schedule;
use super::{Needs, Outline, Playback, Products, Scene, Setup, Shots};
use crate::error::Result;
use crate::grid::Size;
use crate::life::World;
use crate::looks::life::{CloseUp, Density, MAX_MEMORY, Screen};
use crate::looks::{Progress, Quality, Shot};
use crate::monitor::Monitor;
use crate::picture::View;
use crate::timeline::{Pace, Timeline, Timing};

impl Setup for LifeSetup {
    fn picture_size(&self) -> Option<Size> {
        let is_framed = self.settings.resolution().is_some()
            || self.start.view.is_some()
            || !self.viewpoints.is_empty();
        is_framed.then_some(self.least_view.picture)
    }

    fn bytes(&self) -> (u64, u64) {
        /// For the first frame, this tick, the next or a bitmap, and one that is kept to find a repeat.
        const WORLDS: usize = 4;
        let world = self.start.world.bytes();
        let has = |product| usize::from(self.settings.needs.any().contains(product));
        let pixels = self.least_view.picture.area();
        let remembered = if self.viewpoints.is_empty() { 0 } else { MAX_MEMORY as usize * world };
        let painter = if is_close_up(self.least_view) {
            2 * self.least_view.grid_size().area()
        } else {
            9 * pixels + remembered
        };
        let frame = has(Products::PICTURE) * pixels + has(Products::GRID) * world;
        ((WORLDS * world + has(Products::PICTURE) * painter) as u64, frame as u64)
    }

    fn look_ahead(mut self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>> {
        let origin = self.until_settled.then(|| self.start.world.clone());
        // Every playback starts from here, just early enough for the first frame to have its colours.
        let lead_in = self.settings.options.from.saturating_sub(MAX_MEMORY);
        let mut border =
            if self.start.has_implied_edges { BorderWatch::Clear } else { BorderWatch::Unwatched };
        let progress = reporting::progress(monitor, 0, lead_in);
        while self.start.world.tick() < lead_in {
            border.advance_towards(&mut self.start.world, lead_in)?;
            progress(self.start.world.tick_under_way())?;
        }

        let span = Span::find(&self, origin, monitor)?;
        let first_tick = span.first.tick();
        let last_tick = span.last_tick;
        // In a loop the camera must end where it began.
        let holds_fit =
            self.settings.options.looping && camera::followed(&self.viewpoints).is_some();
        let area = match span.area.or(self.start.view) {
            _ if !self.viewpoints.is_empty() && !holds_fit => self.least_view.area,
            Some(area) => area,
            None if self.settings.needs.any().intersects(Products::COLORED) => {
                framing::area_to_show(&span.first, span.orbit, last_tick, monitor)?
            }
            None => span.first.extent().with_margin(1),
        };
        let view = if self.viewpoints.is_empty() { self.view(area)? } else { self.least_view };
        self.settings.check_lines(view)?;
        let mut timing = self.settings.timing;
        let is_short_loop = span.orbit.is_some() && span.period.is_some_and(|period| period < 8);
        if is_short_loop
            && !["--fps", "--duration"].iter().any(|flag| self.settings.options.has(flag))
        {
            // Any faster, and a blinker would strobe.
            timing.fps = 5.0;
        }
        let schedule = match timing.pace() {
            Pace::Every(step) => Schedule::Every { first_tick, step, last_tick: Some(last_tick) },
            Pace::Duration(seconds) if self.accelerates => {
                Schedule::accelerating(timing.frames_in(seconds), first_tick..=last_tick)
            }
            Pace::Duration(seconds) => {
                Schedule::even(timing.frames_in(seconds), first_tick..=last_tick)
            }
        };
        let half_a_second = (timing.fps / 2.0).min(30.0) as usize;
        // A still is the film's last frame, whose aim depends on only the last few.
        let is_filmed = self.settings.needs.each.intersects(Products::COLORED);
        let frames = schedule.frames().unwrap_or(1);
        let skipped = if is_filmed {
            0
        } else {
            frames.saturating_sub(camera::frames_of_influence(half_a_second))
        };
        let ticks = (skipped..frames).map(|frame| schedule.moment_of(frame).0);
        let camera = match &self.viewpoints[..] {
            [] => None,
            _ if holds_fit => Some(Camera::Moving([camera::fitted(area, view.picture); 2])),
            views => Some(Camera::new(
                views,
                &span.first,
                ticks,
                last_tick,
                view.picture,
                half_a_second,
                monitor,
            )?),
        };
        Ok(Box::new(LifeScene { camera, setup: *self, border, span, schedule, timing, view }))
    }
}

/// Whether cells are whole squares of pixels, and so can be coloured by their ages.
fn is_close_up(view: View) -> bool {
    view.is_sharp() && view.scale().cells() == 1
}

struct LifeScene {
    setup: LifeSetup,
    border: BorderWatch,
    span: Span,
    schedule: Schedule,
    timing: Timing,
    view: View,
    camera: Option<Camera>,
}

impl Scene for LifeScene {
    fn outline(&self, _: f64) -> Outline {
        let timeline = Timeline::new(self.timing, self.schedule.frames());
        Outline { timeline, view: self.view, backdrop_size: None, detail: None }
    }

    fn play<'a>(
        &'a self,
        needs: Needs,
        quality: Quality,
        _: Progress<'a>,
    ) -> Result<Box<dyn Playback + 'a>> {
        let view = quality.sized(self.view);
        let settings = &self.setup.settings;
        let wants = |product| needs.any().contains(product);
        let painters = Painters {
            picture: wants(Products::PICTURE).then(|| match is_close_up(view) {
                true => Box::new(CloseUp::new(
                    &settings.colors,
                    settings.options.grid,
                    self.span.orbit,
                    view,
                )) as _,
                false => Box::new(Density::new(
                    &settings.colors,
                    settings.options.grid,
                    settings.level,
                    view,
                )) as _,
            }),
            terminal: wants(Products::CHARACTERS).then(|| {
                Box::new(Screen::new(&settings.colors, view, self.setup.start.view.is_none())) as _
            }),
            counts: settings
                .options
                .counter
                .then_some(|world: &World| vec![(world.population(), "alive")]),
        };
        let timeline = self.outline(quality.fps).timeline.thinned(quality.frames);
        let shots = needs.slots_of(timeline, false).map(move |slot| {
            let tick = self.schedule.moment_in(slot).0.min(self.span.last_tick);
            let aimed = self.camera.as_ref().map(|camera| camera.view(slot.share(), view.picture));
            let view = aimed.unwrap_or_else(|| self.span.view_at(tick, view));
            Shot {
                slot,
                tick,
                fraction: 1.0,
                view,
                pace: self.schedule.pace_in(slot),
                only_grows: false,
            }
        });
        let span = &self.span;
        let border = self.border;
        let shots = (Box::new(shots) as Shots).peekable();
        let world = self.setup.start.world.clone();
        let playback =
            LifePlayback { span, needs, shots, first_view: view, world, border, painters };
        Ok(Box::new(playback.primed()?))
    }
}
