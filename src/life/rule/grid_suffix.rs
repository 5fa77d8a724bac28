//! The bounded grid that Golly writes after a rule: `:P40,30` has dead edges and `:T40,30` wraps.

use crate::error::{Error, Result, excerpt};
use crate::grid::Size;
use crate::life::options::Edges;

/// None for the open plane.
pub(crate) fn parse_grid(rule: &str) -> Result<Option<(Size, Edges)>> {
    let suffix = rule.split_once(':').map_or("", |(_, suffix)| suffix.trim());
    let refusal = || {
        Error::options(format!(
            "the grid :{} cannot run; use a plane or a torus with two plain sides, such as :P40,30 or :T40,30",
            excerpt(suffix)
        ))
    };
    let edges = match suffix.chars().next() {
        None => return Ok(None),
        Some('P' | 'p') => Edges::Dead,
        Some('T' | 't') => Edges::Wrap,
        Some(_) => return Err(refusal()),
    };
    let side = |text: &str| {
        let text = text.trim();
        let (length, shift) = text.split_at(text.find(['+', '-', '*']).unwrap_or(text.len()));
        let length = if length.is_empty() { 0 } else { length.parse().ok()? };
        // A shift by a whole number of sides is no shift.
        let is_whole = |shift: i64| shift.unsigned_abs().checked_rem(length).unwrap_or(0) == 0;
        (shift.is_empty() || shift.parse().is_ok_and(is_whole)).then_some(length)
    };
    let sides = suffix[1..].trim_end_matches(',');
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    // A side of 0 is endless.
    match side(width).zip(side(height)) {
        Some((0, 0)) => Ok(None),
        Some((width @ 1.., height @ 1..)) => Ok(Some((Size::checked(width, height)?, edges))),
        _ => Err(refusal()),
    }
}
