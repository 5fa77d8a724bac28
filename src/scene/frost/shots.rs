//! The shots of a film of frost: the growth, the hold, and in a loop the melt.

use super::subject::{LookSpec, Subject};
use crate::monitor::Monitor;
use crate::picture::View;
use crate::scene::schedule::{Schedule, melt_frames};
use crate::scene::{Needs, Pace, Parts, Quality, Settings, Shot, Shots};

pub(super) struct Timeline {
    growth: Schedule,
    hold: f64,
    /// Over footage: the whole film's length, and when its hold ends.
    pub seconds: Option<f64>,
    end_of_hold: f64,
}

impl Timeline {
    pub fn new(subject: &Subject, look: &LookSpec, monitor: Monitor) -> Self {
        let settings @ &Settings { timing, looping, .. } = &subject.settings;
        let growth = settings
            .pace_if_filmed()
            .map_or_else(Schedule::last_only, |pace| schedule(subject, look, pace));
        // A still shows the last frame that the film would have.
        let planned = |footage| Some((footage, schedule(subject, look, settings.pace).frames()?));
        let Some((footage, growing)) = settings.footage.as_ref().and_then(planned) else {
            return Self { growth, hold: timing.hold, seconds: None, end_of_hold: 0.0 };
        };
        let (available, melting) =
            (footage.frames_at(timing.fps), if looping { melt_frames(growing) } else { 0 });
        let held = match settings.hold_fills_footage {
            true => available.saturating_sub(growing + melting),
            false => (timing.hold * timing.fps).round() as u64,
        };
        let seconds = |frames: u64| frames as f64 / timing.fps;
        let whole = growing + held + melting;
        if whole > available && settings.needs.any().contains(Parts::PICTURE) {
            let (name, lasts, film) = (footage.name(), seconds(available), seconds(whole));
            monitor.warn(format!("{name} lasts {lasts:.2} s and the film {film:.2} s, so its last frame stays; shorten --duration or --hold"));
        }
        Self {
            growth,
            hold: seconds(held),
            seconds: Some(seconds(whole)),
            end_of_hold: seconds(growing + held - 1),
        }
    }

    pub fn growth_frames(&self) -> Option<u64> {
        self.growth.frames()
    }

    pub fn shots<'a>(
        &'a self,
        subject: &'a Subject,
        look: &LookSpec,
        view: View,
        needs: Needs,
        quality: Quality,
    ) -> Shots<'a> {
        let (Settings { timing, from, looping, grid, .. }, parts) =
            (&subject.settings, needs.each & Parts::COLORED);
        let frames = quality.frames.or(self.growth.frames());
        let melt = subject
            .recording
            .as_ref()
            .zip(frames.map(melt_frames))
            .filter(|_| *looping && !parts.is_empty());
        let has_vapor = subject.shows_vapor && quality.detail_percent > 0;
        let only_adds = look.draws_tree || !(has_vapor || *grid == Some(true));
        let growth = self.growth.shots(quality.frames, view, needs, self.hold);
        let growth = growth.map(move |shot| Shot {
            only_grows: only_adds && !(shot.is_final && melt.is_some()),
            ..shot
        });
        let melt = melt.into_iter().flat_map(move |(recording, frames)| {
            (0..frames).rev().map(move |left| {
                let moment = recording.moment_at(left as f64 / frames as f64, *from);
                Shot { is_melting: true, ..Shot::new(moment, view, parts) }
            })
        });
        let shots = growth.chain(melt);
        if self.seconds.is_none() {
            return Box::new(shots);
        }
        if parts.is_empty() {
            return Box::new(shots.map(|shot| Shot { seconds: self.end_of_hold, ..shot }));
        }
        let fps = timing.fps
            * frames.zip(self.growth.frames()).map_or(1.0, |(kept, all)| kept as f64 / all as f64);
        let shots = shots.flat_map(move |shot| played_through(shot, fps, needs)).enumerate();
        Box::new(shots.map(move |(frame, shot)| Shot { seconds: frame as f64 / fps, ..shot }))
    }
}

/// Footage plays on through a hold, so each of its frames is a shot. Stills are made from the last.
fn played_through(shot: Shot, fps: f64, needs: Needs) -> impl Iterator<Item = Shot> {
    let held = (shot.hold * fps).round() as u64;
    (0..=held).map(move |frame| {
        let is_final = shot.is_final && frame == held;
        let mut parts = if frame == 0 { needs.each } else { needs.each & Parts::COLORED };
        parts |= if is_final { needs.last } else { Parts::empty() };
        Shot { parts, is_final, hold: 0.0, ..shot }
    })
}

fn schedule(
    Subject { settings, recording, .. }: &Subject,
    look: &LookSpec,
    pace: Pace,
) -> Schedule {
    match (pace, recording) {
        (Pace::Duration(seconds), Some(recording)) if look.draws_tree => {
            let steps = settings.timing.frames_in(seconds) - 1;
            let shares = (0..steps).map(|step| step as f64 / steps as f64).chain([1.0]);
            Schedule::Gradual(
                shares.map(|share| recording.moment_at(share, settings.from)).collect(),
            )
        }
        (Pace::Duration(seconds), Some(recording)) => {
            let (frames, ticks) =
                (settings.timing.frames_in(seconds), settings.from..=recording.last_tick);
            Schedule::paced(frames, ticks, |tick| recording.progress(tick))
        }
        (Pace::Every(step), _) => {
            let last_tick = recording.as_ref().map(|recording| recording.last_tick);
            Schedule::Every { first_tick: settings.from, step, last_tick }
        }
        (Pace::Duration(_), None) => Schedule::last_only(),
    }
}
