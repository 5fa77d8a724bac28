//! Rime up close: a tile of crystals that are too small to grow one by one.

use std::f32::consts::TAU;

use crate::grid::Size;
use crate::looks::layer::{Border, Layer};
use crate::looks::noise::Rng;
use crate::looks::vec2::Vec2;

const SIDE: usize = 512;
/// From a crystal to its shadow, in samples.
const SHADOW: Vec2 = Vec2 { x: 0.8, y: 1.3 };
const CRUST: usize = 0;
const SPECKS: usize = 1;

/// Its samples are each a `Crust`.
pub(super) fn tile(rng: &mut Rng) -> Layer<4> {
    const SCRATCHES: usize = 90;
    let mut tile = Layer::new(Size { width: SIDE, height: SIDE });
    let anywhere = |rng: &mut Rng| Vec2 { x: rng.share(), y: rng.share() } * SIDE as f32;
    for (kind, count) in [(CRUST, 30_000), (SPECKS, 2_000)] {
        (0..count).for_each(|_| add_crystal(&mut tile, kind, anywhere(rng), rng));
    }
    // A cloth has left fine scratches in two directions, and crystals gather along them.
    let wipes = [(); 2].map(|()| TAU * rng.share());
    for scratch in 0..SCRATCHES {
        let mut point = anywhere(rng);
        let crowding = rng.factor(0.5);
        let mut angle = wipes[usize::from(scratch % 4 == 0)] + 0.05 * rng.normal();
        let curl = 0.0006 * rng.factor(0.5);
        for _ in 0..(130.0 * rng.factor(0.5)) as usize {
            let step = rng.within([0.2, 3.0]) / crowding;
            angle += curl * step;
            point = point + Vec2::from_angle(angle) * step;
            add_crystal(&mut tile, SPECKS, point + rng.vector(0.5), rng);
        }
    }
    tile
}

fn add_crystal(tile: &mut Layer<4>, kind: usize, middle: Vec2, rng: &mut Rng) {
    let along = Vec2::from_angle(TAU * rng.share()) * 0.7;
    let light = 0.3 * rng.factor(0.9);
    let steps = (1.5 * rng.factor(0.65)) as i32;
    for step in -steps..=steps {
        let point = middle + along * step as f32;
        let taper = 1.0 - step.abs() as f32 / (steps + 1) as f32;
        for (channel, point, amount) in [(kind, point, light), (kind + 2, point + SHADOW, 0.5)] {
            let value = std::array::from_fn(|at| if at == channel { amount * taper } else { 0.0 });
            tile.add([point.x, point.y].map(|at| f64::from(at) / SIDE as f64), value, Border::Wrap);
        }
    }
}
