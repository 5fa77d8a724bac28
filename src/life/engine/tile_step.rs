//! A tile with a halo from the tiles round it, run for many ticks while it is in the L1 cache.
//!
//! Only the rows that its cells can reach are run. Each tick stores its result one cell to the left.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::column::{Column, Gates, Layout, Neighbors};
use super::gates::CellVector;
use super::kernel::LifeKernel;
use super::tile::{BITS, ROWS, Row, Tile, any_alive};

/// The width of the halo. More ticks at a time would spend more on it than they save.
pub(crate) const MAX_TICKS: usize = 16;
const HALO_BITS: u32 = MAX_TICKS as u32 / 8;

/// The middle of three rows of three tiles after at most [`MAX_TICKS`], unless it is empty.
pub(super) fn run(kernel: LifeKernel, around: [[&Tile; 3]; 3], ticks: usize) -> Option<Box<Tile>> {
    let mut next = None;
    kernel.run(Step { around, next: &mut next }, ticks);
    next
}

struct Step<'a> {
    around: [[&'a Tile; 3]; 3],
    next: &'a mut Option<Box<Tile>>,
}

/// Each row has room for two ticks, which take turns. A row is spare, since the gates take two at a time.
#[repr(align(64))]
struct Rows([[Row; 2]; ROWS + 2 * MAX_TICKS + 1]);

impl Layout for Step<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, rule: &impl Gates, ticks: usize) {
        let Rows(rows) = &mut Rows([[[0; 8]; 2]; _]);
        let height = ROWS + 2 * ticks;
        gather(simd, self.around, ticks, rows);
        let is_occupied = |[row, _]: &[Row; 2]| u64x8::load_array(simd, *row).simd_ne(0).any_true();
        let Some(first) = rows[..height].iter().position(is_occupied) else { return };
        let last = rows[..height].iter().rposition(is_occupied).unwrap_or(first);

        let lanes = CellVector::<S>::LEN;
        let pitch = 16;
        for tick in 1..=ticks {
            // The rows that cells can have reached and that are still needed, and one on each side.
            let top = first.saturating_sub(tick).max(tick) - 1;
            let bottom = (last + tick + 1).min(height - tick) + 1;
            let even_rows = &mut rows[top.min(bottom)..bottom + (top + bottom) % 2];
            let lines = even_rows.as_flattened_mut().as_flattened_mut();
            let [mut from, mut to] = if tick % 2 == 1 { [0, 8] } else { [8, 0] };
            for _ in 1..8 / lanes {
                rule.tick(simd, Column { lines, pitch, from, to, neighbors: Neighbors::Words });
                (from, to) = (from + lanes, to + lanes);
            }
            rule.tick(simd, Column { lines, pitch, from, to, neighbors: Neighbors::WordsRound });
        }
        *self.next = own_cells(simd, &mut rows[ticks..][..ROWS], ticks);
    }
}

#[inline(always)]
fn gather<S: Simd>(simd: S, around: [[&Tile; 3]; 3], ticks: usize, rows: &mut [[Row; 2]]) {
    let mut rows = rows.iter_mut();
    for ([left, own, right], taken) in
        around.into_iter().zip([ROWS - ticks..ROWS, 0..ROWS, 0..ticks])
    {
        for (y, [row, _]) in taken.zip(&mut rows) {
            let load = |tile: &Tile| u64x8::load_array(simd, tile.0[y]);
            let halo =
                load(left) >> (BITS as u32 - HALO_BITS) | load(right) << (BITS as u32 + HALO_BITS);
            *row = (halo | load(own) << HALO_BITS).to_array();
        }
    }
}

#[inline(always)]
fn own_cells<S: Simd>(simd: S, rows: &mut [[Row; 2]], ticks: usize) -> Option<Box<Tile>> {
    // With itself shifted after it, a row can be read from any cell.
    for pair in rows.iter_mut() {
        let row = u64x8::load_array(simd, pair[ticks % 2]);
        *pair = [row.to_array(), (row >> 1).to_array()];
    }
    let first_cell = MAX_TICKS - ticks;
    let mut tile = Box::new(Tile::EMPTY);
    for (own, pair) in tile.0.iter_mut().zip(rows) {
        let row = u64x8::from_slice(simd, &pair.as_flattened()[first_cell % 8..][..8]);
        *own = (row >> (first_cell / 8) as u32 & ((1 << BITS) - 1)).to_array();
    }
    (any_alive(&tile.0) != 0).then_some(tile)
}
