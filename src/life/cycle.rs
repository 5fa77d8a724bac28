//! Notices when a world dies, repeats itself, or is its start again somewhere else.

use std::cell::LazyCell;
use std::collections::HashMap;

use super::engine::hashlife::{DistinctSquare, Quadtree};
use super::space::Space;
use super::world::World;
use crate::error::Result;
use crate::grid::Rect;
use crate::random::mix;

/// The start comes back after `period` ticks, moved right and down by `shift`.
#[derive(Clone, Copy)]
pub(crate) struct Orbit {
    pub period: u64,
    pub shift: (i64, i64),
}

impl Orbit {
    /// How far it travels in `ticks`, in steps of which `per_cell` make a cell.
    pub fn travel(self, ticks: u64, per_cell: usize) -> (i64, i64) {
        let steps = i128::from(ticks) * per_cell as i128;
        let along = |shift: i64| (steps * i128::from(shift)).div_euclid(self.period.into()) as i64;
        (along(self.shift.0), along(self.shift.1))
    }
}

/// Ticks are counted from the start.
#[derive(Clone, Copy)]
pub(crate) enum Cycle {
    Dies {
        ticks: u64,
    },
    Returns(Orbit),
    /// The grid is as it was `period` ticks before, which was not the start.
    Repeats {
        ticks: u64,
        period: u64,
    },
    Unknown,
}

impl Cycle {
    /// The ticks after which it only repeats, if that is known.
    pub fn onset(self) -> Option<u64> {
        match self {
            Self::Dies { ticks } => Some(ticks),
            Self::Returns(_) => Some(0),
            Self::Repeats { ticks, period } => Some(ticks - period),
            Self::Unknown => None,
        }
    }
}

/// Runs a copy of `start` for up to `limit` ticks, calling `on_tick` after each.
///
/// On a bounded grid a moved copy is not a repeat, since it will reach an edge.
pub(crate) fn find_cycle(
    start: &World,
    limit: u64,
    mut on_tick: impl FnMut(&World) -> Result<()>,
) -> Result<Cycle> {
    let start = &start.for_small_steps();
    let start_box = start.live_box().filter(|_| start.grid().is_none());
    let start_population = start.population();
    let start_shape = LazyCell::new(|| start_box.map(|area| Fingerprint::of_shape(start, area)));
    let (mut world, mut seen) = (start.clone(), HashMap::new());
    for ticks in 0..=limit.min(u64::MAX - start.tick()) {
        if ticks > 0 {
            world.step(1)?;
            on_tick(&world)?;
        }
        let population = world.population();
        if population == 0 && !world.rule().is_born_from_nothing() {
            return Ok(Cycle::Dies { ticks });
        }
        match seen.insert(Fingerprint::of(&world), ticks) {
            Some(0) => return Ok(Cycle::Returns(Orbit { period: ticks, shift: (0, 0) })),
            Some(before) => return Ok(Cycle::Repeats { ticks, period: ticks - before }),
            None => {}
        }
        if ticks > 0
            && population == start_population
            && let Some((from, to)) = start_box.and_then(|from| Some((from, world.live_box()?)))
            && (from.width(), from.height()) == (to.width(), to.height())
            && *start_shape == Some(Fingerprint::of_shape(&world, to))
        {
            return Ok(Cycle::Returns(Orbit {
                period: ticks,
                shift: (to.left - from.left, to.top - from.top),
            }));
        }
    }
    Ok(Cycle::Unknown)
}

/// 128 bits stand in for a whole grid, so that thousands of grids need not be kept.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fingerprint(u64, u64);

impl Fingerprint {
    fn of(world: &World) -> Self {
        if let Space::Tree(tree) = &world.space {
            return Self::of_tree(tree);
        }
        let mut print = Self::default();
        world.space.for_each_word(|x, y, cells| print.add(x, y, cells));
        print
    }

    pub fn of_area(world: &World, area: Rect) -> Self {
        let mut print = Self::default();
        world.space.for_each_word_in(area, |x, y, cells| print.add(x, y, cells));
        print
    }

    /// Slower, but the same wherever the cells lie.
    fn of_shape(world: &World, live_box: Rect) -> Self {
        if let Space::Tree(tree) = &world.space {
            return Self::of_tree(&tree.moved((-live_box.left, -live_box.top)));
        }
        let mut print = Self::default();
        world.space.for_each_cell(|x, y| print.add(x - live_box.left, y - live_box.top, 1));
        print
    }

    fn of_tree(tree: &Quadtree) -> Self {
        let mut print = Self(tree.level.into(), 0);
        for (y, part) in (0..).zip(tree.distinct_squares()) {
            match part {
                DistinctSquare::Leaf(rows) => {
                    (0..).zip(rows).for_each(|(x, row)| print.add(x, y, row.into()))
                }
                DistinctSquare::Node(quarters) => {
                    (-4..).zip(quarters).for_each(|(x, number)| print.add(x, y, number as u64))
                }
            }
        }
        print
    }

    fn add(&mut self, x: i64, y: i64, cells: u64) {
        let place = mix(mix(y as u64).wrapping_add(x as u64));
        self.0 = self.0.wrapping_add(mix(cells ^ place));
        self.1 = self.1.wrapping_add(mix(cells.wrapping_add(place.rotate_left(32))));
    }
}
