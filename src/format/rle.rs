//! Life's last grid as RLE that Golly reads back.

use std::io::{self, Write};

use super::Frame;
use crate::model::Cells;
use crate::options::Edges;

const LINE_WIDTH: usize = 70;

pub(super) fn write_world(frame: &Frame, out: &mut dyn Write) -> io::Result<()> {
    let Some(Cells::Life(world)) = &frame.snapshot.cells else {
        unreachable!("the plan allows RLE only for Life, and the sink asked for cells")
    };
    let area = world.extent();
    let grid = world.grid().map(|(size, edges)| {
        format!(":{}{},{}", if edges == Edges::Wrap { 'T' } else { 'P' }, size.width, size.height)
    });
    writeln!(
        out,
        "x = {}, y = {}, rule = {}{}",
        area.width(),
        area.height(),
        world.rule(),
        grid.unwrap_or_default()
    )?;

    let mut lines = Lines { out, line: String::new(), written: Ok(()) };
    let (mut next_x, mut last_y, mut alive) = (area.left, area.top, 0);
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
struct Lines<'a> {
    out: &'a mut dyn Write,
    line: String,
    written: io::Result<()>,
}

impl Lines<'_> {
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
