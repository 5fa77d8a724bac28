//! Warns of each option that can change none of the outputs, whatever its value.
//!
//! These are not refused, since one command may serve several outputs.

use super::{Products, Settings};
use crate::flag::{Effect, PICTURE};
use crate::looks::Look;
use crate::monitor::Monitor;
use crate::timeline::Pace;

pub(super) fn warn_of_idle_flags(settings: &Settings, monitor: Monitor) {
    let (options, has) = (&settings.options, |&effect: &Effect| run_has(effect, settings));
    for flag in options.flags().concat().iter().filter(|flag| options.has(flag.name)) {
        let lacking = match flag.affects.first().filter(|_| !flag.affects.iter().any(has)) {
            None => continue,
            Some(Effect::Animation) => "a GIF or WebP",
            Some(Effect::Frames | Effect::Times | Effect::Rate | Effect::Hold) => {
                "a film, such as --out a.gif"
            }
            Some(Effect::Vapor) => "a picture in --look cells",
            Some(Effect::Soup) => "a soup, since a pattern is not random",
            Some(Effect::DefaultStart) => {
                &format!("{PICTURE}, and only sets the default size and vapor")
            }
            Some(_) => PICTURE,
        };
        monitor.warn_of_idle(flag.name, lacking);
    }
}

fn run_has(effect: Effect, settings: &Settings) -> bool {
    let Settings { options, needs, timing, .. } = settings;
    let (frost, life) = (options.model.frost(), options.model.life());
    let has = |effect| run_has(effect, settings);
    let given = |flag| options.has(flag);
    let makes = |products| needs.any().intersects(products);
    let films = |products| needs.each.intersects(products);
    // Over footage, the times choose even a still's frame of the clip.
    let follows_clip =
        settings.footage.is_some() && (makes(Products::PICTURE) || films(Products::all()));
    let is_played = films(Products::CHARACTERS);
    match effect {
        Effect::Picture => makes(Products::PICTURE),
        Effect::Svg => makes(Products::DRAWING),
        Effect::Drawing => makes(Products::DRAWN),
        Effect::Terminal => is_played,
        Effect::Animation => settings.demands.has_animation,
        Effect::Frames => films(Products::all()) || follows_clip,
        Effect::Times => films(Products::COLORED) || follows_clip,
        Effect::Rate => {
            has(Effect::Times)
                || (has(Effect::Frames) && matches!(timing.pace(), Pace::Duration(_)))
        }
        Effect::Hold => {
            films(Products::PICTURE)
                || follows_clip
                || (is_played && (timing.looping || timing.is_directed()))
        }
        Effect::Vapor => {
            is_played
                || (has(Effect::Picture) && frost.is_some_and(|frost| frost.look() == Look::Cells))
        }
        Effect::Camera => given("--view"),
        Effect::LifeLoop => life.is_some() && options.looping,
        // The end is looked for from there, and the open plane is framed from there.
        Effect::LifeStart => life.is_some_and(|life| {
            let sets_end = options.ticks.is_none() || options.looping || life.until_settled;
            sets_end || (has(Effect::Drawing) && (options.size.is_none() || given("--view")))
        }),
        Effect::Soup => !given("--pattern"),
        Effect::DefaultGrid => !["--size", "--start", "--pattern"].into_iter().any(given),
        // Frames of text always show cells, which whoever watches them may not expect.
        Effect::DefaultStart => {
            let is_chosen = given("--start") || (given("--size") && given("--vapor"));
            !is_chosen && !is_played && !films(Products::GRID)
        }
        Effect::DefaultIce => frost.is_some_and(|frost| frost.ice.is_empty()) && !given("--start"),
    }
}
