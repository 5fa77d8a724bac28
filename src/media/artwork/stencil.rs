//! Lays a logo or lettering on the grid as ice, fitted and centred.

use image::imageops::{self, FilterType};
use image::{GenericImageView, GrayImage};

use super::breaking::in_lines;
use super::{Artwork, Font, Lettering, Logo, PictureFile, Region, solid_box};
use crate::error::{Error, Result, excerpt};
use crate::grid::{Bitmap, Rect, Size, TitleBox};
use crate::memory;

/// Artwork that has been laid on the grid.
pub(crate) struct Stencil {
    pub artwork: Artwork,
    /// The box round the solid part of the artwork's mask.
    pub crop: Region,
    /// The cells that this box was scaled to.
    pub cells: Rect,
    /// What could not be read as it was meant.
    pub warnings: Vec<String>,
}

impl Stencil {
    /// Sets its cells in `ice`.
    pub fn of_logo(
        bytes: Vec<u8>,
        font: Option<&Font>,
        place: Option<TitleBox>,
        ice: &mut Bitmap,
    ) -> Result<Self> {
        const SHARE_OF_GRID: (f64, f64) = (0.7, 0.6);
        let mut warnings = Vec::new();
        let (logo, mask) = Logo::new(PictureFile::read(bytes, font, &mut warnings)?)?;
        let stencil =
            stamp(Artwork::Logo(logo), &mask, Room::new(place, SHARE_OF_GRID, ice.size()), ice)?;
        let blank = "the picture is blank, or its background is uneven; use a shape on a plain or transparent one";
        Ok(Stencil { warnings, ..stencil.ok_or_else(|| Error::input(blank))? })
    }

    /// The same for lettering, which messages blame on `flag`.
    pub fn of_text(
        flag: &str,
        text: &str,
        font: Option<&Font>,
        place: Option<TitleBox>,
        ice: &mut Bitmap,
    ) -> Result<Self> {
        const SHARE_OF_GRID: (f64, f64) = (0.78, 0.5);
        let refuse = |fault: &dyn std::fmt::Display| {
            Error::options(format!("{flag} {:?} {fault}", excerpt(text)))
        };
        let font = font.cloned().unwrap_or(Font::BuiltIn);
        let room = Room::new(place, SHARE_OF_GRID, ice.size());
        let [width, height] = room.area.size()?.sides();
        let lines = in_lines(text, &font, [width * room.share.0, height * room.share.1]);
        let lettering =
            Lettering::new(&lines, font, room.area.size()?).map_err(|fault| refuse(&fault))?;
        let mask = lettering.mask();
        let escape = r"\n is drawn as it is; for a newline, break the line inside the quotes";
        let warnings = Vec::from_iter(text.contains(r"\n").then(|| escape.into()));
        stamp(Artwork::Lettering(lettering), &mask, room, ice)?
            .map(|stencil| Self { warnings, ..stencil })
            .ok_or_else(|| refuse(&"draws nothing; use letters, such as Frost"))
    }
}

/// A shape is centred in `area`, and takes at most `share` of its width and its height.
struct Room {
    area: Rect,
    share: (f64, f64),
}

impl Room {
    /// With no box it is the grid, of which the rest is left for the frost.
    fn new(place: Option<TitleBox>, share: (f64, f64), grid: Size) -> Self {
        let area = place.and_then(|place| place.cells(grid));
        area.map_or(Self { area: grid.into(), share }, |area| Self { area, share: (1.0, 1.0) })
    }
}

/// The mask is cropped to its solid part, and scaled to fit. The result is None if it is blank.
fn stamp(
    artwork: Artwork,
    mask: &GrayImage,
    Room { area, share }: Room,
    ice: &mut Bitmap,
) -> Result<Option<Stencil>> {
    let Some(crop @ [left, top, width, height]) = solid_box(mask) else { return Ok(None) };
    let cropped = mask.view(left, top, width, height);
    let (room_width, room_height) = (area.width() as u32, area.height() as u32);
    let across = f64::from(room_width) * share.0 / f64::from(width);
    let down = f64::from(room_height) * share.1 / f64::from(height);
    let scaled = |side: u32| ((f64::from(side) * across.min(down)).round() as u32).max(1);
    let (width, height) = (scaled(width), scaled(height));
    // It is scaled down the columns first, into four floats a pixel.
    let working_bytes = (16 * u64::from(cropped.width()) + u64::from(width)) * u64::from(height);
    memory::ensure(working_bytes, "fitting the shape", "use a smaller --size")?;
    let fitted = imageops::resize(&*cropped, width, height, FilterType::Triangle);

    // Thin lines come out faint when they shrink, so half is half of the darkest there is.
    let threshold = fitted.iter().max().map_or(1, |peak| peak.div_ceil(2).max(1));
    let left = area.left as u32 + (room_width - width) / 2;
    let top = area.top as u32 + (room_height - height) / 2;
    let mut solid =
        fitted.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] >= threshold).peekable();
    let any = solid.peek().is_some();
    solid.for_each(|(x, y, _)| ice.set((left + x) as usize, (top + y) as usize, true));
    let cells = Rect::new(left.into(), top.into(), width.into(), height.into());
    Ok(any.then_some(Stencil { artwork, crop: crop.map(f64::from), cells, warnings: Vec::new() }))
}
