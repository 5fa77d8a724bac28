//! Which options go together. The checks, their messages and `remake` all read this one table.

use super::options::{ModelOptions, Options};
use crate::film::{FrostOptions, Needs, Products};
use crate::frost::Ice;
use crate::life::LifeOptions;
use crate::looks::Look;
use crate::picture::Color;
use crate::timeline::Pace;

const RULES: &[Rule] = &[
    Rule::Excludes(RESOLUTION, SCALE),
    Rule::Needs(COUNTER, &[PICTURES]),
    // Frost.
    Rule::Excludes(BACKDROP, CELLS),
    Rule::Excludes(BACKDROP, TRANSPARENT),
    Rule::Excludes(LINES, NOT_CELLS),
    Rule::Excludes(LINES, BACKDROP),
    Rule::Needs(THICKNESS, &[GLASS, CRYSTAL]),
    Rule::Needs(WRAP, &[GLASS, CRYSTAL, MAPS]),
    Rule::Needs(DELAY, &[GLASS, CRYSTAL]),
    Rule::Needs(MELT, &[GLASS, CRYSTAL]),
    Rule::Excludes(DELAY, FROM),
    Rule::Needs(CLEAR, &[GLASS]),
    Rule::Needs(CLEAR_IMAGE, &[GLASS]),
    Rule::Needs(CLEAR_TEXT, &[GLASS]),
    Rule::Excludes(CLEAR_TEXT, ICE_TEXT),
    Rule::Excludes(START, VAPOR),
    Rule::Excludes(START, ICE),
    Rule::Excludes(START, ICE_IMAGE),
    Rule::Excludes(START, ICE_TEXT),
    Rule::Needs(FONT, &[ICE_TEXT, CLEAR_TEXT, ICE_IMAGE, CLEAR_IMAGE, BACKDROP]),
    Rule::Needs(TEXT_BOX, &[ICE_TEXT, CLEAR_TEXT]),
    Rule::Needs(IMAGE_BOX, &[ICE_IMAGE]),
    // Life.
    Rule::Excludes(DENSITY, PATTERN),
    Rule::Excludes(LOOP, SETTLED),
    Rule::Excludes(LOOP, MOVING_VIEW),
    Rule::Excludes(VIEW, SCALE),
    Rule::Needs(VIEW, &[PICTURES]),
    Rule::Excludes(ACCELERATE, LOOP),
    Rule::Excludes(ACCELERATE, EVERY),
    Rule::Needs(ACCELERATE, &[DURATION]),
    Rule::Needs(ACCELERATE, &[TICKS, SETTLED]),
];

