//! Removes what a forum, a chat or a mail puts round a pattern. Lines keep their numbers.

use super::is_comment;
use super::rle_header::is_header;
use crate::input::{Line, Text};

/// None if there is nothing to remove.
pub(super) fn without_wrapping(text: &Text) -> Option<Text> {
    let first = text.lines().find(|line| !line.trimmed().is_empty() && !is_comment(*line))?;
    let may_follow_prose =
        |line: Line| is_caption(line.trimmed()) || header_start(line.bytes).is_some();
    if !text.has_any_of(b"<>[`")
        && (header_start(first.trimmed()) == Some(0) || !text.lines().any(may_follow_prose))
    {
        return None;
    }
    let lines = || text.lines().map(without_markup).enumerate();
    // Whatever follows a whole pattern is only a remark on it, even if it looks like a header.
    let searched = lines().filter(|(_, line)| !is_comment(unnumbered(line)));
    let header = searched
        .take_while(|(_, line)| !is_end_of_rle(line))
        .find_map(|(at, line)| Some((at, header_start(&line)?)));
    Some(Text::of_lines(lines().map(|(at, mut line)| {
        let is_kept = |line: &[u8]| is_comment(unnumbered(line)) || is_header(unnumbered(line));
        match header {
            Some((number, _)) if at < number && !is_kept(&line) => line.clear(),
            Some((number, column)) if at == number && !is_kept(&line) => line[..column].fill(b' '),
            _ => {}
        }
        line
    })))
}

/// phpBB puts this above a block of code.
fn is_caption(line: &[u8]) -> bool {
    line.eq_ignore_ascii_case(b"Code: Select all")
}

fn unnumbered(bytes: &[u8]) -> Line<'_> {
    Line { number: 0, bytes }
}

fn is_end_of_rle(line: &[u8]) -> bool {
    let cells = line.iter().take_while(|character| b"0123456789bo$ ".contains(character)).count();
    cells > 0 && line.get(cells) == Some(&b'!')
}

/// Where an RLE header's `x = 3, y =` starts in a line.
pub(super) fn header_start(line: &[u8]) -> Option<usize> {
    let is_header = |&at: &usize| {
        let after = line[at + 1..]
            .iter()
            .take(40)
            .filter(|character| !b" \t,0123456789".contains(character));
        after.take(3).map(u8::to_ascii_lowercase).eq(*b"=y=")
    };
    (0..line.len()).filter(|&at| line[at].eq_ignore_ascii_case(&b'x')).find(is_header)
}

/// Drops the `>` of a reply, Markdown's backticks, tags such as `[code]` and `<br>`, and phpBB's caption.
fn without_markup(line: Line) -> Vec<u8> {
    let mut rest = line.bytes;
    while let [b'>', after @ ..] = rest.trim_ascii_start() {
        rest = after;
    }
    let trimmed = rest.trim_ascii();
    let is_fence =
        trimmed.strip_prefix(b"```").is_some_and(|name| name.iter().all(u8::is_ascii_alphabetic));
    if is_fence || is_caption(trimmed) {
        return Vec::new();
    }
    let mut kept = Vec::with_capacity(rest.len());
    while let [first, after @ ..] = rest {
        let closer = match rest {
            [b'[', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => Some(b']'),
            [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => Some(b'>'),
            _ => None,
        };
        let end = closer
            .and_then(|closer| after.iter().take(200).position(|&character| character == closer));
        kept.extend((end.is_none() && *first != b'`').then_some(first));
        rest = &after[end.map_or(0, |end| end + 1)..];
    }
    kept
}

/// Whether a line has a word that no pattern format could.
pub(super) fn is_prose(line: Line) -> bool {
    let is_word = |word: &[u8]| {
        let is_unusual = |letter: &&u8| letter.is_ascii_lowercase() && !b"boxyz".contains(letter);
        word.iter().filter(is_unusual).count() >= 2
            && !word.iter().any(|c| c.is_ascii_digit() || *c == b'$')
    };
    line.bytes.split(u8::is_ascii_whitespace).any(is_word)
}
