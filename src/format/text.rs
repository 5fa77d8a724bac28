//! Grids as text: a full-width line a row, in the characters of the rules.

use std::io::{self, BufWriter, Write};

use super::{Flow, Frame, Sink, stream_flow};
use crate::error::Result;
use crate::grid::{Bitmap, set_bits};
use crate::model::Cells;
use crate::staging::Writer;

pub(super) struct TextFrames(BufWriter<Writer>);

impl TextFrames {
    pub fn new(writer: Writer) -> Self {
        Self(BufWriter::with_capacity(1 << 16, writer))
    }
}

impl Sink for TextFrames {
    fn write(&mut self, frames: &[Frame]) -> Result<Flow> {
        let written = frames.iter().try_for_each(|frame| {
            writeln!(self.0, "tick {}", frame.snapshot.tick)?;
            write_grid(frame, &mut self.0)
        });
        stream_flow(written.and_then(|()| self.0.flush()))
    }
}

pub(super) fn write_grid(frame: &Frame, out: &mut dyn Write) -> io::Result<()> {
    match frame.snapshot.cells.as_ref().expect("the sink asked for cells") {
        Cells::Frost(field) => write_layers(b' ', &[(&field.vapor, b'.'), (&field.ice, b'*')], out),
        Cells::Life(world) => {
            let area = world.extent();
            if area.width() == 0 {
                return Ok(());
            }
            let cells = world
                .to_bitmap(area)
                .map_err(|error| io::Error::other(format!("{error}; save it as .rle")))?;
            write_layers(b'-', &[(&cells, b'*')], out)
        }
    }
}

fn write_layers(empty: u8, layers: &[(&Bitmap, u8)], out: &mut dyn Write) -> io::Result<()> {
    let size = layers[0].0.size();
    let mut line = vec![b'\n'; size.width + 1];
    for y in 0..size.height {
        line[..size.width].fill(empty);
        for (layer, character) in layers {
            for (index, &word) in layer.row(y).iter().enumerate() {
                set_bits(word).for_each(|bit| line[64 * index + bit] = *character);
            }
        }
        out.write_all(&line)?;
    }
    Ok(())
}
