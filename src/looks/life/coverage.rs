//! How much of each pixel live cells cover, at any zoom. The work follows the pixels that they touch.
//!
//! The plane is cut into blocks of under a pixel, or into cells if those are larger. Each block is
//! spread over the pixels by the integral of a filter, so an even field stays even and has no moiré.

use crate::grid::Rect;
use crate::life::Quadtree;
use crate::parallel;
use crate::picture::View;

pub(super) const STRETCH: usize = 32;
pub(super) const BAND_ROWS: usize = 16;
/// In pixels, unless the view is sharp. The next smaller block is half of this.
const LARGEST_BLOCK: f64 = 0.8;
/// A whole pattern may be far smaller than a pixel. Its blocks are drawn this large, and fainter.
const SMALLEST_BLOCK: f64 = 1e-3;
/// The most blocks that can reach one pixel along a row.
const TAPS: usize = 8;

/// Some pixels in a row, from this one in reading order. Any that are past the row's end are 0.
pub(super) struct Stretch {
    pub start: usize,
    pub cover: [f32; STRETCH],
}

/// A box of one pixel, blurred by a box of up to another.
#[derive(Clone, Copy)]
pub(super) struct Filter(pub f64);

impl Filter {
    /// How much of a pixel lies between two places in the picture.
    pub fn weight(self, pixel: usize, [from, to]: [f64; 2]) -> f32 {
        let blur = self.0.max(1e-6);
        // The integral of a step that has been blurred.
        let ramp = |at: f64| {
            if at >= blur / 2.0 { at } else { (at + blur / 2.0).max(0.0).powi(2) / (2.0 * blur) }
        };
        let before = |place: f64| {
            let at = (place - pixel as f64).clamp(-1.0, 2.0);
            ramp(at) - ramp(at - 1.0)
        };
        (before(to) - before(from)) as f32
    }
}

struct Blocks {
    view: View,
    level: u32,
    /// The cells in view that the tree reaches.
    area: Rect,
}

impl Blocks {
    fn ends(&self, axis: usize, block: i64) -> [f64; 2] {
        let [from, to] =
            [block, block + 1].map(|edge| self.view.pixel_of(axis, edge << self.level));
        [from, to.max(from + SMALLEST_BLOCK)]
    }

    /// The first block that can reach a pixel.
    fn first_for(&self, axis: usize, pixel: usize) -> i64 {
        let (start, end) =
            [(self.area.left, self.area.right), (self.area.top, self.area.bottom)][axis];
        let first = start >> self.level;
        let count = ((end - 1) >> self.level) - (start >> self.level) + 1;
        let [from, to] = self.ends(axis, first);
        first + ((pixel as f64 - 0.5 - from) / (to - from)).clamp(0.0, count as f64) as i64
    }
}

