//! What a run looks like. A [`Painter`] is given the run and a [`Shot`], and makes a picture.
//!
//! ```text
//!   look                       the list of frost's looks, and what each says of itself
//!   cells, crystal/, glass/    those looks
//!   subject                    what they all draw from
//!   backdrop, branches, overlay    the scene, the smoothed tree and the titles in it
//!   flake                      the tree redrawn as a snowflake
//!   spreading                  the order in which a title freezes
//!   surround                   what keeps a title legible
//!   life/                      Life, close up and at any zoom
//!   shades                     pixels that cells cover in part, for both automata
//!   layer, easing, noise, vec2, counter    tools for any of them
//! ```
//!
//! No look decides when anything happens. That is `timeline.rs`.

mod backdrop;
mod branches;
pub(crate) mod cells;
pub(crate) mod counter;
pub(crate) mod crystal;
mod easing;
mod flake;
pub(crate) mod glass;
mod layer;
pub(crate) mod life;
mod look;
mod noise;
mod overlay;
mod painter;
mod shades;
mod shot;
mod spreading;
mod subject;
mod surround;
mod vec2;

pub(crate) use layer::Border;
pub use look::Look;
pub(crate) use look::LookSpec;
pub(crate) use painter::{Characters, Painter, Progress, Squares};
pub(crate) use shot::{Quality, Shot};
pub(crate) use subject::{ClearParts, Subject};
