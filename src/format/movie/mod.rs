//! A movie: raw frames piped to ffmpeg.

mod codec;
mod container;
mod ffmpeg;
mod probe;

use std::ffi::OsString;
use std::fs::File;
use std::io;

use self::codec::{Codec, H264, PRORES_4444, VP9, VP9_WITH_ALPHA};
use self::container::MovieFile;
use self::ffmpeg::Ffmpeg;
use super::sink::{AnySink, Flow, Sink, SinkContext};
use super::{Format, Preflight};
use crate::error::Result;
use crate::grid::Size;
use crate::picture::light::SRGB;
use crate::picture::{Picture, Rgba, with_alpha, without_alpha};
use crate::scene::{Needs, Parts, Shot};
use crate::staging::StagedOutput;

pub(super) const MOV: Movie = Movie { container: "mov", opaque: H264, transparent: PRORES_4444 };
pub(super) const MP4: Movie = Movie { container: "mp4", opaque: H264, transparent: H264 };
pub(super) const WEBM: Movie =
    Movie { container: "webm", opaque: VP9, transparent: VP9_WITH_ALPHA };

pub(super) struct Movie {
    /// Both the extension and ffmpeg's name for the format.
    container: &'static str,
    /// The codecs for each kind of background.
    opaque: Codec,
    transparent: Codec,
}

impl Movie {
    fn codec(&self, is_transparent: bool) -> &Codec {
        if is_transparent { &self.transparent } else { &self.opaque }
    }

    fn arguments(&self, output: &StagedOutput, context: &SinkContext) -> Vec<OsString> {
        let (size, fps, codec) = (context.size, context.fps, self.codec(context.transparent));
        let pixels = if codec.has_alpha() { "rgba" } else { "rgb24" };
        // Without `bitexact`, a WebM has random ids.
        let words = format!(
            "-nostdin -v error -f rawvideo -pixel_format {pixels} -video_size {size} -framerate {fps} -i pipe:0 \
             -vf {} -c:v {} {} -fflags +bitexact -f {} -y",
            codec.filters(size),
            codec.encoder,
            codec.settings,
            self.container
        );
        let mut arguments: Vec<OsString> = words.split(' ').map(OsString::from).collect();
        if let Some(comment) = &context.comment {
            arguments.extend([
                "-metadata".into(),
                format!("comment={}", comment.replace('\0', "")).into(),
            ]);
        }
        // The prefix stops ffmpeg from taking a colon in the path for a protocol.
        arguments.push([OsString::from("file:"), output.path(0).into()].into_iter().collect());
        arguments
    }
}

impl Format for Movie {
    fn extension(&self) -> &'static str {
        self.container
    }

    fn needs(&self) -> Needs {
        Needs::each(Parts::PICTURE)
    }

    fn check(&self, run: &Preflight) -> Result<()> {
        let codec = self.codec(run.transparent);
        if run.transparent && !codec.has_alpha() {
            run.monitor.warn(
                "an .mp4 cannot be transparent, so it shows the theme's background; a .mov or a .webm can",
            );
        }
        probe::require_encoder(codec, run.monitor.cancel)
    }

    fn check_size(&self, size: Size, run: &Preflight) -> Result<()> {
        self.codec(run.transparent).check_size(size, run.monitor)
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        let (arguments, cancel) = (self.arguments(&output, &context), context.cancel.clone());
        let ffmpeg = Ffmpeg::start(&arguments, output, context.size.cells(), cancel)?;
        Ok(Box::new(MovieSink {
            ffmpeg,
            has_alpha: self.codec(context.transparent).has_alpha(),
            context,
        }))
    }

    fn read_comment(&self, file: &File) -> io::Result<Option<Vec<u8>>> {
        MovieFile::new(file).map_or(Ok(None), |movie| movie.comment())
    }
}

struct MovieSink {
    ffmpeg: Ffmpeg,
    has_alpha: bool,
    context: SinkContext,
}

impl MovieSink {
    fn send(&mut self, picture: &Picture) -> Result<()> {
        const BYTES_PER_WRITE: usize = 1 << 18;
        let (background, mut bytes) = (self.context.background, Vec::new());
        let flatten = |pixel: &Rgba| SRGB.flatten(*pixel, background);
        let mut above = vec![with_alpha(background, 0); picture.size().width];
        picture.try_for_each_row(|row| {
            if self.has_alpha {
                spread_colors(row, &mut above);
                bytes.extend_from_slice(above.as_flattened());
            } else if self.context.transparent {
                bytes.extend_from_slice(
                    without_alpha(&Vec::from_iter(row.iter().map(flatten))).as_flattened(),
                );
            } else {
                bytes.extend_from_slice(without_alpha(row).as_flattened());
            }
            if bytes.len() < BYTES_PER_WRITE {
                Ok(())
            } else {
                self.ffmpeg.send(std::mem::take(&mut bytes))
            }
        })?;
        self.ffmpeg.send(bytes)
    }
}

/// Replaces `above` with `row`, whose clear pixels take the colour beside or above them.
///
/// A codec or a scaler mixes their colour into the edges, where a dark one would show as a fringe.
fn spread_colors(row: &[Rgba], above: &mut [Rgba]) {
    for (x, pixel) in above.iter_mut().enumerate() {
        let near = [x, x ^ 1].into_iter().filter_map(|x| row.get(x));
        let [red, green, blue, _] = near.copied().find(|near| near[3] > 0).unwrap_or(*pixel);
        *pixel = [red, green, blue, row[x][3]];
    }
}

impl Sink for MovieSink {
    type Input = Picture;

    fn write(&mut self, frames: &[(Shot, &Picture)]) -> Result<Flow> {
        for (shot, picture) in frames {
            let held_frames = (shot.hold * self.context.fps).round() as u64;
            (0..=held_frames).try_for_each(|_| self.send(picture))?;
        }
        Ok(Flow::Continue)
    }

    fn finish(&mut self) -> Result<()> {
        self.ffmpeg.finish(|file| MovieFile::new(file).is_some_and(|movie| movie.is_whole()))
    }
}
