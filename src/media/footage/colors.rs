//! What a clip's colours mean, and their way to an ordinary screen's.

use moxcms::{
    CicpColorPrimaries, CicpProfile, ColorProfile, MatrixCoefficients, TransferCharacteristics,
};

use super::probe::Fields;
use crate::light::{self, Light, Rgb, Rgba, SRGB};

/// Each has ffmpeg's name.
type Primaries = (&'static str, CicpColorPrimaries);
const BT709: Primaries = ("bt709", CicpColorPrimaries::Bt709);
const BT2020: Primaries = ("bt2020", CicpColorPrimaries::Bt2020);
const PRIMARIES: [Primaries; 9] = [
    BT709,
    BT2020,
    ("bt470m", CicpColorPrimaries::Bt470M),
    ("bt470bg", CicpColorPrimaries::Bt470Bg),
    ("smpte170m", CicpColorPrimaries::Bt601),
    ("smpte240m", CicpColorPrimaries::Smpte240),
    ("film", CicpColorPrimaries::GenericFilm),
    ("smpte431", CicpColorPrimaries::Smpte431),
    ("smpte432", CicpColorPrimaries::Smpte432),
];

#[derive(Clone, Copy)]
pub(crate) struct ColorTags {
    /// The name of its matrix for ffmpeg's scaler, and that matrix's weights of red and blue.
    pub(super) matrix: (&'static str, [f64; 2]),
    primaries: Primaries,
    transfer: Transfer,
}

#[derive(Clone, Copy)]
enum Transfer {
    /// It has this tag, and is treated as sRGB's.
    Standard(&'static str),
    /// The two kinds of HDR.
    Pq,
    Hlg,
}

impl ColorTags {
    /// Players take untagged high definition for BT.709, though ffmpeg does not.
    pub(super) fn of(stream: &Fields, is_high_definition: bool) -> Self {
        let transfer = match stream.word("color_transfer") {
            "smpte2084" => Transfer::Pq,
            "arib-std-b67" => Transfer::Hlg,
            tag => {
                let kept = ["smpte170m", "iec61966-2-1", "bt2020-10"];
                Transfer::Standard(kept.into_iter().find(|&name| name == tag).unwrap_or("bt709"))
            }
        };
        let is_hdr = !matches!(transfer, Transfer::Standard(_));
        let untagged = match (is_hdr, is_high_definition) {
            (true, _) => "bt2020nc",
            (false, true) => "bt709",
            (false, false) => "bt470bg",
        };
        let matrix = |tag: &str| match tag {
            "bt470bg" | "smpte170m" | "fcc" => Some(("bt601", [0.299, 0.114])),
            "bt2020nc" | "bt2020c" => Some(("bt2020", [0.2627, 0.0593])),
            "bt709" | "smpte240m" => Some(("bt709", [0.2126, 0.0722])),
            _ => None,
        };
        let primaries =
            PRIMARIES.into_iter().find(|known| known.0 == stream.word("color_primaries"));
        Self {
            matrix: matrix(stream.word("color_space")).or(matrix(untagged)).expect("it is listed"),
            primaries: primaries.unwrap_or(if is_hdr { BT2020 } else { BT709 }),
            transfer,
        }
    }

    pub(super) fn is_hdr(self) -> bool {
        !matches!(self.transfer, Transfer::Standard(_))
    }

    /// Whether a movie keeps primaries that are not sRGB's. HDR always loses its own.
    pub fn has_own_primaries(self) -> bool {
        self.primaries != BT709 && !self.is_hdr()
    }

    /// The primaries and the transfer that make a player show a movie as it shows the footage.
    pub fn tags(self) -> (&'static str, &'static str) {
        match self.transfer {
            Transfer::Standard(transfer) => (self.primaries.0, transfer),
            Transfer::Pq | Transfer::Hlg => (BT709.0, "bt709"),
        }
    }
}

/// Turns 16-bit pixels into opaque ones for an ordinary screen. It is done here, and not by ffmpeg,
/// whose builds differ in which filters they have for it, and in what those give.
pub(super) struct Conversion {
    /// The linear light of each 12-bit value. White is 1.
    curve: Vec<f32>,
    /// The light that each of the clip's primaries gives.
    primaries: [Light; 3],
    is_hdr: bool,
    background: Light,
}

impl Conversion {
    pub fn new(colors: ColorTags, keeps_primaries: bool, background: Rgb) -> Self {
        let profile = |(_, color_primaries): Primaries| {
            ColorProfile::new_from_cicp(CicpProfile {
                color_primaries,
                transfer_characteristics: TransferCharacteristics::Srgb,
                matrix_coefficients: MatrixCoefficients::Identity,
                full_range: true,
            })
        };
        let wanted = if keeps_primaries { colors.primaries } else { BT709 };
        let rows = profile(colors.primaries).transform_matrix(&profile(wanted)).v;
        let column =
            |at: usize| [rows[0][at], rows[1][at], rows[2][at], 0.0].map(|part| part as f32);
        Self {
            curve: (0..4096)
                .map(|value| colors.transfer.to_linear(value as f32 / 4095.0))
                .collect(),
            primaries: [0, 1, 2].map(column),
            is_hdr: colors.is_hdr(),
            background: SRGB.opaque(background),
        }
    }

    #[inline]
    pub fn apply(&self, [color @ .., alpha]: [u16; 4]) -> Rgba {
        /// HDR that is brighter than this rolls off towards white, and keeps its hue.
        const KNEE: f32 = 0.4;
        let lit =
            |at: usize| light::scaled(self.primaries[at], self.curve[usize::from(color[at] >> 4)]);
        let mut light = light::sum(light::sum(lit(0), lit(1)), lit(2));
        let brightest = light[0].max(light[1]).max(light[2]);
        if self.is_hdr && brightest > KNEE {
            let excess = brightest - KNEE;
            light =
                light::scaled(light, 1.0 - excess * excess / ((excess + 1.0 - KNEE) * brightest));
        }
        SRGB.encode_opaque(light::mix(self.background, light, f32::from(alpha) / 65535.0))
    }
}

impl Transfer {
    /// The figures for HDR are those of ITU-R BT.2100, and its white is BT.2408's.
    fn to_linear(self, value: f32) -> f32 {
        const WHITE_NITS: f32 = 203.0;
        match self {
            Self::Standard(_) => light::from_srgb(value),
            Self::Pq => {
                let root = libm::powf(value, 1.0 / 78.84375);
                let ratio = (root - 0.835_937_5).max(0.0) / (18.851_563 - 18.6875 * root);
                10_000.0 / WHITE_NITS * libm::powf(ratio, 1.0 / 0.159_301_76)
            }
            Self::Hlg => {
                let scene = match value {
                    ..=0.5 => value * value / 3.0,
                    _ => (libm::expf((value - 0.559_910_7) / 0.178_832_77) + 0.284_668_92) / 12.0,
                };
                1000.0 / WHITE_NITS * libm::powf(scene, 1.2)
            }
        }
    }
}
