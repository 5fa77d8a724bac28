//! The binary, tried from outside. Tests that need another program are marked `#[ignore]`.

mod crystal;
mod decode;
mod docs;
#[cfg(unix)]
mod faults;
mod films;
mod frost;
mod life;
mod max_size;
#[cfg(unix)]
mod mkmovie;
#[cfg(unix)]
mod movies;
mod patterns;
mod promises;
mod refusals;
mod sandbox;
mod starts;
#[cfg(unix)]
mod terminal;
