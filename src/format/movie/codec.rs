//! The codecs, with their settings and their limits. `scripts/mkmovie.sh` has the same settings.

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::media::ffmpeg;
use crate::media::footage::Footage;
use crate::monitor::Monitor;

pub(in crate::format) struct Codec {
    pub name: &'static str,
    /// ffmpeg's name for the encoder.
    pub encoder: &'static str,
    pub settings: &'static str,
    pub pixel_format: &'static str,
    /// What to write if ffmpeg lacks the encoder.
    pub alternative: &'static str,
}

pub(super) const H264: Codec = Codec {
    name: "H.264",
    encoder: "libx264",
    settings: "-preset fast -crf 16 -movflags +faststart",
    pixel_format: "yuv420p",
    alternative: "a .webm",
};
pub(super) const PRORES_4444: Codec = Codec {
    name: "ProRes",
    encoder: "prores_ks",
    settings: "-profile:v 4444 -vendor apl0 -movflags +faststart",
    pixel_format: "yuva444p10le",
    alternative: "a .webm",
};
pub(super) const VP9: Codec = Codec {
    name: "VP9",
    encoder: "libvpx-vp9",
    settings: "-crf 24 -b:v 0 -cpu-used 4 -row-mt 1",
    pixel_format: "yuv420p",
    alternative: "a .mov",
};
pub(super) const VP9_WITH_ALPHA: Codec = Codec { pixel_format: "yuva420p", ..VP9 };

/// Fails unless ffmpeg is there, and has the encoder.
pub(super) fn require(name: &str, encoder: &str, alternative: &str, cancel: &Cancel) -> Result<()> {
    if ffmpeg::lacks("encoders", encoder, cancel)? {
        return Err(Error::run(format!(
            "this ffmpeg has no {encoder}, which {name} needs; write {alternative}, or install an ffmpeg that has it"
        )));
    }
    Ok(())
}

impl Codec {
    pub fn has_alpha(&self) -> bool {
        self.pixel_format.starts_with("yuva")
    }

    /// ffmpeg's filters for frames of this size. Only those with alpha reach it as sRGB.
    ///
    /// Players shift the colours unless the matrix is BT.709 and says so. The transfer is tagged
    /// sRGB, as the Academy Software Foundation's encoding guidelines advise for sRGB pixels.
    /// Footage keeps its own tags, or players would shift its colours.
    pub fn filters(&self, size: Size, footage: Option<&Footage>) -> String {
        let (primaries, transfer) =
            footage.map_or(("bt709", "iec61966-2-1"), |footage| footage.facts.colors.tags());
        let tags = format!(
            "setparams=colorspace=bt709:color_primaries={primaries}:color_trc={transfer}:range=tv"
        );
        if !self.has_alpha() {
            return tags;
        }
        let (right, bottom) = (size.width % 2, size.height % 2);
        let padding = match right + bottom > 0 && self.pixel_format.contains("420") {
            true => format!(
                "pad=iw+{right}:ih+{bottom},fillborders=right={right}:bottom={bottom}:mode=smear,"
            ),
            false => String::new(),
        };
        format!(
            "{padding}scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int+area,\
             format={},{tags}",
            self.pixel_format
        )
    }

    pub fn require(&self, cancel: &Cancel) -> Result<()> {
        require(self.name, self.encoder, self.alternative, cancel)
    }

    pub fn check_size(&self, size: Size, fps: f64, monitor: Monitor) -> Result<()> {
        /// ffmpeg refuses a frame unless this holds it with 128 pixels to spare on each axis.
        const FFMPEG_PIXELS: usize = 1 << 28;
        const LEVEL_5_1_MACROBLOCKS: usize = 36_864;
        const LEVEL_5_1_MACROBLOCKS_A_SIDE: usize = 543;
        const LEVEL_5_1_MACROBLOCKS_A_SECOND: f64 = 983_040.0;
        let [width, height] = [size.width, size.height].map(|side| side.next_multiple_of(2));
        if (width + 128) * (height + 128) >= FFMPEG_PIXELS {
            return Err(Error::options(format!(
                "a picture of {size} is too large for ffmpeg's {}; use a smaller --resolution or --scale, \
                 or write PNGs",
                self.name
            )));
        }
        let [columns, rows] = [width, height].map(|side| side.div_ceil(16));
        let is_past_level = columns * rows > LEVEL_5_1_MACROBLOCKS
            || columns.max(rows) > LEVEL_5_1_MACROBLOCKS_A_SIDE;
        if self.encoder == H264.encoder && is_past_level {
            monitor.warn(format!(
                "a picture of {size} is past H.264 level 5.1, where many players stop; \
                 use at most --resolution 4096x2304, or a .webm"
            ));
        } else if self.encoder == H264.encoder
            && (columns * rows) as f64 * fps > LEVEL_5_1_MACROBLOCKS_A_SECOND
        {
            let most = (LEVEL_5_1_MACROBLOCKS_A_SECOND / (columns * rows) as f64).floor();
            monitor.warn(format!("{size} at {fps:.0} frames a second is past H.264 level 5.1, where many players stop; use at most --fps {most}, or a .webm"));
        }
        Ok(())
    }
}
