//! What is to be made of each frame.

use crate::timeline::{Phase, Slot, Timeline};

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
