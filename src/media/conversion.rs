//! Converts colours that are given by primaries and a transfer curve, HDR too, for an ordinary screen.
//!
//! For footage it is done here, and not by ffmpeg, whose builds differ in which filters they have
//! for it, and in what those give.

use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorProfile, MatrixCoefficients, TransferCharacteristics,
};

use crate::light::{self, Light};

/// HDR's white, by ITU-R BT.2408.
const WHITE_NITS: f32 = 203.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Transfer {
    /// Players show the usual curves of video as this too.
    Srgb,
    /// Linear light is the value to this power.
    Power(f32),
    /// The two kinds of HDR.
    Pq,
    Hlg,
}

/// A profile that has these primaries.
pub(super) fn profile_of(color_primaries: CicpColorPrimaries) -> ColorProfile {
    ColorProfile::new_from_cicp(CicpProfile {
        color_primaries,
        transfer_characteristics: TransferCharacteristics::Srgb,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    })
}

pub(super) struct Conversion {
    /// The linear light of each 12-bit value. White is 1.
    curve: Vec<f32>,
    /// The light that each of the source's primaries gives.
    primaries: [Light; 3],
    is_hdr: bool,
    /// For HLG, what the screen multiplies a colour by, for each 12-bit square root of its luminance.
    gains: Vec<f32>,
}

impl Conversion {
    /// Only the primaries of the two profiles count.
    pub fn new(transfer: Transfer, from: &ColorProfile, to: &ColorProfile) -> Self {
        let rows = from.transform_matrix(to).v;
        let column =
            |at: usize| [rows[0][at], rows[1][at], rows[2][at], 0.0].map(|part| part as f32);
        // A screen of 1000 nits has a system gamma of 1.2.
        let gain =
            |root: u16| 1000.0 / WHITE_NITS * libm::powf(f32::from(root) / 4095.0, 2.0 * 0.2);
        Self {
            curve: (0..4096).map(|value| transfer.to_linear(value as f32 / 4095.0)).collect(),
            primaries: [0, 1, 2].map(column),
            is_hdr: transfer.is_hdr(),
            gains: (0..4096).filter(|_| transfer == Transfer::Hlg).map(gain).collect(),
        }
    }

    #[inline]
    pub fn light_of(&self, color: [u16; 3]) -> Light {
        /// HDR that is brighter than this rolls off towards white, and keeps its hue.
        const KNEE: f32 = 0.4;
        let lit =
            |at: usize| light::scaled(self.primaries[at], self.curve[usize::from(color[at] >> 4)]);
        let mut light = light::sum(light::sum(lit(0), lit(1)), lit(2));
        if !self.gains.is_empty() {
            light = light::scaled(
                light,
                self.gains[((light::luminance(light).sqrt() * 4095.0) as usize).min(4095)],
            );
        }
        let brightest = light[0].max(light[1]).max(light[2]);
        if !self.is_hdr || brightest <= KNEE {
            return light;
        }
        let excess = brightest - KNEE;
        light::scaled(light, 1.0 - excess * excess / ((excess + 1.0 - KNEE) * brightest))
    }
}

impl Transfer {
    pub fn is_hdr(self) -> bool {
        matches!(self, Self::Pq | Self::Hlg)
    }

    /// The figures for HDR are those of ITU-R BT.2100. HLG gives the light of the scene, up to 1.
    fn to_linear(self, value: f32) -> f32 {
        match self {
            Self::Srgb => light::from_srgb(value),
            Self::Power(power) => libm::powf(value, power),
            Self::Pq => {
                let root = libm::powf(value, 1.0 / 78.84375);
                let ratio = (root - 0.835_937_5).max(0.0) / (18.851_563 - 18.6875 * root);
                10_000.0 / WHITE_NITS * libm::powf(ratio, 1.0 / 0.159_301_76)
            }
            Self::Hlg if value <= 0.5 => value * value / 3.0,
            Self::Hlg => (libm::expf((value - 0.559_910_7) / 0.178_832_77) + 0.284_668_92) / 12.0,
        }
    }
}
