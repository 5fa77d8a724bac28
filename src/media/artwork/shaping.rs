//! Turns text into placed glyphs: in any script, and for the built-in font simply where that is right.

use std::cell::LazyCell;
use std::ops::Range;

use ab_glyph::{Font as _, FontRef, Glyph, GlyphId, Outline, ScaleFont, point};
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::char::{canonical_combining_class, compose};
use unicode_script::{Script, UnicodeScript};

use super::font::{Font, REGULAR};

/// Extra room between the built-in font's letters, in line heights, so that frost does not join them.
const TRACKING: f32 = 0.05;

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
    let shaper = LazyCell::new(|| {
        let font = harfrust::Font::new(font.as_ref().to_vec(), 0)?;
        Some(font.instance_builder().variations([("wght", REGULAR)]).build())
    });
    let is_built_in = matches!(font, Font::BuiltIn);
    let tracking = if is_built_in { TRACKING * line_height } else { 0.0 };
    for line in text.lines() {
        let start = point(0.0, block.height + outlines.as_scaled(line_height).ascent());
        let mut setter =
            Typesetter { font: &outlines, line_height, tracking, caret: start, glyphs: Vec::new() };
        if (!is_built_in || needs_shaping(&outlines, line))
            && let Some(shaper) = &*shaper
        {
            setter.shape_line(&ShaperFont::new(shaper), line)?;
        } else {
            setter.set_letter_by_letter(line)?;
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
    tracking: f32,
    caret: ab_glyph::Point,
    glyphs: Vec<Glyph>,
}

impl Typesetter<'_> {
    /// Starting cells, and so histories, depend on this layout. It must never change.
    fn set_letter_by_letter(&mut self, line: &str) -> Result<(), char> {
        let font = self.font.as_scaled(self.line_height);
        for letter in composed(self.font, line) {
            let glyph =
                Some(font.scaled_glyph(letter)).filter(|glyph| glyph.id.0 != 0).ok_or(letter)?;
            let advance = font.h_advance(glyph.id);
            // A combining accent has no advance, and must stay over its letter.
            if let Some(before) = self.glyphs.last().filter(|_| advance > 0.0) {
                self.caret.x += font.kern(before.id, glyph.id) + self.tracking;
            }
            self.glyphs.push(Glyph { position: self.caret, ..glyph });
            self.caret.x += advance;
        }
        Ok(())
    }

    /// How far an accent must rise to clear the last glyph. The built-in font has no place for some.
    fn lift_of(&self, accent: &Glyph) -> Option<f32> {
        let bounds = |glyph: &Glyph| Some((glyph.position.y, self.font.outline(glyph.id)?.bounds));
        let ((base, letter), (height, accent)) = (bounds(self.glyphs.last()?)?, bounds(accent)?);
        let scale = self.line_height / self.font.height_unscaled();
        let overlap = (height - scale * accent.max.y) - (base - scale * letter.min.y);
        let stands_above = scale * accent.max.y > 0.45 * self.line_height;
        (stands_above && overlap > 0.0).then_some(overlap + self.tracking)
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
            // Arabic letters must touch.
            if !is_right_to_left && place.x_advance > 0 && !self.glyphs.is_empty() {
                self.caret.x += self.tracking;
            }
            let position = self.caret + point(pixels(place.x_offset), -pixels(place.y_offset));
            let mut glyph =
                GlyphId(glyph.glyph_id as u16).with_scale_and_position(self.line_height, position);
            if !is_right_to_left && place.x_advance == 0 && self.tracking > 0.0 {
                glyph.position.y -= self.lift_of(&glyph).unwrap_or(0.0);
            }
            self.glyphs.push(glyph);
            self.caret.x += pixels(place.x_advance);
        }
        Ok(())
    }
}

/// With each accent merged into its letter, where the font has such a letter.
fn composed(font: &FontRef, line: &str) -> Vec<char> {
    // A soft hyphen shows only where a line breaks. Emoji keyboards put a hint after ❄ and its like.
    let mut letters = Vec::from_iter(
        line.chars().filter(|letter| !matches!(letter, '\u{AD}' | '\u{FE0E}' | '\u{FE0F}')),
    );
    letters.dedup_by(|accent, letter| {
        let accented = compose(*letter, *accent).filter(|&accented| font.glyph_id(accented).0 != 0);
        accented.inspect(|&accented| *letter = accented).is_some()
    });
    letters
}

/// Whether, letter by letter, it would run backwards, or an accent would run into what it stands on.
fn needs_shaping(font: &FontRef, line: &str) -> bool {
    let mut heights = Vec::<(f32, f32)>::new();
    let collides = |letter: char| {
        let glyph = font.glyph_id(letter);
        if font.h_advance_unscaled(glyph) > 0.0 {
            heights.clear();
        }
        let Some(Outline { bounds, .. }) = font.outline(glyph) else { return false };
        let (low, high) = (bounds.max.y, bounds.min.y);
        // A stroke through a letter, a cedilla, a horn and an underline are meant to touch.
        let is_attached = matches!(canonical_combining_class(letter), 1 | 200..=216)
            || matches!(letter, '\u{332}' | '\u{333}');
        let overlaps = heights.iter().any(|other| low < other.1 && other.0 < high);
        heights.push((low, high));
        overlaps && !is_attached
    };
    ParagraphBidiInfo::new(line, None).has_rtl() || composed(font, line).into_iter().any(collides)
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
