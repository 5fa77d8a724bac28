//! The user's pictures and lettering, as pixels.

mod decode;

pub(crate) use decode::decode;
