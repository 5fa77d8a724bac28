//! The kinds of starting ice.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::input::Input;

/// Some starting ice. It parses from `center`, `edges`, `bottom`, `X,Y` or `random:N`.
#[derive(Clone, Debug)]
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
    /// The shape in a PNG, JPEG, GIF, WebP or SVG, fitted and centred.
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
