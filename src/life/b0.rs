//! How a file holds the cells of a rule with B0, under which empty space comes alive.
//!
//! Golly keeps empty space empty by storing the complement whenever that space would be alive. So
//! a file on a torus is read and written that way. Golly's edges come alive with the rest, so a file
//! with dead edges must be one of ours, which holds the cells as they are and says so.

use std::borrow::Cow;

use super::engine::bounded::Bounded;
use super::options::Edges;
use super::rule::Rule;
use super::space::Space;
use super::world::World;
use crate::grid::Bitmap;

impl Rule {
    pub(super) fn is_stored_inverted(self, generation: u128) -> bool {
        self.is_born_from_nothing() && (self.survives[8] != 0 || generation % 2 == 1)
    }
}

pub(super) fn complement(cells: &Bitmap) -> Bitmap {
    Bitmap::from_rows(cells.size(), |y, row| {
        row.iter_mut().zip(cells.row(y)).for_each(|(word, cells)| *word = !cells)
    })
}

impl World {
    /// Whether Golly would run a file of it otherwise.
    pub(crate) fn is_unlike_golly(&self) -> bool {
        self.rule().is_born_from_nothing() && matches!(self.grid(), Some((_, Edges::Dead)))
    }

    /// The cells that its file holds, and any field that the file needs to say so.
    pub(crate) fn as_stored(&self) -> (Cow<'_, Space>, &'static str) {
        match &self.space {
            space if self.is_unlike_golly() => (Cow::Borrowed(space), " Cells=plain"),
            Space::Bounded(torus) if self.rule().is_stored_inverted(self.generation()) => {
                let inverted = Bounded::new(&complement(torus.cells()), true, self.kernel.level);
                (Cow::Owned(Space::Bounded(inverted)), "")
            }
            space => (Cow::Borrowed(space), ""),
        }
    }
}
