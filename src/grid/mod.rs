//! What both automata are built from: sizes, rectangles and planes of bits.

mod bitmap;
mod rect;
mod scatter;
mod size;

pub(crate) use bitmap::{Bitmap, set_bits};
pub(crate) use rect::Rect;
pub(crate) use scatter::scatter;
pub(crate) use size::MAX_CELLS;
pub use size::Size;
