//! What an SVG may draw on: the pictures embedded in it, and the user's font.
//!
//! No other file is read, and no system font, so it looks the same on every machine.

use std::sync::OnceLock;

use resvg::usvg::{self, FontData, FontKey, FontResolver, ImageHrefResolver, Resolvers};

use crate::artwork::decode::decode;
use crate::artwork::font::{Font, letter_name};
use crate::error::{Error, excerpt};

pub(super) struct Resources<'a> {
    font: Option<&'a Font>,
    /// The first thing that it could not have. resvg would leave that out without a word.
    fault: OnceLock<Error>,
}

impl<'a> Resources<'a> {
    pub fn new(font: Option<&'a Font>) -> Self {
        Self { font, fault: OnceLock::new() }
    }

    pub fn resolvers(&self) -> Resolvers<'_> {
        let embedded = ImageHrefResolver::default_data_resolver();
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(move |_, bytes, options, resolvers| {
                match decode(&bytes, &mut Vec::new()) {
                    // With this type resvg goes by the content, as `decode` did.
                    Ok(_) => embedded("text/plain", bytes, options, resolvers),
                    Err(error) => {
                        self.refuse(format!("a picture inside it cannot be used: {error}"))
                    }
                }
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

    pub fn into_fault(self) -> Option<Error> {
        self.fault.into_inner()
    }

    fn refuse<T>(&self, fault: String) -> Option<T> {
        self.fault.get_or_init(|| Error::input(fault));
        None
    }
}

impl FontResolver for Resources<'_> {
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        self.font.map(|_| FontKey(0)).or_else(|| {
            self.refuse("its text needs a font; give --font, or turn the text into outlines".into())
        })
    }

    fn select_fallback(&self, letter: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        let letter = letter_name(letter);
        self.refuse(format!(
            "its text has {letter}, which the font lacks; give --font one that has it"
        ))
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        self.font.map(|font| FontData::new(font.clone(), 0))
    }
}