/// For each band of rows, the stretches that have any live cell, in reading order.
pub(super) fn coverage(tree: &Quadtree, view: View) -> Vec<Vec<Stretch>> {
    let zoom = f64::from(view.pixels_per_cell());
    let width = view.picture.width;
    let height = view.picture.height;
    let Some(area) = view.area.intersection(tree.reach()) else {
        return Vec::from_iter((0..height).step_by(BAND_ROWS).map(|_| Vec::new()));
    };
    // Cells are crisp close up, and blurred where their grid would beat against that of the pixels.
    let filter = Filter(if view.is_sharp() { 0.0 } else { ((4.0 - zoom) / 2.5).clamp(0.0, 1.0) });
    let largest_block = if view.is_sharp() { 1.001 } else { LARGEST_BLOCK };
    let level = (((largest_block / zoom) as u64).max(1).ilog2()).min(tree.level - 1);
    let blocks = Blocks { view, level, area };

    let first_column = area.left >> level;
    let columns = (((area.right - 1) >> level) - first_column + 1) as usize;
    let per_cell = (zoom / (zoom * (1u64 << level) as f64).max(SMALLEST_BLOCK)).powi(2) as f32;
    let taps = Vec::from_iter((0..width).map(|x| {
        let first = blocks.first_for(0, x);
        let first = first
            + i64::from(
                first + 1 < first_column + columns as i64
                    && filter.weight(x, blocks.ends(0, first)) == 0.0,
            );
        let weight = |tap: usize| {
            if (first - first_column) as usize + tap < columns {
                per_cell * filter.weight(x, blocks.ends(0, first + tap as i64))
            } else {
                0.0
            }
        };
        ((first - first_column) as usize, std::array::from_fn::<_, TAPS, _>(weight))
    }));

    let is_narrow = taps.iter().all(|(_, weights)| weights[2..] == [0.0; TAPS - 2]);
    let stride = (columns + TAPS).next_multiple_of(STRETCH);
    let band = |sums: &mut Vec<f32>, top: usize| {
        let rows = top..height.min(top + BAND_ROWS);
        let [first, last] = [rows.start, rows.end + 1].map(|y| blocks.first_for(1, y));
        let near = Rect {
            top: area.top.max(first << level),
            bottom: area.bottom.min((last + 1) << level),
            ..area
        };
        // For each row, which groups of `STRETCH` sums are not all 0.
        let mut is_used = vec![false; BAND_ROWS * stride / STRETCH];
        tree.for_each_row_of_counts(near, level, |block_row, counts| {
            let ends @ [from, to] = blocks.ends(1, block_row);
            let counts = &counts[counts.partition_point(|count| count.0 < first_column)
                ..counts.partition_point(|count| count.0 < first_column + columns as i64)];
            for y in rows.start.max((from - 0.5) as usize)..rows.end.min((to + 1.5) as usize) {
                let weight = filter.weight(y, ends);
                let start = (y - top) * stride;
                for &(column, count) in counts {
                    let at = start + (column - first_column) as usize;
                    (sums[at], is_used[at / STRETCH]) = (sums[at] + weight * count, true);
                }
            }
        });
        let rows = rows.zip(sums.chunks_mut(stride).zip(is_used.chunks(stride / STRETCH)));
        let mut stretches = Vec::new();
        for (y, (sums, is_used)) in rows {
            for (taps, start) in taps.chunks(STRETCH).zip((y * width..).step_by(STRETCH)) {
                if is_used[taps[0].0 / STRETCH..=(taps[taps.len() - 1].0 + TAPS - 1) / STRETCH]
                    .contains(&true)
                {
                    stretches.push(Stretch {
                        start,
                        cover: if is_narrow {
                            gather::<1>(taps, sums)
                        } else {
                            gather::<4>(taps, sums)
                        },
                    });
                }
            }
            sums.chunks_mut(STRETCH)
                .zip(is_used)
                .filter(|(_, is_used)| **is_used)
                .for_each(|(sums, _)| sums.fill(0.0));
        }
        stretches
    };
    let tops = Vec::from_iter((0..height).step_by(BAND_ROWS));
    let tasks = parallel::map(tops.chunks(parallel::items_per_task(tops.len(), 4)), |tops| {
        let mut sums = vec![0.0; BAND_ROWS * stride];
        Vec::from_iter(tops.iter().map(|&top| band(&mut sums, top)))
    });
    tasks.into_iter().flatten().collect()
}

/// It uses the first `PAIRS` pairs of taps.
#[inline(always)]
fn gather<const PAIRS: usize>(taps: &[(usize, [f32; TAPS])], sums: &[f32]) -> [f32; STRETCH] {
    let mut cover = [0.0; STRETCH];
    for (cover, (first, weights)) in cover.iter_mut().zip(taps) {
        let sums = &sums[*first..first + 2 * PAIRS];
        let pairs: [f32; PAIRS] = std::array::from_fn(|at| {
            sums[at] * weights[at] + sums[at + PAIRS] * weights[at + PAIRS]
        });
        *cover = pairs.iter().sum();
    }
    cover
}
