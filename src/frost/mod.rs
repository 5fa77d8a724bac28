//! Frost: vapor wanders on a torus, and freezes where it touches ice.
//!
//! A [`Simulation`] runs from a [`Start`]. It has the same history as `simfrost-render` with the
//! same size, start and seed. A [`Crystal`] is that history as a tree.

// `rule.rs` is the rule in its plain form, and `engine/` gives the same history quickly.
mod coins;
mod crystal;
mod engine;
mod history;
mod limits;
mod recording;
mod rule;
mod run;
mod simulation;
pub(crate) mod start;
mod strips;
mod tally;

pub use crystal::{Crystal, IceCell};
pub(crate) use history::History;
pub(crate) use limits::Limits;
pub use limits::Until;
pub(crate) use recording::{Recording, first_tick_with};
pub use rule::Cell;
pub(crate) use run::{Run, TickSource};
pub use simulation::Simulation;
pub use start::{Ice, Start};
pub(crate) use tally::Tally;

pub use crate::grid::TitleBox;

use crate::grid::{Bitmap, Size};

/// A grid in reading order. No cell is in both planes. The sides are even.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub ice: Bitmap,
    pub vapor: Bitmap,
}

impl Field {
    pub fn size(&self) -> Size {
        self.ice.size()
    }

    /// Row `y` as the quiz prints it.
    pub fn draw_row(&self, y: usize, line: &mut [u8]) {
        line.fill(Cell::Vacuum.character());
        self.vapor.draw_row(y, Cell::Vapor.character(), line);
        self.ice.draw_row(y, Cell::Ice.character(), line);
    }
}
