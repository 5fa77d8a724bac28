//! Low-resolution layers over the grid, and their blurring.

use crate::grid::Size;
use crate::light::mix;
use crate::parallel;
use crate::picture::View;

/// `N` values for each sample, with the samples spread evenly over the whole grid.
#[derive(Clone)]
pub(crate) struct Layer<const N: usize> {
    pub size: Size,
    pub samples: Vec<[f32; N]>,
}

/// What a blur finds past the ends of a layer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Border {
    Wrap,
    Repeat,
}

/// A place between two samples of a row or a column.
#[derive(Clone, Copy)]
pub(crate) struct Between {
    pub before: usize,
    pub after: usize,
    pub share: f32,
}

impl Between {
    /// The place `share` of the way along `count` samples, each of which stands in its own middle.
    #[inline]
    pub fn at(share: f64, count: usize, border: Border) -> Self {
        let place = share * count as f64 - 0.5;
        // This is `floor`, which the baseline instruction set would call a library for.
        let before = place as isize - isize::from(place < 0.0);
        let [first, second] = [before, before + 1].map(|at| border.index(at, count));
        Self { before: first, after: second, share: (place - before as f64) as f32 }
    }

    /// The middle of part number `at`, when `count` samples are cut into `parts` equal parts.
    #[inline]
    pub fn middle_of(at: usize, parts: usize, count: usize, border: Border) -> Self {
        Self::at((at as f64 + 0.5) / parts as f64, count, border)
    }

    #[inline]
    pub fn of<const N: usize>(self, samples: &[[f32; N]]) -> [f32; N] {
        mix(samples[self.before], samples[self.after], self.share)
    }
}

impl Border {
    /// The places at which something within `reach` of `point` is drawn in a view.
    pub fn copies(self, view: View, point: [f64; 2], reach: f64) -> impl Iterator<Item = [f64; 2]> {
        view.copies(point, reach).filter(move |&copy| self == Self::Wrap || copy == point)
    }

    /// Whether a place, given as shares of the sides, lies in a layer.
    #[inline]
    pub fn holds(self, place: [f64; 2]) -> bool {
        self == Self::Wrap || place.iter().all(|share| (0.0..1.0).contains(share))
    }

    #[inline]
    pub fn index(self, at: isize, count: usize) -> usize {
        match self {
            _ if (0..count as isize).contains(&at) => at as usize,
            Self::Wrap => at.rem_euclid(count as isize) as usize,
            Self::Repeat => at.clamp(0, count as isize - 1) as usize,
        }
    }
}

impl<const N: usize> Layer<N> {
    pub fn new(size: Size) -> Self {
        Self { size, samples: vec![[0.0; N]; size.area()] }
    }

    /// Has `value` give each sample from its place, as shares of the sides.
    pub fn from_fn(size: Size, value: impl Fn([f64; 2]) -> [f32; N] + Sync) -> Self {
        let [width, height] = size.sides();
        let mut layer = Self::new(size);
        parallel::for_each_row(&mut layer.samples, size.width, 1, &|y, row| {
            for (x, sample) in row.iter_mut().enumerate() {
                *sample = value([(x as f64 + 0.5) / width, (y as f64 + 0.5) / height]);
            }
        });
        layer
    }

    /// The value at a place, which is given as shares of the sides.
    pub fn at(&self, [across, down]: [f64; 2], border: Border) -> [f32; N] {
        let column = Between::at(across, self.size.width, border);
        let rows = Between::at(down, self.size.height, border);
        mix(column.of(self.row(rows.before)), column.of(self.row(rows.after)), rows.share)
    }

    /// The values at some places along a line that lies between two rows.
    #[inline]
    pub fn along(&self, columns: &[Between], rows: Between) -> impl Iterator<Item = [f32; N]> {
        let (above, below) = (self.row(rows.before), self.row(rows.after));
        columns.iter().map(move |column| mix(column.of(above), column.of(below), rows.share))
    }

    /// Where this many columns of a view's picture, and each of its rows, lie among the samples.
    pub fn places(&self, view: View, columns: usize, border: Border) -> [Vec<Between>; 2] {
        [(0, columns, self.size.width), (1, view.picture.height, self.size.height)].map(
            |(axis, pixels, samples)| {
                (0..pixels as isize)
                    .map(|at| Between::at(view.share_of_area(axis, at), samples, border))
                    .collect()
            },
        )
    }

