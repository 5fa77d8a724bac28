//! The user's pictures and lettering, as pixels.

mod decode;
mod resample;

pub(crate) use decode::decode;
pub(crate) use resample::{cover, resample};
