//! What both automata are built from: sizes, rectangles and planes of bits.

mod aligned;
mod bitmap;
mod boxes;
mod percent;
mod rect;
mod scatter;
mod size;
pub(crate) mod transpose;

pub(crate) use aligned::Aligned;
pub(crate) use bitmap::{Bitmap, count_ones, set_bits};
pub use boxes::{Oval, TitleBox};
pub use percent::Percent;
pub(crate) use rect::Rect;
pub(crate) use scatter::scatter;
pub(crate) use size::MAX_PICTURE_SIDE;
pub use size::Size;
