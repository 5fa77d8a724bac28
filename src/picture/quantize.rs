//! Picks a palette for some colours, by splitting them into clusters.
//!
//! It is all in integers, so that a GIF has the same bytes on every machine.

use std::collections::{BinaryHeap, HashMap};
use std::ops::Range;

use super::{Rgb, distance_squared};

/// A palette of at most `most` colours, and an index into it for each of `pixels`.
///
/// The cluster with the most error is split first, across its widest channel at its mean. That
/// ends once the mean squared error of a channel is no more than `enough`.
pub(crate) fn quantize(pixels: &[Rgb], most: usize, enough: f64) -> (Vec<Rgb>, Vec<u8>) {
    let mut members: Vec<(Rgb, u32)> = pixels.iter().copied().zip(0..).collect();
    let whole = ColorGroup::of(&members, 0..members.len());
    let mut error = whole.error;
    let mut clusters = BinaryHeap::from([whole]);
    while clusters.len() < most
        && error as f64 > enough * (3 * pixels.len()) as f64
        && let Some(worst) = clusters.pop()
    {
        let halves = worst.split(&mut members);
        error = error + halves[0].error + halves[1].error - worst.error;
        clusters.extend(halves);
    }

    let clusters = clusters.into_sorted_vec();
    let mut indices = vec![0; pixels.len()];
    for (index, cluster) in clusters.iter().enumerate() {
        for &(_, place) in &members[cluster.start..cluster.end] {
            indices[place as usize] = index as u8;
        }
    }
    (clusters.iter().map(|cluster| cluster.mean).collect(), indices)
}

/// An index into `palette` for each pixel of a picture, with its error spread to the pixels after it
/// (Floyd–Steinberg), so that smooth areas have no bands.
pub(crate) fn dither(pixels: &[Rgb], width: usize, palette: &[Rgb]) -> Vec<u8> {
    let mut indices = Vec::with_capacity(pixels.len());
    let mut nearest = HashMap::new();
    // In sixteenths, with a spare column at each end.
    let mut below = vec![[0i16; 3]; width + 2];
    for row in pixels.chunks(width) {
        let mut errors = std::mem::replace(&mut below, vec![[0; 3]; width + 2]);
        for (x, pixel) in row.iter().enumerate() {
            let wanted = [0, 1, 2].map(|channel| {
                (i16::from(pixel[channel]) + errors[x + 1][channel] / 16).clamp(0, 255) as u8
            });
            let index = *nearest.entry(wanted).or_insert_with(|| nearest_index(palette, wanted));
            for channel in 0..3 {
                let error =
                    i16::from(wanted[channel]) - i16::from(palette[usize::from(index)][channel]);
                errors[x + 2][channel] += 7 * error;
                below[x..]
                    .iter_mut()
                    .zip([3, 5, 1])
                    .for_each(|(sum, share)| sum[channel] += share * error);
            }
            indices.push(index);
        }
    }
    indices
}

pub(crate) fn nearest_index<const N: usize>(palette: &[[u8; N]], color: [u8; N]) -> u8 {
    let distances = palette.iter().map(|&other| distance_squared(color, other));
    distances.zip(0..=u8::MAX).min().map_or(0, |(_, index)| index)
}

/// A run of the members. Clusters sort by their error.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ColorGroup {
    /// The sum of the squared distances from the mean.
    error: u64,
    start: usize,
    end: usize,
    mean: Rgb,
    /// The channel to split, and the highest value that goes in the first half.
    cut: (usize, u8),
}

impl ColorGroup {
    fn of(members: &[(Rgb, u32)], range: Range<usize>) -> Self {
        let (mut sums, mut squares) = ([0u64; 3], [0u64; 3]);
        for (color, _) in &members[range.clone()] {
            for (channel, value) in color.map(u64::from).into_iter().enumerate() {
                sums[channel] += value;
                squares[channel] += value * value;
            }
        }
        let count = range.len().max(1) as u64;
        let errors = [0, 1, 2].map(|channel| {
            squares[channel] - u128::from(sums[channel]).pow(2).div_ceil(count.into()) as u64
        });
        let widest = (0..3).max_by_key(|&channel| errors[channel]).unwrap_or(0);
        Self {
            error: errors.iter().sum(),
            start: range.start,
            end: range.end,
            mean: sums.map(|sum| ((sum + count / 2) / count) as u8),
            cut: (widest, (sums[widest] / count) as u8),
        }
    }

    fn split(&self, members: &mut [(Rgb, u32)]) -> [Self; 2] {
        let ((channel, highest), mut middle) = (self.cut, self.start);
        for at in self.start..self.end {
            // Swapping either way spares a branch that cannot be predicted.
            let is_low = members[at].0[channel] <= highest;
            members.swap(at, middle);
            middle += usize::from(is_low);
        }
        [self.start..middle, middle..self.end].map(|half| Self::of(members, half))
    }
}
