//! Conway's rule, in 17 gates a vector, or 9 with AVX-512. Sums stay in registers down a column.

use fearless_simd::{Simd, prelude::*};

use super::column::{Column, Gates};
use super::gates::{A, B, C, CellVector, Sum, add, gate};

pub(super) struct Conway;

impl Gates for Conway {
    #[inline(always)]
    fn tick<S: Simd>(&self, simd: S, mut column: Column) {
        let Some([(above, _), (upper, mut upper_words)]) = column.next_pair(simd) else { return };
        let mut above_sum = add(simd, above);
        let mut upper_sum = add(simd, upper);
        let mut upper_alive = upper[1];
        while let Some([(lower, lower_words), (below, below_words)]) = column.next_pair(simd) {
            let (lower_sum, below_sum) = (add(simd, lower), add(simd, below));
            lives(simd, [upper_sum, lower_sum, above_sum], upper_alive).store_slice(upper_words);
            lives(simd, [upper_sum, lower_sum, below_sum], lower[1]).store_slice(lower_words);
            (above_sum, upper_sum, upper_alive, upper_words) =
                (lower_sum, below_sum, below[1], below_words);
        }
    }
}

/// A cell lives if its 3×3 block holds three, or if it holds four and the cell is one of them.
///
/// So half the total, rounded up, must be two. That half is a sum of five bits: the twos of the three
/// sums, and two more for their ones. The six gates on `a` and `b` alone serve two lines of cells.
#[inline(always)]
fn lives<S: Simd>(simd: S, [a, b, c]: [Sum<S>; 3], alive: CellVector<S>) -> CellVector<S> {
    let (any_one, odd_ones) = (a.one | b.one, a.one ^ b.one);
    let odd_of_three = a.two ^ b.two ^ any_one;
    let mixed_three = (a.two ^ b.two) | (b.two ^ any_one);
    let last_one = c.one & !odd_ones;
    let half_is_two = (mixed_three ^ (c.two & last_one)) & !(odd_of_three ^ (c.two ^ last_one));
    lives_by_tables(simd, [a, b, c], alive).unwrap_or(half_is_two & ((odd_ones ^ c.one) | alive))
}

/// The same in AVX-512's three-input gates, if the CPU has them.
#[inline(always)]
fn lives_by_tables<S: Simd>(
    simd: S,
    [a, b, c]: [Sum<S>; 3],
    alive: CellVector<S>,
) -> Option<CellVector<S>> {
    let Sum { one, two } = add(simd, [a.one, b.one, c.one]);
    let Sum { one: other_two, two: four } = add(simd, [a.two, b.two, c.two]);
    let exactly_one = gate::<S, { (A ^ B ^ C) & !(A & B) }>(simd, [two, other_two, four])?;
    // Of the odd totals this marks only 3, and of the even ones all but 4 and 0, which no live cell has.
    let marked = gate::<S, { (B ^ C) & !(A & B) }>(simd, [one, four, exactly_one])?;
    gate::<S, { A & B | !A & !B & C }>(simd, [one, marked, alive])
}
