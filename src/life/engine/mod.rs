//! Life's fast paths: a vector kernel, run over a bounded grid or over the open plane.

pub(super) mod bounded;
mod gates;
mod isotropic;
pub(super) mod kernel;
pub(super) mod plane;
pub(super) mod ring;
#[cfg(test)]
mod tests;
mod totalistic;
