//! Everything that knows it is a command: flags, progress, signals and messages.

mod completions;
mod fingerprint;
mod flags;
mod job;
mod recipe;
mod remake;
mod report;
mod signals;
mod stored;
mod terminal;
mod tips;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use simfrost::ErrorKind;

use self::job::{Job, Outputs};
use self::recipe::Recipe;

pub fn run(words: impl IntoIterator<Item = OsString>) -> Result<(), Failure> {
    const REQUIRED: &str = "clap requires it";
    let matches = tips::parse_or_exit(words);
    match matches.subcommand() {
        Some(("completions", matches)) => {
            print(&completions::completions(*matches.get_one("SHELL").expect(REQUIRED)))
        }
        Some(("remake", matches)) => {
            let words = matches.get_many("FLAGS").into_iter().flatten().cloned().collect();
            remake::remake(matches.get_one::<PathBuf>("FILM").expect(REQUIRED), words)
        }
        _ => Job::new(Recipe::of(&matches), Outputs::of(&matches))?.run(|_| None),
    }
}

/// What to say, and the exit code.
pub struct Failure {
    code: u8,
    message: String,
}

impl Failure {
    fn new(message: String) -> Self {
        Self { code: 1, message }
    }
    fn usage(message: &str) -> Self {
        Self { code: 2, message: message.to_owned() }
    }

    pub fn report(self) -> ExitCode {
        report::say(&format!("error: {}", self.message));
        ExitCode::from(self.code)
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
fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write to stdout: {cause}")))
        }
        _ => Ok(()),
    }
}
