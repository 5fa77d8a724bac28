//! A font file.

use std::sync::Arc;

use ab_glyph::FontRef;

use crate::error::{Error, Result};

/// The bytes of a font that is known to parse. Of a collection, the first font is used.
#[derive(Clone)]
pub(crate) enum Font {
    /// DejaVu Sans Bold.
    BuiltIn,
    File(Arc<Vec<u8>>),
}

impl Font {
    pub fn read(bytes: Vec<u8>) -> Result<Self> {
        use ab_glyph::Font as _;
        if FontRef::try_from_slice(&bytes).is_ok_and(|font| font.height_unscaled() > 0.0) {
            return Ok(Self::File(Arc::new(bytes)));
        }
        Err(Error::input(match bytes.first_chunk() {
            Some(b"wOFF" | b"wOF2") => "it is a WOFF web font; use its TTF or OTF",
            Some(b"\0\x01\0\0" | b"OTTO" | b"ttcf" | b"true") => {
                "the font is damaged; copy it again"
            }
            _ => "it is not a font; use a TTF, OTF or TTC file",
        }))
    }

    pub fn outlines(&self) -> FontRef<'_> {
        FontRef::try_from_slice(self.as_ref()).expect("it parsed when it was read")
    }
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
