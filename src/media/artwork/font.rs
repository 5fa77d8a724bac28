//! A font file.

use std::sync::Arc;

use ab_glyph::{Font as _, FontRef, VariableFont};

use crate::error::{Error, Result};

/// The weight at which a variable font is drawn. Its own default may be Thin.
pub(super) const REGULAR: f32 = 400.0;
const NEEDED_TABLES: [&[u8]; 8] =
    [b"cmap", b"glyf", b"loca", b"hmtx", b"CFF ", b"CFF2", b"gvar", b"GSUB"];
const COLOR_TABLES: [&[u8]; 4] = [b"CBDT", b"sbix", b"COLR", b"SVG "];

/// The bytes of a font that is known to parse. Of a collection, the first font is used.
#[derive(Clone)]
pub(crate) enum Font {
    /// DejaVu Sans Bold.
    BuiltIn,
    File(Arc<Vec<u8>>),
}

impl Font {
    pub fn read(bytes: Vec<u8>) -> Result<Self> {
        let damaged = || Error::input("the font is damaged or cut off; copy it again");
        let bytes = match bytes.first_chunk() {
            Some(b"wOFF") => wuff::decompress_woff1(&bytes).map_err(|_| damaged())?,
            Some(b"wOF2") => wuff::decompress_woff2(&bytes).map_err(|_| damaged())?,
            Some(b"\0\x01\0\0" | b"OTTO" | b"ttcf" | b"true") => bytes,
            _ => {
                return Err(Error::input(
                    "it is not a font; use a TTF, OTF, TTC, WOFF or WOFF2 file",
                ));
            }
        };
        // The parser takes a table that is cut off for one that is absent.
        let is_cut =
            tables(&bytes).any(|(tag, end)| end > bytes.len() && NEEDED_TABLES.contains(&tag));
        let parses = FontRef::try_from_slice(&bytes).is_ok_and(|font| font.height_unscaled() > 0.0);
        if parses && !is_cut { Ok(Self::File(Arc::new(bytes))) } else { Err(damaged()) }
    }

    pub fn outlines(&self) -> FontRef<'_> {
        let mut font = FontRef::try_from_slice(self.as_ref()).expect("it parsed when it was read");
        font.set_variation(b"wght", REGULAR);
        font
    }

    /// Whether some of its glyphs are pictures, as emoji are.
    pub(super) fn has_color_glyphs(&self) -> bool {
        tables(self.as_ref()).any(|(tag, _)| COLOR_TABLES.contains(&tag))
    }
}

/// The tag of each table of the first font, and where that table ends.
fn tables(bytes: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let number = |at: usize, length: usize| {
        bytes.iter().skip(at).take(length).fold(0, |number, &byte| number << 8 | usize::from(byte))
    };
    let start = if bytes.starts_with(b"ttcf") { number(12, 4) } else { 0 };
    let records = (0..number(start + 4, 2)).map(move |index| start + 12 + 16 * index);
    records
        .map_while(move |at| Some((bytes.get(at..at + 4)?, number(at + 8, 4) + number(at + 12, 4))))
}

impl AsRef<[u8]> for Font {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::BuiltIn => dejavu::sans::bold(),
            Self::File(bytes) => bytes,
        }
    }
}

/// Such as `'é' (U+00E9)`.
pub(super) fn letter_name(letter: char) -> String {
    format!("{letter:?} (U+{:04X})", u32::from(letter))
}
