//! An SVG, drawn by resvg.

mod cost;
mod css;
mod limits;
mod plain;
mod resources;
mod values;

use encoding_rs::{Encoding, UTF_8};
use image::RgbaImage;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{self, Tree, roxmltree};

use self::cost::Cost;
use self::plain::Plain;
use self::resources::Resources;
use super::font::Font;
use super::mask::{Surround, solid_box};
use super::resample::{Region, resample, within};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::input::unzipped;

pub(crate) struct Svg {
    tree: Tree,
    cost: Cost,
    /// About the pictures that are embedded in it.
    pub warnings: Vec<String>,
}

impl Svg {
    /// `depth` is how many SVGs it is embedded in.
    pub fn parse(bytes: Vec<u8>, font: Option<&Font>, depth: u32) -> Result<Self> {
        let bytes = unzipped(bytes)?;
        let text = with_plain_spaces_in_tags(
            declared_encoding(&bytes).decode(&bytes).0.trim().trim_end_matches('\x1A'),
        );
        if text.starts_with("<\0") || text.starts_with("\0<") {
            return Err(Error::input("it is UTF-16 with no byte order mark; save it as UTF-8"));
        } else if !text.starts_with('<') || !(text.contains("<svg") || text.contains(":svg")) {
            return Err(super::decode::unknown_format(&bytes));
        }
        limits::with_stack_for(&text, || {
            let document = parse_xml(&text)?;
            let read = |text: &str| Self::read(text, Resources::new(font, depth));
            let plain = Plain::of(&document, "")?;
            if let Some(fault) =
                plain.first_visible_fault(&document, &|text| Some(read(text).ok()?.preview()))
            {
                return Err(Error::input(format!("its {fault} cannot be drawn; save it as a PNG")));
            }
            let svg = read(&plain.text)?;
            svg.check_text(font)?;
            Ok(svg.with_smooth_blurs(plain, &read))
        })
    }

    /// `text` is plain.
    fn read(text: &str, resources: Resources) -> Result<Self> {
        let document = parse_xml(text)?;
        limits::check_arcs(&document)?;
        let options = usvg::Options { max_depth: 4 * limits::MAX_DEPTH, ..Default::default() };
        let tree =
            Tree::from_xmltree(&document, &options, &resources.resolvers()).map_err(explain)?;
        let warnings = resources.into_warnings()?;
        limits::check_tree(&tree)?;
        Ok(Self { cost: Cost::of(&tree)?, tree, warnings })
    }

