//! Mirrors squares of bits in their diagonal, by swapping ever larger blocks.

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