    /// With another number of samples, each of which is interpolated.
    pub fn resized(&self, size: Size, border: Border) -> Self {
        let places = |count: usize, side: usize| {
            (0..count).map(move |at| Between::middle_of(at, count, side, border))
        };
        let columns = Vec::from_iter(places(size.width, self.size.width));
        let mut samples = Vec::with_capacity(size.area());
        places(size.height, self.size.height)
            .for_each(|rows| samples.extend(self.along(&columns, rows)));
        Self { size, samples }
    }

    pub fn mean(&self) -> [f32; N] {
        std::array::from_fn(|channel| {
            self.samples.iter().map(|sample| sample[channel]).sum::<f32>()
                / self.samples.len() as f32
        })
    }

    /// Adds another of the same size, times `weight`.
    pub fn add_layer(&mut self, other: &Self, weight: f32) {
        add_scaled(&mut self.samples, &other.samples, weight);
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[[f32; N]] {
        &self.samples[y * self.size.width..][..self.size.width]
    }

    /// The row that lies between two of its own.
    pub fn row_between(&self, rows: Between) -> Vec<[f32; N]> {
        let below = self.row(rows.after).as_flattened();
        let mut row = self.row(rows.before).to_vec();
        for (value, below) in row.as_flattened_mut().iter_mut().zip(below) {
            *value += (below - *value) * rows.share;
        }
        row
    }

    /// Shares `value` among the four samples round a place, which is given as shares of the sides.
    pub fn add(&mut self, [across, down]: [f64; 2], value: [f32; N], border: Border) {
        if !border.holds([across, down]) {
            return;
        }
        let columns = Between::at(across, self.size.width, border);
        let rows = Between::at(down, self.size.height, border);
        for (y, tall) in [(rows.before, 1.0 - rows.share), (rows.after, rows.share)] {
            for (x, wide) in [(columns.before, 1.0 - columns.share), (columns.after, columns.share)]
            {
                let sample = &mut self.samples[y * self.size.width + x];
                *sample =
                    std::array::from_fn(|channel| sample[channel] + value[channel] * (tall * wide));
            }
        }
    }

    /// A Gaussian blur, whose standard deviation is this many samples.
    pub fn blurred(&self, deviation: f32, border: Border) -> Self {
        let reach = (2.5 * deviation).ceil() as isize;
        let bell = (-reach..=reach)
            .map(|at| libm::expf(-(at * at) as f32 / (2.0 * deviation * deviation)));
        let total: f32 = bell.clone().sum();
        let weights: Vec<f32> = bell.map(|weight| weight / total).collect();

        let Size { width, height } = self.size;
        let mut blurred = Self::new(self.size);
        let mut padded = Vec::new();
        for (y, row) in (0..).zip(blurred.samples.chunks_mut(width)) {
            for (at, &weight) in (y - reach..).zip(&weights) {
                add_scaled(row, self.row(border.index(at, height)), weight);
            }
            let beyond = |at| row[border.index(at, width)];
            padded.clear();
            padded.extend((-reach..0).map(beyond));
            padded.extend_from_slice(row);
            padded.extend((width as isize..width as isize + reach).map(beyond));
            row.fill([0.0; N]);
            weights
                .iter()
                .enumerate()
                .for_each(|(at, &weight)| add_scaled(row, &padded[at..], weight));
        }
        blurred
    }
}

fn add_scaled<const N: usize>(sums: &mut [[f32; N]], values: &[[f32; N]], weight: f32) {
    let pairs = sums.as_flattened_mut().iter_mut().zip(values.as_flattened());
    pairs.for_each(|(sum, value)| *sum += value * weight);
}

/// Declares structs that name the channels of a layer's samples.
macro_rules! channels {
    ($($(#[$doc:meta])* $visibility:vis struct $name:ident { $($channel:ident),+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        $visibility struct $name { $(pub $channel: f32),+ }

        impl From<[f32; [$(stringify!($channel)),+].len()]> for $name {
            #[inline]
            fn from([$($channel),+]: [f32; [$(stringify!($channel)),+].len()]) -> Self {
                Self { $($channel),+ }
            }
        }
    )+};
}
pub(super) use channels;
