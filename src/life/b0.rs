//! How a file holds the cells of a rule with B0, under which empty space comes alive.
//!
//! Golly keeps empty space empty by storing the complement whenever that space would be alive. So
//! a file on a torus is read and written that way. Golly's edges come alive with the rest, so a file
//! with dead edges must be one of ours, which holds the cells as they are and says so.

use std::borrow::Cow;

use super::engine::bounded::Bounded;
use super::options::Edges;
use super::pattern::Pattern;
use super::rule::{Rule, parse_grid};
use super::space::Space;
use super::world::World;
use crate::error::{Error, Result};
use crate::grid::Bitmap;

impl Rule {
    fn is_stored_inverted(self, generation: u128) -> bool {
        self.is_born_from_nothing() && (self.survives[8] != 0 || generation % 2 == 1)
    }
}

/// Whether a file with this rule holds the complement of its cells.
pub(super) fn is_inverted(file: &mut Pattern, rule: &str, has_dead_edges: bool) -> Result<bool> {
    let grid = parse_grid(rule).ok().flatten().map(|(size, _)| size.into());
    let rule = Rule::parse(rule).ok().filter(|rule| rule.is_born_from_nothing());
    let Some(rule) = rule.filter(|_| !file.is_plain) else { return Ok(false) };
    let is_inverted = rule.is_stored_inverted(file.generation);
    // Our RLE once had no #CXRLE line, and its header always gave the whole grid.
    if file.position.is_none() && grid.is_some() && file.outline == grid {
        let doubt = "its B0 cells are read as SimFrost once saved them; if they are Golly's, save them there as extended RLE";
        file.warning = (is_inverted || has_dead_edges).then_some(doubt).or(file.warning);
        return Ok(false);
    } else if has_dead_edges {
        return Err(Error::input(
            "Golly's edges are not dead under B0; give --edges wrap or --edges dead",
        ));
    }
    Ok(is_inverted)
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
