//! The strokes so far, kept from frame to frame.
//!
//! A pixel keeps the greatest mark that any stroke has made on it. A stroke only ever gets wider
//! and brighter, so it can be drawn again over itself, and the result does not depend on the order
//! of the strokes, the threads or the frames before.

use crate::grid::Size;
use crate::light::rounded;
use crate::parallel;

/// Threads share the picture out in bands of this many rows.
const BAND_ROWS: usize = 32;

/// A tapered line with round ends, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub ends: [[f32; 2]; 2],
    pub radii: [f32; 2],
    pub opacity: f32,
    /// How near to white its middle is, from 0 to 1.
    pub highlight: f32,
    /// Which of the frame's colours it has.
    pub tone: u16,
}

/// What a stroke leaves on a pixel. Marks compare by their coverage first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(u32);

impl Mark {
    #[inline]
    fn new(coverage: f32, highlight: f32, tone: u16) -> Self {
        let byte = |share: f32| rounded(255.0 * share) & 0xFF;
        Self(byte(coverage) << 24 | byte(highlight) << 16 | u32::from(tone))
    }

    /// Of 255.
    pub fn coverage(self) -> u8 {
        (self.0 >> 24) as u8
    }

    pub fn highlight(self) -> f32 {
        (self.0 >> 16 & 0xFF) as f32 * (1.0 / 255.0)
    }

    pub fn tone(self) -> usize {
        self.0 as usize & 0xFFFF
    }
}

pub(super) struct Ink {
    size: Size,
    pub marks: Vec<Mark>,
}

impl Ink {
    pub fn new(size: Size) -> Self {
        Self { size, marks: vec![Mark::default(); size.area()] }
    }

    pub fn draw(&mut self, strokes: &[Stroke]) {
        let Size { width, height } = self.size;
        let mut by_band = vec![Vec::new(); height.div_ceil(BAND_ROWS)];
        for stroke in strokes {
            let rows = stroke.span(1, 0, height);
            let bands = &mut by_band[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)];
            bands.iter_mut().for_each(|band| band.push(stroke));
        }
        let bands = self.marks.chunks_mut(BAND_ROWS * width).zip(by_band).enumerate();
        parallel::map(bands, |(band, (marks, strokes))| {
            strokes.iter().for_each(|stroke| stroke.draw(marks, width, band * BAND_ROWS));
        });
    }
}

impl Stroke {
    /// The columns or rows that it may touch, of those from `start` to `end`.
    fn span(&self, axis: usize, start: usize, end: usize) -> std::ops::Range<usize> {
        let (one, other) = (self.ends[0][axis], self.ends[1][axis]);
        let radius = self.radii[0].max(self.radii[1]);
        let [first, last] = [one.min(other) - radius, one.max(other) + radius + 1.0];
        (first as usize).clamp(start, end)..(last as usize).clamp(start, end)
    }

    /// `marks` are whole rows, from row `top` down.
    fn draw(&self, marks: &mut [Mark], width: usize, top: usize) {
        let Self { ends: [from, to], radii, opacity, highlight, tone } = *self;
        let along = [to[0] - from[0], to[1] - from[1]];
        let per_length = 1.0 / (along[0] * along[0] + along[1] * along[1]).max(1e-6);
        let columns = self.span(0, 0, width);
        for y in self.span(1, top, top + marks.len() / width) {
            let down = y as f32 + 0.5 - from[1];
            let row = &mut marks[(y - top) * width..][columns.clone()];
            for (mark, x) in row.iter_mut().zip(columns.start as i32..) {
                let right = x as f32 + 0.5 - from[0];
                let share = ((right * along[0] + down * along[1]) * per_length).clamp(0.0, 1.0);
                let away = [right - share * along[0], down - share * along[1]];
                let distance = (away[0] * away[0] + away[1] * away[1]).sqrt();
                let radius = radii[0] * (1.0 - share) + radii[1] * share;

                // The share of the pixel that the line crosses. One thinner than a pixel is fainter.
                let coverage = (radius - distance + 0.5).clamp(0.0, 1.0).min(2.0 * radius);
                let off_middle = distance / (radius + 0.5);
                let rounded = (1.0 - off_middle * off_middle).max(0.0);
                *mark = Mark::new(coverage * opacity, highlight * rounded, tone).max(*mark);
            }
        }
    }
}
