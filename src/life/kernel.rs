//! Runs many generations of a narrow window of the world while it sits in the first cache.
//!
//! A row of the window is one 512-bit ring: 448 cells, then 32 of halo from the right and 32 from
//! the left.
//!
//! ```text
//!   | word 0 | word 1 | … | word 6 | right halo ¦ left halo |  → round to word 0
//! ```
//!
//! Where the halos meet, the cells go wrong, but wrongness spreads only one cell a tick. So 32
//! ticks need nothing from outside. Each row's sums of three are carried in registers to the rows
//! below, so the window is updated in place.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use super::rule::Rule;
use crate::simd::choose;

/// How many of a row's words are its own.
pub(super) const WORDS: usize = 7;

/// The width of the halo.
pub(super) const MAX_TICKS: usize = 32;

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
    /// The rows that must be right at the end. The others are halo, and are dropped as they spoil.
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
        debug_assert!(ticks <= MAX_TICKS);
        if self.rule == Rule::CONWAY {
            dispatch!(self.level, simd => evolve(simd, Conway, window, ticks));
        } else {
            dispatch!(self.level, simd => evolve(simd, Table::new(simd, self.rule), window, ticks));
        }
    }
}

#[inline(always)]
fn evolve<S: Simd>(simd: S, rule: impl Decide<S>, window: Window, ticks: usize) {
    let inside = u64x8::load_array(simd, window.inside.0);
    let dead = u64x8::splat(simd, 0);
    for reach in (1..=ticks).rev() {
        let end = window.rows.len().min(window.wanted.end + reach);
        let rows = &mut window.rows[window.wanted.start.saturating_sub(reach)..end];
        let Some((mut row, rest)) = rows.split_first_mut() else { return };

        let mut alive = u64x8::load_array(simd, row.0);
        let (mut above, mut level) = ([dead; 2], sum_of_three(alive));
        for next_row in rest {
            let next_alive = u64x8::load_array(simd, next_row.0);
            let below = sum_of_three(next_alive);
            row.0 = (rule.decide(alive, Block::of(above, level, below)) & inside).to_array();
            (row, alive, above, level) = (next_row, next_alive, level, below);
        }
        row.0 = (rule.decide(alive, Block::of(above, level, [dead; 2])) & inside).to_array();
    }
}

/// Each cell plus the cells to its left and right, as a ones bit and a twos bit.
#[inline(always)]
fn sum_of_three<S: Simd>(cells: u64x8<S>) -> [u64x8<S>; 2] {
    let left = cells << 1 | cells.rotate_elements_right::<1>() >> 63;
    let right = cells >> 1 | cells.rotate_elements_left::<1>() << 63;
    add(left, cells, right)
}

/// A full adder: the sum of three bits, as a ones bit and a twos bit.
#[inline(always)]
fn add<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> [u64x8<S>; 2] {
    [a ^ b ^ c, choose(a ^ b, c, a)]
}

/// The live cells in a 3×3 block, its centre included: `one + 2 × (two + other_two) + 4 × four`.
#[derive(Clone, Copy)]
struct Block<S: Simd> {
    one: u64x8<S>,
    two: u64x8<S>,
    other_two: u64x8<S>,
    four: u64x8<S>,
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn of(above: [u64x8<S>; 2], level: [u64x8<S>; 2], below: [u64x8<S>; 2]) -> Self {
        let [one, two] = add(above[0], level[0], below[0]);
        let [other_two, four] = add(above[1], level[1], below[1]);
        Self { one, two, other_two, four }
    }
}

trait Decide<S: Simd> {
    fn decide(&self, alive: u64x8<S>, block: Block<S>) -> u64x8<S>;
}

struct Conway;

impl<S: Simd> Decide<S> for Conway {
    /// A cell lives if its block holds three, or if it holds four and the cell is one of them.
    #[inline(always)]
    fn decide(&self, alive: u64x8<S>, Block { one, two, other_two, four }: Block<S>) -> u64x8<S> {
        let two_or_three = (two ^ other_two) & !four;
        let four_or_five = !(two ^ other_two) & (two ^ four);
        choose(one, two_or_three, four_or_five & alive)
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
