//! A movie as a backdrop. ffprobe describes it, and ffmpeg decodes it a frame at a time.

mod facts;
mod reader;

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

pub(crate) use self::facts::Facts;
pub(crate) use self::reader::Reader;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::ffmpeg::Invocation;
use crate::input::Input;

#[derive(Clone)]
pub(crate) struct Footage {
    source: Source,
    pub facts: Facts,
    /// Whether it is HDR, and this ffmpeg can bring that down to an ordinary screen's range.
    pub is_tone_mapped: bool,
    cancel: Cancel,
}

#[derive(Clone)]
struct Source {
    path: PathBuf,
    demuxer: &'static str,
}

impl Source {
    /// ffmpeg would pick a demuxer by the content, and a playlist could then open other files.
    fn as_input(&self, invocation: Invocation) -> Invocation {
        invocation
            .words(&format!("-protocol_whitelist file -f {} -i", self.demuxer))
            .file(&self.path)
    }

    fn blame(&self, error: Error) -> Error {
        error.in_input(&self.path.display().to_string())
    }
}

impl Footage {
    /// None unless the input is a file that starts as a movie does.
    pub fn open(input: &Input, cancel: &Cancel) -> Result<Option<Self>> {
        let mut start = [0; 12];
        // Reading a pipe would use up its start.
        let is_read = |path: &&std::path::Path| {
            path.is_file()
                && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        };
        let Some((path, demuxer)) = input.file().filter(is_read).zip(demuxer_for(&start)) else {
            return Ok(None);
        };
        let source = Source { path: path.into(), demuxer };
        let answer =
            source.as_input(Invocation::of("ffprobe").words(facts::QUESTION)).ask(cancel)?;
        let facts = match answer {
            Ok([report, complaints]) => Facts::read(&report, &complaints),
            Err(fault) => Err(Error::input(format!("the movie is damaged: {fault}"))),
        };
        let facts = facts.map_err(|error| source.blame(error))?;
        let is_tone_mapped = facts.is_hdr && {
            let filters = Invocation::of("ffmpeg").words("-hide_banner -filters").ask(cancel)?;
            filters.is_ok_and(|[list, _]| list.contains(" zscale ") && list.contains(" tonemap "))
        };
        Ok(Some(Self { source, facts, is_tone_mapped, cancel: cancel.clone() }))
    }

    pub fn name(&self) -> String {
        self.source.path.display().to_string()
    }

    /// How many frames it has at this rate.
    pub fn frames_at(&self, fps: f64) -> u64 {
        ((self.facts.seconds * fps).round() as u64).max(1)
    }

    /// Adds itself as an input, from this many seconds after its first picture.
    pub fn as_input(&self, invocation: Invocation, seconds: f64) -> Invocation {
        let start = self.facts.lead_in + seconds;
        self.source.as_input(if start > 0.0 {
            invocation.words(&format!("-ss {start:.6}"))
        } else {
            invocation
        })
    }
}

/// ffmpeg's name for the container that starts with these bytes, if it is one of the four.
pub(crate) fn demuxer_for(start: &[u8]) -> Option<&'static str> {
    const STILL_BRANDS: [&[u8]; 6] = [b"heic", b"heix", b"mif1", b"msf1", b"avif", b"avis"];
    match (start.get(..4)?, start.get(4..8)?, start.get(8..12)?) {
        (b"\x1A\x45\xDF\xA3", ..) => Some("matroska"),
        (_, b"ftyp", brand) => (!STILL_BRANDS.contains(&brand)).then_some("mov"),
        (_, b"moov" | b"mdat" | b"wide" | b"free" | b"skip", _) if start[0] < b' ' => Some("mov"),
        _ => None,
    }
}
