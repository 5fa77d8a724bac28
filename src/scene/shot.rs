//! What one frame shows, and what is to be made of it.

use super::timeline::Slot;
use crate::picture::View;

/// The parts of a film, in order. Life has only the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Growth,
    Hold,
    Melt,
}

#[derive(Clone, Copy)]
pub(crate) struct Shot {
    /// The run may end before it, and its last tick is then shown.
    pub tick: u64,
    /// How much of what that tick froze is shown. Below 1, the shot lies between two ticks.
    pub fraction: f64,
    /// How far into the film it comes. Only footage needs that.
    pub seconds: f64,
    pub view: View,
    pub parts: Parts,
    /// Whether it shows the last tick. Stills are made from that frame.
    pub is_final: bool,
    /// The seconds for which it stays on screen, beyond its own share of the film.
    pub hold: f64,
    /// Whether the next frame only adds to this one, and takes nothing away.
    pub only_grows: bool,
    pub phase: Phase,
}

impl Shot {
    pub(super) fn new((tick, fraction): (u64, f64), view: View, parts: Parts) -> Self {
        Self {
            tick,
            fraction,
            seconds: 0.0,
            view,
            parts,
            is_final: false,
            hold: 0.0,
            only_grows: false,
            phase: Phase::Growth,
        }
    }

    /// Grids and measures describe the growth alone.
    pub(super) fn in_slot(slot: Slot, moment: (u64, f64), view: View, needs: Needs) -> Self {
        let Slot { phase, seconds, hold, is_final, .. } = slot;
        let mut parts =
            if phase == Phase::Growth { needs.each } else { needs.each & Parts::COLORED };
        parts |= if is_final { needs.last } else { Parts::empty() };
        Self { phase, seconds, hold, is_final, ..Self::new(moment, view, parts) }
    }

    /// Makes this shot the last of its film.
    pub(super) fn into_final(self, needs: Needs, hold: f64) -> Self {
        Self { parts: needs.any(), is_final: true, hold, ..self }
    }
}

bitflags::bitflags! {
    /// What can be made of a shot. Each costs something to make.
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
