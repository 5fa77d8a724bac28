//! Warns of each option that can change none of the outputs, whatever its value.
//!
//! Unlike those in `rules.rs` these are not refused, since one command may serve several outputs.
//! One that only states a default, such as `--hold 0`, has what it asks for.

use super::destination::Destination;
use super::options::{ModelOptions, Options};
use crate::film::{FrostOptions, Products, Settings};
use crate::life::LifeOptions;
use crate::looks::Look;
use crate::monitor::Monitor;
use crate::picture::Theme;
use crate::timeline::Pace;

const ANIMATION: &str = "a GIF or WebP";
const PICTURE: &str = "a picture, such as --out a.gif";
const PICTURE_OR_DEFAULTS: &str =
    "a picture, such as --out a.gif, and only sets the default size and vapor";
const FILM: &str = "a film, such as --out a.gif";

/// A flag, whether it was given, whether it has an effect, and what it would have one on.
type Effect = (&'static str, bool, bool, &'static str);

pub(super) fn warn_of_idle_flags(
    options: &Options,
    outputs: &[Destination],
    settings: &Settings,
    monitor: Monitor,
) {
    let run = Run {
        options,
        settings,
        has_animation: outputs.iter().any(|output| output.animation().is_some()),
    };
    let of_model = match &options.model {
        ModelOptions::Frost(frost) => run.frost_effects(frost),
        ModelOptions::Life(life) => run.life_effects(life),
    };
    for (flag, is_given, has_effect, lacking) in [run.shared_effects(), of_model].concat() {
        if is_given && !has_effect {
            monitor.warn_of_idle(flag, lacking);
        }
    }
}

struct Run<'a> {
    options: &'a Options,
    settings: &'a Settings,
    has_animation: bool,
}

impl Run<'_> {
    fn makes(&self, products: Products) -> bool {
        self.settings.needs.any().intersects(products)
    }

    fn films(&self, products: Products) -> bool {
        self.settings.needs.each.intersects(products)
    }

    fn has_frames(&self) -> bool {
        self.films(Products::all())
    }

    /// Over footage, the times choose even a still's frame of the clip.
    fn follows_clip(&self) -> bool {
        self.settings.footage.is_some() && (self.makes(Products::PICTURE) || self.has_frames())
    }

    fn shared_effects(&self) -> Vec<Effect> {
        let Self { options, has_animation, .. } = *self;
        let timing = self.settings.timing;
        let has_colors = self.makes(Products::COLORED | Products::DRAWING);
        let is_played = self.films(Products::CHARACTERS);
        let is_directed = timing.is_directed() && self.films(Products::COLORED);
        let is_timed = self.films(Products::PICTURE) || is_directed || self.follows_clip();
        // Life's camera fades its trails by the pace, in a still too.
        let (has_camera, is_life_loop) = match &options.model {
            ModelOptions::Life(life) => (!life.view.is_empty(), options.looping),
            ModelOptions::Frost(_) => (false, false),
        };
        let is_paced = self.has_frames() || self.follows_clip() || has_camera;
        let by_duration = matches!(timing.pace(), Pace::Duration(_));
        let has_rate = is_timed || is_played || has_camera || (is_paced && by_duration);
        let has_hold = is_timed || (is_played && timing.looping);
        vec![
            ("--every", options.pace.is_some() && !by_duration, is_paced || is_life_loop, FILM),
            ("--duration", options.pace.is_some() && by_duration, is_paced, FILM),
            ("--fps", options.fps.is_some(), has_rate, FILM),
            ("--hold", options.hold.is_some_and(|hold| hold > 0.0), has_hold, FILM),
            ("--plays", options.plays.is_some(), has_animation, ANIMATION),
            ("--max-size", options.max_size.is_some(), has_animation, ANIMATION),
            ("--scale", options.scale.is_some(), self.makes(Products::DRAWN), PICTURE),
            ("--grid", options.grid.is_some(), self.makes(Products::PICTURE), PICTURE),
            ("--theme", options.theme != Theme::default(), has_colors, PICTURE),
            ("--background", options.background.is_some(), has_colors, PICTURE),
            ("--colors", !options.colors.is_empty(), has_colors, PICTURE),
        ]
    }

    fn frost_effects(&self, frost: &FrostOptions) -> Vec<Effect> {
        let options = self.options;
        let is_drawn = self.makes(Products::DRAWN);
        let is_played = self.films(Products::CHARACTERS);
        let sets_grid = options.size.is_none() && frost.start.is_none();
        let sets_start = sets_grid || (frost.vapor.is_none() && frost.start.is_none());
        // Frames of text always show cells, which whoever watches them may not expect.
        let has_look = is_drawn || (sets_start && !is_played && !self.films(Products::GRID));
        let has_vapor = is_played || (frost.look() == Look::Cells && self.makes(Products::PICTURE));
        let has_phases = self.films(Products::COLORED) || self.follows_clip();
        let has_strokes = self.makes(Products::PICTURE | Products::DRAWING);
        let sets_ice = frost.ice.is_empty() && frost.start.is_none();
        vec![
            (
                "--look",
                frost.look.is_some_and(|look| look != Look::Cells),
                has_look,
                PICTURE_OR_DEFAULTS,
            ),
            ("--backdrop", frost.backdrop.is_some(), has_look, PICTURE_OR_DEFAULTS),
            ("--resolution", options.resolution.is_some(), is_drawn || sets_grid, PICTURE),
            ("--thickness", frost.thickness.is_some(), has_strokes, PICTURE),
            ("--wrap", frost.wrap.is_some(), is_drawn, PICTURE),
            ("--ice-color", frost.ice_color.is_some(), is_drawn || is_played, PICTURE),
            ("--clear", !frost.clear.is_empty(), is_drawn, PICTURE),
            ("--clear-image", frost.clear_image.is_some(), is_drawn, PICTURE),
            ("--clear-text", frost.clear_text.is_some(), is_drawn || sets_ice, PICTURE),
            ("--hide-vapor", frost.hide_vapor, has_vapor, "a picture in --look cells"),
            ("--from", options.from > 0, self.has_frames() || self.follows_clip(), FILM),
            ("--delay", frost.delay.is_some(), has_phases, FILM),
            ("--melt", frost.melt.is_some(), has_phases, FILM),
            ("--loop", options.looping, has_phases || has_vapor, FILM),
        ]
    }

    fn life_effects(&self, life: &LifeOptions) -> Vec<Effect> {
        let options = self.options;
        let is_drawn = self.makes(Products::DRAWN);
        let sets_grid = options.size.is_none() && life.pattern.is_none();
        let has_camera = !life.view.is_empty();
        // The end is looked for from there, and the open plane is framed from there.
        let sets_end = options.ticks.is_none() || options.looping || life.until_settled;
        let has_start =
            self.has_frames() || sets_end || (is_drawn && (options.size.is_none() || has_camera));
        vec![
            ("--resolution", options.resolution.is_some(), is_drawn || sets_grid, PICTURE),
            (
                "--seed",
                options.seed != 0,
                life.pattern.is_none(),
                "a soup, since a pattern is not random",
            ),
            ("--from", options.from > 0, has_start, FILM),
            ("--accelerate", life.accelerate, self.has_frames() || has_camera, FILM),
        ]
    }
}
