//! A movie: raw frames piped to ffmpeg. `scripts/mkmovie.sh` encodes with the same settings.

use std::ffi::OsString;

use super::ffmpeg::Ffmpeg;
use super::{Flow, Frame, Sink, SinkContext};
use crate::error::Result;
use crate::picture::{Rgb, magnify_row};
use crate::staging::{Container, StagedOutput};

pub(super) struct MovieSink<'a> {
    ffmpeg: Ffmpeg<'a>,
    context: &'a SinkContext<'a>,
}

impl<'a> MovieSink<'a> {
    pub fn new(
        staged: StagedOutput,
        container: Container,
        context: &'a SinkContext,
    ) -> Result<Self> {
        let (size, fps) = (context.canvas.size, context.timing.fps);
        let input = format!(
            "-nostdin -v error -f rawvideo -pixel_format rgb24 -video_size {size} -framerate {fps} -i pipe:0"
        );
        let words = format!("{input} -vf {} {} -y", filters(context), encoding(container));
        let mut arguments: Vec<OsString> = words.split(' ').map(OsString::from).collect();
        // The prefix stops ffmpeg from taking a colon in the path for a protocol.
        arguments.push([OsString::from("file:"), staged.path(0).into()].into_iter().collect());
        Ok(Self {
            ffmpeg: Ffmpeg::start(&arguments, staged, size.cells(), context.cancel)?,
            context,
        })
    }
}

/// Players need even sides and `yuv420p`, and shift the colours unless BT.709 is used and tagged.
fn filters(context: &SinkContext) -> String {
    let size = context.canvas.size;
    let (right, bottom) = (size.width % 2, size.height % 2);
    let mut filters = Vec::new();
    if right + bottom > 0 {
        filters.push(format!(
            "pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom}:mode=smear"
        ));
    }
    let held_frames = (context.timing.hold * context.timing.fps).round();
    filters.push(
        "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int+area".into(),
    );
    filters.push(
        "format=yuv420p,setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
            .into(),
    );
    filters.push(format!("tpad=stop_mode=clone:stop={held_frames}"));
    filters.join(",")
}

fn encoding(container: Container) -> &'static str {
    match container {
        Container::Mov => "-c:v libx264 -preset fast -crf 16 -movflags +faststart -f mov",
        Container::Mp4 => "-c:v libx264 -preset fast -crf 16 -movflags +faststart -f mp4",
        Container::Webm => "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm",
    }
}

impl Sink for MovieSink<'_> {
    fn write(&mut self, frames: &[Frame]) -> Result<Flow> {
        const PIXELS_PER_WRITE: usize = 1 << 16;
        let canvas = self.context.canvas;
        let mut pixels: Vec<Rgb> = Vec::new();
        for row in frames.iter().flat_map(|frame| frame.picture().rows()) {
            let colors: Vec<Rgb> =
                row.iter().map(|&index| canvas.palette.colors[usize::from(index)]).collect();
            for _ in 0..canvas.magnify {
                magnify_row(&colors, canvas.magnify, &mut pixels);
                if pixels.len() >= PIXELS_PER_WRITE {
                    self.ffmpeg.send(std::mem::take(&mut pixels).into_flattened())?;
                }
            }
        }
        self.ffmpeg.send(pixels.into_flattened()).map(|()| Flow::Continue)
    }

    fn finish(&mut self) -> Result<()> {
        self.ffmpeg.finish()
    }
}
