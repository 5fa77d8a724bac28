//! Everything that knows it is a command: flags, progress, signals and messages.

mod batch;
mod completions;
mod fingerprint;
mod flags;
mod job;
mod list;
mod recipe;
mod remake;
mod report;
mod signals;
mod stored;
mod terminal;
mod tips;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use simfrost::ErrorKind;

use self::job::{Job, Outputs};
use self::recipe::Recipe;
use self::remake::Remake;

const REQUIRED: &str = "clap requires it";

pub fn run(words: impl IntoIterator<Item = OsString>) -> Result<(), Failure> {
    let matches = tips::parse(words)?;
    match matches.subcommand() {
        Some(("completions", matches)) => {
            print(&completions::completions(*matches.get_one("SHELL").expect(REQUIRED)))
        }
        Some(("batch", matches)) => batch::run(matches),
        Some(("remake", matches)) => Remake::new(matches)?.run(),
        _ => Job::new(Recipe::of(&matches), Outputs::of(&matches))?.run(|_| None),
    }
}

pub enum Failure {
    /// The exit code, and what to say.
    Error(u8, String),
    /// What clap has to say, which may be the help.
    Flags(clap::Error),
    /// An exit code whose reasons have been given.
    Reported(u8),
}

impl Failure {
    fn new(message: String) -> Self {
        Self::Error(1, message)
    }

    fn usage(message: &str) -> Self {
        Self::Error(2, message.into())
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Error(code, message) => {
                report::say(&format!("error: {message}"));
                code.into()
            }
            Self::Flags(error) => error.exit(),
            Self::Reported(code) => code.into(),
        }
    }
}

impl From<simfrost::Error> for Failure {
    fn from(error: simfrost::Error) -> Self {
        Self::Error(if error.kind() == ErrorKind::Options { 2 } else { 1 }, error.to_string())
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Flags(error)
    }
}

/// Writes to stdout, whose reader is free to go away.
fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write to stdout: {cause}")))
        }
        _ => Ok(()),
    }
}
