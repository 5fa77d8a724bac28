//! Any other rule, whether it only counts neighbors or also looks at how they are arranged.
//!
//! A cell starts with its fate under Conway's rule, or dead if the rule is far from that. For each
//! count it is flipped to the fate that most arrangements have, and then again for the exceptions.
//! The rules that people play with have few counts and few exceptions, and branches skip the gates
//! of the rest.

use std::hint::black_box;

use fearless_simd::{Simd, prelude::*};

use super::column::{Column, Gates};
use super::gates::{CellVector, Sum, add};
use crate::grid::set_bits;
use crate::life::rule::{Rule, hensel};

pub(super) struct Isotropic {
    starts_as_conway: bool,
    /// A bit for each count with which a cell's fate is flipped.
    flips: u16,
    counts: [Fates; 9],
}

/// What becomes of cells with one count of neighbors.
#[derive(Clone, Copy, Default)]
struct Fates {
    usual: Option<States>,
    /// A bit for each arrangement that flips the usual fate of any state.
    exceptions: u16,
    flipped: [States; 16],
}

/// Picks dead cells, live ones, both or neither.
#[derive(Clone, Copy, Default)]
struct States {
    dead: u64,
    alive_differs: u64,
}

impl States {
    fn new([dead, alive]: [bool; 2]) -> Self {
        Self {
            dead: u64::from(dead).wrapping_neg(),
            alive_differs: u64::from(dead != alive).wrapping_neg(),
        }
    }

    #[inline(always)]
    fn among<S: Simd>(&self, [_, alive, _]: [CellVector<S>; 3]) -> CellVector<S> {
        (alive & self.alive_differs) ^ self.dead
    }
}

impl Isotropic {
    pub fn new(rule: Rule) -> Self {
        let cost = |gates: &Self| {
            let usual = gates.counts.iter().filter(|fates| fates.usual.is_some()).count();
            usual + usize::from(gates.starts_as_conway)
        };
        std::cmp::min_by_key(Self::starting_as(rule, false), Self::starting_as(rule, true), cost)
    }

    fn starting_as(rule: Rule, is_conway: bool) -> Self {
        let mut gates = Self { starts_as_conway: is_conway, flips: 0, counts: Default::default() };
        for (count, fates) in gates.counts.iter_mut().enumerate() {
            let living = [rule.born[count], rule.survives[count]];
            let all = hensel::all(count);
            let usual = living.map(|letters| 2 * letters.count_ones() > all.count_ones());
            let exceptions =
                [0, 1].map(|state| if usual[state] { all ^ living[state] } else { living[state] });
            let start = [count == 3, count == 2 || count == 3].map(|lives| lives && is_conway);
            fates.usual =
                (usual != start).then(|| States::new([0, 1].map(|at| usual[at] != start[at])));
            fates.exceptions = exceptions[0] | exceptions[1];
            gates.flips |= u16::from(fates.usual.is_some() || fates.exceptions != 0) << count;
            for letter in set_bits(fates.exceptions.into()) {
                fates.flipped[letter] =
                    States::new(exceptions.map(|letters| letters >> letter & 1 == 1));
            }
        }
        gates
    }
}

impl Gates for Isotropic {
    /// Not inlined, so that the layouts share one copy of its many gates.
    #[inline(never)]
    fn tick<S: Simd>(&self, simd: S, column: Column) {
        simd.vectorize(
            #[inline(always)]
            || self.sweep(simd, column),
        );
    }
}

/// Runs `body` with `name` as each of the constants. In a loop they would not be constants.
macro_rules! for_each_constant {
    ($name:ident in [$($value:literal),+] $body:block) => {
        $({
            const $name: usize = $value;
            $body
        })+
    };
}

impl Isotropic {
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, mut column: Column) {
        let Some([(mut above, _), (mut upper, mut upper_words)]) = column.next_pair(simd) else {
            return;
        };
        let (mut above_sum, mut upper_sum) = (add(simd, above), add(simd, upper));
        // A vector in memory makes the compiler align the stack, where it spills many more.
        black_box(&[above_sum]);
        while let Some([(lower, lower_words), (below, below_words)]) = column.next_pair(simd) {
            let (lower_sum, below_sum) = (add(simd, lower), add(simd, below));
            let counts = [
                count(simd, above_sum, upper, lower_sum),
                count(simd, upper_sum, lower, below_sum),
            ];
            let start = |[one, two, four]: [CellVector<S>; 3], alive: CellVector<S>| {
                two & !four & (one | alive)
            };
            let lives = match self.starts_as_conway {
                true => [start(counts[0], upper[1]), start(counts[1], lower[1])],
                false => [CellVector::<S>::splat(simd, 0); 2],
            };
            let mut pair = Pair::<S> { lines: [above, upper, lower, below], counts, lives };
            for_each_constant!(COUNT in [1, 2, 3, 4] {
                if self.flips >> COUNT & 1 == 1 {
                    pair.decide::<COUNT>(&self.counts[COUNT]);
                }
            });
            // Few rules flip any of these, and one test passes over them all.
            if self.flips & !0b11110 != 0 {
                for_each_constant!(COUNT in [0, 5, 6, 7, 8] {
                    if self.flips >> COUNT & 1 == 1 {
                        pair.decide::<COUNT>(&self.counts[COUNT]);
                    }
                });
            }
            pair.lives[0].store_slice(upper_words);
            pair.lives[1].store_slice(lower_words);
            (above, upper, above_sum, upper_sum, upper_words) =
                (lower, below, lower_sum, below_sum, below_words);
        }
    }
}

