//! Patterns that give each cell by itself: `.cells`, Life 1.05, Life 1.06 and the `*-` text form.

use super::builder::Builder;
use super::{Pattern, directive, is_comment, paste, prose, rule_directive, rule_in};
use crate::error::{Error, Result};
use crate::grid::Rect;
use crate::input::{Line, Text};

struct Alphabet {
    dead: u8,
    alive: &'static [u8],
    hint: &'static str,
}

const BLOCKS: Alphabet = Alphabet {
    dead: b'.',
    alive: b"Oo*",
    hint: "a cell is '.' if dead and 'O' or '*' if alive, and a comment starts with '!' or '#'",
};

const WHOLE_GRID: Alphabet =
    Alphabet { dead: b'-', alive: b"*", hint: "a cell is '-' if dead and '*' if alive" };

/// Rows of stars alone could be either. They are `*-` text unless something says otherwise.
pub(super) fn is_whole_grid(text: &Text) -> bool {
    text.lines().all(|line| line.trimmed().iter().all(|character| b"*-".contains(character)))
        || text.lines().filter(|line| !is_comment(*line)).find_map(first_other_than_star)
            == Some(b'-')
}

fn first_other_than_star(line: Line) -> Option<u8> {
    line.trimmed().iter().copied().find(|&character| character != b'*')
}

pub(super) fn read_whole_grid(text: &Text) -> Result<Pattern> {
    let (pattern, outline) = read(text, &WHOLE_GRID)?;
    let outline = outline.ok_or_else(|| Error::input("it is empty: there are no cells in it"))?;
    Ok(Pattern { outline: Some(outline), is_whole_grid: true, ..pattern })
}

/// `.cells` is one block of rows. Life 1.05 may have many, each placed by a `#P` line.
pub(super) fn read_blocks(text: &Text) -> Result<Pattern> {
    read(text, &BLOCKS).map(|(pattern, _)| pattern)
}

/// Also gives the box round all that is drawn. A blank line within it is a row of dead cells, except
/// in Life 1.05.
fn read(text: &Text, alphabet: &Alphabet) -> Result<(Pattern, Option<Rect>)> {
    let is_row = |line: &Line| !line.trimmed().is_empty() && !is_comment(*line);
    let indent_of = |line: Line| line.bytes.len() - line.bytes.trim_ascii_start().len();
    let indent = text.lines().filter(is_row).map(indent_of).min().unwrap_or(0);

    let mut cells = Builder::default();
    let mut rule = None;
    let mut drawn = None::<Rect>;
    let (mut left, mut y) = (0, 0);
    let is_life_1_05 =
        text.lines().any(|line| directive(line, "Life").or(directive(line, "P")).is_some());
    for line in text.lines() {
        if let Some(place) = directive(line, "P") {
            let origin = place.is_empty().then_some((0, 0));
            (left, y) = (origin.or_else(|| point(place.as_bytes())))
                .ok_or_else(|| line.error("a #P line is a block's x and y, such as #P -1 0"))?;
        } else if is_comment(line) {
            rule = rule_directive(line).or_else(|| rule_comment(line)).or(rule);
        } else if is_row(&line) {
            let row = &line.bytes.trim_ascii_end()[indent..];
            for (column, character) in row.iter().enumerate() {
                if alphabet.alive.contains(character) {
                    cells
                        .add_cells(left + column as i64, y, 1)
                        .map_err(|error| error.at_line(line.number))?;
                } else if *character != alphabet.dead {
                    let unexpected = line.unexpected(indent + column, alphabet.hint);
                    return Err(if paste::is_prose(line) { prose(line) } else { unexpected });
                }
            }
            let row = Rect::new(left, y, row.len() as i64, 1);
            drawn = Some(drawn.unwrap_or(row).union(row));
            y += 1;
        } else if drawn.is_some() && !is_life_1_05 {
            y += 1;
        }
    }
    Ok((Pattern { cells: cells.finish()?, rule, ..Pattern::default() }, drawn))
}

/// `.cells` has no field for a rule, but `!Rule: B36/S23` leaves no doubt.
fn rule_comment(line: Line) -> Option<(usize, String)> {
    let (label, rule) =
        str::from_utf8(line.trimmed().strip_prefix(b"!")?).ok()?.split_once([':', '='])?;
    let rule = rule_in(rule.trim()).filter(|_| label.trim().eq_ignore_ascii_case("rule"))?;
    Some((line.number, rule.to_owned()))
}

/// Life 1.06: a live cell's `x` and `y` on each line.
pub(super) fn read_points(text: &Text) -> Result<Pattern> {
    let mut cells = Builder::default();
    let mut rule = None;
    for line in text.lines().filter(|line| !line.trimmed().is_empty()) {
        if is_comment(line) {
            rule = rule_directive(line).or(rule);
            continue;
        }
        let (x, y) = point(line.trimmed())
            .ok_or_else(|| line.error("a Life 1.06 line is a cell's x and y, such as -1 0"))?;
        cells.add_cells(x, y, 1).map_err(|error| error.at_line(line.number))?;
    }
    Ok(Pattern { cells: cells.finish()?, rule, ..Pattern::default() })
}

/// Two whole numbers and nothing else. One that overflows stays too large.
pub(super) fn point(text: &[u8]) -> Option<(i64, i64)> {
    let number = |word: &str| {
        let is_whole = word
            .strip_prefix(['-', '+'])
            .unwrap_or(word)
            .bytes()
            .all(|digit| digit.is_ascii_digit());
        let roughly = word.parse::<f64>().ok().filter(|_| is_whole)? as i64;
        Some(word.parse().unwrap_or(roughly).clamp(-1 << 61, 1 << 61))
    };
    let mut words =
        str::from_utf8(text).ok()?.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let pair = (number(words.next()?)?, number(words.next()?)?);
    words.next().is_none().then_some(pair)
}
