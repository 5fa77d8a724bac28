//! The tree, redrawn as a snowflake.
//!
//! Its longest branch is straightened into an arm. The branches off that become straight limbs at
//! 60°, and so do theirs, as far as there is room. That is one twelfth, which is mirrored and turned.
//!
//! ```text
//!            ╱ ╱           The arm runs along x, and its limbs stay below the line at 30°,
//!       ╲   ╱─╱─  ╱        where the next twelfth begins.
//!   ·────╲─╱─╱───╱─╱───
//! ```
//!
//! Lengths are in units, of which an arm has [`ARM`].

use super::noise::Rng;
use super::vec2::Vec2;
use crate::frost::Crystal;
use crate::picture::View;

pub(super) const ARM: f32 = 60.0;
pub(super) const SIN_60: f32 = 0.866_025_4;
const ALONG: Vec2 = Vec2 { x: 1.0, y: 0.0 };
const SIXTH_OF_A_TURN: Vec2 = Vec2 { x: 0.5, y: SIN_60 };
/// Square to the line at 30°, and pointing towards the arm.
const FROM_MIRROR: Vec2 = Vec2 { x: 0.5, y: -SIN_60 };

pub(super) struct Flake {
    /// The arm comes first, and each limb after the one that it stands on.
    pub limbs: Vec<Limb>,
    /// How far up the arm the hexagon in the middle reaches.
    pub plate: f32,
    /// The side of the hexagon at its tip, or 0.
    pub tip_plate: f32,
    /// From 0 for a fine fern to 1 for broad blades.
    pub breadth: f32,
    pub cells_per_unit: f32,
    /// In cells.
    pub middle: Vec2,
}

pub(super) struct Limb {
    pub foot: Vec2,
    pub heading: Vec2,
    /// For each whole unit from its foot to its tip, the tick on which it got there.
    pub ticks: Vec<u64>,
    /// The limb that it stands on, and how many units along that.
    pub stand: Option<(usize, usize)>,
    /// 0 for the arm, 1 for a limb on that, and so on.
    pub rank: usize,
    /// Whether it is part of the outline of a plate.
    pub is_ring: bool,
}

/// For each cell of a tree: its children, and how many cells its longest line of descendants has.
struct Lines<'a> {
    tree: &'a Crystal,
    children: Vec<Vec<usize>>,
    lengths: Vec<usize>,
}

impl<'a> Lines<'a> {
    fn of(tree: &'a Crystal) -> Self {
        let count = tree.cells().len();
        let (mut children, mut lengths) = (vec![Vec::new(); count], vec![1; count]);
        for (number, cell) in tree.cells().iter().enumerate().rev() {
            if let Some(parent) = cell.parent() {
                children[parent].push(number);
                lengths[parent] = lengths[parent].max(lengths[number] + 1);
            }
        }
        Self { tree, children, lengths }
    }

    fn longest_from(&self, first: usize) -> Vec<usize> {
        let next = |&cell: &usize| {
            self.children[cell].iter().copied().max_by_key(|&child| self.lengths[child])
        };
        std::iter::successors(Some(first), next).collect()
    }

    /// The ticks of a line, spread over this many units.
    fn ticks(&self, line: &[usize], units: usize, earliest: u64) -> Vec<u64> {
        let tick =
            |unit: usize| self.tree.cells()[line[unit * (line.len() - 1) / units.max(1)]].tick();
        (0..=units).map(|unit| tick(unit).max(earliest)).collect()
    }

    /// Each branch off a line, as its place from 0 to 1 and its first cell. The longest come first.
    fn branches_off(&self, line: &[usize]) -> Vec<(f32, usize)> {
        let mut branches = Vec::new();
        for (at, pair) in line.windows(2).enumerate() {
            let others = self.children[pair[0]].iter().filter(|&&child| child != pair[1]);
            branches.extend(others.map(|&child| (usize::MAX - self.lengths[child], at, child)));
        }
        branches.sort_unstable();
        branches
            .into_iter()
            .map(|(_, at, child)| (at as f32 / (line.len() - 1) as f32, child))
            .collect()
    }
}

