//! The frost rule on a vector of neighborhoods at once: one tick of one pair of rows.
//!
//! A row is a row of cells in each of the eight strips, kept as three planes of bytes:
//!
//! ```text
//!   | vapor at even x | vapor at odd x | neighborhoods starting in this row that hold ice |
//! ```
//!
//! So each corner of the neighborhoods is a plane of its own, and a quarter turn is a choice
//! between two planes, bit by bit, on the coins.

use fearless_simd::{Level, Simd, prelude::*};

use super::contacts::Contacts;
use super::tick::{Phase, Tick, on_torus};
use crate::frost::coins::{Coins, Toss};
use crate::grid::Size;
use crate::simd::choose;

/// Planes are padded with vacuum to a multiple of the widest vector.
pub(super) const VECTOR_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct FrostKernel {
    pub size: Size,
    pub coins: Coins,
    pub level: Level,
    pub plane_bytes: usize,
}

impl FrostKernel {
    pub fn new(size: Size, coins: Coins, level: Level) -> Self {
        // A vector to spare, since offset ticks start one byte in.
        Self {
            size,
            coins,
            level,
            plane_bytes: (size.width / 2).next_multiple_of(VECTOR_BYTES) + VECTOR_BYTES,
        }
    }

    pub fn row_bytes(&self) -> usize {
        3 * self.plane_bytes
    }

    #[inline(always)]
    pub fn planes<'a>(&self, row: &'a mut [u8]) -> [&'a mut [u8]; 3] {
        let (even, rest) = row.split_at_mut(self.plane_bytes);
        let (odd, icy) = rest.split_at_mut(self.plane_bytes);
        [even, odd, icy]
    }

    /// The row, the byte and the bit that say whether `cell`'s neighborhood in `phase` holds ice.
    #[inline]
    pub fn icy_bit(&self, cell: (usize, usize), phase: Phase) -> (usize, usize, u8) {
        let (x, y) = phase.align(cell, self.size);
        let (strip, line) = self.coins.strips.locate(y / 2);
        (2 * line + phase as usize, 2 * self.plane_bytes + x / 2, 1 << strip)
    }

    /// The cell at a corner, counted clockwise from the top left, of a neighborhood in `row`.
    #[inline]
    pub fn cell(&self, row: usize, column: usize, strip: usize, corner: usize) -> (usize, usize) {
        let (right, down) = [(0, 0), (1, 0), (1, 1), (0, 1)][corner];
        let (left, top) = (2 * column + row % 2, 2 * self.coins.strips.first_row(strip) + row);
        on_torus((left + right, top + down), self.size)
    }

    /// Runs the neighborhoods whose upper cells are in `top`, which is row number `row`.
    #[inline(always)]
    pub fn run<S: Simd>(
        &self,
        simd: S,
        tick: &Tick,
        row: usize,
        [top, bottom]: [&mut [u8]; 2],
        contacts: &mut Contacts,
    ) {
        let [top_even, top_odd, icy] = self.planes(top);
        let [low_even, low_odd, _] = self.planes(bottom);
        let (columns, padded) = (self.size.width / 2, self.plane_bytes - VECTOR_BYTES);

        // The torus: on an offset tick, the first column stands in after the last.
        let wraps = tick.phase == Phase::Offset;
        let corners = if wraps {
            (top_even[columns], low_even[columns]) = (top_even[0], low_even[0]);
            [top_odd, &mut top_even[1..], &mut low_even[1..], low_odd]
        } else {
            [&mut *top_even, top_odd, low_odd, &mut *low_even]
        };

        let first_word = (row / 2 * self.coins.words_per_line) as u32;
        freeze_and_turn(simd, corners, &icy[..padded], tick.toss, first_word, contacts);

        if wraps {
            top_even[0] = std::mem::take(&mut top_even[columns]);
            low_even[0] = std::mem::take(&mut low_even[columns]);
        }
    }
}

/// The planes are the vapor of a line of neighborhoods, clockwise from the top left.
#[inline(always)]
fn freeze_and_turn<'a, S: Simd>(
    simd: S,
    [a, b, c, d]: [&'a mut [u8]; 4],
    icy: &[u8],
    toss: Toss,
    first_word: u32,
    contacts: &mut Contacts,
) {
    let lanes = S::u8s::LEN;
    let mut counters = toss.counters::<S>(S::u32s::from_fn(simd, |lane| lane as u32) + first_word);
    let step = toss.stride.wrapping_mul(S::u32s::LEN as u32);

    // An array's `map` is not always inlined, so the kernels do without it.
    let split = |plane: &'a mut [u8]| plane[..icy.len()].chunks_exact_mut(lanes);
    let vectors = split(a).zip(split(b)).zip(split(c)).zip(split(d)).zip(icy.chunks_exact(lanes));
    for (index, ((((a, b), c), d), icy)) in vectors.enumerate() {
        let load = |bytes: &[u8]| S::u8s::from_slice(simd, bytes);
        let mut vapor = [load(a), load(b), load(c), load(d)];
        contacts.freeze::<S>(index * lanes, &mut vapor, load(icy));

        let coins = toss.hash::<S>(counters);
        let clockwise =
            if cfg!(target_endian = "big") { coins.swap_bytes() } else { coins }.to_bytes();
        counters += step;
        let [top_left, top_right, low_right, low_left] = vapor;
        choose(clockwise, low_left, top_right).store_slice(a);
        choose(clockwise, top_left, low_right).store_slice(b);
        choose(clockwise, top_right, low_left).store_slice(c);
        choose(clockwise, low_right, top_left).store_slice(d);
    }
}
