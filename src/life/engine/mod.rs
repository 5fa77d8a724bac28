//! Life's fast paths: a vector kernel, run over a bounded grid, over tiles of the open plane, or by HashLife.

pub(super) mod bounded;
mod gates;
pub(crate) mod hashlife;
mod isotropic;
pub(super) mod kernel;
pub(super) mod plane;
pub(super) mod ring;
#[cfg(test)]
mod tests;
mod totalistic;
