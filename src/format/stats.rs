//! CSV: a header, and a row of measures for each frame.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use super::Format;
use super::sink::{AnySink, Flow, Sink, SinkContext};
use crate::error::Result;
use crate::film::{Measures, Needs, Products};
use crate::looks::Shot;
use crate::staging::StagedOutput;

pub(crate) struct Stats;

impl Format for Stats {
    fn extension(&self) -> &'static str {
        "csv"
    }

    fn needs(&self) -> Needs {
        Needs::each(Products::MEASURES)
    }

    fn open(&self, output: StagedOutput, _: SinkContext) -> Result<Box<dyn AnySink>> {
        let file = BufWriter::new(output.create(0)?);
        Ok(Box::new(StatsSink { file, output, has_header: false }))
    }
}

struct StatsSink {
    file: BufWriter<File>,
    output: StagedOutput,
    has_header: bool,
}

impl StatsSink {
    fn write_row(&mut self, tick: u64, Measures(measures): &Measures) -> io::Result<()> {
        let (names, values): (Vec<&str>, Vec<&str>) =
            measures.iter().map(|(name, value)| (*name, &**value)).unzip();
        if !std::mem::replace(&mut self.has_header, true) {
            writeln!(self.file, "tick,{}", names.join(","))?;
        }
        writeln!(self.file, "{tick},{}", values.join(","))
    }
}

impl Sink for StatsSink {
    type Input = Measures;

    fn write(&mut self, frames: &[(Shot, &Measures)]) -> Result<Flow> {
        let written = frames.iter().try_for_each(|(shot, row)| self.write_row(shot.tick, row));
        written.map(|()| Flow::Continue).map_err(|cause| self.output.error(cause))
    }

    fn finish(&mut self) -> Result<()> {
        self.file.flush().map_err(|cause| self.output.error(cause))
    }
}
