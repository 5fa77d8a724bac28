//! Arithmetic as logic gates, on a vector of cells at once.
//!
//! AVX-512 does any function of three bits in one instruction, given its truth table. The compiler
//! finds few of those by itself, so each circuit is written once with them and once without.

use fearless_simd::Simd;

/// A bit for each cell, in one register.
pub(super) type CellVector<S> = <S as Simd>::u64s;

/// The columns of a truth table, for a gate's first, second and third input.
pub(super) const A: i32 = 0b1111_0000;
pub(super) const B: i32 = 0b1100_1100;
pub(super) const C: i32 = 0b1010_1010;

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum<S: Simd> {
    pub one: CellVector<S>,
    pub two: CellVector<S>,
}

/// A full adder.
#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, [a, b, c]: [CellVector<S>; 3]) -> Sum<S> {
    Sum {
        one: gate::<S, { A ^ B ^ C }>(simd, [a, b, c]).unwrap_or(a ^ b ^ c),
        two: gate::<S, { A & B | B & C | C & A }>(simd, [a, b, c]).unwrap_or(a & b | (a ^ b) & c),
    }
}

/// The gate with this truth table, if the CPU has such gates.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn gate<S: Simd, const TABLE: i32>(
    simd: S,
    inputs: [CellVector<S>; 3],
) -> Option<CellVector<S>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        use std::arch::x86_64::{__m512i, _mm512_ternarylogic_epi64};

        use fearless_simd::{prelude::*, u64x8};
        fearless_simd::kernel!(
            #[inline(always)]
            fn look_up<const TABLE: i32>(avx512: Avx512, inputs: [__m512i; 3]) -> __m512i {
                _mm512_ternarylogic_epi64::<TABLE>(inputs[0], inputs[1], inputs[2])
            }
        );
        let input = |at: usize| u64x8::from_slice(avx512, inputs[at].as_slice()).into();
        let output = look_up::<TABLE>(avx512, [input(0), input(1), input(2)]);
        return Some(CellVector::<S>::from_slice(
            simd,
            u64x8::simd_from(avx512, output).as_slice(),
        ));
    }
    None
}
