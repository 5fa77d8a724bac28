//! A tick under a rule that looks at how neighbors are arranged, and not only at their count.
//!
//! For each count, a cell gets the fate that most arrangements have, and that is then flipped for
//! the exceptions. The rules that people play with have few of those.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::gates::{Block, add};
use super::ring::{Row, StepRows, turn_on};
use crate::life::rule::{Conditions, Rule, hensel};
use crate::simd::choose;

/// A rule as counts, and the exceptions to them. Each pair is for births and for survivals.
pub(super) struct CountsAndExceptions {
    pub counts: [u16; 2],
    exceptions: [Conditions; 2],
}

impl CountsAndExceptions {
    pub fn of(rule: Rule) -> Self {
        let mostly = |conditions: Conditions| {
            let is_mostly = |&count: &usize| {
                2 * conditions[count].count_ones() > hensel::all(count).count_ones()
            };
            (0..9).filter(is_mostly).fold(0, |counts, count| counts | 1 << count)
        };
        let counts = [rule.born, rule.survives].map(mostly);
        let nearest = Rule::totalistic(counts[0], counts[1]);
        let exceptions = [(rule.born, nearest.born), (rule.survives, nearest.survives)]
            .map(|(wanted, nearest)| std::array::from_fn(|count| wanted[count] ^ nearest[count]));
        Self { counts, exceptions }
    }

    pub fn has_exceptions(&self) -> bool {
        self.exceptions != [[0; 9]; 2]
    }
}

pub(super) struct Isotropic<S: Simd> {
    /// For each count, the usual fate of a dead cell and of a live one.
    fates: [[u64x8<S>; 2]; 9],
    /// A bit for each count with which a cell can live. The others cost nothing.
    viable: u16,
    exceptions: [Conditions; 2],
}

/// A row's cells, each with the one to its west and to its east, and the sum of the three.
#[derive(Clone, Copy)]
struct Triples<S: Simd> {
    west: u64x8<S>,
    center: u64x8<S>,
    east: u64x8<S>,
    sum: [u64x8<S>; 2],
}

impl<S: Simd> Triples<S> {
    #[inline(always)]
    fn of(simd: S, row: Option<&Row>) -> Self {
        // Copying the row first would write it in halves, and stall the load that follows.
        let east = u64x8::from_slice(simd, &row.unwrap_or(&Row([0; 8])).0);
        let (west, center) = (turn_on(east, 2), turn_on(east, 1));
        Self { west, center, east, sum: add(west, center, east) }
    }
}

impl<S: Simd> StepRows<S> for Isotropic<S> {
    #[inline(always)]
    fn tick(&self, rows: &mut [Row], inside: u64x8<S>) {
        let (mut above, mut level) =
            (Triples::of(inside.simd, None), Triples::of(inside.simd, rows.first()));
        for y in 0..rows.len() {
            let below = Triples::of(inside.simd, rows.get(y + 1));
            let beside = [level.west ^ level.east, level.west & level.east];
            let around = Around {
                alive: level.center,
                count: Block::of(above.sum, beside, below.sum),
                neighbors: [
                    above.center,
                    above.east,
                    level.east,
                    below.east,
                    below.center,
                    below.west,
                    level.west,
                    above.west,
                ],
            };
            rows[y].0 = (self.decide(&around) & inside).to_array();
            (above, level) = (level, below);
        }
    }
}

struct Around<S: Simd> {
    alive: u64x8<S>,
    count: Block<S>,
    /// Clockwise from the one above.
    neighbors: [u64x8<S>; 8],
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

impl<S: Simd> Isotropic<S> {
    #[inline(always)]
    pub fn new(simd: S, parts: &CountsAndExceptions) -> Self {
        let (mut fates, mut viable) =
            ([[u64x8::splat(simd, 0); 2]; 9], parts.counts[0] | parts.counts[1]);
        for (count, fates) in fates.iter_mut().enumerate() {
            for state in [0, 1] {
                fates[state] =
                    u64x8::splat(simd, u64::from(parts.counts[state] >> count & 1).wrapping_neg());
                viable |= u16::from(parts.exceptions[state][count] != 0) << count;
            }
        }
        Self { fates, viable, exceptions: parts.exceptions }
    }

    #[inline(always)]
    fn decide(&self, around: &Around<S>) -> u64x8<S> {
        let mut lives = u64x8::splat(around.alive.simd, 0);
        for_each_constant!(COUNT in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            if self.viable >> COUNT & 1 == 1 {
                let exceptions = [self.exceptions[0][COUNT], self.exceptions[1][COUNT]];
                let fate = around.fate::<COUNT>(self.fates[COUNT], exceptions);
                lives |= fate & around.count.is::<COUNT>();
            }
        });
        lives
    }
}

impl<S: Simd> Around<S> {
    /// The fate of the cells, were they all to have `COUNT` neighbors.
    #[inline(always)]
    fn fate<const COUNT: usize>(
        &self,
        [mut if_dead, mut if_alive]: [u64x8<S>; 2],
        [born, survives]: [u16; 2],
    ) -> u64x8<S> {
        let exceptions = (born | survives)
            & const { if matches!(COUNT, 1..8) { hensel::all(COUNT) } else { 0 } };
        // Letters are tested four at a time first, or the tests would cost more than the gates.
        for_each_constant!(FIRST in [0, 4, 8, 12] {
            if exceptions >> FIRST & 15 != 0 {
                for_each_constant!(STEP in [0, 1, 2, 3] {
                    const LETTER: usize = FIRST + STEP;
                    if exceptions >> LETTER & 1 == 1 {
                        let found = self.has_any_of::<COUNT>(const { places(COUNT, LETTER) });
                        if born >> LETTER & 1 == 1 {
                            if_dead ^= found;
                        }
                        if survives >> LETTER & 1 == 1 {
                            if_alive ^= found;
                        }
                    }
                });
            }
        });
        choose(self.alive, if_alive, if_dead)
    }

    #[inline(always)]
    fn has_any_of<const COUNT: usize>(
        &self,
        [a, b, c, d, e, f, g, h]: [[usize; 4]; 8],
    ) -> u64x8<S> {
        (self.has::<COUNT>(a) | self.has::<COUNT>(b) | self.has::<COUNT>(c) | self.has::<COUNT>(d))
            | (self.has::<COUNT>(e)
                | self.has::<COUNT>(f)
                | self.has::<COUNT>(g)
                | self.has::<COUNT>(h))
    }

    /// Given the count, it is enough that these neighbors are alive; or dead, if it is past four.
    #[inline(always)]
    fn has<const COUNT: usize>(&self, [a, b, c, d]: [usize; 4]) -> u64x8<S> {
        let at = &self.neighbors;
        if COUNT > 4 { !(at[a] | at[b] | at[c] | at[d]) } else { at[a] & at[b] & at[c] & at[d] }
    }
}

/// The neighbors in each symmetry of an arrangement. If they are fewer than four, some repeat.
const fn places(count: usize, letter: usize) -> [[usize; 4]; 8] {
    let arrangements = hensel::arrangements(count);
    let symmetries = hensel::symmetries(arrangements[letter % arrangements.len()].1);
    let (mut places, mut at, mut left) = ([[0; 4]; 8], 0, 0u8);
    while at < 32 {
        if left == 0 || at % 4 == 0 {
            left = symmetries[at / 4];
        }
        places[at / 4][at % 4] = left.trailing_zeros() as usize % 8;
        (at, left) = (at + 1, left & left.wrapping_sub(1));
    }
    places
}
