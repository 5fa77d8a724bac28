//! How Life starts, and what it runs on.

use super::viewpoint::Viewpoint;
use crate::grid::Percent;
use crate::input::Input;
use crate::names::named_values;

/// How Life starts, and what it runs on. The default is a 35% soup under Conway's rule.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LifeOptions {
    /// RLE, macrocell, `.cells`, Life 1.05, Life 1.06, `*-` text or an apgcode, gzipped or not, in place of a
    /// soup. The path of a file that does not exist may itself be a well-known pattern's name, such
    /// as `acorn`, an apgcode, or RLE that ends in `!`.
    pub pattern: Option<Input>,
    /// The share of a soup's cells that start alive.
    pub density: Option<Percent>,
    /// Such as `B36/S23`, `23/36`, `B2-a/S12` or `Life:T40,30`. It overrides the pattern's.
    pub rule: Option<String>,
    /// What lies past the grid. It overrides the pattern's.
    pub edges: Option<Edges>,
    /// End a film once the pattern only repeats, escaping spaceships aside.
    pub until_settled: bool,
    /// Where the camera looks, or the two places that it moves between. If empty, the picture frames
    /// the action.
    pub view: Vec<Viewpoint>,
    /// Start the film a tick a frame, and speed up by a constant factor. It needs a duration, and
    /// the ticks or `until_settled`.
    pub accelerate: bool,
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
