//! Where starts, patterns and pictures come from.

mod text;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

#[cfg(feature = "svg")]
pub(crate) use text::unzipped;
pub(crate) use text::{Line, Text};

use crate::error::{Error, Result};

const MAX_BYTES: u64 = 256 << 20;
/// More than the largest grid that can be saved.
const MAX_GRID_FILE_BYTES: u64 = 4 << 30;

/// A file or a stream to read, of at most 256 MiB. A plain file of cells may have 4 GiB.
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
        let content = LazyBytes::new(Box::new(|| read_within(MAX_BYTES, reader)));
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
        self.parse_within(MAX_BYTES, parse)
    }

    /// The same for a start or a pattern. Only a file whose length is known gets more room.
    pub(crate) fn parse_cells<T>(&self, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
        let length = self.file().and_then(|path| path.metadata().ok()).map(|file| file.len());
        let length = length.filter(|&length| length <= MAX_GRID_FILE_BYTES);
        self.parse_within(MAX_BYTES.max(length.unwrap_or(0)), parse)
    }

    fn parse_within<T>(&self, limit: u64, parse: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
        let bytes = match &self.0 {
            Source::File(path) => {
                File::open(path).map_err(unreadable).and_then(|file| read_within(limit, file))
            }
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

fn read_within(limit: u64, reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limit {
        return Err(Error::input(
            "it is past the limit: an input is at most 256 MiB, after gzip, or 4 GiB for a plain file of cells",
        ));
    }
    Ok(bytes)
}

fn unreadable(cause: std::io::Error) -> Error {
    Error::input("cannot read it").because(cause)
}
