//! Words as ice, set in DejaVu Sans Bold.

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};
use image::GrayImage;

use super::stencil;
use crate::error::{Error, Result, excerpt};
use crate::grid::Bitmap;

const SHARE_OF_GRID: (f64, f64) = (0.78, 0.5);

/// Extra room between letters, in line heights, so that frost does not weld them together.
const TRACKING: f32 = 0.05;

pub(super) fn stamp(text: &str, ice: &mut Bitmap) -> Result<()> {
    /// Smaller letters than this cannot be read.
    const MIN_LINE_CELLS: f32 = 6.0;
    /// Larger ones are drawn at this size and scaled up, which bounds the memory.
    const MAX_PIXELS: f32 = 4096.0;

    let refuse = |fault: &str| Error::options(format!("--ice-text {:?} {fault}", excerpt(text)));
    let font = FontRef::try_from_slice(dejavu::sans::bold()).expect("the built-in font is valid");
    let mut characters =
        text.lines().flat_map(str::chars).filter(|&character| !is_presentation_hint(character));
    if let Some(missing) = characters.find(|&character| font.glyph_id(character).0 == 0) {
        let letter = format!("{missing:?} (U+{:04X})", u32::from(missing));
        return Err(refuse(&format!(
            "has {letter}, which the font lacks; draw it and use --ice-image"
        )));
    }

    if text.contains(is_right_to_left) {
        return Err(refuse("runs right to left, which cannot be set; draw it and use --ice-image"));
    }

    let blank = || refuse("draws nothing; use letters, such as Frost");
    let (_, (width, height)) = lay_out(&font, text, 1.0);
    if height == 0.0 {
        return Err(blank());
    }
    let size = ice.size();
    let line_cells = (size.width as f32 / width).min(size.height as f32 / height);
    if line_cells < MIN_LINE_CELLS {
        return Err(refuse(&format!("is too long to read on a {size} grid; use a larger --size")));
    }

    let line_pixels = (2.0 * line_cells).min(MAX_PIXELS / width.max(height)).max(MIN_LINE_CELLS);
    stencil::stamp(&draw(&font, text, line_pixels), SHARE_OF_GRID, ice)?
        .then_some(())
        .ok_or_else(blank)
}

/// Hebrew, Arabic and the scripts between them, which would come out backwards and unjoined.
fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{0590}'..='\u{08FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}')
}

/// Emoji keyboards put one after ❄ and its like.
fn is_presentation_hint(character: char) -> bool {
    matches!(character, '\u{FE0E}' | '\u{FE0F}')
}

/// Centres each line on x = 0, and gives the width and the height of the whole.
fn lay_out(font: &FontRef, text: &str, line_height: f32) -> (Vec<Glyph>, (f32, f32)) {
    let font = font.as_scaled(line_height);
    let (mut glyphs, mut width, mut height) = (Vec::<Glyph>::new(), 0f32, 0.0);
    for line in text.lines() {
        let (first, mut caret) = (glyphs.len(), 0.0);
        for character in line.chars().filter(|&character| !is_presentation_hint(character)) {
            let mut glyph = font.scaled_glyph(character);
            let advance = font.h_advance(glyph.id);
            // A combining accent has no advance, and must stay over its letter.
            if let Some(before) = glyphs[first..].last().filter(|_| advance > 0.0) {
                caret += font.kern(before.id, glyph.id) + TRACKING * line_height;
            }
            glyph.position = point(caret, height + font.ascent());
            caret += advance;
            glyphs.push(glyph);
        }
        glyphs[first..].iter_mut().for_each(|glyph| glyph.position.x -= caret / 2.0);
        width = width.max(caret);
        height += line_height;
    }
    (glyphs, (width, height))
}

fn draw(font: &FontRef, text: &str, line_height: f32) -> GrayImage {
    let (glyphs, (width, height)) = lay_out(font, text, line_height);
    // Accents and swashes reach outside their lines.
    let margin = line_height / 2.0;
    let mut page = GrayImage::new((width + 2.0 * margin) as u32, (height + 2.0 * margin) as u32);
    for outline in glyphs.into_iter().filter_map(|glyph| font.outline_glyph(glyph)) {
        let corner = outline.px_bounds().min;
        let (left, top) = ((corner.x + width / 2.0 + margin) as u32, (corner.y + margin) as u32);
        outline.draw(|x, y, coverage| {
            if let Some(pixel) = page.get_pixel_mut_checked(left + x, top + y) {
                pixel[0] = pixel[0].saturating_add((coverage * 255.0) as u8);
            }
        });
    }
    page
}
