//! Conway's Life as a calculator: a [`Grid`] that answers questions about single cells.

mod ages;
mod bounded;
mod camera;
mod cycle;
mod framing;
mod gates;
mod grid;
mod kernel;
mod model;
mod pattern;
mod plane;
mod rule;
mod run;
mod start;
#[cfg(test)]
mod tests;
mod world;

pub use grid::Grid;
pub(crate) use model::Life;
pub(crate) use world::World;
