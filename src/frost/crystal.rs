//! A history as a tree: each cell of ice froze on to one other.

use super::history::History;
use crate::grid::{Bitmap, Size};

/// The ice of a run, with the cell that each one froze on to.
///
/// Cells are numbered from 0 by the tick on which they froze, then by row, then by column. A cell's
/// parent is the lowest-numbered cell of its 2×2 neighborhood that was ice before that tick. So it
/// is one step away, straight or diagonal, perhaps across the wrap.
///
/// ```
/// let mut frost = simfrost::frost::Simulation::from_text("*.  \n  . \n", 1)?;
/// let crystal = frost.grow_crystal(u64::MAX);
/// let [seed, first, _] = crystal.cells() else { panic!() };
/// assert_eq!((seed.parent(), first.parent()), (None, Some(0)));
/// assert_eq!((first.x(), first.y(), first.tick()), (1, 0, 1));
/// # Ok::<(), simfrost::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crystal {
    size: Size,
    cells: Vec<IceCell>,
}

/// One cell of a [`Crystal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IceCell {
    x: u32,
    y: u32,
    tick: u64,
    parent: Option<u32>,
}

impl Crystal {
    pub(crate) fn new(start: &Bitmap, first_tick: u64, history: &History) -> Self {
        let size @ Size { width, height } = start.size();
        let mut cells = Vec::with_capacity(start.count() as usize + history.len());
        let root = |(x, y)| IceCell { x: x as u32, y: y as u32, tick: first_tick, parent: None };
        cells.extend(start.ones().map(root));

        // For each place, 1 more than the number of its ice, or 0 if it has none yet.
        let mut numbers = vec![0u32; size.cells()];
        let mut numbered = 0;
        for (tick, frozen) in history.after(first_tick) {
            for (number, cell) in cells.iter().enumerate().skip(numbered) {
                numbers[cell.y() * width + cell.x()] = number as u32 + 1;
            }
            numbered = cells.len();
            cells.extend(frozen.iter().map(|&(x, y)| {
                let [columns, rows] =
                    [(x, width), (y, height)].map(|(at, side)| pair(at, side, tick));
                let neighborhood = rows.into_iter().flat_map(|y| columns.map(|x| y * width + x));
                let parent = neighborhood.filter_map(|place| numbers[place].checked_sub(1)).min();
                IceCell { x, y, tick, parent }
            }));
            cells[numbered..].sort_unstable_by_key(|cell| (cell.y, cell.x));
        }
        Self { size, cells }
    }

    /// The size of the grid that it grew on.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells, in order of their numbers.
    pub fn cells(&self) -> &[IceCell] {
        &self.cells
    }

    /// How many cells were ice at `tick`. They are the first ones.
    pub(crate) fn count_at(&self, tick: u64) -> usize {
        self.cells.partition_point(|cell| cell.tick <= tick)
    }
}

/// The two columns, or rows, of the neighborhood that holds `at` on this tick.
fn pair(at: u32, side: usize, tick: u64) -> [usize; 2] {
    let (at, is_first) = (at as usize, u64::from(at) % 2 != tick % 2);
    [at, if is_first { at + 1 } else { at + side - 1 } % side]
}

impl IceCell {
    /// Its column, from 0 at the left.
    pub fn x(self) -> usize {
        self.x as usize
    }

    /// Its row, from 0 at the top.
    pub fn y(self) -> usize {
        self.y as usize
    }

    /// The tick on which it froze.
    pub fn tick(self) -> u64 {
        self.tick
    }

    /// The number of the cell that it froze on to. Starting ice has none.
    pub fn parent(self) -> Option<usize> {
        self.parent.map(|parent| parent as usize)
    }
}
