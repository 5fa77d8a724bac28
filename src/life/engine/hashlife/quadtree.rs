//! A pattern as a tree of squares in which equal squares are shared. It never changes.
//!
//! A small tree can hold 10¹⁵ cells, so nothing here visits more than the area that it is asked for.

use super::store::{Id, LEAF, LEAF_LEVEL, Leaf, Quarters, place_of_row};
use crate::grid::Rect;

/// A root of this level reaches 2⁶⁰ cells from the origin.
pub(crate) const MAX_LEVEL: u32 = 61;

/// Its root is the smallest that holds it with the origin in the middle, and its squares are
/// numbered as they are met. So equal patterns have equal trees.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Quadtree {
    pub level: u32,
    pub(super) root: Id,
    /// Each with its population, which stops at `u64::MAX`. The first of each is the empty one.
    pub(super) nodes: Vec<(Quarters, u64)>,
    pub(super) leaves: Vec<(Leaf, u64)>,
    /// About how many tiles of the open plane it would take.
    pub tiles: u64,
}

pub(crate) enum DistinctSquare {
    /// Rows from the top, with bit 0 on the left.
    Leaf([u32; 32]),
    /// The numbers of its quarters, each of which is earlier, or 0 if it is empty.
    Node([usize; 4]),
}

/// Squares of one level in a row, from the left, each with its `x`.
type SquareRow = [(i64, Id)];

impl Quadtree {
    pub fn population(&self) -> u64 {
        self.population_of(self.root)
    }

    #[inline]
    pub(super) fn population_of(&self, id: Id) -> u64 {
        if id & LEAF == 0 {
            self.nodes[id as usize].1
        } else {
            self.leaves[(id & !LEAF) as usize].1
        }
    }

    #[inline]
    fn row_of(&self, leaf: Id, y: usize) -> u32 {
        self.leaves[(leaf & !LEAF) as usize].0[place_of_row(y)]
    }

