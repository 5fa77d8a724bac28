//! Runs many generations of a narrow window of the world while it sits in the first cache.
//!
//! A row of the window is one 512-bit ring: 448 cells, then 32 of halo from the right and 32 from
//! the left.
//!
//! ```text
//!   | word 0 | word 1 | … | word 6 | right halo ¦ left halo |  → round to word 0
//! ```
//!
//! Where the halos meet, cells get false neighbors, but the error spreads one cell a tick. So 32
//! ticks need nothing from outside. Each row's sums of three are carried in registers to the rows
//! below, so the window is updated in place.
//!
//! A cell's two neighbors are cheaper to fetch from one side than from both. So each tick turns the
//! ring on by a cell, and it is turned back at the end.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use super::gates::{Block, add};
use crate::life::rule::Rule;
use crate::simd::choose;

/// How many of a row's words are its own.
pub(super) const WORDS: usize = 7;

/// The width of the halo.
pub(crate) const MAX_TICKS: usize = 32;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [u64; WORDS + 1]);

impl Row {
    /// `left` and `right` are the words on either side of `own`.
    #[inline]
    pub fn new(left: u64, own: &[u64; WORDS], right: u64) -> Self {
        let mut row = Self::default();
        row.0[..WORDS].copy_from_slice(own);
        row.0[WORDS] = left & !0xFFFF_FFFF | right & 0xFFFF_FFFF;
        row
    }
}

/// Rows beyond it count as dead.
pub(super) struct Window<'a> {
    pub rows: &'a mut [Row],
    /// The rows that must be right at the end. The others are halo, and each tick needs one fewer.
    pub wanted: Range<usize>,
    /// The columns in which cells can live.
    pub inside: Row,
}

#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    pub rule: Rule,
    pub level: Level,
}

impl Kernel {
    pub(super) fn run(self, window: Window, ticks: usize) {
        debug_assert!((1..=MAX_TICKS).contains(&ticks));
        if self.rule == Rule::CONWAY {
            dispatch!(self.level, simd => evolve(simd, Conway, window, ticks));
        } else {
            dispatch!(self.level, simd => evolve(simd, Table::new(simd, self.rule), window, ticks));
        }
    }
}

#[inline(always)]
fn evolve<S: Simd>(simd: S, rule: impl Decide<S>, window: Window, ticks: usize) {
    let Window { rows, wanted, inside } = window;
    let (mut inside, dead) = (u64x8::load_array(simd, inside.0), u64x8::splat(simd, 0));
    let wanted = wanted.start..wanted.end.min(rows.len());
    for reach in (1..=ticks).rev() {
        let end = rows.len().min(wanted.end + reach);
        let rows = &mut rows[wanted.start.saturating_sub(reach)..end];
        let Some((row, rest)) = rows.split_first_mut() else { return };
        inside = turn_on(inside, 1);

        let (alive, level) = centers_and_sums(u64x8::load_array(simd, row.0));
        let mut sweep = Sweep { row, alive, above: [dead; 2], level, inside };
        // After three rows each sum is back in the register where it began, and none is copied.
        let (threes, rest) = rest.as_chunks_mut::<3>();
        for [first, second, third] in threes {
            sweep = sweep.move_to(first, &rule).move_to(second, &rule).move_to(third, &rule);
        }
        for row in rest {
            sweep = sweep.move_to(row, &rule);
        }
        sweep.move_to(&mut Row::default(), &rule);
    }
    for row in &mut rows[wanted] {
        row.0 = turn_back(u64x8::load_array(simd, row.0), ticks as u32).to_array();
    }
}

/// A tick on its way down the window, with what it knows of the row that it is about to change.
struct Sweep<'a, S: Simd> {
    row: &'a mut Row,
    alive: u64x8<S>,
    above: [u64x8<S>; 2],
    level: [u64x8<S>; 2],
    inside: u64x8<S>,
}

impl<S: Simd> Sweep<'_, S> {
    #[inline(always)]
    fn move_to<'a>(self, next: &'a mut Row, rule: &impl Decide<S>) -> Sweep<'a, S> {
        let Self { row, alive, above, level, inside } = self;
        let (next_alive, below) = centers_and_sums(u64x8::load_array(alive.simd, next.0));
        row.0 = (rule.decide(alive, Block::of(above, level, below)) & inside).to_array();
        Sweep { row: next, alive: next_alive, above: level, level: below, inside }
    }
}

/// The ring turned on by a cell, and each of its cells plus those to the left and the right.
#[inline(always)]
fn centers_and_sums<S: Simd>(ring: u64x8<S>) -> (u64x8<S>, [u64x8<S>; 2]) {
    let centers = turn_on(ring, 1);
    (centers, add(turn_on(ring, 2), centers, ring))
}

#[inline(always)]
fn turn_on<S: Simd>(ring: u64x8<S>, cells: u32) -> u64x8<S> {
    ring << cells | ring.rotate_elements_right::<1>() >> (64 - cells)
}

#[inline(always)]
fn turn_back<S: Simd>(ring: u64x8<S>, cells: u32) -> u64x8<S> {
    ring >> cells | ring.rotate_elements_left::<1>() << (64 - cells)
}

trait Decide<S: Simd> {
    fn decide(&self, alive: u64x8<S>, block: Block<S>) -> u64x8<S>;
}

struct Conway;

impl<S: Simd> Decide<S> for Conway {
    #[inline(always)]
    fn decide(&self, alive: u64x8<S>, block: Block<S>) -> u64x8<S> {
        block.conway(alive)
    }
}

/// Any rule: for each total from 0 to 9, the fate of a live centre and of a dead one.
struct Table<S: Simd>([[u64x8<S>; 2]; 10]);

impl<S: Simd> Table<S> {
    #[inline(always)]
    fn new(simd: S, rule: Rule) -> Self {
        let mut fates = [[u64x8::splat(simd, 0); 2]; 10];
        for (total, fate) in fates.iter_mut().enumerate() {
            for (fate, counts) in fate.iter_mut().zip([rule.survives << 1, rule.born]) {
                *fate = u64x8::splat(simd, u64::from(counts >> total & 1).wrapping_neg());
            }
        }
        Self(fates)
    }

    #[inline(always)]
    fn pair(&self, even_total: usize, alive: u64x8<S>, one: u64x8<S>) -> u64x8<S> {
        let (even, odd) = (self.0[even_total], self.0[even_total + 1]);
        choose(one, choose(alive, odd[0], odd[1]), choose(alive, even[0], even[1]))
    }
}

impl<S: Simd> Decide<S> for Table<S> {
    #[inline(always)]
    fn decide(&self, alive: u64x8<S>, Block { one, two, other_two, four }: Block<S>) -> u64x8<S> {
        let (twos, carry) = (two ^ other_two, two & other_two);
        let low = choose(twos, self.pair(2, alive, one), self.pair(0, alive, one));
        let high = choose(twos, self.pair(6, alive, one), self.pair(4, alive, one));
        choose(four & carry, self.pair(8, alive, one), choose(four ^ carry, high, low))
    }
}
