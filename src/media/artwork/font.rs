//! A font file.

use std::ops::Range;
use std::sync::Arc;

use ab_glyph::{Font as _, FontRef, VariableFont};

use crate::error::{Error, Result};

/// The weight at which a variable font is drawn. Its own default may be Thin.
pub(super) const REGULAR: f32 = 400.0;
/// wuff holds a WOFF2 to this itself, but sets aside whatever a WOFF asks for.
const MOST_UNPACKED: u64 = 128 << 20;
const NEEDED_TABLES: [&[u8]; 8] =
    [b"cmap", b"glyf", b"loca", b"hmtx", b"CFF ", b"CFF2", b"gvar", b"GSUB"];
const COLOR_TABLES: [&[u8]; 4] = [b"CBDT", b"sbix", b"COLR", b"SVG "];

/// The least weight that browsers draw as bold.
#[cfg(feature = "svg")]
pub(super) const BOLD: u16 = 600;

#[cfg(feature = "svg")]
pub(super) struct Style {
    pub is_bold: bool,
    pub is_italic: bool,
}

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
            Some(b"wOFF") if unpacked_length(&bytes) > MOST_UNPACKED => {
                return Err(Error::input(
                    "the font is damaged, or past the limit of 128 MiB unpacked; copy it again",
                ));
            }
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
        let is_cut = tables(&bytes)
            .any(|(tag, table)| table.end > bytes.len() && NEEDED_TABLES.contains(&tag));
        let parses = FontRef::try_from_slice(&bytes).is_ok_and(|font| font.height_unscaled() > 0.0);
        if parses && !is_cut { Ok(Self::File(Arc::new(bytes))) } else { Err(damaged()) }
    }

    pub fn outlines(&self) -> FontRef<'_> {
        let mut font = FontRef::try_from_slice(self.as_ref()).expect("it parsed when it was read");
        font.set_variation(b"wght", REGULAR);
        font
    }

    /// A font that does not vary can stand in for plain text, or for text that is all in its own style.
    #[cfg(feature = "svg")]
    pub(super) fn can_draw(&self, spans: &[Style]) -> bool {
        let (font, bytes) = (self.outlines(), self.as_ref());
        let metrics = tables(bytes).find(|(tag, _)| tag == b"OS/2");
        let weight = metrics.map_or(0, |(_, table)| number(bytes, table.start + 4, 2));
        let suits = |axis: &[u8; 4], has_it: bool, wants_it: fn(&Style) -> bool| {
            font.variations().iter().any(|variation| variation.tag == *axis)
                || spans.iter().all(|span| !wants_it(span))
                || has_it && spans.iter().all(wants_it)
        };
        suits(b"wght", weight >= BOLD.into(), |span| span.is_bold)
            && suits(b"ital", font.italic_angle() != 0.0, |span| span.is_italic)
    }

    /// Whether some of its glyphs are pictures, as emoji are.
    pub(super) fn has_color_glyphs(&self) -> bool {
        tables(self.as_ref()).any(|(tag, _)| COLOR_TABLES.contains(&tag))
    }
}

fn number(bytes: &[u8], at: usize, length: usize) -> usize {
    bytes.iter().skip(at).take(length).fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// The tag and the place of each table of the first font.
fn tables(bytes: &[u8]) -> impl Iterator<Item = (&[u8], Range<usize>)> {
    let start = if bytes.starts_with(b"ttcf") { number(bytes, 12, 4) } else { 0 };
    let records = (0..number(bytes, start + 4, 2)).map(move |index| start + 12 + 16 * index);
    records.map_while(move |at| {
        let offset = number(bytes, at + 8, 4);
        Some((bytes.get(at..at + 4)?, offset..offset + number(bytes, at + 12, 4)))
    })
}

/// By a WOFF's own list of tables, which gives each one's length packed and unpacked.
fn unpacked_length(woff: &[u8]) -> u64 {
    let records = (0..number(woff, 12, 2)).map(|index| 44 + 20 * index);
    records.map(|at| number(woff, at + 8, 4).max(number(woff, at + 12, 4)) as u64).sum()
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