    pub fn squares(&self) -> u64 {
        (self.nodes.len() + self.leaves.len()) as u64
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.leaves[..])
    }

    /// Its distinct squares, numbered from 1. The root is last.
    pub fn distinct_squares(&self) -> impl Iterator<Item = DistinctSquare> {
        let number = |id: Id| {
            (id & !LEAF) as usize
                + if id & LEAF == 0 && id != 0 { self.leaves.len() - 1 } else { 0 }
        };
        let leaves = (1..self.leaves.len())
            .map(|at| DistinctSquare::Leaf(std::array::from_fn(|y| self.row_of(at as Id, y))));
        leaves.chain(
            self.nodes[1..]
                .iter()
                .map(move |(quarters, _)| DistinctSquare::Node(quarters.map(number))),
        )
    }

    /// The square that the root covers.
    pub fn reach(&self) -> Rect {
        Rect::default().with_margin(1 << (self.level - 1))
    }

    pub fn live_box(&self) -> Option<Rect> {
        let [left, top, right, bottom] = [(0, false), (1, false), (0, true), (1, true)]
            .map(|(axis, is_far)| self.edge(axis, is_far));
        (self.root != 0).then_some(Rect { left, top, right: right + 1, bottom: bottom + 1 })
    }

    /// The first or the last column or row that has a live cell. It follows only the distinct
    /// squares along that edge.
    fn edge(&self, axis: usize, is_far: bool) -> i64 {
        let mut squares = vec![self.root];
        let mut start = self.reach().left;
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |is_second: bool| {
                let quarters = squares
                    .iter()
                    .flat_map(|&id| self.nodes[id as usize].0.into_iter().enumerate());
                Vec::from_iter(
                    quarters
                        .filter(|&(at, id)| (at >> axis & 1 == 1) == is_second && id != 0)
                        .map(|(_, id)| id),
                )
            };
            let outer = half(is_far);
            start += i64::from(is_far != outer.is_empty()) << level;
            squares = if outer.is_empty() { half(!is_far) } else { outer };
            squares.sort_unstable();
            squares.dedup();
        }
        let rows = squares.iter().flat_map(|&id| (0..32).map(move |y| (y, self.row_of(id, y))));
        let occupied = rows
            .fold(0, |any, (y, row)| any | if axis == 0 { row } else { u32::from(row != 0) << y });
        start
            + i64::from(if is_far {
                occupied.checked_ilog2().unwrap_or(0)
            } else {
                occupied.trailing_zeros()
            })
    }

    /// Visits, from the top, each row of the occupied squares of `level` that meet `area`, with its `y`.
    fn for_each_band(&self, area: Rect, level: u32, visit: &mut dyn FnMut(i64, &SquareRow)) {
        let Rect { left, top, .. } = self.reach();
        let mut spare = vec![Vec::new(); (self.level - level) as usize];
        self.split_band(&[(left, self.root)], (top, self.level), area, &mut spare, visit);
    }

    /// `spare` has a buffer for each level that is still to come.
    fn split_band(
        &self,
        band: &SquareRow,
        (top, level): (i64, u32),
        area: Rect,
        spare: &mut [Vec<(i64, Id)>],
        visit: &mut dyn FnMut(i64, &SquareRow),
    ) {
        let Some((halves, spare)) = spare.split_first_mut() else { return visit(top, band) };
        let side = 1 << (level - 1);
        for (first, top) in [(0, top), (2, top + side)]
            .into_iter()
            .filter(|&(_, top)| top < area.bottom && top + side > area.top)
        {
            halves.clear();
            for &(x, id) in band {
                let quarters = &self.nodes[id as usize].0;
                for (x, id) in [(x, quarters[first]), (x + side, quarters[first + 1])] {
                    if id != 0 && x < area.right && x + side > area.left {
                        halves.push((x, id));
                    }
                }
            }
            if !halves.is_empty() {
                self.split_band(halves, (top, level - 1), area, spare, visit);
            }
        }
    }

    /// Visits the words that hold a live cell, in the leaves that meet `area`, in reading order.
    pub fn for_each_word_near(&self, area: Rect, visit: &mut dyn FnMut(i64, i64, u64)) {
        self.for_each_band(area, LEAF_LEVEL, &mut |top, band| {
            for y in 0..32 {
                for pair in band.chunk_by(|one, other| one.0 >> 6 == other.0 >> 6) {
                    let word = pair
                        .iter()
                        .fold(0, |word, &(x, id)| word | u64::from(self.row_of(id, y)) << (x & 32));
                    if word != 0 {
                        visit(pair[0].0 & !63, top + y as i64, word);
                    }
                }
            }
        });
    }

    /// Cuts the plane into squares of `level`, which is below the root's, and visits each row of them
    /// in or near `area` that has live cells. A square is given as its column and its population.
    pub fn for_each_row_of_counts(
        &self,
        area: Rect,
        level: u32,
        mut visit: impl FnMut(i64, &[(i64, f32)]),
    ) {
        let mut counts = Vec::new();
        self.for_each_band(area, level.max(LEAF_LEVEL), &mut |top, band| {
            if level >= LEAF_LEVEL {
                counts.clear();
                counts.extend(
                    band.iter().map(|&(x, id)| (x >> level, self.population_of(id) as f32)),
                );
                return visit(top >> level, &counts);
            }
            let side = 1 << level;
            let mask = (1u32 << (1 << level)) - 1;
            for first in (0..32)
                .step_by(side)
                .filter(|&y| top + (y as i64) < area.bottom && top + (y + side) as i64 > area.top)
            {
                counts.clear();
                for &(x, id) in band {
                    let rows = (first..first + side).map(|y| self.row_of(id, y));
                    let mut left = rows.clone().fold(0, |any, row| any | row);
                    while left != 0 {
                        let shift = left.trailing_zeros() >> level << level;
                        let count: u32 =
                            rows.clone().map(|row| (row >> shift & mask).count_ones()).sum();
                        counts.push(((x + i64::from(shift)) >> level, count as f32));
                        left &= !(mask << shift);
                    }
                }
                visit((top + first as i64) >> level, &counts);
            }
        });
    }
}
