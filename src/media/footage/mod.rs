//! A movie as a backdrop. ffprobe describes it, and ffmpeg decodes it a frame at a time.

mod colors;
mod container;
mod facts;
mod probe;
mod reader;
mod shape;
mod times;
mod tracks;
mod transport;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use self::container::{Container, is_animated_gif};
use self::facts::Alpha;
pub(crate) use self::facts::Facts;
use self::probe::MovieSource;
pub(crate) use self::probe::read_comment;
pub(crate) use self::reader::{Decoding, Reader};
pub(crate) use self::tracks::Track;
use super::ffmpeg::{self, Invocation};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result};
use crate::input::Input;

#[derive(Clone)]
pub(crate) struct Footage {
    source: MovieSource,
    pub facts: Facts,
    cancel: Cancel,
}

impl Footage {
    /// None unless the input is a file that starts as a movie does.
    pub fn open(input: &Input, needs_sound: bool, cancel: &Cancel) -> Result<Option<Self>> {
        // Reading a pipe would use up its start.
        let Some(path) = input.file().filter(|path| path.is_file() || path.is_dir()) else {
            return Ok(None);
        };
        Self::read(path, needs_sound, cancel).map_err(|error| match error.kind() {
            ErrorKind::Input => error.in_input(&input.name()),
            _ => error,
        })
    }

    fn read(path: &Path, needs_sound: bool, cancel: &Cancel) -> Result<Option<Self>> {
        if path.is_dir() {
            return Err(Error::input(
                "it is a folder; make a movie of its frames with `scripts/mkmovie.sh frames clip.mov`, and give that",
            ));
        }
        let mut start = Vec::new();
        let opened = File::open(path).and_then(|file| {
            (&file).take(Container::START_BYTES).read_to_end(&mut start)?;
            Ok((file.metadata()?.len(), file))
        });
        // The reader of pictures says why a file cannot be read.
        let Ok((length, rest)) = opened else { return Ok(None) };
        let moving_gif = || is_animated_gif(&mut start.chain(rest)).then_some(Container::Gif);
        let Some(container) = Container::of(&start)?.or_else(moving_gif) else {
            let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_named_so =
                "mp4 m4v mov webm mkv ts mts m2ts avi".split(' ').any(|usual| usual == extension);
            return match is_named_so && image::guess_format(&start).is_err() {
                true => Err(Error::input(format!(
                    "the movie is damaged: it does not start as one; copy it again, or try `ffmpeg -i clip.{extension} -c copy mended.mkv`"
                ))),
                false => Ok(None),
            };
        };
        if container.is_cut_off(&start, length) {
            return Err(probe::cut_off(""));
        }
        let source = MovieSource { path: path.into(), container };
        let facts = Facts::read(&source, cancel)?;
        let mut footage = Self { source, facts, cancel: cancel.clone() };
        footage.keep_what_can_be_decoded(needs_sound)?;
        Ok(Some(footage))
    }

    fn keep_what_can_be_decoded(&mut self, needs_sound: bool) -> Result<()> {
        if let Alpha::Beside(decoder) = self.facts.alpha
            && ffmpeg::lacks("decoders", decoder, &self.cancel)?
        {
            return Err(Error::input(format!(
                "its alpha needs {decoder}, which this ffmpeg lacks; install an ffmpeg that has it"
            )));
        }
        let tracks = if needs_sound { std::mem::take(&mut self.facts.sound) } else { Vec::new() };
        for (number, track) in (1..).zip(&tracks) {
            let trial = format!("-map 0:{} -frames:a 8 -f null -", track.index);
            let ffmpeg = self.source.as_input(Invocation::of("ffmpeg").words("-nostdin -v error"));
            match ffmpeg.words(&trial).ask(&self.cancel, |_| {})? {
                Ok(_) => self.facts.sound.push(track.clone()),
                Err(_) => self
                    .facts
                    .left_out
                    .push(format!("sound track {number}, which this ffmpeg cannot decode")),
            }
        }
        if !tracks.is_empty() && self.facts.sound.is_empty() {
            return Err(Error::input(
                "this ffmpeg cannot decode its sound; install a newer one, or drop the sound with `ffmpeg -i clip.mov -an -c copy silent.mov`",
            ));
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
