//! Everything that knows it is a command: flags, progress, signals and messages.

mod completions;
mod flags;
mod json;
mod recipe;
mod report;
mod request;
mod signals;
mod tips;
mod values;

use std::io::{self, Write};

pub use flags::Cli;
pub use json::json;
pub use report::Reporter;
pub use request::{Job, Request};
pub use signals::Signals;
use simfrost::ErrorKind;
pub use tips::with_tip;

/// What to say, and the exit code.
pub struct Failure {
    pub code: u8,
    pub message: String,
}

impl Failure {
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
            Err(Failure { code: 1, message: format!("cannot write to stdout: {cause}") })
        }
        _ => Ok(()),
    }
}
