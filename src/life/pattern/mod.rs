//! Pattern files. The format is inferred from a file's first lines, whatever its name.

mod apgcode;
mod builder;
pub(super) mod macrocell;
pub(super) mod named;
mod paste;
mod rle;
mod rle_header;
mod rows;
mod short_runs;

use std::sync::Arc;

use self::apgcode::is_apgcode;
use super::engine::hashlife::Quadtree;
use super::engine::plane::Plane;
use super::rule::Rule;
use super::space::Space;
use crate::error::{Error, Result, excerpt};
use crate::grid::{Bitmap, Rect};
use crate::input::{Input, Line, Text};

#[derive(Default)]
pub(super) struct Pattern {
    pub cells: Plane,
    /// A macrocell file has this in place of `cells`.
    pub tree: Option<Arc<Quadtree>>,
    /// The box that the file draws or declares. It may be wrong.
    pub outline: Option<Rect>,
    /// Whether the outline is the grid itself, with dead edges.
    pub is_whole_grid: bool,
    /// Where Golly had the cell (0, 0).
    pub position: Option<(i64, i64)>,
    /// The generation that Golly had reached.
    pub generation: u128,
    /// The line and the text of the rule. It is parsed later, since a flag may override it.
    pub rule: Option<(usize, String)>,
    /// How many squares a macrocell file says that it has.
    pub squares: Option<usize>,
    /// Whether it is one of ours that holds the cells of a B0 rule as they are.
    pub is_plain: bool,
    pub warning: Option<&'static str>,
}

/// A file comes first. If there is none, its name may be a pattern's name, an apgcode or RLE itself.
pub(super) fn open(input: &Input) -> Result<Pattern> {
    let from_bytes = |bytes: Vec<u8>| {
        let named =
            str::from_utf8(&bytes).ok().filter(|text| text.len() < 100).and_then(named::rle_of);
        read(&Text::decode(named.map_or(bytes, Into::into))?)
    };
    let name = input.name();
    if is_no_path(input) {
        return from_bytes(name.clone().into()).map_err(|error| error.in_input(&excerpt(&name)));
    }
    input.parse_cells(from_bytes).map_err(|error| {
        match is_missing(input) && !name.contains(['.', '/', '\\']) {
            true => error.with_tip(match named::nearest(&name) {
                Some(nearest) => format!("if it is a pattern's name, the nearest is {nearest}"),
                None => "for a pattern that `life --help` does not list, give its file or its RLE"
                    .into(),
            }),
            false => error,
        }
    })
}

/// Whether it is a pattern's name or its cells, which no file has for a name.
pub(super) fn is_no_path(input: &Input) -> bool {
    let name = input.name();
    let is_cells = is_apgcode(name.as_bytes()) || name.trim_end().ends_with('!');
    (is_cells || named::rle_of(&name).is_some()) && is_missing(input)
}

fn is_missing(input: &Input) -> bool {
    input.file().is_some_and(|path| !path.exists() || path.is_dir())
}

impl Pattern {
    /// The cells of a rule that cannot run may have more states, so the rule is the fault.
    fn cause_of(&self, error: Error) -> Error {
        let refusal =
            |(line, rule): &(usize, String)| Some(Rule::parse(rule).err()?.at_line(*line));
        self.rule.as_ref().and_then(refusal).unwrap_or(error)
    }
}

fn read(text: &Text) -> Result<Pattern> {
    let Some(opening) = text.lines().find(|line| !line.trimmed().is_empty()) else {
        return Err(Error::input("it is empty: there is no pattern in it"));
    };
    check_script(text)?;
    if opening.trimmed().starts_with(macrocell::MARK) {
        return macrocell::read(text);
    }
    for (mark, format) in [
        (&b"#MCell"[..], "an MCell file"),
        (b"<", "a web page"),
        (b"PK\x03\x04", "a zip archive"),
        (b"{\\rtf", "rich text"),
    ] {
        let has_rle = || text.lines().any(|line| paste::header_start(line.bytes).is_some());
        if opening.trimmed().starts_with(mark) && !(mark == b"<" && has_rle()) {
            return Err(Error::input(format!(
                "it is {format}, which cannot be read; save the pattern as RLE"
            )));
        }
    }

    read_unwrapped(paste::without_wrapping(text).as_ref().unwrap_or(text))
}

