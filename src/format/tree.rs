//! The crystal's tree as CSV: a row for each cell of ice.

use std::io::{self, Write};

use super::Format;
use super::sink::{AnySink, SinkContext, Still};
use crate::error::Result;
use crate::film::{Needs, Products};
use crate::frost::Crystal;
use crate::staging::StagedOutput;

pub(super) struct Tree;

impl Format for Tree {
    fn extension(&self) -> &'static str {
        "csv"
    }

    fn needs(&self) -> Needs {
        Needs::last(Products::TREE)
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        Ok(Box::new(Still {
            output,
            context,
            encode: |crystal, _, out, _| write_tree(crystal, out),
        }))
    }
}

fn write_tree(crystal: &Crystal, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "x,y,tick,parent")?;
    crystal.cells().iter().try_for_each(|cell| {
        let parent = cell.parent().map_or(-1, |parent| parent as i64);
        writeln!(out, "{},{},{},{parent}", cell.x(), cell.y(), cell.tick())
    })
}
