//! Spaces a film's frames by growth, since the last few particles take most of the ticks.

use super::Recording;

/// How far along the picture looks at `tick`, from 0 to 1.
///
/// By area alone the first sprouts would flash by, and by radius alone the end would rush, so it is
/// both. A trace of plain time spaces the frames where nothing freezes.
pub(super) fn progress(recording: &Recording, tick: u64) -> f64 {
    const TIME_WEIGHT: f64 = 0.01;
    let time = tick as f64 / recording.last_tick as f64;
    let area = match recording.history.len() {
        0 => return time,
        total => recording.history.frozen_by(tick) as f64 / total as f64,
    };
    (1.0 - TIME_WEIGHT) * (area + area.sqrt()) / 2.0 + TIME_WEIGHT * time
}
