//! A movie: raw frames piped to ffmpeg.

mod codec;
mod container;
mod encoder;

use std::fs::File;
use std::io;

use self::codec::{AAC, Codec, H264, OPUS, PRORES_4444, SoundCodec, VP9, VP9_WITH_ALPHA};
use self::container::MovieFile;
use self::encoder::Encoder;
use super::sink::{AnySink, Flow, Sink, SinkContext};
use super::{Format, Preflight};
use crate::error::{Error, Result};
use crate::film::{Needs, Products};
use crate::grid::Size;
use crate::looks::Shot;
use crate::media::ffmpeg::Invocation;
use crate::media::ffmpeg::yuv::YuvFrame;
use crate::picture::{Picture, spread_colors, with_alpha};
use crate::staging::StagedOutput;

pub(super) const MOV: Movie =
    Movie { container: "mov", opaque: H264, transparent: PRORES_4444, sound: AAC };
pub(super) const MP4: Movie =
    Movie { container: "mp4", opaque: H264, transparent: H264, sound: AAC };
pub(super) const WEBM: Movie =
    Movie { container: "webm", opaque: VP9, transparent: VP9_WITH_ALPHA, sound: OPUS };

pub(super) struct Movie {
    /// Both the extension and ffmpeg's name for the format.
    container: &'static str,
    /// The codecs for each kind of background.
    opaque: Codec,
    transparent: Codec,
    sound: SoundCodec,
}

impl Movie {
    fn codec(&self, is_transparent: bool) -> &Codec {
        if is_transparent { &self.transparent } else { &self.opaque }
    }

    fn invocation(&self, output: &StagedOutput, context: &SinkContext) -> Invocation {
        let size = context.size;
        let fps = context.fps;
        let codec = self.codec(context.transparent);
        let (pixels, sent) =
            if codec.has_alpha() { ("rgba", size) } else { ("yuv420p", YuvFrame::even(size)) };
        let mut ffmpeg = Invocation::of("ffmpeg").words(&format!(
            "-nostdin -v error -f rawvideo -pixel_format {pixels} -video_size {sent} -framerate {fps} -i pipe:0"
        ));
        let sound = context.footage.as_ref().filter(|footage| !footage.facts.tracks.is_empty());
        if let Some((footage, seconds)) = sound.zip(context.seconds) {
            ffmpeg = footage.as_input(ffmpeg).words("-map 0:v -map_chapters -1");
            ffmpeg = ffmpeg.words(&self.sound.options(footage, seconds));
        }
        if let Some(comment) = &context.comment {
            ffmpeg =
                ffmpeg.words("-metadata").text(format!("comment={}", comment.replace('\0', "")));
        }
        let filters = codec.filters(size, context.footage.as_ref());
        let Codec { encoder, settings, .. } = codec;
        // Without `bitexact`, a WebM has random ids.
        let encoding = format!(
            "-vf {filters} -c:v {encoder} {settings} -fflags +bitexact -f {} -y",
            self.container
        );
        ffmpeg.words(&encoding).file(&output.path(0))
    }
}

impl Format for Movie {
    fn extension(&self) -> &'static str {
        self.container
    }

    fn needs(&self) -> Needs {
        Needs::each(Products::PICTURE)
    }

    fn is_movie(&self) -> bool {
        true
    }

    fn check(&self, run: &Preflight) -> Result<()> {
        let codec = self.codec(run.transparent);
        if run.transparent && !codec.has_alpha() {
            return Err(Error::options(
                "--background transparent: an .mp4 has no alpha; write a .mov or a .webm",
            ));
        }
        if run.has_sound {
            self.sound.require(run.monitor.cancel)?;
        }
        codec.require(run.monitor.cancel)
    }

    fn check_size(&self, size: Size, run: &Preflight) -> Result<()> {
        self.codec(run.transparent).check_size(size, run.fps, run.monitor)
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        let encoder = Encoder::start(
            self.invocation(&output, &context),
            output,
            context.size.cells(),
            &context.cancel,
        )?;
        Ok(Box::new(MovieSink {
            encoder,
            has_alpha: self.codec(context.transparent).has_alpha(),
            context,
        }))
    }

    fn read_comment(&self, file: &File) -> io::Result<Option<Vec<u8>>> {
        MovieFile::new(file).map_or(Ok(None), |movie| movie.comment())
    }
}

struct MovieSink {
    encoder: Encoder,
    has_alpha: bool,
    context: SinkContext,
}

impl MovieSink {
    /// A frame as ffmpeg was told to expect it, in one or more planes.
    fn convert(&self, picture: &Picture) -> Vec<Vec<u8>> {
        let size = picture.size();
        if self.has_alpha {
            let mut above = vec![with_alpha(self.context.background, 0); size.width];
            let mut bytes = Vec::new();
            picture.for_each_row(|row| {
                spread_colors(row, &mut above);
                bytes.extend_from_slice(above.as_flattened());
            });
            return vec![bytes];
        }
        let mut planes = YuvFrame::new(size, self.context.level);
        picture.for_each_row(|row| planes.push(row));
        planes.finish().into()
    }
}

impl Sink for MovieSink {
    type Input = Picture;

    fn write(&mut self, frames: &[(Shot, &Picture)]) -> Result<Flow> {
        const BYTES_PER_WRITE: usize = 1 << 20;
        for (shot, picture) in frames {
            let held_frames = shot.slot.extra_frames(self.context.fps);
            let planes = self.convert(picture);
            let chunks = (0..=held_frames)
                .flat_map(|_| &planes)
                .flat_map(|plane| plane.chunks(BYTES_PER_WRITE));
            for chunk in chunks {
                self.encoder.send(chunk.to_vec())?;
            }
        }
        Ok(Flow::Continue)
    }

    fn finish(&mut self) -> Result<()> {
        self.encoder.finish()
    }
}
