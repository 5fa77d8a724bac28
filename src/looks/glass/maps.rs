//! The finished surface as data.

use super::surface::{Optics, Surface};
use super::texel::LAST_TIME;
use super::tuning::APPEARING;
use crate::error::Result;
use crate::looks::{Progress, Subject};
use crate::picture::{Maps, View};

/// The height that is white, in units.
const HIGHEST: f32 = 2.0;
/// Bare glass has the times at which the frost would reach it, going on this slowly, in times a unit.
const BARE_PACE: f32 = 0.004;
/// The share of the range of arrivals that the growth takes. Bare glass has the rest.
const GROWTH_SHARE: f32 = 0.9;
/// Further than any web reaches from its ridge.
const WIDEST_WEB: f32 = 3.0;

#[derive(Clone, Copy, Default)]
struct MapPixel {
    arrival: f32,
    height: u16,
    normal: [u8; 3],
}

pub(crate) fn maps(subject: &Subject, view: View, progress: Progress) -> Result<Maps> {
    let surface = Surface::new(subject, &|_| progress(0.0))?;
    let delay = APPEARING + WIDEST_WEB * surface.web_pace();
    let pixels = surface.bake(
        view,
        1,
        progress,
        |pixel, _, Optics { cover, time, mist_time, distance, cleared, height, slope, .. }, _| {
            let is_ice = cover > 0.0;
            let normal = if is_ice { [slope.x, -slope.y, 1.0] } else { [0.0, 0.0, 1.0] };
            let length = normal.iter().map(|part| part * part).sum::<f32>().sqrt();
            *pixel = MapPixel {
                arrival: if is_ice {
                    time.max(0.0)
                } else {
                    mist_time + delay + BARE_PACE * distance + cleared
                },
                height: if is_ice { ((height / HIGHEST * 65535.0) as u16).max(1) } else { 0 },
                normal: normal.map(|part| (128.0 + 127.5 * part / length) as u8),
            }
        },
    )?;
    let latest = pixels.iter().fold(f32::MIN_POSITIVE, |latest, pixel| latest.max(pixel.arrival));
    let level = |arrival: f32| match arrival {
        _ if arrival == latest => 1.0,
        ..=LAST_TIME => GROWTH_SHARE * arrival / LAST_TIME,
        _ => GROWTH_SHARE + (1.0 - GROWTH_SHARE) * (arrival - LAST_TIME) / (latest - LAST_TIME),
    };
    Ok(Maps {
        size: view.picture,
        arrival: pixels.iter().map(|pixel| (level(pixel.arrival) * 65535.0 + 0.5) as u16).collect(),
        height: pixels.iter().map(|pixel| pixel.height).collect(),
        normal: pixels.iter().map(|pixel| pixel.normal).collect(),
    })
}
