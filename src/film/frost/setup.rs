//! Reads frost's inputs, and gathers what its look draws from.

use std::sync::Arc;

use image::{GrayImage, Luma, Pixel, RgbaImage};

use super::sizes;
use super::start::first_grid;
use crate::error::{Error, Result};
use crate::film::{Products, Settings};
use crate::frost::{Limits, start};
use crate::grid::{Bitmap, Size};
use crate::input::Input;
use crate::light::SRGB;
use crate::looks::{Border, ClearParts, Look, LookSpec, Subject};
use crate::media::artwork::{Font, PictureFile, Stencil, is_animated};
use crate::media::footage::Container;
use crate::monitor::Monitor;
use crate::options::FrostOptions;
use crate::picture::{Colors, View};

pub(in crate::film) struct FrostScene {
    pub(super) settings: Arc<Settings>,
    pub(super) subject: Subject,
    pub(super) limits: Limits,
    pub(super) look: &'static LookSpec,
    pub(super) view: View,
    pub(super) backdrop_size: Option<Size>,
}

impl FrostScene {
    pub fn new(options: &FrostOptions, settings: Arc<Settings>, monitor: Monitor) -> Result<Self> {
        if options.thickness.is_some_and(|percent| !(25.0..=400.0).contains(&percent)) {
            return Err(Error::options("--thickness is a percent from 25 to 400, such as 150"));
        }
        settings.options.size.map_or(Ok(()), start::check_even)?;
        let look = options.look().spec();
        let font = options.font.as_ref().map(|input| input.parse(Font::read)).transpose()?;
        let still = options.backdrop.as_ref().filter(|_| settings.footage.is_none());
        let still =
            still.map(|input| Still::read(input, true, font.as_ref(), monitor)).transpose()?;
        let clip_size = settings.footage.as_ref().map(|footage| footage.facts.size);
        let picture =
            sizes::picture(&settings, clip_size.or(still.as_ref().map(|still| still.file.size())));

        let grid = sizes::grid(&settings, look, picture);
        let (start, stencils) = first_grid(options, font.as_ref(), grid, &settings, monitor)?;
        let is_given = settings.options.size.is_some() || options.start.is_some();
        let view = sizes::view(&settings, look, start.size(), is_given, picture)?;
        settings.check_lines(view)?;
        warn_of_losses(&settings, monitor);

        let photograph = still.as_ref().map(|still| &still.file).filter(|file| file.has_pixels());
        let backdrop_size = clip_size
            .or(photograph.map(PictureFile::size))
            .and_then(|size| sizes::kept(&settings, size));
        let sizes = Vec::from_iter([view.picture].into_iter().chain(backdrop_size));
        let flattened = |still: Still| still.flattened(&sizes, &settings, monitor);
        let border = |look| if options.wraps_in(look) { Border::Wrap } else { Border::Repeat };
        let clear = clear_parts(options, font.as_ref(), view, monitor)?;
        let subject = Subject {
            clear,
            timing: settings.timing,
            from: settings.options.from,
            seed: settings.options.seed,
            level: settings.level,
            colors: Colors { ice_color: options.ice_color, ..settings.colors.clone() },
            has_lines: settings.options.grid == Some(true),
            start,
            stencils,
            footage: settings.footage.clone(),
            backdrops: still.map_or(Ok(Vec::new()), flattened)?,
            shows_vapor: !options.hide_vapor && !settings.options.looping,
            is_snowflake: options.snowflake,
            chill: options.chill.map_or(0.0, |percent| percent.of(1000) as f32 / 1000.0),
            thickness: options.thickness.map_or(1.0, |percent| percent as f32 / 100.0),
            border: border(options.look()),
            glass_border: border(Look::Glass),
            recording: None,
            sequel: None,
            derived: Default::default(),
            kept_glass: settings.options.max_size.map(|_| Default::default()),
        };
        let limits = Limits {
            last_tick: settings.options.ticks.unwrap_or(u64::MAX),
            until: options.until(),
        };
        Ok(Self { settings, subject, limits, look, view, backdrop_size })
    }
}

