//! How Life starts, and what it runs on.

use crate::grid::Percent;
use crate::input::Input;
use crate::names::named_values;

/// How Life starts, and what it runs on. The default is a 35% soup under Conway's rule.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LifeOptions {
    /// RLE, `.cells`, Life 1.05, Life 1.06 or `*-` text, gzipped or not, in place of a soup.
    pub pattern: Option<Input>,
    /// The share of a soup's cells that start alive.
    pub density: Option<Percent>,
    /// Such as `B36/S23`, `23/36` or `Life:T40,30`. It overrides the pattern's.
    pub rule: Option<String>,
    /// What lies past the grid. It overrides the pattern's.
    pub edges: Option<Edges>,
}

/// What lies past the edges of a Life grid. It parses from `dead`, `wrap` or `open`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that never live.
    Dead,
    /// The opposite edge: a torus.
    Wrap,
    /// More cells: the grid grows as needed.
    Open,
}

named_values!(Edges { Dead => "dead", Wrap => "wrap", Open => "open" });
