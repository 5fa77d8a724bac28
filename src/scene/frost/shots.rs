//! The shots of a film of frost: which moment of the run each slot of its timeline shows.

use super::subject::{LookSpec, Subject};
use crate::picture::View;
use crate::scene::schedule::Schedule;
use crate::scene::{Needs, Pace, Parts, Phase, Quality, Shot, Shots, Timeline, Timing};

pub(super) fn shots<'a>(
    subject: &'a Subject,
    look: &LookSpec,
    view: View,
    needs: Needs,
    quality: Quality,
) -> Shots<'a> {
    let settings = &subject.settings;
    let timing = Timing { fps: quality.rendition.fps, ..settings.timing };
    let schedule = schedule(subject, look, timing);
    let timeline = Timeline::new(timing, schedule.frames()).thinned(quality.frames);
    if needs.each.is_empty() {
        let last = Shot::new((u64::MAX, 1.0), view, needs.each).into_final(needs, 0.0);
        return Box::new(std::iter::once(Shot { seconds: timeline.end_of_hold(), ..last }));
    }
    let has_vapor = subject.shows_vapor && quality.detail_percent > 0;
    let only_adds = look.draws_tree || !(has_vapor || settings.grid == Some(true));
    let shots = timeline.slots().map(move |slot| {
        let moment = match slot.phase {
            Phase::Growth => schedule.moment_in(slot),
            Phase::Hold => (u64::MAX, 1.0),
            Phase::Melt => {
                let share = (slot.count - 1 - slot.number) as f64 / slot.count as f64;
                subject.recorded().moment_at(share, settings.from)
            }
        };
        let is_undone = slot.phase == Phase::Melt || (slot.is_final && timeline.melts());
        Shot { only_grows: only_adds && !is_undone, ..Shot::in_slot(slot, moment, view, needs) }
    });
    Box::new(shots.filter(|shot| shot.parts != Parts::empty()))
}

pub(super) fn schedule(
    Subject { settings, recording, .. }: &Subject,
    look: &LookSpec,
    timing: Timing,
) -> Schedule {
    match (timing.pace(), recording) {
        (Pace::Duration(seconds), Some(recording)) if look.draws_tree => {
            let steps = timing.frames_in(seconds) - 1;
            let shares = (0..steps).map(|step| step as f64 / steps as f64).chain([1.0]);
            Schedule::Gradual(
                shares.map(|share| recording.moment_at(share, settings.from)).collect(),
            )
        }
        (Pace::Duration(seconds), Some(recording)) => {
            let ticks = settings.from..=recording.last_tick;
            Schedule::paced(timing.frames_in(seconds), ticks, |tick| recording.progress(tick))
        }
        (Pace::Every(step), _) => {
            let last_tick = recording.as_ref().map(|recording| recording.last_tick);
            Schedule::Every { first_tick: settings.from, step, last_tick }
        }
        (Pace::Duration(_), None) => Schedule::last_only(),
    }
}
