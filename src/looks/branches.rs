//! The tree, smoothed into curves.
//!
//! A cell's *mass* is itself and all its descendants. Its *main child* is the one with the most
//! mass at the end, so a branch is a chain of main children.

use std::sync::Arc;

use super::flake::{ARM, Flake};
use super::layer::Border;
use crate::frost::{Crystal, IceCell};
use crate::grid::Size;
use crate::parallel;

/// Few passes look like lightning, and many like frost.
const SMOOTHING_PASSES: usize = 100;

pub(super) type Vector = [f32; 2];

pub(super) struct Branches {
    pub tree: Arc<Crystal>,
    /// How many cells are starting ice. They come first.
    pub roots: usize,
    pub main_children: Vec<Option<u32>>,
    pub final_masses: Vec<u32>,
    /// How far smoothing moved each cell. Working in offsets makes the wrap harmless.
    offsets: Vec<Vector>,
    /// How many times each cell's branch has gone round the torus. Empty if the drawing wraps too.
    turns: Vec<[i32; 2]>,
    /// In a snowflake, the first of the cells that each is a copy of, and whether it lies on a plate.
    originals: Vec<(u32, bool)>,
    /// How far apart cells are drawn.
    pub scale: f32,
}

impl Branches {
    pub fn new(tree: Arc<Crystal>, border: Border) -> Self {
        let mut branches = Self::unsmoothed(tree);
        if border != Border::Wrap {
            branches.count_turns();
        }
        branches.smooth();
        branches
    }

    /// With a cell for each unit of each limb, in all twelve places.
    pub fn of_flake(flake: &Flake, grid: Size) -> Self {
        // Each has its tick first, and then its limb and its unit, so that parents sort first.
        let mut joints = Vec::new();
        for (number, limb) in flake.limbs.iter().enumerate() {
            joints.extend(
                limb.ticks
                    .iter()
                    .enumerate()
                    .skip(1)
                    .map(|(unit, &tick)| (tick.max(1), number, unit)),
            );
        }
        joints.sort_unstable();
        let mut firsts = Vec::from_iter(flake.limbs.iter().map(|limb| vec![0; limb.ticks.len()]));
        let (mut links, mut offsets, mut originals) =
            (vec![(0, None)], vec![[-0.5; 2]], vec![(0, true)]);
        for (tick, number, unit) in joints {
            let (limb, first) = (&flake.limbs[number], links.len() as u32);
            let (stem, before) = limb.stand.filter(|_| unit == 1).unwrap_or((number, unit - 1));
            let (stem, before) =
                flake.limbs[stem].stand.filter(|_| before == 0).unwrap_or((stem, before));
            firsts[number][unit] = first;
            // An arm is its own mirror image.
            let copies = (0..).zip(flake.copies(limb.foot + limb.heading * unit as f32));
            for (copy, point) in copies.step_by(if number == 0 { 2 } else { 1 }) {
                let parent = if before == 0 {
                    0
                } else {
                    firsts[stem][before] + if stem == 0 { copy / 2 } else { copy }
                };
                links.push((tick, Some(parent)));
                offsets.push([point.x - 0.5, point.y - 0.5]);
                let is_plate = limb.is_ring
                    || (number == 0
                        && !(flake.plate..=ARM - 2.0 * flake.tip_plate)
                            .contains(&(unit as f32 - 0.5)));
                originals.push((first, is_plate));
            }
        }
        let tree = Crystal::from_links(grid, links.into_iter());
        Self { offsets, originals, scale: flake.cells_per_unit, ..Self::unsmoothed(tree.into()) }
    }

    fn unsmoothed(tree: Arc<Crystal>) -> Self {
        let cells = tree.cells();
        let final_masses = masses(cells, |_| true);
        let mut main_children = vec![None; cells.len()];
        for (child, cell) in cells.iter().enumerate() {
            let Some(main) = cell.parent().map(|parent| &mut main_children[parent]) else {
                continue;
            };
            if main.is_none_or(|main: u32| final_masses[child] > final_masses[main as usize]) {
                *main = Some(child as u32);
            }
        }
        let roots = tree.count_at(0);
        let offsets = vec![[0.0; 2]; cells.len()];
        Self {
            tree,
            roots,
            main_children,
            final_masses,
            offsets,
            turns: Vec::new(),
            originals: Vec::new(),
            scale: 1.0,
        }
    }

