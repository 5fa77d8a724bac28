//! Random numbers that can be read in any order, so that threads cannot change them.
//!
//! Every seed's history rests on this file: its results must never change.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// What a stream is for. Each purpose has numbers of its own.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Coins = 1,
    Vapor = 2,
    Ice = 3,
    Soup = 4,
}

/// SplitMix64, read by position.
#[derive(Clone, Copy)]
pub(crate) struct Stream(u64);

impl Stream {
    pub fn new(seed: u64, purpose: Purpose, width: usize, height: usize) -> Self {
        Self(mix(seed)).branch(purpose as u64).branch(width as u64).branch(height as u64)
    }

    /// An unrelated stream for each `label`.
    pub fn branch(self, label: u64) -> Self {
        Self(self.at(label))
    }

    #[inline]
    pub fn at(self, position: u64) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        mix(self.0.wrapping_add(position.wrapping_add(1).wrapping_mul(GOLDEN_RATIO)))
    }
}

/// A bijection in which every bit of the result depends on every bit of `value`.
#[inline]
pub(crate) fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// A map whose keys are a few numbers, for which the standard hash is several times too slow.
pub(crate) type FastMap<Key, Value> = HashMap<Key, Value, BuildHasherDefault<Mixer>>;

#[derive(Default)]
pub(crate) struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for part in bytes.chunks(8) {
            self.0 = mix(self
                .0
                .wrapping_add(part.iter().rfold(1, |word, &byte| word << 8 | u64::from(byte))));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
