//! What both automata are built from: sizes, rectangles and planes of bits.

mod aligned;
mod bitmap;
mod percent;
mod rect;
mod scatter;
mod size;
mod title_box;
pub(crate) mod transpose;

pub(crate) use aligned::Aligned;
pub(crate) use bitmap::{Bitmap, count_ones, set_bits};
pub use percent::Percent;
pub(crate) use rect::Rect;
pub(crate) use scatter::scatter;
pub use size::Size;
pub(crate) use size::{MAX_CELLS, MAX_PICTURE_SIDE};
pub use title_box::TitleBox;
