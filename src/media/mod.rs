//! Pictures, fonts and footage coming in, and the ffmpeg that reads and writes movies.

pub(crate) mod artwork;
mod conversion;
pub(crate) mod ffmpeg;
pub(crate) mod footage;
