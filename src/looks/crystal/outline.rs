//! Traces the outlines of a shape, by marching squares.

use std::collections::BTreeMap;

use crate::grid::Size;
use crate::picture::Polyline;

/// A sample's column and row, which may lie just outside the shape's box.
type Sample = (isize, isize);

/// Closed lines round the places where `coverage` passes half, in samples from the top left corner.
pub(super) fn outlines(size: Size, coverage: impl Fn(usize, usize) -> u8) -> Vec<Polyline> {
    let (width, height) = (size.width as isize, size.height as isize);
    let level = |(x, y): Sample| {
        let is_in_box = (0..width).contains(&x) && (0..height).contains(&y);
        f32::from(if is_in_box { coverage(x as usize, y as usize) } else { 0 }) - 127.5
    };

    // An outline crosses between a sample inside and one outside. Each crossing leads to the next.
    let mut next = BTreeMap::<[Sample; 2], [Sample; 2]>::new();
    for (x, y) in (-1..height).flat_map(|y| (-1..width).map(move |x| (x, y))) {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        let inside = corners.map(|corner| level(corner) > 0.0);
        for out in (0..4).filter(|&at| !inside[at] && inside[(at + 3) % 4]) {
            let back_in = (out + 1..).find(|at| inside[at % 4]).unwrap_or(out);
            let crossing = |inner: usize, outer: usize| [corners[inner % 4], corners[outer % 4]];
            next.insert(crossing(out + 3, out), crossing(back_in, back_in + 3));
        }
    }

    let point = |[inner, outer]: [Sample; 2]| {
        let share = level(inner) / (level(inner) - level(outer));
        [(inner.0, outer.0), (inner.1, outer.1)]
            .map(|(from, to)| from as f32 + 0.5 + (to - from) as f32 * share)
    };
    let mut lines = Vec::new();
    while let Some((_, second)) = next.pop_first() {
        lines.push(std::iter::successors(Some(second), |at| next.remove(at)).map(point).collect());
    }
    lines
}
