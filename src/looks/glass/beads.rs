//! The beads of water that a thaw leaves. Each shows the scene small and upside down, and then dries.

use image::RgbaImage;

use super::pane::Pane;
use super::thaw::{MENISCUS, Thaw};
use super::water::{on_bead, scene_at};
use crate::light::{self, SRGB};
use crate::looks::easing::{lerp, smoothstep};
use crate::looks::noise::Rng;
use crate::looks::vec2::Vec2;
use crate::picture::View;

/// In pixels, and in the thaw's time.
#[derive(Clone, Copy)]
pub(super) struct Bead {
    middle: Vec2,
    radius: f32,
    times: [f32; 2],
    /// How far it runs down before it dries.
    run: f32,
}

impl Bead {
    pub fn all(thaw: &Thaw, pane: &Pane, view: View) -> Vec<Self> {
        const BEADS_PER_AREA: f32 = 0.03;
        let mut rng = Rng::new(pane.seed, "beads");
        let (grid, scale) =
            (view.grid_size().sides(), view.pixels_per_cell() * pane.cells_per_unit);
        let bead = |_| {
            let place = [rng.share(), rng.share()].map(f64::from);
            let [time, ice] = thaw.layer.at(place, pane.border);
            let radius = rng.factor(0.5).min(3.4);
            let life = 0.3 * radius.sqrt() * rng.factor(0.2);
            let run = if radius > 2.0 { 60.0 * rng.share() } else { 0.0 };
            // They gather where the ice was deep.
            let chance = ice * smoothstep([-2.0, 1.5], pane.finish_at(place).depth);
            (rng.share() < chance && pane.bareness(pane.point(place)) == 0.0).then(|| Self {
                middle: view.to_pixels([place[0] * grid[0], place[1] * grid[1]]).into(),
                radius: radius * scale,
                times: [time - MENISCUS, (time + life).min(0.99)],
                run: run * scale,
            })
        };
        (0..(BEADS_PER_AREA * pane.size.x * pane.size.y) as usize)
            .filter_map(bead)
            .flat_map(Self::with_trail)
            .collect()
    }

    /// One that runs leaves smaller ones behind it.
    fn with_trail(self) -> impl Iterator<Item = Self> {
        const TRAIL_SIZES: [f32; 5] = [0.3, 0.45, 0.25, 0.35, 0.2];
        let count = (self.run / (1.3 * self.radius)) as u32;
        let trail = (0..count).map(move |number| {
            let age = (number as f32 + 0.5) / count as f32;
            let radius = self.radius * TRAIL_SIZES[number as usize % TRAIL_SIZES.len()];
            Self {
                middle: self.middle_at(age),
                radius,
                times: [lerp(self.times, age), self.times[1]],
                run: 0.0,
            }
        });
        trail.chain([self])
    }

    fn middle_at(&self, age: f32) -> Vec2 {
        let fallen = self.run * age * lerp([0.3, 1.0], age);
        self.middle
            + Vec2 { x: 0.5 * self.radius * libm::sinf(fallen / (5.0 * self.radius)), y: fallen }
    }

    pub fn draw(&self, now: f32, picture: &mut RgbaImage, scene: &RgbaImage) {
        let age = (now - self.times[0]) / (self.times[1] - self.times[0]);
        if !(0.0..1.0).contains(&age) {
            return;
        }
        let radius =
            self.radius * (smoothstep([0.0, 0.08], age) * smoothstep([1.0, 0.45], age)).sqrt();
        let middle = self.middle_at(age);
        let height = radius * if self.run > 0.0 { 1.35 } else { 1.05 };
        let span = |middle: f32, reach: f32, side: u32| {
            ((middle - reach - 0.5) as u32).min(side)..((middle + reach + 1.5) as u32).min(side)
        };
        for y in span(middle.y, height, picture.height()) {
            for x in span(middle.x, radius, picture.width()) {
                let offset = Vec2 { x: x as f32 + 0.5, y: y as f32 + 0.5 } - middle;
                let mut slope = Vec2 { x: offset.x / radius, y: offset.y / height };
                // Its weight makes it wider below.
                slope.x *= 1.0 + 0.12 * (1.0 - slope.y);
                let cover = ((1.0 - slope.length()) * radius + 0.5).min(1.0).min(radius);
                if cover > 0.0 {
                    // It shows seven of its radii of the scene.
                    let seen = scene_at(scene, middle - slope * (7.0 * self.radius));
                    let water = on_bead(seen, slope, radius);
                    let pixel = &mut picture[(x, y)].0;
                    *pixel = SRGB.encode(light::mix(SRGB.decode(*pixel), water, cover));
                }
            }
        }
    }
}
