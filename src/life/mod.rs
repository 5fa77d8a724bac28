//! Conway's Life and its relatives.
//!
//! A [`World`] runs any pattern and rule that `simfrost-render life` does. A [`Grid`] is a
//! calculator for Conway's rule, which answers questions about single cells. A `World` names a cell
//! `(x, y)`, and a `Grid` names it `(row, column)`.

// `grid.rs` is the rule in its plain form, and `engine/` gives the same generations quickly.
mod b0;
mod choice;
pub(crate) mod cycle;
mod engine;
mod grid;
mod limits;
mod options;
mod pattern;
mod recurrence;
mod rule;
pub(crate) mod settling;
pub(crate) mod ships;
mod space;
pub(crate) mod start;
pub(crate) mod viewpoint;
mod world;
mod write_rle;

pub(crate) use engine::hashlife::{DistinctSquare, Quadtree};
pub use grid::Grid;
pub use options::{Edges, LifeOptions};
pub(crate) use pattern::macrocell::MIDDLE_OF_ROOT;
#[doc(hidden)]
pub use pattern::named::named_patterns;
pub use viewpoint::Viewpoint;
pub use world::World;
