//! The measures of a run, kept up to date one tick at a time.

use super::Field;
use super::crystal::{IceCell, Numbering, step_across};
use super::history::Point;
use crate::grid::Size;

pub(crate) struct Tally {
    pub size: Size,
    pub tick: u64,
    pub ice: u64,
    pub vapor: u64,
    /// How much of the ice was once vapor.
    pub frozen: u64,
    pub edge_tick: Option<u64>,
    /// It needs the tree, so it is kept only if asked for.
    spread: Option<Spread>,
}

impl Tally {
    pub fn new(start: &Field) -> Self {
        let (size, ice, vapor) = (start.size(), start.ice.count(), start.vapor.count());
        let edge_tick = start.ice.ones().any(|(x, y)| size.has_on_border(x, y)).then_some(0);
        Self { size, tick: 0, ice, vapor, frozen: 0, edge_tick, spread: None }
    }

    /// Has it measure the radius of gyration too, from tick 0.
    pub fn measure_radius(&mut self, start: &Field) {
        let (numbering, roots) = Numbering::new(&start.ice, 0);
        let spread = Spread { numbering, places: Vec::new(), sums: [0; 2], sum_of_squares: 0 };
        self.spread.insert(spread).add(&roots);
    }

    pub fn freeze(&mut self, tick: u64, cells: &[Point]) {
        let count = cells.len() as u64;
        self.tick = tick;
        self.ice += count;
        self.frozen += count;
        self.vapor -= count;
        let is_on_border = |&(x, y): &Point| self.size.has_on_border(x as usize, y as usize);
        self.edge_tick = self.edge_tick.or_else(|| cells.iter().any(is_on_border).then_some(tick));
        if let Some(spread) = &mut self.spread {
            let cells = spread.numbering.add(tick, cells);
            spread.add(&cells);
        }
    }

    /// The root mean square distance of the ice from its centre of mass. It is 0 unless measured.
    pub fn radius_of_gyration(&self) -> f64 {
        let Some(Spread { sums: [x, y], sum_of_squares, .. }) = self.spread else { return 0.0 };
        // The difference is taken in integers, where it is exact.
        let scaled_variance = i128::from(self.ice) * sum_of_squares - x * x - y * y;
        (scaled_variance as f64).sqrt() / self.ice.max(1) as f64
    }
}

/// Lays each cell beside its parent, so that ice which crossed the wrap counts where it grew to.
struct Spread {
    numbering: Numbering,
    places: Vec<[i32; 2]>,
    sums: [i128; 2],
    sum_of_squares: i128,
}

impl Spread {
    fn add(&mut self, cells: &[IceCell]) {
        let Size { width, height } = self.numbering.size;
        for cell in cells {
            let place = [(0, cell.x(), width), (1, cell.y(), height)].map(|(axis, at, side)| {
                match cell.parent().map(|parent| self.places[parent][axis]) {
                    None => at as i32,
                    Some(parent) if parent.rem_euclid(side as i32) == at as i32 => parent,
                    Some(parent) => parent - step_across(at, cell.tick()) as i32,
                }
            });
            self.places.push(place);
            let [x, y] = place.map(i128::from);
            self.sums = [self.sums[0] + x, self.sums[1] + y];
            self.sum_of_squares += x * x + y * y;
        }
    }
}
