//! The themes, and the user's colours laid over them.

use super::Rgb;
use super::color::{Color, blend, distance_squared, hex, is_dark};
use crate::error::{Error, Result};
use crate::names::named_values;

/// A set of colours. It parses from its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// White through blue to violet, on night blue.
    #[default]
    Frost,
    /// Green through blue to purple, on black.
    Aurora,
    /// Yellow through red to purple, on black.
    Ember,
    /// Blue ink on off-white.
    Paper,
    /// Exactly black, blue and white, with no shading.
    Classic,
}

named_values!(Theme {
    Frost => "frost", Aurora => "aurora", Ember => "ember", Paper => "paper", Classic => "classic",
});

/// A theme with the user's own colours applied.
#[derive(Clone)]
pub(crate) struct Colors {
    pub theme: Theme,
    /// If transparent, this is still the theme's own.
    pub background: Rgb,
    pub has_own_background: bool,
    pub transparent: bool,
    pub vapor: Rgb,
    /// The ice of tick 0, set apart so that a word stays legible.
    pub first_ice: Rgb,
    /// Whether cells are coloured by age.
    pub by_age: bool,
    /// The user's own choice in place of `first_ice`.
    pub ice_color: Option<Color>,
    /// From the oldest ice, or the youngest live cell, to the other end.
    pub ramp: Vec<Rgb>,
    pub has_own_ramp: bool,
}

impl Colors {
    pub fn new(theme: Theme, background: Option<Color>, ramp: &[Color]) -> Result<Self> {
        let mut colors = Self::of(theme);
        let is_classic = theme == Theme::Classic;
        colors.has_own_background = background.is_some();
        colors.transparent = background == Some(Color(None));
        let background = background.and_then(|color| color.0);
        colors.background = background.unwrap_or(colors.background);

        if !ramp.is_empty() {
            colors.ramp =
                ramp.iter().map(|color| color.0).collect::<Option<_>>().ok_or_else(|| {
                    Error::options(
                        "--colors: only the background can be transparent; use one such as teal",
                    )
                })?;
            colors.has_own_ramp = true;
            colors.by_age |= ramp.len() > 1;
            colors.first_ice = if is_classic { colors.ramp[0] } else { colors.set_apart() };
        }
        if !is_classic && (background.is_some() || !ramp.is_empty()) {
            colors.vapor = blend(colors.background, colors.along_ramp(0.7), 0.2);
        }
        Ok(colors)
    }

    fn of(theme: Theme) -> Self {
        let (background, vapor, first_ice, ramp): (_, _, _, &[u32]) = match theme {
            Theme::Frost => {
                (0x070d1f, 0x1c2c52, 0xffd98a, &[0xffffff, 0xc4ecff, 0x72c4f7, 0x4a8be8, 0x6a66dc])
            }
            Theme::Aurora => {
                (0x060a14, 0x16283a, 0xe6d4ff, &[0xf4ffd6, 0x6ff2b0, 0x27c4d8, 0x5b7cf0, 0xc86bf0])
            }
            Theme::Ember => {
                (0x0d0608, 0x33191c, 0xd6ecff, &[0xfff6d0, 0xffc24a, 0xf7702e, 0xd02f5a, 0x7d2a9c])
            }
            Theme::Paper => {
                (0xfbfaf5, 0xd9e0ea, 0xe0503a, &[0x0b1f4d, 0x17479e, 0x2a7fc9, 0x4fb3d9])
            }
            Theme::Classic => (0x000000, 0x0000ff, 0xffffff, &[0xffffff]),
        };
        Self {
            theme,
            ice_color: None,
            has_own_ramp: false,
            background: hex(background),
            has_own_background: false,
            transparent: false,
            vapor: hex(vapor),
            first_ice: hex(first_ice),
            by_age: theme != Theme::Classic,
            ramp: ramp.iter().copied().map(hex).collect(),
        }
    }

    /// Black or white if that stands out from both the background and the ice beside the start,
    /// and otherwise the theme's own.
    fn set_apart(&self) -> Rgb {
        const CLEARLY_DIFFERENT: u32 = 100 * 100;
        let stands_out = |&color: &Rgb| {
            [self.background, self.ramp[0]]
                .iter()
                .all(|&other| distance_squared(color, other) > CLEARLY_DIFFERENT)
        };
        Some(if is_dark(self.background) { [255; 3] } else { [0; 3] })
            .filter(stands_out)
            .unwrap_or(self.first_ice)
    }

    /// For lines between cells: `strength` of the way from the background to the middle of the ramp.
    pub fn line(&self, strength: f64) -> Rgb {
        blend(self.background, self.along_ramp(0.5), strength)
    }

    /// The colour `share` of the way from the ramp's first to its last.
    pub fn along_ramp(&self, share: f64) -> Rgb {
        let last = self.ramp.len() - 1;
        let place = share * last as f64;
        let before = place as usize;
        blend(self.ramp[before], self.ramp[(before + 1).min(last)], place.fract())
    }
}
