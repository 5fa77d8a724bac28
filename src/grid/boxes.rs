//! Boxes in percent: where a title goes, and what is kept clear.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Rect, Size};
use crate::error::{Error, Result};

/// A box in percent of the grid: left, top, width and height. It parses from `10,60,80,25`,
/// or from `middle` for the place that a title has by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TitleBox(Option<[f64; 4]>);

impl TitleBox {
    /// The boxes of a logo and of lettering. If there are both and neither has one, the logo stands above.
    pub(crate) fn of_titles(given: [Option<Self>; 2], has_both: bool) -> [Option<Self>; 2] {
        const STACKED: [[f64; 4]; 2] = [[15.0, 16.0, 70.0, 42.0], [11.0, 63.0, 78.0, 19.0]];
        if has_both && given == [None; 2] {
            STACKED.map(|percents| Some(Self(Some(percents))))
        } else {
            given
        }
    }

    /// Fails if it is empty, or reaches past the grid.
    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Result<Self> {
        let fits =
            |start: f64, length: f64| start >= 0.0 && length > 0.0 && start + length <= 100.000_001;
        if !fits(left, width) || !fits(top, height) {
            return Err(Error::options(
                "use left, top, width and height in percent, such as 10,60,80,25, and stay within 100",
            ));
        }
        Ok(Self(Some([left, top, width, height])))
    }

    /// At least one cell. None for the middle.
    pub(crate) fn cells(self, grid: Size) -> Option<Rect> {
        let percents = self.0?;
        let [(left, width), (top, height)] = [0, 1].map(|axis| {
            let side = grid.sides()[axis];
            let start = percents[axis];
            let first = (start * side / 100.0).round().min(side - 1.0);
            (
                first as i64,
                (((start + percents[axis + 2]) * side / 100.0).round() - first).max(1.0) as i64,
            )
        });
        Some(Rect::new(left, top, width, height))
    }
}

impl FromStr for TitleBox {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text == "middle" {
            return Ok(Self(None));
        }
        let [left, top, width, height] = four_percents(text);
        Self::new(left, top, width, height)
    }
}

impl Display for TitleBox {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let listed = |percents: [f64; 4]| percents.map(|percent| percent.to_string()).join(",");
        formatter.write_str(&self.0.map_or("middle".into(), listed))
    }
}

/// The oval in a box in percent of the picture: left, top, width and height. It may reach outside
/// the picture, and parses from `30,10,40,70`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oval(pub(crate) [f64; 4]);

impl Oval {
    /// Fails if it is empty, or lies wholly outside the picture.
    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Result<Self> {
        let shows = |start: f64, length: f64| {
            (0.01..=1e4).contains(&length) && start < 100.0 && start + length > 0.0
        };
        if !shows(left, width) || !shows(top, height) {
            return Err(Error::options(
                "use left, top, width and height in percent, such as 30,10,40,70, with some of it in the picture",
            ));
        }
        Ok(Self([left, top, width, height]))
    }
}

impl FromStr for Oval {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let [left, top, width, height] = four_percents(text);
        Self::new(left, top, width, height)
    }
}

/// Whatever is wrong with them comes out as NaN.
fn four_percents(text: &str) -> [f64; 4] {
    let number = |text: &str| text.trim().trim_end_matches('%').parse().unwrap_or(f64::NAN);
    Vec::from_iter(text.split(',').map(number)).try_into().unwrap_or([f64::NAN; 4])
}
