//! Grows frost from one ice crystal, or runs Conway's Life, and films it.
//!
//! # Making a film
//!
//! Fill in [`Options`] and render them. To try ten seeds, clone them:
//!
//! ```
//! use simfrost::{FrostOptions, Options, Output, Size};
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! let mut frost = FrostOptions::default();
//! frost.vapor = Some("20%".parse()?);
//! let mut options = Options::new(frost);
//! options.size = Some(Size::new(64, 48)?);
//! options.scale = Some("2".parse()?);
//!
//! for seed in 0..10 {
//!     let mut run = options.clone();
//!     run.seed = seed;
//!     run.outputs.push(Output::path(folder.join(format!("frost-{seed}.gif"))));
//!     assert_eq!(run.render()?.frames, 200);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Frames without files
//!
//! A [`Film`] is an iterator of timed frames. Beside other outputs, [`Output::frames`] hands over each
//! picture, and [`Options::render_gif`] takes any writer:
//!
//! ```
//! use simfrost::{LifeOptions, Options, Output};
//!
//! let (sender, frames) = std::sync::mpsc::channel();
//! let mut options = Options::new(LifeOptions::default());
//! options.ticks = Some(2);
//! options.outputs.push(Output::frames(move |frame| sender.send(frame).unwrap()));
//!
//! let mut gif = Vec::new();
//! options.render_gif(&mut gif)?;
//! assert!(gif.starts_with(b"GIF89a"));
//!
//! let last = frames.iter().last().unwrap();
//! assert_eq!((last.tick(), last.rgba().len()), (2, 800 * 450 * 4));
//! # Ok::<(), simfrost::Error>(())
//! ```
//!
//! # Stepping frost
//!
//! ```
//! use simfrost::Size;
//! use simfrost::frost::{Cell, Simulation, Start};
//!
//! let mut frost = Simulation::new(Size::new(64, 48)?, &Start::default(), 7)?;
//! frost.advance(100);
//! assert_eq!((frost.tick(), frost.ice() + frost.vapor()), (100, 462));
//! assert_eq!(frost.cell(32, 24), Cell::Ice);
//!
//! let mut frost = Simulation::from_text(" .\n* \n", 0)?;
//! frost.advance(1);
//! assert_eq!(frost.to_string(), " *\n* \n");
//! # Ok::<(), simfrost::Error>(())
//! ```
//!
//! # Stepping Life
//!
//! ```
//! use simfrost::life::World;
//! use simfrost::{Input, LifeOptions};
//!
//! let mut life = LifeOptions::default();
//! life.pattern = Some(Input::reader("the R-pentomino", &b"b2o$2o$bo!"[..]));
//! let mut world = World::new(&life, None, 0)?;
//! assert_eq!(world.cells(), [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]);
//! world.advance(1103)?;
//! assert_eq!(world.population(), 116);
//! # Ok::<(), simfrost::Error>(())
//! ```
//!
//! To experiment with Conway's rule cell by cell, see [`life::Grid`].
//!
//! # Naming a cell
//!
//! [`frost::Simulation`], [`frost::IceCell`], [`Ice::Point`] and [`life::World`] name a cell
//! `(x, y)`, with `y` growing downwards. Only [`life::Grid`] names it `(row, column)`.
//!
//! # Debug builds
//!
//! Unoptimised, this crate is hundreds of times slower. Put this in your own `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.simfrost]
//! opt-level = 2
//! ```
//!
//! # Errors
//!
//! An [`Error`] has a kind, a message that names the fix, and the I/O error behind it, if any:
//!
//! ```
//! use std::error::Error;
//!
//! let mut life = simfrost::LifeOptions::default();
//! life.pattern = Some(simfrost::Input::path("no such file"));
//! let error = simfrost::life::World::new(&life, None, 0).unwrap_err();
//! assert_eq!(error.kind(), simfrost::ErrorKind::Input);
//! assert!(error.source().is_some_and(|cause| cause.is::<std::io::Error>()));
//! ```

mod cancel;
mod error;
mod film;
mod flag;
mod format;
pub mod frost;
mod grid;
mod input;
pub mod life;
mod light;
mod looks;
mod media;
mod memory;
mod monitor;
mod names;
mod options;
mod parallel;
mod picture;
mod random;
mod render;
mod simd;
mod staging;
mod summary;
#[cfg(test)]
mod testing;
mod timeline;

pub use cancel::Cancel;
pub use error::{Error, ErrorKind};
pub use film::Film;
pub use format::read_comment;
pub use frost::{Ice, TitleBox, Until};
pub use grid::{Oval, Percent, Size};
pub use input::Input;
pub use life::{Edges, LifeOptions, Viewpoint};
pub use looks::Look;
pub use monitor::{Event, Stage};
pub use options::{ColorDepth, FrostOptions, ModelOptions, Options, Output, Vary};
pub use picture::{Color, Frame, Maps, Resolution, Scale, Theme};
pub use simd::Simd;
pub use summary::{Census, Stop, Summary, Variation};
pub use timeline::Pace;

// The binary shares these. They are no part of the API, and may change.
#[doc(hidden)]
pub use {
    error::printable,
    flag::Flag,
    media::artwork::is_panic_caught,
    render::Batch,
    staging::{Change, is_stdout},
};
