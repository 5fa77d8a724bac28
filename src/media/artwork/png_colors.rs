//! The colours that a PNG gives by its own chunks, and not by a profile.
//!
//! The first of these that it has counts: `cICP`, a profile, `sRGB`, and `gAMA` with any `cHRM`.

use std::io::Cursor;

use image::RgbaImage;
use moxcms::{Chromaticity, CicpColorPrimaries, ColorPrimaries, ColorProfile};
use png::{BitDepth, CodingIndependentCodePoints, Info, ScaledFloat, SourceChromaticities};

use super::samples::Samples;
use crate::light::SRGB;
use crate::media::conversion::{Conversion, Transfer, profile_of};

pub(super) struct PngColors {
    transfer: Transfer,
    primaries: ColorProfile,
    /// In 16 bits. Video's narrow range leaves room below the one and above the other.
    black_and_white: [u16; 2],
}

const FULL_RANGE: [u16; 2] = [0, u16::MAX];

impl PngColors {
    /// None if it is no PNG, or if its chunks leave the colours to a profile or to sRGB.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let info = reader.info();
        let by_code = info
            .coding_independent_code_points
            .and_then(|codes| Self::by_code(codes, info.bit_depth));
        by_code.or_else(|| Self::by_gamma(info))
    }

    /// The codes are those of ITU-T H.273. Chromium shows video's curves as a power of 2.4.
    fn by_code(codes: CodingIndependentCodePoints, depth: BitDepth) -> Option<Self> {
        let transfer = match codes.transfer_function {
            1 | 6 | 7 | 14 | 15 => Transfer::Power(2.4),
            13 => Transfer::Srgb,
            4 => Transfer::Power(2.2),
            5 => Transfer::Power(2.8),
            8 => Transfer::Power(1.0),
            16 => Transfer::Pq,
            17 => Transfer::Power(2.6),
            18 => Transfer::Hlg,
            _ => return None,
        };
        let primaries = CicpColorPrimaries::try_from(codes.color_primaries).ok()?;
        let is_known =
            primaries != CicpColorPrimaries::Xyz && ColorPrimaries::try_from(primaries).is_ok();
        let black_and_white = match depth {
            _ if codes.is_video_full_range_image => FULL_RANGE,
            BitDepth::Sixteen => [16 * 256, 235 * 256],
            _ => [16 * 257, 235 * 257],
        };
        is_known.then(|| Self { transfer, primaries: profile_of(primaries), black_and_white })
    }

    fn by_gamma(info: &Info) -> Option<Self> {
        let gamma =
            info.gama_chunk.filter(|_| info.srgb.is_none() && info.icc_profile.is_none())?;
        let power = Some(1.0 / gamma.into_value()).filter(|power| (0.1..10.0).contains(power))?;
        let transfer = Transfer::Power(power);
        let primaries = info.chrm_chunk.and_then(primaries_of);
        Some(Self {
            transfer,
            primaries: primaries.unwrap_or_else(ColorProfile::new_srgb),
            black_and_white: FULL_RANGE,
        })
    }

    /// None if the picture is sRGB already.
    pub fn to_srgb(&self, picture: &Samples) -> Option<RgbaImage> {
        let srgb = ColorProfile::new_srgb();
        let matrix = self.primaries.transform_matrix(&srgb).v;
        let is_kept = |at: usize| (matrix[at][at] - 1.0).abs() < 0.002;
        // A gamma of 2.2 is how ImageMagick and others say sRGB.
        let has_its_curve = matches!(self.transfer, Transfer::Srgb | Transfer::Power(2.15..2.25));
        if has_its_curve && (0..3).all(is_kept) && self.black_and_white == FULL_RANGE {
            return None;
        }
        let conversion = Conversion::new(self.transfer, &self.primaries, &srgb);
        let [black, white] = self.black_and_white.map(u32::from);
        let widened = |value: u16| {
            ((u32::from(value).clamp(black, white) - black) * 65535 / (white - black)) as u16
        };
        Some(picture.map(|[color @ .., alpha]| {
            let [red, green, blue, _] = SRGB.encode_opaque(conversion.light_of(color.map(widened)));
            [red, green, blue, (alpha >> 8) as u8]
        }))
    }
}

/// None unless white lies between the three, as it must for them to make it.
fn primaries_of(points: SourceChromaticities) -> Option<ColorProfile> {
    let point =
        |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity::new(x.into_value(), y.into_value());
    let [red, green, blue, white] =
        [points.red, points.green, points.blue, points.white].map(point);
    let turn = |from: Chromaticity, to: Chromaticity| {
        (to.x - from.x) * (white.y - from.y) - (to.y - from.y) * (white.x - from.x)
    };
    let is_inside = turn(red, green).min(turn(green, blue)).min(turn(blue, red)) > 0.001;
    let mut profile = ColorProfile::new_srgb();
    profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    super::profile::matrix_to_srgb(&profile).filter(|_| is_inside && blue.y > 0.0).map(|_| profile)
}
