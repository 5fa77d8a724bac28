//! How frost starts and stops.

use std::str::FromStr;

use super::Percent;
use crate::Input;
use crate::error::{Error, Result};

/// How frost starts and stops. The default is one crystal in the centre and 15% vapor.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FrostOptions {
    /// The share of the cells without ice that start with vapor.
    pub vapor: Option<Percent>,
    /// The starting ice, all of it together. If empty, one cell in the centre.
    pub ice: Vec<Ice>,
    /// The whole first grid as text, in place of `vapor` and `ice`.
    pub start: Option<Input>,
    /// Stop before the last particle has frozen.
    pub until: Option<Until>,
    /// Draw ice only.
    pub hide_vapor: bool,
}

/// Some starting ice. It parses from `center`, `edges`, `bottom`, `X,Y` or `random:N`.
#[derive(Debug)]
#[non_exhaustive]
pub enum Ice {
    /// The cell at half the width and half the height.
    Center,
    /// The whole border.
    Edges,
    /// The last row.
    Bottom,
    /// The cell at this column and row, counted from 0 at the top left.
    Point(usize, usize),
    /// This many more cells, anywhere.
    Random(u64),
    /// The shape in a PNG, JPEG or GIF, fitted and centred.
    Image(Input),
    /// Lettering, fitted and centred.
    Text(String),
}

impl FromStr for Ice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        let point = |(x, y): (&str, &str)| {
            Some(Self::Point(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        let ice = match text.as_str() {
            "center" | "centre" => Some(Self::Center),
            "edges" => Some(Self::Edges),
            "bottom" => Some(Self::Bottom),
            _ => match text.strip_prefix("random:") {
                Some(count) => count.parse().ok().filter(|&count| count > 0).map(Self::Random),
                None => text.split_once(',').and_then(point),
            },
        };
        ice.ok_or_else(|| {
            Error::options("use center, edges, bottom, a cell such as 40,25, or random:5")
        })
    }
}

/// When frost stops early. It parses from `60%` or `edge`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Until {
    /// On the first tick with this share of the vapor frozen.
    Share(Percent),
    /// On the first tick with ice on the border.
    Edge,
}

impl FromStr for Until {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("edge") {
            return Ok(Self::Edge);
        }
        let share = text.parse().map(Self::Share);
        share.map_err(|_| {
            Error::options("use edge, or a share of the vapor up to 100%, such as 60%")
        })
    }
}
