//! Finds a whole period of what is in view, though the world outside may never repeat.

use super::LifeSetup;
use super::framing::area_to_loop;
use super::reporting::progress;
use super::span::{DEFAULT_TICKS, Span};
use crate::error::{Error, Result};
use crate::grid::Rect;
use crate::life::World;
use crate::life::cycle::{Cycle, Fingerprint, Orbit, find_cycle};
use crate::monitor::Monitor;
use crate::scene::Pace;
use crate::summary::Stop;

const DEFAULT_HORIZON: u64 = 10_000;

/// The view at tick `onset`, counted from the start, is the view `period` ticks later.
#[derive(Clone, Copy)]
struct Repeat {
    onset: u64,
    period: u64,
}

/// It looks ever further ahead, since the view must grow to hold all that happens.
pub(super) fn find(setup: &LifeSetup, mut first: World, monitor: Monitor) -> Result<Span> {
    let limit =
        setup.settings.ticks.unwrap_or(first.tick().saturating_add(DEFAULT_HORIZON)) - first.tick();
    let progress = progress(monitor, first.tick(), first.tick().saturating_add(limit));
    let mut horizon = limit.min(DEFAULT_TICKS);
    let (onset, orbit, area) = loop {
        let still = |period| Orbit { period, shift: (0, 0) };
        match find_cycle(&first, horizon, |world| progress(world.tick()))? {
            Cycle::Returns(orbit) => break (0, orbit, None),
            Cycle::Dies { ticks } => break (ticks, still(1), None),
            Cycle::Repeats { ticks, period }
                if first.grid().is_some() || setup.start.view.is_none() =>
            {
                break (ticks - period, still(period), None);
            }
            _ => {}
        }
        if let Some((Repeat { onset, period }, area)) =
            repeat_in_view(setup, &first, horizon, horizon == limit, monitor)?
        {
            break (onset, still(period), Some(area));
        } else if horizon == limit {
            return Err(Error::run(format!(
                "--loop: nothing in view repeats within {limit} ticks; look further with --ticks, or drop --loop"
            )));
        }
        horizon = limit.min(horizon.saturating_mul(4));
    };
    first.advance_to(first.tick() + onset, &progress)?;
    // The last frame is one step short of the period, so that the first follows it evenly.
    let ticks = match setup.settings.pace {
        Pace::Every(step) => (orbit.period - 1) / step * step.get(),
        Pace::Duration(seconds) => {
            orbit.period - orbit.period.div_ceil(setup.settings.timing.frames_in(seconds))
        }
    };
    let last_tick = first.tick().saturating_add(ticks);
    Ok(Span {
        stop: Stop::Repeated,
        period: Some(orbit.period),
        orbit: Some(orbit),
        area,
        ..Span::new(first, last_tick)
    })
}

/// On the open plane, a repeat that lasts up to `horizon` ticks from now, and the area that has it.
///
/// Unless `is_last_try`, it must have lasted long enough not to be a lull.
fn repeat_in_view(
    setup: &LifeSetup,
    first: &World,
    horizon: u64,
    is_last_try: bool,
    monitor: Monitor,
) -> Result<Option<(Repeat, Rect)>> {
    if first.grid().is_some() {
        return Ok(None);
    }
    let last_tick = first.tick().saturating_add(horizon);
    let area = setup.start.view.map_or_else(|| area_to_loop(first, last_tick, monitor), Ok)?;
    let (view, progress) = (setup.view(area)?.0, progress(monitor, first.tick(), last_tick));
    let (mut world, mut views) = (first.clone(), vec![Fingerprint::of_area(first, view)]);
    while world.tick() < last_tick {
        world.advance_to(world.tick() + 1, &progress)?;
        views.push(Fingerprint::of_area(&world, view));
    }
    let has_lasted =
        |&Repeat { onset, period }: &Repeat| horizon - onset - period >= period.max(horizon / 4);
    Ok(earliest_repeat(&views)
        .filter(|repeat| is_last_try || has_lasted(repeat))
        .map(|repeat| (repeat, area)))
}

/// Of the periods that the last views have, the one that began first.
fn earliest_repeat(views: &[Fingerprint]) -> Option<Repeat> {
    let mut best: Option<Repeat> = None;
    for period in 1..views.len() {
        if best.is_some_and(|best| (period as u64).is_multiple_of(best.period)) {
            continue;
        }
        let pairs = views.iter().rev().zip(views.iter().rev().skip(period));
        let matched = pairs.take_while(|(later, earlier)| later == earlier).count();
        let onset = (views.len() - period - matched) as u64;
        if matched > 0 && best.is_none_or(|best| onset < best.onset) {
            best = Some(Repeat { onset, period: period as u64 });
        }
    }
    best
}
