//! When things happen: which phase each picture of a film is in, and how long it is shown.
//!
//! It knows no tick and no picture. `film/schedule.rs` picks the tick for each frame of the growth.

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

/// What the options say of time, in seconds, with their defaults.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub fps: f64,
    /// With a delay, even of 0, the film starts bare.
    pub delay: Option<f64>,
    /// Over footage, the first of these two that is None takes what is left of the clip.
    pub pace: Option<Pace>,
    pub hold: Option<f64>,
    pub melt: Option<f64>,
    /// Whether it melts back to its first frame.
    pub looping: bool,
    /// The footage's length.
    pub clip: Option<f64>,
    /// Whether there are numbered PNGs, and `hold` was given. They lack one that is only a default.
    pub numbers_hold: bool,
}

impl Timing {
    pub fn checked(self) -> Result<Self> {
        let fps = self.fps;
        let refuse = |fault: String| Err(Error::options(fault));
        if !(0.01..=1000.0).contains(&fps) {
            return refuse(format!(
                "--fps {fps}: use at least 0.01 and at most 1000 frames a second, such as 25"
            ));
        }
        let given = [("--delay", self.delay), ("--hold", self.hold), ("--melt", self.melt)];
        let given = given.into_iter().filter_map(|(flag, seconds)| Some((flag, seconds?)));
        if let Some((flag, seconds)) =
            given.clone().find(|given| !(0.0..=3600.0).contains(&given.1))
        {
            return refuse(format!(
                "{flag} {seconds}: use at least 0 and at most 3600 seconds, such as 2"
            ));
        }
        let duration =
            if let Some(Pace::Duration(seconds)) = self.pace { Some(seconds) } else { None };
        for (flag, seconds, usual) in [("--duration", duration, 8.0), ("--melt", self.melt, 2.0)] {
            let Some(seconds) = seconds else { continue };
            if self.frames(seconds) == 0 {
                let enough = (2.0 / fps).ceil().max(usual);
                return refuse(format!(
                    "{flag} {seconds} gives no frame at {fps} fps; use seconds, such as {enough}"
                ));
            } else if self.frames(seconds) > MAX_FRAMES {
                let most = (MAX_FRAMES as f64 / fps).floor();
                return refuse(format!(
                    "{flag} {seconds} is past the limit of 1,000,000 frames: at most {most} at {fps} fps"
                ));
            }
        }
        if self.clip.is_some() && self.pace.is_none() && self.growth_within_clip().is_none() {
            let given = Vec::from_iter(given.map(|(flag, seconds)| format!("{flag} {seconds}")))
                .join(" and ");
            let seconds = self.clip_frames() as f64 / fps;
            return refuse(format!(
                "with {given}, none of the footage's {seconds:.2} s is left to grow in; shorten that, or give --duration"
            ));
        }
        Ok(self)
    }

    pub fn pace(self) -> Pace {
        let filling = || Pace::Duration(self.growth_within_clip().unwrap_or(1) as f64 / self.fps);
        self.pace.unwrap_or_else(filling)
    }

    /// Whether numbered PNGs have a file for each frame of the delay and the hold.
    pub fn numbers_pauses(self) -> bool {
        self.numbers_hold || self.is_directed() || self.clip.is_some()
    }

    /// With a delay or a melt of its own, every phase is whole frames.
    pub fn is_directed(self) -> bool {
        self.delay.is_some() || self.melt.is_some()
    }

    /// Whether a melt leaves nothing. A loop that did not start bare keeps its starting ice.
    pub fn ends_bare(self) -> bool {
        !self.looping || self.delay.is_some()
    }

    /// For a run whose end was found only by reaching it.
    pub fn ending_with(self, slot: Slot) -> Slot {
        Slot { is_final: true, stay: self.hold.unwrap_or(0.0), ..slot }
    }

    /// However low the rate is, a growth or a melt has a frame.
    pub fn frames_in(self, seconds: f64) -> u64 {
        self.frames(seconds).max(1)
    }

    fn frames(self, seconds: f64) -> u64 {
        (seconds * self.fps).round() as u64
    }

    fn clip_frames(self) -> u64 {
        self.clip.map_or(0, |seconds| self.frames_in(seconds))
    }

    fn delay_frames(self) -> u64 {
        self.frames(self.delay.unwrap_or(0.0))
    }

    /// Unless told, a loop melts in a quarter of the time that it grew in.
    fn melt_frames(self, growth: u64) -> u64 {
        let usual = if self.looping { growth.saturating_add(2) / 4 } else { 0 };
        self.melt.map_or(usual, |seconds| self.frames_in(seconds))
    }

    /// The longest growth that the clip has room for, beside the other phases.
    fn growth_within_clip(self) -> Option<u64> {
        let pauses = self.delay_frames() + self.frames(self.hold.unwrap_or(0.0));
        let left = self.clip_frames().saturating_sub(pauses);
        (1..=left.min(MAX_FRAMES)).rfind(|&growth| growth + self.melt_frames(growth) <= left)
    }
}

