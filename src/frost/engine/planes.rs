//! The whole grid in the kernel's layout, and the way to and from reading order.

use fearless_simd::Level;

use super::kernel::{FrostKernel, IceSpan};
use super::tick::Parity;
use crate::frost::Field;
use crate::frost::coins::Coins;
use crate::grid::{Aligned, Bitmap, transpose};
use crate::parallel;

/// Two rows for each line of the strips, and a spare one for the seam.
#[derive(Clone)]
pub(super) struct Planes {
    pub kernel: FrostKernel,
    pub ice_span: IceSpan,
    buffer: Aligned<u8>,
}

impl Planes {
    pub fn new(field: &Field, coins: Coins, level: Level) -> Self {
        const BYTES_WORTH_A_TASK: usize = 1 << 16;
        let kernel = FrostKernel::new(field.size(), coins, level);
        let strips = coins.strips;
        let row_bytes = kernel.row_bytes();
        let buffer = Aligned::zeroed((2 * strips.lines + 1) * row_bytes);
        let mut planes = Self { kernel, ice_span: IceSpan::EMPTY, buffer };

        let least = BYTES_WORTH_A_TASK.div_ceil(row_bytes);
        parallel::for_each_row(&mut planes.buffer, row_bytes, least, &|row, bytes| {
            let y_in = |strip: usize| {
                let y = 2 * strips.first_row(strip) + row;
                (strip < strips.count && y < 2 * strips.first_row(strip + 1)).then_some(y)
            };
            let [even, odd, _] = kernel.planes(bytes);
            fold(&field.vapor, std::array::from_fn(y_in), even, odd);
        });
        for cell in field.ice.ones() {
            planes.ice_span = planes.ice_span.join(IceSpan::at(cell.0));
            for parity in [Parity::Aligned, Parity::Offset] {
                let (row, byte, bit) = kernel.icy_bit(cell, parity);
                planes.buffer[row * row_bytes + byte] |= bit;
            }
        }
        planes
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.buffer.chunks_exact_mut(self.kernel.row_bytes())
    }

    fn plane(&self, row: usize, plane: usize) -> &[u8] {
        let start = row * self.kernel.row_bytes() + plane * self.kernel.plane_bytes;
        &self.buffer[start..][..self.kernel.plane_bytes]
    }

    /// The neighborhoods of `parity` that hold ice, laid out as their coins are.
    pub fn icy(&self, parity: Parity) -> Vec<u32> {
        let Coins { strips, words_per_line, .. } = self.kernel.coins;
        let line =
            |line| &self.plane(2 * line + parity as usize, 2).as_chunks().0[..words_per_line];
        (0..strips.lines).flat_map(line).map(|&bytes| u32::from_le_bytes(bytes)).collect()
    }

    pub fn vapor(&self) -> Bitmap {
        Bitmap::from_rows(self.kernel.size, |y, words| {
            let (strip, line) = self.kernel.coins.strips.locate(y / 2);
            let [even, odd] = [0, 1].map(|plane| self.plane(2 * line + y % 2, plane));
            let columns = even.as_chunks::<32>().0.iter().zip(odd.as_chunks::<32>().0);
            for (word, (even, odd)) in words.iter_mut().zip(columns) {
                *word = to_even_bits(even, strip) | to_even_bits(odd, strip) << 1;
            }
        })
    }
}

/// Lays row `ys[strip]` of `bitmap` into bit `strip` of the planes.
fn fold(bitmap: &Bitmap, ys: [Option<usize>; 8], even: &mut [u8], odd: &mut [u8]) {
    let rows = ys.map(|y| y.map_or(&[][..], |y| bitmap.row(y)));
    let columns = even.as_chunks_mut::<32>().0.iter_mut().zip(odd.as_chunks_mut::<32>().0);
    for (index, (even, odd)) in columns.enumerate() {
        let words = rows.map(|row| row.get(index).copied().unwrap_or(0));
        if words == [0; 8] {
            continue;
        }
        let bytes = words.map(u64::to_le_bytes);
        for byte in 0..8 {
            let square = u64::from_le_bytes(bytes.map(|strip| strip[byte]));
            let cells = transpose::bytes(square).to_le_bytes();
            for column in 0..4 {
                even[4 * byte + column] = cells[2 * column];
                odd[4 * byte + column] = cells[2 * column + 1];
            }
        }
    }
}

/// Bit `strip` of each of 32 bytes, at bits 0, 2, 4…
fn to_even_bits(bytes: &[u8; 32], strip: usize) -> u64 {
    // Multiplying by this sends bit 8n to bit 24 + 2n. The other partial products stay clear.
    const GATHER: u32 = 1 << 24 | 1 << 18 | 1 << 12 | 1 << 6;
    let mut word = [0; 8];
    for (packed, four) in word.iter_mut().zip(bytes.as_chunks::<4>().0) {
        let bits = u32::from_le_bytes(*four) >> strip & 0x0101_0101;
        *packed = (bits.wrapping_mul(GATHER) >> 24) as u8;
    }
    u64::from_le_bytes(word)
}
