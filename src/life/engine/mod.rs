//! Life's fast paths: a vector kernel, run over a bounded grid, over tiles of the open plane, or by HashLife.
//!
//! The kernel is `column.rs` and `gates.rs`, with the rules in `conway.rs` and
//! `isotropic.rs`. A bounded grid is laid out by `folded.rs` or `flat.rs`, and run by `bands.rs` with
//! `window.rs`. `plane.rs` runs the tiles of `tile.rs` with `tile_step.rs`. `hashlife/` runs its
//! leaves with `square.rs`. `life/choice.rs` picks between tiles and HashLife.

mod bands;
pub(super) mod bounded;
mod column;
mod conway;
mod flat;
mod folded;
mod gates;
pub(crate) mod hashlife;
mod isotropic;
pub(super) mod plane;
mod square;
#[cfg(test)]
mod tests;
mod tile;
mod tile_step;
mod window;

use fearless_simd::{Level, dispatch};

use self::column::Layout;
use self::conway::Conway;
use self::isotropic::Isotropic;
use super::rule::Rule;

/// Picks the gates for a rule and the instructions for a CPU.
#[derive(Clone, Copy)]
pub(crate) struct LifeKernel {
    pub rule: Rule,
    pub level: Level,
}

impl LifeKernel {
    fn run(self, cells: impl Layout, ticks: usize) {
        if self.rule == Rule::CONWAY {
            dispatch!(self.level, simd => cells.run(simd, &Conway, ticks));
        } else {
            let gates = Isotropic::new(self.rule);
            dispatch!(self.level, simd => cells.run(simd, &gates, ticks));
        }
    }
}
