//! How wide, how bright and what colour a branch is.

use crate::light::{self, Light, SRGB};
use crate::looks::Subject;
use crate::looks::branches::Vector;
use crate::picture::{Colors, Rgb, Theme, is_dark};

/// How many colours the ice passes through, from the oldest to the newest.
const TONES: u16 = 1024;

/// After the branches' tones come as many for barbs, and then this one for starting ice.
pub(super) const START_TONE: u16 = 2 * TONES;

/// Mass in fixed steps, four to a doubling. Widths follow these, so most strokes are not redrawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Weight(u8);

impl Weight {
    pub fn of(mass: u32) -> Self {
        Self(match mass.checked_ilog2() {
            Some(doublings @ 2..) => (4 * (doublings - 2) + (mass >> (doublings - 2))) as u8,
            _ => mass as u8,
        })
    }

    /// The least mass that has this weight.
    fn mass(self) -> f32 {
        match self.0 {
            small @ ..4 => small.into(),
            step => libm::ldexpf((4 + step % 4).into(), i32::from(step / 4) - 1),
        }
    }
}

/// How a branch of some weight is drawn. None of these falls as the weight rises.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub radius: f32,
    pub opacity: f32,
    pub highlight: f32,
    pub barb_length: f32,
}

pub(super) struct Style {
    pub colors: Colors,
    pens: Vec<Pen>,
    /// Whether ice is lighter than what is behind it, and so glows.
    pub is_luminous: bool,
    /// What the middle of a trunk tends towards.
    pub highlight: Light,
    pub lettering: Rgb,
    /// How far along the ramp the oldest twigs are, and the newest.
    first_share: f64,
    last_share: f64,
    /// The colour of the glow, if it does not come from the ramp.
    own_glow: Option<Rgb>,
}

impl Style {
    pub fn new(subject: &Subject) -> Self {
        let has_backdrop = subject.has_backdrop();
        let has_artwork = !subject.stencils.is_empty();
        let mut colors = subject.colors.clone();
        // White ice gets a blue glow, since a white one would look grey.
        let own_glow = match colors.theme {
            _ if colors.has_own_ramp => None,
            Theme::Frost if has_backdrop => {
                colors.ramp = vec![[255; 3]];
                Some([190, 222, 255])
            }
            Theme::Classic => Some(colors.vapor),
            _ => None,
        };
        let ramp = colors.ramp.iter().map(|&color| light::luminance(SRGB.opaque(color)));
        let is_luminous = match has_backdrop || colors.transparent {
            true => ramp.fold(0.0, f32::max) > 0.2 && colors.theme != Theme::Paper,
            false => is_dark(colors.background),
        };
        // The first of the ramp is left for lettering, or else for trunks, so that they stand out.
        let (trunks, first_share) = if has_artwork { (0.25, 0.35) } else { (0.0, 0.1) };
        // A theme ends dim, and a snowflake is known by its tips.
        let last_share = if subject.is_snowflake && !colors.has_own_ramp { 0.5 } else { 1.0 };
        let highlight = SRGB.opaque(colors.along_ramp(trunks));
        // A snowflake has few branches, and its barbs fill the room between them.
        let [width, barbs] = subject
            .flake()
            .map_or([1.0; 2], |flake| [1.1 + 0.6 * flake.breadth, 0.2 + 0.09 * flake.gap()]);
        let pens = (0..=Weight::of(u32::MAX).0)
            .map(|weight| pen(Weight(weight).mass(), width * subject.thickness, barbs))
            .collect();
        // On a plain background that is like the ramp's first colour, letters take its last.
        let is_lost = !has_backdrop
            && !colors.transparent
            && is_dark(colors.ramp[0]) == is_dark(colors.background);
        let lettering = colors.along_ramp(if is_lost { 1.0 } else { 0.0 });
        Self { colors, lettering, pens, is_luminous, highlight, first_share, last_share, own_glow }
    }

    pub fn pen(&self, weight: Weight) -> Pen {
        self.pens[usize::from(weight.0)]
    }

