//! Life 1.06: a live cell's `x` and `y` on each line.

use super::builder::Builder;
use super::{Pattern, is_comment, rule_directive};
use crate::error::Result;
use crate::input::Text;

pub(super) fn read(text: &Text) -> Result<Pattern> {
    let mut cells = Builder::default();
    let mut rule = None;
    for line in text.lines().filter(|line| !line.trimmed().is_empty()) {
        if is_comment(line) {
            rule = rule_directive(line).or(rule);
            continue;
        }
        let (x, y) = parse(line.trimmed())
            .ok_or_else(|| line.error("a Life 1.06 line is a cell's x and y, such as -1 0"))?;
        cells.add_cells(x, y, 1).map_err(|error| error.at_line(line.number))?;
    }
    Ok(Pattern { cells: cells.finish()?, rule, ..Pattern::default() })
}

/// Two whole numbers and nothing else. One that overflows stays too large.
pub(super) fn parse(text: &[u8]) -> Option<(i64, i64)> {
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
