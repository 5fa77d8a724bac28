//! Finds where the action is on the open plane, leaving out the spaceships that escape from it.

use std::collections::BTreeSet;

use super::camera::Camera;
use crate::error::Result;
use crate::grid::Rect;
use crate::life::World;
use crate::life::cycle::{Fate, Orbit, foresee};
use crate::monitor::{Monitor, Stage};

/// How many moments of a run are looked at. The margin covers what happens between them.
const SAMPLES: u64 = 64;

/// A cluster with more cells, or a longer period, is part of the action even if it travels.
const MAX_SHIP_CELLS: usize = 40;
const MAX_SHIP_PERIOD: u64 = 8;

/// The area to show at tick 0, for a film that ends at `last_tick`.
pub(super) fn area_to_show(
    start: &World,
    camera: Camera,
    last_tick: u64,
    monitor: Monitor,
) -> Result<Rect> {
    let last_tick = camera.orbit.map_or(last_tick, |orbit| orbit.period - 1);
    let step = if camera.orbit.is_some() { 1 } else { last_tick.div_ceil(SAMPLES) };
    let mut action = start.live_box().unwrap_or(Rect::new(0, 0, 1, 1));
    let (mut world, mut tick) = (start.clone(), 0);
    while tick < last_tick {
        let sample = last_tick.min(tick.saturating_add(step));
        while tick < sample {
            world.advance_towards(sample)?;
            tick = world.tick();
            monitor.progress(Stage::Planning, tick as f64 / last_tick as f64, 0)?;
        }
        let (right, down) = camera.offset(tick as i64);
        let seen = match camera.orbit {
            Some(_) => world.live_box().map(|area| area.moved((-right, -down))),
            None => action_outside(&world, action),
        };
        action = seen.map_or(action, |seen| action.union(seen));
    }
    Ok(with_room(action, camera.orbit))
}

fn with_room(action: Rect, orbit: Option<Orbit>) -> Rect {
    let is_travelling = orbit.is_some_and(|orbit| orbit.shift != (0, 0));
    // A ship needs room for its trail, and a gun for its gliders to be seen leaving.
    let least = if orbit.is_none() {
        10
    } else if is_travelling {
        6
    } else {
        3
    };
    action.with_margin((action.width().max(action.height()) / 10).max(least))
}

/// The box round the cells outside `known` that are not spaceships. If there are only spaceships,
/// they are the action.
fn action_outside(world: &World, known: Rect) -> Option<Rect> {
    /// Sorting this many cells into clusters would take longer than it could be worth.
    const MAX_CELLS_TO_SORT: usize = 200_000;
    // A ship that is just leaving must be seen whole.
    let deep_inside = known.with_margin(-8);
    let (mut rim, mut any_inside) = (Vec::new(), false);
    world.for_each_cell(|x, y| {
        any_inside |= known.contains_cell(x, y);
        if !deep_inside.contains_cell(x, y) && rim.len() <= MAX_CELLS_TO_SORT {
            rim.push((x, y));
        }
    });
    if rim.len() > MAX_CELLS_TO_SORT {
        return world.live_box();
    }

    let mut unsorted: BTreeSet<(i64, i64)> = rim.iter().copied().collect();
    let mut action = None;
    for cell in rim.into_iter().filter(|&(x, y)| !known.contains_cell(x, y)) {
        let cluster = take_cluster(&mut unsorted, cell);
        let area = cluster.iter().map(|&(x, y)| Rect::new(x, y, 1, 1)).reduce(Rect::union);
        if let Some(area) = area.filter(|_| !is_spaceship(world, &cluster)) {
            action = Some(area.union(action.unwrap_or(area)));
        }
    }
    if any_inside { action } else { action.or_else(|| world.live_box()) }
}

/// Removes and returns the cells linked to `first` by gaps small enough to matter next tick.
fn take_cluster(cells: &mut BTreeSet<(i64, i64)>, first: (i64, i64)) -> Vec<(i64, i64)> {
    let mut cluster: Vec<_> = cells.take(&first).into_iter().collect();
    let mut visited = 0;
    while let Some(&(x, y)) = cluster.get(visited) {
        cluster
            .extend((0..25).filter_map(|near| cells.take(&(x + near % 5 - 2, y + near / 5 - 2))));
        visited += 1;
    }
    cluster
}

fn is_spaceship(world: &World, cluster: &[(i64, i64)]) -> bool {
    let fate = || foresee(&world.with_only(cluster)?, MAX_SHIP_PERIOD, |_| Ok(()));
    cluster.len() <= MAX_SHIP_CELLS
        && matches!(fate(), Ok(Fate::Returns(orbit)) if orbit.shift != (0, 0))
}
