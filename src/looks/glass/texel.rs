//! The baked surface, packed small, and how a pixel of it looks at some time.

use super::lighting::{BEND_STEPS, SPACING};
use super::surface::{MISTING, Optics};
use super::tuning::{APPEARING, REFRACTION, TITLE_TIME, WHITENING};
use crate::looks::easing::{lerp, smoothstep};
use crate::random::mix;

/// Pixels are kept and painted this many at a time, and only if one of them has changed.
pub(super) const STRETCH: usize = 16;
/// The clock starts early enough for a title to freeze by time 0, and runs on past the last ice.
pub(super) const FIRST_TIME: f32 = -TITLE_TIME;
pub(super) const LAST_TIME: f32 = 1.08;
const TIME_STEP: f32 = (1.0 - FIRST_TIME) / u16::MAX as f32;
/// The times of mist and fog are kept as bytes, up to this.
const LATEST: f32 = 1.25;
/// Scattered light is kept as its square root, up to this.
const MOST_ROOT: f32 = 2.0;
/// The greatest height that is kept, in units.
const HIGHEST: f32 = 0.6;
/// The light that mist takes.
const MIST_SHADE: f32 = 0.07;
const FIRST_WHITENESS: f32 = 0.5;
/// How long fog takes to gather.
const BREATH_RISE: f32 = 0.16;

/// The [`Optics`] of a stretch of pixels, a field at a time so that they load as vectors.
#[derive(Clone, Copy, Default)]
pub(super) struct Texels {
    time: [u16; STRETCH],
    mist_time: Bytes,
    breath_time: Bytes,
    title_time: Bytes,
    cover: Bytes,
    slab: Bytes,
    mist: Bytes,
    breath: Bytes,
    backing: Bytes,
    scatter: Bytes,
    rime: Bytes,
    transmission: Bytes,
    height: Bytes,
    bend: [[i8; STRETCH]; 2],
}

type Bytes = [u8; STRETCH];

/// What a pixel does to light at some time.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    /// How much of the sharp scene is hidden, and how much of the blurred one shows instead.
    pub hidden: f32,
    pub through: f32,
    pub scatter: f32,
    pub slab: f32,
    pub backing: f32,
}

/// The same for a stretch, worked out together so that it is done with vectors.
#[derive(Default)]
pub(super) struct Moments {
    fields: [[f32; STRETCH]; 5],
    /// How much of a title is there, and how much of its colour.
    pub title: [[f32; STRETCH]; 2],
}

impl Moments {
    #[inline(always)]
    pub fn of(texels: &Texels, opacity: f32, stage: impl Fn(usize) -> Stage) -> Self {
        let mut moments = Self::default();
        let [hidden, through, scatter, slab, backing] = &mut moments.fields;
        for at in 0..STRETCH {
            let stage = stage(at);
            Moment {
                hidden: hidden[at],
                through: through[at],
                scatter: scatter[at],
                slab: slab[at],
                backing: backing[at],
            } = texels.moment(at, stage, opacity);
            [moments.title[0][at], moments.title[1][at]] = [stage.title, stage.shade];
        }
        moments
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Moment {
        let [hidden, through, scatter, slab, backing] = &self.fields;
        Moment {
            hidden: hidden[at],
            through: through[at],
            scatter: scatter[at],
            slab: slab[at],
            backing: backing[at],
        }
    }
}

/// How much of each thing has come to a pixel, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub ice: f32,
    pub whiteness: f32,
    pub mist: f32,
    pub rime: f32,
    pub breath: f32,
    pub title: f32,
    /// The surround of a title, and the colour of a logo. Both follow its ice.
    pub shade: f32,
}

#[inline(always)]
fn share(byte: u8) -> f32 {
    f32::from(byte) * (1.0 / 255.0)
}

#[inline(always)]
fn light(root: u8) -> f32 {
    share(root) * share(root) * (MOST_ROOT * MOST_ROOT)
}

impl Texels {
    /// `pixel` is its number in the picture, which seeds its noise.
    #[inline]
    pub fn set(&mut self, at: usize, optics: Optics, pixel: usize) {
        let [sensor, more, across, down, lateness, ..] =
            mix(pixel as u64).to_le_bytes().map(|byte| f32::from(byte as i8) * (1.0 / 256.0));
        let sensor = 0.02 * (sensor + more);
        let byte = |share: f32| (255.0 * share + 0.5) as u8;
        let root = |light: f32| byte((light.sqrt() + sensor * (8.0 * light).min(1.0)) / MOST_ROOT);
        let dithered = |time: f32| (255.0 / LATEST * time + 0.5 + lateness) as u8;
        let bend = |slope: f32, dither: f32| {
            (BEND_STEPS * (slope * REFRACTION / SPACING + 1.5 * dither)) as i8
        };
        self.time[at] = ((optics.time - FIRST_TIME) / TIME_STEP) as u16;
        // Mist runs ahead of the ice, but not ahead of the film's first frame.
        self.mist_time[at] = dithered(optics.mist_time + MISTING[0]);
        self.breath_time[at] = dithered(optics.breath_time);
        self.title_time[at] = byte(optics.title_time / FIRST_TIME);
        self.cover[at] = byte(optics.cover);
        self.slab[at] = byte(optics.slab);
        self.mist[at] = byte(optics.mist);
        self.breath[at] = byte(optics.breath);
        self.backing[at] = byte(optics.backing);
        self.scatter[at] = root(optics.scatter);
        self.rime[at] = root(optics.rime);
        self.transmission[at] =
            byte(optics.transmission * (1.0 - MIST_SHADE) * (1.0 + 3.0 * sensor));
        self.height[at] = byte(optics.height / HIGHEST);
        self.bend[0][at] = bend(optics.facet.x, across);
        self.bend[1][at] = bend(optics.facet.y, down);
    }

