//! One bit a cell, in reading order.

use fearless_simd::{Level, dispatch};

use super::Size;
use crate::error::Result;
use crate::memory;
use crate::parallel;

/// Column `x` is bit `x % 64` of word `x / 64` of its row. Bits past the width are always 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bitmap {
    size: Size,
    words: Vec<u64>,
}

impl Bitmap {
    pub fn new(size: Size) -> Self {
        Self { size, words: vec![0; size.width.div_ceil(64) * size.height] }
    }

    pub fn bytes(size: Size) -> u64 {
        8 * size.width.div_ceil(64) as u64 * size.height as u64
    }

    pub fn ensure_room(size: Size, count: u64) -> Result<()> {
        memory::ensure(
            count * Self::bytes(size),
            format_args!("a grid of {size}"),
            "use a smaller one",
        )
    }

    /// Has `fill` write each row, in parallel. It may leave anything past the width.
    pub fn from_rows(size: Size, fill: impl Fn(usize, &mut [u64]) + Sync) -> Self {
        const WORDS_WORTH_A_TASK: usize = 4096;
        let mut bitmap = Self::new(size);
        let pitch = bitmap.words_per_row();
        let last_word_mask = u64::MAX >> (64 * pitch - size.width);
        parallel::for_each_row(
            &mut bitmap.words,
            pitch,
            WORDS_WORTH_A_TASK.div_ceil(pitch),
            &|y, row| {
                fill(y, row);
                row[pitch - 1] &= last_word_mask;
            },
        );
        bitmap
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn words_per_row(&self) -> usize {
        self.size.width.div_ceil(64)
    }

    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.words_per_row()..][..self.words_per_row()]
    }

    /// All rows, one after another.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The caller keeps the bits past the width 0.
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    pub fn get(&self, x: usize, y: usize) -> bool {
        self.row(y)[x / 64] >> (x % 64) & 1 == 1
    }

    pub fn set(&mut self, x: usize, y: usize, value: bool) {
        debug_assert!(x < self.size.width);
        let index = y * self.words_per_row() + x / 64;
        self.words[index] = self.words[index] & !(1 << (x % 64)) | u64::from(value) << (x % 64);
    }

    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// Each word that has a bit set, as the `x` and `y` of its bit 0 and the word, in reading order.
    pub fn occupied_words(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        self.words.chunks(self.words_per_row()).enumerate().flat_map(|(y, row)| {
            let occupied = row.iter().enumerate().filter(|(_, word)| **word != 0);
            occupied.map(move |(index, &word)| (64 * index, y, word))
        })
    }

    /// Puts `character` in `line` wherever row `y` has a one.
    pub fn draw_row(&self, y: usize, character: u8, line: &mut [u8]) {
        for (index, &word) in self.row(y).iter().enumerate() {
            set_bits(word).for_each(|bit| line[64 * index + bit] = character);
        }
    }

    /// The `(x, y)` of each set bit, in reading order.
    pub fn ones(&self) -> impl Iterator<Item = (usize, usize)> {
        self.occupied_words().flat_map(|(x, y, word)| set_bits(word).map(move |bit| (x + bit, y)))
    }
}

pub(crate) fn count_ones(words: &[u64], level: Level) -> u64 {
    // The x86-64 baseline has no instruction that counts bits.
    dispatch!(level, _ => words.iter().map(|word| u64::from(word.count_ones())).sum())
}

/// The positions of the ones in `word`, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
