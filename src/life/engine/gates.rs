//! Life's arithmetic as logic gates, on a vector of cells at once.
//!
//! AVX-512 does any function of three bits in one instruction, given its truth table. The compiler
//! finds few of those by itself, so each circuit is written once with them and once without.

use fearless_simd::{Simd, u64x8};

use crate::simd::choose;

/// The columns of a truth table, for a gate's first, second and third input.
const A: i32 = 0b1111_0000;
const B: i32 = 0b1100_1100;
const C: i32 = 0b1010_1010;

/// A full adder: the sum of three bits, as a ones bit and a twos bit.
#[inline(always)]
pub(super) fn add<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> [u64x8<S>; 2] {
    [
        gate::<S, { A ^ B ^ C }>(a, b, c).unwrap_or(a ^ b ^ c),
        gate::<S, { A & B | B & C | C & A }>(a, b, c).unwrap_or(choose(a ^ b, c, a)),
    ]
}

/// The live cells in a 3×3 block, its centre included: `one + 2 × (two + other_two) + 4 × four`.
#[derive(Clone, Copy)]
pub(super) struct Block<S: Simd> {
    pub one: u64x8<S>,
    pub two: u64x8<S>,
    pub other_two: u64x8<S>,
    pub four: u64x8<S>,
}

impl<S: Simd> Block<S> {
    /// From the sums of its three rows.
    #[inline(always)]
    pub fn of(above: [u64x8<S>; 2], level: [u64x8<S>; 2], below: [u64x8<S>; 2]) -> Self {
        let [one, two] = add(above[0], level[0], below[0]);
        let [other_two, four] = add(above[1], level[1], below[1]);
        Self { one, two, other_two, four }
    }

    /// Where the total is `COUNT`, given that it is at most 8.
    #[inline(always)]
    pub fn is<const COUNT: usize>(self) -> u64x8<S> {
        let Self { one, two, other_two, four } = self;
        let (twos, fours) = (two ^ other_two, four ^ (two & other_two));
        match COUNT {
            0 => !(one | two | other_two | four),
            8 => four & two & other_two,
            _ => {
                (if COUNT & 1 == 0 { !one } else { one })
                    & (if COUNT & 2 == 0 { !twos } else { twos })
                    & (if COUNT & 4 == 0 { !fours } else { fours })
            }
        }
    }

    /// A cell lives if its block holds three, or if it holds four and the cell is one of them.
    #[inline(always)]
    pub fn conway(self, alive: u64x8<S>) -> u64x8<S> {
        let Self { one, two, other_two, four } = self;
        let two_or_three = (two ^ other_two) & !four;
        let four_or_five = !(two ^ other_two) & (two ^ four);
        self.conway_in_three_gates(alive).unwrap_or(choose(one, two_or_three, four_or_five & alive))
    }

    /// Of the odd totals only 3 is `marked`, and of the even ones all but 0 and 4. The block of a
    /// live cell never holds 0.
    #[inline(always)]
    fn conway_in_three_gates(self, alive: u64x8<S>) -> Option<u64x8<S>> {
        let Self { one, two, other_two, four } = self;
        let exactly_one = gate::<S, { (A ^ B ^ C) & !(A & B) }>(two, other_two, four)?;
        let marked = gate::<S, { (B ^ C) & !(A & B) }>(one, four, exactly_one)?;
        gate::<S, { A & B | !A & !B & C }>(one, marked, alive)
    }
}

/// The gate with this truth table, if the CPU has such gates.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn gate<S: Simd, const TABLE: i32>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> Option<u64x8<S>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.simd.level().as_avx512() {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};
        fearless_simd::kernel!(
            #[inline(always)]
            fn look_up<const TABLE: i32>(avx512: Avx512, inputs: [__m512i; 3]) -> __m512i {
                _mm512_ternarylogic_epi64::<TABLE>(inputs[0], inputs[1], inputs[2])
            }
        );
        let output = look_up::<TABLE>(avx512, [a.into(), b.into(), c.into()]);
        return Some(fearless_simd::SimdFrom::simd_from(a.simd, output));
    }
    None
}