enum Rule {
    Excludes(Fact, Fact),
    /// Any one of those will do.
    Needs(Fact, &'static [Fact]),
}

/// How messages speak of something, starting with its flag, and whether it is true of a run.
struct Fact(&'static str, fn(&Asked) -> bool);

const RESOLUTION: Fact = Fact("--resolution", |asked| asked.options.resolution.is_some());
const SCALE: Fact = Fact("--scale", |asked| asked.options.scale.is_some());
const COUNTER: Fact = Fact("--counter", |asked| asked.options.counter);
const LOOP: Fact = Fact("--loop", |asked| asked.options.looping);
const FROM: Fact = Fact("--from", |asked| asked.options.from > 0);
const LINES: Fact = Fact("--grid on", |asked| asked.options.grid == Some(true));
const EVERY: Fact = Fact("--every", |asked| matches!(asked.options.pace, Some(Pace::Every(_))));
const DURATION: Fact =
    Fact("--duration", |asked| matches!(asked.options.pace, Some(Pace::Duration(_))));
const TICKS: Fact = Fact("--ticks", |asked| asked.options.ticks.is_some());
const TRANSPARENT: Fact =
    Fact("--background transparent", |asked| asked.options.background == Some(Color::TRANSPARENT));
const PICTURES: Fact =
    Fact("a picture, such as --out a.gif", |asked| asked.wanted.contains(Products::PICTURE));
const MAPS: Fact = Fact("--maps", |asked| asked.wanted.contains(Products::MAPS));

const CELLS: Fact = Fact("--look cells", |asked| asked.frost.look == Some(Look::Cells));
const NOT_CELLS: Fact = Fact("--look glass or crystal", |asked| {
    asked.frost.look.is_some_and(|look| look != Look::Cells)
});
const GLASS: Fact = Fact("--look glass", |asked| asked.frost.look() == Look::Glass);
const CRYSTAL: Fact = Fact("--look crystal", |asked| asked.frost.look() == Look::Crystal);
const BACKDROP: Fact = Fact("--backdrop", |asked| asked.frost.backdrop.is_some());
const THICKNESS: Fact = Fact("--thickness", |asked| asked.frost.thickness.is_some());
const WRAP: Fact = Fact("--wrap", |asked| asked.frost.wrap.is_some());
const DELAY: Fact = Fact("--delay", |asked| asked.frost.delay.is_some());
const MELT: Fact = Fact("--melt", |asked| asked.frost.melt.is_some());
const CLEAR: Fact = Fact("--clear", |asked| !asked.frost.clear.is_empty());
const CLEAR_IMAGE: Fact = Fact("--clear-image", |asked| asked.frost.clear_image.is_some());
const CLEAR_TEXT: Fact = Fact("--clear-text", |asked| asked.frost.clear_text.is_some());
const START: Fact = Fact("--start", |asked| asked.frost.start.is_some());
const VAPOR: Fact = Fact("--vapor", |asked| asked.frost.vapor.is_some());
const ICE: Fact = Fact("--ice", |asked| asked.has_ice(|ice| !ice.is_title()));
const ICE_IMAGE: Fact =
    Fact("--ice-image", |asked| asked.has_ice(|ice| matches!(ice, Ice::Image(_))));
const ICE_TEXT: Fact = Fact("--ice-text", |asked| asked.has_ice(|ice| matches!(ice, Ice::Text(_))));
const FONT: Fact = Fact("--font", |asked| asked.frost.font.is_some());
const TEXT_BOX: Fact = Fact("--text-box", |asked| asked.frost.text_box.is_some());
const IMAGE_BOX: Fact = Fact("--image-box", |asked| asked.frost.image_box.is_some());

const PATTERN: Fact = Fact("--pattern", |asked| asked.life.pattern.is_some());
const DENSITY: Fact = Fact("--density", |asked| asked.life.density.is_some());
const SETTLED: Fact = Fact("--until settled", |asked| asked.life.until_settled);
const VIEW: Fact = Fact("--view", |asked| !asked.life.view.is_empty());
const MOVING_VIEW: Fact = Fact("--view given twice", |asked| asked.life.view.len() > 1);
const ACCELERATE: Fact = Fact("--accelerate", |asked| asked.life.accelerate);

/// The options of the model that is not run are its defaults.
struct Asked<'a> {
    options: &'a Options,
    frost: FrostOptions,
    life: LifeOptions,
    wanted: Products,
}

impl Asked<'_> {
    fn has_ice(&self, is_of_kind: fn(&Ice) -> bool) -> bool {
        self.frost.ice.iter().any(is_of_kind)
    }
}

/// A rule that some options break.
pub struct Conflict {
    /// Dropping any one of these flags would mend it.
    pub flags: Vec<&'static str>,
    pub(super) message: String,
}

pub(super) fn first_conflict(options: &Options, needs: Needs) -> Option<Conflict> {
    let (frost, life) = match options.model.clone() {
        ModelOptions::Frost(frost) => (frost, LifeOptions::default()),
        ModelOptions::Life(life) => (FrostOptions::default(), life),
    };
    let asked = Asked { options, frost, life, wanted: needs.any() };
    let holds = |Fact(_, is_true): &Fact| is_true(&asked);
    let flag = |&Fact(words, _): &Fact| words.split(' ').next().unwrap_or(words);
    RULES.iter().find_map(|rule| match rule {
        Rule::Excludes(one, other) => (holds(one) && holds(other)).then(|| Conflict {
            flags: vec![flag(one), flag(other)],
            message: format!("{} cannot go with {}; drop one of them", one.0, other.0),
        }),
        Rule::Needs(one, others) => (holds(one) && !others.iter().any(holds)).then(|| {
            let others = Vec::from_iter(others.iter().map(|other| other.0)).join(" or ");
            let message = format!("{} needs {others}; give that, or drop {}", one.0, flag(one));
            Conflict { flags: vec![flag(one)], message }
        }),
    })
}
