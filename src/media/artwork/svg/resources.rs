//! What an SVG may draw on: the pictures embedded in it, and the user's font.
//!
//! No other file is read, and no system font, so it looks the same on every machine.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resvg::usvg::{self, FontData, FontKey, FontResolver, ImageHrefResolver, ImageKind, Resolvers};

use super::Svg;
use crate::error::{Error, Result, excerpt};
use crate::media::artwork::decode::decode;
use crate::media::artwork::font::{Font, letter_name};

const MOST_EMBEDDING: u32 = 3;

pub(super) struct Resources<'a> {
    font: Option<&'a Font>,
    depth: u32,
    /// The first thing that it could not have. resvg would leave that out without a word.
    fault: OnceLock<Error>,
    warnings: Mutex<Vec<String>>,
}

impl<'a> Resources<'a> {
    pub fn new(font: Option<&'a Font>, depth: u32) -> Self {
        Self { font, depth, fault: OnceLock::new(), warnings: Mutex::default() }
    }

    fn embedded(&self, bytes: Arc<Vec<u8>>) -> Result<ImageKind> {
        let warnings = &mut *self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if image::guess_format(&bytes).is_err() {
            let depth = Some(self.depth + 1)
                .filter(|&depth| depth <= MOST_EMBEDDING)
                .ok_or_else(super::limits::too_complex)?;
            let svg = Svg::parse(bytes.to_vec(), self.font, depth)?;
            warnings.extend(svg.warnings);
            return Ok(ImageKind::SVG(svg.tree));
        }
        // resvg knows neither EXIF tags nor profiles, and drops a JPEG that has no end marker.
        let picture = decode(&bytes, warnings)?;
        let mut png = Vec::new();
        if bytes.starts_with(b"\x89PNG") && !picture.is_turned && picture.converted.is_none() {
            return Ok(ImageKind::PNG(bytes));
        }
        let picture = picture.converted.unwrap_or(picture.pixels);
        let mut encoder = png::Encoder::new(&mut png, picture.width(), picture.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::NoCompression);
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&picture))
            .map_err(Error::input)?;
        Ok(ImageKind::PNG(Arc::new(png)))
    }

    pub fn resolvers(&self) -> Resolvers<'_> {
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, bytes, _, _| {
                self.embedded(bytes).map_or_else(
                    |error| self.refuse(format!("a picture inside it cannot be used: {error}")),
                    Some,
                )
            }),
            resolve_string: Box::new(|link, _, _| {
                let link = excerpt(link);
                self.refuse(format!(
                    "it links to {link}, and no other file is read; embed that picture"
                ))
            }),
        };
        Resolvers { image_href, font: self }
    }

    pub fn into_warnings(self) -> Result<Vec<String>> {
        self.fault
            .into_inner()
            .map_or_else(|| Ok(self.warnings.into_inner().unwrap_or_default()), Err)
    }

    fn refuse<T>(&self, fault: String) -> Option<T> {
        self.fault.get_or_init(|| Error::input(fault));
        None
    }
}

impl FontResolver for Resources<'_> {
    /// With no font the built-in one stands in, since the text may turn out to be blank or hidden.
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, letter: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        self.font?;
        let letter = letter_name(letter);
        self.refuse(format!(
            "its text has {letter}, which the font lacks; give --font one that has it"
        ))
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(self.font.cloned().unwrap_or(Font::BuiltIn), 0))
    }
}
