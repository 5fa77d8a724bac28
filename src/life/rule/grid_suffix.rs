//! The bounded grid that Golly writes after a rule: `:P40,30` has dead edges and `:T40,30` wraps.

use crate::error::{Error, Result, excerpt};
use crate::grid::Size;
use crate::life::options::Edges;

/// None for the open plane.
pub(crate) fn parse_grid(rule: &str) -> Result<Option<(Size, Edges)>> {
    let suffix = rule.split_once(':').map_or("", |(_, suffix)| suffix.trim());
    let refuse = |fault: &str| {
        let suffix = excerpt(suffix);
        Error::options(format!(
            "the grid :{suffix} {fault}; only grids such as :P40,30 and :T40,30 can run"
        ))
    };
    let edges = match suffix.chars().next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(None),
        Some('P') => Edges::Dead,
        Some('T') => Edges::Wrap,
        Some('K') => return Err(refuse("is a Klein bottle, which is twisted")),
        Some('C') => return Err(refuse("is a cross-surface, which is twisted")),
        Some('S') => return Err(refuse("is a sphere")),
        Some(_) => return Err(refuse("is unknown")),
    };
    let side = |text: &str| {
        let text = text.trim();
        let (length, shift) = text.split_at(text.find(['+', '-', '*']).unwrap_or(text.len()));
        let length = if length.is_empty() { Ok(0) } else { length.parse::<u64>() };
        let length = length.map_err(|_| refuse("has no size within the limit"))?;
        // A shift by a whole number of sides is no shift.
        let is_whole = |shift: i64| shift.unsigned_abs().checked_rem(length).unwrap_or(0) == 0;
        match shift.is_empty() || shift.parse().is_ok_and(is_whole) {
            true => Ok(length),
            false => Err(refuse("has a shifted or twisted edge")),
        }
    };
    let sides = suffix[1..].trim_end_matches(',');
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (side(width)?, side(height)?) {
        (0, 0) => Ok(None),
        (0, _) | (_, 0) => Err(refuse("has a side of 0, which means an endless one")),
        (width, height) => Ok(Some((Size::checked(width, height)?, edges))),
    }
}
