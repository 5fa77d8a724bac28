//! A row of the kernel's window is one 512-bit ring: 448 cells, then 32 of halo from the right and 32 from
//! the left.
//!
//! ```text
//!   | word 0 | word 1 | … | word 6 | right halo ¦ left halo |  → round to word 0
//! ```
//!
//! Where the halos meet, cells get false neighbors, but the error spreads one cell a tick. So 32
//! ticks need nothing from outside.
//!
//! A cell's two neighbors are cheaper to fetch from one side than from both. So each tick turns the
//! ring on by a cell, and it is turned back at the end.

use fearless_simd::{Simd, prelude::*, u64x8};

/// How many of a row's words are its own.
pub(super) const WORDS: usize = 7;

/// The width of the halo.
pub(crate) const MAX_TICKS: usize = 32;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [u64; WORDS + 1]);

impl Row {
    /// `left` and `right` are the words on either side of `own`.
    #[inline]
    pub fn new(left: u64, own: &[u64; WORDS], right: u64) -> Self {
        let mut row = Self::default();
        row.0[..WORDS].copy_from_slice(own);
        row.0[WORDS] = left & !0xFFFF_FFFF | right & 0xFFFF_FFFF;
        row
    }
}

pub(super) trait StepRows<S: Simd> {
    /// Replaces each row with its next generation, turned on by a cell. Rows beyond them are dead.
    fn tick(&self, rows: &mut [Row], inside: u64x8<S>);
}

#[inline(always)]
pub(super) fn turn_on<S: Simd>(ring: u64x8<S>, cells: u32) -> u64x8<S> {
    ring << cells | ring.rotate_elements_right::<1>() >> (64 - cells)
}

#[inline(always)]
pub(super) fn turn_back<S: Simd>(ring: u64x8<S>, cells: u32) -> u64x8<S> {
    ring >> cells | ring.rotate_elements_left::<1>() << (64 - cells)
}
