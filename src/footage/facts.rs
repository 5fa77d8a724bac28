//! What ffprobe says of a movie.

use std::collections::HashMap;

use crate::error::{Error, Result};
use crate::grid::{MAX_PICTURE_SIDE, Size};

/// The length comes from the packets, since a screen recorder may write no other, and a cut-off
/// file still claims its whole length. `V` leaves out cover pictures.
pub(super) const QUESTION: &str = "-v error -select_streams V:0 -of compact -show_entries \
    packet=pts_time,duration_time,flags:format=start_time:stream_side_data=rotation:stream=width,height,\
    sample_aspect_ratio,r_frame_rate,avg_frame_rate,start_time,color_space,color_transfer,color_primaries";

#[derive(Clone)]
pub(crate) struct Facts {
    /// As it is shown: turned, and with square pixels.
    pub size: Size,
    pub(super) is_rotated: bool,
    pub fps: f64,
    pub seconds: f64,
    /// How long after the file starts its first picture does.
    pub(super) lead_in: f64,
    /// The name of its matrix for ffmpeg's scaler, and that matrix's weights of red and blue.
    pub(super) matrix: (&'static str, [f64; 2]),
    pub is_hdr: bool,
    /// What a movie must be tagged with for a player to show these pixels as it shows the footage.
    pub primaries: &'static str,
    pub transfer: &'static str,
}

/// The fields of some lines such as `stream|width=640|height=360`.
struct Fields<'a>(HashMap<&'a str, &'a str>);

impl<'a> Fields<'a> {
    fn of(lines: &'a str) -> Self {
        let fields = lines.split(['|', '\n', '\r']).filter_map(|field| field.split_once('='));
        // Newer versions put a section's name before the key of its side data.
        Self(fields.map(|(key, value)| (key.rsplit(':').next().unwrap_or(key), value)).collect())
    }

    fn word(&self, key: &str) -> &'a str {
        self.0.get(key).copied().unwrap_or_default()
    }

    /// A number or a ratio.
    fn number(&self, key: &str) -> Option<f64> {
        let (above, below) = self.word(key).split_once(['/', ':']).unwrap_or((self.word(key), "1"));
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
            .filter(|number| number.is_finite())
    }

    fn positive(&self, key: &str) -> Option<f64> {
        self.number(key).filter(|&number| number > 0.0)
    }
}

impl Facts {
    pub(super) fn read(report: &str, complaints: &str) -> Result<Self> {
        if ["partial file", "ended prematurely"].iter().any(|sign| complaints.contains(sign)) {
            return Err(Error::input(format!("the movie is damaged: it is cut off{complaints}")));
        }
        let no_pictures =
            || Error::input("the movie has no pictures; give a clip that has, or a still picture");
        let (packets, rest) = report.split_once("stream|").ok_or_else(no_pictures)?;
        let (stream, format) = rest.split_once("format|").unwrap_or((rest, ""));
        let (stream, format) = (Fields::of(stream), Fields::of(format));
        let (width, height) =
            stream.positive("width").zip(stream.positive("height")).ok_or_else(no_pictures)?;
        if width.max(height) > MAX_PICTURE_SIDE as f64 {
            return Err(Error::input(format!(
                "the movie is past the limit of {MAX_PICTURE_SIDE} pixels a side; scale it down"
            )));
        }

        let fps = frame_rate(stream.positive("r_frame_rate"), stream.positive("avg_frame_rate"));
        let shown = packets
            .split("packet|")
            .skip(1)
            .map(Fields::of)
            .filter(|packet| !packet.word("flags").contains('D'));
        let ends = shown.filter_map(|packet| {
            Some(
                packet.number("pts_time")?
                    + packet.positive("duration_time").unwrap_or(fps.recip()),
            )
        });
        let (start, end) = (
            stream.number("start_time").unwrap_or(0.0),
            ends.reduce(f64::max).ok_or_else(no_pictures)?,
        );

        let wide = (width * stream.positive("sample_aspect_ratio").unwrap_or(1.0))
            .round()
            .clamp(1.0, 1e6) as usize;
        let is_turned =
            stream.number("rotation").is_some_and(|degrees| (degrees / 90.0).round() % 2.0 != 0.0);
        let size = if is_turned {
            Size { width: height as usize, height: wide }
        } else {
            Size { width: wide, height: height as usize }
        };
        let is_hdr = ["smpte2084", "arib-std-b67"].contains(&stream.word("color_transfer"));
        let tag = |key: &str, known: &[&'static str]| {
            known
                .iter()
                .find(|&&name| name == stream.word(key) && !is_hdr)
                .map_or("bt709", |name| name)
        };
        Ok(Self {
            size,
            is_rotated: stream.number("rotation").is_some_and(|degrees| degrees != 0.0),
            fps,
            seconds: end - start,
            lead_in: (start - format.number("start_time").unwrap_or(start)).max(0.0),
            matrix: matrix(
                stream.word("color_space"),
                width.max(height) >= 1280.0 || width.min(height) > 576.0,
            ),
            is_hdr,
            primaries: tag("color_primaries", &["bt470bg", "smpte170m", "bt2020", "smpte432"]),
            transfer: tag("color_transfer", &["smpte170m", "iec61966-2-1", "bt2020-10"]),
        })
    }
}

/// `nominal` is the least rate at which every frame is on time. For an unevenly timed clip it may be
/// in the thousands, and for an interlaced one it counts fields.
fn frame_rate(nominal: Option<f64>, average: Option<f64>) -> f64 {
    let is_near = |one: f64, other: f64, share: f64| (one / other - 1.0).abs() < share;
    match (nominal.unwrap_or(f64::MAX), average.unwrap_or(30.0)) {
        (nominal, average) if is_near(nominal, 2.0 * average, 0.001) && average < 30.0 => average,
        (nominal, average)
            if nominal <= 60.0 || (nominal <= 240.0 && is_near(nominal, average, 0.1)) =>
        {
            nominal.max(0.01)
        }
        (_, average) if average > 33.0 => 60.0,
        _ => 30.0,
    }
}

pub(super) const BT709: (&str, [f64; 2]) = ("bt709", [0.2126, 0.0722]);

/// Players take untagged high definition for BT.709, though ffmpeg does not.
fn matrix(tag: &str, is_high_definition: bool) -> (&'static str, [f64; 2]) {
    const BT601: (&str, [f64; 2]) = ("bt601", [0.299, 0.114]);
    match tag {
        "bt470bg" | "smpte170m" | "fcc" => BT601,
        "bt2020nc" | "bt2020c" => ("bt2020", [0.2627, 0.0593]),
        "bt709" | "smpte240m" => BT709,
        _ if is_high_definition => BT709,
        _ => BT601,
    }
}