    /// resvg keeps linear light in eight bits, in which a dark blur breaks into coloured blocks.
    /// So a filter runs in sRGB wherever that changes little more than such rounding does.
    fn with_smooth_blurs(mut self, plain: Plain, read: &dyn Fn(&str) -> Result<Self>) -> Self {
        const MOST_TRIALS: usize = 8;
        const MOST_CHANGE: u8 = 20;
        let (mut text, filters) = (plain.text, plain.linear_filters);
        let mut linear = None;
        for group in filters.rchunks(filters.len().div_ceil(MOST_TRIALS).max(1)) {
            let mut trial = text.clone();
            for &at in group.iter().rev() {
                trial.insert_str(at, r#" color-interpolation-filters="sRGB""#);
            }
            let Ok(smooth) = read(&trial) else { break };
            let linear = linear.get_or_insert_with(|| self.preview());
            let is_alike = |(new, old): (&u8, &u8)| new.abs_diff(*old) <= MOST_CHANGE;
            if smooth.preview().iter().zip(linear.iter()).all(is_alike) {
                (self, text) = (smooth, trial);
            }
        }
        self
    }

    fn check_text(&self, font: Option<&Font>) -> Result<()> {
        let fault = match font {
            _ if self.cost.text_styles.is_empty() => return Ok(()),
            None => "needs a font; give --font, or turn the text into outlines",
            _ if self.cost.has_garbled_text => {
                "is not in the encoding that it declares; save it as UTF-8"
            }
            Some(font) if !font.can_draw(&self.cost.text_styles) => {
                "is bold or italic where the font is not, or mixes them; give --font a bold, italic or variable font, or save it as a PNG"
            }
            _ => return Ok(()),
        };
        Err(Error::input(format!("its text {fault}")))
    }

    fn preview(&self) -> RgbaImage {
        self.draw(self.page(), Size { width: 384, height: 384 }, [128, 128, 128, 255])
    }

    /// In the SVG's own pixels.
    pub fn page(&self) -> Region {
        [0.0, 0.0, self.tree.size().width().into(), self.tree.size().height().into()]
    }

    /// Fails if it could be drawn only as a blur.
    pub fn check_cost(&self, region: Region, size: Size) -> Result<()> {
        const LEAST_SHARE: f64 = 0.3;
        let is_sharp = self.cost.share_of_sides(zoom(region, size), size) >= LEAST_SHARE
            && self.cost.share_within_reach(zoom(region, size)) >= 1.0;
        is_sharp.then_some(()).ok_or_else(limits::too_large)
    }

    /// If its shapes, its tiles or its filters would be too large, it is drawn smaller and enlarged.
    pub fn draw(&self, region: Region, size: Size, background: [u8; 4]) -> RgbaImage {
        let [width, height] = size
            .sides()
            .map(|side| (side * self.cost.share_of_sides(zoom(region, size), size)) as usize);
        match (Size { width, height }) {
            smaller if smaller == size => self.draw_exactly(region, size, background),
            _ if width.min(height) == 0 => RgbaImage::new(size.width as u32, size.height as u32),
            smaller => resample(
                &self.draw_exactly(region, smaller, background),
                [0.0, 0.0, width as f64, height as f64],
                size,
            ),
        }
    }

    fn draw_exactly(
        &self,
        [left, top, width, height]: Region,
        size: Size,
        background: [u8; 4],
    ) -> RgbaImage {
        let mut picture = RgbaImage::new(size.width as u32, size.height as u32);
        let Some(mut pixmap) = Pixmap::new(picture.width(), picture.height()) else {
            return picture;
        };
        let [red, green, blue, alpha] = background;
        pixmap.fill(Color::from_rgba8(red, green, blue, alpha));
        let scale = Transform::from_scale(
            (size.width as f64 / width) as f32,
            (size.height as f64 / height) as f32,
        );
        resvg::render(
            &self.tree,
            scale.pre_translate(-left as f32, -top as f32),
            &mut pixmap.as_mut(),
        );
        for (pixel, drawn) in picture.pixels_mut().zip(pixmap.pixels()) {
            let color = drawn.demultiply();
            pixel.0 = [color.red(), color.green(), color.blue(), color.alpha()];
        }
        picture
    }

    /// A picture of the mark, however small it is on its page, and where its first pixel lies.
    pub fn close_up(&self) -> Result<(RgbaImage, Region)> {
        let (page, pixel) = self.draw_to_fit(self.page(), 1024.0, [0; 4])?;
        let mut surround = Surround::of(&page);
        let mut mark = box_of_shape(&page, surround).map(|found| within(pixel, found));

        // A white sheet behind the mark may be smaller than the page, but covers most of it.
        let is_large = |&[_, _, width, height]: &Region| {
            2.0 * width * height > self.page()[2] * self.page()[3]
        };
        if let (Surround::Clear { .. }, Some(sheet)) = (surround, mark.filter(is_large)) {
            let (sheet, pixel) = self.draw_to_fit(grown(sheet, -2.0 * pixel[2]), 1024.0, [0; 4])?;
            let paper = Surround::of(&sheet);
            let is_white = paper.color().iter().all(|&channel| channel >= 245);
            if let Some(found) = box_of_shape(&sheet, paper).filter(|_| is_white) {
                (surround, mark) = (paper, Some(within(pixel, found)));
            }
        }
        let mark = mark.unwrap_or(self.page());
        let margin = 2.0 * pixel[2] + mark[2].max(mark[3]) / 100.0;
        self.draw_to_fit(grown(mark, margin), 2048.0, surround.color())
    }

    /// `region` with this many pixels on its longer side, and where the first of them lies.
    fn draw_to_fit(
        &self,
        region: Region,
        pixels: f64,
        background: [u8; 4],
    ) -> Result<(RgbaImage, Region)> {
        let [left, top, width, height] = region;
        let [columns, rows] =
            [width, height].map(|side| (side * pixels / width.max(height)).round().max(1.0));
        let size = Size { width: columns as usize, height: rows as usize };
        self.check_cost(region, size)?;
        Ok((self.draw(region, size, background), [left, top, width / columns, height / rows]))
    }
}

/// How many pixels a square pixel of the SVG's own becomes.
fn zoom([_, _, width, height]: Region, size: Size) -> f64 {
    size.area() as f64 / (width * height)
}

/// That of `<?xml version="1.0" encoding="…"?>`. A byte order mark overrules it.
fn declared_encoding(bytes: &[u8]) -> &'static Encoding {
    let label = bytes
        .strip_prefix(b"<?xml")
        .and_then(|rest| rest.split(|byte| b"\"'".contains(byte)).nth(3));
    label.and_then(Encoding::for_label).map_or(UTF_8, Encoding::output_encoding)
}

/// Markup that was copied from a web page may have no-break spaces. In text they are meant.
fn with_plain_spaces_in_tags(text: &str) -> String {
    let mut is_in_tag = false;
    let plain = |character: char| {
        is_in_tag = character == '<' || (is_in_tag && character != '>');
        if is_in_tag && character == '\u{A0}' { ' ' } else { character }
    };
    text.chars().map(plain).collect()
}

fn box_of_shape(picture: &RgbaImage, surround: Surround) -> Option<Region> {
    solid_box(&surround.mask(picture)).map(|found| found.map(f64::from))
}

/// A margin below zero takes at most half of a side.
fn grown([left, top, width, height]: Region, margin: f64) -> Region {
    let margin = margin.max(-width.min(height) / 4.0);
    [left - margin, top - margin, width + 2.0 * margin, height + 2.0 * margin]
}

fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>> {
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 1_000_000, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| explain(usvg::Error::ParsingFailed(error)))
}

fn explain(error: usvg::Error) -> Error {
    match error {
        usvg::Error::ElementsLimitReached
        | usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => {
            limits::too_complex()
        }
        usvg::Error::InvalidSize => Error::input("the SVG has no size; give it a viewBox"),
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NoRootNode) => {
            super::decode::unknown_format(&[])
        }
        usvg::Error::ParsingFailed(cause) => Error::input(format!("the SVG is damaged: {cause}")),
        _ => Error::input(format!("the SVG is damaged: {error}")),
    }
}
