//! Life with a square for each cell, and lines between them.

use std::sync::Arc;

use super::ages::Ages;
use crate::error::Result;
use crate::grid::Rect;
use crate::life::World;
use crate::life::cycle::Orbit;
use crate::looks::{Painter, Shot};
use crate::picture::{Colors, GridLines, Palette, Picture, Theme, View};

pub(crate) struct CloseUp {
    ages: Ages,
    palette: Arc<Palette>,
    /// The pitch and the palette index of each set of lines.
    lines: Vec<(usize, u8)>,
}

impl CloseUp {
    pub fn new(colors: &Colors, grid: Option<bool>, orbit: Option<Orbit>, view: View) -> Self {
        const LEAST_PIXELS_FOR_LINES: usize = 8;
        let mut lines = Vec::new();
        let by_default =
            view.scale().pixels() >= LEAST_PIXELS_FOR_LINES && colors.theme != Theme::Classic;
        if grid.unwrap_or(by_default) && view.has_room_for_lines() {
            let strength = if colors.theme == Theme::Classic { 0.25 } else { 0.1 };
            lines.push((1, colors.line(strength)));
            // At half a cell a tick, equal lines would seem to shake. Bolder ones show the way.
            let pitch = orbit.and_then(|orbit| bold_pitch(orbit.shift));
            lines.extend(pitch.map(|pitch| (pitch, colors.line(2.2 * strength))));
        }
        let ages = Ages::new(colors, with_room_to_scroll(view.area, &lines));
        let mut palette = ages.palette.clone();
        let are_gaps = super::lines_are_gaps(colors, grid);
        let indexed = |(pitch, color)| (pitch, if are_gaps { 0 } else { palette.push(color) });
        Self { ages, lines: lines.into_iter().map(indexed).collect(), palette: Arc::new(palette) }
    }
}

impl Painter<World> for CloseUp {
    fn paint(&mut self, _: &World, Shot { view, .. }: &Shot) -> Result<Picture> {
        let within = |place: i64, pitch: usize| place.rem_euclid(pitch as i64) as usize;
        let placed = |&(pitch, color)| {
            let through = (within(-view.area.left, pitch), within(-view.area.top, pitch));
            GridLines { pitch, through, color }
        };
        let lines = Vec::from_iter(self.lines.iter().map(placed));
        Ok(view.draw_squares(self.ages.cells.clone(), &self.palette, &lines))
    }

    fn observe(&mut self, world: &World, view: View) {
        self.ages.record(world, with_room_to_scroll(view.area, &self.lines));
    }

    fn memory(&self, _: &Shot) -> u64 {
        self.ages.memory()
    }

    fn close_loop(&mut self, first: View) {
        self.ages.area = with_room_to_scroll(first.area, &self.lines);
    }
}

/// It divides the shift, so that the lines loop when the ship does.
fn bold_pitch((right, down): (i64, i64)) -> Option<usize> {
    let pitch =
        (2..=10).rfind(|pitch| right % pitch == 0 && down % pitch == 0 && (right, down) != (0, 0));
    pitch.map(|pitch| pitch as usize)
}

fn with_room_to_scroll<T>(area: Rect, lines: &[T]) -> Rect {
    let room = i64::from(!lines.is_empty());
    Rect { right: area.right + room, bottom: area.bottom + room, ..area }
}
