//! Lays frost's logos and lettering on its first grid.

use fearless_simd::Level;

use crate::error::Result;
use crate::frost::{Field, Ice, Simulation, Start};
use crate::grid::Size;
use crate::media::artwork::{Font, Stencil};

impl Simulation {
    /// Tick 0. It fails if a side is odd, or if some of the starting ice cannot be made.
    pub fn new(size: Size, start: &Start, seed: u64) -> Result<Self> {
        let font = start.font.as_ref().map(|input| input.parse(Font::read)).transpose()?;
        let (field, _) = field_and_stencils(start, size, seed, font.as_ref())?;
        Ok(Self::from_field(&field, seed, Level::new()))
    }
}

/// `font` is the start's own, which the caller reads, since a pipe can be read only once.
pub(super) fn field_and_stencils(
    start: &Start,
    size: Size,
    seed: u64,
    font: Option<&Font>,
) -> Result<(Field, Vec<Stencil>)> {
    let mut stencils = Vec::new();
    let field = start.field(size, seed, |title, ice| {
        stencils.push(match title {
            Ice::Image(input) => {
                input.parse(|bytes| Stencil::of_logo(bytes, font, start.image_box, ice))?
            }
            text => Stencil::of_text(&text.to_string(), font, start.text_box, ice)?,
        });
        Ok(())
    })?;
    Ok((field, stencils))
}
