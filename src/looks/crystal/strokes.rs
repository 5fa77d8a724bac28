//! The strokes that stand for one cell of ice.

use super::CrystalArt;
use super::ink::Stroke;
use super::style::{self, START_TONE, Weight};
use crate::looks::branches::{Vector, moved};
use crate::looks::flake::SIN_60;
use crate::picture::View;
use crate::random::mix;

/// A cell's weight where it joins its parent, and where its children join it.
pub(super) type Weights = [Weight; 2];

#[derive(Clone, Copy)]
pub(super) struct Strokes<'a> {
    pub art: &'a CrystalArt<'a>,
    pub view: View,
}

/// A stroke in cells, from a cell's own point.
struct Shape {
    ends: [Vector; 2],
    radii: [f32; 2],
    opacity: f32,
    highlight: f32,
}

impl Strokes<'_> {
    /// Pixels for a cell's worth of width. On a crowded picture it is more than a cell is, since
    /// true widths would fade to nothing.
    pub fn width_scale(self) -> f32 {
        const CROWDED: f32 = 2.0;
        let scale = self.view.pixels_per_cell() * self.art.branches.scale;
        scale.max((scale * CROWDED).sqrt())
    }

    /// A line to the cell's parent, and a barb on either side of it.
    pub fn of_branch(self, number: usize, weights: Weights, strokes: &mut Vec<Stroke>) {
        let CrystalArt { branches, style, .. } = self.art;
        let [base, tip] = weights.map(|weight| style.pen(weight));
        let back = branches.to_parent(number);
        let point = branches.point(number);
        let tone = style::tone(branches.share_frozen(number));
        let sheen = style::sheen(back);
        let line = Shape {
            ends: [back, [0.0; 2]],
            radii: [base.radius, tip.radius],
            opacity: (base.opacity * (0.8 + 0.35 * sheen)).min(1.0),
            highlight: (base.highlight + 0.25 * sheen * sheen).min(1.0),
        };
        self.add(point, tone, line, strokes);

        // On a crowded picture barbs would only fill the gaps.
        let visibility = (self.view.pixels_per_cell() * branches.scale / 1.6).min(1.0);
        if weights[0] > Weight::of(1) && !branches.is_on_plate(number) {
            // A barb has its final length from the start, and fades in as its branch grows past it.
            let grown = style.pen(Weight::of(branches.final_masses[number])).barb_length;
            let maturity = (base.barb_length / grown) * (base.barb_length / grown);
            for side in [-1.0, 1.0] {
                let barb = self.barb(number, back, side);
                let opacity = visibility * maturity * barb.opacity;
                self.add(point, style::barb_tone(tone), Shape { opacity, ..barb }, strokes);
            }
        }
    }

    /// Real frost is feathered with needles that lean towards the tip, too fine for any grid.
    fn barb(self, number: usize, back: Vector, side: f32) -> Shape {
        let CrystalArt { branches, subject, .. } = self.art;
        // At 42°, or on a snowflake at 60° and alike on both sides.
        let (sin, cos, hand) =
            if subject.is_snowflake { (SIN_60, 0.5, false) } else { (0.669, 0.743, side > 0.0) };
        let random = mix(2 * branches.original(number) as u64 + u64::from(hand))
            .to_le_bytes()
            .map(|byte| f32::from(byte) / 255.0);
        let longest =
            self.art.style.pen(Weight::of(self.art.branches.final_masses[number])).barb_length;
        let length = longest * (1.0 - 0.55 * random[0]) * branches.scale;
        let forward = back.map(|value| {
            -value * length / (back[0] * back[0] + back[1] * back[1]).sqrt().max(1e-3)
        });
        let out = [
            cos * forward[0] - side * sin * forward[1],
            side * sin * forward[0] + cos * forward[1],
        ];
        let foot = back.map(|value| value * random[1]);
        Shape {
            ends: [foot, [foot[0] + out[0], foot[1] + out[1]]],
            radii: [0.25, 0.01].map(|radius| radius * self.art.subject.thickness),
            opacity: 0.23 + 0.22 * style::sheen(out),
            highlight: 0.0,
        }
    }

    /// Starting ice is a dot, joined to the starting ice beside and below it.
    pub fn of_root(self, number: usize, strokes: &mut Vec<Stroke>) {
        let start = &self.art.start;
        let cell = self.art.branches.tree.cells()[number];
        let wrapped = |at: usize, step: f32, side: usize| {
            (at + side).wrapping_add_signed(step as isize) % side
        };
        let is_ice = |[right, down]: Vector| {
            start.get(
                wrapped(cell.x(), right, start.size().width),
                wrapped(cell.y(), down, start.size().height),
            )
        };
        if !is_ice([0.0; 2]) {
            return;
        }
        let mut add = |ends, radius| {
            let shape = Shape { ends, radii: [radius; 2], opacity: 1.0, highlight: 0.0 };
            self.add(self.art.branches.point(number), START_TONE, shape, strokes);
        };
        let steps = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [-1.0, 1.0]];
        steps.into_iter().filter(|&step| is_ice(step)).for_each(|step| add([[0.0; 2], step], 0.3));
        if steps[..4].iter().all(|&step| is_ice(step)) {
            add([[0.5; 2]; 2], 1.0);
        }
    }

    fn add(self, point: [f64; 2], tone: u16, shape: Shape, strokes: &mut Vec<Stroke>) {
        let Shape { ends, radii, opacity, highlight } = shape;
        let radii = radii.map(|radius| radius * self.width_scale());
        let furthest = ends.as_flattened().iter().fold(0f32, |most, value| most.max(value.abs()));
        let reach = furthest + (radii[0] + 1.0) / self.view.pixels_per_cell();
        strokes.extend(self.art.subject.border.copies(self.view, point, reach.into()).map(
            |point| {
                let ends = ends.map(|end| self.view.to_pixels(moved(point, end)));
                Stroke { ends, radii, opacity, highlight, tone }
            },
        ));
    }
}
