//! When things happen. All that a film knows of time is decided here, with no picture in sight.

use std::num::NonZeroU64;

use crate::error::{Error, Result};

const MAX_FRAMES: u64 = 1_000_000;

/// Which ticks become frames. The first is tick 0, or `Options::from`, and the last is the final grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pace {
    /// Every Nth tick from the first, and the last.
    Every(NonZeroU64),
    /// As many frames as fill this many seconds. Frost spaces them by growth, and Life evenly.
    Duration(f64),
}

/// What the options say of time, with their defaults.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub fps: f64,
    /// Over footage, the first of these two that is None takes what is left of the clip.
    pub pace: Option<Pace>,
    pub hold: Option<f64>,
    /// Whether it melts back to its first frame.
    pub looping: bool,
    /// The footage's length in seconds.
    pub clip: Option<f64>,
}

impl Timing {
    pub fn checked(self) -> Result<Self> {
        let fps = self.fps;
        let hold = self.hold.unwrap_or(0.0);
        let fault = match self.pace {
            _ if !(0.01..=1000.0).contains(&fps) => {
                format!(
                    "--fps {fps}: use at least 0.01 and at most 1000 frames a second, such as 25"
                )
            }
            _ if !(0.0..=3600.0).contains(&hold) => {
                format!("--hold {hold}: use at least 0 and at most 3600 seconds, such as 2")
            }
            Some(Pace::Duration(seconds)) if self.frames(seconds) > MAX_FRAMES => {
                let most = (MAX_FRAMES as f64 / fps).floor();
                format!(
                    "--duration {seconds} is past the limit of 1,000,000 frames: at most {most} at {fps} fps"
                )
            }
            Some(Pace::Duration(seconds)) if self.frames(seconds) == 0 => {
                let enough = (2.0 / fps).ceil().max(8.0);
                format!(
                    "--duration {seconds} gives no frame at {fps} fps; use seconds, such as {enough}"
                )
            }
            None if self.clip.is_some() && self.growth_within_clip().is_none() => {
                let seconds = self.clip_frames() as f64 / fps;
                format!(
                    "--hold {hold} leaves none of the footage's {seconds:.2} s to grow in; shorten it, or give --duration"
                )
            }
            _ => return Ok(self),
        };
        Err(Error::options(fault))
    }

    pub fn pace(self) -> Pace {
        let filling = || Pace::Duration(self.growth_within_clip().unwrap_or(1) as f64 / self.fps);
        self.pace.unwrap_or_else(filling)
    }

    /// For a run whose end was found only by reaching it.
    pub fn ending_with(self, slot: Slot) -> Slot {
        Slot { is_final: true, hold: self.hold.unwrap_or(0.0), ..slot }
    }

    /// However low the rate is, a growth has a frame.
    pub fn frames_in(self, seconds: f64) -> u64 {
        self.frames(seconds).max(1)
    }

    fn frames(self, seconds: f64) -> u64 {
        (seconds * self.fps).round() as u64
    }

    fn clip_frames(self) -> u64 {
        self.clip.map_or(0, |seconds| self.frames_in(seconds))
    }

    /// A loop melts in a quarter of the time that it grew in.
    fn melt_frames(self, growth: u64) -> u64 {
        if self.looping { growth.saturating_add(2) / 4 } else { 0 }
    }

    /// The longest growth that the clip has room for, beside the other phases.
    fn growth_within_clip(self) -> Option<u64> {
        let left = self.clip_frames().saturating_sub(self.frames(self.hold.unwrap_or(0.0)));
        (1..=left.min(MAX_FRAMES)).rfind(|&growth| growth + self.melt_frames(growth) <= left)
    }
}

/// A film's phases, in frames.
#[derive(Clone, Copy)]
pub(crate) struct Timeline {
    timing: Timing,
    /// None if the run's end is found only by reaching it.
    pub growth: Option<u64>,
    /// In seconds, since a GIF can hold a frame for any time.
    pub hold: f64,
    melt: u64,
}

/// The parts of a film, in order. Life has only the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Growth,
    Hold,
    Melt,
}

/// One picture's place in a film.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub phase: Phase,
    /// Counted from 0, and out of how many the phase has.
    pub number: u64,
    pub count: u64,
    /// When it comes, and how much longer than one frame it stays.
    pub seconds: f64,
    pub hold: f64,
    /// Whether it is the last before the melt. Stills are made from that one.
    pub is_final: bool,
}

impl Timeline {
    pub fn new(timing: Timing, growth: Option<u64>) -> Self {
        let melt = growth.map_or(0, |growth| timing.melt_frames(growth));
        let hold = match (timing.clip, timing.pace.and(timing.hold)) {
            (None, _) => timing.hold.unwrap_or(0.0),
            (Some(_), Some(hold)) => timing.frames(hold) as f64 / timing.fps,
            (Some(_), None) => {
                timing.clip_frames().saturating_sub(growth.unwrap_or(0) + melt) as f64 / timing.fps
            }
        };
        Self { timing, growth, hold, melt }
    }

