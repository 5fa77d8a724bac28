//! The finished crystal as long strokes that follow its branches.

use std::collections::BTreeMap;

use super::CrystalArt;
use super::outline::outlines;
use super::strokes::Strokes;
use super::style::Weight;
use crate::grid::Size;
use crate::light::{self, SRGB};
use crate::looks::branches::moved;
use crate::looks::overlay::Overlay;
use crate::picture::{Color, Drawing, Paint, Polyline, View};

/// How many colours the strokes have, from the oldest to the newest.
const AGES: f32 = 24.0;

/// Strokes with the same weight and age have the same width and colour.
type Kind = (Weight, u8);

impl CrystalArt<'_> {
    pub fn drawing(&self, view: View) -> Drawing {
        let size = view.picture;
        let mut kinds = BTreeMap::<Kind, Vec<Polyline>>::new();
        for (kind, points) in self.chains() {
            let reach = points.len() as f64 * 2.0 + 4.0;
            for first in self.subject.border.copies(view, points[0], reach) {
                let shift = [first[0] - points[0][0], first[1] - points[0][1]];
                let line = points
                    .iter()
                    .map(|point| view.to_pixels([point[0] + shift[0], point[1] + shift[1]]));
                kinds.entry(kind).or_default().extend(clipped(&line.collect::<Polyline>(), size));
            }
        }

        let width_scale = Strokes { art: self, view }.width_scale();
        let paint = |(weight, age): Kind| {
            let pen = self.style.pen(weight);
            let color = SRGB.opaque(self.style.color(f32::from(age) / AGES));
            let [red, green, blue, _] =
                SRGB.encode(light::mix(color, self.style.highlight, 0.7 * pen.highlight));
            Paint::Stroke { color: [red, green, blue], width: 2.0 * pen.radius * width_scale }
        };
        let mut layers: Vec<_> =
            kinds.into_iter().map(|(kind, lines)| (paint(kind), lines)).collect();
        layers.extend(self.starting_shapes(view));

        let colors = &self.style.colors;
        let background = (!colors.transparent).then_some(colors.background);
        Drawing { size, precision: view.pixels_per_cell() / 20.0, background, layers }
    }

    /// Each branch, cut where its width has fallen by a step. A chain starts at its parent's point,
    /// and runs on past the edge of the grid instead of wrapping.
    fn chains(&self) -> impl Iterator<Item = (Kind, Vec<[f64; 2]>)> {
        let branches = self.branches;
        // A branch gains a step of width as its mass quadruples.
        let class = |number: usize| (branches.final_masses[number].ilog2() / 2).max(1);
        let next = move |number: &usize| {
            branches.main_children[*number]
                .map(|child| child as usize)
                .filter(|&child| class(child) == class(*number))
        };
        let is_first = move |&number: &usize| {
            let parent = branches.tree.cells()[number].parent();
            parent.is_some_and(|parent| parent < branches.roots || next(&parent) != Some(number))
        };
        (0..branches.final_masses.len()).filter(is_first).map(move |first| {
            let cells: Vec<usize> = std::iter::successors(Some(first), next).collect();
            let mut points = vec![moved(branches.point(first), branches.to_parent(first))];
            for &number in &cells {
                points.push(moved(
                    points[points.len() - 1],
                    branches.to_parent(number).map(|step| -step),
                ));
            }
            let middle = cells[cells.len() / 2];
            let last = cells[cells.len() - 1];
            // A pen cannot taper, so it stops short of a tip.
            if branches.final_masses[last] == 1 {
                points[cells.len()] =
                    moved(points[cells.len()], branches.to_parent(last).map(|step| 0.6 * step));
            }
            let weight = Weight::of((3 << branches.final_masses[middle].ilog2()) / 2);
            ((weight, (branches.share_frozen(middle) * AGES).round() as u8), points)
        })
    }

    fn starting_shapes(&self, view: View) -> Option<(Paint, Vec<Polyline>)> {
        let colors = &self.style.colors;
        let color = colors.ice_color.map_or(Some(self.style.lettering), Color::rgb)?;
        let lines = outlines(self.start.size(), |x, y| u8::from(self.start.get(x, y)) * 255);
        let in_pixels = |line: Polyline| {
            line.into_iter().map(|point| view.to_pixels(point.map(f64::from))).collect()
        };
        let lines = lines.into_iter().map(in_pixels);
        Some((
            Paint::Fill { color },
            lines.chain(self.overlays(view).iter().flat_map(outlines_of)).collect(),
        ))
    }
}

fn outlines_of(Overlay { corner, pixels }: &Overlay) -> Vec<Polyline> {
    let size = Size { width: pixels.width() as usize, height: pixels.height() as usize };
    let mut lines = outlines(size, |x, y| pixels[(x as u32, y as u32)][3]);
    for point in lines.iter_mut().flatten() {
        *point = [point[0] + corner[0] as f32, point[1] + corner[1] as f32];
    }
    lines
}

/// The parts of a line that are in the picture. A plotter would draw the rest on the table.
fn clipped(line: &[[f32; 2]], size: Size) -> Vec<Polyline> {
    let sides = [size.width as f32, size.height as f32];
    let mut parts = Vec::<Polyline>::new();
    let mut is_joined = false;
    for pair in line.windows(2) {
        let from = pair[0];
        let along = [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]];
        let (mut enters, mut leaves) = (0f32, 1f32);
        for axis in [0, 1] {
            // Dividing by no movement gives infinities, which keep or drop the whole step.
            let [one, other] = [0.0, sides[axis]].map(|border| (border - from[axis]) / along[axis]);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        }
        let at = |share: f32| [from[0] + along[0] * share, from[1] + along[1] * share];
        match parts.last_mut() {
            _ if enters >= leaves => {}
            Some(part) if is_joined => part.push(at(leaves)),
            _ => parts.push(vec![at(enters), at(leaves)]),
        }
        is_joined = enters < leaves && leaves == 1.0;
    }
    parts
}
