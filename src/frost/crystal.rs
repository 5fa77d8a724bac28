//! A history as a tree: each cell of ice froze on to one other.

use super::history::{History, Point};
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
        let (mut numbering, mut cells) = Numbering::new(start, first_tick);
        cells.reserve_exact(history.len());
        history
            .after(first_tick)
            .for_each(|(tick, frozen)| cells.extend(numbering.add(tick, frozen)));
        Self { size: start.size(), cells }
    }

    /// A tree for drawing, whose cells all lie in the middle. Each is a tick and an earlier parent, in order of ticks.
    pub(crate) fn from_links(size: Size, links: impl Iterator<Item = (u64, Option<u32>)>) -> Self {
        let (x, y) = (size.width as u32 / 2, size.height as u32 / 2);
        Self { size, cells: links.map(|(tick, parent)| IceCell { x, y, tick, parent }).collect() }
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

/// Numbers the ice tick by tick, and finds its parents.
pub(super) struct Numbering {
    pub size: Size,
    /// For each place, 1 more than the number of its ice, or 0 if it has none yet.
    numbers: Vec<u32>,
    count: u32,
}

impl Numbering {
    /// Also gives the starting ice.
    pub fn new(start: &Bitmap, tick: u64) -> (Self, Vec<IceCell>) {
        let size = start.size();
        let mut numbering = Self { size, numbers: vec![0; size.area()], count: 0 };
        let root = |(x, y)| IceCell { x: x as u32, y: y as u32, tick, parent: None };
        let roots = Vec::from_iter(start.ones().map(root));
        numbering.number(&roots);
        (numbering, roots)
    }

    /// The cells that froze on the next such tick, in order of their numbers.
    pub fn add(&mut self, tick: u64, frozen: &[Point]) -> Vec<IceCell> {
        let Size { width, height } = self.size;
        let mut cells = Vec::from_iter(frozen.iter().map(|&(x, y)| {
            let [columns, rows] = [(x as usize, width), (y as usize, height)].map(|(at, side)| {
                [at, (at + side).wrapping_add_signed(step_across(at, tick)) % side]
            });
            let neighborhood = rows.into_iter().flat_map(|y| columns.map(|x| y * width + x));
            let parent = neighborhood.filter_map(|place| self.numbers[place].checked_sub(1)).min();
            IceCell { x, y, tick, parent }
        }));
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        self.number(&cells);
        cells
    }

    fn number(&mut self, cells: &[IceCell]) {
        for cell in cells {
            self.count += 1;
            self.numbers[cell.y() * self.size.width + cell.x()] = self.count;
        }
    }
}

/// From a column, or a row, to the other one of its neighborhood on this tick.
pub(super) fn step_across(at: usize, tick: u64) -> isize {
    if at as u64 % 2 == tick % 2 { -1 } else { 1 }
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
