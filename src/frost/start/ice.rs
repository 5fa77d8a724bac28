//! The kinds of starting ice.

use std::fmt::{self, Display};
use std::mem::discriminant;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::input::Input;

/// Some starting ice. It parses from one of [`Ice::NAMES`], from `X,Y` or from `random:N`.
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
    /// The first row.
    Top,
    /// The first column.
    Left,
    /// The last column.
    Right,
    /// An L along two borders, whose arms are a third of the shorter side.
    TopLeft,
    /// The same in the top right corner.
    TopRight,
    /// The same in the bottom left corner.
    BottomLeft,
    /// The same in the bottom right corner.
    BottomRight,
}

impl Ice {
    /// The starts that are one word.
    pub const NAMES: &'static [&'static str] = &[
        "center",
        "edges",
        "bottom",
        "top",
        "left",
        "right",
        "top-left",
        "top-right",
        "bottom-left",
        "bottom-right",
    ];
    const NAMED: [Self; 10] = [
        Self::Center,
        Self::Edges,
        Self::Bottom,
        Self::Top,
        Self::Left,
        Self::Right,
        Self::TopLeft,
        Self::TopRight,
        Self::BottomLeft,
        Self::BottomRight,
    ];

    /// Whether it is a logo or lettering.
    pub(crate) fn is_title(&self) -> bool {
        matches!(self, Self::Image(_) | Self::Text(_))
    }

    pub(crate) fn is_side_or_corner(&self) -> bool {
        use Ice::*;
        matches!(self, Top | Bottom | Left | Right | TopLeft | TopRight | BottomLeft | BottomRight)
    }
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
            Self::Point(x, y) => write!(formatter, "{x},{y}"),
            Self::Random(count) => write!(formatter, "random:{count}"),
            Self::Image(input) => formatter.write_str(&input.name()),
            Self::Text(text) => formatter.write_str(text),
            named => {
                let at =
                    Self::NAMED.iter().position(|other| discriminant(other) == discriminant(named));
                formatter.write_str(at.map_or("", |at| Self::NAMES[at]))
            }
        }
    }
}
