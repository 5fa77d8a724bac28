//! Where a camera looks.

use std::str::FromStr;

use crate::error::{Error, Result};

/// A coordinate is counted in these parts of a cell, so that it is as exact at 2⁶⁰ as at 0.
pub(crate) const PARTS_OF_A_CELL: f64 = (1u64 << 32) as f64;

/// What a picture of Life shows. It parses from `fit`, `action` or `X,Y,W`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint(pub(crate) Target);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Fixed(Aim),
    AllCells,
    Action,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aim {
    /// In [`PARTS_OF_A_CELL`].
    pub middle: [i128; 2],
    /// In cells.
    pub width: f64,
}

impl Viewpoint {
    /// All the live cells.
    pub const FIT: Self = Self(Target::AllCells);
    /// The live cells, but for small spaceships that escape.
    pub const ACTION: Self = Self(Target::Action);

    /// Centred on a point, and this many cells wide. Coordinates are Golly's, and a cell covers
    /// `x` to `x + 1`. It fails if any is past 2⁶¹, or if the width is under a hundredth of a cell.
    pub fn at(x: f64, y: f64, width: f64) -> Result<Self> {
        Self::exactly([x, y].map(in_parts), width)
    }

    pub(crate) fn aim(self) -> Option<Aim> {
        if let Target::Fixed(aim) = self.0 { Some(aim) } else { None }
    }

    fn exactly(middle: [Option<i128>; 2], width: f64) -> Result<Self> {
        let is_near = |at: &i128| at.unsigned_abs() <= 1 << (61 + 32);
        match middle.map(|at| at.filter(is_near)) {
            [Some(x), Some(y)] if (0.01..=(1u64 << 61) as f64).contains(&width) => {
                Ok(Self(Target::Fixed(Aim { middle: [x, y], width })))
            }
            _ => Err(Error::options(
                "use fit, action, or the middle and the width in cells, such as 0,0,200, each at most 2^61 and the width at least 0.01",
            )),
        }
    }
}

fn in_parts(cells: f64) -> Option<i128> {
    cells.is_finite().then_some((cells * PARTS_OF_A_CELL) as i128)
}

/// The whole cells are read apart from the fraction, since an `f64` would round them.
fn coordinate(text: &str) -> Option<i128> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let sign = if text.starts_with('-') { "-" } else { "" };
    let exact = || {
        Some(
            (i128::from(whole.parse::<i64>().ok()?) << 32)
                + in_parts(format!("{sign}0.{fraction}").parse().ok()?)?,
        )
    };
    fraction
        .bytes()
        .all(|digit| digit.is_ascii_digit())
        .then(exact)
        .flatten()
        .or_else(|| in_parts(text.parse().ok()?))
}

impl FromStr for Viewpoint {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Vec::from_iter(text.split(',').map(str::trim))[..] {
            [word] if word.eq_ignore_ascii_case("fit") => Ok(Self::FIT),
            [word] if word.eq_ignore_ascii_case("action") => Ok(Self::ACTION),
            [x, y, width] => Self::exactly([x, y].map(coordinate), width.parse().unwrap_or(0.0)),
            _ => Self::exactly([None; 2], 0.0),
        }
    }
}
