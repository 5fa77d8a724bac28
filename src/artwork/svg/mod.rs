//! An SVG, drawn by resvg.

mod limits;
mod resources;

use image::{DynamicImage, RgbaImage};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{self, Tree};

use self::resources::Resources;
use super::font::Font;
use super::mask::{Surround, solid_box};
use super::resample::{Region, within};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::input::Text;

pub(crate) struct Svg(Tree);

impl Svg {
    pub fn parse(bytes: Vec<u8>, font: Option<&Font>) -> Result<Self> {
        let bytes = Text::decode(bytes)?.into_bytes();
        // Outside its text and its comments an SVG is ASCII, whatever its encoding.
        let text = String::from_utf8_lossy(bytes.trim_ascii());
        if !text.starts_with('<') || !(text.contains("<svg") || text.contains(":svg")) {
            return Err(super::decode::unknown_format(&bytes));
        }
        limits::check_text(&text)?;
        limits::with_deep_stack(|| {
            let resources = Resources::new(font);
            let options = usvg::Options { max_depth: 4 * limits::MAX_DEPTH, ..Default::default() };
            let tree = Tree::from_str(&text, &options, &resources.resolvers()).map_err(explain)?;
            resources.into_fault().map_or(Ok(()), Err)?;
            limits::check_tree(&tree).map(|()| Self(tree))
        })
    }

    /// In the SVG's own pixels.
    pub fn page(&self) -> Region {
        [0.0, 0.0, self.0.size().width().into(), self.0.size().height().into()]
    }

    pub fn draw(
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
            &self.0,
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
    pub fn close_up(&self) -> (RgbaImage, Region) {
        let (page, pixel) = self.draw_to_fit(self.page(), 1024.0, [0; 4]);
        let page = DynamicImage::from(page);
        let mut surround = Surround::of(&page);
        let mut mark = box_of_shape(&page, surround).map(|found| within(pixel, found));

        // A white sheet behind the mark may be smaller than the page, but covers most of it.
        let is_large = |&[_, _, width, height]: &Region| {
            2.0 * width * height > self.page()[2] * self.page()[3]
        };
        if let (Surround::Clear { .. }, Some(sheet)) = (surround, mark.filter(is_large)) {
            let (sheet, pixel) = self.draw_to_fit(grown(sheet, -2.0 * pixel[2]), 1024.0, [0; 4]);
            let sheet = DynamicImage::from(sheet);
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
    fn draw_to_fit(&self, region: Region, pixels: f64, background: [u8; 4]) -> (RgbaImage, Region) {
        let [left, top, width, height] = region;
        let [columns, rows] =
            [width, height].map(|side| (side * pixels / width.max(height)).round().max(1.0));
        let size = Size { width: columns as usize, height: rows as usize };
        (self.draw(region, size, background), [left, top, width / columns, height / rows])
    }
}

fn box_of_shape(picture: &DynamicImage, surround: Surround) -> Option<Region> {
    solid_box(&surround.mask(picture)).map(|found| found.map(f64::from))
}

/// A margin below zero takes at most half of a side.
fn grown([left, top, width, height]: Region, margin: f64) -> Region {
    let margin = margin.max(-width.min(height) / 4.0);
    [left - margin, top - margin, width + 2.0 * margin, height + 2.0 * margin]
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
