//! What the caller wants written.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use crate::grid::Size;
use crate::picture::Frame;

/// Something that a run writes. Clones share their writer or callback.
///
/// Files appear only once all of them are complete, and missing folders are made.
#[derive(Clone)]
pub struct Output(pub(crate) Target);

#[derive(Clone)]
pub(crate) enum Target {
    Path(PathBuf),
    Stats(PathBuf),
    Maps(PathBuf),
    Text(SharedWriter),
    Terminal(SharedWriter, Terminal),
    Frames(FrameCallback),
}

impl Output {
    /// A file or a sequence. The name picks the format, in either letter case:
    ///
    /// | Name | What is written |
    /// | --- | --- |
    /// | `x.gif` | an animated GIF |
    /// | `x.webp` | an animated WebP |
    /// | `dir/`, or a folder that exists | `dir/frame_000000.png` upward |
    /// | `x_%04d.png` | a numbered sequence |
    /// | `x.mov`, `x.mp4`, `x.webm` | a movie, through `ffmpeg` |
    /// | `x.png` | the last frame |
    /// | `x.svg` | the last frame's branches, for frost |
    /// | `x.txt`, `x.rle`, `x.mc` | the last grid |
    /// | `x.csv` | frost's tree |
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self(Target::Path(path.into()))
    }

    /// A CSV file with a row of measures for each frame.
    pub fn stats(path: impl Into<PathBuf>) -> Self {
        Self(Target::Stats(path.into()))
    }

    /// A folder with `arrival.png`, `height.png` and `normal.png`: the finished surface of
    /// [`Look::Glass`](crate::Look::Glass), whatever the look is.
    pub fn maps(folder: impl Into<PathBuf>) -> Self {
        Self(Target::Maps(folder.into()))
    }

    /// Each frame as a line `tick N` and then the grid. A broken pipe is not an error.
    pub fn text(writer: impl Write + Send + 'static) -> Self {
        Self(Target::Text(SharedWriter::new(writer)))
    }

    /// The frames played in place, in real time, in a window of this many columns and rows.
    ///
    /// If this is the only output, the grid's default size is the window's, less a row.
    pub fn terminal(writer: impl Write + Send + 'static, window: Size, depth: ColorDepth) -> Self {
        let size = Size { height: (window.height - 1).max(1), ..window };
        Self(Target::Terminal(SharedWriter::new(writer), Terminal { size, depth }))
    }

    /// Each picture of the film, handed to `on_frame` in order, from one of the run's own threads.
    pub fn frames(on_frame: impl FnMut(Frame) + Send + 'static) -> Self {
        Self(Target::Frames(Arc::new(Mutex::new(on_frame))))
    }
}

impl fmt::Debug for Output {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Target::Path(path) | Target::Stats(path) | Target::Maps(path) => {
                formatter.debug_tuple("Output").field(path).finish()
            }
            Target::Text(_) => formatter.write_str("Output(text)"),
            Target::Terminal(..) => formatter.write_str("Output(terminal)"),
            Target::Frames(_) => formatter.write_str("Output(frames)"),
        }
    }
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

#[derive(Clone, Copy)]
pub(crate) struct Terminal {
    /// The characters that a frame may fill.
    pub size: Size,
    pub depth: ColorDepth,
}

pub(crate) type FrameCallback = Arc<Mutex<dyn FnMut(Frame) + Send>>;

/// A caller's writer, which the clones of its options all write to.
#[derive(Clone)]
pub(crate) struct SharedWriter(Arc<Mutex<dyn Write + Send>>);

impl SharedWriter {
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(writer)))
    }
}

impl Write for SharedWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    /// Passed on whole, so that a writer with a lock of its own takes that once.
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).flush()
    }
}
