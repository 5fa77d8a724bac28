//! Plane geometry, easing and chance, with the same results on every machine.

use std::ops::{Add, Mul, Sub};

use crate::random::mix;

#[derive(Clone, Copy, Default)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

impl Vec2 {
    pub fn from_angle(radians: f32) -> Self {
        let (y, x) = libm::sincosf(radians);
        Self { x, y }
    }

    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-6))
    }

    #[inline]
    pub fn perpendicular(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// Turned by the angle of a unit vector.
    #[inline]
    pub fn turned(self, by: Self) -> Self {
        self * by.x + self.perpendicular() * by.y
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

#[inline]
pub(super) fn lerp([from, to]: [f32; 2], share: f32) -> f32 {
    from + (to - from) * share
}

/// From 0 at `start` to 1 at `end`, with no corner at either.
#[inline]
pub(super) fn smoothstep([start, end]: [f32; 2], value: f32) -> f32 {
    let share = ((value - start) * (1.0 / (end - start))).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Random numbers, one after another.
#[derive(Clone, Copy)]
pub(super) struct Rng(u64);

impl Rng {
    pub fn new(seed: u64, purpose: &str) -> Self {
        Self(purpose.bytes().fold(mix(seed), |state, byte| mix(state ^ u64::from(byte))))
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
