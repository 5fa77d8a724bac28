//! Checks frost's options, reads its inputs, and chooses the sizes of the grid and the picture.

use super::options::FrostOptions;
use super::start::field_and_stencils;
use crate::error::{Error, Result};
use crate::film::{Products, Settings};
use crate::frost::{Field, Ice, Limits, Start, Tally, Until, start};
use crate::grid::Size;
use crate::input::{Input, Text};
use crate::light::SRGB;
use crate::looks::Look;
use crate::looks::layer::Border;
use crate::looks::subject::{LookSpec, Subject};
use crate::media::artwork::{Font, PictureFile, Stencil};
use crate::media::footage::Container;
use crate::monitor::Monitor;
use crate::picture::View;

/// The default for a look that draws the tree.
const PICTURE_SIDE: usize = 800;
const MAX_BACKDROP_SIDE: usize = 1920;

pub(crate) struct FrostSetup {
    pub(super) settings: Settings,
    pub(super) subject: Subject,
    pub(super) limits: Limits,
    pub(super) look: &'static LookSpec,
    pub(super) view: View,
}

impl FrostSetup {
    pub fn new(options: FrostOptions, mut settings: Settings, monitor: Monitor) -> Result<Self> {
        let look = choose_look(&options, &settings)?.spec();
        settings.colors.ice_color = options.ice_color;
        let font = options.font.as_ref().map(|input| input.parse(Font::read)).transpose()?;
        let backdrop = options.backdrop.as_ref().filter(|_| settings.footage.is_none());
        let backdrop =
            backdrop.map(|input| read_backdrop(input, font.as_ref(), monitor)).transpose()?;
        let own_size = settings
            .footage
            .as_ref()
            .map(|footage| footage.facts.size)
            .or(backdrop.as_ref().map(PictureFile::size));
        let picture =
            settings.resolution.or(own_size
                .map(|size| size.with_longer_side(size.longer_side().min(MAX_BACKDROP_SIDE))));

        let (start, stencils) =
            first_grid(&options, font.as_ref(), look, picture, &settings, monitor)?;
        if let [one, other] = &stencils[..]
            && one.cells.intersection(other.cells).is_some()
            && (options.text_box.is_none() || options.image_box.is_none())
        {
            monitor.warn("the logo and the lettering lie over each other; part them with --image-box 30,10,40,45 --text-box 10,62,80,25");
        }
        let has_size = settings.size.is_some() || options.start.is_some();
        let grid = start.size();
        let view = match (look.draws_tree, picture) {
            (true, _) if settings.scale.is_some() => {
                View::covering(grid, settings.view_of(grid)?.picture)
            }
            (true, _) => {
                View::covering(grid, picture.unwrap_or(grid.with_longer_side(PICTURE_SIDE)))
            }
            (false, Some(picture)) if !has_size => View::filling(picture, look.grid.cells()),
            (false, _) => settings.view_of(grid)?,
        };
        settings.check_lines(view)?;
        warn_of_losses(&settings, view.picture, monitor);

        if options.until == Some(Until::Edge) && Tally::new(&start).edge_tick.is_some() {
            monitor.warn(
                "the ice starts on the border, so --until edge stops at tick 0; try --until 50%",
            );
        }
        let cover = |(picture, input): (PictureFile, &Input)| {
            picture.cover(view.picture).map_err(|error| error.in_input(&input.name()))
        };
        let mut backdrop = backdrop.zip(options.backdrop.as_ref()).map(cover).transpose()?;
        for pixel in backdrop
            .iter_mut()
            .flat_map(|backdrop| backdrop.pixels_mut())
            .filter(|pixel| pixel[3] < 255)
        {
            pixel.0 = SRGB.flatten(pixel.0, settings.colors.background);
        }
        let limits = Limits { last_tick: settings.ticks.unwrap_or(u64::MAX), until: options.until };
        let shows_vapor = !options.hide_vapor && !settings.looping;
        let thickness = options.thickness.map_or(1.0, |percent| percent as f32 / 100.0);
        let is_one_sided = options.look == Some(Look::Glass)
            && options.ice.iter().any(|ice| ice.borders(grid).is_some());
        let border =
            if options.wrap.unwrap_or(!is_one_sided) { Border::Wrap } else { Border::Repeat };
        let (recording, tree, branches) = Default::default();
        let subject = Subject {
            seed: settings.seed,
            level: settings.level,
            colors: settings.colors.clone(),
            has_lines: settings.grid == Some(true),
            footage: settings.footage.clone(),
            start,
            stencils,
            backdrop,
            shows_vapor,
            thickness,
            border,
            recording,
            tree,
            branches,
        };
        Ok(Self { settings, subject, limits, look, view })
    }
}

