//! Finds a whole period of what is in view, though the world outside may never repeat.

use super::camera;
use super::framing::area_to_loop;
use super::repeats::{Repeat, has_stream, repeats_in};
use super::reporting::progress;
use super::setup::LifeSetup;
use crate::error::{Error, Result};
use crate::grid::Rect;
use crate::life::World;
use crate::life::cycle::{Cycle, Orbit, find_cycle};
use crate::monitor::Monitor;

const FIRST_HORIZON: u64 = 300;
const DEFAULT_HORIZON: u64 = 10_000;
/// In cells. Each tick of the search looks at all that are in view.
const WIDEST_CROWDED_VIEW: i64 = 2000;
/// A ship takes so long to cross a wider one that its stream would be too long to search.
const WIDEST_SKIPPED_VIEW: i64 = 10_000;
/// In ticks a cell. It is that of a Cordership.
const SLOWEST_SHIP: u64 = 12;

pub(super) struct Loop {
    /// The ticks before it starts.
    pub onset: u64,
    pub orbit: Orbit,
    /// What is in view, if that had to be chosen to find it.
    pub area: Option<Rect>,
}

#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    /// A repeat must have lasted, since a camera may be aimed where nothing has arrived yet.
    Early,
    /// Any repeat will do.
    Last,
    /// It starts once a slow ship could have crossed the view.
    FarAhead,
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
        let attempt = if horizon == limit { Attempt::Last } else { Attempt::Early };
        let mut found = repeat_in_view(setup, first, horizon, attempt, monitor)?;
        if found.is_none() && horizon == limit && setup.settings.ticks.is_none() {
            found = repeat_in_view(setup, first, limit / 2, Attempt::FarAhead, monitor)?;
        }
        if let Some((repeat, area)) = found {
            return in_place(repeat.onset, repeat.period, Some(area));
        } else if horizon == limit {
            let advice = advice(setup, first, limit, monitor)?;
            return Err(Error::run(format!(
                "--loop: nothing in view repeats by tick {}; {advice}",
                first.tick().saturating_add(limit)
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
        let ticks = if world.is_vast() { 0 } else { horizon };
        let advice = advice(setup, first, ticks, monitor)?;
        return Err(Error::run(format!(
            "--loop: the pattern has {population} cells by tick {last_tick}, and nothing repeats; {advice}"
        )));
    }
    Ok(())
}

/// On the open plane, a repeat that lasts up to `horizon` ticks from now, and the area that has it.
fn repeat_in_view(
    setup: &LifeSetup,
    first: &World,
    horizon: u64,
    attempt: Attempt,
    monitor: Monitor,
) -> Result<Option<(Repeat, Rect)>> {
    if first.grid().is_some() {
        return Ok(None);
    }
    let area_after = |ticks: u64| {
        let framed = || area_to_loop(first, first.tick().saturating_add(ticks), monitor);
        setup.fixed_area().map_or_else(framed, Ok)
    };
    // Ships that are too large to be told from the rest carry the action ever further.
    let whole = area_after(horizon)?;
    let spread = whole.longer_side() - area_after(horizon * 3 / 4)?.longer_side();
    let is_spreading = horizon > FIRST_HORIZON && spread > (horizon / (8 * SLOWEST_SHIP)) as i64;
    let area = if is_spreading { area_after(FIRST_HORIZON)? } else { whole };

    let view = setup.view(area)?.area;
    if first.is_vast() && view.longer_side() > WIDEST_CROWDED_VIEW {
        return Err(Error::run(format!(
            "--loop: the pattern as a whole does not repeat, and has too many cells to search a view this wide; use a --view of at most {WIDEST_CROWDED_VIEW}, or drop --loop"
        )));
    }
    let is_sure = |repeat: &Repeat| {
        repeat.has_lasted(horizon) && (repeat.period > 1 || setup.viewpoints.is_empty())
    };
    // A gun's view repeats only once its first ship has left it.
    let is_skipping =
        (is_spreading || attempt == Attempt::FarAhead) && setup.settings.ticks.is_none();
    if is_skipping && view.longer_side() > WIDEST_SKIPPED_VIEW {
        return Ok(None);
    }
    let skipped = if is_skipping { SLOWEST_SHIP * view.longer_side() as u64 } else { 0 };
    let mut later = first.clone();
    let tick = first.tick().saturating_add(skipped);
    later.advance_to(tick, &progress(monitor, first.tick(), tick))?;
    let repeat = repeats_in(&[view], &later, horizon, monitor)?[0];
    Ok(match repeat.filter(|repeat| attempt == Attempt::Last || is_sure(repeat)) {
        Some(repeat) if !is_spreading || has_stream(view, &later, repeat)? => {
            Some((Repeat { onset: skipped + repeat.onset, ..repeat }, area))
        }
        _ => None,
    })
}

/// What to do about a pattern in which nothing was seen to repeat in this many ticks.
fn advice(setup: &LifeSetup, first: &World, ticks: u64, monitor: Monitor) -> Result<String> {
    const OTHERWISE: &str = "look further with --ticks, or drop --loop";
    if first.grid().is_some() {
        return Ok(OTHERWISE.into());
    }
    Ok(match view_that_repeats(setup, first, ticks, monitor)? {
        Some((view, period)) => {
            format!("use --view {view}, which has period {period}, or {OTHERWISE}")
        }
        None => format!("aim --view X,Y,W at a part that does, {OTHERWISE}"),
    })
}

/// The widest of some views of where the pattern began in which cells move and repeat, and its period.
fn view_that_repeats(
    setup: &LifeSetup,
    first: &World,
    ticks: u64,
    monitor: Monitor,
) -> Result<Option<(String, u64)>> {
    if first.is_vast() {
        return Ok(None);
    }
    let start = area_to_loop(first, first.tick(), monitor)?.moved(first.place());
    let mut views = Vec::new();
    for parts in [1, 3, 6] {
        let middle = |part: i64, side: i64| side / (2 * parts) * (2 * part + 1);
        let width = (start.longer_side() / parts).max(16);
        for (row, column) in (0..parts * parts).map(|part| (part / parts, part % parts)) {
            let x = start.left + middle(column, start.width());
            views.push(format!("{x},{},{width}", start.top + middle(row, start.height())));
        }
    }
    let area = |view: &String| {
        Ok(camera::first_view(view.parse()?, first, setup.settings.resolution).area)
    };
    let areas = views.iter().map(area).collect::<Result<Vec<_>>>()?;
    let repeats = views.into_iter().zip(repeats_in(&areas, first, ticks, monitor)?);
    Ok(repeats
        .filter_map(|(view, repeat)| Some((view, repeat.filter(|it| it.has_lasted(ticks))?.period)))
        .find(|&(_, period)| period > 1))
}
