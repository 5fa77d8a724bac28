//! One moment of a run, in the forms that the outputs take.

use std::sync::Arc;

use crate::frost::{Crystal, Field};
use crate::life::World;
use crate::picture::{Drawing, Palette, Picture, Raster};

bitflags::bitflags! {
    /// The parts of a [`Snapshot`]. Each costs something to make.
    #[derive(Clone, Copy, Default, PartialEq)]
    pub(crate) struct Parts: u8 {
        const PICTURE = 1;
        const CHARACTERS = 1 << 1;
        const GRID = 1 << 2;
        const MEASURES = 1 << 3;
        const TREE = 1 << 4;
        const DRAWING = 1 << 5;
        /// Life's rule, which comes with its grid.
        const RULE = 1 << 6;
        /// Those that need the cells to be coloured.
        const COLORED = Self::PICTURE.bits() | Self::CHARACTERS.bits();
        /// Those that have a size in pixels.
        const DRAWN = Self::PICTURE.bits() | Self::DRAWING.bits();
    }
}

/// What some outputs take of a run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// Of every frame.
    pub each: Parts,
    /// Of the last tick alone.
    pub last: Parts,
}

impl Needs {
    pub fn each(each: Parts) -> Self {
        Self { each, last: Parts::empty() }
    }

    pub fn last(last: Parts) -> Self {
        Self { each: Parts::empty(), last }
    }

    pub fn any(self) -> Parts {
        self.each | self.last
    }

    pub fn of_all(outputs: impl Iterator<Item = Self>) -> Self {
        outputs.fold(Self::default(), |all, one| Self {
            each: all.each | one.each,
            last: all.last | one.last,
        })
    }
}

/// It has the parts that were asked for.
#[derive(Default)]
pub(crate) struct Snapshot {
    pub cue: Cue,
    pub picture: Option<Picture>,
    pub characters: Option<Characters>,
    pub grid: Option<Cells>,
    pub measures: Option<Measures>,
    pub tree: Option<Arc<Crystal>>,
    pub drawing: Option<Drawing>,
}

/// Where a frame stands in its film.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cue {
    pub tick: u64,
    /// Whether it shows the last tick. That frame is held, and stills are made from it.
    pub is_final: bool,
    /// Whether the next frame only adds to this one, and takes nothing away.
    pub only_grows: bool,
}

/// A frame for a terminal: a coloured character for each cell.
pub(crate) struct Characters {
    pub cells: Raster,
    pub palette: Palette,
    /// The character for each index of the palette.
    pub glyphs: Vec<u8>,
}

pub(crate) enum Cells {
    Frost(Field),
    Life(World),
}

/// Names and values, for a row of statistics.
pub(crate) struct Measures(pub Vec<(&'static str, String)>);

impl Snapshot {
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

/// A type that a sink can ask of frames.
pub(crate) trait Part: Sync {
    fn of(frame: &Snapshot) -> Option<&Self>;
}

impl Part for Picture {
    fn of(frame: &Snapshot) -> Option<&Self> {
        frame.picture.as_ref()
    }
}

impl Part for Characters {
    fn of(frame: &Snapshot) -> Option<&Self> {
        frame.characters.as_ref()
    }
}

impl Part for Cells {
    fn of(frame: &Snapshot) -> Option<&Self> {
        frame.grid.as_ref()
    }
}

impl Part for World {
    fn of(frame: &Snapshot) -> Option<&Self> {
        if let Some(Cells::Life(world)) = &frame.grid { Some(world) } else { None }
    }
}

impl Part for Crystal {
    fn of(frame: &Snapshot) -> Option<&Self> {
        frame.tree.as_deref()
    }
}

impl Part for Drawing {
    fn of(frame: &Snapshot) -> Option<&Self> {
        frame.drawing.as_ref()
    }
}

impl Part for Measures {
    fn of(frame: &Snapshot) -> Option<&Self> {
        frame.measures.as_ref()
    }
}
