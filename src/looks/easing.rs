//! Smooth ways from one number to another.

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
