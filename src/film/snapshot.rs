//! One moment of a run, in the forms that the outputs take, and which of those they need.

use std::sync::Arc;

use crate::frost::{Crystal, Field};
use crate::life::World;
use crate::looks::{Characters, Shot};
use crate::picture::{Drawing, Frame, Maps, Picture};
use crate::timeline::{Phase, Slot, Timeline};

/// It has the products that its shot asks for.
pub(crate) struct Snapshot {
    pub shot: Shot,
    pub picture: Option<Picture>,
    pub characters: Option<Characters>,
    pub grid: Option<Cells>,
    /// One for each run that it shows.
    pub measures: Vec<Row>,
    pub tree: Option<Arc<Crystal>>,
    pub drawing: Option<Drawing>,
    pub maps: Option<Maps>,
}

/// The names and the values of some statistics.
pub(crate) type Row = Vec<(&'static str, String)>;

pub(crate) enum Cells {
    Frost(Field),
    Life(World),
}

impl Snapshot {
    /// With no products yet.
    pub(super) fn of(shot: Shot) -> Self {
        let (picture, characters, grid, measures, tree, drawing, maps) = Default::default();
        Self { shot, picture, characters, grid, measures, tree, drawing, maps }
    }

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
            Some(Cells::Frost(field)) => field.size().area() / 4,
            Some(Cells::Life(world)) => world.bytes(),
            None => 0,
        };
        grid + self.picture.as_ref().map_or(0, Picture::bytes)
    }
}

bitflags::bitflags! {
    /// What can be made of a shot. Each costs something to make.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Products: u8 {
        const PICTURE = 1;
        const CHARACTERS = 1 << 1;
        const GRID = 1 << 2;
        const MEASURES = 1 << 3;
        const TREE = 1 << 4;
        const DRAWING = 1 << 5;
        /// Life's grid, with its rule.
        const WORLD = 1 << 6 | Self::GRID.bits();
        const MAPS = 1 << 7;
        /// Those that need the cells to be coloured.
        const COLORED = Self::PICTURE.bits() | Self::CHARACTERS.bits();
        /// Those that have a size in pixels.
        const DRAWN = Self::PICTURE.bits() | Self::DRAWING.bits() | Self::MAPS.bits();
    }
}

/// What some outputs take of a run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// Of every frame.
    pub each: Products,
    /// Of the last tick alone.
    pub last: Products,
}

impl Needs {
    pub fn each(each: Products) -> Self {
        Self { each, last: Products::empty() }
    }

    pub fn last(last: Products) -> Self {
        Self { each: Products::empty(), last }
    }

    /// Those that anything is made of. Stills alone need only the final one.
    pub fn slots_of(
        self,
        timeline: Timeline,
        plays_pauses: bool,
    ) -> impl Iterator<Item = Slot> + Send {
        let filmed = (!self.each.is_empty()).then(|| timeline.slots(plays_pauses));
        let still = filmed.is_none().then(|| timeline.final_slot());
        filmed
            .into_iter()
            .flatten()
            .filter(move |&slot| !self.products_in(slot).is_empty())
            .chain(still)
    }

    /// Grids and measures describe the growth alone.
    pub fn products_in(self, slot: Slot) -> Products {
        let each =
            if slot.phase == Phase::Growth { self.each } else { self.each & Products::COLORED };
        if slot.is_final { each | self.last } else { each }
    }

    pub fn any(self) -> Products {
        self.each | self.last
    }

    pub fn of_all(outputs: impl Iterator<Item = Self>) -> Self {
        outputs.fold(Self::default(), |all, one| Self {
            each: all.each | one.each,
            last: all.last | one.last,
        })
    }
}
