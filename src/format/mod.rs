//! The formats that a run can be written in, each in a file or a folder of its own.
//!
//! A film's format is a [`Sink`] of its frames. Any other is a plain function of its end.

mod comment;
mod csv;
pub(crate) mod gif;
mod macrocell;
mod maps;
mod movie;
mod plot;
mod png;
mod sink;
mod svg;
pub(crate) mod terminal;
pub(crate) mod text;
pub(crate) mod webp;

use std::io::{self, BufWriter};

use comment::MAX_COMMENT_BYTES;
pub use comment::read_comment;
pub(crate) use maps::MAPS;
pub(crate) use sink::{Callback, Sink};
use sink::{EndSink, WriteEnd};

pub(crate) use self::png::is_our_png;
use crate::error::{Error, Result};
use crate::film::{Needs, Pass, Products, Settings};
use crate::grid::Size;
use crate::monitor::Monitor;
use crate::options::Options;
use crate::staging::StagedOutput;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Gif,
    WebP,
    Movie(&'static movie::Movie),
    NumberedPngs,
    Stats,
    Plot,
    /// A function of these products of the last tick.
    End(Products, WriteEnd),
}

/// The formats that an output's extension can pick.
pub(crate) const BY_EXTENSION: [(&str, Format); 11] = [
    ("gif", Format::Gif),
    ("webp", Format::WebP),
    ("png", Format::End(Products::PICTURE, png::write_still)),
    ("svg", Format::End(Products::DRAWING, svg::write)),
    ("mov", Format::Movie(&movie::MOV)),
    ("mp4", Format::Movie(&movie::MP4)),
    ("webm", Format::Movie(&movie::WEBM)),
    ("txt", Format::End(Products::GRID, text::write_last)),
    ("rle", Format::End(Products::WORLD, |end, _, out| end.world().write_rle(out))),
    ("mc", Format::End(Products::WORLD, |end, _, out| macrocell::write(end.world(), out))),
    ("csv", Format::End(Products::TREE, csv::write_tree)),
];

impl Format {
    pub fn open<'a>(self, output: StagedOutput, pass: Pass<'a>) -> io::Result<Box<dyn Sink + 'a>> {
        let file = || output.create(0).map(|file| Box::new(BufWriter::new(file)));
        Ok(match self {
            Self::Gif => Box::new(gif::GifSink::new(file()?, pass)),
            Self::WebP => Box::new(webp::WebPSink::new(file()?, pass)?),
            Self::Movie(movie) => Box::new(movie.open(output, pass)?),
            Self::NumberedPngs => Box::new(png::Sequence { output, pass, written: 0 }),
            Self::Stats => Box::new(csv::Stats { file: *file()?, has_header: false }),
            Self::Plot => Box::new(plot::Plot::new(*file()?, &pass.settings.options)),
            Self::End(_, write) => Box::new(EndSink { output, pass, write }),
        })
    }

    pub fn needs(self) -> Needs {
        match self {
            Self::End(products, _) => Needs::last(products),
            Self::Stats | Self::Plot => Needs::each(Products::MEASURES),
            _ => Needs::each(Products::PICTURE),
        }
    }

    /// A picture that plays by itself, a number of times, and can be fitted to a size.
    pub fn is_animation(self) -> bool {
        matches!(self, Self::Gif | Self::WebP)
    }

    /// The most frames a second that its viewers play.
    pub fn max_fps(self) -> f64 {
        match self {
            // Delays are hundredths of a second, and viewers play those under 2 as 10.
            Self::Gif => 50.0,
            // Browsers show a frame of 10 ms or less for 100.
            Self::WebP => 90.0,
            _ => f64::INFINITY,
        }
    }

    /// About how many times the memory of some frames it takes to encode them.
    pub fn working_copies(self, is_true_color: bool) -> u64 {
        match (self, is_true_color) {
            (Self::Gif, true) => 9,
            (Self::Gif, false) => 3,
            (Self::WebP, true) => 4,
            (Self::WebP, false) => 16,
            _ => 1,
        }
    }

    /// Refuses options that it cannot hold, before any input is read.
    pub fn check_options(self, options: &Options) -> Result<()> {
        let (is_frost, most) = (options.model.frost().is_some(), self.max_fps());
        if let Some(fps) = options.fps.filter(|&fps| fps > most) {
            let kind = if matches!(self, Self::Gif) { "GIF" } else { "WebP" };
            return Err(Error::options(format!(
                "--fps {fps}: a {kind} cannot pass {most}; use --fps {most}, or a movie"
            )));
        }
        Err(Error::options(match (self, is_frost) {
            (Self::End(Products::WORLD, _), true) => {
                "--out: .rle and .mc are for Life; save a frost grid as .txt"
            }
            (Self::End(Products::MAPS, _), false) => "--maps are of frost, not of Life; drop it",
            (Self::End(Products::DRAWING, _), false) => {
                "--out: .svg draws frost's branches; save Life as .png"
            }
            (Self::End(Products::TREE, _), false) => {
                "--out: .csv is frost's tree; for Life's counts, use --stats"
            }
            (Self::End(Products::DRAWING, _), true)
                if options.model.frost().is_some_and(|frost| frost.has_clear_part()) =>
            {
                "an .svg has the crystal's branches, which --clear, --clear-image and --clear-text do not shape; write a .png"
            }
            _ => return Ok(()),
        }))
    }

    /// Refuses pictures of this size, or warns of them.
    pub fn check_size(self, size: Size, settings: &Settings, monitor: Monitor) -> Result<()> {
        match self {
            Self::WebP => webp::check_size(size),
            Self::Movie(movie) => {
                movie.codec(settings)?.check_size(size, settings.timing.fps, monitor)
            }
            _ => Ok(()),
        }
    }
}
