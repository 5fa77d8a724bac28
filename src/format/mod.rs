//! The formats that a run can be written in. Each is one file, or one folder, that implements
//! [`Format`].

mod comment;
pub(crate) mod gif;
mod macrocell;
mod maps;
mod movie;
mod png;
mod rle;
mod sink;
mod stats;
mod svg;
mod terminal;
mod text;
mod tree;
mod webp;
mod xml;

use std::fs::File;
use std::io::{self, Seek, Write};

use comment::MAX_COMMENT_BYTES;
pub use comment::read_comment;
pub(crate) use maps::MAPS;
pub(crate) use sink::{AnySink, Flow, FrameSink, SinkContext};
pub(crate) use terminal::Player;
pub(crate) use text::TextFrames;

pub(crate) use self::png::{PngSequence, is_our_png};
pub(crate) use self::stats::Stats;
use crate::error::Result;
use crate::film::Needs;
use crate::grid::Size;
use crate::monitor::Monitor;
use crate::staging::StagedOutput;

/// The formats that an output's extension can pick.
pub(crate) const BY_EXTENSION: [&dyn Format; 11] = [
    &gif::Gif,
    &webp::WebP,
    &png::Png,
    &svg::SvgFormat,
    &movie::MOV,
    &movie::MP4,
    &movie::WEBM,
    &text::TextFormat,
    &rle::Rle,
    &macrocell::Macrocell,
    &tree::Tree,
];

pub(crate) trait Format: Sync {
    /// In lower case, without the dot.
    fn extension(&self) -> &'static str;

    /// What its sink takes.
    fn needs(&self) -> Needs;

    /// The most frames a second that its viewers play.
    fn max_fps(&self) -> f64 {
        f64::INFINITY
    }

    /// Which animated picture it is, if it is one.
    fn animation(&self) -> Option<Animation> {
        None
    }

    /// A movie carries the sound and the colour tags of footage. All else is silent, and in sRGB.
    fn is_movie(&self) -> bool {
        false
    }

    /// Refuses a run that it cannot hold, or warns of it, before any simulation.
    fn check(&self, _run: &Preflight) -> Result<()> {
        Ok(())
    }

    /// The same for the size of its pictures, as soon as that is known.
    fn check_size(&self, _size: Size, _run: &Preflight) -> Result<()> {
        Ok(())
    }

    /// About how many times the memory of some frames it takes to encode them.
    fn working_copies(&self, _is_true_color: bool) -> u64 {
        1
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>>;

    /// None if the file has no comment, or is of another format.
    fn read_comment(&self, _file: &File) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }
}

/// A picture that plays by itself, a number of times, and can be fitted to a size.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Animation {
    Gif,
    WebP,
}

impl Animation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gif => "the GIF",
            Self::WebP => "the WebP",
        }
    }

    pub fn to_writer<'a>(
        self,
        writer: impl Write + Seek + Send + 'a,
        context: SinkContext,
    ) -> Result<Box<dyn AnySink + 'a>> {
        match self {
            Self::Gif => Ok(gif::to_writer(writer, self.name().into(), context)),
            Self::WebP => webp::to_writer(writer, self.name().into(), context),
        }
    }
}

/// What is known of a run before it starts.
#[derive(Clone, Copy)]
pub(crate) struct Preflight<'a> {
    pub fps: f64,
    pub transparent: bool,
    pub has_sound: bool,
    pub monitor: Monitor<'a>,
}
