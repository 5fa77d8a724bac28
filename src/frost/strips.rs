//! Folds the grid so that a byte holds eight neighborhoods that lie far apart.
//!
//! The rows of neighborhoods are cut into eight strips, which are laid on top of each other as
//! the eight bits of a byte. The neighborhood to the right is then the next byte and the one
//! below is in the next line, so a tick never shifts a bit. With 20 rows:
//!
//! ```text
//!            bit 0   1   2   3   4   5   6   7
//!   line 0   row 0   3   5   8  10  13  15  18
//!   line 1       1   4   6   9  11  14  16  19
//!   line 2       2   .   7   .  12   .  17   .     short strips lack the last line
//! ```
//!
//! The coins are dealt in this order, so it must never change.

#[derive(Clone, Copy)]
pub(crate) struct Strips {
    /// Eight, unless there are fewer rows than that.
    pub count: usize,
    /// How many lines a long strip has.
    pub lines: usize,
    /// A bit for each strip that lacks the last line.
    pub short: u8,
    first_rows: [usize; 9],
}

impl Strips {
    pub fn new(height: usize) -> Self {
        let rows = height / 2;
        let count = rows.min(8);
        let first_rows: [usize; 9] = std::array::from_fn(|strip| (strip * rows).div_ceil(count));
        let lines = first_rows[1];
        let is_short = |&strip: &usize| first_rows[strip + 1] - first_rows[strip] < lines;
        let short = (0..count).filter(is_short).map(|strip| 1 << strip).sum();
        Self { count, lines, short, first_rows }
    }

    /// Where a strip starts, which is where the one before it ends.
    #[inline]
    pub fn first_row(&self, strip: usize) -> usize {
        self.first_rows[strip]
    }

    #[inline]
    pub fn locate(&self, row: usize) -> (usize, usize) {
        let strip = self.first_rows[1..].iter().filter(|&&first| first <= row).count();
        (strip, row - self.first_rows[strip])
    }
}
