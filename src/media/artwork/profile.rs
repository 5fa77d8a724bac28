//! Converts a picture from its ICC profile to sRGB.
//!
//! moxcms reads the profile and fills small tables. The pixels go through those here, since its own
//! fast paths round differently on different CPUs.

use image::RgbaImage;
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, TransformOptions};

use super::for_each_row;
use crate::light::SRGB;

/// `inks` are those of a CMYK picture. None if the picture is sRGB already.
pub(super) fn to_srgb(
    picture: &RgbaImage,
    inks: Option<RgbaImage>,
    icc: &[u8],
) -> Result<Option<RgbaImage>, CmsError> {
    let profile = ColorProfile::new_from_slice(icc)?;
    Ok(Some(match (profile.color_space, inks) {
        (DataColorSpace::Cmyk, Some(inks)) => {
            let table = ColorTable::<4>::new(&profile, Layout::Rgba, 17)?;
            mapped(inks, |inks| table.look_up(inks, 255))
        }
        (DataColorSpace::Gray, None)
            if picture.pixels().all(|pixel| pixel.0[..3] == [pixel[0]; 3]) =>
        {
            let table = ColorTable::<1>::new(&profile, Layout::Gray, 1)?;
            mapped(picture.clone(), |[grey, _, _, alpha]| table.look_up([grey], alpha))
        }
        (DataColorSpace::Rgb, None) if profile.red_trc.is_some() => {
            let convert = matrix_conversion(&profile)?;
            let probes = (0..216u8)
                .map(|at| [at % 6 * 51, at / 6 % 6 * 51, at / 36 * 51, 255])
                .chain([[12, 24, 8, 255]]);
            if probes.clone().all(|probe| {
                convert(probe).iter().zip(probe).all(|(new, old)| new.abs_diff(old) <= 2)
            }) {
                return Ok(None);
            }
            mapped(picture.clone(), convert)
        }
        (DataColorSpace::Rgb, None) => {
            let table = ColorTable::<3>::new(&profile, Layout::Rgb, 5)?;
            mapped(picture.clone(), |[red, green, blue, alpha]| {
                table.look_up([red, green, blue], alpha)
            })
        }
        _ => return Err(CmsError::UnsupportedProfileConnection),
    }))
}

fn mapped(mut picture: RgbaImage, convert: impl Fn([u8; 4]) -> [u8; 4] + Sync) -> RgbaImage {
    for_each_row(&mut picture, &|_, row| row.iter_mut().for_each(|pixel| *pixel = convert(*pixel)));
    picture
}

/// For the usual kind of profile, which is a curve for each channel and then a matrix.
fn matrix_conversion(
    profile: &ColorProfile,
) -> Result<impl Fn([u8; 4]) -> [u8; 4] + Sync, CmsError> {
    let mut curves = [[0f32; 256]; 3];
    for (table, curve) in
        curves.iter_mut().zip([&profile.red_trc, &profile.green_trc, &profile.blue_trc])
    {
        let curve = curve.as_ref().ok_or(CmsError::InvalidTrcCurve)?.make_linear_evaluator()?;
        *table = std::array::from_fn(|value| curve.evaluate_value(value as f32 / 255.0));
    }
    let matrix = matrix_to_srgb(profile).ok_or(CmsError::InvalidProfile)?;
    Ok(move |pixel: [u8; 4]| {
        let mixed =
            |row: [f32; 3]| (0..3).map(|at| row[at] * curves[at][usize::from(pixel[at])]).sum();
        let [red, green, blue, _] =
            SRGB.encode_opaque([mixed(matrix[0]), mixed(matrix[1]), mixed(matrix[2]), 1.0]);
        [red, green, blue, pixel[3]]
    })
}

/// None if the profile lacks its primaries, and so would turn white into something else.
pub(super) fn matrix_to_srgb(profile: &ColorProfile) -> Option<[[f32; 3]; 3]> {
    let matrix = profile.transform_matrix(&ColorProfile::new_srgb()).v;
    let matrix = matrix.map(|row| row.map(|weight| weight as f32));
    matrix.iter().all(|row| (0.5..2.0).contains(&row.iter().sum::<f32>())).then_some(matrix)
}

/// sRGB for every `step`th value of each of `N` channels.
struct ColorTable<const N: usize> {
    step: usize,
    colors: Vec<u16>,
}

impl<const N: usize> ColorTable<N> {
    fn new(profile: &ColorProfile, layout: Layout, step: usize) -> Result<Self, CmsError> {
        let side = 255 / step + 1;
        let options = TransformOptions { prefer_fixed_point: false, ..Default::default() };
        let value = |at: usize| (at / N / side.pow((at % N) as u32) % side * step) as f64 / 255.0;
        let inputs = Vec::from_iter((0..N * side.pow(N as u32)).map(value));
        let mut colors = vec![0.0; 3 * side.pow(N as u32)];
        profile
            .create_transform_f64(layout, &ColorProfile::new_srgb(), Layout::Rgb, options)?
            .transform(&inputs, &mut colors)?;
        Ok(Self {
            step,
            colors: colors
                .into_iter()
                .map(|color| (255.0 * color.clamp(0.0, 1.0)).round() as u16)
                .collect(),
        })
    }

    /// Interpolates along the edges of the simplex that holds the point.
    fn look_up(&self, channels: [u8; N], alpha: u8) -> [u8; 4] {
        let step = self.step;
        let stride = |axis: usize| 3 * (255 / self.step + 1).pow(axis as u32);
        let mut at: usize =
            (0..N).map(|axis| usize::from(channels[axis]) / step * stride(axis)).sum();
        let mut edges: [_; N] =
            std::array::from_fn(|axis| (usize::from(channels[axis]) % step, stride(axis)));
        edges.sort_unstable();
        let (mut sum, mut left) = ([step / 2; 3], step);
        for (part, stride) in edges.into_iter().rev().filter(|edge| edge.0 > 0).chain([(0, 0)]) {
            (0..3).for_each(|channel| {
                sum[channel] += (left - part) * usize::from(self.colors[at + channel])
            });
            (at, left) = (at + stride, part);
        }
        [(sum[0] / step) as u8, (sum[1] / step) as u8, (sum[2] / step) as u8, alpha]
    }
}
