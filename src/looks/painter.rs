//! The seam between a run and its looks.

use super::Shot;
use crate::error::Result;
use crate::picture::{Palette, Picture, Raster, View};

/// Draws the shots of a run in one look. `State` is the run: frost's `Run`, or Life's `World`.
pub(crate) trait Painter<State, Output = Picture>: Send {
    /// `state` has reached the shot's tick. In a melt it is past it.
    fn paint(&mut self, state: &State, shot: &Shot) -> Result<Output>;

    /// Is shown the run on its way from one shot to the next.
    fn observe(&mut self, _state: &State, _view: View) {}

    /// How many ticks in a row it must observe before a shot.
    fn memory(&self, _shot: &Shot) -> u64 {
        0
    }

    /// Moves what it remembers to the first view, so that a loop starts with the ages and the trails
    /// that it ends with, and has no seam.
    fn close_loop(&mut self, _first: View) {}

    /// Whether it is known that all its pictures so far were empty.
    fn has_shown_nothing(&self) -> bool {
        false
    }
}

/// A frame for a terminal: a coloured character for each cell.
pub(crate) struct Characters {
    pub cells: Raster,
    /// How many of them, on each side, are only there to fill a large window with squares.
    pub margin: usize,
    pub palette: Palette,
    /// The character for each index of the palette.
    pub glyphs: Vec<u8>,
    /// If there is any, a terminal with colours draws squares in place of the characters.
    pub squares: Option<Squares>,
}

pub(crate) struct Squares {
    /// The cell to keep near the middle of a window that is too small for them all.
    pub focus: [usize; 2],
    /// The line below them.
    pub caption: String,
}

/// Is told how far along some work is, from 0 to 1. It fails if the run has been cancelled.
pub(crate) type Progress<'a> = &'a (dyn Fn(f64) -> Result<()> + Sync);
