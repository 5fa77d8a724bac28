//! The library's one error type.

use std::fmt::{self, Display};
use std::io;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run was refused or failed. Its message names the cause and, where there is one, the fix.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// Wrapped so that an `Error` can cross `catch_unwind`, which an `io::Error` cannot.
    source: Option<Arc<AssertUnwindSafe<io::Error>>>,
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The options are wrong, alone or together.
    Options,
    /// An input could not be read, or its content is wrong.
    Input,
    /// The run could not go on: a write or ffmpeg failed, or it outgrew a limit.
    Run,
    /// [`Cancel::cancel`](crate::Cancel::cancel) was called.
    Cancelled,
}

impl Error {
    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Messages quote names and file contents, so this is where they are made safe to print.
    pub(crate) fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self { kind, message: printable(&message.to_string()), source: None }
    }

    /// Adds the cause to the message, and keeps it as the source.
    pub(crate) fn because(self, cause: io::Error) -> Self {
        let error = Self::new(self.kind, format_args!("{self}: {cause}"));
        Self { source: Some(Arc::new(AssertUnwindSafe(cause))), ..error }
    }

    /// Adds to the message, and keeps the source.
    pub(crate) fn with_tip(self, tip: impl Display) -> Self {
        Self { message: printable(&format!("{self}; {tip}")), ..self }
    }

    pub(crate) fn options(message: impl Display) -> Self {
        Self::new(ErrorKind::Options, message)
    }

    pub(crate) fn input(message: impl Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn run(message: impl Display) -> Self {
        Self::new(ErrorKind::Run, message)
    }

    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        Self::run(format!("cannot write {}", path.display())).because(cause)
    }

    /// Blames the content of an input, at a line counted from 1.
    pub(crate) fn at_line(self, line: usize) -> Self {
        self.in_input(&format!("line {line}"))
    }

    /// Blames the input of this name.
    pub(crate) fn in_input(self, name: &str) -> Self {
        let error = Self::input(format!("{name}: {self}"));
        Self { source: self.source, ..error }
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    /// The [`io::Error`] behind it, if there is one. The message already includes its text.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.source.as_ref()?.0)
    }
}

/// Spells out control characters, which a terminal would otherwise obey.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
