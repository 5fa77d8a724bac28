//! The public Life grid. Its per-cell operations are the rule in its plain form.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use fearless_simd::Level;

use super::engine::LifeKernel;
use super::engine::bounded::Bounded;
use super::pattern;
use super::rule::Rule;
use crate::error::{Error, Result};
use crate::grid::{Bitmap, Size};

/// A grid under Conway's rule, of any size from 1×1, whose edges do not wrap.
///
/// Cells are named `(row, column)`, from 0 at the top left. The text form, which it parses from
/// and displays as, is a line a row, with `*` alive and `-` dead. It is parsed as a pattern file is:
/// short rows are padded with dead cells, and a line that starts with `#` or `!` is a comment.
///
/// # Panics
///
/// Every method that takes a cell panics if the cell is off the grid.
///
/// ```
/// let mut grid: simfrost::life::Grid = "--*\n**-".parse()?;
/// assert_eq!(grid.next_generation().to_string(), "-*-\n-*-\n");
/// assert_eq!(grid.neighbors(1, 1), [(1, 0), (1, 2), (0, 0), (0, 1), (0, 2)]);
/// assert_eq!(grid.num_living_neighbors(0, 1), 3);
/// assert!(grid.dead_cell_should_become_alive(0, 1) && !grid.dead_cell_should_become_alive(0, 0));
/// assert!(grid.live_cell_should_continue_to_live(1, 1) && !grid.live_cell_should_continue_to_live(0, 2));
/// // Both have two living neighbors, but only one is alive.
/// assert!(grid.should_live(1, 1) && !grid.should_live(0, 0));
/// grid.set_alive(0, 0, true);
/// assert_eq!(grid.to_string(), "*-*\n**-\n");
/// # Ok::<(), simfrost::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid(Bitmap);

impl Grid {
    /// A grid of dead cells. It fails if a side is 0 or it is past the limits of a [`Size`].
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        Size::new(columns, rows).map(|size| Self(Bitmap::new(size)))
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.0.size().height
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.0.size().width
    }

    /// How many cells are alive.
    pub fn population(&self) -> u64 {
        self.0.count()
    }

    /// Whether a cell is alive.
    #[track_caller]
    pub fn is_alive(&self, row: usize, column: usize) -> bool {
        self.assert_on_grid(row, column);
        self.0.get(column, row)
    }

    /// Makes a cell alive or dead.
    #[track_caller]
    pub fn set_alive(&mut self, row: usize, column: usize, alive: bool) {
        self.assert_on_grid(row, column);
        self.0.set(column, row, alive);
    }

    /// A new grid of the same size, one generation on. It is worked out by the vector kernel.
    #[must_use]
    pub fn next_generation(&self) -> Self {
        let mut bounded = Bounded::new(&self.0, false, Level::new());
        bounded.advance_some(LifeKernel { rule: Rule::CONWAY, level: Level::new() }, 1);
        Self(bounded.cells().clone())
    }

    /// The neighbors that exist, in this order: left, right, above left, above, above right,
    /// below left, below, below right.
    #[track_caller]
    pub fn neighbors(&self, row: usize, column: usize) -> Vec<(usize, usize)> {
        const OFFSETS: [(isize, isize); 8] =
            [(0, -1), (0, 1), (-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)];
        self.assert_on_grid(row, column);
        let moved = |(down, right)| {
            Some((row.checked_add_signed(down)?, column.checked_add_signed(right)?))
        };
        OFFSETS
            .into_iter()
            .filter_map(moved)
            .filter(|&(row, column)| self.contains(row, column))
            .collect()
    }

    /// How many of a cell's neighbors are alive.
    #[track_caller]
    pub fn num_living_neighbors(&self, row: usize, column: usize) -> usize {
        self.neighbors(row, column)
            .into_iter()
            .filter(|&(row, column)| self.is_alive(row, column))
            .count()
    }

    /// Whether a cell has two or three living neighbors, whatever its own state.
    #[track_caller]
    pub fn live_cell_should_continue_to_live(&self, row: usize, column: usize) -> bool {
        matches!(self.num_living_neighbors(row, column), 2 | 3)
    }

    /// Whether a cell has exactly three living neighbors, whatever its own state.
    #[track_caller]
    pub fn dead_cell_should_become_alive(&self, row: usize, column: usize) -> bool {
        self.num_living_neighbors(row, column) == 3
    }

    /// Whether a cell is alive in the next generation.
    #[track_caller]
    pub fn should_live(&self, row: usize, column: usize) -> bool {
        if self.is_alive(row, column) {
            self.live_cell_should_continue_to_live(row, column)
        } else {
            self.dead_cell_should_become_alive(row, column)
        }
    }

    fn contains(&self, row: usize, column: usize) -> bool {
        row < self.rows() && column < self.columns()
    }

    #[track_caller]
    fn assert_on_grid(&self, row: usize, column: usize) {
        let (rows, columns) = (self.rows(), self.columns());
        assert!(
            self.contains(row, column),
            "cell ({row}, {column}) is off a grid of {rows} rows and {columns} columns"
        );
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        pattern::read_whole_grid(text).map(Self)
    }
}

impl Display for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows() {
            for column in 0..self.columns() {
                formatter.write_char(if self.is_alive(row, column) { '*' } else { '-' })?;
            }
            formatter.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Grid").field(&self.to_string()).finish()
    }
}
