//! The tail of a run: when few particles are left, follow them instead of sweeping the grid.
//!
//! A turn does not depend on what a neighborhood holds, so a particle's path depends only on the
//! coins and the ice. Each lane of a vector walks one particle, and the history is the same.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::planes::Planes;
use super::tick::{Freeze, Parity, Tick, on_torus};
use super::vicinity::{SAFE_TICKS, Vicinity};
use crate::frost::coins::Coins;
use crate::grid::{Bitmap, Size};

/// The lists are padded to whole vectors with walkers that nobody looks at.
const MAX_LANES: usize = 16;

/// Places are counted from the corner of the next tick's first neighborhood, so their lowest
/// bits say which corner of its own neighborhood a particle is in.
#[derive(Clone)]
pub(super) struct Particles {
    size: Size,
    coins: Coins,
    next_parity: Parity,
    /// For each parity, the neighborhoods that hold ice, laid out as their coins are.
    icy: [Vec<u32>; 2],
    vicinity: Vicinity,
    count: usize,
    /// For `safe_ticks` more ticks, only this many particles can freeze, and they come first.
    near: usize,
    safe_ticks: usize,
    xs: Vec<u32>,
    /// From the top of the particle's strip.
    ys: Vec<u32>,
    /// Which bit stands for the particle's neighborhood, in `icy` and among the coins. Its lowest
    /// three bits are the strip.
    addresses: Vec<u32>,
}

impl Particles {
    pub fn new(planes: &Planes, ice: &Bitmap, next_parity: Parity) -> Self {
        let mut particles = Self {
            size: planes.kernel.size,
            coins: planes.kernel.coins,
            next_parity,
            icy: [Parity::Aligned, Parity::Offset].map(|parity| planes.icy(parity)),
            vicinity: Vicinity::new(ice.size()),
            count: 0,
            near: 0,
            safe_ticks: 0,
            xs: Vec::new(),
            ys: Vec::new(),
            addresses: Vec::new(),
        };
        ice.ones().for_each(|cell| _ = particles.vicinity.add_ice(cell));
        planes.vapor().ones().for_each(|cell| particles.add(cell));
        let padded = particles.count.next_multiple_of(MAX_LANES);
        particles.lists().into_iter().for_each(|list| list.resize(padded, 0));
        particles
    }

    pub fn vapor(&self) -> Bitmap {
        let mut vapor = Bitmap::new(self.size);
        for (x, y) in (0..self.count).map(|particle| self.cell_of(particle)) {
            vapor.set(x, y, true);
        }
        vapor
    }

    pub fn run(&mut self, level: Level, ticks: &[Tick]) -> Vec<Freeze> {
        let mut freezes = Vec::new();
        dispatch!(level, simd => for tick in ticks {
            self.freeze(tick, &mut freezes);
            self.walk(simd, tick);
        });
        freezes
    }

    #[inline(always)]
    fn freeze(&mut self, tick: &Tick, freezes: &mut Vec<Freeze>) {
        if self.safe_ticks == 0 {
            self.put_near_first();
        }
        self.safe_ticks -= 1;

        let mut unchecked = self.near;
        while let Some(particle) = self.last_touching_ice(unchecked) {
            let (x, y) = self.cell_of(particle);
            self.mark_icy((x, y));
            freezes.push(Freeze { x: x as u32, y: y as u32, tick: tick.index });
            (self.near, self.count) = (self.near - 1, self.count - 1);
            self.swap(particle, self.near);
            self.swap(self.near, self.count);
            unchecked = particle;
        }
    }

    /// Most are where they were last time, so few are moved and the branches are easy to guess.
    #[inline(never)]
    fn put_near_first(&mut self) {
        let (mut near, mut far) = (0, self.count);
        let is_near = |this: &Self, particle| this.vicinity.is_near(this.cell_of(particle));
        loop {
            near = (near..far).find(|&particle| !is_near(self, particle)).unwrap_or(far);
            let Some(stray) = (near..far).rfind(|&particle| is_near(self, particle)) else { break };
            self.swap(near, stray);
            far = stray;
        }
        (self.near, self.safe_ticks) = (near, SAFE_TICKS);
    }

