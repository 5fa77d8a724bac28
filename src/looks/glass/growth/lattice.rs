//! Where needles compete for room. It is tied to the pane, so every resolution shows the same frost.

use crate::grid::Size;
use crate::looks::glass::pane::Pane;
use crate::looks::glass::tuning::MOST_REACH;
use crate::looks::layer::Border;
use crate::looks::noise::samples;
use crate::looks::vec2::Vec2;

const SPACING: f32 = 1.0 / 3.0;

/// The number of the needle that took each site, or 0.
pub(super) struct Lattice {
    size: Size,
    per_unit: Vec2,
    owners: Vec<u32>,
}

impl Lattice {
    /// It always wraps. If the pane does not, a gap keeps what leaves one side from the other.
    pub fn new(pane: &Pane) -> Self {
        let gap = if pane.border == Border::Wrap { 0.0 } else { 2.0 * MOST_REACH };
        let sides = pane.size + Vec2 { x: gap, y: gap };
        let size = samples(sides, SPACING);
        let per_unit = Vec2 { x: size.width as f32 / sides.x, y: size.height as f32 / sides.y };
        Self { size, per_unit, owners: vec![0; size.area()] }
    }

    #[inline]
    fn site(&self, point: Vec2) -> usize {
        let wrapped = |place: f32, side: usize| match place as i32 {
            at if place >= 0.0 && (at as usize) < side => at as usize,
            at => (at - i32::from(place < 0.0)).rem_euclid(side as i32) as usize,
        };
        wrapped(point.y * self.per_unit.y, self.size.height) * self.size.width
            + wrapped(point.x * self.per_unit.x, self.size.width)
    }

    #[inline]
    pub fn owner(&self, point: Vec2) -> u32 {
        self.owners[self.site(point)]
    }

    /// Takes the free sites within `radius` to either side of a needle's tip.
    #[inline]
    pub fn claim(&mut self, tip: Vec2, heading: Vec2, radius: f32, owner: u32) {
        let steps = (2.0 * radius / SPACING) as i32 + 1;
        for step in 0..=steps {
            let site = self.site(
                tip + heading.perpendicular()
                    * ((step as f32 - 0.5 * steps as f32) * 0.8 * SPACING),
            );
            if self.owners[site] == 0 {
                self.owners[site] = owner;
            }
        }
    }
}
