//! A surface as data, for an editor's wipe or a shader.

use crate::grid::Size;

pub(crate) struct Maps {
    pub size: Size,
    /// Row by row from the top.
    pub pixels: Vec<MapPixel>,
    /// The highest `arrival`.
    pub latest: f32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct MapPixel {
    /// When it froze, or would have.
    pub arrival: f32,
    /// 0 on bare glass.
    pub height: u16,
    /// Right, up and towards the viewer, each from 0 for -1 to 255 for 1.
    pub normal: [u8; 3],
}
