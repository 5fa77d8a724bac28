//! Many ticks between joins: threads sweep bands of rows in place, and nothing is done twice.
//!
//! A tick changes a row only from the rows beside it, so a band can run ahead alone in a shrinking
//! trapezoid (time tiling). Here those are called hills. The valleys between them are filled
//! afterwards, also in parallel.
//!
//! ```text
//!   tick 3   v v H H v v v v H H v v
//!   tick 2   v H H H H v v H H H H v
//!   tick 1   H H H H H H H H H H H H
//!           |  band 0   |  band 1   |   rows
//! ```
//!
//! A hill is swept as a wavefront, so that a row gets all its ticks while it is in the cache.

use fearless_simd::{Simd, dispatch};

use super::contacts::Contacts;
use super::kernel::{FrostKernel, IceSpan};
use super::planes::Planes;
use super::seam::Seam;
use super::tick::{Freeze, Parity, Tick};
use crate::grid::Size;
use crate::parallel;

const TICKS_BETWEEN_JOINS: usize = 16;
const MIN_BAND_ROWS: usize = 6;

/// A row, which also stands for the neighborhoods between it and the next.
struct BandRow<'a> {
    number: usize,
    bytes: &'a mut [u8],
    /// How many ticks those neighborhoods can run before they need another band's rows.
    hill_height: usize,
}

impl AsMut<[u8]> for BandRow<'_> {
    fn as_mut(&mut self) -> &mut [u8] {
        self.bytes
    }
}

pub(super) fn worthwhile_count(size: Size) -> usize {
    const MIN_CELLS: usize = 1 << 19;
    const MIN_HEIGHT: usize = 256;
    let by_work = (size.area() / MIN_CELLS).min(size.height / MIN_HEIGHT);
    by_work.clamp(1, rayon::current_num_threads())
}

pub(super) fn run(planes: &mut Planes, bands: usize, ticks: &[Tick]) -> Vec<Freeze> {
    let (kernel, ice_span) = (planes.kernel, planes.ice_span);
    let seam = Seam::new(kernel);
    let bands = bands.min(seam.first_row() / MIN_BAND_ROWS).max(1);
    let band_rows = seam.first_row() / bands;
    let mut rows: Vec<BandRow> = (planes.rows_mut().enumerate())
        .map(|(number, bytes)| {
            let from_top =
                if number < bands * band_rows { number % band_rows + 1 } else { band_rows };
            // A band's first neighborhoods are left out, so that new ice never marks another band.
            BandRow {
                number,
                bytes,
                hill_height: from_top.saturating_sub(1).min(band_rows - from_top),
            }
        })
        .collect();

    // A valley must fit between the middles of the hills beside it.
    let (turn, ticks_per_join) = match bands {
        1 => (0, TICKS_BETWEEN_JOINS),
        _ => (band_rows / 2, (band_rows / 2 - 2).min(TICKS_BETWEEN_JOINS)),
    };
    let mut logs: Vec<Log> = (0..bands)
        .map(|_| Log { contacts: Contacts::new(kernel.plane_bytes), freezes: Vec::new(), ice_span })
        .collect();
    for ticks in ticks.chunks(ticks_per_join) {
        let kernel = kernel.for_ticks(ticks.len(), ice_in(&logs));
        let mut in_each_band = |rows: &mut [BandRow], work: &(dyn Fn(Band) + Sync)| {
            // The last takes what is left over.
            let (equal, last) = rows.split_at_mut((bands - 1) * band_rows);
            let pieces = equal.chunks_mut(band_rows.max(1)).chain([last]).zip(&mut logs);
            parallel::map(pieces, |(rows, log)| {
                work(Band { kernel: &kernel, seam: &seam, rows, log })
            });
        };
        in_each_band(
            &mut rows,
            &|mut band| dispatch!(kernel.level, simd => band.raise_hill(simd, ticks)),
        );
        rows.rotate_left(turn);
        in_each_band(
            &mut rows,
            &|mut band| dispatch!(kernel.level, simd => band.fill_valley(simd, ticks)),
        );
        rows.rotate_right(turn);
    }
    planes.ice_span = ice_in(&logs);
    logs.into_iter().map(|log| log.freezes).collect::<Vec<_>>().concat()
}