/// The parts of a film, in order. Life has only a growth, whose last frame may stay.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Phase {
    Delay,
    Growth,
    Hold,
    Melt,
    /// Footage that plays on after the melt.
    Tail,
}

/// One picture's place in a film.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub phase: Phase,
    /// Counted from 0, and out of how many the phase has.
    pub number: u64,
    pub count: u64,
    /// When it comes, and for how many seconds it stays beyond its one frame.
    pub seconds: f64,
    pub stay: f64,
    /// Whether it is the last before the melt. Stills are made from that one.
    pub is_final: bool,
}

impl Slot {
    /// How many frames it stays for, beyond its own.
    pub fn extra_frames(self, fps: f64) -> u64 {
        (self.stay * fps).round() as u64
    }

    /// Whether the film rests or ends on it, so that a lossy format should get it right.
    pub fn is_still(self) -> bool {
        self.is_final || (self.phase == Phase::Melt && self.number + 1 == self.count)
    }

    /// How far through its phase it is. The last is at 1, and a growth's first is at 0.
    pub fn share(self) -> f64 {
        match self.phase {
            Phase::Growth if self.count > 1 => self.number as f64 / (self.count - 1) as f64,
            _ => (self.number + 1) as f64 / self.count as f64,
        }
    }
}

/// How long each phase of a film is.
#[derive(Clone, Copy)]
pub(crate) struct Timeline {
    timing: Timing,
    /// In frames. None if the run's end is found only by reaching it.
    pub growth: Option<u64>,
    /// In seconds, since a GIF can hold a frame for any time.
    hold: f64,
    tail: f64,
}

impl Timeline {
    pub fn new(timing: Timing, growth: Option<u64>) -> Self {
        let seconds = |frames: u64| frames as f64 / timing.fps;
        let moving = growth.map_or(0, |growth| growth.saturating_add(timing.melt_frames(growth)));
        let left =
            timing.clip_frames().saturating_sub(moving).saturating_sub(timing.delay_frames());
        let asked = timing.hold.unwrap_or(0.0);
        let held = timing.frames(asked);
        let (hold, tail) = match (timing.clip, timing.pace.and(timing.hold)) {
            (None, _) if !timing.is_directed() => (asked, 0),
            (Some(_), None) => (seconds(left), 0),
            _ if timing.melt.is_some() && !timing.looping => {
                (seconds(held), left.saturating_sub(held))
            }
            _ => (seconds(held), 0),
        };
        Self { timing, growth, hold, tail: seconds(tail) }
    }

    /// With only so many frames of its growth. Each is shown for longer, so it keeps its length.
    pub fn thinned(self, kept: Option<u64>) -> Self {
        let Some((kept, all)) = kept.zip(self.growth) else { return self };
        let timing = Timing { fps: self.timing.fps * kept as f64 / all as f64, ..self.timing };
        let thinned = Self { timing, growth: Some(kept), ..self };
        // The hold makes up for the rounding of a delay and a melt.
        let others = Self { hold: 0.0, ..thinned }.seconds();
        let hold = self
            .seconds()
            .zip(others)
            .filter(|_| timing.is_directed())
            .map(|(all, others)| (all - others).max(0.0));
        Self { hold: hold.unwrap_or(self.hold), ..thinned }
    }

    pub fn fps(self) -> f64 {
        self.timing.fps
    }

    pub fn melts(self) -> bool {
        self.growth.is_some_and(|growth| self.timing.melt_frames(growth) > 0)
    }

    /// How many frames the summary counts for a slot: as many as a sequence of PNGs has for it.
    pub fn counted(self, slot: Slot) -> u64 {
        match self.timing.numbers_pauses() {
            true => 1 + slot.extra_frames(self.fps()),
            false => (slot.phase != Phase::Hold).into(),
        }
    }

    /// Its length, if that is known.
    pub fn seconds(self) -> Option<f64> {
        let frames =
            self.phases().into_iter().map(|(_, frames)| frames).fold(0, u64::saturating_add);
        self.growth.map(|_| frames as f64 / self.fps())
    }

    /// The footage's length, if that is not the film's.
    pub fn unequal_clip(self) -> Option<f64> {
        let clip = self.timing.clip_frames() as f64 / self.fps();
        self.timing.clip.and(self.seconds()).filter(|&film| film != clip).map(|_| clip)
    }

    /// The last picture before the melt, as if no other were made.
    pub fn final_slot(self) -> Slot {
        let frames =
            self.phases()[..3].iter().map(|&(_, frames)| frames).fold(0, u64::saturating_add);
        let seconds = (frames - 1) as f64 / self.fps();
        Slot { phase: Phase::Growth, number: 0, count: 1, seconds, stay: 0.0, is_final: true }
    }

