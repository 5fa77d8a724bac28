//! A world as RLE that Golly reads back.

use std::io::{self, Write};

use super::world::World;
use crate::grid::Rect;

const LINE_WIDTH: usize = 70;

impl World {
    /// Writes it as `--out x.rle` does. It fails if the pattern is too large to be read back.
    pub fn write_rle(&self, mut out: impl Write) -> io::Result<()> {
        self.check_listable()?;
        let area = self.extent();
        let (space, field) = self.as_stored();
        let Rect { left, top, .. } = area.moved(self.place());
        writeln!(out, "#CXRLE Pos={left},{top} Gen={}{field}", self.generation())?;
        writeln!(
            out,
            "x = {}, y = {}, rule = {}",
            area.width(),
            area.height(),
            self.rule_and_grid()
        )?;

        let mut lines = RunLines { out: &mut out, line: String::new(), written: Ok(()) };
        let mut next_x = area.left;
        let mut last_y = area.top;
        let mut alive = 0;
        space.for_each_cell(|x, y| {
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

    /// Fails if a file that lists its cells could not be read back.
    pub(crate) fn check_listable(&self) -> io::Result<()> {
        let refusal = "the pattern is past the limit of what can be read back from this format; save it as .mc";
        let fits = self.space.fits_tiles_from(self.extent());
        fits.then_some(()).ok_or_else(|| io::Error::other(refusal))
    }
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
