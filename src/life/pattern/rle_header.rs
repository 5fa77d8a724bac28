//! The header of an RLE pattern, and Golly's `#CXRLE` line.

use super::builder::MAX_DISTANCE;
use super::{Pattern, rows};
use crate::error::Result;
use crate::grid::Rect;
use crate::input::Line;

/// Such as `x = 3, y = 3, rule = B3/S23`, with any of the three first.
pub(super) fn is_header(line: Line) -> bool {
    let key = line
        .bytes
        .iter()
        .position(|&character| character == b'=')
        .map(|at| line.bytes[..at].trim_ascii());
    key.is_some_and(|key| {
        [&b"x"[..], b"y", b"rule"].iter().any(|known| key.eq_ignore_ascii_case(known))
    })
}

/// Fields other than `x`, `y` and `rule` change nothing about the pattern, and are passed over.
pub(super) fn read_header(line: Line, pattern: &mut Pattern) -> Result<()> {
    let (mut width, mut height) = (None, None);
    for (key, value) in fields(&String::from_utf8_lossy(line.bytes).replace("rule:", "rule=")) {
        let side = || {
            let number = value
                .split([' ', '\t', ',', ';'])
                .next()
                .and_then(|number| number.parse::<f64>().ok());
            let number = number.ok_or_else(|| {
                line.error("the header is not of the form x = 3, y = 3, rule = B3/S23")
            })?;
            Ok(Some(number as i64).filter(|side| (1..=MAX_DISTANCE).contains(side)))
        };
        match &*key.to_ascii_lowercase() {
            "x" => width = side()?,
            "y" => height = side()?,
            "rule" if !value.is_empty() => pattern.rule = Some((line.number, value.to_owned())),
            _ => {}
        }
        // Some programs leave out the sign after `rule`.
        if let Some(at) = value.to_ascii_lowercase().find("rule").filter(|_| key.len() == 1) {
            pattern.rule = Some((
                line.number,
                value[at + 4..].trim_start_matches([' ', '\t', ':']).to_owned(),
            ));
        }
    }
    let outline = width.zip(height).map(|(width, height)| Rect::new(0, 0, width, height));
    pattern.outline = outline.or(pattern.outline);
    Ok(())
}

/// Reads what follows `#CXRLE` or `[M2]`, such as `Pos=-3,5 Gen=100`.
pub(super) fn read_fields(text: &str, pattern: &mut Pattern) {
    for (key, value) in fields(text) {
        match &*key.rsplit(' ').next().unwrap_or(key).to_ascii_lowercase() {
            "cells" => pattern.is_plain = value == "plain",
            "squares" => pattern.squares = value.parse().ok(),
            "pos" => pattern.position = rows::point(value.as_bytes()).or(pattern.position),
            "gen" => {
                pattern.generation = value.replace(',', "").parse().unwrap_or(pattern.generation)
            }
            _ => {}
        }
    }
}

/// Each `key = value`. A value may hold commas, so it runs up to the word before the next sign.
fn fields(text: &str) -> Vec<(&str, &str)> {
    let mut parts = text.split('=').map(str::trim).peekable();
    let mut key = parts.next().unwrap_or_default();
    let mut fields = Vec::new();
    while let Some(part) = parts.next() {
        let value = match parts.peek() {
            Some(_) => part.trim_end_matches(|character: char| {
                character.is_ascii_alphabetic() || character == '_'
            }),
            None => part,
        };
        fields.push((key, value.trim_matches([' ', '\t', ',', ';', '"'])));
        key = &part[value.len()..];
    }
    fields
}
