//! Runs ticks by whichever way is faster now: sweeping the grid, or following particles.
//!
//! A sweep has its layout in `planes.rs` and `seam.rs`, and its vector kernel in `kernel.rs` and
//! `contacts.rs`. `bands.rs` runs many ticks between rayon joins. `sparse.rs` and `vicinity.rs`
//! follow particles.

mod bands;
mod contacts;
mod kernel;
mod planes;
mod seam;
mod sparse;
#[cfg(test)]
mod tests;
mod tick;
mod vicinity;

use fearless_simd::Level;
pub(super) use tick::Freeze;

use super::Field;
use super::coins::Coins;
use crate::grid::{Bitmap, Size};
use planes::Planes;
use sparse::Particles;
use tick::{Parity, Tick};

/// Choices that change the speed and never the history.
#[derive(Clone, Copy, Debug)]
pub(in crate::frost) struct Tuning {
    pub level: Level,
    pub bands: usize,
    /// Follow particles once there are no more than this many.
    pub sparse_from: u64,
}

impl Tuning {
    pub fn fastest(field: &Field, level: Level) -> Self {
        /// Following one particle costs about as much as sweeping this many cells.
        const CELLS_PER_PARTICLE: usize = 400;
        let bands = bands::worthwhile_count(field.size());
        Self {
            level,
            bands,
            sparse_from: (field.size().area() / CELLS_PER_PARTICLE / bands) as u64,
        }
    }
}

#[derive(Clone)]
pub(in crate::frost) struct Engine {
    tuning: Tuning,
    coins: Coins,
    ticks_done: u64,
    vapor_left: u64,
    ice: Bitmap,
    state: State,
}

#[derive(Clone)]
enum State {
    Dense(Box<Planes>),
    Sparse(Box<Particles>),
}

impl Engine {
    pub fn new(field: &Field, seed: u64, tuning: Tuning) -> Self {
        let coins = Coins::new(seed, field.size().width, field.size().height);
        let state = State::Dense(Box::new(Planes::new(field, coins, tuning.level)));
        Self {
            tuning,
            coins,
            ticks_done: 0,
            vapor_left: field.vapor.count(),
            ice: field.ice.clone(),
            state,
        }
    }

    /// For the ice, the planes with their padding, and the change to following particles.
    pub fn bytes(size: Size) -> u64 {
        let planes = 3 * (size.width / 2 + 2 * kernel::VECTOR_BYTES) * (size.height / 8 + 3);
        planes as u64 + 2 * Bitmap::bytes(size)
    }

    /// Runs `count` ticks, and lists what froze in no particular order.
    pub fn run(&mut self, count: u32) -> Vec<Freeze> {
        if let State::Dense(planes) = &self.state
            && self.vapor_left <= self.tuning.sparse_from
        {
            let next_parity = Parity::of(self.ticks_done + 1);
            self.state = State::Sparse(Box::new(Particles::new(planes, &self.ice, next_parity)));
        }
        let ticks = Tick::batch(&self.coins, self.ticks_done, count);
        let freezes = match &mut self.state {
            State::Dense(planes) => bands::run(planes, self.tuning.bands, &ticks),
            State::Sparse(particles) => particles.run(self.tuning.level, &ticks),
        };
        self.ticks_done += u64::from(count);
        self.vapor_left -= freezes.len() as u64;
        freezes.iter().for_each(|freeze| self.ice.set(freeze.x as usize, freeze.y as usize, true));
        freezes
    }

    pub fn ice(&self) -> &Bitmap {
        &self.ice
    }

    pub fn vapor_left(&self) -> u64 {
        self.vapor_left
    }

    pub fn vapor(&self) -> Bitmap {
        match &self.state {
            State::Dense(planes) => planes.vapor(),
            State::Sparse(particles) => particles.vapor(),
        }
    }
}
