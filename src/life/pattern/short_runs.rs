//! The RLE reader's fast path: a word's worth of plain runs at a time.
//!
//! No CPU can guess the next character of a soup, so this does not branch on it.

use std::hint::select_unpredictable;

#[derive(Default)]
pub(super) struct ShortRuns {
    /// How much of the text they take.
    pub bytes: usize,
    /// How many cells they cover.
    pub length: u32,
    /// A bit for each of those that is alive.
    pub cells: u64,
}

impl ShortRuns {
    /// Reads `b`, `o` and their counts from 1 to 9, up to anything else or the 64th cell.
    ///
    /// In `3o` the `3` adds two cells and the `o` one, so it may stop between them.
    #[inline]
    pub fn read(text: &[u8]) -> Self {
        let mut runs = Self::default();
        for pair in text.windows(2) {
            let more = pair[0].wrapping_sub(b'1');
            let letter = select_unpredictable(more < 9, pair[1], pair[0]);
            let end = runs.length + select_unpredictable(more < 9, more.into(), 1);
            let alive = ALIVE[usize::from(letter)];
            if alive > 1 || end >= 64 {
                break;
            }
            runs.cells |= (u64::from(alive) << end) - (u64::from(alive) << runs.length);
            (runs.bytes, runs.length) = (runs.bytes + 1, end);
        }
        runs
    }
}

/// 0 for `b`, 1 for `o`, and 2 for anything else. Comparing with each would be a branch.
const ALIVE: [u8; 256] = {
    let mut table = [2; 256];
    (table[b'b' as usize], table[b'o' as usize]) = (0, 1);
    table
};
