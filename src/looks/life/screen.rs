//! Life for a terminal.

use super::ages::Ages;
use crate::error::Result;
use crate::grid::{Rect, Size};
use crate::life::World;
use crate::looks::{Characters, Painter, Shot, Squares};
use crate::picture::{Colors, View};

/// No terminal shows more cells across than this.
const MOST_CELLS: i64 = 1024;
/// On the open plane, a window shows up to this many cells beyond a film's picture.
const MARGIN: i64 = 128;
/// The focus stays put while the middle of the live cells is this near.
const SLACK: i64 = 6;

pub(crate) struct Screen {
    ages: Ages,
    margin: i64,
    focus: Option<[i64; 2]>,
}

impl Screen {
    pub fn new(colors: &Colors, View { area, .. }: View, is_open: bool) -> Self {
        let [across, down] =
            [area.width(), area.height()].map(|side| (side - MOST_CELLS).max(0) / 2);
        let middle = Rect::new(
            area.left + across,
            area.top + down,
            area.width() - 2 * across,
            area.height() - 2 * down,
        );
        let margin = if is_open { MARGIN } else { 0 };
        Self { ages: Ages::new(colors, middle.with_margin(margin)), margin, focus: None }
    }

    /// Moves the focus by up to a cell, towards the middle of the live cells of the picture.
    fn follow(&mut self, world: &World) -> [usize; 2] {
        let (mut sums, mut count) = ([0; 2], 0);
        world.space.for_each_cell_in(self.ages.area.with_margin(-self.margin), |x, y| {
            (sums, count) = ([sums[0] + x as i64, sums[1] + y as i64], count + 1);
        });
        let Size { width, height } = self.ages.cells.size;
        let resting = self.focus.unwrap_or([width as i64 / 2, height as i64 / 2]);
        let goal = if count == 0 { resting } else { sums.map(|sum| sum / count + self.margin) };
        let step = |from: i64, to: i64| from + ((to - from) / SLACK).signum();
        let focus = self.focus.map_or(goal, |[x, y]| [step(x, goal[0]), step(y, goal[1])]);
        self.focus.insert(focus).map(|at| at as usize)
    }
}

impl Painter<World, Characters> for Screen {
    fn paint(&mut self, world: &World, shot: &Shot) -> Result<Characters> {
        let squares = Some(Squares {
            focus: self.follow(world),
            caption: format!("tick {}   {} alive", shot.tick, world.population()),
        });
        let Ages { cells, palette, trail, .. } = &self.ages;
        let mut glyphs = vec![b'-'; 1 + usize::from(*trail)];
        glyphs.resize(palette.colors.len(), b'*');
        let margin = self.margin as usize;
        Ok(Characters { cells: cells.clone(), margin, palette: palette.clone(), glyphs, squares })
    }

    fn observe(&mut self, world: &World, view: View) {
        self.ages.record(world, view.area.centered_in(self.ages.cells.size));
    }

    fn memory(&self, _: &Shot) -> u64 {
        self.ages.memory()
    }

    fn close_loop(&mut self, first: View) {
        self.ages.area = first.area.centered_in(self.ages.cells.size);
    }
}