    /// Each pass moves a cell halfway to the midpoint of its parent and its main child. Tips and
    /// starting ice stay put.
    fn smooth(&mut self) {
        let links = |(number, cell): (usize, &IceCell)| {
            let parent = cell.parent()?;
            let child = self.main_children[number]? as usize;
            let (back, on) = (self.step(number, parent), self.step(number, child));
            Some((parent as u32, child as u32, [back[0] + on[0], back[1] + on[1]]))
        };
        let links: Vec<_> = self.tree.cells().iter().enumerate().map(links).collect();
        const CELLS_A_TASK: usize = 1 << 14;
        let mut moved = self.offsets.clone();
        for _ in 0..SMOOTHING_PASSES {
            let offsets = &self.offsets;
            parallel::map(
                moved
                    .chunks_mut(CELLS_A_TASK)
                    .zip(offsets.chunks(CELLS_A_TASK))
                    .zip(links.chunks(CELLS_A_TASK)),
                |((moved, own), links)| {
                    for ((moved, own), link) in moved.iter_mut().zip(own).zip(links) {
                        let Some((parent, child, steps)) = *link else { continue };
                        let (parent, child) = (offsets[parent as usize], offsets[child as usize]);
                        *moved = [0, 1].map(|axis| {
                            own[axis] / 2.0 + (steps[axis] + parent[axis] + child[axis]) / 4.0
                        });
                    }
                },
            );
            std::mem::swap(&mut self.offsets, &mut moved);
        }
    }

    fn count_turns(&mut self) {
        let cells = self.tree.cells();
        for cell in cells {
            let crossing =
                |from: usize, to: usize| i32::from(from > to + 1) - i32::from(to > from + 1);
            let turns = cell.parent().map_or([0; 2], |parent| {
                let [right, down] = self.turns[parent];
                let from = cells[parent];
                [right + crossing(from.x(), cell.x()), down + crossing(from.y(), cell.y())]
            });
            self.turns.push(turns);
        }
    }

    /// From one cell to another that touches it, perhaps across the wrap.
    fn step(&self, from: usize, to: usize) -> Vector {
        let (from, to) = (self.tree.cells()[from], self.tree.cells()[to]);
        [(from.x(), to.x()), (from.y(), to.y())].map(|(from, to)| match to as f32 - from as f32 {
            step @ -1.0..=1.0 => step,
            wrapped => -wrapped.signum(),
        })
    }

    /// Where a cell is drawn. It may be a little off the grid, or far off if the drawing does not wrap.
    pub fn point(&self, number: usize) -> [f64; 2] {
        let cell = self.tree.cells()[number];
        let [right, down] = self.offsets[number];
        let point =
            [cell.x() as f64 + 0.5 + f64::from(right), cell.y() as f64 + 0.5 + f64::from(down)];
        let [width, height] = self.tree.size().sides();
        let turns = self.turns.get(number);
        turns.map_or(point, |&[across, down]| {
            [point[0] + f64::from(across) * width, point[1] + f64::from(down) * height]
        })
    }

    /// From where a cell is drawn to where its parent is.
    pub fn to_parent(&self, number: usize) -> Vector {
        let parent = self.tree.cells()[number].parent().unwrap_or(number);
        let step = self.step(number, parent);
        [0, 1].map(|axis| step[axis] + self.offsets[parent][axis] - self.offsets[number][axis])
    }

    /// What is left to chance is drawn for this cell, so that copies stay alike.
    pub fn original(&self, number: usize) -> usize {
        self.originals.get(number).map_or(number, |&(first, _)| first as usize)
    }

    pub fn is_on_plate(&self, number: usize) -> bool {
        self.originals.get(number).is_some_and(|&(_, is_plate)| is_plate)
    }

    /// The share of all that freezes which has frozen when there are `count` cells.
    pub fn share_frozen(&self, count: usize) -> f32 {
        count.saturating_sub(self.roots) as f32 / (self.offsets.len() - self.roots).max(1) as f32
    }
}

/// The mass of each of the first cells of a tree, when only some of them have frozen.
pub(super) fn masses(cells: &[IceCell], has_frozen: impl Fn(usize) -> bool) -> Vec<u32> {
    let mut masses: Vec<u32> = (0..cells.len()).map(|number| has_frozen(number).into()).collect();
    for (number, cell) in cells.iter().enumerate().rev() {
        if let Some(parent) = cell.parent() {
            masses[parent] += masses[number];
        }
    }
    masses
}

pub(super) fn moved(point: [f64; 2], by: Vector) -> [f64; 2] {
    [point[0] + f64::from(by[0]), point[1] + f64::from(by[1])]
}
