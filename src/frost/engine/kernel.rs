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

use std::ops::Range;

use fearless_simd::{Level, Simd, prelude::*};

use super::contacts::Contacts;
use super::tick::{Parity, Tick, on_torus};
use crate::frost::coins::{Coins, Toss};
use crate::grid::Size;
use crate::simd::choose;

/// Planes are padded with vacuum to a multiple of the widest vector.
pub(super) const VECTOR_BYTES: usize = 64;

/// The least and the greatest `x` of the ice.
#[derive(Clone, Copy)]
pub(super) struct IceSpan(usize, usize);

impl IceSpan {
    pub const EMPTY: Self = Self(usize::MAX, 0);

    pub fn at(x: usize) -> Self {
        Self(x, x)
    }

    pub fn join(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

#[derive(Clone, Copy)]
pub(super) struct FrostKernel {
    pub size: Size,
    pub coins: Coins,
    pub level: Level,
    pub plane_bytes: usize,
    /// The start and end of the columns of neighborhoods in which it looks for ice.
    near_ice: [usize; 2],
}

impl FrostKernel {
    pub fn new(size: Size, coins: Coins, level: Level) -> Self {
        Self {
            size,
            coins,
            level,
            // A vector to spare, since offset ticks start one byte in.
            plane_bytes: (size.width / 2).next_multiple_of(VECTOR_BYTES) + VECTOR_BYTES,
            near_ice: [0, size.width / 2],
        }
    }

    /// The same kernel, for a few ticks that start with this ice.
    pub fn for_ticks(self, ticks: usize, IceSpan(left, right): IceSpan) -> Self {
        // Ice spreads a cell a tick, and an offset neighborhood starts a cell early.
        let is_clear_of_edges = ticks < left && left <= right && right + ticks < self.size.width;
        let near_ice = if is_clear_of_edges {
            [(left - ticks - 1) / 2, (right + ticks) / 2 + 1]
        } else {
            [0, self.size.width / 2]
        };
        Self { near_ice, ..self }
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

    /// The row, the byte and the bit that say whether `cell`'s neighborhood in `parity` holds ice.
    #[inline]
    pub fn icy_bit(&self, cell: (usize, usize), parity: Parity) -> (usize, usize, u8) {
        let (x, y) = parity.align(cell, self.size);
        let (strip, line) = self.coins.strips.locate(y / 2);
        (2 * line + parity as usize, 2 * self.plane_bytes + x / 2, 1 << strip)
    }

    /// The cell at a corner, counted clockwise from the top left, of a neighborhood in `row`.
    #[inline]
    pub fn cell(&self, row: usize, column: usize, strip: usize, corner: usize) -> (usize, usize) {
        let (right, down) = [(0, 0), (1, 0), (1, 1), (0, 1)][corner];
        let left = 2 * column + row % 2;
        let top = 2 * self.coins.strips.first_row(strip) + row;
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
        let columns = self.size.width / 2;
        let padded = self.plane_bytes - VECTOR_BYTES;

        // The torus: on an offset tick, the first column stands in after the last.
        let wraps = tick.parity == Parity::Offset;
        let corners = if wraps {
            (top_even[columns], low_even[columns]) = (top_even[0], low_even[0]);
            [top_odd, &mut top_even[1..], &mut low_even[1..], low_odd]
        } else {
            [&mut *top_even, top_odd, low_odd, &mut *low_even]
        };

        let first_word = (row / 2 * self.coins.words_per_line) as u32;
        let (toss, [first, end]) = (tick.toss, self.near_ice);
        let counters = toss.counters::<S>(S::u32s::from_fn(simd, |lane| lane as u32) + first_word);
        let mut line = Line::<S> { corners, icy, toss, counters, contacts };
        let first = first / S::u8s::LEN * S::u8s::LEN;
        let end = end.next_multiple_of(S::u8s::LEN);
        line.run::<false>(simd, 0..first);
        line.run::<true>(simd, first..end);
        line.run::<false>(simd, end..padded);

        if wraps {
            top_even[0] = std::mem::take(&mut top_even[columns]);
            low_even[0] = std::mem::take(&mut low_even[columns]);
        }
    }
}

/// A line of neighborhoods, on its way through a tick from the left.
struct Line<'a, S: Simd> {
    /// The vapor, clockwise from the top left.
    corners: [&'a mut [u8]; 4],
    icy: &'a [u8],
    toss: Toss,
    counters: S::u32s,
    contacts: &'a mut Contacts,
}

impl<S: Simd> Line<'_, S> {
    /// Runs the next columns, which are whole vectors.
    #[inline(always)]
    fn run<const MAY_FREEZE: bool>(&mut self, simd: S, columns: Range<usize>) {
        let lanes = S::u8s::LEN;
        let toss = self.toss;
        let [a, b, c, d] = &mut self.corners;
        let step = toss.stride.wrapping_mul(S::u32s::LEN as u32);
        let icy = &self.icy[..columns.end];
        let (a, b) = (&mut a[..icy.len()], &mut b[..icy.len()]);
        let (c, d) = (&mut c[..icy.len()], &mut d[..icy.len()]);
        for vector in columns.start / lanes..icy.len() / lanes {
            let at = || vector * lanes..vector * lanes + lanes;
            let load = |plane: &[u8]| S::u8s::from_slice(simd, &plane[at()]);
            let mut vapor = [load(a), load(b), load(c), load(d)];
            if MAY_FREEZE {
                self.contacts.freeze::<S>(vector * lanes, &mut vapor, load(icy));
            }

            let coins = toss.hash::<S>(self.counters);
            let clockwise =
                if cfg!(target_endian = "big") { coins.swap_bytes() } else { coins }.to_bytes();
            self.counters += step;
            let [top_left, top_right, low_right, low_left] = vapor;
            choose(clockwise, low_left, top_right).store_slice(&mut a[at()]);
            choose(clockwise, top_left, low_right).store_slice(&mut b[at()]);
            choose(clockwise, top_right, low_left).store_slice(&mut c[at()]);
            choose(clockwise, low_right, top_left).store_slice(&mut d[at()]);
        }
    }
}
