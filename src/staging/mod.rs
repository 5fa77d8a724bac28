//! Where a run's results go, and how they get there whole or not at all.

mod clash;
mod commit;
mod destination;
mod folder;
mod scratch;
mod sequence;

use std::fmt;
use std::io::Write;
use std::path::PathBuf;

pub(crate) use clash::refuse_clashes;
pub(crate) use destination::{Container, Destination, Format};
pub(crate) use folder::{StagedOutput, Staging};
pub(crate) use scratch::{Process, Scratch};

use crate::grid::Size;

pub(crate) type Writer = Box<dyn Write + Send>;

/// Something that a run writes.
///
/// Files appear only once all of them are complete, and missing folders are made.
pub struct Output(Target);

enum Target {
    Path(PathBuf),
    Stats(PathBuf),
    Text(Writer),
    Terminal(Writer, Screen),
}

#[derive(Clone, Copy)]
pub(crate) struct Screen {
    /// The characters that a frame may fill.
    pub size: Size,
    pub depth: ColorDepth,
}

/// The colours that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorDepth {
    /// None.
    Plain,
    /// The 256 of xterm.
    Indexed,
    /// Any.
    TrueColor,
}

impl Output {
    /// A file or a sequence. The name picks the format, in either letter case:
    ///
    /// | Name | What is written |
    /// | --- | --- |
    /// | `x.gif` | an animated GIF |
    /// | `dir/`, or a folder that exists | `dir/frame_000000.png` upward |
    /// | `x_%04d.png` | a numbered sequence |
    /// | `x.mov`, `x.mp4`, `x.webm` | a movie, through `ffmpeg` |
    /// | `x.png` | the last frame |
    /// | `x.txt`, `x.rle` | the last grid |
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self(Target::Path(path.into()))
    }

    /// A CSV file with a row of measures for each frame.
    pub fn stats(path: impl Into<PathBuf>) -> Self {
        Self(Target::Stats(path.into()))
    }

    /// Each frame as a line `tick N` and then the grid. A broken pipe is not an error.
    pub fn text(writer: impl Write + Send + 'static) -> Self {
        Self(Target::Text(Box::new(writer)))
    }

    /// The frames played in place, in real time, in a window of this many columns and rows.
    ///
    /// If this is the only output, the grid's default size is the window's, less a row.
    pub fn terminal(writer: impl Write + Send + 'static, window: Size, depth: ColorDepth) -> Self {
        let size = Size { height: (window.height - 1).max(1), ..window };
        Self(Target::Terminal(Box::new(writer), Screen { size, depth }))
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Target::Path(path) | Target::Stats(path) => {
                formatter.debug_tuple("Output").field(path).finish()
            }
            Target::Text(_) => formatter.write_str("Output(text)"),
            Target::Terminal(..) => formatter.write_str("Output(terminal)"),
        }
    }
}