/// Picks the look, and refuses the flags that cannot apply to it.
fn choose_look(options: &FrostOptions, settings: &Settings) -> Result<Look> {
    let has_backdrop = options.backdrop.is_some();
    let may_have_text = |ice: &Ice| matches!(ice, Ice::Text(_) | Ice::Image(_));
    let look = options.look.unwrap_or(if has_backdrop { Look::Crystal } else { Look::Cells });
    let fault = if has_backdrop && !look.spec().draws_tree {
        "--backdrop is drawn only in the crystal and glass looks; drop --look cells"
    } else if has_backdrop && settings.colors.transparent {
        "--backdrop would hide --background transparent; drop one of them"
    } else if look.spec().draws_tree && settings.grid == Some(true) {
        "--grid on is drawn only in the cells look; drop it, or use --look cells"
    } else if options.thickness.is_some() && !look.spec().draws_tree {
        "--thickness cannot change cells; drop it, or use --look glass or --look crystal"
    } else if options.wrap.is_some() && !look.spec().draws_tree {
        "--wrap cannot change cells; drop it, or use --look glass or --look crystal"
    } else if options.thickness.is_some_and(|percent| !(25.0..=400.0).contains(&percent)) {
        "--thickness is a percent from 25 to 400, such as 150"
    } else if options.font.is_some() && !has_backdrop && !options.ice.iter().any(may_have_text) {
        "--font is for --ice-text, or for the text in an SVG; give one of those, or drop it"
    } else if options.text_box.is_some()
        && !options.ice.iter().any(|ice| matches!(ice, Ice::Text(_)))
    {
        "--text-box places --ice-text; give that, or drop it"
    } else if options.image_box.is_some()
        && !options.ice.iter().any(|ice| matches!(ice, Ice::Image(_)))
    {
        "--image-box places --ice-image; give that, or drop it"
    } else if options.start.is_some() && (options.vapor.is_some() || !options.ice.is_empty()) {
        "--start is the whole first grid; drop --vapor and --ice"
    } else {
        return settings.size.map_or(Ok(()), start::check_even).map(|()| look);
    };
    Err(Error::options(fault))
}

/// One line names all that the film lacks of its footage.
fn warn_of_losses(settings: &Settings, picture: Size, monitor: Monitor) {
    let Some(footage) = &settings.footage else { return };
    let mut losses = footage.left_out.clone();
    let own = footage.facts.size;
    if picture != own && settings.resolution.is_none() && settings.scale.is_none() {
        losses.push(format!("it is reduced to {picture}, and --resolution {own} keeps its size"));
    }
    if !losses.is_empty() && settings.needs.any().contains(Products::PICTURE) {
        monitor.warn(format!("{}: {}", footage.name(), losses.join("; ")));
    }
}

fn read_backdrop(input: &Input, font: Option<&Font>, monitor: Monitor) -> Result<PictureFile> {
    let mut warnings = Vec::new();
    let picture = input.parse(|bytes| match Container::of(&bytes)? {
        Some(_) => Err(Error::input("a movie cannot come through a pipe; save it as a file")),
        None => PictureFile::read(bytes, font, &mut warnings),
    });
    warnings.iter().for_each(|warning| monitor.warn(format!("{}: {warning}", input.name())));
    picture
}

/// The grid that takes a picture's shape. A seed's history depends on it, so it must never change.
fn grid_for(picture: Size, cells: usize) -> Size {
    let side = |own: usize, other: usize| {
        let half = (cells as f64 * own as f64 / other as f64).sqrt() / 2.0;
        2 * (half.round() as usize).max(1)
    };
    Size { width: side(picture.width, picture.height), height: side(picture.height, picture.width) }
}

fn first_grid(
    options: &FrostOptions,
    font: Option<&Font>,
    look: &LookSpec,
    picture: Option<Size>,
    settings: &Settings,
    monitor: Monitor,
) -> Result<(Field, Vec<Stencil>)> {
    if let Some(input) = &options.start {
        let (field, warning) =
            start::text::read(&input.parse(Text::decode)?, &input.name(), settings.size)?;
        warning.iter().for_each(|warning| monitor.warn(warning));
        return Ok((field, Vec::new()));
    }
    let size = settings.size.unwrap_or(match picture {
        None => settings.window.map_or(look.grid, start::even),
        Some(picture) if look.draws_tree => grid_for(picture, look.grid.cells()),
        Some(picture) => View::filling(picture, look.grid.cells()).cells(),
    });
    let start = Start {
        vapor: options.vapor.unwrap_or(look.vapor),
        ice: options.ice.clone(),
        font: options.font.clone(),
        text_box: options.text_box,
        image_box: options.image_box,
    };
    let (field, stencils) = field_and_stencils(&start, size, settings.seed, font)?;
    let shapes = options.ice.iter().filter(|ice| matches!(ice, Ice::Image(_) | Ice::Text(_)));
    for (shape, stencil) in shapes.zip(&stencils) {
        stencil.warnings.iter().for_each(|warning| monitor.warn(format!("{shape}: {warning}")));
    }
    Ok((field, stencils))
}
