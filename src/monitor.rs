//! The run's line to its caller: events go out, and cancellation comes in.

use std::fmt::Display;

use crate::cancel::Cancel;
use crate::error::{Result, printable};

/// Something to tell the user while a run goes on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// One pass over the run has got further. Pacing and `max_size` need passes of their own.
    #[non_exhaustive]
    Progress {
        /// What the pass is for, in a word.
        stage: &'static str,
        /// From 0 to 1: the share of the vapor that has frozen, or of the ticks that have run.
        share: f64,
        /// The frames made so far in this pass.
        frames: u64,
    },
    /// The run goes on, but perhaps not as the user meant.
    Warning(String),
}

#[derive(Clone, Copy)]
pub(crate) struct Monitor<'a> {
    pub cancel: &'a Cancel,
    pub on_event: &'a (dyn Fn(Event) + Sync),
}

impl Monitor<'_> {
    pub fn warn(&self, message: impl Display) {
        (self.on_event)(Event::Warning(printable(&message.to_string())));
    }

    /// Fails if the run has been cancelled.
    pub fn progress(&self, stage: &'static str, share: f64, frames: u64) -> Result<()> {
        (self.on_event)(Event::Progress { stage, share, frames });
        self.cancel.check()
    }
}
