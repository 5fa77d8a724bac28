//! Grids as text: a full-width line a row, in the characters of the rules.

use std::io::{self, BufWriter, Write};

use super::Format;
use super::sink::{AnySink, Flow, Sink, SinkContext, Still};
use crate::error::Result;
use crate::film::{Cells, Needs, Products};
use crate::grid::Size;
use crate::looks::Shot;
use crate::options::SharedWriter;
use crate::staging::StagedOutput;

/// The last grid.
pub(super) struct TextFormat;

impl Format for TextFormat {
    fn extension(&self) -> &'static str {
        "txt"
    }

    fn needs(&self) -> Needs {
        Needs::last(Products::GRID)
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        Ok(Box::new(Still { output, context, encode: |grid, _, out, _| write_grid(grid, out) }))
    }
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
    type Input = Cells;

    fn write(&mut self, frames: &[(Shot, &Cells)]) -> Result<Flow> {
        let mut new =
            frames.iter().filter(|(shot, _)| self.last_tick.replace(shot.tick) != Some(shot.tick));
        let written = new.try_for_each(|(shot, grid)| {
            writeln!(self.out, "tick {}", shot.tick)?;
            write_grid(grid, &mut self.out)
        });
        Flow::after_text(written.and_then(|()| self.out.flush()))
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
