//! Everything that knows it is a command: flags, progress, signals and messages.

mod completions;
mod flags;
mod json;
mod recipe;
mod remake;
mod report;
mod request;
mod signals;
mod terminal;
mod tips;
mod values;

use std::io::{self, Write};

pub use flags::Cli;
pub use json::json;
pub use remake::warn_of_new_grid;
pub use report::Reporter;
pub use request::{Job, Request};
pub use signals::Signals;
use simfrost::ErrorKind;
pub use tips::{parse_or_exit, tip_after_run};

/// What to say, and the exit code.
pub struct Failure {
    pub code: u8,
    pub message: String,
}

impl Failure {
    fn new(message: String) -> Self {
        Self { code: 1, message }
    }
    fn usage(message: &str) -> Self {
        Self { code: 2, message: message.to_owned() }
    }
}

impl From<simfrost::Error> for Failure {
    fn from(error: simfrost::Error) -> Self {
        Self {
            code: if error.kind() == ErrorKind::Options { 2 } else { 1 },
            message: error.to_string(),
        }
    }
}

/// Writes to stdout, whose reader is free to go away.
pub fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write to stdout: {cause}")))
        }
        _ => Ok(()),
    }
}
