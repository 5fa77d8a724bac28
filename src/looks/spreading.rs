//! When each part of the starting ice freezes, in a film that starts bare.
//!
//! Ice sets out from a few points and takes the quickest way, over ground whose cost is random. So
//! it runs along the strokes of a letter with a ragged front, and is slow to cross to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Subject;
use super::layer::Layer;
use crate::grid::Size;
use crate::random::mix;

const MOST_SAMPLES: f64 = 400_000.0;
const NUCLEI: usize = 4;
const COST_OF_A_GAP: u32 = 2;

/// From just above 0 to 1, over the whole grid.
pub(super) fn freezing_order(subject: &Subject) -> Layer<1> {
    let grid = subject.start.size();
    let step = (grid.area() as f64 / MOST_SAMPLES).sqrt().ceil() as usize;
    let size @ Size { width, height } =
        Size { width: grid.width.div_ceil(step), height: grid.height.div_ceil(step) };
    let mut is_ice = vec![false; size.area()];
    for (x, y) in subject.start.ice.ones().filter(|&(x, y)| !subject.hides_start_at(x, y)) {
        is_ice[y / step * width + x / step] = true;
    }
    let mut shape = Vec::from_iter((0..size.area()).filter(|&at| is_ice[at]));
    shape.sort_by_key(|at| at % width);

    let chance = |number: usize| mix(subject.seed ^ mix(number as u64)) as usize;
    // One lies in each quarter, from left to right.
    let nucleus = |quarter: usize| {
        shape.get((quarter * shape.len() + chance(quarter) % shape.len().max(1)) / NUCLEI)
    };
    let mut front =
        BinaryHeap::from_iter((0..NUCLEI).filter_map(nucleus).map(|&at| Reverse((1, at))));
    let (mut times, mut left, mut last) = (vec![u32::MAX; size.area()], shape.len(), 1);
    while let Some(Reverse((time, at))) = front.pop().filter(|_| left > 0) {
        if times[at] != u32::MAX {
            continue;
        }
        (times[at], last) = (time, time);
        left -= usize::from(is_ice[at]);
        let (x, y) = (at % width, at / width);
        for (x, y) in [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)] {
            if x < width && y < height {
                let next = y * width + x;
                let cost = 1 + (chance(next) % 8).pow(2) as u32;
                front.push(Reverse((
                    time + if is_ice[next] { cost } else { COST_OF_A_GAP * cost },
                    next,
                )));
            }
        }
    }
    Layer {
        size,
        samples: times.into_iter().map(|time| [time.min(last) as f32 / last as f32]).collect(),
    }
}