fn ice_in(logs: &[Log]) -> IceSpan {
    logs.iter().map(|log| log.ice_span).fold(IceSpan::EMPTY, IceSpan::join)
}

/// One thread's share: rows that follow each other round the torus.
struct Band<'a, 'b> {
    kernel: &'a FrostKernel,
    seam: &'a Seam,
    rows: &'a mut [BandRow<'b>],
    log: &'a mut Log,
}

/// What has frozen in a band. Each has cache lines of its own, since its thread writes to it.
#[repr(align(128))]
struct Log {
    contacts: Contacts,
    freezes: Vec<Freeze>,
    ice_span: IceSpan,
}

impl Band<'_, '_> {
    #[inline(always)]
    fn raise_hill(&mut self, simd: impl Simd, ticks: &[Tick]) {
        /// Reading a row just after writing it stalls, so a tick does a few before the next has any.
        const FRONT_ROWS: usize = 8;
        let first = (self.rows[0].number + ticks[0].parity as usize) % 2;
        for front in (first..self.rows.len() + ticks.len()).step_by(FRONT_ROWS) {
            // Each tick trails the one before it by a row.
            for (height, tick) in ticks.iter().enumerate() {
                for line in 0..FRONT_ROWS / 2 {
                    let index = (front + 2 * line).wrapping_sub(height);
                    if self.rows.get(index).is_some_and(|row| height < row.hill_height) {
                        self.run_row(simd, tick, index);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn fill_valley(&mut self, simd: impl Simd, ticks: &[Tick]) {
        let spare = self.rows.iter().position(|row| row.number == self.seam.spare_row());
        let low_rows: Vec<(usize, usize, usize)> = (self.rows.iter().enumerate())
            .filter(|&(index, row)| row.hill_height < ticks.len() && Some(index) != spare)
            .map(|(index, row)| (index, row.number % 2, row.hill_height))
            .collect();
        for (height, tick) in ticks.iter().enumerate() {
            let closed = spare.filter(|_| tick.parity == Parity::Offset);
            if let Some(spare) = closed {
                self.seam.close(self.rows, spare);
            }
            for &(index, parity, hill_height) in &low_rows {
                if parity == tick.parity as usize && height >= hill_height {
                    self.run_row(simd, tick, index);
                }
            }
            if let Some(spare) = closed {
                self.seam.open(self.rows, spare);
            }
        }
    }

    #[inline(always)]
    fn run_row(&mut self, simd: impl Simd, tick: &Tick, index: usize) {
        let [top, bottom, ..] = &mut self.rows[index..] else { return };
        let row = top.number;
        self.kernel.run(simd, tick, row, [top.bytes, bottom.bytes], &mut self.log.contacts);
        if !self.log.contacts.is_empty() {
            self.add_ice(tick, row);
        }
    }

    /// Logs what has just frozen in `row`, and shows the new ice to the next tick.
    #[inline(never)]
    fn add_ice(&mut self, tick: &Tick, row: usize) {
        let first = self.rows[0].number;
        let row_count = self.seam.spare_row() + 1;
        let Log { contacts, freezes, ice_span } = self.log;
        contacts.drain(|column, strip, corner| {
            let (x, y) = self.kernel.cell(row, column, strip, corner);
            freezes.push(Freeze { x: x as u32, y: y as u32, tick: tick.index });
            *ice_span = ice_span.join(IceSpan::at(x));
            let (number, byte, bit) = self.kernel.icy_bit((x, y), tick.parity.other());
            let index = if number >= first { number - first } else { number + row_count - first };
            self.rows[index].bytes[byte] |= bit;
        });
    }
}
