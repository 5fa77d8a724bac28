//! The binary, tried from outside. Tests that need another program are marked `#[ignore]`.

mod batch;
mod camera;
#[cfg(unix)]
mod clips;
mod combinations;
mod crystal;
mod decode;
mod directing;
mod docs;
mod far;
#[cfg(unix)]
mod faults;
mod films;
mod fonts;
#[cfg(unix)]
mod footage;
mod frost;
mod glass;
mod idle;
mod life;
mod life_films;
mod logos;
mod max_size;
#[cfg(unix)]
mod mkmovie;
#[cfg(unix)]
mod movies;
mod patterns;
mod promises;
mod refusals;
mod remake;
mod sandbox;
mod saved;
#[cfg(unix)]
mod signals;
mod starts;
mod svg_input;
#[cfg(unix)]
mod terminal;
mod tracks;
mod vary;
mod webp;
mod winter;
