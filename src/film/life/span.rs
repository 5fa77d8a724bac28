//! Which ticks a film of Life covers, and why it ends.

use super::looping::{self, Loop};
use super::reporting::{outgrown, progress};
use super::setup::LifeSetup;
use crate::error::Result;
use crate::film::Products;
use crate::grid::Rect;
use crate::life::World;
use crate::life::cycle::{Cycle, Orbit, find_cycle};
use crate::life::settling::{gcd, settling_tick};
use crate::monitor::Monitor;
use crate::picture::View;
use crate::summary::Stop;
use crate::timeline::Pace;

/// How long a run lasts unless told, and how far ahead a repeat is looked for.
const DEFAULT_TICKS: u64 = 300;

/// With `--ticks`, a pattern of more cells is not tried for a spaceship, which could take longer than its run.
const LARGEST_FOLLOWED: u64 = 10_000;

pub(super) struct Span {
    pub first: World,
    pub last_tick: u64,
    pub stop: Stop,
    /// The ticks between repeats, if it stops for one.
    pub period: Option<u64>,
    /// The tick from which it only repeats, if it stops for that.
    pub settled_tick: Option<u64>,
    /// How the first frame comes back, if it does.
    pub orbit: Option<Orbit>,
    /// What is in view, if that had to be chosen to find a loop.
    pub area: Option<Rect>,
    /// Whether the default limit ended it, before it had died or repeated.
    pub is_cut_off: bool,
}

impl Span {
    /// `origin` is tick 0, if the run is to stop once it has settled.
    pub fn find(setup: &LifeSetup, origin: Option<World>, monitor: Monitor) -> Result<Self> {
        let settings = &setup.settings;
        let mut first = setup.start.world.clone();
        first
            .advance_to(settings.options.from, &progress(monitor, 0, settings.options.from))
            .map_err(outgrown(&first))?;
        if settings.options.looping {
            return Self::one_period(setup, first, monitor);
        }
        let default_last = first.tick().saturating_add(DEFAULT_TICKS);
        let last_tick = settings.options.ticks.unwrap_or(default_last);
        let may_follow = settings.needs.any().intersects(Products::COLORED)
            && first.grid().is_none()
            && setup.viewpoints.is_empty()
            && first.population() <= LARGEST_FOLLOWED;
        let mut cycle = Cycle::Unknown;
        if settings.options.ticks.is_none() || may_follow || setup.until_settled {
            let progress = progress(monitor, first.tick(), default_last);
            let limit = (last_tick - first.tick()).min(DEFAULT_TICKS) + 1;
            cycle = find_cycle(&first, limit, |world| progress(world.tick()))?;
        }
        let orbit = if let Cycle::Returns(orbit) = cycle { Some(orbit) } else { None };
        let span = Self { orbit, ..Self::new(first, last_tick) };
        if let Some(origin) = &origin {
            span.until_settled(origin, cycle, settings.options.ticks, monitor)
        } else if settings.options.ticks.is_none() {
            Ok(span.until_repeat(cycle))
        } else {
            Ok(span)
        }
    }

    /// If the first frame comes back moved, its view keeps pace with it.
    pub fn view_at(&self, tick: u64, first: View) -> View {
        let ticks = tick.saturating_sub(self.first.tick());
        self.orbit.map_or(first, |orbit| first.moved(orbit.travel(ticks, first.scale().pixels())))
    }

    fn one_period(setup: &LifeSetup, mut first: World, monitor: Monitor) -> Result<Self> {
        let Loop { onset, orbit, area } = looping::find(setup, &first, monitor)?;
        let period = orbit.period;
        let first_tick = first.tick() + onset;
        first.advance_to(first_tick, &progress(monitor, 0, first_tick))?;
        if first.population() == 0 && period == 1 {
            monitor.warn(format!(
                "the pattern is dead by tick {first_tick}, so its loop is empty; drop --loop"
            ));
        }
        // The last frame is one step short of a whole number of periods, so that the first follows it evenly.
        let ticks = match setup.settings.timing.pace() {
            Pace::Every(step) => (period / gcd(period, step.get()) - 1).saturating_mul(step.get()),
            Pace::Duration(seconds) => {
                period - period.div_ceil(setup.settings.timing.frames_in(seconds))
            }
        };
        let span = Self::new(first, first_tick.saturating_add(ticks));
        Ok(Self { stop: Stop::Repeated, period: Some(period), orbit: Some(orbit), area, ..span })
    }

    fn new(first: World, last_tick: u64) -> Self {
        Self {
            first,
            last_tick,
            stop: Stop::Ticks,
            period: None,
            settled_tick: None,
            orbit: None,
            area: None,
            is_cut_off: false,
        }
    }

    fn until_repeat(self, cycle: Cycle) -> Self {
        let (ticks, stop, period) = match cycle {
            Cycle::Dies { ticks } => (ticks, Stop::Died, None),
            Cycle::Returns(orbit) => (orbit.period - 1, Stop::Repeated, Some(orbit.period)),
            Cycle::Repeats { ticks, period } => (ticks, Stop::Repeated, Some(period)),
            Cycle::Unknown => (u64::MAX, Stop::Ticks, None),
        };
        if ticks > DEFAULT_TICKS {
            return Self { is_cut_off: true, ..self };
        }
        Self { last_tick: self.first.tick().saturating_add(ticks), stop, period, ..self }
    }

    fn until_settled(
        self,
        origin: &World,
        cycle: Cycle,
        limit: Option<u64>,
        monitor: Monitor,
    ) -> Result<Self> {
        const DEFAULT_LIMIT: u64 = 100_000;
        /// The film goes on this long, so that the viewer sees that it has settled.
        const TICKS_AT_REST: u64 = 30;
        let first_tick = self.first.tick();
        let limit = limit.unwrap_or(first_tick.saturating_add(DEFAULT_LIMIT));
        let onset = match cycle.onset() {
            Some(ticks) => Some(first_tick + ticks),
            None => settling_tick(&self.first, limit, &progress(monitor, first_tick, limit))?,
        };
        let Some(onset) = onset else {
            monitor.warn(format!(
                "the pattern has not settled by tick {limit}; raise --ticks, unless it is a gun or a puffer, which never does"
            ));
            return Ok(Self { last_tick: limit, ..self });
        };
        // It may have settled long before the film begins.
        let settled_tick = match onset == first_tick && first_tick > 0 {
            true => settling_tick(origin, onset.min(DEFAULT_LIMIT), &progress(monitor, 0, onset))?,
            false => Some(onset),
        };
        Ok(Self {
            last_tick: onset.saturating_add(TICKS_AT_REST).min(limit),
            stop: Stop::Settled,
            settled_tick,
            ..self
        })
    }
}