    #[inline(never)]
    fn last_touching_ice(&self, among: usize) -> Option<usize> {
        let icy = &self.icy[self.next_parity as usize][..];
        let is_icy = |&address: &u32| icy[address as usize / 32] >> (address % 32) & 1 == 1;
        self.addresses[..among].iter().rposition(is_icy)
    }

    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, tick: &Tick) {
        let splat = |value: usize| S::u32s::splat(simd, value as u32);
        let zero = splat(0);
        let strips = self.coins.strips;
        let last_x = splat(self.size.width - 1);
        let last_strip = splat(strips.count - 1);
        let last_long_y = splat(2 * strips.lines - 1);
        let short = splat(strips.short.into());
        let last_y = |strip: S::u32s| last_long_y - ((short >> strip & 1) << 1);
        let bytes_per_line = 4 * self.coins.words_per_line as u32;

        let (lanes, count) = (S::u32s::LEN, self.count);
        let [xs, ys, addresses] = self.lists();
        let xs = xs[..count.next_multiple_of(lanes)].chunks_exact_mut(lanes);
        for ((xs, ys), addresses) in
            xs.zip(ys.chunks_exact_mut(lanes)).zip(addresses.chunks_exact_mut(lanes))
        {
            let (x, y) = (S::u32s::from_slice(simd, xs), S::u32s::from_slice(simd, ys));
            let address = S::u32s::from_slice(simd, addresses);
            let strip = address & 7;

            let coins = tick.toss.hash::<S>(tick.toss.counters::<S>(address >> 5));
            let clockwise = coins >> (address & 31);
            // Clockwise goes sideways from the top left and bottom right, where x and y agree.
            let sideways = (clockwise ^ x ^ y) & 1;
            let x = x ^ sideways;
            let y = y ^ sideways ^ 1;

            // The next tick's corners lie one cell further on, or one cell back again.
            let (x, y, strip) = if tick.parity == Parity::Aligned {
                let leaves = y.simd_eq(zero);
                let above = strip.simd_eq(zero).select(last_strip, strip - 1);
                let x = x.simd_eq(zero).select(last_x, x - 1);
                (x, leaves.select(last_y(above), y - 1), leaves.select(above, strip))
            } else {
                let leaves = y.simd_eq(last_y(strip));
                let below = strip.simd_eq(last_strip).select(zero, strip + 1);
                let x = x.simd_eq(last_x).select(zero, x + 1);
                (x, leaves.select(zero, y + 1), leaves.select(below, strip))
            };

            x.store_slice(xs);
            y.store_slice(ys);
            (((y >> 1) * bytes_per_line + (x >> 1)) << 3 | strip).store_slice(addresses);
        }
        self.next_parity = tick.parity.other();
    }

    #[inline(always)]
    fn lists(&mut self) -> [&mut Vec<u32>; 3] {
        [&mut self.xs, &mut self.ys, &mut self.addresses]
    }

    fn swap(&mut self, one: usize, other: usize) {
        self.lists().into_iter().for_each(|list| list.swap(one, other));
    }

    /// Only the other parity needs it: in this one the neighborhood is icy already.
    fn mark_icy(&mut self, cell: (usize, usize)) {
        let parity = self.next_parity.other();
        let (x, y) = parity.align(cell, self.size);
        let address = self.coins.address(x, y);
        self.icy[parity as usize][address / 32] |= 1 << (address % 32);
        if self.vicinity.add_ice(cell) {
            self.safe_ticks = 0;
        }
    }

    fn add(&mut self, cell: (usize, usize)) {
        let (x, y) = self.next_parity.align(cell, self.size);
        let address = self.coins.address(x, y);
        let values = [x, y - 2 * self.coins.strips.first_row(address % 8), address];
        self.lists().into_iter().zip(values).for_each(|(list, value)| list.push(value as u32));
        self.count += 1;
    }

    #[inline(always)]
    fn cell_of(&self, particle: usize) -> (usize, usize) {
        let offset = self.next_parity as usize;
        let top = 2 * self.coins.strips.first_row(self.addresses[particle] as usize % 8);
        let x = self.xs[particle] as usize;
        let y = top + self.ys[particle] as usize;
        on_torus((x + offset, y + offset), self.size)
    }
}