    /// Unless `plays_pauses`, or over footage, the delay is one picture that stays, and so is the
    /// last of the growth.
    pub fn slots(self, plays_pauses: bool) -> impl Iterator<Item = Slot> + Send + use<> {
        let is_played = plays_pauses || self.timing.clip.is_some();
        let has_hold = is_played && self.timing.frames(self.hold) > 0;
        let last_phase = if has_hold { Phase::Hold } else { Phase::Growth };
        let slots = self.phases().into_iter().flat_map(move |(phase, frames)| {
            let (count, stay) = match phase {
                _ if is_played => (frames, 0.0),
                Phase::Delay => (frames.min(1), frames.saturating_sub(1) as f64 / self.fps()),
                Phase::Growth => (frames, self.hold),
                Phase::Hold => (0, 0.0),
                _ => (frames, 0.0),
            };
            (0..count).map(move |number| {
                let is_last = number + 1 == count;
                let stay = if is_last { stay } else { 0.0 };
                Slot {
                    phase,
                    number,
                    count,
                    seconds: 0.0,
                    stay,
                    is_final: is_last && phase == last_phase,
                }
            })
        });
        slots.zip(0u64..).scan(0.0, move |stayed, (slot, frame)| {
            let seconds = frame as f64 / self.fps() + *stayed;
            *stayed += slot.stay;
            Some(Slot { seconds, ..slot })
        })
    }

    fn phases(self) -> [(Phase, u64); 5] {
        let timing = self.timing;
        [
            // A growth of one frame is its own end, and so cannot start bare.
            (
                Phase::Delay,
                timing
                    .delay_frames()
                    .max((timing.delay.is_some() && self.growth == Some(1)).into()),
            ),
            (Phase::Growth, self.growth.unwrap_or(u64::MAX)),
            (Phase::Hold, timing.frames(self.hold)),
            (Phase::Melt, self.growth.map_or(0, |growth| timing.melt_frames(growth))),
            (Phase::Tail, timing.frames(self.tail)),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::{Pace, Phase, Timeline, Timing};

    const TIMING: Timing = Timing {
        fps: 10.0,
        delay: None,
        pace: None,
        hold: None,
        melt: None,
        looping: false,
        clip: None,
        numbers_hold: false,
    };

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
        timeline.slots(false).map(|slot| (slot.phase, slot.is_final)).map(letter).collect()
    }

    #[test]
    fn without_footage_the_hold_is_one_picture_that_stays() {
        let timing = Timing { pace: Some(Pace::Duration(0.8)), hold: Some(0.25), ..TIMING };
        let looped = timeline(Timing { looping: true, ..timing });
        assert_eq!([letters(timeline(timing)), letters(looped)], ["gggggggG", "gggggggGmm"]);
        let times =
            Vec::from_iter(looped.slots(false).skip(6).map(|slot| (slot.seconds, slot.stay)));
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
    fn a_delay_and_a_melt_have_their_frames_whether_or_not_the_pauses_are_played() {
        let (delay, pace, hold, melt) =
            (Some(0.3), Some(Pace::Duration(0.4)), Some(0.24), Some(0.2));
        let timing = Timing { delay, pace, hold, melt, ..TIMING };
        assert_eq!(timeline(timing).slots(true).count(), 11);
        let stays = Vec::from_iter(timeline(timing).slots(false).map(|slot| slot.stay));
        assert_eq!(stays, [0.2, 0.0, 0.0, 0.0, 0.2, 0.0, 0.0]);
        for (timing, wanted) in [
            (timing, "dddgggghHmmttt"),
            (Timing { looping: true, ..timing }, "dddgggghHmm"),
            (Timing { melt: None, ..timing }, "dddgggghH"),
            (Timing { hold: None, ..timing }, "dddgggghhhhHmm"),
            (Timing { pace: None, ..timing }, "dddggggggghHmm"),
        ] {
            assert_eq!(letters(timeline(Timing { clip: Some(1.4), ..timing })), wanted);
        }
        assert_eq!(
            letters(timeline(Timing {
                delay: Some(0.0),
                pace: Some(Pace::Duration(0.1)),
                ..timing
            })),
            "dGmm"
        );
        assert!(Timing { pace: None, clip: Some(0.7), ..timing }.checked().is_err());
    }

    #[test]
    fn a_thinned_film_keeps_its_length() {
        let whole = timeline(Timing { hold: Some(1.0), looping: true, clip: Some(6.0), ..TIMING });
        let half = whole.thinned(Some(20));
        assert_eq!((whole.slots(false).count(), half.slots(false).count()), (60, 30));
        assert_eq!((half.seconds(), half.fps()), (Some(6.0), 5.0));

        let (delay, pace, hold, melt) =
            (Some(0.3), Some(Pace::Duration(2.0)), Some(0.3), Some(0.5));
        let thinned = timeline(Timing { delay, pace, hold, melt, ..TIMING }).thinned(Some(7));
        let seconds: f64 = thinned.slots(false).map(|slot| thinned.fps().recip() + slot.stay).sum();
        assert!((seconds - 3.1).abs() < 1e-9, "{seconds}");
    }
}
