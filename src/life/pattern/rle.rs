//! Run-length encoded patterns, as Golly and LifeWiki write them and as people paste them.

use super::builder::{Builder, MAX_DISTANCE, too_far};
use super::rle_header::{is_header, read_fields, read_header};
use super::short_runs::ShortRuns;
use super::{Pattern, directive, paste, prose, rule_directive};
use crate::error::{Error, Result};
use crate::input::{Line, Text};
use crate::life::rule::has_marker_states;

/// Whether `first`, which shows no sign of its format, is the start of RLE without a header.
pub(super) fn is_headerless<'a>(first: Line, mut rest: impl Iterator<Item = Line<'a>>) -> bool {
    let is_sure = |line: Line| {
        !super::is_comment(line) && line.bytes.iter().any(|character| b"$!".contains(character))
    };
    !first.bytes.contains(&b'.') && rest.any(is_sure)
}

pub(super) fn read(text: &Text) -> Result<Pattern> {
    let mut reader = RleReader::default();
    for line in text.lines() {
        match line.trimmed() {
            [] => {}
            [b'#', ..] => reader.read_comment(line),
            [b'!', _, ..] if !reader.has_begun => {}
            _ if !reader.in_body && is_header(line) => {
                reader.read_header(line).map_err(|error| reader.pattern.cause_of(error))?
            }
            _ => reader.read_body(line, 0).map_err(|error| reader.pattern.cause_of(error))?,
        }
        if reader.has_ended {
            break;
        }
    }
    if !reader.has_ended {
        // Golly needs no `!`, but then only the header can tell a whole file from a part of one.
        let rows = reader.y + i64::from(reader.x > 0);
        let Some(outline) = (reader.pattern.outline)
            .filter(|outline| outline.height() == rows && reader.count.is_none())
        else {
            return Err(Error::input(
                "it has neither a closing ! nor the rows that a header gives, so it seems cut \
                 short; copy it again, or add the ! if it is whole",
            ));
        };
        reader.pattern.warning = (1..outline.width())
            .contains(&reader.x)
            .then_some("it has no closing !, so check that its last row is whole");
    }
    Ok(Pattern { cells: reader.cells.finish()?, ..reader.pattern })
}

#[derive(Default)]
struct RleReader {
    pattern: Pattern,
    cells: Builder,
    x: i64,
    y: i64,
    /// The digits so far. A line may end among them.
    count: Option<i64>,
    /// Whether there has been a header or a cell.
    has_begun: bool,
    in_body: bool,
    /// Whether the rule is one such as LifeHistory.
    has_marker_states: bool,
    has_state_letters: bool,
    has_capitals: bool,
    has_ended: bool,
}

impl RleReader {
    fn read_comment(&mut self, line: Line) {
        if let Some(fields) = directive(line, "CXRLE") {
            read_fields(&fields, &mut self.pattern);
        } else if self.pattern.rule.is_none() {
            self.pattern.rule = rule_directive(line);
        }
    }

    fn read_header(&mut self, line: Line) -> Result<()> {
        self.has_begun = true;
        // A paste may have joined the cells to the header.
        let first_mark = line.bytes.iter().position(|character| b"$!".contains(character));
        let joined = first_mark
            .and_then(|mark| line.bytes[..mark].iter().rposition(u8::is_ascii_whitespace));
        let header = Line { bytes: &line.bytes[..joined.unwrap_or(line.bytes.len())], ..line };
        read_header(header, &mut self.pattern)?;
        joined.map_or(Ok(()), |at| self.read_body(line, at))
    }

    fn read_body(&mut self, line: Line, start: usize) -> Result<()> {
        if !self.in_body {
            self.has_marker_states =
                self.pattern.rule.as_ref().is_some_and(|(_, rule)| has_marker_states(rule));
        }
        (self.has_begun, self.in_body) = (true, true);
        let (mut index, mut is_checked) = (start, false);
        while index < line.bytes.len() && !self.has_ended {
            let runs =
                ShortRuns::read(if self.count.is_none() { &line.bytes[index..] } else { &[] });
            if runs.bytes == 0 {
                // Any letter may be a live cell, so a line of words could pass for cells.
                if matches!(line.bytes[index], b'a' | b'c'..=b'n' | b'p'..=b'z' | b'C'..=b'Z')
                    && !is_checked
                {
                    let cells = line.bytes[start..].split(|&character| character == b'!').next();
                    is_checked = true;
                    if paste::is_prose(Line { bytes: cells.unwrap_or_default(), ..line }) {
                        return Err(prose(line));
                    }
                }
                index += self.read_token(line, index)?;
            }
            self.cells
                .add_cells(self.x, self.y, runs.cells)
                .map_err(|error| error.at_line(line.number))?;
            self.x += i64::from(runs.length);
            index += runs.bytes;
        }
        Ok(())
    }

    /// Reads a digit, a space or the end of a run, and gives the bytes that it took.
    fn read_token(&mut self, line: Line, index: usize) -> Result<usize> {
        let character = line.bytes[index];
        if character.is_ascii_digit() {
            let tens = self.count.unwrap_or(0).saturating_mul(10);
            let count = tens.saturating_add((character - b'0').into());
            self.count = Some(count);
            return if count > MAX_DISTANCE { Err(too_far().at_line(line.number)) } else { Ok(1) };
        }
        if character.is_ascii_whitespace() {
            return Ok(1);
        }
        let run = self.count.take().unwrap_or(1);
        match character {
            _ if run == 0 => return Err(line.error("a run has a count of 0")),
            b'$' => (self.x, self.y) = (0, MAX_DISTANCE.min(self.y + run)),
            b'!' => self.has_ended = true,
            _ => {
                let (is_alive, bytes) = self.read_state(line, index)?;
                if is_alive {
                    self.cells
                        .add_run(self.x, self.y, run)
                        .map_err(|error| error.at_line(line.number))?;
                }
                self.x = MAX_DISTANCE.min(self.x + run);
                return Ok(bytes);
            }
        }
        Ok(1)
    }

    /// Whether the cell at `index` is alive, and the bytes that it takes.
    ///
    /// Golly writes states as `.`, `A`, `B`… `X`, `pA`… So `B` and `O` are capitals for `b` and `o`
    /// only in a file that has no `.` or `A`.
    fn read_state(&mut self, line: Line, index: usize) -> Result<(bool, usize)> {
        /// In LifeHistory and LifeSuper, this state kills its neighbors.
        const BOUNDARY: u8 = b'F';
        let (state, bytes) = match line.bytes[index..] {
            [b'p'..=b'y', state @ b'A'..=b'X', ..] => (state, 2),
            [state @ (b'.' | b'A'..=b'X'), ..] => (state, 1),
            [letter @ b'a'..=b'z', ..] => return Ok((letter != b'b', 1)),
            _ => {
                return Err(
                    line.unexpected(index, "RLE has only counts, letters, $ and a closing !")
                );
            }
        };
        self.has_state_letters |= matches!(state, b'.' | b'A');
        self.has_capitals |= matches!(state, b'B' | b'O');
        let has_two_states = bytes == 1
            && b".ABO".contains(&state)
            && !(self.has_state_letters && self.has_capitals);
        if self.has_marker_states && (state, bytes) == (BOUNDARY, 1) {
            Err(line.unexpected(
                index,
                "state 6 kills its neighbors, so the pattern cannot run as Life",
            ))
        } else if self.has_marker_states || has_two_states {
            // `A`, `C`, `E`… are the odd states, and `O` is one of them.
            Ok((state % 2 == 1, bytes))
        } else {
            Err(line.unexpected(index, "cells with more than two states cannot run"))
        }
    }
}
