//! The shots of a film of frost: which moment of the run each slot of its timeline shows.

use super::setup::FrostScene;
use crate::film::schedule::Schedule;
use crate::film::{Needs, Shots};
use crate::looks::{Quality, Shot};
use crate::timeline::{Pace, Phase, Timeline, Timing};

pub(super) fn shots(setup: &FrostScene, needs: Needs, quality: Quality) -> Shots<'_> {
    let FrostScene { subject, settings, look, .. } = setup;
    let view = quality.sized(setup.view);
    let (schedule, timeline) = at_rate(setup, quality.fps);
    let timeline = timeline.thinned(quality.frames);
    let has_vapor = subject.shows_vapor && quality.detail_percent > 0;
    let only_adds = look.draws_tree || !(has_vapor || settings.options.grid == Some(true));
    Box::new(needs.slots_of(timeline, quality.plays_pauses).map(move |slot| {
        let (tick, fraction) = match slot.phase {
            _ if slot.is_final => (u64::MAX, 1.0),
            Phase::Delay | Phase::Tail => (0, 1.0),
            Phase::Growth => schedule.moment_in(slot),
            Phase::Hold => (u64::MAX, 1.0),
            Phase::Melt => {
                let share = (slot.count - 1 - slot.number) as f64 / slot.count as f64;
                subject.recorded().moment_at(
                    share,
                    if settings.timing.ends_bare() { 0 } else { settings.options.from },
                )
            }
        };
        let is_undone = slot.phase == Phase::Melt || (slot.is_final && timeline.melts());
        Shot { slot, tick, fraction, view, pace: 1.0, only_grows: only_adds && !is_undone }
    }))
}

/// The ticks of the growth and the length of each phase, at this many frames a second.
pub(super) fn at_rate(setup: &FrostScene, fps: f64) -> (Schedule, Timeline) {
    let timing = Timing { fps, ..setup.settings.timing };
    let schedule = schedule(setup, timing);
    let timeline = Timeline::new(timing, schedule.frames());
    (schedule, timeline)
}

fn schedule(FrostScene { subject, settings, look, .. }: &FrostScene, timing: Timing) -> Schedule {
    let recording = &subject.recording;
    match (timing.pace(), recording) {
        (Pace::Duration(seconds), Some(recording)) if look.draws_tree => {
            let steps = timing.frames_in(seconds) - 1;
            let shares = (0..steps).map(|step| step as f64 / steps as f64).chain([1.0]);
            Schedule::Gradual(
                shares.map(|share| recording.moment_at(share, settings.options.from)).collect(),
            )
        }
        (Pace::Duration(seconds), Some(recording)) => {
            let ticks = settings.options.from..=recording.last_tick;
            Schedule::paced(timing.frames_in(seconds), ticks, |tick| recording.progress(tick))
        }
        (Pace::Every(step), _) => {
            let last_tick = recording.as_ref().map(|recording| recording.last_tick);
            Schedule::Every { first_tick: settings.options.from, step, last_tick }
        }
        // Only a run that is not filmed is paced without being recorded.
        (Pace::Duration(_), None) => Schedule::Listed(vec![u64::MAX]),
    }
}
