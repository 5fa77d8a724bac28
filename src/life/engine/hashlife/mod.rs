//! HashLife: squares of cells that recur, in space or in time, are run only once.
//!
//! A square's *future* is its middle, a quarter of its side in ticks later. It follows from those of
//! nine overlapping squares of half the side, and then of four made from the results.
//!
//! ```text
//!   store      every distinct square, with the futures found so far
//!   quadtree   one pattern, apart from any store
//!   convert    between those two, and from cells
//! ```
//!
//! A step may stop part of the way, for want of time or room. Its futures are remembered, so asking
//! again carries on from there. Garbage is collected only then, when no id is on the stack.

mod convert;
mod quadtree;
mod store;

use std::sync::{Arc, Weak};

pub(crate) use self::convert::{Square, SquareBuilder};
pub(crate) use self::quadtree::{DistinctSquare, MAX_LEVEL, Quadtree};
use self::store::{Id, LEAF_LEVEL, Quarters, Store, UNKNOWN, block_at};
use super::LifeKernel;
use crate::error::{Error, Result};
use crate::memory;

/// The most memory that the store takes.
const BUDGET: usize = 1200 << 20;

pub(crate) struct HashLife {
    kernel: LifeKernel,
    store: Store,
    budget: usize,
    /// The tree that was last read or made, with its id in the store.
    last: (Weak<Quadtree>, Id),
    /// How many more futures this attempt may work out.
    allowance: u64,
    /// After an attempt has stopped: what it was working on, and about how far it had got.
    in_use: Vec<Id>,
    share_done: f64,
}

pub(crate) struct Attempt {
    /// The pattern after the step, or else the share of the step that is done.
    pub outcome: Result<Arc<Quadtree>, f64>,
    /// In futures worked out, or as much time.
    pub work: u64,
}

impl HashLife {
    pub fn new(kernel: LifeKernel) -> Self {
        Self::with_budget(kernel, BUDGET)
    }

    pub(super) fn with_budget(kernel: LifeKernel, budget: usize) -> Self {
        Self {
            kernel,
            store: Store::default(),
            budget,
            last: (Weak::new(), 0),
            allowance: 0,
            in_use: Vec::new(),
            share_done: 0.0,
        }
    }

    /// Tries to run two to the power of `step` ticks, with about this much work at most.
    pub fn attempt(&mut self, tree: &Arc<Quadtree>, step: u32, allowance: u64) -> Result<Attempt> {
        let mut work = 0;
        if !self.last.0.ptr_eq(&Arc::downgrade(tree)) {
            memory::ensure(4 * tree.bytes() as u64, "running the pattern", "use a smaller one")?;
            self.last = (Arc::downgrade(tree), self.store.import(tree));
            work += tree.squares() / 4;
        }
        self.allowance = allowance;
        let outcome = loop {
            // Cells spread at most one a tick, so they cannot leave the middle of so large a square.
            let level = (tree.level + 2).max(step + 3);
            let root = (tree.level..level).fold(self.last.1, |id, _| self.store.padded(id));
            (self.in_use, self.share_done) = (vec![self.last.1], 0.0);
            if let Some(future) = self.future(root, level, step) {
                let (later, id) = self.store.export(future, level - 1);
                let later = Arc::new(later);
                self.last = (Arc::downgrade(&later), id);
                work += later.squares() / 4;
                break Ok(later);
            } else if !self.store.is_tight() {
                break Err(self.share_done);
            } else if !self.store.try_to_grow(self.budget) {
                self.collect_garbage()?;
                break Err(self.share_done);
            }
        };
        Ok(Attempt { outcome, work: work + allowance - self.allowance })
    }

    fn collect_garbage(&mut self) -> Result<()> {
        self.store.collect_garbage(&mut self.in_use);
        self.last.1 = self.in_use[0];
        if self.store.is_tight() {
            return Err(Error::run(
                "the pattern is past the limit: it is too intricate for this process's memory, or for 1,200 MiB",
            ));
        }
        Ok(())
    }

