//! Grids as text: a full-width line a row, in the characters of the rules.

use std::io::{self, BufWriter, Write};

use super::Sink;
use crate::film::{Cells, Pass, Snapshot};
use crate::grid::Size;
use crate::options::SharedWriter;

pub(super) fn write_last(end: &Snapshot, _: &Pass, out: &mut dyn Write) -> io::Result<()> {
    end.grid.iter().try_for_each(|grid| write_grid(grid, out))
}

/// Each tick that a frame shows, once, after a line with its number.
pub(crate) struct TextFrames {
    out: BufWriter<SharedWriter>,
    last_tick: Option<u64>,
}

impl TextFrames {
    pub fn new(writer: SharedWriter) -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, writer), last_tick: None }
    }
}

impl Sink for TextFrames {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        for Snapshot { shot, grid, .. } in frames {
            if let Some(grid) = grid
                && self.last_tick.replace(shot.tick) != Some(shot.tick)
            {
                writeln!(self.out, "tick {}", shot.tick)?;
                write_grid(grid, &mut self.out)?;
            }
        }
        self.out.flush()
    }
}

fn write_grid(grid: &Cells, out: &mut dyn Write) -> io::Result<()> {
    match grid {
        Cells::Frost(field) => write_rows(field.size(), |y, line| field.draw_row(y, line), out),
        Cells::Life(world) => {
            let area = world.extent();
            // An empty file would hold no grid at all.
            if area.width() == 0 {
                return out.write_all(b"-\n");
            }
            world.check_listable()?;
            let cells = world
                .space
                .to_bitmap(area)
                .map_err(|error| io::Error::other(format!("{error}; save it as .rle or .mc")))?;
            let draw_row = |y, line: &mut [u8]| {
                line.fill(b'-');
                cells.draw_row(y, b'*', line);
            };
            write_rows(cells.size(), draw_row, out)
        }
    }
}

fn write_rows(size: Size, draw: impl Fn(usize, &mut [u8]), out: &mut dyn Write) -> io::Result<()> {
    let mut line = vec![b'\n'; size.width + 1];
    (0..size.height).try_for_each(|y| {
        draw(y, &mut line[..size.width]);
        out.write_all(&line)
    })
}
