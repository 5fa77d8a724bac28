//! Random numbers and smooth noise, with the same results on every machine.

use super::vec2::Vec2;
use crate::grid::Size;
use crate::looks::easing::lerp;
use crate::looks::layer::{Border, Layer};
use crate::random::mix;

/// Random numbers, one after another.
#[derive(Clone, Copy)]
pub(super) struct Rng(u64);

impl Rng {
    pub fn new(seed: u64, purpose: &str) -> Self {
        Self(purpose.bytes().fold(mix(seed), |state, byte| mix(state ^ u64::from(byte))))
    }

    /// A stream for one of many things, which does not depend on what the others draw.
    pub fn of(self, thing: usize) -> Self {
        Self(mix(self.0 ^ mix(thing as u64)))
    }

    /// An unrelated stream.
    pub fn fork(&mut self) -> Self {
        self.share();
        Self(mix(!self.0))
    }

    /// From 0 to 1.
    #[inline]
    pub fn share(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        (mix(self.0) >> 40) as i32 as f32 * (1.0 / (1 << 24) as f32)
    }

    #[inline]
    pub fn within(&mut self, range: [f32; 2]) -> f32 {
        lerp(range, self.share())
    }

    /// Bell-shaped round 0, with a standard deviation of 1.
    #[inline]
    pub fn normal(&mut self) -> f32 {
        2.0 * (self.share() + self.share() + self.share()) - 3.0
    }

    pub fn vector(&mut self, spread: f32) -> Vec2 {
        Vec2 { x: self.normal(), y: self.normal() } * spread
    }

    /// A factor near 1, whose logarithm has this standard deviation.
    pub fn factor(&mut self, spread: f32) -> f32 {
        libm::expf(spread * self.normal())
    }
}

/// How many samples cover this size, if they lie this far apart.
pub(super) fn samples(size: Vec2, spacing: f32) -> Size {
    Size { width: (size.x / spacing).ceil() as usize, height: (size.y / spacing).ceil() as usize }
}

/// Four unrelated kinds of smooth noise that tile, with samples this far apart.
pub(super) fn clouds(size: Vec2, spacing: f32, octaves: &[(f32, f32)], rng: &mut Rng) -> Layer<4> {
    const BLUR: f32 = 1.3;
    let total = octaves.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
    let mut sum = Layer::new(samples(size, spacing));
    for &(blob, weight) in octaves {
        sum.add_layer(
            &noise(samples(size, blob / BLUR), BLUR, rng).resized(sum.size, Border::Wrap),
            weight / total,
        );
    }
    sum
}

/// White noise, blurred by this many samples, round 0 and with a standard deviation of about 1.
pub(super) fn noise(size: Size, blur: f32, rng: &mut Rng) -> Layer<4> {
    // A Gaussian blur divides the deviation by 2√π times its own.
    let gain = 3.55 * blur;
    let samples = (0..size.area()).map(|_| std::array::from_fn(|_| gain * rng.normal())).collect();
    let mut layer: Layer<4> = Layer { size, samples }.blurred(blur, Border::Wrap);
    let mean = layer.mean();
    for sample in &mut layer.samples {
        *sample = std::array::from_fn(|kind| sample[kind] - mean[kind]);
    }
    layer
}
