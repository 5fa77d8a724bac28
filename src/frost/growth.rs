//! How much had frozen by each tick, which is what a film is paced by.

/// `(tick, cells frozen so far)` for each tick on which something froze.
#[derive(Default)]
pub(super) struct Growth(Vec<(u64, u64)>);

impl Growth {
    pub fn record(&mut self, tick: u64, frozen: u64) {
        self.0.push((tick, frozen));
    }

    pub fn frozen_by(&self, tick: u64) -> u64 {
        self.0[..self.0.partition_point(|&(at, _)| at <= tick)]
            .last()
            .map_or(0, |&(_, frozen)| frozen)
    }

    /// How far along the picture looks, from 0 to 1.
    ///
    /// By area alone the first sprouts would flash by, and by radius alone the end would rush, so
    /// it is both. A trace of plain time spaces the frames where nothing freezes.
    pub fn progress(&self, tick: u64, last_tick: u64) -> f64 {
        const TIME_WEIGHT: f64 = 0.01;
        let time = tick as f64 / last_tick as f64;
        let area = match self.frozen_by(last_tick) {
            0 => return time,
            total => self.frozen_by(tick) as f64 / total as f64,
        };
        (1.0 - TIME_WEIGHT) * (area + area.sqrt()) / 2.0 + TIME_WEIGHT * time
    }
}
