//! Golly's macrocell format: a tree of squares, a line to a square, with the root last.
//!
//! ```text
//!   .*$..*$***$      a square of 8 by 8, as rows
//!   4 0 0 0 1        a square of level 4, and the lines of its quarters, or 0 for an empty one
//! ```
//!
//! The format has no end mark, so our first line counts the squares.

use std::sync::Arc;

use super::rle_header::read_fields;
use super::{Pattern, directive, rule_directive};
use crate::error::{Error, Result};
use crate::input::{Line, Text};
use crate::life::engine::hashlife::{MAX_LEVEL, Square, SquareBuilder};
use crate::life::limits::OUT_OF_REACH;
use crate::memory;

pub(super) const MARK: &[u8] = b"[M2]";
const OUR_NAME: &str = "(simfrost)";
/// Golly's rows run upwards inside it, so the middle of the root is not quite the origin.
pub(crate) const MIDDLE_OF_ROOT: (i64, i64) = (0, 1);

pub(super) fn read(text: &Text) -> Result<Pattern> {
    const BYTES_PER_LINE: u64 = 200;
    memory::ensure(
        BYTES_PER_LINE * text.lines().count() as u64,
        "the pattern",
        "use a smaller one",
    )?;
    let mut lines = text.lines().filter(|line| !line.trimmed().is_empty());
    let opening = String::from_utf8_lossy(lines.next().map_or(MARK, Line::trimmed));
    // Before ours had any fields, all held their cells as they are.
    let mut pattern = Pattern { is_plain: opening.ends_with(OUR_NAME), ..Pattern::default() };
    read_fields(&opening, &mut pattern);
    let mut builder = SquareBuilder::default();
    let mut squares = Vec::new();
    // For each square, whether a later one uses it.
    let mut uses = Vec::new();
    for line in lines {
        let square = match line.trimmed()[0] {
            b'#' => {
                pattern.rule = pattern.rule.or_else(|| rule_directive(line));
                let generation =
                    directive(line, "G").and_then(|number| number.replace(',', "").parse().ok());
                pattern.generation = generation.unwrap_or(pattern.generation);
                continue;
            }
            b'0'..=b'9' => builder.join(
                read_quarters(line, &squares, &mut uses)
                    .map_err(|error| pattern.cause_of(error))?,
            ),
            _ => read_rows(line)?,
        };
        squares.push(square);
        uses.push(false);
    }
    if pattern.squares.is_some_and(|count| count != squares.len())
        || !seems_whole(text, opening.contains(OUR_NAME), &squares, &uses)
    {
        return Err(Error::input(
            "it ends before its pattern does, so it is cut short; copy it again",
        ));
    }
    let tree = builder.finish(squares.pop().unwrap_or(Square::empty(3)));
    // The exact bounds are checked later. They are a row off those of a root.
    if tree.level > MAX_LEVEL + 1 {
        return Err(Error::input(OUT_OF_REACH));
    }
    Ok(Pattern { tree: Some(Arc::new(tree)), position: Some(MIDDLE_OF_ROOT), ..pattern })
}

/// A square comes after its quarters, so a cut leaves large squares that nothing uses.
fn seems_whole(text: &Text, is_ours: bool, squares: &[Square], uses: &[bool]) -> bool {
    let directives = |tag| text.lines().filter_map(move |line| directive(line, tag));
    let Some((root, parts)) = squares.split_last() else {
        // That is how we save a pattern that has died.
        return is_ours && directives("G").any(|generation| !generation.is_empty());
    };
    // Golly's timeline has a root for each frame.
    if let Some(frames) = directives("FRAMES").next() {
        return frames.split(' ').next() == Some(&directives("FRAME").count().to_string());
    }
    // A lone square of rows is never a root, and ours are at least 64 cells a side.
    let is_too_small = if is_ours { root.level < 6 } else { parts.is_empty() && root.level == 3 };
    !is_too_small
        && parts.iter().zip(uses).all(|(part, &is_used)| is_used || part.level + 1 < root.level)
}

fn read_rows(line: Line) -> Result<Square> {
    let mut rows = [0; 16];
    let mut x = 0;
    let mut y = 0;
    for (index, character) in
        line.bytes.iter().enumerate().filter(|(_, character)| !character.is_ascii_whitespace())
    {
        match character {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                (rows[y], x) = (rows[y] | u16::from(*character == b'*') << x, x + 1)
            }
            _ => {
                return Err(line.unexpected(
                    index,
                    "a square is at most 8 rows of 8 dots and stars, each ending in $",
                ));
            }
        }
    }
    Ok(Square::of_rows(3, rows))
}

fn read_quarters(line: Line, squares: &[Square], uses: &mut [bool]) -> Result<[Square; 4]> {
    /// An empty margin may make the root larger than the pattern can be.
    const HIGHEST_LEVEL: usize = 200;
    let words = String::from_utf8_lossy(line.bytes);
    let numbers: Option<Vec<usize>> =
        words.split_ascii_whitespace().map(|word| word.parse().ok()).collect();
    let Some(&[level @ 1..=HIGHEST_LEVEL, ref quarters @ ..]) =
        numbers.as_deref().filter(|numbers| numbers.len() == 5)
    else {
        return Err(line.error(
            "a square is its level, from 1 to 200, and its four quarters, such as 4 0 0 0 1; is the file cut short?",
        ));
    };
    let mut found = [Square::empty(level as u32 - 1); 4];
    for (square, &number) in found.iter_mut().zip(quarters).filter(|(_, number)| **number > 0) {
        *square = match squares.get(number - 1) {
            // The quarters of the smallest square are the states of cells.
            _ if level == 1 && number == 1 => {
                Square::of_rows(0, std::array::from_fn(|y| (y == 0).into()))
            }
            _ if level == 1 => return Err(line.error("cells with more than two states cannot run")),
            Some(&quarter) if quarter.level == square.level => {
                uses[number - 1] = true;
                quarter
            }
            _ => {
                let level = square.level;
                return Err(
                    line.error(format!("square {number} is not an earlier one of level {level}"))
                );
            }
        };
    }
    Ok(found)
}
