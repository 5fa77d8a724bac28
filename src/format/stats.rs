//! CSV: a header, and a row of measures for each frame.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use super::{Flow, Frame, Sink};
use crate::error::Result;
use crate::model::Snapshot;
use crate::staging::StagedOutput;

pub(super) struct StatsSink {
    file: BufWriter<File>,
    staged: StagedOutput,
    has_header: bool,
}

impl StatsSink {
    pub fn new(staged: StagedOutput) -> Result<Self> {
        Ok(Self { file: BufWriter::new(staged.create(0)?), staged, has_header: false })
    }

    fn write_row(&mut self, Snapshot { tick, measures, .. }: &Snapshot) -> io::Result<()> {
        let (names, values): (Vec<&str>, Vec<&str>) =
            measures.iter().map(|(name, value)| (*name, &**value)).unzip();
        if !std::mem::replace(&mut self.has_header, true) {
            writeln!(self.file, "tick,{}", names.join(","))?;
        }
        writeln!(self.file, "{tick},{}", values.join(","))
    }
}

impl Sink for StatsSink {
    fn write(&mut self, frames: &[Frame]) -> Result<Flow> {
        let written = frames.iter().try_for_each(|frame| self.write_row(&frame.snapshot));
        written.map(|()| Flow::Continue).map_err(|cause| self.staged.error(cause))
    }

    fn finish(&mut self) -> Result<()> {
        self.file.flush().map_err(|cause| self.staged.error(cause))
    }
}
