//! How a run reports progress and warnings to its caller, and learns that it is cancelled.

use std::fmt::{self, Display};

use crate::cancel::Cancel;
use crate::error::{Result, printable};

/// Something to tell the user while a run goes on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// One pass over the run has got further.
    #[non_exhaustive]
    Progress {
        /// What the pass is for.
        stage: Stage,
        /// From 0 to 1: the share of the vapor that has frozen, or of the ticks that have run.
        share: f64,
        /// The frames made so far in this pass.
        frames: u64,
    },
    /// The run goes on, but perhaps not as the user meant.
    #[non_exhaustive]
    Warning {
        /// What may be wrong, and what to do about it.
        message: String,
        /// For `remake`: the flag that has no effect, if that is what it warns of.
        #[doc(hidden)]
        idle_flag: Option<&'static str>,
    },
}

/// What a pass over the run is for. It displays as a word for a progress bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Looking ahead, to pace or frame the film.
    Planning,
    /// Trying a GIF or WebP against its size limit.
    Fitting,
    /// Making the outputs.
    Running,
    /// Drawing what has to be drawn before the first picture.
    Drawing,
    /// Compressing a still.
    Writing,
}

impl Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Monitor<'a> {
    pub cancel: &'a Cancel,
    pub on_event: &'a (dyn Fn(Event) + Sync),
}

impl Monitor<'_> {
    pub fn warn(&self, message: impl Display) {
        (self.on_event)(Event::Warning {
            message: printable(&message.to_string()),
            idle_flag: None,
        });
    }

    /// Warns that a flag has no effect without something else.
    pub fn warn_of_idle(&self, flag: &'static str, lacking: &str) {
        let message = format!("{flag} has no effect without {lacking}");
        (self.on_event)(Event::Warning { message, idle_flag: Some(flag) });
    }

    /// Fails if the run has been cancelled.
    pub fn progress(&self, stage: Stage, share: f64, frames: u64) -> Result<()> {
        (self.on_event)(Event::Progress { stage, share, frames });
        self.cancel.check()
    }
}