/// Two lines of cells, and what is round them.
struct Pair<S: Simd> {
    /// With the lines above and below. Each is its cells between their neighbors along it.
    lines: [[CellVector<S>; 3]; 4],
    /// The ones, twos and fours of each line's counts.
    counts: [[CellVector<S>; 3]; 2],
    lives: [CellVector<S>; 2],
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    fn decide<const COUNT: usize>(&mut self, fates: &Fates) {
        let counted = [self.with_count::<COUNT>(0), self.with_count::<COUNT>(1)];
        if let Some(usual) = &fates.usual {
            self.flip(self.in_states(counted, usual));
        }
        if matches!(COUNT, 0 | 8) || fates.exceptions == 0 {
            return;
        }
        // Letters are tested four at a time first, or the tests would cost more than the gates.
        for_each_constant!(FIRST in [0, 4, 8, 12] {
            if fates.exceptions & const { hensel::all(COUNT) & 15 << FIRST } != 0 {
                for_each_constant!(STEP in [0, 1, 2, 3] {
                    const LETTER: usize = FIRST + STEP;
                    if const { LETTER < hensel::arrangements(COUNT).len() } && fates.exceptions >> LETTER & 1 == 1 {
                        let cells = self.in_states(counted, &fates.flipped[LETTER]);
                        self.flip_arranged::<COUNT>(cells, const { places(COUNT, LETTER) });
                    }
                });
            }
        });
    }

    #[inline(always)]
    fn with_count<const COUNT: usize>(&self, line: usize) -> CellVector<S> {
        let agrees = |bit: usize| {
            if COUNT >> bit & 1 == 1 { self.counts[line][bit] } else { !self.counts[line][bit] }
        };
        let modulo_eight = agrees(0) & agrees(1) & agrees(2);
        let a_neighbor = self.lines[line][1];
        match COUNT {
            0 => modulo_eight & !a_neighbor,
            8 => modulo_eight & a_neighbor,
            _ => modulo_eight,
        }
    }

    #[inline(always)]
    fn in_states(&self, [upper, lower]: [CellVector<S>; 2], states: &States) -> [CellVector<S>; 2] {
        [upper & states.among::<S>(self.lines[1]), lower & states.among::<S>(self.lines[2])]
    }

    #[inline(always)]
    fn flip(&mut self, [upper, lower]: [CellVector<S>; 2]) {
        self.lives = [self.lives[0] ^ upper, self.lives[1] ^ lower];
    }

    #[inline(always)]
    fn flip_arranged<const COUNT: usize>(
        &mut self,
        cells: [CellVector<S>; 2],
        places: [[usize; 4]; 8],
    ) {
        let [above, upper, lower, below] = self.lines;
        self.flip([
            cells[0] & has_any_of::<S, COUNT>(places, [above, upper, lower]),
            cells[1] & has_any_of::<S, COUNT>(places, [upper, lower, below]),
        ]);
    }
}

/// How many neighbors a line's cells have, as ones, twos and fours. Eight counts as none.
#[inline(always)]
fn count<S: Simd>(
    simd: S,
    above: Sum<S>,
    [before, _, after]: [CellVector<S>; 3],
    below: Sum<S>,
) -> [CellVector<S>; 3] {
    let Sum { one, two } = add(simd, [above.one, below.one, before ^ after]);
    let Sum { one: other_two, two: four } = add(simd, [above.two, below.two, before & after]);
    [one, two ^ other_two, four ^ (two & other_two)]
}

/// Given the count, it is enough that the neighbors in these places are alive; or dead, if it is past four.
#[inline(always)]
fn has_any_of<S: Simd, const COUNT: usize>(
    symmetries: [[usize; 4]; 8],
    [above, level, below]: [[CellVector<S>; 3]; 3],
) -> CellVector<S> {
    let around = [above[1], above[2], level[2], below[2], below[1], below[0], level[0], above[0]];
    let mut any = around[0];
    for_each_constant!(SYMMETRY in [0, 1, 2, 3, 4, 5, 6, 7] {
        let [a, b, c, d] = symmetries[SYMMETRY];
        let (a, b, c, d) = (around[a], around[b], around[c], around[d]);
        let has = if COUNT > 4 { !(a | b | c | d) } else { a & b & c & d };
        any = if SYMMETRY == 0 { has } else { any | has };
    });
    any
}

/// The neighbors in each symmetry of an arrangement. If they are fewer than four, some repeat.
///
/// It is also evaluated for letters that a count lacks, and the remainders keep those in range.
const fn places(count: usize, letter: usize) -> [[usize; 4]; 8] {
    let arrangements = hensel::arrangements(count);
    let symmetries = hensel::symmetries(arrangements[letter % arrangements.len()].1);
    let mut places = [[0; 4]; 8];
    let mut at = 0;
    let mut left = 0u8;
    while at < 32 {
        if left == 0 || at % 4 == 0 {
            left = symmetries[at / 4];
        }
        places[at / 4][at % 4] = left.trailing_zeros() as usize % 8;
        (at, left) = (at + 1, left & left.wrapping_sub(1));
    }
    places
}
