//! A picture as lines, which can be printed or plotted at any size.

use super::Rgb;
use crate::grid::Size;

/// Points joined in order, in pixels from the top left.
pub(crate) type Polyline = Vec<[f32; 2]>;

pub(crate) struct Drawing {
    /// In pixels.
    pub size: Size,
    /// About the smallest distance that matters, in pixels.
    pub precision: f32,
    pub background: Option<Rgb>,
    /// Fills lie over strokes.
    pub layers: Vec<(Paint, Vec<Polyline>)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Paint {
    /// With round ends, and a width in pixels.
    Stroke { color: Rgb, width: f32 },
    /// The lines are closed, and one inside another is a hole.
    Fill { color: Rgb },
}
