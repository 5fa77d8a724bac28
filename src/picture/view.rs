//! The one mapping from cells to pixels.

use super::Scale;
use crate::grid::{Rect, Size};

/// Some cells, centred in a picture. Overhang is cropped, and a gap shows the background.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub area: Rect,
    /// How far right of and below `area` a moving view has got, in fractions of a cell.
    pub shift: [f64; 2],
    /// In pixels.
    pub picture: Size,
    /// Pixels a cell, across and down.
    zoom: [f64; 2],
    /// Whether the zoom must stay a [`Scale`], so that the cells stay sharp.
    is_sharp: bool,
}

impl View {
    fn sharp(cells: Size, scale: Scale, picture: Size) -> Self {
        let zoom = [scale.magnify as f64 / scale.shrink as f64; 2];
        Self { area: cells.into(), shift: [0.0; 2], picture, zoom, is_sharp: true }
    }

    /// The picture is just the cells.
    pub fn scaled(cells: Size, scale: Scale) -> Self {
        Self::sharp(cells, scale, scale.picture(cells))
    }

    /// The largest whole scale at which the cells fit, or else the least zooming out.
    pub fn fitted(cells: Size, picture: Size) -> Self {
        let magnify = (picture.width / cells.width).min(picture.height / cells.height).max(1);
        let shrink = cells.width.div_ceil(picture.width).max(cells.height.div_ceil(picture.height));
        Self::sharp(cells, Scale { magnify, shrink }, picture)
    }

    /// A grid of about `cells` cells, with even sides, that covers the picture at a whole scale.
    ///
    /// A seed's history depends on the grid, so this must never change.
    pub fn filling(picture: Size, cells: usize) -> Self {
        let magnify = ((picture.area() as f64 / cells as f64).sqrt().round() as usize).max(1);
        let [width, height] =
            [picture.width, picture.height].map(|side| 2 * side.div_ceil(2 * magnify));
        Self::sharp(Size { width, height }, Scale { magnify, shrink: 1 }, picture)
    }

    /// The grid covers the picture, at whatever zoom that takes.
    pub fn covering(grid: Size, picture: Size) -> Self {
        /// A grid that is this near the picture's shape is stretched to it, so that the picture tiles.
        const UNSEEN_STRETCH: f64 = 1.01;
        let exact @ Self { zoom: [across, down], .. } = Self::stretched(grid, picture);
        let (least, most) = (across.min(down), across.max(down));
        if most < UNSEEN_STRETCH * least { exact } else { Self { zoom: [most; 2], ..exact } }
    }

    /// The grid fills the picture, whatever their shapes.
    pub fn stretched(grid: Size, picture: Size) -> Self {
        let zoom = [0, 1].map(|axis| picture.sides()[axis] / grid.sides()[axis]);
        Self { area: grid.into(), shift: [0.0; 2], picture, zoom, is_sharp: false }
    }

    /// The picture is this many cells wide. Its middle is a fraction of the way into a cell.
    pub fn aimed(cell: [i64; 2], fraction: [f64; 2], width: f64, picture: Size) -> Self {
        let zoom = picture.width as f64 / width;
        // The area has room for the cells that a filter spreads into the picture.
        let reach = picture.sides().map(|side| ((side / 2.0 + 2.0) / zoom) as i64);
        let ends = |axis: usize| {
            [-1, 1].map(|way| {
                cell[axis]
                    .saturating_add(way * reach[axis].saturating_add(2))
                    .clamp(-1 << 61, 1 << 61)
            })
        };
        let ([left, right], [top, bottom]) = (ends(0), ends(1));
        let shift = [(0, left + right), (1, top + bottom)].map(|(axis, twice)| {
            (2 * i128::from(cell[axis]) - i128::from(twice)) as f64 / 2.0 + fraction[axis]
        });
        Self {
            area: Rect { left, top, right, bottom },
            shift,
            picture,
            zoom: [zoom; 2],
            is_sharp: false,
        }
    }

    /// Whether its cells are drawn as whole squares of pixels, or its pixels are whole squares of cells.
    pub fn is_sharp(self) -> bool {
        self.is_sharp
    }

    /// Where the edge of a column or a row of cells lies in the picture.
    pub fn pixel_of(self, axis: usize, cell: i64) -> f64 {
        let start = [self.area.left, self.area.top][axis];
        let corner = if self.is_sharp { self.corner(axis).floor() } else { self.corner(axis) };
        corner + (i128::from(cell) - i128::from(start)) as f64 * self.zoom[axis]
    }

