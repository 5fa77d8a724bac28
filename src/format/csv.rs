//! CSV: a row of measures for each frame, or the crystal's tree.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use super::Sink;
use crate::film::{Pass, Snapshot};

pub(super) struct Stats {
    pub file: BufWriter<File>,
    pub has_header: bool,
}

impl Sink for Stats {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        for row in frames.iter().flat_map(|frame| &frame.measures) {
            let (names, values): (Vec<&str>, Vec<&str>) =
                row.iter().map(|(name, value)| (*name, &**value)).unzip();
            if !std::mem::replace(&mut self.has_header, true) {
                writeln!(self.file, "{}", names.join(","))?;
            }
            writeln!(self.file, "{}", values.join(","))?;
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// A row for each cell of ice.
pub(super) fn write_tree(end: &Snapshot, _: &Pass, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "x,y,tick,parent")?;
    end.tree.iter().flat_map(|tree| tree.cells()).try_for_each(|cell| {
        let parent = cell.parent().map_or(-1, |parent| parent as i64);
        writeln!(out, "{},{},{},{parent}", cell.x(), cell.y(), cell.tick())
    })
}
