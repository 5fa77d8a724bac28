//! Which cells are born and which survive.

mod grid_suffix;
pub(super) mod hensel;
mod notation;

pub(super) use grid_suffix::parse_grid;
pub(super) use notation::has_marker_states;

/// For each count of live neighbors, a bit for each of [`hensel`]'s arrangements of that many.
pub(crate) type Conditions = [u16; 9];

/// An isotropic rule: turning or mirroring a cell's neighbors never changes its fate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub born: Conditions,
    pub survives: Conditions,
}

impl Rule {
    pub const CONWAY: Self = Self::totalistic(1 << 3, 1 << 2 | 1 << 3);

    /// A rule that only counts. Bit `n` is set if a cell with `n` neighbors is born, or survives.
    pub const fn totalistic(born: u16, survives: u16) -> Self {
        let mut rule = Self { born: [0; 9], survives: [0; 9] };
        let mut count = 0;
        while count <= 8 {
            rule.born[count] = (born >> count & 1) * hensel::all(count);
            rule.survives[count] = (survives >> count & 1) * hensel::all(count);
            count += 1;
        }
        rule
    }

    /// The rule in its plain form. `neighbors` has a bit for each, clockwise from the one above.
    #[cfg(test)]
    pub fn lives(self, is_alive: bool, neighbors: u8) -> bool {
        let conditions = if is_alive { self.survives } else { self.born };
        conditions[neighbors.count_ones() as usize] >> hensel::arrangement_of(neighbors) & 1 == 1
    }

    /// B0 fills the empty plane in one tick.
    pub fn is_born_from_nothing(self) -> bool {
        self.born[0] != 0
    }
}