    /// The same, with as many more cells in view as cover the picture.
    pub fn filled(self) -> Self {
        let Scale { magnify, shrink } = self.scale();
        let [width, height] =
            [self.picture.width, self.picture.height].map(|side| (side * shrink).div_ceil(magnify));
        Self { area: Size { width, height }.into(), ..self }
    }

    pub fn centered_on(self, area: Rect) -> Self {
        Self { area: area.centered_in(self.grid_size()), ..self }
    }

    /// Moved right and down by whole pixels, or by whole cells if those are smaller.
    pub fn moved(self, (right, down): (i64, i64)) -> Self {
        let pixels = self.scale().magnify as i64;
        let area = self.area.moved((right.div_euclid(pixels), down.div_euclid(pixels)));
        let shift = [right, down].map(|steps| steps.rem_euclid(pixels) as f64 / pixels as f64);
        Self { area, shift, ..self }
    }

    /// The same cells in a picture that is this many steps smaller. A step is a tenth or more.
    pub fn reduced(self, steps: u32) -> Self {
        if !self.is_sharp {
            let smaller = |side: usize, _| side - side.min((side / 10).max(1));
            let side = (0..steps).fold(self.picture.longer_side(), smaller);
            return Self::covering(self.grid_size(), self.picture.with_longer_side(side));
        }
        let scale = (0..steps).fold(self.scale(), |scale, _| scale.smaller());
        let [before, after] = [self.scale(), scale].map(|scale| scale.picture(self.grid_size()));
        let width = (self.picture.width * after.width).div_ceil(before.width);
        let height = (self.picture.height * after.height).div_ceil(before.height);
        Self { area: self.area, ..Self::sharp(self.grid_size(), scale, Size { width, height }) }
    }

    /// The same cells in at most this room. A view that need not stay sharp fills it.
    pub fn within(self, room: Size) -> Self {
        /// Enough for the largest picture. A very thin one can stop getting smaller.
        const MOST_STEPS: u32 = 100;
        let fits =
            |view: &Self| view.picture.width <= room.width && view.picture.height <= room.height;
        match self.is_sharp {
            true => (0..MOST_STEPS)
                .map(|steps| self.reduced(steps))
                .find(fits)
                .unwrap_or(Self { picture: room, ..self }),
            false => Self::covering(self.grid_size(), room),
        }
    }

    pub fn grid_size(self) -> Size {
        Size { width: self.area.width() as usize, height: self.area.height() as usize }
    }

    /// The whole scale that is nearest to its zoom.
    pub fn scale(self) -> Scale {
        let [magnify, shrink] =
            [self.zoom[0], self.zoom[0].recip()].map(|factor| factor.round().max(1.0) as usize);
        Scale { magnify, shrink }
    }

    pub fn pixels_per_cell(self) -> f32 {
        self.zoom[0] as f32
    }

    /// The pixel at which `area` starts.
    fn corner(self, axis: usize) -> f64 {
        let margin =
            (self.picture.sides()[axis] - self.zoom[axis] * self.grid_size().sides()[axis]) / 2.0;
        margin - self.shift[axis] * self.zoom[axis]
    }

    /// `point` is in cells from the top left of `area`.
    pub fn to_pixels(self, point: [f64; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (self.corner(axis) + point[axis] * self.zoom[axis]) as f32)
    }

    /// How far across or down `area` a pixel's middle is, from 0 to 1.
    pub fn share_of_area(self, axis: usize, pixel: isize) -> f64 {
        (pixel as f64 + 0.5 - self.corner(axis))
            / (self.zoom[axis] * self.grid_size().sides()[axis])
    }

    /// The places round a torus at which something within `reach` of `point` may be in the picture.
    pub fn copies(self, point: [f64; 2], reach: f64) -> impl Iterator<Item = [f64; 2]> {
        let cells = self.grid_size().sides();
        let pixels = self.picture.sides();
        let places = move |axis: usize| {
            let first = -self.corner(axis) / self.zoom[axis];
            let visible = first - reach..first + pixels[axis] / self.zoom[axis] + reach;
            let turns = [-1.0, 0.0, 1.0].map(|turn| point[axis] + turn * cells[axis]);
            turns.into_iter().filter(move |place| visible.contains(place))
        };
        places(1).flat_map(move |y| places(0).map(move |x| [x, y]))
    }
}
