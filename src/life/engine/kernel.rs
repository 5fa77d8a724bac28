//! Runs many generations of a narrow window of the world while it sits in the first cache.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x8};

use super::isotropic::{CountsAndExceptions, Isotropic};
use super::ring::{MAX_TICKS, Row, StepRows, turn_back, turn_on};
use super::totalistic::{Conway, Table, Totalistic};
use crate::life::rule::Rule;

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
