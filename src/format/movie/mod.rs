//! A movie: raw frames piped to ffmpeg. `scripts/mkmovie.sh` encodes with the same settings.

mod ffmpeg;

use std::ffi::OsString;

use self::ffmpeg::{Ffmpeg, require_ffmpeg};
use super::sink::{AnySink, Flow, Sink, SinkContext};
use super::{Format, Preflight};
use crate::error::Result;
use crate::picture::light::{self, SRGB};
use crate::picture::{Picture, without_alpha};
use crate::scene::{Cue, Needs, Parts};
use crate::staging::StagedOutput;

const H264: &str = "-c:v libx264 -preset fast -crf 16 -movflags +faststart";

pub(super) const MOV: Movie = Movie { container: "mov", codec: H264 };
pub(super) const MP4: Movie = Movie { container: "mp4", codec: H264 };
pub(super) const WEBM: Movie =
    Movie { container: "webm", codec: "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1" };

pub(super) struct Movie {
    /// Both the extension and ffmpeg's name for the format.
    container: &'static str,
    codec: &'static str,
}

impl Format for Movie {
    fn extension(&self) -> &'static str {
        self.container
    }

    fn needs(&self) -> Needs {
        Needs::each(Parts::PICTURE)
    }

    fn check(&self, run: &Preflight) -> Result<()> {
        if run.transparent {
            run.monitor.warn("a movie cannot be transparent, so it shows the theme's background");
        }
        require_ffmpeg()
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        let (size, fps) = (context.size, context.timing.fps);
        let input = format!(
            "-nostdin -v error -f rawvideo -pixel_format rgb24 -video_size {size} -framerate {fps} -i pipe:0"
        );
        let words =
            format!("{input} -vf {} {} -f {} -y", filters(&context), self.codec, self.container);
        let mut arguments: Vec<OsString> = words.split(' ').map(OsString::from).collect();
        // The prefix stops ffmpeg from taking a colon in the path for a protocol.
        arguments.push([OsString::from("file:"), output.path(0).into()].into_iter().collect());
        Ok(Box::new(MovieSink {
            ffmpeg: Ffmpeg::start(&arguments, output, size.cells(), context.cancel.clone())?,
            context,
        }))
    }
}

/// Players need even sides and `yuv420p`, and shift the colours unless BT.709 is used and tagged.
fn filters(context: &SinkContext) -> String {
    let size = context.size;
    let (right, bottom) = (size.width % 2, size.height % 2);
    let mut filters = Vec::new();
    if right + bottom > 0 {
        filters.push(format!(
            "pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom}:mode=smear"
        ));
    }
    filters.push(
        "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int+area".into(),
    );
    filters.push(
        "format=yuv420p,setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
            .into(),
    );
    filters.join(",")
}

struct MovieSink {
    ffmpeg: Ffmpeg,
    context: SinkContext,
}

impl MovieSink {
    fn send(&mut self, picture: &Picture) -> Result<()> {
        const BYTES_PER_WRITE: usize = 1 << 18;
        let (background, mut bytes) = (SRGB.opaque(self.context.background), Vec::new());
        picture.try_for_each_row(|row| {
            let flatten = |&pixel| SRGB.encode_opaque(light::over(SRGB.decode(pixel), background));
            let pixels = match self.context.transparent {
                true => without_alpha(&Vec::from_iter(row.iter().map(flatten))),
                false => without_alpha(row),
            };
            bytes.extend_from_slice(pixels.as_flattened());
            if bytes.len() < BYTES_PER_WRITE {
                Ok(())
            } else {
                self.ffmpeg.send(std::mem::take(&mut bytes))
            }
        })?;
        self.ffmpeg.send(bytes)
    }
}

impl Sink for MovieSink {
    type Input = Picture;

    fn write(&mut self, frames: &[(Cue, &Picture)]) -> Result<Flow> {
        let held_frames = (self.context.timing.hold * self.context.timing.fps).round() as u64;
        for (cue, picture) in frames {
            (0..=if cue.is_final { held_frames } else { 0 })
                .try_for_each(|_| self.send(picture))?;
        }
        Ok(Flow::Continue)
    }

    fn finish(&mut self) -> Result<()> {
        self.ffmpeg.finish()
    }
}
