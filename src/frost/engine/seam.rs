//! Joins the end of each strip to the start of the next, and the last to the first: the torus.
//!
//! On an offset tick the last row of a strip pairs with the first row of the next, which is row 0,
//! one bit up. So row 0 is copied, rotated by a bit, to the row after each strip's end, and copied
//! back after the tick. That is the spare row for a long strip, and two rows before it for a short one.

use fearless_simd::{Level, dispatch};

use super::kernel::FrostKernel;

pub(super) struct Seam {
    spare_row: usize,
    level: Level,
    vapor_bytes: usize,
    last_strip: usize,
    short_strips: u8,
}

impl Seam {
    pub fn new(kernel: FrostKernel) -> Self {
        let strips = kernel.coins.strips;
        Self {
            spare_row: 2 * strips.lines,
            level: kernel.level,
            vapor_bytes: 2 * kernel.plane_bytes,
            last_strip: strips.count - 1,
            short_strips: strips.short,
        }
    }

    pub fn spare_row(&self) -> usize {
        self.spare_row
    }

    /// The rows from here on are touched by the seam, so they belong to no band.
    pub fn first_row(&self) -> usize {
        self.spare_row - 2
    }

    /// `rows[spare]` is the spare row, and row 0 comes next, going round.
    pub fn close(&self, rows: &mut [impl AsMut<[u8]>], spare: usize) {
        let last_strip = self.last_strip;
        self.combine(rows, [spare, (spare + 1) % rows.len()], move |lent, first| {
            *lent = *first >> 1 | (*first & 1) << last_strip;
        });
        self.swap_short_strips(rows, spare);
    }

    /// Undoes [`Seam::close`], bringing what happened there back to row 0.
    pub fn open(&self, rows: &mut [impl AsMut<[u8]>], spare: usize) {
        let last_strip = self.last_strip;
        self.swap_short_strips(rows, spare);
        self.combine(rows, [spare, (spare + 1) % rows.len()], move |lent, first| {
            *first = (*lent & !(1 << last_strip)) << 1 | *lent >> last_strip;
        });
    }

    fn swap_short_strips(&self, rows: &mut [impl AsMut<[u8]>], spare: usize) {
        let short_strips = self.short_strips;
        if short_strips != 0 {
            self.combine(rows, [spare, spare - 2], move |lent, after_short| {
                let differing = (*lent ^ *after_short) & short_strips;
                *lent ^= differing;
                *after_short ^= differing;
            });
        }
    }

    fn combine(
        &self,
        rows: &mut [impl AsMut<[u8]>],
        pair: [usize; 2],
        each: impl Fn(&mut u8, &mut u8) + Copy,
    ) {
        let [one, other] = rows.get_disjoint_mut(pair).expect("the seam's rows are distinct");
        let pairs = one.as_mut()[..self.vapor_bytes].iter_mut().zip(other.as_mut());
        dispatch!(self.level, _simd => for (one, other) in pairs { each(one, other) });
    }
}
