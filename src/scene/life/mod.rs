//! Films of Life.

mod ages;
mod border;
mod close_up;
mod density;
mod framing;
mod looping;
mod playback;
mod reporting;
mod setup;
mod span;

use self::ages::Ages;
use self::border::Border;
use self::close_up::CloseUp;
use self::density::Density;
use self::playback::LifePlayback;
pub(crate) use self::setup::LifeSetup;
use self::span::Span;
use super::painter::Painters;
use super::schedule::Schedule;
use super::{Needs, Pace, Parts, Playback, Quality, Scene, Setup, Shot};
use crate::error::Result;
use crate::grid::Size;
use crate::monitor::Monitor;
use crate::picture::View;

impl Setup for LifeSetup {
    fn picture_size(&self) -> Option<Size> {
        self.settings.resolution.or_else(|| Some(self.view(self.start.view?).ok()?.picture))
    }

    fn peak_bytes(&self) -> u64 {
        /// For the first frame, this tick, the next, and one that is kept to find a repeat.
        const WORLDS: u64 = 4;
        let painter = |view: View| match view.scale().cells() {
            1 => 2 * view.cells().cells(),
            _ => 13 * view.picture.cells(),
        };
        WORLDS * self.start.world.bytes() as u64 + self.first_view.map_or(0, painter) as u64
    }

    fn frame_bytes(&self) -> u64 {
        let has_grid = self.settings.needs.any().contains(Parts::GRID);
        let pixels = self.first_view.map_or(0, |view| view.picture.cells());
        (pixels + usize::from(has_grid) * self.start.world.bytes()) as u64
    }

    fn look_ahead(mut self: Box<Self>, monitor: Monitor) -> Result<Box<dyn Scene>> {
        // Every playback starts from here, just early enough for the first frame to have its colours.
        let lead_in = self.settings.from.saturating_sub(ages::MAX_MEMORY);
        let mut border =
            if self.start.has_implied_edges { Border::Clear } else { Border::Unwatched };
        let progress = reporting::progress(monitor, 0, lead_in);
        while self.start.world.tick() < lead_in {
            border.advance_towards(&mut self.start.world, lead_in)?;
            progress(self.start.world.tick())?;
        }

        let span = Span::find(&self, monitor)?;
        let (first_tick, last_tick) = (span.first.tick(), span.last_tick);
        let area = match span.area.or(self.start.view) {
            Some(area) => area,
            None if self.settings.needs.any().intersects(Parts::COLORED) => {
                framing::area_to_show(&span.first, span.orbit, last_tick, monitor)?
            }
            None => span.first.extent().with_margin(1),
        };
        let view = self.view(area)?;
        self.settings.check_lines(view)?;
        let schedule = match self.settings.pace_if_filmed() {
            Some(Pace::Every(step)) => {
                Schedule::Every { first_tick, step, last_tick: Some(last_tick) }
            }
            Some(Pace::Duration(seconds)) => {
                Schedule::even(self.settings.timing.frames_in(seconds), first_tick..=last_tick)
            }
            None => Schedule::last_only(),
        };
        Ok(Box::new(LifeScene { setup: *self, border, span, schedule, view }))
    }
}

struct LifeScene {
    setup: LifeSetup,
    border: Border,
    span: Span,
    schedule: Schedule,
    view: View,
}

impl Scene for LifeScene {
    fn frames(&self) -> Option<u64> {
        self.schedule.frames()
    }

    fn picture_size(&self, quality: Quality) -> Size {
        self.view.reduced(quality.reductions).picture
    }

    fn detail(&self) -> Option<&'static str> {
        None
    }

    fn play(&self, needs: Needs, quality: Quality) -> Result<Box<dyn Playback + '_>> {
        let view = self.view.reduced(quality.reductions);
        let (settings, wants) = (&self.setup.settings, |part| needs.any().contains(part));
        let painters = Painters {
            picture: wants(Parts::PICTURE).then(|| match view.scale().cells() {
                1 => Box::new(CloseUp::new(settings, self.span.orbit, view)) as _,
                _ => Box::new(Density::new(&settings.colors, view)) as _,
            }),
            terminal: wants(Parts::CHARACTERS)
                .then(|| Box::new(Ages::for_terminal(&settings.colors, view)) as _),
        };
        let shots = self.schedule.shots(quality.frames, view, needs, settings.timing.hold);
        let shots = shots.map(move |shot| {
            let tick = shot.tick.min(self.span.last_tick);
            Shot { tick, view: self.span.view_at(tick, view), ..shot }
        });
        let (span, border, world) = (&self.span, self.border, self.setup.start.world.clone());
        let shots = Box::new(shots);
        Ok(Box::new(
            LifePlayback { span, shots, first_view: view, world, border, painters }.primed()?,
        ))
    }
}
