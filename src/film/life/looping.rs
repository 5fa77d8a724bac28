//! Finds a whole period of what is in view, though the world outside may never repeat.

use super::framing::area_to_loop;
use super::reporting::progress;
use super::setup::LifeSetup;
use crate::error::{Error, Result};
use crate::grid::Rect;
use crate::life::World;
use crate::life::cycle::{Cycle, Fingerprint, Orbit, find_cycle};
use crate::monitor::Monitor;

const FIRST_HORIZON: u64 = 300;
const DEFAULT_HORIZON: u64 = 10_000;
/// In cells. Each tick of the search looks at all that are in view.
const WIDEST_CROWDED_VIEW: i64 = 2000;

pub(super) struct Loop {
    /// The ticks before it starts.
    pub onset: u64,
    pub orbit: Orbit,
    /// What is in view, if that had to be chosen to find it.
    pub area: Option<Rect>,
}

/// The view at tick `onset`, counted from the start, is the view `period` ticks later.
#[derive(Clone, Copy)]
struct Repeat {
    onset: u64,
    period: u64,
}

/// It looks ever further ahead, since the view must grow to hold all that happens.
pub(super) fn find(setup: &LifeSetup, first: &World, monitor: Monitor) -> Result<Loop> {
    let limit =
        setup.settings.ticks.unwrap_or(first.tick().saturating_add(DEFAULT_HORIZON)) - first.tick();
    let progress = progress(monitor, first.tick(), first.tick().saturating_add(limit));
    let in_place =
        |onset, period, area| Ok(Loop { onset, orbit: Orbit { period, shift: (0, 0) }, area });
    let is_all_in_view = first.grid().is_some() || setup.fixed_area().is_none();
    let mut horizon = limit.min(FIRST_HORIZON);
    loop {
        match find_cycle(first, horizon, |world| progress(world.tick()))? {
            Cycle::Returns(orbit) if orbit.shift != (0, 0) && !setup.viewpoints.is_empty() => {
                return Err(Error::options(
                    "--view cannot hold a spaceship in a --loop; drop it, and the picture follows the ship",
                ));
            }
            Cycle::Returns(orbit) => return Ok(Loop { onset: 0, orbit, area: None }),
            Cycle::Dies { ticks } => return in_place(ticks, 1, None),
            Cycle::Repeats { ticks, period } if is_all_in_view => {
                return in_place(ticks - period, period, None);
            }
            _ => {}
        }
        refuse_if_exploding(setup, first, horizon, monitor)?;
        if let Some((repeat, area)) =
            repeat_in_view(setup, first, horizon, horizon == limit, monitor)?
        {
            return in_place(repeat.onset, repeat.period, Some(area));
        } else if horizon == limit {
            return Err(Error::run(format!(
                "--loop: nothing in view repeats within {limit} ticks; look further with --ticks, or drop --loop"
            )));
        }
        horizon = limit.min(horizon.saturating_mul(4));
    }
}

/// Without `--ticks`, the search ends once the pattern grows as an area does. A gun grows as a line.
fn refuse_if_exploding(
    setup: &LifeSetup,
    first: &World,
    horizon: u64,
    monitor: Monitor,
) -> Result<()> {
    if setup.settings.ticks.is_some() || first.grid().is_some() || setup.fixed_area().is_some() {
        return Ok(());
    }
    let mut world = first.clone();
    let last_tick = first.tick().saturating_add(horizon);
    let progress = progress(monitor, first.tick(), last_tick);
    world.advance_to(last_tick - horizon / 2, &progress)?;
    let halfway = world.population();
    world.advance_to(last_tick, &progress)?;
    let population = world.population();
    if world.is_vast() || (population > 20_000 && population / 3 > halfway) {
        return Err(Error::run(format!(
            "--loop: the pattern has {population} cells by tick {last_tick}, and nothing repeats; look further with --ticks, or drop --loop"
        )));
    }
    Ok(())
}

/// On the open plane, a repeat that lasts up to `horizon` ticks from now, and the area that has it.
///
/// Unless `is_last_try`, it must have lasted long enough not to be a lull. A camera may be aimed
/// where nothing has arrived yet.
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
    let area = setup.fixed_area().map_or_else(|| area_to_loop(first, last_tick, monitor), Ok)?;
    let view = setup.view(area)?.area;
    let progress = progress(monitor, first.tick(), last_tick);
    if first.is_vast() && view.longer_side() > WIDEST_CROWDED_VIEW {
        return Err(Error::run(format!(
            "--loop: the pattern as a whole does not repeat, and has too many cells to search a view this wide; use a --view of at most {WIDEST_CROWDED_VIEW}, or drop --loop"
        )));
    }
    let mut world = first.for_small_steps();
    let mut views = vec![Fingerprint::of_area(first, view)];
    while world.tick() < last_tick {
        world.step(1)?;
        progress(world.tick())?;
        views.push(Fingerprint::of_area(&world, view));
    }
    let has_lasted = |&Repeat { onset, period }: &Repeat| {
        horizon - onset - period >= period.max(horizon / 4)
            && (period > 1 || setup.viewpoints.is_empty())
    };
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
