//! Life's fast paths: a vector kernel, run over a bounded grid, over tiles of the open plane, or by HashLife.

mod bands;
pub(super) mod bounded;
mod column;
mod conway;
mod flat;
mod folded;
mod gates;
pub(crate) mod hashlife;
mod isotropic;
pub(super) mod kernel;
pub(super) mod plane;
mod square;
#[cfg(test)]
mod tests;
mod tile;
mod tile_step;
mod window;
