//! Breaks a long title into lines. Starting cells, and so histories, depend on this. It must never change.

use super::font::Font;
use super::shaping::lay_out;

/// The text with newlines for some spaces, if that makes its letters over twice as tall in this room.
pub(super) fn in_lines(text: &str, font: &Font, [width, height]: [f64; 2]) -> String {
    const MOST_LINES: usize = 8;
    /// How much taller the letters must get.
    const WORTH_A_LINE: f32 = 1.2;
    let measured = |text: &str| {
        // Not every font has a no-break space.
        let text = text.replace('\u{A0}', " ");
        let block = lay_out(font, &text, 1.0).unwrap_or_default();
        ((width as f32 / block.width).min(height as f32 / block.height), text)
    };
    // The shortest lines are the most even.
    let lengths = Vec::from_iter(1..=text.chars().count());
    let evenly = |lines| {
        wrapped(text, 1 + lengths.partition_point(|&length| wrapped(text, length).len() > lines))
    };
    let mut texts = Vec::from_iter((1..=MOST_LINES).map(|lines| evenly(lines).join("\n")));
    texts.dedup();
    let ways = texts.iter().map(|text| measured(text));
    let best =
        ways.reduce(|best, other| if other.0 > WORTH_A_LINE * best.0 { other } else { best });
    let unbroken = measured(text);
    best.filter(|best| best.0 > 2.0 * unbroken.0).unwrap_or(unbroken).1
}

/// Lines of at most this many characters, unless a word has more. Its own newlines stay.
fn wrapped(text: &str, length: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut words = paragraph.split(' ').filter(|word| !word.is_empty());
        let mut line = words.next().unwrap_or_default().to_owned();
        for word in words {
            if line.chars().count() + 1 + word.chars().count() <= length {
                line.extend([" ", word]);
            } else {
                lines.push(std::mem::replace(&mut line, word.into()));
            }
        }
        lines.push(line);
    }
    lines
}
