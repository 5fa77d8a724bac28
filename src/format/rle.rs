//! Life's last grid as RLE that Golly reads back.

use super::Format;
use super::sink::{AnySink, SinkContext, Still};
use crate::error::Result;
use crate::film::{Needs, Products};
use crate::life::World;
use crate::staging::StagedOutput;

pub(super) struct Rle;

impl Format for Rle {
    fn extension(&self) -> &'static str {
        "rle"
    }

    fn needs(&self) -> Needs {
        Needs::last(Products::GRID | Products::RULE)
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        Ok(Box::new(Still {
            output,
            context,
            encode: |world: &World, _, out, _| world.write_rle(out),
        }))
    }
}
