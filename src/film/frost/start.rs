//! Frost's first grid, with its logos and its lettering.

use fearless_simd::Level;

use crate::error::{Error, Result};
use crate::film::Settings;
use crate::frost::{Field, Ice, Simulation, Start, Tally, Until, start};
use crate::grid::{Size, TitleBox};
use crate::input::Text;
use crate::media::artwork::{Font, Stencil};
use crate::monitor::Monitor;
use crate::options::FrostOptions;

impl Simulation {
    /// Tick 0. It fails if a side is odd, or if some of the starting ice cannot be made.
    pub fn new(size: Size, start: &Start, seed: u64) -> Result<Self> {
        let font = start.font.as_ref().map(|input| input.parse(Font::read)).transpose()?;
        let (field, _) = field_and_stencils(start, size, seed, font.as_ref())?;
        Ok(Self::from_field(&field, seed, Level::new()))
    }
}

/// From `--start`, or else made at this size.
pub(super) fn first_grid(
    options: &FrostOptions,
    font: Option<&Font>,
    size: Size,
    settings: &Settings,
    monitor: Monitor,
) -> Result<(Field, Vec<Stencil>)> {
    let [image_box, text_box] = options.boxes();
    let (field, stencils) = if let Some(input) = &options.start {
        let (field, warning) = start::text::read(
            &input.parse_cells(Text::decode)?,
            &input.name(),
            settings.options.size,
        )?;
        warning.iter().for_each(|warning| monitor.warn(warning));
        (field, Vec::new())
    } else {
        let vapor = options.vapor();
        let start = Start { vapor, ice: options.starting_ice(), font: None, text_box, image_box };
        field_and_stencils(&start, size, settings.options.seed, font)?
    };

    let titles = options.ice.iter().filter(|ice| ice.is_title());
    for (title, stencil) in titles.zip(&stencils) {
        stencil.warnings.iter().for_each(|warning| monitor.warn(format!("{title}: {warning}")));
    }
    if let [one, other] = &stencils[..]
        && one.cells.intersection(other.cells).is_some()
        && text_box.is_none() != image_box.is_none()
    {
        monitor.warn("the logo and the lettering lie over each other; give both --image-box and --text-box, or neither");
    }
    if options.until == Some(Until::Edge) && Tally::new(&field).edge_tick.is_some() {
        return Err(Error::options(
            "--until edge would stop at tick 0, since the ice starts on the border; use --until 50%, or --ice center",
        ));
    }
    Ok((field, stencils))
}

/// `font` is the start's own, which the caller reads, since a pipe can be read only once.
fn field_and_stencils(
    start: &Start,
    size: Size,
    seed: u64,
    font: Option<&Font>,
) -> Result<(Field, Vec<Stencil>)> {
    let has = |is_image| {
        start.ice.iter().any(|ice| ice.is_title() && matches!(ice, Ice::Image(_)) == is_image)
    };
    let [image_box, text_box] =
        TitleBox::of_titles([start.image_box, start.text_box], has(true) && has(false));
    let mut stencils = Vec::new();
    let field = start.field(size, seed, |title, ice| {
        stencils.push(match title {
            Ice::Image(input) => {
                input.parse(|bytes| Stencil::of_logo(bytes, font, image_box, ice))?
            }
            text => Stencil::of_text("--ice-text", &text.to_string(), font, text_box, ice)?,
        });
        Ok(())
    })?;
    Ok((field, stencils))
}