/// LifeViewer runs what is between `[[` and `]]`. Most commands only aim the view, but some add cells.
fn check_script(text: &Text) -> Result<()> {
    if !text.has_any_of(b"[") {
        return Ok(());
    }
    let (mut is_in_script, mut is_in_quotes, mut previous) = (false, false, &b""[..]);
    for line in text.lines() {
        for word in line.bytes.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            is_in_script = word.ends_with(b"[[") || (is_in_script && word != b"]]");
            let quotes = word.iter().filter(|&&character| character == b'"').count();
            is_in_quotes = is_in_script && is_in_quotes != (quotes % 2 == 1);
            // `COLOR PASTE` only colors a selection.
            let is_command = is_in_script && !is_in_quotes && !previous.starts_with(b"COLO");
            if is_command && matches!(word, b"PASTE" | b"RANDOMIZE" | b"RANDOMIZE2") {
                return Err(line.error(format!(
                    "its script changes cells with {}, which only LifeViewer runs; \
                     copy the finished pattern from there, or delete the script",
                    word.escape_ascii()
                )));
            }
            previous = word;
        }
    }
    Ok(())
}

fn read_unwrapped(text: &Text) -> Result<Pattern> {
    let mut lines = text.lines().filter(|line| !line.trimmed().is_empty());
    let is_cells_file =
        lines.clone().next().is_some_and(|opening| opening.trimmed().starts_with(b"!"));
    let Some(first) = lines.find(|line| !is_comment(*line)) else {
        return Err(Error::input("it has only comments, and no cells"));
    };
    let is_lone_row = lines.clone().all(is_comment);
    let has = |marks: &[u8]| first.trimmed().iter().any(|character| marks.contains(character));
    if rle_header::is_header(first) {
        rle::read(text)
    } else if is_lone_row && is_apgcode(first.trimmed()) {
        apgcode::read(first.trimmed())
    } else if paste::is_prose(first) && !has(b"$") {
        Err(prose(first))
    } else if rows::point(first.trimmed()).is_some() {
        rows::read_points(text)
    } else if has(b"-") || (!is_cells_file && rows::is_whole_grid(text)) {
        rows::read_whole_grid(text)
    } else if !is_cells_file
        && (has(b"$!b") || (is_lone_row && has(b"0123456789")) || rle::is_headerless(first, lines))
    {
        rle::read(text)
    } else {
        rows::read_blocks(text)
    }
}

/// The `*-` text form alone.
pub(super) fn read_whole_grid(text: &str) -> Result<Bitmap> {
    let pattern = rows::read_whole_grid(&Text::decode(text.into())?)?;
    Space::Open(pattern.cells).to_bitmap(pattern.outline.unwrap_or_default())
}

fn prose(line: Line) -> Error {
    let words = excerpt(&String::from_utf8_lossy(line.trimmed()));
    line.error(format!("{words:?} is prose, and not a pattern; remove it, or start it with #"))
}

fn is_comment(line: Line) -> bool {
    matches!(line.trimmed(), [b'#' | b'!', ..])
}

/// What follows `#` and `tag` on a line, such as the `23/3` of `#R 23/3`.
fn directive(line: Line, tag: &str) -> Option<String> {
    let (found, rest) = line.trimmed().strip_prefix(b"#")?.split_at_checked(tag.len())?;
    let is_whole_word = !rest.first().is_some_and(u8::is_ascii_alphabetic);
    (found.eq_ignore_ascii_case(tag.as_bytes()) && is_whole_word)
        .then(|| String::from_utf8_lossy(rest.trim_ascii()).into_owned())
}

fn rule_directive(line: Line) -> Option<(usize, String)> {
    let rest = directive(line, "R").or_else(|| directive(line, "Rule"))?;
    Some((line.number, rule_in(rest.trim_start_matches([':', '=', ' ']))?.to_owned()))
}

/// The rule that a comment's text gives, unless it is a remark, a number or a position.
///
/// One word is taken even if it cannot run, since the pattern must not run as Life instead.
fn rule_in(text: &str) -> Option<&str> {
    let first = text.split_whitespace().next()?;
    let is_notation =
        first.contains('/') && first.contains(char::is_numeric) && !first.contains('.');
    let is_name =
        text == first && first.starts_with(char::is_alphabetic) && !first.contains(['.', '/']);
    match Rule::parse(text) {
        Ok(_) => Some(text),
        Err(_) => (is_notation || is_name).then(|| first.trim_end_matches([',', ';'])),
    }
}
