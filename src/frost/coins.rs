//! The coins: a pure function of the seed, the grid's size, the tick and the neighborhood.
//!
//! One 32-bit hash gives the coins of four columns of neighborhoods in each of the eight
//! [`Strips`]. The hash needs only 32-bit multiplies, which every vector unit has. Each tick keys
//! it with 95 fresh bits, the counter's stride among them, so that no tick's coins are a shifted
//! copy of another's. Seeds' histories rest on this file: its results must never change.

use fearless_simd::Simd;

use super::strips::Strips;
use crate::random::{Purpose, Stream};

#[derive(Clone, Copy)]
pub(crate) struct Coins {
    random: Stream,
    pub strips: Strips,
    pub words_per_line: usize,
}

impl Coins {
    pub fn new(seed: u64, width: usize, height: usize) -> Self {
        Self {
            random: Stream::new(seed, Purpose::Coins, width, height),
            strips: Strips::new(height),
            words_per_line: (width / 2).div_ceil(4),
        }
    }

    #[inline]
    pub fn toss(&self, tick: u64) -> Toss {
        let random = self.random.branch(tick);
        let (first, second) = (random.at(0), random.at(1));
        Toss { start: first as u32, stride: (first >> 32) as u32 | 1, salt: second as u32 }
    }

    /// Which of a tick's coins, 32 to a word, belongs to the neighborhood whose top left corner is
    /// at `(x, y)`.
    pub fn address(&self, x: usize, y: usize) -> usize {
        let (strip, line) = self.strips.locate(y / 2);
        32 * line * self.words_per_line + 8 * (x / 2) + strip
    }
}

/// All the coins of one tick. A set bit turns its neighborhood clockwise.
#[derive(Clone, Copy)]
pub(crate) struct Toss {
    pub start: u32,
    pub stride: u32,
    pub salt: u32,
}

/// The multipliers of Chris Wellons's `lowbias32` integer hash.
pub(crate) const MULTIPLIERS: [u32; 2] = [0x7FEB_352D, 0x846C_A68B];

impl Toss {
    /// What [`Toss::hash`] takes for these words. It rises by `stride` from one word to the next.
    #[inline(always)]
    pub fn counters<S: Simd>(self, words: S::u32s) -> S::u32s {
        words * self.stride + self.start
    }

    #[inline(always)]
    pub fn hash<S: Simd>(self, counters: S::u32s) -> S::u32s {
        let mixed = (counters ^ (counters >> 16)) * MULTIPLIERS[0];
        let mixed = (mixed ^ (mixed >> 15) ^ self.salt) * MULTIPLIERS[1];
        mixed ^ (mixed >> 16)
    }
}
