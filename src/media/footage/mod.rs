//! A movie as a backdrop. ffprobe describes it, and ffmpeg decodes it a frame at a time.

mod colors;
mod container;
mod facts;
mod probe;
mod reader;
mod times;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use self::container::Container;
use self::facts::Alpha;
pub(crate) use self::facts::{Facts, Track};
use self::probe::MovieSource;
pub(crate) use self::probe::read_comment;
pub(crate) use self::reader::{Decoding, Reader};
use super::ffmpeg::{self, Invocation};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result};
use crate::input::Input;

#[derive(Clone)]
pub(crate) struct Footage {
    source: MovieSource,
    pub facts: Facts,
    /// What a film over it lacks, as parts of a sentence.
    pub left_out: Vec<String>,
    cancel: Cancel,
}

impl Footage {
    /// None unless the input is a file that starts as a movie does.
    pub fn open(input: &Input, needs_sound: bool, cancel: &Cancel) -> Result<Option<Self>> {
        // Reading a pipe would use up its start.
        let Some(path) = input.file().filter(|path| path.is_file()) else { return Ok(None) };
        Self::read(path, needs_sound, cancel).map_err(|error| match error.kind() {
            ErrorKind::Input => error.in_input(&input.name()),
            _ => error,
        })
    }

    fn read(path: &Path, needs_sound: bool, cancel: &Cancel) -> Result<Option<Self>> {
        let mut start = Vec::new();
        let length = File::open(path).and_then(|file| {
            (&file).take(Container::START_BYTES).read_to_end(&mut start)?;
            Ok(file.metadata()?.len())
        });
        // The reader of pictures says why a file cannot be read.
        let (Ok(length), Some(container)) = (length, Container::of(&start)?) else {
            return Ok(None);
        };
        if container.is_cut_off(&start, length) {
            return Err(probe::cut_off(""));
        }
        let source = MovieSource { path: path.into(), container };
        let facts = Facts::read(&source, cancel)?;
        let mut footage = Self { source, facts, left_out: Vec::new(), cancel: cancel.clone() };
        footage.keep_what_can_be_decoded(needs_sound)?;
        Ok(Some(footage))
    }

    fn keep_what_can_be_decoded(&mut self, needs_sound: bool) -> Result<()> {
        if self.facts.has_subtitles {
            self.left_out.push("its subtitles are left out".into());
        }
        if let Alpha::Beside(decoder) = self.facts.alpha
            && ffmpeg::lacks("decoders", decoder, &self.cancel)?
        {
            return Err(Error::input(format!(
                "its alpha needs {decoder}, which this ffmpeg lacks; install an ffmpeg that has it"
            )));
        }
        let tracks = std::mem::take(&mut self.facts.tracks);
        for (number, track) in (1..).zip(tracks).filter(|_| needs_sound) {
            let trial = format!("-map 0:{} -frames:a 8 -ac 2 -f null -", track.index);
            let ffmpeg = self.source.as_input(Invocation::of("ffmpeg").words("-nostdin -v error"));
            match ffmpeg.words(&trial).ask(&self.cancel, |_| {})? {
                Ok(_) => {
                    if track.channels > 8 || (track.channels > 2 && !track.has_layout) {
                        self.left_out.push(format!(
                            "the {} channels of sound track {number} are mixed as surround, which may lose some", track.channels
                        ));
                    }
                    self.facts.tracks.push(track);
                }
                Err(_) => self.left_out.push(format!(
                    "sound track {number} is left out, since this ffmpeg cannot decode it"
                )),
            }
        }
        Ok(())
    }

    pub fn name(&self) -> String {
        self.source.path.display().to_string()
    }

    /// How many frames it has at this rate.
    pub fn frames_at(&self, fps: f64) -> u64 {
        ((self.facts.times.seconds * fps).round() as u64).max(1)
    }

    /// Adds itself as an input that keeps the file's own clock. ffmpeg would start the clock at
    /// whichever stream is read, and so part the sound from the picture.
    pub fn as_input(&self, invocation: Invocation) -> Invocation {
        self.source.as_input(invocation.words("-copyts"))
    }

    fn blame(&self, message: String) -> Error {
        Error::input(message).in_input(&self.name())
    }
}
