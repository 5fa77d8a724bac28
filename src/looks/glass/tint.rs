//! The colour that a theme, or the user, gives to the light in the ice.

use super::tuning::{SKY, TITLE_TIME};
use crate::error::Result;
use crate::grid::Size;
use crate::light::{self, Light, SRGB};
use crate::looks::Subject;
use crate::media::footage::{Decoding, Reader};
use crate::picture::{Color, Colors, Rgb, Theme};

/// The light of a slab that has a colour of its own.
pub(super) const SLAB_LIGHT: f32 = 1.3;

pub(super) struct Tints {
    /// From the oldest ice to the newest. Each multiplies the light.
    pub by_age: [Light; 256],
    /// What dim ice is multiplied by too. It is bluer than bright ice, or it would look like soot.
    pub dim: Light,
    /// The light of a title's slab, which takes nothing from the scene.
    pub slab: Light,
    /// The same with no relief.
    pub flat_slab: Light,
    /// The same for the dense frost round clear lettering.
    pub backing: Light,
}

impl Tints {
    /// `brightness` is that of the scene, and `is_on_pale` whether what lies round a title is.
    pub fn new(colors: &Colors, brightness: f32, is_on_pale: bool) -> Self {
        const THEME_HUES: [f32; 2] = [0.05, 0.62];
        const PALE_BACKING: [f32; 4] = [0.62, 0.71, 0.8, 1.0];
        const DARK_BACKING: [f32; 4] = [0.1, 0.15, 0.23, 1.0];
        let strength = match colors.theme {
            _ if colors.has_own_ramp => 0.85,
            Theme::Frost | Theme::Paper | Theme::Classic => 0.0,
            Theme::Aurora | Theme::Ember => 0.75,
        };
        // A tint takes the place of the sky's own blue.
        let sky = if colors.transparent { [1.0; 3] } else { SKY.map(|part| part / SKY[2]) };
        let tint = |share: f64| {
            let hue = hue(colors.along_ramp(share));
            // A deep colour is dim, and is made up for in part.
            let hue = light::scaled(hue, light::luminance(hue).max(0.2).sqrt().recip());
            light::mix(
                [1.0; 4],
                std::array::from_fn(|channel| hue[channel] / sky[channel % 3].sqrt()),
                strength,
            )
        };
        let slab = match colors.ice_color.and_then(Color::rgb) {
            Some(color) => light::scaled(SRGB.opaque(color), SLAB_LIGHT),
            None if is_on_pale => {
                let hue = hue(colors.along_ramp(0.75));
                light::scaled(hue, (0.06 / light::luminance(hue)).min(0.5))
            }
            None => light::mix(hue(colors.along_ramp(0.0)), hue(colors.along_ramp(0.5)), 0.3),
        };
        let [red, green, blue, _] =
            colors.ice_color.and_then(Color::rgb).map_or(slab, |color| SRGB.opaque(color));
        // The user's first colour is for the ice of time 0, and ages start before that.
        let hues = if colors.has_own_ramp { [-TITLE_TIME, 1.0] } else { THEME_HUES };
        let [first, last] = hues.map(f64::from);
        Self {
            by_age: std::array::from_fn(|age| {
                tint((first + (last - first) * age as f64 / 255.0).max(0.0))
            }),
            dim: if strength > 0.0 { tint(0.6).map(f32::sqrt) } else { [0.8, 1.2, 1.7, 1.0] },
            slab,
            flat_slab: [red, green, blue, 1.0],
            backing: if brightness > 0.5 { DARK_BACKING } else { PALE_BACKING },
        }
    }
}

/// Over footage, a title's colour suits the middle of the clip, whichever frames are painted. The
/// ends of a clip often fade.
pub(super) fn brightness_behind_titles(subject: &Subject) -> Result<Option<f32>> {
    let Some(footage) = subject
        .footage
        .as_ref()
        .filter(|_| !subject.stencils.is_empty() || subject.clear.lettering.is_some())
    else {
        return Ok(None);
    };
    let (size, times) = (Size { width: 64, height: 64 }, footage.facts.times);
    let background = subject.colors.background;
    let mut reader = Reader::new(
        footage,
        Decoding { size, fps: times.fps, keeps_colors: false, background, level: subject.level },
    );
    reader.advance_to(times.seconds / 2.0)?;
    let total: f32 =
        reader.picture.pixels().map(|pixel| light::luminance(SRGB.decode(pixel.0))).sum();
    Ok(Some(total / size.area() as f32))
}

/// A colour at full brightness.
fn hue(color: Rgb) -> Light {
    let light = light::sum(SRGB.opaque(color), [1e-3; 4]);
    light::scaled(light, light[0].max(light[1]).max(light[2]).recip())
}
