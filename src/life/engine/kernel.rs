//! Runs many generations of a narrow window of the world while it sits in the first cache.
//!
//! A row of the window is one 512-bit ring: 448 cells, then 32 of halo from the right and 32 from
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

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use super::isotropic::{CountsAndExceptions, Isotropic};
use super::totalistic::{Conway, Table, Totalistic};
use crate::life::rule::Rule;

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

/// Rows beyond it count as dead.
pub(super) struct Window<'a> {
    pub rows: &'a mut [Row],
    /// The rows that must be right at the end. The others are halo, and each tick needs one fewer.
    pub wanted: Range<usize>,
    /// The columns in which cells can live.
    pub inside: Row,
}

#[derive(Clone, Copy)]
pub(crate) struct LifeKernel {
    pub rule: Rule,
    pub level: Level,
}

impl LifeKernel {
    pub(super) fn run(self, window: Window, ticks: usize) {
        debug_assert!((1..=MAX_TICKS).contains(&ticks));
        if self.rule == Rule::CONWAY {
            return dispatch!(self.level, simd => evolve(simd, Totalistic(Conway), window, ticks));
        }
        let parts = CountsAndExceptions::of(self.rule);
        if parts.has_exceptions() {
            dispatch!(self.level, simd => evolve(simd, Isotropic::new(simd, &parts), window, ticks));
        } else {
            // A live cell's total includes itself.
            let totals = [parts.counts[0], parts.counts[1] << 1];
            dispatch!(self.level, simd => evolve(simd, Totalistic(Table::new(simd, totals)), window, ticks));
        }
    }
}

pub(super) trait StepRows<S: Simd> {
    /// Replaces each row with its next generation, turned on by a cell. Rows beyond them are dead.
    fn tick(&self, rows: &mut [Row], inside: u64x8<S>);
}

#[inline(always)]
fn evolve<S: Simd>(simd: S, rule: impl StepRows<S>, window: Window, ticks: usize) {
    let Window { rows, wanted, inside } = window;
    let mut inside = u64x8::load_array(simd, inside.0);
    let wanted = wanted.start..wanted.end.min(rows.len());
    for reach in (1..=ticks).rev() {
        let end = rows.len().min(wanted.end + reach);
        inside = turn_on(inside, 1);
        rule.tick(&mut rows[wanted.start.saturating_sub(reach)..end], inside);
    }
    for row in &mut rows[wanted] {
        row.0 = turn_back(u64x8::load_array(simd, row.0), ticks as u32).to_array();
    }
}

#[inline(always)]
pub(super) fn turn_on<S: Simd>(ring: u64x8<S>, cells: u32) -> u64x8<S> {
    ring << cells | ring.rotate_elements_right::<1>() >> (64 - cells)
}

#[inline(always)]
fn turn_back<S: Simd>(ring: u64x8<S>, cells: u32) -> u64x8<S> {
    ring >> cells | ring.rotate_elements_left::<1>() << (64 - cells)
}
