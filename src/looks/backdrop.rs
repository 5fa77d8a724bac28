//! What stands behind the frost, at the picture's size.

use std::borrow::Cow;

use image::RgbaImage;

use super::Shot;
use crate::error::Result;
use crate::grid::Size;
use crate::media::artwork;
use crate::media::footage::Reader;

pub(super) enum Backdrop<'a> {
    Still(Cow<'a, RgbaImage>),
    Moving(Box<Reader<'a>>),
}

impl<'a> Backdrop<'a> {
    /// The picture may be smaller than the one that was asked for.
    pub fn still(picture: &'a RgbaImage, size: Size) -> Self {
        let fits = picture.dimensions() == (size.width as u32, size.height as u32);
        Self::Still(if fits {
            Cow::Borrowed(picture)
        } else {
            Cow::Owned(artwork::cover(picture, size))
        })
    }

    /// Gives whether its picture has changed.
    pub fn advance_to(&mut self, shot: &Shot) -> Result<bool> {
        if let Self::Moving(reader) = self {
            reader.advance_to(shot.slot.seconds)
        } else {
            Ok(false)
        }
    }

    /// Footage is blank until it is first advanced.
    pub fn picture(&self) -> &RgbaImage {
        match self {
            Self::Still(picture) => picture,
            Self::Moving(reader) => &reader.picture,
        }
    }
}
