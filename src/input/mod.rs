//! Where starts, patterns and pictures come from.

mod text;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

#[cfg(feature = "svg")]
pub(crate) use text::unpacked;
pub(crate) use text::{Line, Text};

use crate::error::{Error, Result};

const MAX_BYTES: u64 = 256 << 20;

/// A file or a stream to read, of at most 256 MiB.
///
/// A stream is read once, when it is first needed, and every clone then gives the same bytes.
#[derive(Clone)]
pub struct Input(Source);

#[derive(Clone)]
enum Source {
    File(PathBuf),
    Stream { name: String, content: Arc<Mutex<LazyBytes>> },
}

type LazyBytes = LazyLock<Result<Vec<u8>>, Box<dyn FnOnce() -> Result<Vec<u8>> + Send>>;

impl Input {
    /// The file at `path`. It is opened when the run starts.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self(Source::File(path.into()))
    }

    /// Whatever `reader` gives. Messages call it `name`.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        let content = LazyBytes::new(Box::new(|| read_within_limit(reader)));
        Self(Source::Stream { name: name.into(), content: Arc::new(Mutex::new(content)) })
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        match &self.0 {
            Source::File(path) => Some(path),
            Source::Stream { .. } => None,
        }
    }

    pub(crate) fn name(&self) -> String {
        match &self.0 {
            Source::File(path) => path.display().to_string(),
            Source::Stream { name, .. } => name.clone(),
        }
    }

    /// Hands the bytes to `parse`, and blames this input for whatever goes wrong.
    pub(crate) fn parse<T>(&self, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
        let bytes = match &self.0 {
            Source::File(path) => File::open(path).map_err(unreadable).and_then(read_within_limit),
            Source::Stream { content, .. } => {
                (**content.lock().unwrap_or_else(PoisonError::into_inner)).clone()
            }
        };
        bytes.and_then(parse).map_err(|error| error.in_input(&self.name()))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Input").field(&self.name()).finish()
    }
}

fn read_within_limit(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Error::input("it is past the limit: an input is at most 256 MiB, after gzip"));
    }
    Ok(bytes)
}

fn unreadable(cause: std::io::Error) -> Error {
    Error::input("cannot read it").because(cause)
}
