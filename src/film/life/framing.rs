//! Finds where the action is on the open plane, leaving out the spaceships that escape from it.

use super::reporting::{outgrown, progress};
use crate::error::Result;
use crate::grid::{Rect, set_bits};
use crate::life::World;
use crate::life::cycle::Orbit;
use crate::life::ships::{Position, ShipSpotter, clusters};
use crate::monitor::Monitor;

/// How many moments of a run are looked at. The margin covers what happens between them.
const SAMPLES: u64 = 64;
/// With more cells than this, there are as many times fewer.
const CELLS_A_LOOK: u64 = 2000;
/// A cluster with a longer period is part of the action even if it travels.
const MAX_SHIP_PERIOD: u64 = 8;
/// A gun needs this many cells round it for its gliders to be seen leaving.
const ROOM_TO_LEAVE: i64 = 10;
/// Sorting more cells than this into clusters would take longer than it could be worth.
const MAX_CELLS_TO_SORT: usize = 200_000;

/// The area to show at the first tick, for a film that ends at `last_tick`.
pub(super) fn area_to_show(
    first: &World,
    orbit: Option<Orbit>,
    last_tick: u64,
    monitor: Monitor,
) -> Result<Rect> {
    let Some(orbit) = orbit else {
        let (action, last) = action_until(first, last_tick, monitor)?;
        return Ok(with_room(including_fleet(action, &last), ROOM_TO_LEAVE));
    };
    let mut world = first.clone();
    let mut action = first_box(first);
    let progress = progress(monitor, first.tick(), first.tick().saturating_add(orbit.period));
    for _ in 1..orbit.period {
        world.advance_to(world.tick().saturating_add(1), &progress)?;
        let (right, down) = orbit.travel(world.tick() - first.tick(), 1);
        action = world.live_box().map_or(action, |seen| action.union(seen.moved((-right, -down))));
    }
    // A ship needs room for its trail.
    Ok(with_room(action, if orbit.shift == (0, 0) { 3 } else { 6 }))
}

/// The same with every spaceship left out, since the view could not repeat while they spread.
pub(super) fn area_to_loop(first: &World, last_tick: u64, monitor: Monitor) -> Result<Rect> {
    Ok(with_room(action_until(first, last_tick, monitor)?.0, ROOM_TO_LEAVE))
}

/// The box round all but the escaping ships, at this tick alone.
pub(super) fn action_in(world: &World, start: Rect) -> Option<Rect> {
    /// A gun's stream may have too many ships to sort, so only those this near the start are.
    const NEAR: i64 = 4096;
    if let Some(action) = action_from_the_rim(world) {
        return Some(including_fleet(action, world));
    } else if world.population() <= MAX_CELLS_TO_SORT as u64 {
        return Some(including_fleet(action_outside(world, Rect::default())?, world));
    }
    let near = start.with_margin(NEAR);
    let mut cells = Vec::new();
    if start.longer_side() <= NEAR {
        world.space.for_each_cell_in(near, |x, y| {
            if cells.len() <= MAX_CELLS_TO_SORT {
                cells.push((near.left + x as i64, near.top + y as i64));
            }
        });
    }
    // A ship that is cut by the border would look like debris.
    let inner = near.with_margin(-32);
    let whole = cells.iter().copied().filter(|&(x, y)| inner.contains_cell(x, y));
    let action = (cells.len() <= MAX_CELLS_TO_SORT).then(|| without_ships(world, &cells, whole));
    let ends_nearby = |action: &Rect| start.with_margin(NEAR / 2).contains(*action);
    action.flatten().filter(ends_nearby).or_else(|| world.live_box())
}

/// Where the action reaches near each side of the live cells, what lies further in need not be sorted.
fn action_from_the_rim(world: &World) -> Option<Rect> {
    let live =
        world.live_box().filter(|_| world.population() > CELLS_A_LOOK && !world.is_vast())?;
    let widths = std::iter::successors(Some(4), |width| Some(4 * width));
    widths.take_while(|width| 8 * width < live.width().min(live.height())).find_map(|width| {
        let inner = live.with_margin(-width);
        action_outside(world, inner).filter(|action| action.contains(inner.with_margin(1)))
    })
}

