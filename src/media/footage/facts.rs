//! What a player would show and play of a movie.

use super::colors::ColorTags;
use super::container::Container;
use super::probe::{Fields, MovieSource};
use super::times::Times;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::{MAX_PICTURE_SIDE, Size};

#[derive(Clone)]
pub(crate) struct Facts {
    /// The number of the picture stream.
    pub(super) index: usize,
    /// As it is shown: cropped, turned, and with square pixels.
    pub size: Size,
    /// Whether ffmpeg crops or turns it.
    pub(super) is_reshaped: bool,
    pub(super) is_interlaced: bool,
    pub(super) alpha: Alpha,
    pub times: Times,
    pub colors: ColorTags,
    pub tracks: Vec<Track>,
    pub(super) has_subtitles: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alpha {
    None,
    InPixels,
    /// A WebM keeps it beside the pictures, where only this decoder looks.
    Beside(&'static str),
}

/// A stream of sound.
#[derive(Clone)]
pub(crate) struct Track {
    pub index: usize,
    pub channels: u32,
    /// An ISO 639 code.
    pub language: String,
    /// Whether the file says which speaker each is for.
    pub(super) has_layout: bool,
}

impl Facts {
    pub fn is_opaque(&self) -> bool {
        self.alpha == Alpha::None
    }

    pub(super) fn read(source: &MovieSource, cancel: &Cancel) -> Result<Self> {
        let mut streams = Vec::new();
        source.probe("-show_streams", cancel, |stream| streams.push(stream))?;
        let of_kind = |kind| streams.iter().filter(move |stream| stream.word("codec_type") == kind);
        let is_marked = |stream: &Fields, mark| stream.word(&format!("disposition.{mark}")) == "1";
        let index_of = |stream: &Fields| stream.number("index").unwrap_or(0.0) as usize;
        let no_pictures =
            || Error::input("the movie has no pictures; give a clip that has, or a still picture");

        let stream = of_kind("video")
            .filter(|stream| !is_marked(stream, "attached_pic"))
            .min_by_key(|stream| !is_marked(stream, "default"))
            .ok_or_else(no_pictures)?;
        let [width, height] = cropped_sides(stream).ok_or_else(no_pictures)?;
        if width.max(height) > MAX_PICTURE_SIDE as f64 {
            return Err(Error::input(format!(
                "the movie is past the limit of {MAX_PICTURE_SIDE} pixels a side; scale it down"
            )));
        }
        let wide = width * stream.positive("sample_aspect_ratio").unwrap_or(1.0);
        let mut sides = [wide.round().clamp(1.0, 1e6) as usize, height as usize];
        let degrees = stream.number("rotation").unwrap_or(0.0);
        sides.rotate_left(usize::from((degrees / 90.0).round() % 2.0 != 0.0));

        let is_interlaced = is_interlaced(source, stream, cancel)?;
        let track = |stream: &Fields| Track {
            index: index_of(stream),
            channels: stream.number("channels").unwrap_or(0.0) as u32,
            language: language(stream).into(),
            has_layout: !["", "unknown"].contains(&stream.word("channel_layout")),
        };
        Ok(Self {
            index: index_of(stream),
            size: Size { width: sides[0], height: sides[1] },
            is_reshaped: degrees != 0.0 || !stream.word("crop_top").is_empty(),
            is_interlaced,
            alpha: Alpha::of(stream, source.container),
            times: Times::read(source, stream, is_interlaced, cancel)?.ok_or_else(no_pictures)?,
            colors: ColorTags::of(
                stream,
                width.max(height) >= 1280.0 || width.min(height) > 576.0,
            )?,
            tracks: of_kind("audio").map(track).collect(),
            has_subtitles: of_kind("subtitle").next().is_some()
                || stream.word("closed_captions") == "1",
        })
    }
}

/// The tag can hold any text, and only a code may reach a film.
fn language(stream: &Fields) -> &str {
    let is_code = |code: &&str| {
        (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    stream.word("tags.language").split('-').next().filter(is_code).unwrap_or("und")
}

/// From 7.1 on, ffprobe reports a container's crop and ffmpeg applies it. Before that neither does.
fn cropped_sides(stream: &Fields) -> Option<[f64; 2]> {
    let side = |side, margins: [&str; 2]| {
        let cropped: f64 = margins.iter().filter_map(|margin| stream.positive(margin)).sum();
        Some(stream.positive(side)? - cropped).filter(|&left| left >= 1.0)
    };
    Some([
        side("width", ["crop_left", "crop_right"])?,
        side("height", ["crop_top", "crop_bottom"])?,
    ])
}

fn is_interlaced(source: &MovieSource, stream: &Fields, cancel: &Cancel) -> Result<bool> {
    let mut is_interlaced = ["tt", "bb", "tb", "bt"].contains(&stream.word("field_order"));
    // Some codecs, such as a camcorder's DV, say so only in their pictures.
    if stream.word("field_order") == "unknown" {
        let question = format!(
            "-select_streams {} -read_intervals %+#1 -show_entries frame=interlaced_frame",
            stream.word("index")
        );
        source.probe(&question, cancel, |frame| {
            is_interlaced |= frame.word("interlaced_frame") == "1"
        })?;
    }
    Ok(is_interlaced)
}

impl Alpha {
    fn of(stream: &Fields, container: Container) -> Self {
        const FORMATS: [&str; 10] =
            ["yuva", "ayuv", "vuya", "ya", "gbrap", "rgba", "bgra", "argb", "abgr", "pal8"];
        match (stream.word("codec_name"), stream.word("tags.alpha_mode")) {
            ("vp9", "1") => Self::Beside("libvpx-vp9"),
            ("vp8", "1") => Self::Beside("libvpx"),
            // There the fourth byte of a 32-bit pixel is padding.
            _ if container == Container::Avi && stream.word("pix_fmt") == "bgra" => Self::None,
            _ if FORMATS.iter().any(|name| stream.word("pix_fmt").starts_with(name)) => {
                Self::InPixels
            }
            _ => Self::None,
        }
    }
}
