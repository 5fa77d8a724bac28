//! Cuts a picture into tiles, and sorts the ridges into them.

use crate::grid::Size;
use crate::looks::glass::growth::Ridge;
use crate::looks::glass::pane::Pane;
use crate::looks::layer::Border;
use crate::looks::vec2::Vec2;
use crate::picture::View;

const MOST_SAMPLES_PER_PIXEL: usize = 8;
const TILE_SAMPLES: usize = 160;

pub(super) struct Tiling {
    /// The view, with a pixel for each sample.
    pub samples: View,
    /// Samples across a pixel, and across a unit.
    pub per_pixel: usize,
    pub scale: f32,
    /// A tile's side in pixels, and the samples that it has to spare all round for its blurs.
    pub side: usize,
    pub margin: usize,
    pub count: Size,
}

impl Tiling {
    /// A coarser picture is shaded with `least_scale` samples a unit, and then averaged as a camera would.
    pub fn new(view: View, pane: &Pane, least_scale: f32) -> Self {
        let Size { width, height } = view.picture;
        let per_unit = view.pixels_per_cell() * pane.cells_per_unit;
        let per_pixel = ((least_scale / per_unit).ceil() as usize).min(MOST_SAMPLES_PER_PIXEL);
        let samples = View::covering(
            view.grid_size(),
            Size { width: width * per_pixel, height: height * per_pixel },
        );
        let scale = per_unit * per_pixel as f32;
        let side = TILE_SAMPLES / per_pixel;
        let count = Size { width: width.div_ceil(side), height: height.div_ceil(side) };
        Self {
            samples,
            per_pixel,
            scale,
            side,
            margin: (2.0 * scale).min(15.0) as usize + 2,
            count,
        }
    }

    /// For each tile, the ridges that may reach it, with their starts in samples.
    pub fn sort(&self, ridges: &[Ridge], pane: &Pane) -> Vec<Vec<(u32, Vec2)>> {
        let mut tiles = vec![Vec::new(); self.count.area()];
        let grid = self.samples.grid_size().sides();
        for (number, ridge) in (0..).zip(ridges) {
            let [first, second] = ridge.outer();
            let length = (ridge.ends[1] - ridge.ends[0]).length();
            let reach = (length + first.max(second)) * self.scale + (self.margin + 1) as f32;
            let span = |at: f32, count: usize| {
                let tile = |at: f32| (at / (self.side * self.per_pixel) as f32) as usize;
                tile(at - reach)..(tile(at + reach) + 1).min(count)
            };
            let shares = pane.shares(ridge.ends[0]);
            let wraps = pane.border == Border::Wrap;
            let point = [0, 1].map(|axis| {
                grid[axis] * if wraps { (shares[axis] + 64.0) % 1.0 } else { shares[axis] }
            });
            let reach_in_cells = reach / self.samples.pixels_per_cell();
            for copy in pane.border.copies(self.samples, point, reach_in_cells.into()) {
                let start = Vec2::from(self.samples.to_pixels(copy));
                for row in span(start.y, self.count.height) {
                    span(start.x, self.count.width).for_each(|column| {
                        tiles[row * self.count.width + column].push((number, start))
                    });
                }
            }
        }
        tiles
    }
}
