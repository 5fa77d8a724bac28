//! A pixel of the baked surface, packed small, and how it looks at some time.

use super::lighting::{BEND_STEPS, SPACING};
use super::surface::Optics;
use super::tuning::*;
use crate::looks::easing::{lerp, smoothstep};
use crate::random::mix;

/// The clock runs on past the last ice, so that this has time to thicken.
pub(super) const LAST_TIME: f32 = 1.0 + THICKENING;
/// Times are kept from here, which is early enough for starting ice to be whole at time 0.
const FIRST_TIME: f32 = -THICKENING;
const TIME_STEP: f32 = (1.0 - FIRST_TIME) / u16::MAX as f32;
/// Scattered light is kept as its square root, up to this.
const MOST_ROOT: f32 = 2.0;

/// [`Optics`] in a few bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Texel {
    time: u16,
    mist_time: u16,
    cover: u8,
    slab: u8,
    mist: u8,
    scatter: u8,
    rime: u8,
    transmission: u8,
    title_shade: u8,
    bend: [i8; 2],
}

/// What a pixel does to light at some time.
pub(super) struct Moment {
    /// How much of the sharp scene is hidden, and how much of the blurred one shows instead.
    pub hidden: f32,
    pub through: f32,
    pub scatter: f32,
    pub slab: f32,
    pub bend: [f32; 2],
}

impl Texel {
    /// `pixel` is its number, which seeds its noise.
    #[inline]
    pub fn new(optics: Optics, pixel: usize) -> Self {
        let chances = mix(pixel as u64).to_le_bytes();
        let noise = |which: usize| f32::from(chances[which] as i8) * (1.0 / 256.0);
        let byte = |share: f32| (255.0 * share + 0.5) as u8;
        let sensor = SENSOR_NOISE * (noise(0) + noise(1));
        let root = |light: f32| byte((light.sqrt() + sensor * (8.0 * light).min(1.0)) / MOST_ROOT);
        let time = |time: f32| ((time - FIRST_TIME) / TIME_STEP) as u16;
        let bend = |slope: f32, dither: f32| {
            (BEND_STEPS * (slope * REFRACTION / SPACING + BEND_DITHER * dither)) as i8
        };
        Self {
            time: time(optics.time),
            mist_time: time(optics.mist_time),
            cover: byte(optics.cover),
            slab: byte(optics.slab),
            mist: byte(optics.mist),
            scatter: root(optics.scatter),
            rime: root(optics.rime),
            transmission: byte(
                optics.transmission * (1.0 - MIST_SHADE) * (1.0 + SHADE_NOISE * sensor),
            ),
            title_shade: byte(optics.title_shade),
            bend: [bend(optics.facet.x, noise(2)), bend(optics.facet.y, noise(3))],
        }
    }

    /// The times between which it changes, unless it stays bare.
    pub fn lifetime(&self) -> Option<[f32; 2]> {
        let [ice, mist] = self.times();
        let is_bare = self.cover | self.mist | self.scatter | self.rime | self.title_shade == 0;
        let first = if self.title_shade > 0 { FIRST_TIME } else { ice.min(mist + MISTING[0]) };
        (!is_bare).then(|| [first, (ice + THICKENING).max(mist.max(-MISTING[0]) + MISTING[1])])
    }

    /// From 0 for the oldest ice to 255 for the newest.
    #[inline(always)]
    pub fn age(&self) -> u8 {
        (self.time >> 8) as u8
    }

    #[inline(always)]
    fn times(&self) -> [f32; 2] {
        [
            FIRST_TIME + f32::from(self.time) * TIME_STEP,
            FIRST_TIME + f32::from(self.mist_time) * TIME_STEP,
        ]
    }

    #[inline(always)]
    pub fn at(&self, now: f32) -> Moment {
        let share = |byte: u8| f32::from(byte) * (1.0 / 255.0);
        let light = |root: u8| share(root) * share(root) * (MOST_ROOT * MOST_ROOT);
        let [time, mist_time] = self.times();
        // Mist runs ahead of the ice, but not ahead of the film's first frame.
        let ages = [now - time, now - time, now - mist_time.max(-MISTING[0]), 0.0];
        // Four at a time are one vector.
        let spans = [[0.0, APPEARING], [0.0, THICKENING], MISTING, [0.0, 1.0]];
        let [ice, thickened, mist, _] = std::array::from_fn(|at| smoothstep(spans[at], ages[at]));
        let whiteness = lerp([FIRST_WHITENESS, 1.0], thickened);
        let (cover, fog) = (share(self.cover) * ice, share(self.mist) * mist);
        let hidden = if cover > fog { cover } else { fog };
        let shade = share(self.title_shade);
        Moment {
            hidden: lerp([hidden, 1.0], shade),
            through: (1.0 - shade)
                * hidden
                * lerp([1.0 - MIST_SHADE, share(self.transmission)], ice),
            scatter: light(self.scatter) * ice * whiteness + light(self.rime) * mist,
            slab: share(self.slab),
            bend: [f32::from(self.bend[0]), f32::from(self.bend[1])],
        }
    }
}
