//! Scales part of a picture to any size.
//!
//! The image crate's own resizing keeps four floats for every pixel, which is over half a gigabyte
//! for a poster. This makes a row at a time.

use image::RgbaImage;

use super::for_each_row;
use crate::grid::Size;

/// Left, top, width and height, in pixels that need not be whole.
pub(crate) type Region = [f64; 4];

pub(crate) fn resample(
    source: &RgbaImage,
    [left, top, width, height]: Region,
    size: Size,
) -> RgbaImage {
    let columns = taps(left, width, size.width, source.width());
    let rows = taps(top, height, size.height, source.height());
    let pitch = source.width() as usize;
    let pixels = source.as_chunks::<4>().0;

    let mut target = RgbaImage::new(size.width as u32, size.height as u32);
    for_each_row(&mut target, &|y, row| {
        let (first, weights) = &rows[y];
        // Colours are weighted by their alpha, so that what is clear cannot tint what is not.
        let mut blended = vec![[0f32; 4]; pitch];
        for (source_row, weight) in pixels.chunks(pitch).skip(*first).zip(weights) {
            for (sum, &[red, green, blue, alpha]) in blended.iter_mut().zip(source_row) {
                add(sum, [red, green, blue, 1].map(f32::from), weight * f32::from(alpha));
            }
        }
        for (pixel, (first, weights)) in row.iter_mut().zip(&columns) {
            let mut sum = [0.0; 4];
            blended[*first..]
                .iter()
                .zip(weights)
                .for_each(|(&value, &weight)| add(&mut sum, value, weight));
            let [red, green, blue, _] = sum.map(|value| value / sum[3].max(0.01));
            *pixel = [red, green, blue, sum[3]].map(|value| (value + 0.5) as u8);
        }
    });
    target
}

/// The middle of `source`, as large as it can be in the shape of `size`, scaled to that size.
pub(crate) fn cover(source: &RgbaImage, size: Size) -> RgbaImage {
    let whole = [0.0, 0.0, source.width().into(), source.height().into()];
    resample(source, middle(whole, size), size)
}

/// The largest part of a region that has the shape of `size`.
pub(super) fn middle([left, top, width, height]: Region, size: Size) -> Region {
    let scale = (width / size.width as f64).min(height / size.height as f64);
    let (kept_width, kept_height) = (scale * size.width as f64, scale * size.height as f64);
    [left + (width - kept_width) / 2.0, top + (height - kept_height) / 2.0, kept_width, kept_height]
}

/// Where a region of a picture's pixels lies, given where the picture's first pixel does.
pub(super) fn within([x, y, across, down]: Region, [left, top, width, height]: Region) -> Region {
    [x + left * across, y + top * down, width * across, height * down]
}

#[inline]
fn add(sum: &mut [f32; 4], value: [f32; 4], weight: f32) {
    *sum = std::array::from_fn(|channel| sum[channel] + value[channel] * weight);
}

/// For each of `count` new pixels: the first old pixel that it draws on, and the weights from there.
fn taps(start: f64, length: f64, count: usize, side: u32) -> Vec<(usize, Vec<f32>)> {
    let step = length / count as f64;
    let stretch = step.max(1.0);
    let tap = |index| {
        let middle = start + (index as f64 + 0.5) * step;
        let first = ((middle - 2.0 * stretch).round() as usize).min(side as usize - 1);
        let end = ((middle + 2.0 * stretch).round() as usize).clamp(first + 1, side as usize);
        let weights =
            (first..end).map(|at| catmull_rom((at as f64 + 0.5 - middle).abs() / stretch));
        let total: f64 = weights.clone().sum();
        (first, weights.map(|weight| (weight / total) as f32).collect())
    };
    (0..count).map(tap).collect()
}

fn catmull_rom(distance: f64) -> f64 {
    match distance {
        ..1.0 => (1.5 * distance - 2.5) * distance * distance + 1.0,
        ..2.0 => ((2.5 - 0.5 * distance) * distance - 4.0) * distance + 2.0,
        _ => 0.0,
    }
}
