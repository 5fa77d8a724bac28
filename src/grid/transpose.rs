//! Mirrors squares of bits in their diagonal, by swapping ever larger blocks.

use fearless_simd::{Level, dispatch};

/// A square of 8×8, a byte a row.
#[inline]
pub(crate) fn bytes(mut square: u64) -> u64 {
    for (distance, mask) in
        [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)]
    {
        let differing = (square ^ (square >> distance)) & mask;
        square ^= differing | differing << distance;
    }
    square
}

/// Squares of 64×64 that lie side by side, a word a row.
pub(crate) fn squares<const COUNT: usize>(rows: &mut [[u64; COUNT]; 64], level: Level) {
    dispatch!(level, _ => for side in [1, 2, 4, 8, 16, 32] {
        let left_blocks = u64::MAX / ((1 << side) + 1);
        for rows in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let (mut above, mut below) = (*upper, *lower);
                for (above, below) in above.iter_mut().zip(&mut below) {
                    let differing = (*above >> side ^ *below) & left_blocks;
                    (*above, *below) = (*above ^ differing << side, *below ^ differing);
                }
                (*upper, *lower) = (above, below);
            }
        }
    });
}
