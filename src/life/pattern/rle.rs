//! Run-length encoded patterns, as Golly and LifeWiki write them and as people paste them.

use super::builder::{Builder, MAX_DISTANCE, too_far};
use super::short_runs::ShortRuns;
use super::{Pattern, directive, points, rule_directive};
use crate::error::{Result, excerpt};
use crate::grid::Rect;
use crate::input::{Line, Text};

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

/// Whether `first`, which shows no sign of its format, is the start of RLE without a header.
pub(super) fn goes_on<'a>(first: Line, mut rest: impl Iterator<Item = Line<'a>>) -> bool {
    let is_sure = |line: Line| {
        !super::is_comment(line) && line.bytes.iter().any(|character| b"$!".contains(character))
    };
    !first.bytes.contains(&b'.') && rest.any(is_sure)
}

pub(super) fn read(text: &Text) -> Result<Pattern> {
    let mut reader = Reader::default();
    for line in text.lines() {
        match line.trimmed() {
            [] => {}
            [b'#', ..] => reader.read_comment(line),
            [b'!', _, ..] if !reader.has_begun => {}
            _ if !reader.in_body && is_header(line) => reader.read_header(line)?,
            _ => reader.read_body(line, 0)?,
        }
        if reader.has_ended {
            break;
        }
    }
    if !reader.has_ended {
        if let Some(line) = text.lines().last().filter(|_| reader.count.is_some()) {
            return Err(
                line.error("the pattern ends in the middle of a run; is the file cut short?")
            );
        }
        reader.pattern.warning =
            Some("the pattern has no closing '!', so the file may be cut short");
    }
    Ok(Pattern { cells: reader.cells.finish()?, ..reader.pattern })
}

#[derive(Default)]
struct Reader {
    pattern: Pattern,
    cells: Builder,
    x: i64,
    y: i64,
    /// The digits so far. A line may end among them.
    count: Option<i64>,
    /// Whether there has been a header or a cell.
    has_begun: bool,
    in_body: bool,
    has_state_letters: bool,
    has_capitals: bool,
    has_ended: bool,
}

impl Reader {
    fn read_comment(&mut self, line: Line) {
        if let Some(fields) = directive(line, "CXRLE") {
            let position = fields.to_ascii_lowercase().replace(", ", ",");
            let position = position
                .split_whitespace()
                .find_map(|field| points::parse(field.strip_prefix("pos=")?.as_bytes()));
            self.pattern.position = position.or(self.pattern.position);
        } else if self.pattern.rule.is_none() {
            self.pattern.rule = rule_directive(line);
        }
    }

    fn read_header(&mut self, line: Line) -> Result<()> {
        self.has_begun = true;
        // A paste may have joined the cells to the header.
        let is_mark = |character: &u8| b"$!".contains(character);
        let first_mark = line.bytes.iter().position(is_mark);
        let joined = first_mark
            .and_then(|mark| line.bytes[..mark].iter().rposition(u8::is_ascii_whitespace));
        let header = String::from_utf8_lossy(&line.bytes[..joined.unwrap_or(line.bytes.len())]);

        let (sides, rule) = match header.to_ascii_lowercase().find("rule") {
            Some(at) => (&header[..at], header[at + 4..].trim_start_matches([' ', '\t', '=', ':'])),
            None => (&header[..], ""),
        };
        let rule = rule.trim_matches([' ', '\t', ',', '"']);
        if !rule.is_empty() {
            self.pattern.rule = Some((line.number, rule.to_owned()));
        }

        let sides = sides.to_ascii_lowercase();
        let mut words = sides.split([' ', '\t', ',', ';', '=']).filter(|word| !word.is_empty());
        let (mut width, mut height) = (None, None);
        while let Some(key) = words.next() {
            let value = words.next().and_then(|value| value.parse::<f64>().ok());
            let side =
                value.map(|side| side as i64).filter(|side| (1..=MAX_DISTANCE).contains(side));
            match key {
                "x" if value.is_some() => width = side,
                "y" if value.is_some() => height = side,
                // XLife's hint of where to put the pattern, which changes nothing about it.
                "h" | "v" if value.is_some() => {}
                _ => {
                    return Err(
                        line.error("the header is not of the form x = 3, y = 3, rule = B3/S23")
                    );
                }
            }
        }
        let outline = width.zip(height).map(|(width, height)| Rect::new(0, 0, width, height));
        self.pattern.outline = outline.or(self.pattern.outline);
        joined.map_or(Ok(()), |at| self.read_body(line, at))
    }

    fn read_body(&mut self, line: Line, mut index: usize) -> Result<()> {
        (self.has_begun, self.in_body) = (true, true);
        while index < line.bytes.len() && !self.has_ended {
            let runs =
                ShortRuns::read(if self.count.is_none() { &line.bytes[index..] } else { &[] });
            if runs.bytes == 0 {
                self.read_character(line, index)?;
            }
            self.cells
                .add_cells(self.x, self.y, runs.cells)
                .map_err(|error| error.at_line(line.number))?;
            self.x += i64::from(runs.length);
            index += runs.bytes.max(1);
        }
        Ok(())
    }

    fn read_character(&mut self, line: Line, index: usize) -> Result<()> {
        let character = line.bytes[index];
        if character.is_ascii_digit() {
            let count = 10 * self.count.unwrap_or(0) + i64::from(character - b'0');
            self.count = Some(count);
            return if count > MAX_DISTANCE { Err(too_far().at_line(line.number)) } else { Ok(()) };
        }
        if character.is_ascii_whitespace() {
            return Ok(());
        }

        self.check_letters(line, index)?;
        let run = self.count.take().unwrap_or(1);
        match character {
            _ if run == 0 => return Err(line.error("a run has a count of 0")),
            b'b' | b'B' | b'.' => self.x += run,
            b'o' | b'O' | b'A' => {
                self.cells
                    .add_run(self.x, self.y, run)
                    .map_err(|error| error.at_line(line.number))?;
                self.x += run;
            }
            b'$' => (self.x, self.y) = (0, self.y + run),
            b'!' => self.has_ended = true,
            _ => return Err(line.unexpected(index, "RLE has only counts, b, o, $ and a closing !")),
        }
        Ok(())
    }

    /// Golly writes states as `.`, `A`, `B`… So `B` and `O` are capitals for `b` and `o` only in a
    /// file that has no `.` or `A`.
    fn check_letters(&mut self, line: Line, index: usize) -> Result<()> {
        let is_later_state = match line.bytes[index..] {
            [b'.' | b'A', ..] => {
                self.has_state_letters = true;
                self.has_capitals
            }
            [b'B' | b'O', ..] => {
                self.has_capitals = true;
                self.has_state_letters
            }
            [b'C'..=b'X', ..] | [b'p'..=b'y', b'A'..=b'X', ..] => true,
            _ => false,
        };
        if !is_later_state {
            return Ok(());
        }
        let rule =
            self.pattern.rule.as_ref().map(|(_, rule)| format!(" (the rule is {})", excerpt(rule)));
        let fault =
            format!("cells with more than two states cannot run{}", rule.unwrap_or_default());
        Err(line.unexpected(index, &fault))
    }
}
