//! Where a layout of cells meets a rule's gates.
//!
//! Every layout is lines of words, in which the lines above and below hold a cell's neighbors in the
//! same bit. A tick runs down one column of vectors at a time, and two lines at a time, since those
//! share some gates. So a column has an even number of lines.
//!
//! ```text
//!                  from
//!   line 0     · · a a a a · ·     only read
//!   line 1     · · b b b b · ·  ┐  read, and their next generation
//!   line 2     · · c c c c · ·  ┘  is stored at `to` in the same line
//!   line 3     · · d d d d · ·     only read
//! ```

use fearless_simd::{Simd, prelude::*};

use super::gates::CellVector;

pub(super) trait Layout {
    fn run<S: Simd>(self, simd: S, rule: &impl Gates, ticks: usize);
}

pub(super) trait Gates {
    fn tick<S: Simd>(&self, simd: S, column: Column);
}

pub(super) struct Column<'a> {
    pub lines: &'a mut [u64],
    /// The length of a line.
    pub pitch: usize,
    /// Where the vector starts in a line, and where its next generation is to start.
    pub from: usize,
    pub to: usize,
    pub neighbors: Neighbors,
}

/// Where a cell's two neighbors in its own line are.
#[derive(Clone, Copy)]
pub(super) enum Neighbors {
    /// The bits beside it.
    Bits,
    /// The same in a row of many words, which goes on in the words beside.
    Carried,
    /// The words beside it. The vector starts one word early, so its next generation moves a word back.
    Words,
    /// The same for the last vector of a tile's row, which goes on in the next bit of its first words.
    WordsRound,
}

/// A vector of cells between their two neighbors along a line, and where its next generation goes.
pub(super) type LoadedLine<'a, S> = ([CellVector<S>; 3], &'a mut [u64]);

impl<'a> Column<'a> {
    #[inline(always)]
    pub fn next_pair<S: Simd>(&mut self, simd: S) -> Option<[LoadedLine<'a, S>; 2]> {
        let (pair, rest) = std::mem::take(&mut self.lines).split_at_mut_checked(2 * self.pitch)?;
        self.lines = rest;
        let (first, second) = pair.split_at_mut(self.pitch);
        Some([self.load(simd, first), self.load(simd, second)])
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, line: &'a mut [u64]) -> LoadedLine<'a, S> {
        let lanes = CellVector::<S>::LEN;
        let start = self.from;
        let at = |start: usize| CellVector::<S>::from_slice(simd, &line[start..][..lanes]);
        // From one slice, so that the bounds are checked once.
        let three = |start: usize| {
            let words = &line[start..][..lanes + 2];
            let at = |offset: usize| CellVector::<S>::from_slice(simd, &words[offset..][..lanes]);
            [at(0), at(1), at(2)]
        };
        let slid =
            |first: CellVector<S>, next| [first, first.slide::<1>(next), first.slide::<2>(next)];
        let cells = match self.neighbors {
            Neighbors::Bits => [at(start) << 1, at(start), at(start) >> 1],
            Neighbors::Carried => {
                let [before, own, after] = three(start - 1);
                [own << 1 | before >> 63, own, own >> 1 | after << 63]
            }
            // A vector as wide as a cache line would always straddle two.
            Neighbors::Words if lanes == 8 => slid(at(start), at(start + lanes)),
            Neighbors::Words => three(start),
            Neighbors::WordsRound => slid(at(start), at(start + lanes - 8) >> 1),
        };
        (cells, &mut line[self.to..][..lanes])
    }
}
