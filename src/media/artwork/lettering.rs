//! Words, set in a font and drawn.

use ab_glyph::{Font as _, Glyph, OutlinedGlyph, PxScale, point};
use image::{GrayImage, Rgba, RgbaImage};

use super::font::{Font, letter_name};
use super::resample::Region;
use super::shaping::{TextBlock, lay_out};
use crate::error::{Error, Result};
use crate::grid::Size;

pub(crate) struct Lettering {
    font: Font,
    /// In the mask's pixels.
    block: TextBlock,
    line_height: f32,
}

impl Lettering {
    /// Sets `text` finely enough for a grid of `size`. An error's message lacks its subject,
    /// which is the text.
    pub fn new(text: &str, font: Font, size: Size) -> Result<Self> {
        /// Smaller letters than this cannot be read.
        const MIN_LINE_CELLS: f32 = 6.0;
        /// Larger ones are drawn at this size and scaled up, which bounds the memory.
        const MAX_PIXELS: f32 = 4096.0;
        let is_built_in = matches!(font, Font::BuiltIn);
        let set = |line_height| {
            lay_out(&font, text, line_height).map_err(|letter| {
                let lacks = if is_built_in { "the built-in font" } else { "the font" };
                let fix = "give --font a font that has it";
                Error::options(format!("has {}, which {lacks} lacks; {fix}", letter_name(letter)))
            })
        };
        let TextBlock { width, height, glyphs } = set(1.0)?;
        let outlines = font.outlines();
        let is_picture = |glyph: &Glyph| {
            glyph.id != outlines.glyph_id(' ') && outlines.outline(glyph.id).is_none()
        };
        if font.has_color_glyphs() && glyphs.iter().any(is_picture) {
            return Err(Error::options(
                "is in a colour emoji font, whose pictures have no outlines; give --font a plain font, or use --ice-image",
            ));
        }
        let line_cells = (size.width as f32 / width).min(size.height as f32 / height);
        if line_cells < MIN_LINE_CELLS {
            let is_low = (size.height as f32 / height) < MIN_LINE_CELLS;
            let is_narrow = (size.width as f32 / width) < MIN_LINE_CELLS;
            let (fault, fix) = match (is_low, is_narrow) {
                (true, false) => ("has too little height to be read", "a taller --text-box"),
                (false, _) => ("is too long to read", "fewer words, a wider --text-box"),
                (true, true) => ("has too little room to be read", "a larger --text-box"),
            };
            return Err(Error::options(format!(
                "{fault} in {size} cells; use {fix} or a larger --size"
            )));
        }
        let line_height = (2.0 * line_cells).min(MAX_PIXELS / width.max(height).max(1.0));
        let line_height = line_height.max(MIN_LINE_CELLS);
        Ok(Self { block: set(line_height)?, font, line_height })
    }

    pub fn lines(&self) -> f32 {
        self.block.height / self.line_height
    }

    /// Accents and swashes reach outside their lines.
    fn margin(&self) -> f32 {
        self.line_height / 2.0
    }

    /// Starting cells, and so histories, depend on this. It must never change.
    pub fn mask(&self) -> GrayImage {
        let (&TextBlock { width, height, .. }, margin) = (&self.block, self.margin());
        let mut page =
            GrayImage::new((width + 2.0 * margin) as u32, (height + 2.0 * margin) as u32);
        for outline in self.outlines(Glyph::clone) {
            let corner = outline.px_bounds().min;
            let left = corner.x + width / 2.0 + margin;
            let top = corner.y + margin;
            add_glyph(&mut page, &outline, left as i32, top as i32);
        }
        page
    }

    /// Draws `region` of the mask as white letters on clear film.
    pub(super) fn draw(&self, [left, top, width, height]: Region, size: Size) -> RgbaImage {
        let (across, down) = (size.width as f32 / width as f32, size.height as f32 / height as f32);
        // The mask moves its glyphs by whole pixels.
        let shift = point((self.block.width / 2.0 + self.margin()).floor(), self.margin().floor());
        let enlarged = |glyph: &Glyph| {
            let place = glyph.position + shift - point(left as f32, top as f32);
            let scale = PxScale { x: glyph.scale.x * across, y: glyph.scale.y * down };
            glyph.id.with_scale_and_position(scale, point(place.x * across, place.y * down))
        };
        let mut page = GrayImage::new(size.width as u32, size.height as u32);
        for outline in self.outlines(enlarged) {
            let corner = outline.px_bounds().min;
            add_glyph(&mut page, &outline, corner.x as i32, corner.y as i32);
        }
        RgbaImage::from_fn(page.width(), page.height(), |x, y| {
            Rgba([255, 255, 255, page[(x, y)][0]])
        })
    }

    fn outlines(&self, place: impl Fn(&Glyph) -> Glyph) -> impl Iterator<Item = OutlinedGlyph> {
        /// A larger glyph than this many lines is a fault in the font, and could take gigabytes.
        const MAX_LINES: f32 = 12.0;
        let font = self.font.outlines();
        let outlines =
            self.block.glyphs.iter().filter_map(move |glyph| font.outline_glyph(place(glyph)));
        outlines.filter(|outline| {
            let bounds = outline.px_bounds();
            let line = outline.glyph().scale.y;
            bounds.width().max(bounds.height()) < MAX_LINES * line + 2.0
        })
    }
}

fn add_glyph(page: &mut GrayImage, outline: &OutlinedGlyph, left: i32, top: i32) {
    outline.draw(|x, y, coverage| {
        let (x, y) = (x.wrapping_add_signed(left), y.wrapping_add_signed(top));
        if let Some(pixel) = page.get_pixel_mut_checked(x, y) {
            pixel[0] = pixel[0].saturating_add((coverage * 255.0) as u8);
        }
    });
}
