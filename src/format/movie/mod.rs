//! A movie: raw frames piped to ffmpeg.

mod codec;
mod encoder;
mod tracks;

use std::io;

use self::codec::{Codec, H264, PRORES_4444, VP9, VP9_WITH_ALPHA};
use self::encoder::Encoder;
use self::tracks::TrackCodecs;
use super::Sink;
use crate::error::{Error, Result};
use crate::film::{Pass, Settings, Snapshot};
use crate::media::ffmpeg::Invocation;
use crate::media::ffmpeg::yuv::YuvFrame;
use crate::picture::{Picture, spread_colors, with_alpha};
use crate::staging::StagedOutput;

pub(super) const MOV: Movie =
    Movie { container: "mov", opaque: H264, transparent: Some(PRORES_4444), tracks: tracks::MOV };
pub(super) const MP4: Movie =
    Movie { container: "mp4", opaque: H264, transparent: None, tracks: tracks::MP4 };
pub(super) const WEBM: Movie = Movie {
    container: "webm",
    opaque: VP9,
    transparent: Some(VP9_WITH_ALPHA),
    tracks: tracks::WEBM,
};

pub(crate) struct Movie {
    /// ffmpeg's name for the format.
    container: &'static str,
    /// The codecs for each kind of background.
    opaque: Codec,
    transparent: Option<Codec>,
    tracks: TrackCodecs,
}

impl Movie {
    pub(super) fn codec(&self, settings: &Settings) -> Result<&Codec> {
        let codec = if settings.colors.transparent {
            self.transparent.as_ref()
        } else {
            Some(&self.opaque)
        };
        codec.ok_or_else(|| {
            Error::options(
                "--background transparent: an .mp4 has no alpha; write a .mov or a .webm",
            )
        })
    }

    /// Fails unless ffmpeg is there, and can write it.
    pub fn require(&self, settings: &Settings) -> Result<()> {
        self.codec(settings)?.require(&settings.cancel)?;
        settings
            .footage
            .iter()
            .try_for_each(|footage| self.tracks.require(footage, &settings.cancel))
    }

    pub(super) fn open<'a>(
        &self,
        output: StagedOutput,
        pass: Pass<'a>,
    ) -> io::Result<MovieSink<'a>> {
        let Pass { settings, size, timeline, .. } = pass;
        let (codec, fps) = (self.codec(settings).map_err(io::Error::other)?, timeline.fps());
        let (pixels, sent) =
            if codec.has_alpha() { ("rgba", size) } else { ("yuv420p", YuvFrame::even(size)) };
        let mut ffmpeg = Invocation::of("ffmpeg").words(&format!(
            "-nostdin -v error -f rawvideo -pixel_format {pixels} -video_size {sent} -framerate {fps} -i pipe:0"
        ));
        if let Some(footage) = &settings.footage {
            ffmpeg = self.tracks.carry(footage, timeline, ffmpeg);
        }
        if let Some(comment) = &settings.options.comment {
            ffmpeg =
                ffmpeg.words("-metadata").text(format!("comment={}", comment.replace('\0', "")));
        }
        let filters = codec.filters(size, settings.footage.as_ref());
        // Without `bitexact`, a WebM has random ids.
        let encoding = format!(
            "-vf {filters} -c:v {} {} -fflags +bitexact -f {} -y",
            codec.encoder, codec.settings, self.container
        );
        let encoder =
            Encoder::start(ffmpeg.words(&encoding), output.path(0), size.area(), &settings.cancel)?;
        Ok(MovieSink { encoder, pass })
    }
}

pub(super) struct MovieSink<'a> {
    encoder: Encoder,
    pass: Pass<'a>,
}

impl MovieSink<'_> {
    /// A frame as ffmpeg was told to expect it, in one or more planes.
    fn convert(&self, picture: &Picture) -> Vec<Vec<u8>> {
        let Settings { colors, level, .. } = self.pass.settings;
        if colors.transparent {
            let mut above = vec![with_alpha(colors.background, 0); self.pass.size.width];
            let mut bytes = Vec::new();
            picture.for_each_row(|row| {
                spread_colors(row, &mut above);
                bytes.extend_from_slice(above.as_flattened());
            });
            return vec![bytes];
        }
        let mut planes = YuvFrame::new(self.pass.size, *level);
        picture.for_each_row(|row| planes.push(row));
        planes.finish().into()
    }
}

impl Sink for MovieSink<'_> {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        for frame in frames {
            let planes = self.convert(frame.picture());
            for _ in 0..=frame.shot.slot.extra_frames(self.pass.timeline.fps()) {
                self.encoder.send(&planes)?;
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        self.encoder.finish(self.pass.monitor.cancel)
    }
}