fn clear_parts(
    options: &FrostOptions,
    font: Option<&Font>,
    view: View,
    monitor: Monitor,
) -> Result<ClearParts> {
    let matte = |input| Still::read(input, false, font, monitor)?.matte(view.picture, monitor);
    let lettering = |text: &String| -> Result<Stencil> {
        let cells = &mut Bitmap::new(view.grid_size());
        let stencil = Stencil::of_text("--clear-text", text, font, options.boxes()[1], cells)?;
        stencil.warnings.iter().for_each(|warning| monitor.warn(format!("{text}: {warning}")));
        Ok(stencil)
    };
    Ok(ClearParts {
        view,
        ovals: options.clear.clone(),
        matte: options.clear_image.as_ref().map(matte).transpose()?,
        lettering: options.clear_text.as_ref().map(lettering).transpose()?,
    })
}

/// Behind an opaque backdrop.
fn warn_of_hidden_background(settings: &Settings, monitor: Monitor) {
    let shown = settings.needs.any() & (Products::COLORED | Products::DRAWING);
    if settings.colors.has_own_background && shown == Products::PICTURE {
        monitor.warn_of_idle("--background", "transparency in the backdrop");
    }
}

/// One line names all that a movie lacks of its footage.
fn warn_of_losses(settings: &Settings, monitor: Monitor) {
    let Some(footage) = &settings.footage else { return };
    if footage.facts.is_opaque() {
        warn_of_hidden_background(settings, monitor);
    }
    if !footage.facts.left_out.is_empty() && settings.demands.has_movie {
        monitor.warn(format!(
            "{}: the movie lacks {}",
            footage.name(),
            footage.facts.left_out.join("; ")
        ));
    }
}

/// A picture that will cover the frame.
struct Still {
    file: PictureFile,
    name: String,
}

impl Still {
    fn read(
        input: &Input,
        is_backdrop: bool,
        font: Option<&Font>,
        monitor: Monitor,
    ) -> Result<Self> {
        let (name, mut warnings) = (input.name(), Vec::new());
        let file = input.parse(|bytes| match Container::of(&bytes)? {
            Some(_) => Err(Error::input(
                "it is a movie, which only --backdrop takes, from a file and not a pipe",
            )),
            None if is_backdrop && is_animated(&bytes) => Err(Error::input(
                "it moves, and only a movie or a GIF in a file can be played; convert it with `magick moving.webp clip.gif`",
            )),
            None => PictureFile::read(bytes, font, &mut warnings),
        });
        warnings.iter().for_each(|warning| monitor.warn(format!("{name}: {warning}")));
        Ok(Self { file: file?, name })
    }

    /// White where it is opaque, or as it is if it has no transparency.
    fn matte(self, size: Size, monitor: Monitor) -> Result<GrayImage> {
        let has_alpha = self.file.has_transparency();
        let picture = self.file.cover(size).map_err(|error| error.in_input(&self.name))?;
        let has_alpha = has_alpha.unwrap_or_else(|| picture.pixels().any(|pixel| pixel[3] < 128));
        let matte = GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
            let pixel = picture[(x, y)];
            if has_alpha { Luma([pixel[3]]) } else { pixel.to_luma() }
        });
        let cleared = matte.iter().map(|&grey| u64::from(grey)).sum::<u64>() as f64
            / (255 * matte.len()) as f64;
        if cleared == 0.0 || cleared > 0.99 {
            let (what, kept) = (
                if cleared == 0.0 { "nothing" } else { "everything" },
                if has_alpha { "opaque" } else { "white" },
            );
            monitor.warn(format!(
                "{} keeps {what} clear; in this picture it is what is {kept} that stays clear",
                self.name
            ));
        }
        Ok(matte)
    }

    /// At each of these sizes.
    fn flattened(
        self,
        sizes: &[Size],
        settings: &Settings,
        monitor: Monitor,
    ) -> Result<Vec<RgbaImage>> {
        let covers = sizes
            .iter()
            .map(|&size| self.file.cover(size).map_err(|error| error.in_input(&self.name)));
        let mut pictures: Vec<_> = covers.collect::<Result<_>>()?;
        if pictures[0].pixels().all(|pixel| pixel[3] == 255) {
            warn_of_hidden_background(settings, monitor);
        }
        for pixel in
            pictures.iter_mut().flat_map(RgbaImage::pixels_mut).filter(|pixel| pixel[3] < 255)
        {
            pixel.0 = SRGB.flatten(pixel.0, settings.colors.background);
        }
        Ok(pictures)
    }
}
