//! Tells spaceships from the rest of a pattern.

use std::ops::RangeInclusive;

use super::cycle::{Cycle, Orbit, find_cycle};
use super::world::World;
use crate::grid::{Rect, set_bits};
use crate::random::FastMap;

pub(crate) type Position = (i64, i64);

/// Cells linked by steps of at most 2, so that nothing else affects their next tick.
pub(crate) struct Cluster {
    pub cells: Vec<Position>,
    pub area: Rect,
}

pub(crate) fn clusters(cells: &[Position], firsts: impl Iterator<Item = Position>) -> Vec<Cluster> {
    // Rows of cells are kept as words, so that five neighbours are found in one look.
    let mut words = FastMap::<Position, u64>::default();
    cells.iter().for_each(|&(x, y)| *words.entry((x >> 6, y)).or_default() |= 1 << (x & 63));
    let mut take = |columns: RangeInclusive<i64>, y: i64, found: &mut Vec<Position>| {
        for word in columns.start() >> 6..=columns.end() >> 6 {
            let Some(cells) = words.get_mut(&(word, y)) else { continue };
            let wanted =
                columns.clone().filter(|x| x >> 6 == word).fold(0, |mask, x| mask | 1 << (x & 63));
            found.extend(set_bits(*cells & wanted).map(|bit| (64 * word + bit as i64, y)));
            *cells &= !wanted;
        }
    };
    let cluster = |(x, y): Position| {
        let (mut found, mut visited) = (Vec::new(), 0);
        take(x..=x, y, &mut found);
        while let Some(&(x, y)) = found.get(visited) {
            (y - 2..=y + 2).for_each(|y| take(x - 2..=x + 2, y, &mut found));
            visited += 1;
        }
        let area = found.iter().map(|&(x, y)| Rect::new(x, y, 1, 1)).reduce(Rect::union)?;
        Some(Cluster { cells: found, area })
    };
    firsts.filter_map(cluster).collect()
}

/// Tries each shape once, since a gun's thousands of ships have only a few.
pub(crate) struct ShipSpotter<'a> {
    world: &'a World,
    max_period: u64,
    known: FastMap<Vec<Position>, Option<Orbit>>,
}

impl<'a> ShipSpotter<'a> {
    pub fn new(world: &'a World, max_period: u64) -> Self {
        Self { world, max_period, known: FastMap::default() }
    }

    /// How a cluster would travel alone, if it is a small spaceship of a short enough period.
    pub fn orbit_of(&mut self, Cluster { cells, area }: &Cluster) -> Option<Orbit> {
        const MAX_CELLS: usize = 40;
        let shape = (cells.len() <= MAX_CELLS)
            .then(|| cells.iter().map(|(x, y)| (x - area.left, y - area.top)).collect())?;
        *self.known.entry(shape).or_insert_with_key(|shape| {
            match find_cycle(&self.world.with_only(shape).ok()?, self.max_period, |_| Ok(())) {
                Ok(Cycle::Returns(orbit)) if orbit.shift != (0, 0) => Some(orbit),
                _ => None,
            }
        })
    }
}
