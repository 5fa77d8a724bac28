//! Life's colours: live cells by their age, and dead ones by how lately they lived.
//!
//! A shade counts up from the newborn's while its cell lives, and down to 0 through the trail once
//! it is dead. So it depends on only the last few ticks, whichever ticks are filmed.

use super::camera::Camera;
use crate::life::{Edges, World};
use crate::picture::{Colors, Palette, Raster, blend};
use crate::scene::Characters;

#[derive(Clone, Copy)]
struct Scheme {
    trail: u8,
    ages: u8,
}

impl Scheme {
    fn of(colors: &Colors) -> Self {
        // A trail fades to the background's colour, so without one it would be a ghost.
        let trail = if colors.by_age && !colors.transparent { 6 } else { 0 };
        Self { trail, ages: if colors.by_age { 8 } else { 1 } }
    }
}

fn palette(colors: &Colors) -> Palette {
    let Scheme { trail, ages } = Scheme::of(colors);
    let mut palette = Palette::new(colors, 2);
    for freshness in (1..=trail).map(|step| f64::from(step) / f64::from(trail)) {
        let color = colors.along_ramp(1.0 - 0.3 * freshness);
        palette.push(blend(colors.background, color, 0.04 + 0.32 * freshness * freshness));
    }
    for age in 0..ages {
        palette.push(colors.along_ramp((f64::from(age) / f64::from(ages)).sqrt() * 0.85));
    }
    palette
}

pub(super) struct Ages {
    pub shades: Raster,
    pub palette: Palette,
    scheme: Scheme,
    camera: Camera,
    pooling: i64,
}

impl Ages {
    pub fn new(colors: &Colors, camera: Camera, pooling: i64) -> Self {
        Self {
            shades: Raster::new(camera.view(pooling)),
            palette: palette(colors),
            scheme: Scheme::of(colors),
            camera,
            pooling,
        }
    }

    pub fn characters(&self) -> Characters {
        let mut glyphs = vec![b'-'; 1 + usize::from(self.scheme.trail)];
        glyphs.resize(self.palette.colors.len(), b'*');
        Characters { cells: self.shades.clone(), palette: self.palette.clone(), glyphs }
    }

    /// How many ticks in a row must be recorded for the shades to be right.
    pub fn memory(&self) -> u64 {
        (self.scheme.trail + 1).max(self.scheme.ages).into()
    }

    pub fn record(&mut self, world: &World, tick: u64) {
        let (offset, before) =
            (self.camera.offset(tick as i64), self.camera.offset(tick as i64 - 1));
        self.pan((offset.0 - before.0) / self.pooling, (offset.1 - before.1) / self.pooling);

        let Scheme { trail, ages } = self.scheme;
        let old = &self.shades.indices;
        let mut new: Vec<u8> =
            old.iter().map(|&shade| shade.saturating_sub(1).min(trail)).collect();

        let area = self.camera.area.moved(offset);
        let goes_round = offset != (0, 0) && matches!(world.grid(), Some((_, Edges::Wrap)));
        let (pooling, width) = (self.pooling, self.shades.size.width);
        world.for_each_cell(|x, y| {
            let (mut x, mut y) = (x - area.left, y - area.top);
            if goes_round {
                (x, y) = (x.rem_euclid(area.width()), y.rem_euclid(area.height()));
            }
            if (0..area.width()).contains(&x) && (0..area.height()).contains(&y) {
                if pooling > 1 {
                    (x, y) = (x / pooling, y / pooling);
                }
                let index = y as usize * width + x as usize;
                new[index] = (old[index] + 1).clamp(trail + 1, trail + ages);
            }
        });
        self.shades.indices = new;
    }

    /// Slides the shades against the camera's move, so that they stay with their cells.
    fn pan(&mut self, right: i64, down: i64) {
        if (right, down) == (0, 0) {
            return;
        }
        let mut panned = Raster::new(self.shades.size);
        let source = |at: usize, step: i64, side: usize| {
            at.checked_add_signed(step as isize).filter(|&at| at < side)
        };
        for y in 0..panned.size.height {
            let Some(from) = source(y, down, panned.size.height).map(|y| self.shades.row(y)) else {
                continue;
            };
            for (x, shade) in panned.row_mut(y).iter_mut().enumerate() {
                *shade = source(x, right, from.len()).map_or(0, |x| from[x]);
            }
        }
        self.shades = panned;
    }
}
