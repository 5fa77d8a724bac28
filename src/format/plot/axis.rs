//! The range of a plot's axis, and the round numbers that mark it.

pub(super) struct Axis {
    /// Its ends, or on a log axis their logarithms.
    low: f64,
    high: f64,
    is_log: bool,
    marks: Vec<f64>,
}

/// 1, 2, 5, 10, 20 and so on.
fn round_numbers() -> impl Iterator<Item = f64> + Clone {
    (0..=20).flat_map(|power| [1, 2, 5].map(|digit| (digit * 10u128.pow(power)) as f64))
}

impl Axis {
    pub fn linear(least: f64, most: f64) -> Self {
        const MOST_STEPS: f64 = 6.0;
        // A huge tick needs a step that a float can still add to it.
        let enough = ((most - least) / MOST_STEPS).max(most / 1e5);
        let step = round_numbers().find(|&step| step >= enough).unwrap_or(most);
        let first = (least / step).floor();
        let last = (most / step).ceil().max(first + 1.0);
        let marks = (first as u64..=last as u64).map(|number| number as f64 * step).collect();
        Self { low: first * step, high: last * step, is_log: false, marks }
    }

    /// For values from 1 up.
    pub fn log(least: f64, most: f64) -> Self {
        let first = round_numbers().filter(|&mark| mark <= least).last().unwrap_or(1.0);
        let last = round_numbers().find(|&mark| mark >= most && mark > first).unwrap_or(most);
        // A long axis has room for only the powers of ten.
        let marks = round_numbers().step_by(if last > 500.0 * first { 3 } else { 1 });
        let marks = marks.filter(|mark| (first..=last).contains(mark)).collect();
        Self { low: libm::log10(first), high: libm::log10(last), is_log: true, marks }
    }

    pub fn span(&self) -> f64 {
        self.high - self.low
    }

    /// From 0 at its start to 1 at its end.
    pub fn share(&self, value: f64) -> f64 {
        (if self.is_log { libm::log10(value) } else { value } - self.low) / self.span()
    }

    /// Each with its label.
    pub fn marks(&self) -> impl Iterator<Item = (f64, String)> {
        let is_short = |mark: f64| mark == 0.0 || if self.is_log { mark } else { self.high } < 1e6;
        self.marks.iter().map(move |&mark| {
            (mark, if is_short(mark) { mark.to_string() } else { format!("{mark:e}") })
        })
    }
}
