//! How frost starts and stops.

use std::fmt::{self, Display};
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

impl Ice {
    /// The starts that are one word.
    pub const NAMES: &'static [&'static str] = &["center", "edges", "bottom"];
    const NAMED: [Self; 3] = [Self::Center, Self::Edges, Self::Bottom];
}

impl FromStr for Ice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_ascii_lowercase().replace("centre", "center");
        let named = Self::NAMES.iter().zip(Self::NAMED).find(|(name, _)| **name == text);
        let point = |(x, y): (&str, &str)| {
            Some(Self::Point(x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        let ice = named.map(|(_, ice)| ice).or_else(|| match text.strip_prefix("random:") {
            Some(count) => count.parse().ok().filter(|&count| count > 0).map(Self::Random),
            None => text.split_once(',').and_then(point),
        });
        ice.ok_or_else(|| {
            let names = Self::NAMES.join(", ");
            Error::options(format!("use {names}, a cell such as 40,25, or random:5"))
        })
    }
}

/// It shows what would follow the flag: `--ice`, `--ice-image` or `--ice-text`.
impl Display for Ice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Center => formatter.write_str(Self::NAMES[0]),
            Self::Edges => formatter.write_str(Self::NAMES[1]),
            Self::Bottom => formatter.write_str(Self::NAMES[2]),
            Self::Point(x, y) => write!(formatter, "{x},{y}"),
            Self::Random(count) => write!(formatter, "random:{count}"),
            Self::Image(input) => formatter.write_str(&input.name()),
            Self::Text(text) => formatter.write_str(text),
        }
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

impl Until {
    /// The stops that are one word.
    pub const NAMES: &'static [&'static str] = &["edge"];
}

impl Display for Until {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Share(share) => share.fmt(formatter),
            Self::Edge => formatter.write_str(Self::NAMES[0]),
        }
    }
}

impl FromStr for Until {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case(Self::NAMES[0]) {
            return Ok(Self::Edge);
        }
        let share = text.parse().map(Self::Share);
        share.map_err(|_| {
            Error::options("use edge, or a share of the vapor up to 100%, such as 60%")
        })
    }
}