fn first_box(first: &World) -> Rect {
    first.live_box().unwrap_or(Rect::new(0, 0, 1, 1))
}

fn with_room(action: Rect, least: i64) -> Rect {
    action.with_margin((action.longer_side() / 10).max(least))
}

/// The box round all but the escaping ships up to `last_tick`, and the world at that tick.
fn action_until(first: &World, last_tick: u64, monitor: Monitor) -> Result<(Rect, World)> {
    let step = (last_tick - first.tick()).div_ceil(SAMPLES);
    let progress = progress(monitor, first.tick(), last_tick);
    let mut world = first.clone();
    let mut action = first_box(first);
    // By a late start, ships may have escaped already.
    if first.tick() > 0 {
        action = action_outside(first, Rect::default()).unwrap_or(action);
    }
    while world.tick() < last_tick {
        // A look at a large pattern costs more, and its margin is wider.
        let step = step.saturating_mul(
            world.population().div_ceil(CELLS_A_LOOK).min(SAMPLES).next_power_of_two(),
        );
        world
            .advance_to(last_tick.min(world.tick().saturating_add(step)), &progress)
            .map_err(outgrown(&world))?;
        action = action_outside(&world, action).map_or(action, |seen| action.union(seen));
    }
    Ok((action, world))
}

/// A breeder's ships are many, and near for its size. They are the point of it, and stay in view.
fn including_fleet(action: Rect, last: &World) -> Rect {
    const LEAST_CELLS: u64 = 60;
    if last.is_vast() {
        return action;
    }
    let mut outside = last.population();
    last.space.for_each_word_in(action, |_, _, cells| outside -= u64::from(cells.count_ones()));
    let whole = last.live_box().map_or(action, |live| action.union(live));
    let is_fleet = outside >= LEAST_CELLS.max(last.population() / 10)
        && whole.longer_side() <= 2 * action.longer_side();
    if is_fleet { whole } else { action }
}

/// The box round the cells outside `known` that are not spaceships. If there are only spaceships,
/// they are the action.
fn action_outside(world: &World, known: Rect) -> Option<Rect> {
    if world.is_vast() {
        return world.live_box();
    }
    // A ship that is just leaving must be seen whole.
    let deep_inside = known.with_margin(-8);
    let (mut rim, mut any_inside) = (Vec::new(), false);
    world.space.for_each_word(|left, y, cells| {
        let is_deep = deep_inside.contains_cell(left, y) && deep_inside.contains_cell(left + 63, y);
        any_inside |= is_deep;
        for x in set_bits(if is_deep { 0 } else { cells }).map(|bit| left + bit as i64) {
            any_inside |= known.contains_cell(x, y);
            if !deep_inside.contains_cell(x, y) && rim.len() <= MAX_CELLS_TO_SORT {
                rim.push((x, y));
            }
        }
    });
    if rim.len() > MAX_CELLS_TO_SORT {
        return world.live_box();
    }
    let outside = rim.iter().copied().filter(|&(x, y)| !known.contains_cell(x, y));
    let action = without_ships(world, &rim, outside);
    if any_inside { action } else { action.or_else(|| world.live_box()) }
}

/// The box round the clusters of `cells` that hold one of `firsts`, and are not spaceships.
fn without_ships(
    world: &World,
    cells: &[Position],
    firsts: impl Iterator<Item = Position>,
) -> Option<Rect> {
    let mut spotter = ShipSpotter::new(world, MAX_SHIP_PERIOD);
    let staying =
        clusters(cells, firsts).into_iter().filter(|cluster| spotter.orbit_of(cluster).is_none());
    staying.map(|cluster| cluster.area).reduce(Rect::union)
}
