//! Where vapor met ice in one line of neighborhoods.
//!
//! The kernel only copies out whole vectors, to preallocated buffers. A call or an allocation in
//! its loop, however rare, would push the loop's values out of the registers.

use fearless_simd::{Simd, prelude::*};

use crate::grid::set_bits;

const NARROWEST_VECTOR: usize = 16;

pub(super) struct Contacts {
    count: usize,
    /// For each vector with a contact: its first column, and a bit for each lane that has one.
    vectors: Vec<(usize, u64)>,
    /// What froze, as a plane for each corner. Only the noted vectors are up to date.
    frozen: [Vec<u8>; 4],
}

impl Contacts {
    pub fn new(plane_bytes: usize) -> Self {
        Self {
            count: 0,
            vectors: vec![(0, 0); plane_bytes / NARROWEST_VECTOR],
            frozen: std::array::from_fn(|_| vec![0; plane_bytes]),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Moves the vapor of the icy neighborhoods here, which leaves them nothing to turn.
    #[inline(always)]
    pub fn freeze<S: Simd>(&mut self, column: usize, vapor: &mut [S::u8s; 4], icy: S::u8s) {
        let lanes = ((vapor[0] | vapor[1] | vapor[2] | vapor[3]) & icy).simd_ne(0);
        if lanes.any_true() {
            self.vectors[self.count] = (column, lanes.to_bitmask());
            self.count += 1;
            for (vapor, frozen) in vapor.iter_mut().zip(&mut self.frozen) {
                (*vapor & icy).store_slice(&mut frozen[column..][..S::u8s::LEN]);
                *vapor &= !icy;
            }
        }
    }

    /// Hands over each frozen cell's column, strip and corner, counted clockwise from the top left.
    #[inline]
    pub fn drain(&mut self, mut on_cell: impl FnMut(usize, usize, usize)) {
        for &(first, lanes) in &self.vectors[..std::mem::take(&mut self.count)] {
            for column in set_bits(lanes).map(|lane| first + lane) {
                let corners = u32::from_le_bytes(std::array::from_fn(|at| self.frozen[at][column]));
                set_bits(corners.into()).for_each(|bit| on_cell(column, bit % 8, bit / 8));
            }
        }
    }
}
