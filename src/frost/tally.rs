//! The measures of a run, kept up to date one frozen cell at a time.

use super::field::Field;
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
    sum_x: u64,
    sum_y: u64,
    sum_of_squares: u128,
}

impl Tally {
    pub fn new(field: &Field) -> Self {
        let size = field.size();
        let vapor = field.vapor.count();
        let mut tally = Self {
            size,
            tick: 0,
            ice: 0,
            vapor,
            frozen: 0,
            edge_tick: None,
            sum_x: 0,
            sum_y: 0,
            sum_of_squares: 0,
        };
        field.ice.ones().for_each(|cell| tally.add_ice(cell));
        tally
    }

    pub fn freeze(&mut self, tick: u64, cells: &[Point]) {
        self.tick = tick;
        self.vapor -= cells.len() as u64;
        self.frozen += cells.len() as u64;
        cells.iter().for_each(|&(x, y)| self.add_ice((x as usize, y as usize)));
    }

    fn add_ice(&mut self, (x, y): (usize, usize)) {
        if x == 0 || y == 0 || x + 1 == self.size.width || y + 1 == self.size.height {
            self.edge_tick.get_or_insert(self.tick);
        }
        let (x, y) = (x as u64, y as u64);
        self.ice += 1;
        self.sum_x += x;
        self.sum_y += y;
        self.sum_of_squares += u128::from(x * x + y * y);
    }

    /// The root mean square distance of the ice from its centre of mass, ignoring the wrap.
    pub fn radius_of_gyration(&self) -> f64 {
        // The difference is taken in integers, where it is exact.
        let [ice, sum_x, sum_y] = [self.ice, self.sum_x, self.sum_y].map(u128::from);
        let spread = ice * self.sum_of_squares - sum_x * sum_x - sum_y * sum_y;
        (spread as f64).sqrt() / self.ice.max(1) as f64
    }
}
