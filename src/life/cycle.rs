//! Notices when a world dies, repeats itself, or is its start again somewhere else.

use std::collections::HashMap;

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

#[derive(Clone, Copy)]
pub(crate) enum Fate {
    Dies {
        tick: u64,
    },
    Returns(Orbit),
    /// At `tick` the grid is as it was `period` ticks before, which was not the start.
    Settles {
        tick: u64,
        period: u64,
    },
    Unknown,
}

/// Runs a copy of `start` for up to `ticks` ticks, calling `on_tick` before each.
pub(crate) fn foresee(
    start: &World,
    ticks: u64,
    mut on_tick: impl FnMut(u64) -> Result<()>,
) -> Result<Fate> {
    let (start_box, start_population) = (start.space.live_box(), start.population());
    let start_shape = start_box.map(|area| shape(&start.space, area));
    let mut seen = HashMap::new();
    let mut world = start.clone();
    for tick in 0..=ticks {
        if tick > 0 {
            on_tick(tick)?;
            world.advance(1)?;
        }
        let population = world.population();
        if population == 0 && !world.rule().is_born_from_nothing() {
            return Ok(Fate::Dies { tick });
        }
        match seen.insert(fingerprint(&world.space), tick) {
            Some(0) => return Ok(Fate::Returns(Orbit { period: tick, shift: (0, 0) })),
            Some(before) => return Ok(Fate::Settles { tick, period: tick - before }),
            None => {}
        }
        if tick > 0
            && population == start_population
            && let Some((from, to)) = start_box.zip(world.space.live_box())
            && (from.width(), from.height()) == (to.width(), to.height())
            && start_shape == Some(shape(&world.space, to))
        {
            return Ok(Fate::Returns(Orbit {
                period: tick,
                shift: (to.left - from.left, to.top - from.top),
            }));
        }
    }
    Ok(Fate::Unknown)
}

/// 128 bits stand in for a whole grid, so that hundreds of grids need not be kept.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Fingerprint(u64, u64);

impl Fingerprint {
    fn add(&mut self, x: i64, y: i64, cells: u64) {
        let place = mix(mix(y as u64).wrapping_add(x as u64));
        self.0 = self.0.wrapping_add(mix(cells ^ place));
        self.1 = self.1.wrapping_add(mix(cells.wrapping_add(place.rotate_left(32))));
    }
}

fn fingerprint(space: &Space) -> Fingerprint {
    let mut print = Fingerprint::default();
    space.for_each_word(|x, y, cells| print.add(x, y, cells));
    print
}

/// Slower than [`fingerprint`], but the same wherever the cells lie.
fn shape(space: &Space, live_box: Rect) -> Fingerprint {
    let mut print = Fingerprint::default();
    space.for_each_cell(|x, y| print.add(x - live_box.left, y - live_box.top, 1));
    print
}
