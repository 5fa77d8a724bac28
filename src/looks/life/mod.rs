//! Life's painters.

mod ages;
mod close_up;
mod coverage;
mod density;
mod exposure;

pub(crate) use ages::{Ages, MAX_MEMORY};
pub(crate) use close_up::CloseUp;
pub(crate) use density::Density;
