//! How Life starts, and what it runs on.

use super::pattern::is_no_path;
use super::pattern::named::named_patterns;
use super::viewpoint::Viewpoint;
use crate::flag::Effect::*;
use crate::flag::values::*;
use crate::flag::{PICTURE, options};
use crate::grid::Percent;
use crate::input::Input;
use crate::names::{self, named_values};

options! {
    /// How Life starts, and what it runs on. The default is a 35% soup under Conway's rule.
    pub struct LifeOptions {
        /// A file of cells, in place of a soup. The path of a file that does not exist may itself be a
        /// well-known pattern's name, such as `acorn`, an apgcode, or RLE that ends in `!`.
        pattern: Option<Input> = "--pattern"("FILE", file)
            .common().choices(&Vec::from_iter(named_patterns().map(|(name, _)| name))).help(pattern_help());

        /// Percent of a soup that is alive [default: 35]
        density: Option<Percent> = "--density"("P", parsed).excludes(&["--pattern"]);

        /// Such as B36/S23 [default: the file's, else Life]
        ///
        /// 23/36, B2-a/S12 and Life:T40,30 are rules too.
        rule: Option<String> = "--rule"("R", text).common();

        /// dead, wrap or open
        ///
        /// By default the file's; else dead for a soup, for `*-` text and with `--size`; else open.
        edges: Option<Edges> = "--edges"("E", parsed).common().choices(Edges::NAMES);

        /// Stop once it only repeats, escaping ships aside
        until_settled: bool = "--until"("settled", |word| names::position(word, &["settled"]).map(|_| true))
            .common().choices(&["settled"]).when("--until settled").excludes(&["--loop"]);

        /// Aim the camera: X,Y,W, fit or action
        ///
        /// X,Y is the middle, as Golly and `--json` count, and W the width in cells. fit follows the live
        /// cells, and action lets small ships escape. Give it twice to zoom from one view to another.
        view: Vec<Viewpoint> = "--view"("VIEW", parsed)
            .common().repeated().choices(&["fit", "action"]).excludes(&["--scale"]).needs(&[PICTURE]);

        /// Begin at one tick a frame and speed up, so that the film reaches `--ticks`, or settles, in
        /// `--duration` seconds
        accelerate: bool = "--accelerate"
            .excludes(&["--loop", "--every"]).needs(&["--duration"]).needs(&["--ticks", "--until settled"])
            .affects(&[Frames, Camera]);
    }
}

impl LifeOptions {
    pub(crate) fn inputs(&self) -> Vec<&Input> {
        self.pattern.iter().filter(|input| !is_no_path(input)).collect()
    }
}

fn pattern_help() -> String {
    format!(
        "A name such as acorn, or a file [default: a soup]\n\n\
         RLE, macrocell, .cells, Life 1.05, Life 1.06 or *- text, gzipped or not; - is stdin. In place of a file, \
         give RLE that ends in !, an apgcode such as xq4_153, or one of: {}.",
        Vec::from_iter(named_patterns().map(|(name, _)| name)).join(", ")
    )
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