    /// The colour of ice that froze when this share of it had.
    pub fn color(&self, share_frozen: f32) -> Rgb {
        self.colors.along_ramp(
            self.first_share + (self.last_share - self.first_share) * f64::from(share_frozen),
        )
    }

    /// The colour of the light round that ice. It is deeper than the ice's own.
    pub fn glow(&self, share_frozen: f32) -> Light {
        const FIRST: f64 = 0.72;
        let color = self
            .colors
            .along_ramp(FIRST + (self.last_share.max(FIRST) - FIRST) * f64::from(share_frozen));
        SRGB.opaque(self.own_glow.unwrap_or(color))
    }

    /// How much of a pixel the ice hides, given the share of it that a stroke covers.
    ///
    /// Thin dark lines look too pale when mixed in linear light. So do light ones on clear film,
    /// once a viewer has mixed them in sRGB.
    #[inline]
    pub fn opacity(&self, coverage: f32) -> f32 {
        let clear = 1.0 - coverage;
        match (self.is_luminous, self.colors.transparent) {
            (true, false) => coverage,
            (_, true) => 1.0 - clear * clear,
            (false, false) => 1.0 - clear * clear * clear,
        }
    }

    /// The colour of each tone when this share has frozen. New ice sparkles, and then cools.
    pub fn tones(&self, share_frozen: f32) -> Vec<Light> {
        const COOLING: f32 = 0.03 * TONES as f32;
        let now = f32::from(tone(share_frozen));
        // All of it has cooled by the last frame, which is held.
        let warmth =
            if self.is_luminous { 0.9 * (20.0 * (1.0 - share_frozen)).min(1.0) } else { 0.0 };
        let sparkle = SRGB.opaque(self.color(0.1));
        let first_barb = if self.last_share < 1.0 { 0.8 } else { 0.2 };
        let color = |index: u16| {
            let (tone, is_barb) = (index % TONES, index >= TONES);
            // Barbs are faint, and a faint pale colour would look grey.
            let share = if is_barb {
                first_barb + (1.0 - first_barb) * share_at(tone)
            } else {
                share_at(tone)
            };
            let heat = (1.0 - (now - f32::from(tone)) / COOLING).clamp(0.0, 1.0);
            light::mix(SRGB.opaque(self.color(share)), sparkle, warmth * heat)
        };
        let start = self.colors.ice_color.and_then(|color| color.rgb());
        (0..START_TONE)
            .map(color)
            .chain([start.map_or(self.highlight, |color| SRGB.opaque(color))])
            .collect()
    }
}

fn pen(mass: f32, thickness: f32, barbs: f32) -> Pen {
    let doublings = libm::log2f(mass.max(1.0));
    Pen {
        radius: thickness * (0.18 * libm::powf(mass, 0.15)).clamp(0.04, 0.9),
        opacity: 0.72 + 0.08 * doublings,
        barb_length: barbs * (0.5 + 1.25 * doublings).min(8.0),
        highlight: (0.075 * (doublings - 2.0)).clamp(0.0, 0.85),
    }
}

/// How much of the light a branch in this direction catches, from 0 to 1, as a facet of ice would.
pub(super) fn sheen([right, down]: Vector) -> f32 {
    const TOWARDS_LIGHT: Vector = [0.6, 0.8];
    let across = right * TOWARDS_LIGHT[1] - down * TOWARDS_LIGHT[0];
    across * across / (right * right + down * down).max(1e-6)
}

/// Tones are spaced as a film's frames are, so that all ice takes equally long to cool.
pub(super) fn tone(share_frozen: f32) -> u16 {
    ((share_frozen + share_frozen.sqrt()) / 2.0 * f32::from(TONES - 1)) as u16
}

pub(super) fn barb_tone(tone: u16) -> u16 {
    TONES + tone
}

/// The inverse of [`tone`].
fn share_at(tone: u16) -> f32 {
    let root = ((1.0 + 8.0 * f32::from(tone) / f32::from(TONES - 1)).sqrt() - 1.0) / 2.0;
    root * root
}
