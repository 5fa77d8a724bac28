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
/// A ship takes so long to cross a wider one that its stream would be too long to search.
const WIDEST_SKIPPED_VIEW: i64 = 10_000;
/// In ticks a cell. It is that of a Cordership.
const SLOWEST_SHIP: u64 = 12;
const AIM: &str = "aim --view X,Y,W at a part that does, ";
const LOOK_FURTHER: &str = "look further with --ticks, or drop --loop";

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
        setup.settings.options.ticks.unwrap_or(first.tick().saturating_add(DEFAULT_HORIZON))
            - first.tick();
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
        if found.is_none() && horizon == limit && setup.settings.options.ticks.is_none() {
            found = repeat_in_view(setup, first, limit / 2, Attempt::FarAhead, monitor)?;
        }
        if let Some((repeat, area)) = found {
            return in_place(repeat.onset, repeat.period, Some(area));
        } else if horizon == limit {
            let fix = if first.grid().is_some() { "" } else { AIM };
            return Err(Error::run(format!(
                "--loop: nothing in view repeats by tick {}; {fix}{LOOK_FURTHER}",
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
    if setup.settings.options.ticks.is_some()
        || first.grid().is_some()
        || setup.fixed_area().is_some()
    {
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
            "--loop: the pattern has {population} cells by tick {last_tick}, and nothing repeats; {AIM}{LOOK_FURTHER}"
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
    // It must have gone on for too long to be a lull.
    let is_sure = |&Repeat { onset, period }: &Repeat| {
        horizon - onset - period >= period.max(horizon / 4)
            && (period > 1 || setup.viewpoints.is_empty())
    };
    // A gun's view repeats only once its first ship has left it.
    let is_skipping =
        (is_spreading || attempt == Attempt::FarAhead) && setup.settings.options.ticks.is_none();
    if is_skipping && view.longer_side() > WIDEST_SKIPPED_VIEW {
        return Ok(None);
    }
    let skipped = if is_skipping { SLOWEST_SHIP * view.longer_side() as u64 } else { 0 };
    let mut later = first.clone();
    let tick = first.tick().saturating_add(skipped);
    later.advance_to(tick, &progress(monitor, first.tick(), tick))?;
    let repeat = repeat_in(view, &later, horizon, monitor)?;
    Ok(match repeat.filter(|repeat| attempt == Attempt::Last || is_sure(repeat)) {
        Some(repeat) if !is_spreading || has_stream(view, &later, repeat)? => {
            Some((Repeat { onset: skipped + repeat.onset, ..repeat }, area))
        }
        _ => None,
    })
}

/// The area at tick `onset`, counted from the start, is the same `period` ticks later.
#[derive(Clone, Copy)]
struct Repeat {
    onset: u64,
    period: u64,
}

fn repeat_in(area: Rect, first: &World, ticks: u64, monitor: Monitor) -> Result<Option<Repeat>> {
    let last_tick = first.tick().saturating_add(ticks);
    let progress = progress(monitor, first.tick(), last_tick);
    let mut views = vec![Fingerprint::of_area(first, area)];
    let mut world = first.for_small_steps();
    while world.tick() < last_tick {
        world.step(1)?;
        progress(world.tick())?;
        views.push(Fingerprint::of_area(&world, area));
    }
    Ok(earliest_repeat(&views))
}

/// Whether cells keep crossing the border of an area that repeats. A gun's do, and the debris that
/// a puffer has left does not.
fn has_stream(area: Rect, first: &World, repeat: Repeat) -> Result<bool> {
    let count = |world: &World, area: Rect| {
        let mut count = 0;
        world.space.for_each_word_in(area, |_, _, cells| count += cells.count_ones());
        count
    };
    let mut world = first.clone();
    world.advance(repeat.onset)?;
    let mut on_border = Vec::new();
    for _ in 0..repeat.period {
        let cells = count(&world, area) - count(&world, area.with_margin(-2));
        on_border.extend((!on_border.contains(&cells)).then_some(cells));
        world.advance(1)?;
    }
    // A blinker on the border gives two counts.
    Ok(on_border.len() > 2)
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