    /// With only so many frames of its growth. Each is shown for longer, so it keeps its length.
    pub fn thinned(self, kept: Option<u64>) -> Self {
        let Some((kept, all)) = kept.zip(self.growth) else { return self };
        let timing = Timing { fps: self.timing.fps * kept as f64 / all as f64, ..self.timing };
        Self { timing, growth: Some(kept), melt: timing.melt_frames(kept), ..self }
    }

    pub fn fps(self) -> f64 {
        self.timing.fps
    }

    pub fn melts(self) -> bool {
        self.melt > 0
    }

    /// The last picture before the melt, of which stills are made.
    pub fn final_slot(self) -> Slot {
        let frames = self.growth.unwrap_or(1).saturating_add(self.timing.frames(self.hold));
        let seconds = (frames - 1) as f64 / self.fps();
        Slot { phase: Phase::Growth, number: 0, count: 1, seconds, hold: 0.0, is_final: true }
    }

    /// Its length, if that is known.
    pub fn seconds(self) -> Option<f64> {
        let others = self.timing.frames(self.hold) + self.melt;
        Some(self.growth?.saturating_add(others) as f64 / self.fps())
    }

    /// The footage's length, if that is not the film's.
    pub fn unequal_clip(self) -> Option<f64> {
        let clip = self.timing.clip_frames() as f64 / self.fps();
        self.timing.clip.and(self.seconds()).filter(|&film| film != clip).map(|_| clip)
    }

    /// Footage plays on through a hold. Otherwise that is one picture, which stays.
    pub fn slots(self) -> impl Iterator<Item = Slot> + Send + use<> {
        let growth = self.growth.unwrap_or(u64::MAX);
        let (held, stay) = match self.timing.clip {
            Some(_) => (self.timing.frames(self.hold), 0.0),
            None => (0, self.hold),
        };
        let last_before_melt = growth.saturating_add(held) - 1;
        let phases = [(Phase::Growth, growth), (Phase::Hold, held), (Phase::Melt, self.melt)];
        let frames = phases
            .into_iter()
            .flat_map(|(phase, count)| (0..count).map(move |number| (phase, number, count)));
        frames.zip(0u64..).map(move |((phase, number, count), frame)| {
            let is_final = frame == last_before_melt;
            let seconds = frame as f64 / self.fps() + if phase == Phase::Melt { stay } else { 0.0 };
            Slot {
                phase,
                number,
                count,
                seconds,
                hold: if is_final { stay } else { 0.0 },
                is_final,
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Pace, Phase, Timeline, Timing};

    const TIMING: Timing = Timing { fps: 10.0, pace: None, hold: None, looping: false, clip: None };

    fn timeline(timing: Timing) -> Timeline {
        let Pace::Duration(seconds) = timing.checked().unwrap().pace() else { unreachable!() };
        Timeline::new(timing, Some(timing.frames_in(seconds)))
    }

    /// A letter for each picture's phase, which is a capital for the final one.
    fn letters(timeline: Timeline) -> String {
        let letter = |(phase, is_final): (Phase, bool)| {
            let letter = format!("{phase:?}").remove(0);
            if is_final { letter } else { letter.to_ascii_lowercase() }
        };
        timeline.slots().map(|slot| (slot.phase, slot.is_final)).map(letter).collect()
    }

    #[test]
    fn without_footage_the_hold_is_one_picture_that_stays() {
        let timing = Timing { pace: Some(Pace::Duration(0.8)), hold: Some(0.25), ..TIMING };
        let looped = timeline(Timing { looping: true, ..timing });
        assert_eq!([letters(timeline(timing)), letters(looped)], ["gggggggG", "gggggggGmm"]);
        let times = Vec::from_iter(looped.slots().skip(6).map(|slot| (slot.seconds, slot.hold)));
        assert_eq!(times, [(0.6, 0.0), (0.7, 0.25), (1.05, 0.0), (1.15, 0.0)]);
    }

    #[test]
    fn over_footage_the_first_phase_that_is_not_given_takes_what_is_left() {
        for (growth, hold, looping, wanted, is_unequal) in [
            (None, None, false, "gggggggggG", false),
            (None, Some(0.3), false, "ggggggghhH", false),
            (None, None, true, "gggggggGmm", false),
            (Some(0.4), None, true, "gggghhhhHm", false),
            (Some(0.4), Some(0.2), false, "gggghH", true),
            (Some(1.2), None, false, "gggggggggggG", true),
        ] {
            let pace = growth.map(Pace::Duration);
            let timeline = timeline(Timing { pace, hold, looping, clip: Some(1.0), ..TIMING });
            assert_eq!(letters(timeline), wanted);
            assert_eq!(timeline.unequal_clip().is_some(), is_unequal, "{wanted}");
        }
    }

    #[test]
    fn a_thinned_film_keeps_its_length() {
        let whole = timeline(Timing { hold: Some(1.0), looping: true, clip: Some(6.0), ..TIMING });
        let half = whole.thinned(Some(20));
        assert_eq!((whole.slots().count(), half.slots().count()), (60, 30));
        assert_eq!((half.seconds(), half.fps()), (Some(6.0), 5.0));
    }
}
