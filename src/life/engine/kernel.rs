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
    /// Whether each lane is a strip of one square, which goes on in the next lane. The first and the
    /// last row are then filled from the strips above and below before each tick.
    pub is_folded: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct LifeKernel {
    pub rule: Rule,
    pub level: Level,
}

impl LifeKernel {
    /// The middle of a square of 64 cells a side, after at most 16 ticks. It comes and goes as
    /// quarters, in which rows that are eight apart lie side by side.
    pub(super) fn run_square(self, [nw, ne, sw, se]: [&[u32; 32]; 4], ticks: usize) -> [u32; 32] {
        let (mut rows, mut middle) = ([Row::default(); 10], [0; 32]);
        for at in 0..32 {
            let lanes = &mut rows[1 + at / 4].0;
            lanes[at % 4] = u64::from(nw[at]) | u64::from(ne[at]) << 32;
            lanes[4 + at % 4] = u64::from(sw[at]) | u64::from(se[at]) << 32;
        }
        if ticks > 0 {
            self.run(
                Window {
                    rows: &mut rows,
                    wanted: 1..9,
                    inside: Row([u64::MAX; 8]),
                    is_folded: true,
                },
                ticks,
            );
        }
        (0..32).for_each(|at| middle[at] = (rows[1 + at / 4].0[2 + at % 4] >> 16) as u32);
        middle
    }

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
    let Window { rows, wanted, inside, is_folded } = window;
    let mut inside = u64x8::load_array(simd, inside.0);
    let wanted = wanted.start..wanted.end.min(rows.len());
    for reach in (1..=ticks).rev() {
        let end = rows.len().min(wanted.end + reach);
        if is_folded && let [above, first, .., last, below] = rows {
            above.0 = u64x8::load_array(simd, last.0).rotate_elements_right::<1>().to_array();
            below.0 = u64x8::load_array(simd, first.0).rotate_elements_left::<1>().to_array();
        }
        inside = turn_on(inside, 1);
        rule.tick(&mut rows[wanted.start.saturating_sub(reach)..end], inside);
    }
    for row in &mut rows[wanted] {
        row.0 = turn_back(u64x8::load_array(simd, row.0), ticks as u32).to_array();
    }
}
