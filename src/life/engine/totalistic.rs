//! A tick under a rule that only counts neighbors.
//!
//! Each row's sums of three are carried in registers to the rows below, so the rows are updated in
//! place.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::gates::{Block, add};
use super::ring::{Row, StepRows, turn_on};
use crate::simd::choose;

pub(super) struct Totalistic<D>(pub D);

impl<S: Simd, D: Decide<S>> StepRows<S> for Totalistic<D> {
    #[inline(always)]
    fn tick(&self, rows: &mut [Row], inside: u64x8<S>) {
        let Some((row, rest)) = rows.split_first_mut() else { return };
        let (rule, dead) = (&self.0, u64x8::splat(inside.simd, 0));
        let (alive, level) = centers_and_sums(u64x8::load_array(inside.simd, row.0));
        let mut sweep = Sweep { row, alive, above: [dead; 2], level, inside };

        // After three rows each sum is back in the register where it began, and none is copied.
        let (threes, rest) = rest.as_chunks_mut::<3>();
        for [first, second, third] in threes {
            sweep = sweep.move_to(first, rule).move_to(second, rule).move_to(third, rule);
        }
        for row in rest {
            sweep = sweep.move_to(row, rule);
        }
        sweep.move_to(&mut Row::default(), rule);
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

pub(super) trait Decide<S: Simd> {
    fn decide(&self, alive: u64x8<S>, block: Block<S>) -> u64x8<S>;
}

pub(super) struct Conway;

impl<S: Simd> Decide<S> for Conway {
    #[inline(always)]
    fn decide(&self, alive: u64x8<S>, block: Block<S>) -> u64x8<S> {
        block.conway(alive)
    }
}

/// For each total from 0 to 9, the fate of a live centre and of a dead one.
pub(super) struct Table<S: Simd>([[u64x8<S>; 2]; 10]);

impl<S: Simd> Table<S> {
    #[inline(always)]
    pub fn new(simd: S, [born, survives]: [u16; 2]) -> Self {
        let mut fates = [[u64x8::splat(simd, 0); 2]; 10];
        for (total, fate) in fates.iter_mut().enumerate() {
            for (fate, counts) in fate.iter_mut().zip([survives, born]) {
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
