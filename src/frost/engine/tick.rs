//! What the engines are given for a tick, and what they report of it.

use crate::frost::coins::{Coins, Toss};
use crate::grid::Size;

/// Where the neighborhoods' top left corners are. The value is the parity of their `x` and `y`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parity {
    /// Ticks 1, 3, 5…
    Aligned = 0,
    /// Ticks 2, 4, 6…
    Offset = 1,
}

impl Parity {
    pub fn of(tick: u64) -> Self {
        if tick % 2 == 1 { Self::Aligned } else { Self::Offset }
    }

    pub fn other(self) -> Self {
        if self == Self::Aligned { Self::Offset } else { Self::Aligned }
    }

    /// A cell's place counted from the corner of this parity's first neighborhood.
    #[inline]
    pub fn align(self, (x, y): (usize, usize), size: Size) -> (usize, usize) {
        let back = |at: usize, side: usize| at.checked_sub(self as usize).unwrap_or(side - 1);
        (back(x, size.width), back(y, size.height))
    }
}

/// Wraps a cell that may lie just past the right or the bottom edge, without dividing.
#[inline]
pub(super) fn on_torus((x, y): (usize, usize), size: Size) -> (usize, usize) {
    let wrapped = |at: usize, side: usize| if at == side { 0 } else { at };
    (wrapped(x, size.width), wrapped(y, size.height))
}

#[derive(Clone, Copy)]
pub(super) struct Tick {
    /// Its place in the batch.
    pub index: u32,
    pub parity: Parity,
    pub toss: Toss,
}

impl Tick {
    /// The `count` ticks that follow tick number `done`.
    pub fn batch(coins: &Coins, done: u64, count: u32) -> Vec<Self> {
        let tick = |index| {
            let number = done + 1 + u64::from(index);
            Self { index, parity: Parity::of(number), toss: coins.toss(number) }
        };
        (0..count).map(tick).collect()
    }
}

/// A particle turned to ice. Counts, colours and stops are all worked out from these.
#[derive(Clone, Copy)]
pub(crate) struct Freeze {
    pub x: u32,
    pub y: u32,
    /// The tick's place in its batch.
    pub tick: u32,
}
