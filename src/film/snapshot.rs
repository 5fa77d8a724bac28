//! One moment of a run, in the forms that the outputs take.

use std::sync::Arc;

use crate::frost::{Crystal, Field};
use crate::life::World;
use crate::looks::{Characters, Shot};
use crate::picture::{Drawing, Frame, Maps, Picture};

/// It has the products that its shot asks for.
pub(crate) struct Snapshot {
    pub shot: Shot,
    pub picture: Option<Picture>,
    pub characters: Option<Characters>,
    pub grid: Option<Cells>,
    /// Names and values, for a row of statistics.
    pub measures: Option<Vec<(&'static str, String)>>,
    pub tree: Option<Arc<Crystal>>,
    pub drawing: Option<Drawing>,
    pub maps: Option<Maps>,
}

pub(crate) enum Cells {
    Frost(Field),
    Life(World),
}

impl Snapshot {
    /// They are encoded in batches, and a batch ends with the one that takes it past this many bytes.
    pub fn batch_bytes() -> usize {
        const BYTES_PER_THREAD: usize = 1 << 22;
        BYTES_PER_THREAD * rayon::current_num_threads().min(16)
    }

    pub fn picture(&self) -> &Picture {
        self.picture.as_ref().expect("it was asked for")
    }

    pub fn world(&self) -> &World {
        let Some(Cells::Life(world)) = &self.grid else { unreachable!("it was asked for") };
        world
    }

    pub fn frame(&self, fps: f64) -> Frame {
        Frame::new(self.shot.slot, self.shot.tick, self.picture(), fps)
    }

    /// Roughly the memory that it takes, or will take while it is encoded.
    pub fn bytes(&self) -> usize {
        let grid = match &self.grid {
            Some(Cells::Frost(field)) => field.size().cells() / 4,
            Some(Cells::Life(world)) => world.bytes(),
            None => 0,
        };
        grid + self.picture.as_ref().map_or(0, Picture::bytes)
    }
}
