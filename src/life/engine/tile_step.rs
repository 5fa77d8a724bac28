//! A tile with a halo from the tiles round it, run for many ticks while it is in the L1 cache.
//!
//! Only the rows that are awake are run, and of those only the ones that live cells can reach. Each
//! tick stores its result one cell to the left.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*, u64x8};

use super::LifeKernel;
use super::column::{Column, Gates, Layout, Neighbors};
use super::gates::CellVector;
use super::tile::{BITS, Changes, ROWS, Row, Rows, Tile, any_alive};

/// The width of the halo. More ticks at a time would spend more on it than they save.
pub(crate) const MAX_TICKS: usize = 16;
const HALO_BITS: u32 = MAX_TICKS as u32 / 8;

/// Each row has room for two ticks, which take turns. A row is spare, since the gates take two at a time.
#[repr(align(64))]
pub(super) struct Scratch([[Row; 2]; ROWS + 2 * MAX_TICKS + 1]);

impl Scratch {
    pub fn new() -> Self {
        Self([[[0; 8]; 2]; _])
    }
}

/// The middle of three rows of three tiles after at most [`MAX_TICKS`], and how it has changed.
pub(super) fn run(
    kernel: LifeKernel,
    around: [[&Tile; 3]; 3],
    mut awake: Rows,
    ticks: usize,
    scratch: &mut Scratch,
) -> (Box<Tile>, Changes) {
    let (mut next, mut changes) = (Box::new(around[1][1].clone()), Changes::default());
    while awake != 0 {
        let first = awake.trailing_zeros() as usize;
        let mut end = first;
        // Two stretches with a short gap cost less as one, since each has a halo.
        while awake != 0 && awake.trailing_zeros() as usize <= end + ticks {
            let start = awake.trailing_zeros();
            end = (start + (awake >> start).trailing_ones()) as usize;
            awake &= Rows::MAX.unbounded_shl(end as u32);
        }
        let (next, changes) = (&mut *next, &mut changes);
        kernel.run(Step { around, own: first..end, scratch, next, changes }, ticks);
    }
    (next, changes)
}

struct Step<'a> {
    around: [[&'a Tile; 3]; 3],
    /// The rows of the middle tile that are run.
    own: Range<usize>,
    scratch: &'a mut Scratch,
    next: &'a mut Tile,
    changes: &'a mut Changes,
}

impl Layout for Step<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S, rule: &impl Gates, ticks: usize) {
        let Self { around, own, scratch: Scratch(rows), next, changes } = self;
        let height = own.len() + 2 * ticks;
        gather(simd, around, ROWS + own.start - ticks, &mut rows[..height]);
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

        let first_cell = MAX_TICKS - ticks;
        let mut columns = u64x8::splat(simd, 0);
        // With itself shifted after it, a row can be read from any cell.
        for pair in &mut rows[ticks..][..own.len()] {
            let row = u64x8::load_array(simd, pair[ticks % 2]);
            *pair = [row.to_array(), (row >> 1).to_array()];
        }
        for (y, pair) in own.zip(&rows[ticks..]) {
            let row = u64x8::from_slice(simd, &pair.as_flattened()[first_cell % 8..][..8]);
            let row = row >> (first_cell / 8) as u32 & ((1 << BITS) - 1);
            let changed = row ^ u64x8::load_array(simd, next.0[y]);
            changes.rows |= Rows::from(changed.simd_ne(0).any_true()) << y;
            (next.0[y], columns) = (row.to_array(), columns | changed);
        }
        changes.columns |= any_alive(&[columns.to_array()]);
    }
}

/// `first` counts rows from the top of the upper tiles.
#[inline(always)]
fn gather<S: Simd>(simd: S, around: [[&Tile; 3]; 3], first: usize, rows: &mut [[Row; 2]]) {
    for (y, pair) in (first..).zip(rows) {
        let [left, own, right] = around[y / ROWS];
        let load = |tile: &Tile| u64x8::load_array(simd, tile.0[y % ROWS]);
        let halo =
            load(left) >> (BITS as u32 - HALO_BITS) | load(right) << (BITS as u32 + HALO_BITS);
        *pair = [(halo | load(own) << HALO_BITS).to_array(); 2];
    }
}