impl Flake {
    /// It is centred in this view, and lies whole within its picture.
    pub fn new(tree: &Crystal, seed: u64, view: View) -> Self {
        const SHARE_OF_PICTURE: f32 = 0.44;
        let (lines, mut rng) = (Lines::of(tree), Rng::new(seed, "flake"));
        let side = view.picture.width.min(view.picture.height) as f32 / view.pixels_per_cell();
        let line = lines.longest_from(0);
        let ticks = lines.ticks(&line, if line.len() > 1 { ARM as usize } else { 0 }, 0);
        let arm = Limb {
            foot: Vec2::default(),
            heading: ALONG,
            ticks,
            stand: None,
            rank: 0,
            is_ring: false,
        };
        let breadth = rng.share();
        let mut flake = Self {
            plate: (rng.within([0.07, 0.2 + 0.2 * breadth]) * arm.length()).round(),
            tip_plate: if breadth > 0.5 && line.len() > 1 && rng.share() < 0.7 {
                (3.0 + 4.5 * breadth * rng.share()).round()
            } else {
                0.0
            },
            breadth,
            limbs: vec![arm],
            cells_per_unit: SHARE_OF_PICTURE * side / ARM,
            middle: Vec2::from(tree.size().sides().map(|side| side as f32 / 2.0)),
        };
        for share in [1.0, 0.55] {
            flake.add_ring((share * flake.plate) as usize);
        }
        flake.add_tip_plate();
        flake.add_limbs(&lines, line, &mut rng);
        flake
    }

    /// The room that a limb keeps round it.
    pub fn gap(&self) -> f32 {
        1.9 + 3.6 * self.breadth * self.breadth
    }

    fn add_ring(&mut self, at: usize) {
        let (at, arm) = (at - at % 2, &self.limbs[0]);
        let ticks = Vec::from_iter((0..=at / 2).map(|unit| arm.ticks[at + unit / 2]));
        let heading = SIXTH_OF_A_TURN.turned(SIXTH_OF_A_TURN);
        let ring = Limb {
            foot: ALONG * at as f32,
            heading,
            ticks,
            stand: Some((0, at)),
            rank: 1,
            is_ring: true,
        };
        self.limbs.extend((at >= 4).then_some(ring));
    }

    fn add_tip_plate(&mut self) {
        let side = self.tip_plate as usize;
        let first = self.limbs[0].ticks.len() - 1 - 2 * side;
        let (mut foot, mut stand) = (ALONG * first as f32, (0, first));
        let headings = [SIXTH_OF_A_TURN, ALONG, Vec2 { y: -SIN_60, ..SIXTH_OF_A_TURN }];
        for (part, heading) in headings.into_iter().enumerate().filter(|_| side > 0) {
            let ticks = Vec::from_iter(
                (0..=side).map(|unit| self.limbs[0].ticks[first + (part * side + unit) * 2 / 3]),
            );
            self.limbs.push(Limb {
                foot,
                heading,
                ticks,
                stand: Some(stand),
                rank: 1,
                is_ring: true,
            });
            (foot, stand) = (foot + heading * self.tip_plate, (self.limbs.len() - 1, side));
        }
    }

