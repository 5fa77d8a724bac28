//! The sizes of the grid and the picture, and how the one covers the other.

use crate::grid::Size;

/// The grid that takes a picture's shape. A seed's history depends on it, so it must never change.
pub(crate) fn grid_for(picture: Size) -> Size {
    const CELLS: f64 = 230_400.0;
    let side = |own: usize, other: usize| {
        let half = (CELLS * own as f64 / other as f64).sqrt() / 2.0;
        2 * (half.round() as usize).max(1)
    };
    Size { width: side(picture.width, picture.height), height: side(picture.height, picture.width) }
}

/// `shape`, scaled so that its longer side is `side`.
pub(crate) fn picture_for(shape: Size, side: usize) -> Size {
    let longer = shape.width.max(shape.height);
    let scaled = |own: usize| ((own * side + longer / 2) / longer).max(1);
    Size { width: scaled(shape.width), height: scaled(shape.height) }
}

/// The picture, this many steps of a tenth smaller.
pub(crate) fn reduced(picture: Size, steps: u32) -> Size {
    let longer = picture.width.max(picture.height);
    picture_for(
        picture,
        (0..steps).fold(longer, |side, _| side - side / 10 - usize::from(side < 10)).max(1),
    )
}

/// From cells to pixels. The grid covers the picture, and is cropped evenly.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub grid: Size,
    pub picture: Size,
    /// Pixels a cell, across and down.
    scale: [f64; 2],
    /// The pixel at the grid's top left corner.
    corner: [f64; 2],
}

impl Projection {
    pub fn new(grid: Size, picture: Size) -> Self {
        /// A grid that is this near the picture's shape is stretched to it, so that the picture tiles.
        const UNSEEN_STRETCH: f64 = 1.01;
        let (cells, pixels) = (sides(grid), sides(picture));
        let exact = [0, 1].map(|axis| pixels[axis] / cells[axis]);
        let (least, most) = (exact[0].min(exact[1]), exact[0].max(exact[1]));
        let scale = if most < UNSEEN_STRETCH * least { exact } else { [most; 2] };
        let corner = [0, 1].map(|axis| (pixels[axis] - scale[axis] * cells[axis]) / 2.0);
        Self { grid, picture, scale, corner }
    }

    pub fn pixels_per_cell(self) -> f32 {
        self.scale[0] as f32
    }

    pub fn to_pixels(self, point: [f64; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (self.corner[axis] + point[axis] * self.scale[axis]) as f32)
    }

    /// How far across or down the grid a pixel's middle is, from 0 to 1.
    pub fn share_of_grid(self, axis: usize, pixel: usize) -> f64 {
        (pixel as f64 + 0.5 - self.corner[axis]) / (self.scale[axis] * sides(self.grid)[axis])
    }

    /// The places round the torus at which something within `reach` of `point` may be in the picture.
    pub fn copies(self, point: [f64; 2], reach: f64) -> impl Iterator<Item = [f64; 2]> {
        let (cells, pixels) = (sides(self.grid), sides(self.picture));
        let places = move |axis: usize| {
            let first = -self.corner[axis] / self.scale[axis];
            let visible = first - reach..first + pixels[axis] / self.scale[axis] + reach;
            let turns = [-1.0, 0.0, 1.0].map(|turn| point[axis] + turn * cells[axis]);
            turns.into_iter().filter(move |place| visible.contains(place))
        };
        places(1).flat_map(move |y| places(0).map(move |x| [x, y]))
    }
}

pub(super) fn sides(size: Size) -> [f64; 2] {
    [size.width as f64, size.height as f64]
}
