//! One moment of a run, in the forms that the outputs take.

use std::sync::Arc;

use crate::frost::{Crystal, Field};
use crate::life::World;
use crate::looks::{Characters, Shot};
use crate::picture::{Drawing, Maps, Picture};

/// It has the products that its shot asks for.
pub(crate) struct Snapshot {
    pub shot: Shot,
    pub picture: Option<Picture>,
    pub characters: Option<Characters>,
    pub grid: Option<Cells>,
    pub measures: Option<Measures>,
    pub tree: Option<Arc<Crystal>>,
    pub drawing: Option<Drawing>,
    pub maps: Option<Maps>,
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
pub(crate) trait Product: Sync {
    fn of(frame: &Snapshot) -> Option<&Self>;
}

macro_rules! products {
    ($($product:ty: |$frame:ident| $find:expr;)+) => {$(
        impl Product for $product {
            fn of($frame: &Snapshot) -> Option<&Self> {
                $find
            }
        }
    )+};
}

products! {
    Picture: |frame| frame.picture.as_ref();
    Characters: |frame| frame.characters.as_ref();
    Cells: |frame| frame.grid.as_ref();
    World: |frame| if let Some(Cells::Life(world)) = &frame.grid { Some(world) } else { None };
    Crystal: |frame| frame.tree.as_deref();
    Drawing: |frame| frame.drawing.as_ref();
    Maps: |frame| frame.maps.as_ref();
    Measures: |frame| frame.measures.as_ref();
}
