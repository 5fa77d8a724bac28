//! When a clip's pictures show.

use super::container::Container;
use super::probe::{Fields, Source};
use crate::cancel::Cancel;
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub(crate) struct Times {
    pub fps: f64,
    /// Whether every picture comes on a whole frame at that rate.
    pub(super) is_even: bool,
    /// Of the first picture, on the file's own clock.
    pub start: f64,
    /// How long before that an AVI has its first picture.
    pub(super) lead_in: f64,
    /// The seconds from the start to the last picture, and to its end.
    pub(super) last_picture: f64,
    pub seconds: f64,
}

impl Times {
    /// They come from the packets, since a screen recorder may write no length, a cut-off file
    /// still claims its whole length, and with B-frames a stream may claim more than it has.
    pub(super) fn read(source: &Source, stream: &Fields, cancel: &Cancel) -> Result<Option<Self>> {
        let (fps, is_even) =
            frame_rate(stream.positive("r_frame_rate"), stream.positive("avg_frame_rate"));
        let question = format!(
            "-select_streams {} -show_entries packet=pts_time,dts_time,duration_time,flags",
            stream.word("index")
        );
        // An AVI has only the order of decoding.
        let clock = if source.container == Container::Avi { "dts_time" } else { "pts_time" };
        let (mut start, mut last, mut duration) = (f64::MAX, f64::MIN, 0.0);
        let (mut first_step, mut has_jumped) = (None, false);
        source.probe(&question, cancel, |packet| {
            let is_shown = !packet.word("flags").contains('D');
            let Some(time) = packet.number(clock).filter(|_| is_shown) else { return };
            // ffmpeg's own test of whether a transport stream's clock was reset.
            has_jumped |= start <= last && !(-1.0..10.0).contains(&(time - last));
            first_step = first_step.or((start <= last).then_some(time - last));
            start = start.min(time);
            if time > last {
                (last, duration) = (time, packet.positive("duration_time").unwrap_or(fps.recip()));
            }
        })?;
        if has_jumped && source.container == Container::MpegTs {
            return Err(Error::input(
                "the movie's clock jumps, as when recordings are joined; mend it with `ffmpeg -i clip.ts -c copy clip.mkv`",
            ));
        }
        // An AVI cannot start late, so ffmpeg repeats its first picture while the sound's encoder starts.
        let is_padded = source.container == Container::Avi && stream.word("has_b_frames") == "0";
        let padding = first_step.filter(|_| is_padded).map(|step| step - fps.recip());
        let lead_in = padding.filter(|seconds| (0.0..0.1).contains(seconds)).unwrap_or(0.0);
        let (start, last_picture) = (start + lead_in, last - start - lead_in);
        let seconds = last_picture + duration;
        Ok((last_picture >= 0.0).then_some(Self {
            fps,
            is_even,
            start,
            lead_in,
            last_picture,
            seconds,
        }))
    }
}

/// The rate, and whether it is the clip's own.
///
/// `nominal` is the least rate at which every frame is on time. For an unevenly timed clip it may be
/// in the thousands, and for an interlaced one it counts fields.
fn frame_rate(nominal: Option<f64>, average: Option<f64>) -> (f64, bool) {
    let is_near = |one: f64, other: f64, share: f64| (one / other - 1.0).abs() < share;
    match (nominal.unwrap_or(f64::MAX), average.unwrap_or(30.0)) {
        (nominal, average) if is_near(nominal, 2.0 * average, 0.001) && average < 30.0 => {
            (average.max(0.01), true)
        }
        (nominal, average)
            if nominal <= 60.0 || (nominal <= 240.0 && is_near(nominal, average, 0.1)) =>
        {
            (nominal.max(0.01), true)
        }
        (_, average) if average > 33.0 => (60.0, false),
        _ => (30.0, false),
    }
}