    /// The times between which any of them changes.
    pub fn lifetime(&self) -> [f32; 2] {
        let mut lifetime = [f32::MAX, f32::MIN];
        for at in 0..STRETCH {
            let (time, mist_time) = (self.time(at), LATEST * share(self.mist_time[at]));
            for (amount, start, span) in [
                (self.cover[at] | self.scatter[at], time, WHITENING),
                (self.mist[at] | self.rime[at], mist_time, WHITENING),
                (self.breath[at], LATEST * share(self.breath_time[at]), BREATH_RISE),
            ] {
                if amount > 0 {
                    lifetime = [lifetime[0].min(start), lifetime[1].max(start + span)];
                }
            }
        }
        lifetime
    }

    #[inline(always)]
    pub fn time(&self, at: usize) -> f32 {
        FIRST_TIME + f32::from(self.time[at]) * TIME_STEP
    }

    /// From 0 at [`FIRST_TIME`], which only a title is near, to 255 for the newest ice.
    #[inline(always)]
    pub fn age(&self, at: usize) -> usize {
        usize::from(self.time[at] >> 8)
    }

    /// From 0 to 1.
    #[inline(always)]
    pub fn height(&self, at: usize) -> f32 {
        share(self.height[at])
    }

    #[inline(always)]
    pub fn cover(&self, at: usize) -> f32 {
        share(self.cover[at])
    }

    /// The light that it scatters once it has all its ice.
    #[inline(always)]
    pub fn last_scatter(&self, at: usize) -> f32 {
        light(self.scatter[at]) + light(self.rime[at])
    }

    #[inline(always)]
    pub fn bend(&self, at: usize) -> [f32; 2] {
        [f32::from(self.bend[0][at]), f32::from(self.bend[1][at])]
    }

    /// Ice goes on whitening after it lands, but is white by `settled`, and starting ice by time 0.
    #[inline(always)]
    pub fn stage(&self, at: usize, now: f32, settled: f32) -> Stage {
        let since = |start: f32, span: f32| smoothstep([0.0, 1.0], (now - start) / span);
        let whitened = |start: f32| {
            let end = if start < 0.0 { 0.0 } else { settled };
            since(start, (end - start).clamp(APPEARING, WHITENING))
        };
        let (time, mist_time) = (self.time(at), LATEST * share(self.mist_time[at]));
        let title_time = FIRST_TIME * share(self.title_time[at]);
        Stage {
            ice: since(time, APPEARING),
            whiteness: lerp([FIRST_WHITENESS, 1.0], whitened(time)),
            mist: since(mist_time, MISTING[1] - MISTING[0]),
            rime: since(mist_time, MISTING[1] - MISTING[0])
                * lerp([FIRST_WHITENESS, 1.0], whitened(mist_time)),
            breath: since(LATEST * share(self.breath_time[at]), BREATH_RISE),
            title: since(title_time, APPEARING),
            shade: since(title_time, (-title_time).clamp(APPEARING, 0.13)),
        }
    }

    /// `opacity` is how far a very thick pane has gone towards hiding the scene.
    #[inline(always)]
    pub fn moment(&self, at: usize, stage: Stage, opacity: f32) -> Moment {
        let greater = |one: f32, other: f32| if one > other { one } else { other };
        let breath = (share(self.breath[at]) * (1.0 + 8.0 * opacity)).min(1.0) * stage.breath;
        let mist = share(self.mist[at]) * stage.mist;
        let fog = greater(mist, breath * lerp([0.55, 1.0], opacity));
        let hidden = greater(share(self.cover[at]) * stage.ice, fog);
        let transmission = lerp([1.0 - MIST_SHADE, share(self.transmission[at])], stage.ice);
        let veil = breath * (0.02 * (1.0 - mist) + opacity * lerp([0.16, 0.34], transmission));
        Moment {
            hidden,
            through: hidden * transmission * (1.0 - opacity * breath),
            scatter: light(self.scatter[at]) * stage.ice * stage.whiteness
                + light(self.rime[at]) * stage.rime
                + veil,
            slab: share(self.slab[at]) * stage.ice * stage.title,
            backing: share(self.backing[at]) * stage.rime,
        }
    }
}
