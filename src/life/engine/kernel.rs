//! Picks the gates for a rule and the instructions for a CPU.

use fearless_simd::{Level, dispatch};

use super::column::Layout;
use super::conway::Conway;
use super::isotropic::Isotropic;
use crate::life::rule::Rule;

#[derive(Clone, Copy)]
pub(crate) struct LifeKernel {
    pub rule: Rule,
    pub level: Level,
}

impl LifeKernel {
    pub(super) fn run(self, cells: impl Layout, ticks: usize) {
        if self.rule == Rule::CONWAY {
            dispatch!(self.level, simd => cells.run(simd, &Conway, ticks));
        } else {
            let gates = Isotropic::new(self.rule);
            dispatch!(self.level, simd => cells.run(simd, &gates, ticks));
        }
    }
}
