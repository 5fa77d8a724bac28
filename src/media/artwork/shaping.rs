//! Turns text into placed glyphs: simply for the built-in font, and in any script for a file.

use std::ops::Range;

use ab_glyph::{Font as _, FontRef, Glyph, GlyphId, ScaleFont, point};
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::char::compose;
use unicode_script::{Script, UnicodeScript};

use super::font::{Font, REGULAR};

/// Lines of glyphs, each centred on x = 0, from y = 0 down.
#[derive(Default)]
pub(super) struct TextBlock {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    pub height: f32,
}

/// It fails with the first letter that the font lacks.
pub(super) fn lay_out(font: &Font, text: &str, line_height: f32) -> Result<TextBlock, char> {
    let outlines = font.outlines();
    let mut block = TextBlock::default();
    let shaper = match font {
        Font::BuiltIn => None,
        Font::File(bytes) => harfrust::Font::new(bytes.to_vec(), 0)
            .map(|font| font.instance_builder().variations([("wght", REGULAR)]).build()),
    };
    for line in text.lines() {
        let start = point(0.0, block.height + outlines.as_scaled(line_height).ascent());
        let mut setter =
            Typesetter { font: &outlines, line_height, caret: start, glyphs: Vec::new() };
        match &shaper {
            Some(shaper) => setter.shape_line(&ShaperFont::new(shaper), line)?,
            None => setter.set_letter_by_letter(line)?,
        }
        setter.glyphs.iter_mut().for_each(|glyph| glyph.position.x -= setter.caret.x / 2.0);
        block.glyphs.append(&mut setter.glyphs);
        block.width = block.width.max(setter.caret.x);
        block.height += line_height;
    }
    Ok(block)
}

/// Sets one line, from left to right.
struct Typesetter<'a> {
    font: &'a FontRef<'a>,
    line_height: f32,
    caret: ab_glyph::Point,
    glyphs: Vec<Glyph>,
}

impl Typesetter<'_> {
    /// Starting cells, and so histories, depend on this layout. It must never change.
    fn set_letter_by_letter(&mut self, line: &str) -> Result<(), char> {
        /// Extra room between letters, in line heights, so that frost does not weld them together.
        const TRACKING: f32 = 0.05;
        let font = self.font.as_scaled(self.line_height);
        // A soft hyphen shows only where a line breaks. Emoji keyboards put a hint after ❄ and its like.
        let mut letters = Vec::from_iter(
            line.chars().filter(|letter| !matches!(letter, '\u{AD}' | '\u{FE0E}' | '\u{FE0F}')),
        );
        letters.dedup_by(|accent, letter| {
            let accented =
                compose(*letter, *accent).filter(|&accented| font.glyph_id(accented).0 != 0);
            accented.inspect(|&accented| *letter = accented).is_some()
        });
        for letter in letters {
            let glyph =
                Some(font.scaled_glyph(letter)).filter(|glyph| glyph.id.0 != 0).ok_or(letter)?;
            let advance = font.h_advance(glyph.id);
            // A combining accent has no advance, and must stay over its letter.
            if let Some(before) = self.glyphs.last().filter(|_| advance > 0.0) {
                self.caret.x += font.kern(before.id, glyph.id) + TRACKING * self.line_height;
            }
            self.glyphs.push(Glyph { position: self.caret, ..glyph });
            self.caret.x += advance;
        }
        Ok(())
    }

    /// A shaper takes one direction and one script at a time.
    fn shape_line(&mut self, shaper: &ShaperFont, line: &str) -> Result<(), char> {
        if line.is_empty() {
            return Ok(());
        }
        let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
        for run in runs {
            let is_right_to_left = levels[run.start].is_rtl();
            let text = &line[run];
            let mut parts = split_by_script(text);
            if is_right_to_left {
                parts.reverse();
            }
            parts
                .into_iter()
                .try_for_each(|part| self.shape(shaper, &text[part], is_right_to_left))?;
        }
        Ok(())
    }

    fn shape(
        &mut self,
        shaper: &ShaperFont,
        text: &str,
        is_right_to_left: bool,
    ) -> Result<(), char> {
        let missing_from = |start: usize| {
            let letters = text.get(start..).unwrap_or(text).chars();
            let missing = letters.clone().find(|&letter| self.font.glyph_id(letter).0 == 0);
            missing.or(letters.clone().next()).unwrap_or_default()
        };
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.guess_segment_properties();
        harfrust::shape(shaper, &mut buffer, ShapeOptions::new()).map_err(|_| missing_from(0))?;

        let pixels = |units: i32| units as f32 * self.line_height / self.font.height_unscaled();
        for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            if glyph.glyph_id == 0 {
                return Err(missing_from(glyph.cluster as usize));
            }
            let position = self.caret + point(pixels(place.x_offset), -pixels(place.y_offset));
            self.glyphs.push(
                GlyphId(glyph.glyph_id as u16).with_scale_and_position(self.line_height, position),
            );
            self.caret.x += pixels(place.x_advance);
        }
        Ok(())
    }
}

/// Spaces, digits and accents go with the letters before them.
fn split_by_script(text: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut current = None;
    for (at, script) in text.char_indices().map(|(at, letter)| (at, letter.script())) {
        let is_neutral = matches!(script, Script::Common | Script::Inherited | Script::Unknown);
        if !is_neutral && current.replace(script).is_some_and(|before| before != script) {
            parts.push(std::mem::replace(&mut start, at)..at);
        }
    }
    parts.push(start..text.len());
    parts
}
