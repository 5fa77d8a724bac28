//! What the feathers grow on: the tree's heavier branches, smoothed until they sweep.

use super::weather::Weather;
use crate::frost::{Crystal, IceCell};
use crate::looks::Subject;
use crate::looks::branches::Branches;
use crate::looks::glass::pane::Pane;
use crate::looks::glass::tuning::STEM_MASS;
use crate::looks::noise::Rng;
use crate::looks::vec2::Vec2;

/// Past this much crowding, stems are rare and stars are small, which leaves room for rime.
pub(super) const CROWDED: f32 = 0.8;

/// A cell of the tree.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    pub point: Vec2,
    pub time: f32,
    /// How much ice grew from here on, in square units.
    pub mass: f32,
}

/// A stem that stands on the starting ice.
pub(super) struct Trunk {
    pub foot: Vec2,
    pub heading: Vec2,
    pub is_on_border: bool,
    pub slowness: f32,
}

pub(super) struct Skeleton {
    pub trunks: Vec<Trunk>,
    /// How far the longest of those reaches.
    pub depth: f32,
    /// The time at which the run stops. A finished pane's is 1.
    pub stop: f32,
    /// Each starts on the stem that it branches from, and runs on past the edge of the pane.
    pub stems: Vec<Vec<Joint>>,
    /// The other cells. Any may become a star.
    pub seeds: Vec<Joint>,
    /// The time that a stem takes to grow one unit.
    pub pace: f32,
}

impl Skeleton {
    pub fn new(subject: &Subject, pane: &Pane) -> Self {
        let whole = subject.sequel.as_ref().map(|sequel| {
            Branches::new(Crystal::new(&subject.start.ice, 0, &sequel.history).into(), pane.border)
        });
        let branches = whole.as_ref().unwrap_or_else(|| subject.branches(pane.border));
        let recording = subject.sequel.as_ref().unwrap_or(subject.recorded());
        let (cells, per_cell) = (branches.tree.cells(), pane.cells_per_unit.recip());
        let mass = |number: usize| branches.final_masses[number] as f32 * per_cell * per_cell;
        let weather = Weather::new(&branches.tree);
        let node = |number: usize, point: Vec2| {
            let time = recording.progress(cells[number].tick()) as f32;
            Joint {
                point,
                time: weather.delayed(number, time, pane.climate(point).lag),
                mass: mass(number),
            }
        };
        let is_heavy = |number: usize, point: Vec2| {
            let climate = pane.climate(point);
            mass(number)
                > STEM_MASS
                    * libm::expf(climate.scale + 3.0 * (climate.crowding - CROWDED).max(0.0))
        };

        let (mut stems, mut seeds, mut rng) =
            (Vec::new(), Vec::new(), Rng::new(pane.seed, "seeds"));
        let (mut trunks, mut depth) = (Vec::new(), 0f32);
        // For each cell on a stem, how far smoothing has moved it.
        let mut moves: Vec<Option<Vec2>> = vec![None; cells.len()];
        for (number, cell) in cells.iter().enumerate() {
            if moves[number].is_some() {
                continue;
            }
            let point = Vec2::from(branches.point(number).map(|at| at as f32)) * per_cell;
            let foot = cell
                .parent()
                .and_then(|parent| moves[parent].or((parent < branches.roots).then(Vec2::default)));
            let Some(foot) = foot.filter(|_| mass(number) > 4.0 && is_heavy(number, point)) else {
                if rng.share() < star_share(subject, cell, per_cell * per_cell) {
                    seeds.push(node(number, point));
                }
                continue;
            };

            let next = |&number: &usize| branches.main_children[number].map(|child| child as usize);
            let chain = Vec::from_iter(std::iter::successors(Some(number), next));
            let back = |number: usize| Vec2::from(branches.to_parent(number)) * per_cell;
            let mut path = vec![point + back(number)];
            chain.iter().for_each(|&number| path.push(path[path.len() - 1] - back(number)));
            let stride = pane.cells_per_unit.round() as usize;
            let smooth = smoothed(path.iter().copied().step_by(stride).collect(), foot);
            (1..)
                .zip(&chain)
                .for_each(|(at, &number)| moves[number] = Some(smooth[at / stride] - path[at]));

            let numbers = cell.parent().into_iter().chain(chain).step_by(stride);
            let mut stem =
                Vec::from_iter(numbers.zip(smooth).map(|(number, point)| node(number, point)));
            stem[0].mass = mass(number);
            (1..stem.len()).for_each(|at| stem[at].time = stem[at].time.max(stem[at - 1].time));
            if let Some(root) = cell.parent().filter(|&parent| parent < branches.roots) {
                let (foot, chord) = (stem[0].point, stem[stem.len() - 1].point - stem[0].point);
                let is_on_border =
                    branches.tree.size().has_on_border(cells[root].x(), cells[root].y());
                trunks.push(Trunk {
                    foot,
                    heading: chord.unit(),
                    is_on_border,
                    slowness: weather.slowness[root],
                });
                depth = depth.max(chord.length());
            }
            stems.push(stem);
        }
        Self {
            trunks,
            depth,
            stop: recording.progress(subject.recorded().last_tick) as f32,
            stems,
            seeds,
            pace: (1.5 / (longest_branch(branches) as f32 * per_cell)).min(0.04),
        }
    }
}

/// How likely a cell of this area is to become a star, if there is room for one.
fn star_share(subject: &Subject, cell: &IceCell, area: f32) -> f32 {
    let start = &subject.start.ice;
    let (x, y) = (cell.x(), cell.y());
    let has_neighbor = || start.get(x ^ 1, y) || start.get(x, y ^ 1);
    match cell.tick() {
        0 if subject.hides_start_at(x, y) => 0.0,
        // Inside a starting shape, few stars leave each other room to be feathers.
        0 if has_neighbor() => 0.008 * area,
        0 => 1.0,
        _ => 0.5 * area,
    }
}

/// In cells, from a root to a tip.
fn longest_branch(branches: &Branches) -> u32 {
    let mut lengths = Vec::new();
    for cell in branches.tree.cells() {
        lengths.push(cell.parent().map_or(0, |parent| lengths[parent] + 1));
    }
    lengths.into_iter().max().unwrap_or(0)
}

/// The tip stays put, and the first point moves by `foot`, with the stem that it stands on.
fn smoothed(mut path: Vec<Vec2>, foot: Vec2) -> Vec<Vec2> {
    let count = path.len();
    for (at, point) in path.iter_mut().enumerate() {
        *point = *point + foot * (1.0 - at as f32 / count as f32);
    }
    for _ in 0..(count * count / 30).min(120) {
        for at in 1..count - 1 {
            path[at] = (path[at - 1] + path[at + 1]) * 0.25 + path[at] * 0.5;
        }
    }
    path
}
