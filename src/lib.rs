//! Grows frost from one ice crystal, or runs Conway's Life, and films it.
//!
//! Fill in [`Options`], which mirror the flags of `simfrost-render`, and render them:
//!
//! ```
//! use simfrost::{Census, FrostOptions, Options, Output, Size};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("frost.gif");
//! let mut frost = FrostOptions::default();
//! frost.vapor = Some("20%".parse()?);
//!
//! let mut options = Options::new(frost);
//! options.size = Some(Size::new(64, 48)?);
//! options.seed = 7;
//! options.outputs.push(Output::path(&path));
//!
//! let summary = options.render()?;
//! assert_eq!(summary.frames, 200);
//! assert!(matches!(summary.census, Census::Frost { ice: 615, vapor: 0, .. }));
//! assert!(std::fs::read(&path)?.starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To experiment with Life cell by cell, see [`life::Grid`].

mod cancel;
mod error;
mod format;
mod frost;
mod grid;
mod input;
pub mod life;
mod model;
mod monitor;
mod names;
mod options;
mod picture;
mod random;
mod render;
mod schedule;
mod simd;
mod staging;
mod summary;
#[cfg(test)]
mod testing;

pub use cancel::Cancel;
pub use error::{Error, ErrorKind};
pub use grid::Size;
pub use input::Input;
pub use monitor::{Event, Stage};
pub use options::{
    Edges, FrostOptions, Ice, LifeOptions, ModelOptions, Options, Pace, Percent, Until,
};
pub use picture::{Color, Scale, Theme};
pub use simd::Simd;
pub use staging::{ColorDepth, Output};
pub use summary::{Census, Stop, Summary};