    /// The limbs of one rank all have their room before any of the next.
    fn add_limbs(&mut self, lines: &Lines, arm: Vec<usize>, rng: &mut Rng) {
        const RANKS: usize = 3;
        let (fullness, gap) = (rng.within([0.5, 1.15]), self.gap());
        // A low power evens out the lengths of the tree's branches, and a high one keeps them apart.
        let power = rng.within([0.5, 0.95]);
        let gain = (0.2 + 1.3 * power) * rng.within([0.75, 1.2]) * ARM
            / libm::powf(arm.len() as f32, power);
        let mut waiting = std::collections::VecDeque::from([(0, arm)]);
        while let Some((parent, line)) = waiting.pop_front() {
            for (place, first) in lines.branches_off(&line) {
                let stem = &self.limbs[parent];
                let at = (place * stem.length()).round();
                let (foot, rank, earliest) =
                    (stem.foot + stem.heading * at, stem.rank + 1, stem.ticks[at as usize]);
                let own = lines.longest_from(first);
                let natural = gain * libm::powf(own.len() as f32, power) / (rank as f32).sqrt();
                let wanted =
                    natural.min(fullness * (stem.length() - at) / if rank > 1 { 1.2 } else { 1.0 });
                let left = SIXTH_OF_A_TURN;
                let headings =
                    [left, Vec2 { y: -left.y, ..left }].map(|turn| stem.heading.turned(turn));
                // The arm's other side is its mirror image.
                for heading in headings.into_iter().take(if rank == 1 { 1 } else { 2 }) {
                    let units = self.room(
                        parent,
                        foot,
                        heading,
                        wanted,
                        if rank == 1 { 1.25 * gap } else { 0.8 * gap },
                    );
                    if units as f32 >= 0.8 + 0.6 * gap
                        && (rank > 1 || (self.plate..ARM - 2.0 * self.tip_plate).contains(&at))
                    {
                        let (ticks, stand) =
                            (lines.ticks(&own, units, earliest), Some((parent, at as usize)));
                        waiting.extend(
                            (rank < RANKS && units > 4).then(|| (self.limbs.len(), own.clone())),
                        );
                        self.limbs.push(Limb { foot, heading, ticks, stand, rank, is_ring: false });
                    }
                }
            }
        }
    }

    /// How many units a limb can grow before it comes within `gap` of another, or of a mirror image.
    fn room(&self, parent: usize, foot: Vec2, heading: Vec2, wanted: f32, gap: f32) -> usize {
        // Between the arms it keeps further in, so that they stand out.
        let is_inside =
            |point: Vec2| point.dot(FROM_MIRROR) > 0.5 * gap && point.x + 0.9 * point.y < ARM + 0.5;
        let is_free = |&unit: &usize| {
            let point = foot + heading * unit as f32;
            let is_clear = |(number, limb): (usize, &Limb)| {
                let is_opposite = (limb.foot - foot).length() < 2.0 * gap
                    && limb.stand.is_some_and(|stand| stand.0 == parent)
                    && limb.heading.dot(heading) < 0.0;
                number == parent || is_opposite || limb.distance_to(point) > gap
            };
            is_inside(point) && self.limbs.iter().enumerate().all(is_clear)
        };
        (1..=wanted as usize).take_while(is_free).count()
    }

    /// A point of the twelfth, in cells from the middle, in each of the twelve. An arm points up.
    pub fn copies(&self, point: Vec2) -> impl Iterator<Item = Vec2> {
        let up = Vec2 { x: 0.0, y: -self.cells_per_unit };
        let turns =
            std::iter::successors(Some(up), |turn| Some(turn.turned(SIXTH_OF_A_TURN))).take(6);
        turns.flat_map(move |turn| {
            [point, Vec2 { y: -point.y, ..point }].map(|point| point.turned(turn))
        })
    }

    /// The point of the twelfth that shows at this one, which is in cells.
    #[inline]
    pub fn folded(&self, point: Vec2) -> Vec2 {
        let offset = (point - self.middle) * self.cells_per_unit.recip();
        let mut point = Vec2 { x: offset.y.abs(), y: offset.x.abs() };
        point = point - FROM_MIRROR * (2.0 * point.dot(FROM_MIRROR).min(0.0));
        Vec2 { y: point.y.abs(), ..point }
    }
}

impl Limb {
    pub fn length(&self) -> f32 {
        (self.ticks.len() - 1) as f32
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        let offset = point - self.foot;
        (offset - self.heading * offset.dot(self.heading).clamp(0.0, self.length())).length()
    }
}