    /// None if it had to stop.
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32, step: u32) -> Option<Id> {
        let node = &self.store.nodes.items[id as usize];
        let known = match node.steps {
            _ if step + 2 == level || id == 0 => node.futures[0],
            [recent, _] if u32::from(recent) == step => node.futures[1],
            [_, older] if u32::from(older) == step => node.futures[2],
            _ => UNKNOWN,
        };
        if known == UNKNOWN { self.work_out(id, level, step) } else { Some(known) }
    }

    fn work_out(&mut self, id: Id, level: u32, step: u32) -> Option<Id> {
        if self.allowance == 0 || self.store.is_tight() {
            return None;
        }
        self.allowance -= 1;
        let quarters = self.store.quarters(id);
        let future = if level == LEAF_LEVEL + 1 {
            self.run_leaves(quarters, 1 << step)
        } else {
            self.run_in_two_halves(quarters, level, step)?
        };
        let node = &mut self.store.nodes.items[id as usize];
        if step + 2 == level {
            node.futures[0] = future;
        } else {
            (node.futures, node.steps) =
                ([node.futures[0], future, node.futures[1]], [step as u8, node.steps[0]]);
        }
        Some(future)
    }

    /// For a step that is less than the most, the first half takes no time.
    #[inline(always)]
    fn run_in_two_halves(
        &mut self,
        quarters @ [nw, ne, sw, se]: Quarters,
        level: u32,
        step: u32,
    ) -> Option<Id> {
        let parts = self.store.sixteenths(quarters);
        let is_most = step + 2 == level;
        let part = |row, column| block_at(&parts, row, column);
        let step = step.min(level - 3);
        let mut nine = [0; 9];
        let mut halfway = [[0; 3]; 3];
        if is_most {
            let [north, west, middle, east, south] =
                self.store.join_all([part(0, 1), part(1, 0), part(1, 1), part(1, 2), part(2, 1)]);
            nine = [nw, north, ne, west, middle, east, sw, south, se];
            self.futures(&nine, halfway.as_flattened_mut(), level - 1, step, 0)?;
        } else {
            (0..9).for_each(|at| {
                halfway[at / 3][at % 3] = self.middle(part(at / 3, at % 3), level - 1)
            });
        }

        let part = |row, column| block_at(&halfway, row, column);
        let four = self.store.join_all([part(0, 0), part(0, 1), part(1, 0), part(1, 1)]);
        let mut ends = [0; 4];
        if self.futures(&four, &mut ends, level - 1, step, if is_most { 9 } else { 0 }).is_none() {
            self.in_use.extend(nine.iter().chain(halfway.as_flattened()));
            return None;
        }
        Some(self.store.join(ends))
    }

    /// `done` is how many futures came before these, on the way to that of the larger square.
    #[inline(always)]
    fn futures(
        &mut self,
        ids: &[Id],
        futures: &mut [Id],
        level: u32,
        step: u32,
        done: usize,
    ) -> Option<()> {
        for (at, &id) in ids.iter().enumerate() {
            let Some(future) = self.future(id, level, step) else {
                self.in_use.extend(ids.iter().chain(&*futures));
                let count = if ids.len() + done == 4 { 4.0 } else { 13.0 };
                self.share_done = ((done + at) as f64 + self.share_done) / count;
                return None;
            };
            futures[at] = future;
        }
        Some(())
    }

    fn middle(&mut self, quarters: Quarters, level: u32) -> Id {
        match quarters {
            [0, 0, 0, 0] => 0,
            _ if level == LEAF_LEVEL + 1 => self.run_leaves(quarters, 0),
            _ => self.store.join(block_at(&self.store.sixteenths(quarters), 1, 1)),
        }
    }

    /// The middle of four leaves, after at most 16 ticks.
    fn run_leaves(&mut self, quarters: Quarters, ticks: usize) -> Id {
        let leaves = [0, 1, 2, 3].map(|at| self.store.cells(quarters[at]));
        let middle = super::square::run(self.kernel, leaves, ticks);
        self.store.leaf(&middle)
    }
}
