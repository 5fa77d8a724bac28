//! HashLife's smallest step: 64×64 cells, a word a row, folded into eight strips that lie side by side.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::LifeKernel;
use super::column::{Column, Gates, Layout, Neighbors};
use super::gates::CellVector;

/// Eight lines with a row of each strip, between copies of the rows above and below them.
#[repr(align(64))]
struct FoldedSquare([[u64; 8]; 10]);

/// The middle of a square after at most 16 ticks. It comes and goes as quarters, in which rows that
/// are eight apart lie side by side.
pub(super) fn run(
    kernel: LifeKernel,
    [nw, ne, sw, se]: [&[u32; 32]; 4],
    ticks: usize,
) -> [u32; 32] {
    let mut square = FoldedSquare([[0; 8]; 10]);
    let mut middle = [0; 32];
    for at in 0..32 {
        let line = &mut square.0[1 + at / 4];
        line[at % 4] = u64::from(nw[at]) | u64::from(ne[at]) << 32;
        line[4 + at % 4] = u64::from(sw[at]) | u64::from(se[at]) << 32;
    }
    if ticks > 0 {
        kernel.run(&mut square, ticks);
    }
    (0..32).for_each(|at| middle[at] = (square.0[1 + at / 4][2 + at % 4] >> 16) as u32);
    middle
}

impl Layout for &mut FoldedSquare {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, rule: &impl Gates, ticks: usize) {
        let lanes = CellVector::<S>::LEN;
        for _ in 0..ticks {
            let [above, first, .., last, below] = &mut self.0;
            *above = u64x8::load_array(simd, *last).rotate_elements_right::<1>().to_array();
            *below = u64x8::load_array(simd, *first).rotate_elements_left::<1>().to_array();
            for at in (0..8).step_by(lanes) {
                rule.tick(
                    simd,
                    Column {
                        lines: self.0.as_flattened_mut(),
                        pitch: 8,
                        from: at,
                        to: at,
                        neighbors: Neighbors::Bits,
                    },
                );
            }
        }
    }
}
