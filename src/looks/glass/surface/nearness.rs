//! How near each part of the pane is to ice, and when that ice came.

use crate::grid::Size;
use crate::looks::glass::growth::Growth;
use crate::looks::glass::pane::Pane;
use crate::looks::layer::{Border, Layer};

/// A `Nearness` for each square unit.
pub(super) fn survey(pane: &Pane, Growth { ridges, fog_reach, .. }: &Growth) -> Layer<5> {
    const FAR: f32 = 1e4;
    const BREATH_LEAD: f32 = 0.16;
    let size @ Size { width, height } = pane.samples(1.0);
    let mut nearest = Layer { size, samples: vec![[FAR, 1.0]; size.area()] };
    let mut amounts = Layer::<1>::new(size);
    for ridge in ridges.iter().filter(|ridge| pane.border.holds(pane.shares(ridge.ends[1]))) {
        let [across, down] = pane.shares(ridge.ends[1]);
        let index = |share: f64, side: usize| ((share + 64.0) * side as f64) as usize % side;
        let at = index(down, height) * width + index(across, width);
        nearest.samples[at] = [0.0, nearest.samples[at][1].min(ridge.times[1])];
        amounts.samples[at][0] +=
            (ridge.ends[1] - ridge.ends[0]).length() * (ridge.radii[0] + ridge.radii[1]);
    }
    // The second round carries distances across the wrap.
    for forwards in [true, false, true, false] {
        spread(&mut nearest, forwards, pane.border);
    }

    let fog = nearest.blurred(5.0, pane.border);
    let reach = fog_reach.max(0.1);
    let (nearest, close) = (nearest.blurred(1.6, pane.border), amounts.blurred(1.5, pane.border));
    let wide = close.blurred(4.0, pane.border);
    let joined = nearest.samples.iter().zip(wide.samples).zip(fog.samples);
    let samples = joined.map(|((&[distance, time], [ice]), [fog_distance, fog_time])| {
        let ahead = (fog_distance / reach).min(1.0);
        let breath_time = (fog_time - BREATH_LEAD).max(0.5 * fog_time) + BREATH_LEAD * ahead / 2.0;
        [distance, time, ice, (1.0 - ahead) * (1.0 - ahead), breath_time]
    });
    Layer { size, samples: samples.collect() }
}

/// One pass of a chamfer distance transform. Each distance carries its time along.
fn spread(Layer { size, samples }: &mut Layer<2>, forwards: bool, border: Border) {
    let Size { width, height } = *size;
    let beside = |at: usize, side: usize, is_after: bool| {
        border.index(at as isize + if is_after { 1 } else { -1 }, side)
    };
    let in_turn = |side: usize| (0..side).map(move |at| if forwards { at } else { side - 1 - at });
    for y in in_turn(height) {
        let row = y * width;
        let last_row = beside(y, height, !forwards) * width;
        for x in in_turn(width) {
            let behind = beside(x, width, !forwards);
            let ahead = beside(x, width, forwards);
            for (from, length) in [
                (row + behind, 1.0),
                (last_row + x, 1.0),
                (last_row + behind, 1.4),
                (last_row + ahead, 1.4),
            ] {
                let [distance, time] = samples[from];
                if distance + length < samples[row + x][0] {
                    samples[row + x] = [distance + length, time];
                }
            }
        }
    }
}
