//! Life's last grid as RLE that Golly reads back.

use std::io::{self, Write};

use super::sink::{AnySink, SinkContext, Still};
use super::{Format, Preflight};
use crate::error::{Error, Result};
use crate::film::{Needs, Products};
use crate::grid::Rect;
use crate::life::World;
use crate::staging::StagedOutput;

const LINE_WIDTH: usize = 70;

pub(super) struct Rle;

impl Format for Rle {
    fn extension(&self) -> &'static str {
        "rle"
    }

    fn needs(&self) -> Needs {
        Needs::last(Products::GRID | Products::RULE)
    }

    fn check(&self, run: &Preflight) -> Result<()> {
        if run.is_frost {
            return Err(Error::options("--out: .rle is for Life; save a frost grid as .txt"));
        }
        Ok(())
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        Ok(Box::new(Still { output, context, encode: |world, _, out, _| write_world(world, out) }))
    }
}

fn write_world(world: &World, out: &mut dyn Write) -> io::Result<()> {
    if world.space.listable().is_none() {
        return Err(io::Error::other(
            "the pattern is too large for an RLE that could be read back; save it as .mc",
        ));
    }
    let area = world.extent();
    if world.grid().is_none() {
        let Rect { left, top, .. } = area.moved(world.place());
        writeln!(out, "#CXRLE Pos={left},{top} Gen={}", world.generation())?;
    }
    writeln!(out, "x = {}, y = {}, rule = {}", area.width(), area.height(), world.rule_and_grid())?;

    let mut lines = RunLines { out, line: String::new(), written: Ok(()) };
    let mut next_x = area.left;
    let mut last_y = area.top;
    let mut alive = 0;
    world.for_each_cell(|x, y| {
        if (x, y) != (next_x, last_y) {
            lines.run(std::mem::take(&mut alive), 'o');
            lines.run(y - last_y, '$');
            lines.run(x - if y == last_y { next_x } else { area.left }, 'b');
        }
        (next_x, last_y, alive) = (x + 1, y, alive + 1);
    });
    lines.run(alive, 'o');
    lines.run(1, '!');
    lines.written?;
    writeln!(lines.out, "{}", lines.line)
}

/// Wraps runs into lines, and keeps the first error.
struct RunLines<'a> {
    out: &'a mut dyn Write,
    line: String,
    written: io::Result<()>,
}

impl RunLines<'_> {
    fn run(&mut self, count: i64, tag: char) {
        let start = self.line.len();
        match count {
            0 => return,
            1 => {}
            _ => self.line += &count.to_string(),
        }
        self.line.push(tag);
        if self.line.len() > LINE_WIDTH {
            if self.written.is_ok() {
                self.written = writeln!(self.out, "{}", &self.line[..start]);
            }
            self.line.drain(..start);
        }
    }
}
