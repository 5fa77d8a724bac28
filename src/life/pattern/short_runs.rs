//! The RLE reader's fast path: a word's worth of plain runs at a time.
//!
//! No CPU can guess the next character of a soup, so this does not branch on it.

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
    #[inline]
    pub fn read(text: &[u8]) -> Self {
        let mut runs = Self::default();
        for pair in text.windows(2) {
            let Piece { length, cells } = PIECES[usize::from(pair[0])][usize::from(pair[1])];
            let end = runs.length + u32::from(length);
            if end >= 64 {
                break;
            }
            runs.cells |= u64::from(cells) << runs.length;
            (runs.bytes, runs.length) = (runs.bytes + 1, end);
        }
        runs
    }
}

/// The cells that one character adds. In `3o` the `3` adds two and the `o` one.
#[derive(Clone, Copy)]
struct Piece {
    length: u8,
    cells: u8,
}

/// By a character and the next. Anything but a plain run is too long to fit.
static PIECES: [[Piece; 256]; 256] = {
    let mut pieces = [[Piece { length: 64, cells: 0 }; 256]; 256];
    pieces[b'b' as usize] = [Piece { length: 1, cells: 0 }; 256];
    pieces[b'o' as usize] = [Piece { length: 1, cells: 1 }; 256];
    let mut length = 0;
    while length < 9 {
        let after_count = &mut pieces[(b'1' + length) as usize];
        after_count[b'b' as usize] = Piece { length, cells: 0 };
        after_count[b'o' as usize] = Piece { length, cells: ((1u16 << length) - 1) as u8 };
        length += 1;
    }
    pieces
};
