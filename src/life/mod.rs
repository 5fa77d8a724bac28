//! Conway's Life as a calculator: a [`Grid`] that answers questions about single cells.

mod ages;
mod camera;
mod cycle;
mod engine;
mod framing;
mod grid;
mod model;
mod pattern;
mod rule;
mod run;
mod start;
mod world;

pub use grid::Grid;
pub(crate) use model::Life;
pub(crate) use world::World;
