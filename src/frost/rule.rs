//! The frost rule in its plain form, a byte a cell. Every fast path is tested against this.

#![cfg_attr(not(test), allow(dead_code, reason = "only tests run the rule in this form"))]

use super::coins::{Coins, MULTIPLIERS, Toss};

/// What a cell holds. It displays as the quiz prints it: a space, `.` or `*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing.
    Vacuum,
    /// A particle that wanders.
    Vapor,
    /// A particle that has frozen, and never moves again.
    Ice,
}

impl Cell {
    pub(crate) fn character(self) -> u8 {
        b" .*"[self as usize]
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        char::from(self.character()).fmt(formatter)
    }
}

/// Runs tick number `tick`, counted from 1, on a torus whose rows are `width` cells long.
pub(crate) fn tick(cells: &mut [Cell], width: usize, tick: u64, coins: &Coins) {
    let height = cells.len() / width;
    let toss = coins.toss(tick);
    let first = if tick % 2 == 1 { 0 } else { 1 };
    for top in (first..height).step_by(2) {
        for left in (first..width).step_by(2) {
            let right = if left + 1 == width { 0 } else { left + 1 };
            let bottom = if top + 1 == height { 0 } else { top + 1 };
            let clockwise = [(left, top), (right, top), (right, bottom), (left, bottom)];
            let places = clockwise.map(|(x, y)| y * width + x);

            let [a, b, c, d] = places.map(|place| cells[place]);
            let after = if [a, b, c, d].contains(&Cell::Ice) {
                [a, b, c, d].map(|cell| if cell == Cell::Vapor { Cell::Ice } else { cell })
            } else if turns_clockwise(toss, coins.address(left, top)) {
                [d, a, b, c]
            } else {
                [b, c, d, a]
            };

            for (place, cell) in places.into_iter().zip(after) {
                cells[place] = cell;
            }
        }
    }
}

/// One neighborhood's coin.
pub(crate) fn turns_clockwise(toss: Toss, address: usize) -> bool {
    let word = (address / 32) as u32;
    let mut hash = word.wrapping_mul(toss.stride).wrapping_add(toss.start);
    hash = (hash ^ (hash >> 16)).wrapping_mul(MULTIPLIERS[0]);
    hash = (hash ^ (hash >> 15) ^ toss.salt).wrapping_mul(MULTIPLIERS[1]);
    (hash ^ (hash >> 16)) >> (address % 32) & 1 == 1
}
