//! Linear light, in which colours add and average as they do in the world.
//!
//! The tables come from the libm crate, since a C library's `powf` differs between machines.

use std::sync::LazyLock;

pub(crate) type Rgb = [u8; 3];
/// With straight alpha.
pub(crate) type Rgba = [u8; 4];

/// Red, green and blue in linear light, each multiplied by the alpha that follows them.
pub(crate) type Light = [f32; 4];

/// Enough that every sRGB value has a step of its own.
const STEPS: usize = 8192;

/// Converts between sRGB and linear light.
pub(crate) struct Srgb {
    to_linear: [f32; 256],
    from_linear: [u8; STEPS],
}

pub(crate) static SRGB: LazyLock<Srgb> = LazyLock::new(|| Srgb {
    to_linear: std::array::from_fn(|value| from_srgb(value as f32 / 255.0)),
    from_linear: std::array::from_fn(|step| {
        let value = match step as f32 / (STEPS - 1) as f32 {
            dark @ ..=0.003_130_8 => dark * 12.92,
            light => 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055,
        };
        (255.0 * value + 0.5) as u8
    }),
});

/// The light of an sRGB value from 0 to 1.
pub(crate) fn from_srgb(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) }
}

impl Srgb {
    #[inline]
    pub fn opaque(&self, color: Rgb) -> Light {
        let [red, green, blue] = color.map(|value| self.to_linear[usize::from(value)]);
        [red, green, blue, 1.0]
    }

    #[inline]
    pub fn decode(&self, [red, green, blue, alpha]: Rgba) -> Light {
        scaled(self.opaque([red, green, blue]), f32::from(alpha) / 255.0)
    }

    /// With straight alpha. What is wholly clear comes out black.
    #[inline]
    pub fn encode(&self, light: Light) -> Rgba {
        let alpha = (255.0 * light[3] + 0.5) as u8;
        let [red, green, blue, _] =
            self.encode_opaque(scaled(light, if alpha == 0 { 0.0 } else { 1.0 / light[3] }));
        [red, green, blue, alpha]
    }

    /// A pixel as it looks in front of an opaque colour.
    #[inline]
    pub fn flatten(&self, pixel: Rgba, behind: Rgb) -> Rgba {
        self.encode_opaque(over(self.decode(pixel), self.opaque(behind)))
    }

    /// Faster, where alpha is known to be 1.
    #[inline]
    pub fn encode_opaque(&self, light: Light) -> Rgba {
        let [red, green, blue, _] = light.map(step_of);
        self.encode_steps([red, green, blue])
    }

    #[inline(always)]
    pub fn encode_steps(&self, [red, green, blue]: [u32; 3]) -> Rgba {
        let value = |step: u32| self.from_linear[step as usize % STEPS];
        [value(red), value(green), value(blue), 255]
    }
}

/// The first half of encoding, which many values can go through at once.
#[inline(always)]
pub(crate) fn step_of(value: f32) -> u32 {
    rounded(value.clamp(0.0, 1.0) * (STEPS - 1) as f32)
}

/// Only the lowest 22 bits mean anything. Adding 2²³ leaves the nearest whole number in those, far
/// faster than a cast does.
#[inline(always)]
pub(crate) fn rounded(value: f32) -> u32 {
    (value + (1 << 23) as f32).to_bits()
}

#[inline]
pub(crate) fn scaled(light: Light, factor: f32) -> Light {
    light.map(|value| value * factor)
}

#[inline]
pub(crate) fn sum(one: Light, other: Light) -> Light {
    std::array::from_fn(|channel| one[channel] + other[channel])
}

/// `share` of the way from one to the other.
#[inline]
pub(crate) fn mix<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

#[inline]
pub(crate) fn over(top: Light, bottom: Light) -> Light {
    sum(top, scaled(bottom, 1.0 - top[3]))
}

/// How bright it looks, from 0 to 1.
pub(crate) fn luminance([red, green, blue, _]: Light) -> f32 {
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// The names are svgtypes', since csscolorparser's own take ten seconds to build.
pub(crate) fn css_color(text: &str) -> Option<csscolorparser::Color> {
    let text = text.to_ascii_lowercase().replace("rebeccapurple", "#639");
    let words = text.split_inclusive([' ', ',', ')']).map(|part| {
        let word = part.trim_end_matches([' ', ',', ')']);
        match word.parse() {
            Ok(svgtypes::Color { red, green, blue, alpha: 255 }) if !word.contains(['#', '(']) => {
                format!("#{red:02x}{green:02x}{blue:02x}{}", &part[word.len()..])
            }
            _ => part.into(),
        }
    });
    csscolorparser::parse(&String::from_iter(words)).ok()
}

#[cfg(test)]
mod tests {
    use super::SRGB;

    #[test]
    fn every_value_comes_back_from_linear_light() {
        for value in 0..=255 {
            for alpha in [1, 128, 255] {
                let color = [value, 255 - value, 0, alpha];
                assert_eq!(SRGB.encode(SRGB.decode(color)), color);
            }
        }
        assert_eq!(SRGB.encode([0.5, 0.18, 1.0, 1.0]), [188, 118, 255, 255]);
    }
}
