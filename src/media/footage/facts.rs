//! What a player would show and play of a movie.

use super::colors::ColorTags;
use super::container::Container;
use super::probe::{Fields, MovieSource};
use super::shape::Shape;
use super::times::Times;
use super::tracks::{Timecode, Track};
use super::transport;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::Size;

#[derive(Clone)]
pub(crate) struct Facts {
    /// The number of the picture stream.
    pub(super) index: usize,
    /// As it is shown.
    pub size: Size,
    pub(super) shape: Shape,
    pub(super) is_mpeg_2: bool,
    /// From segments.
    pub(super) is_joined: bool,
    pub(super) alpha: Alpha,
    pub times: Times,
    pub colors: ColorTags,
    pub sound: Vec<Track>,
    /// Those that are text.
    pub subtitles: Vec<Track>,
    pub timecode: Option<Timecode>,
    /// What no movie over it can have.
    pub left_out: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Alpha {
    None,
    InPixels,
    /// A WebM keeps it beside the pictures, where only this decoder looks.
    Beside(&'static str),
}

impl Facts {
    pub fn is_opaque(&self) -> bool {
        self.alpha == Alpha::None
    }

    pub(super) fn read(source: &MovieSource, cancel: &Cancel) -> Result<Self> {
        let mut streams = Vec::new();
        source.probe("-show_streams -show_format", cancel, |stream| streams.push(stream))?;
        let of_kind = |kind| streams.iter().filter(move |stream| stream.word("codec_type") == kind);
        let is_marked = |stream: &Fields, mark| stream.word(&format!("disposition.{mark}")) == "1";
        let no_pictures =
            || Error::input("the movie has no pictures; give a clip that has, or a still picture");
        let pictures = of_kind("video").filter(|stream| !is_marked(stream, "attached_pic"));
        let stream = pictures
            .clone()
            .min_by_key(|stream| !is_marked(stream, "default"))
            .ok_or_else(no_pictures)?;
        let (index, id) = (
            stream.count("index"),
            u16::from_str_radix(stream.word("id").trim_start_matches("0x"), 16),
        );

        // Only the pictures themselves tell of their fields and their captions.
        let (mut has_fields, mut has_captions) = (false, false);
        source.probe(
            &format!("-select_streams {index} -read_intervals %+#2 -show_frames"),
            cancel,
            |frame| {
                has_fields |= frame.word("interlaced_frame") == "1";
                has_captions |= frame.word("side_data_type").contains("Closed Captions");
            },
        )?;
        let is_interlaced =
            has_fields || ["tt", "bb", "tb", "bt"].contains(&stream.word("field_order"));
        let shape = Shape::of(stream, is_interlaced && !has_fields)?.ok_or_else(no_pictures)?;
        let Size { width, height } = shape.cropped();

        let mut sound = Vec::from_iter(of_kind("audio").map(Track::of));
        let (mut subtitles, drawn): (Vec<_>, _) =
            of_kind("subtitle").map(Track::of).partition(Track::is_text);
        let has_mark = |kind| stream.word("side_data_type").contains(kind);
        let losses = [
            (pictures.count() > 1, "its other picture streams"),
            (!drawn.is_empty(), "its subtitles that are not text"),
            (has_captions, "the captions inside its picture stream"),
            (has_mark("Spherical") && stream.word("projection") != "rectilinear", "its 360° mark"),
            (
                has_mark("Stereo 3D") && !["2D", "unspecified"].contains(&stream.word("type")),
                "its 3D mark",
            ),
        ];
        Ok(Self {
            index,
            size: shape.shown(),
            shape,
            is_joined: id.is_ok_and(|id| transport::is_joined(&source.path, id) == Some(true)),
            is_mpeg_2: stream.word("codec_name") == "mpeg2video",
            alpha: Alpha::of(stream, source.container),
            times: Times::read(
                source,
                stream,
                is_interlaced,
                &mut Vec::from_iter(sound.iter_mut().chain(&mut subtitles)),
                cancel,
            )?
            .ok_or_else(no_pictures)?,
            colors: ColorTags::of(stream, width.max(height) >= 1280 || width.min(height) > 576)?,
            sound,
            subtitles,
            timecode: streams
                .iter()
                .find_map(|stream| Timecode::parse(stream.word("tags.timecode"))),
            left_out: losses.into_iter().filter(|loss| loss.0).map(|loss| loss.1.into()).collect(),
        })
    }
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
