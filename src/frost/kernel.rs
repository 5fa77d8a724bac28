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

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::coins::{Coins, Toss};
use super::tick::{Freeze, Phase, Tick};
use crate::grid::{Size, set_bits};
use crate::simd::choose;

/// Planes are padded with vacuum to a multiple of the widest vector.
pub(super) const VECTOR_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Kernel {
    pub size: Size,
    pub coins: Coins,
    pub level: Level,
    pub plane_bytes: usize,
}

impl Kernel {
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

    /// Runs the neighborhoods whose upper cells are in `top`, which is row number `row`.
    #[inline(always)]
    pub fn run(
        &self,
        tick: &Tick,
        row: usize,
        [top, bottom]: [&mut [u8]; 2],
        freezes: &mut Vec<Freeze>,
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
        let mut line =
            Line { corners, icy: &icy[..padded], toss: &tick.toss, first_word, column: 0 };
        while let contacts @ 1.. = dispatch!(self.level, simd => line.turn_until_contact(simd)) {
            for lane in set_bits(contacts) {
                self.freeze(tick, (line.column + lane, row), &mut line, freezes);
            }
        }

        if wraps {
            top_even[0] = std::mem::take(&mut top_even[columns]);
            low_even[0] = std::mem::take(&mut low_even[columns]);
        }
    }

    /// Takes the vapor out of the icy neighborhoods in one column, leaving them nothing to turn.
    #[inline]
    fn freeze(
        &self,
        tick: &Tick,
        (column, row): (usize, usize),
        line: &mut Line,
        freezes: &mut Vec<Freeze>,
    ) {
        let wrapped = |at: usize, side: usize| if at == side { 0 } else { at as u32 };
        let icy = line.icy[column];
        let frozen = line.corners.each_mut().map(|plane| {
            let vapor = plane[column];
            plane[column] = vapor & !icy;
            vapor & icy
        });
        for bit in set_bits(u32::from_le_bytes(frozen).into()) {
            let ((right, down), strip) = ([(0, 0), (1, 0), (1, 1), (0, 1)][bit / 8], bit % 8);
            let x = wrapped(2 * column + tick.phase as usize + right, self.size.width);
            let y = wrapped(2 * self.coins.strips.first_row(strip) + row + down, self.size.height);
            freezes.push(Freeze { x, y, tick: tick.index });
        }
    }
}

/// A line of neighborhoods, part way through its tick.
struct Line<'a> {
    /// The vapor, clockwise from the top left.
    corners: [&'a mut [u8]; 4],
    icy: &'a [u8],
    toss: &'a Toss,
    first_word: u32,
    /// The first that has not turned yet.
    column: usize,
}

impl Line<'_> {
    /// Turns neighborhoods to the end of the line, or stops before a vector in which vapor has met
    /// ice and gives a bit for each lane where it has. That is rare, and leaving it to the caller keeps this loop in registers.
    #[inline(always)]
    fn turn_until_contact<S: Simd>(&mut self, simd: S) -> u64 {
        let (lanes, toss) = (S::u8s::LEN, *self.toss);
        let words =
            S::u32s::from_fn(simd, |lane| lane as u32) + (self.first_word + self.column as u32 / 4);
        let step = toss.stride.wrapping_mul(S::u32s::LEN as u32);
        let mut counters = toss.counters::<S>(words);

        let rest = self.column..self.icy.len();
        let [a, b, c, d] =
            self.corners.each_mut().map(|plane| plane[rest.clone()].chunks_exact_mut(lanes));
        let vectors = a.zip(b).zip(c).zip(d).zip(self.icy[rest].chunks_exact(lanes));
        for (index, ((((a, b), c), d), icy)) in vectors.enumerate() {
            let (top_left, top_right) = (S::u8s::from_slice(simd, a), S::u8s::from_slice(simd, b));
            let (low_right, low_left) = (S::u8s::from_slice(simd, c), S::u8s::from_slice(simd, d));
            let vapor = top_left | top_right | low_right | low_left;
            let contacts = (vapor & S::u8s::from_slice(simd, icy)).simd_ne(0);
            if contacts.any_true() {
                self.column += index * lanes;
                return contacts.to_bitmask();
            }

            let coins = toss.hash::<S>(counters);
            let clockwise =
                if cfg!(target_endian = "big") { coins.swap_bytes() } else { coins }.to_bytes();
            counters += step;
            choose(clockwise, low_left, top_right).store_slice(a);
            choose(clockwise, top_left, low_right).store_slice(b);
            choose(clockwise, top_right, low_left).store_slice(c);
            choose(clockwise, low_right, top_left).store_slice(d);
        }
        0
    }
}
