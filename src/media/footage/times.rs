//! When a clip's pictures show.

use super::container::Container;
use super::probe::{Fields, MovieSource};
use crate::cancel::Cancel;
use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub(crate) struct Times {
    pub fps: f64,
    /// Whether every picture comes on a whole frame at that rate.
    pub(super) is_even: bool,
    /// Of the first picture, on the file's own clock.
    pub start: f64,
    /// How much of the first picture comes before that, and is left out.
    pub(super) lead_in: f64,
    /// The seconds from the start to the last picture, and to its end.
    pub(super) last_picture: f64,
    pub seconds: f64,
}

impl Times {
    /// They come from the packets, since a screen recorder may write no length, a cut-off file
    /// still claims its whole length, and with B-frames a stream may claim more than it has.
    pub(super) fn read(
        source: &MovieSource,
        stream: &Fields,
        is_interlaced: bool,
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        let question = format!(
            "-select_streams {} -show_entries packet=pts_time,dts_time,duration_time,flags",
            stream.word("index")
        );
        let is_avi = source.container == Container::Avi;
        let mut packets = Packets::NONE;
        // An AVI has only the order of decoding.
        source.probe(&question, cancel, |packet| {
            packets.add(&packet, if is_avi { "dts_time" } else { "pts_time" })
        })?;
        let Packets { earliest: [first, second], last, duration, least_step, has_jumped, .. } =
            packets;
        if has_jumped && source.container == Container::MpegTs {
            return Err(Error::input(
                "the movie's clock jumps, as when recordings are joined; mend it with `ffmpeg -i clip.ts -c copy clip.mkv`",
            ));
        }
        let nominal = stream.positive("r_frame_rate").unwrap_or(f64::MAX);
        let may_count_fields = is_interlaced || least_step * nominal > 1.5;
        let (fps, is_even) = frame_rate(
            nominal,
            stream.positive("avg_frame_rate").unwrap_or(30.0),
            may_count_fields,
        );

        // A muxer may stretch the first picture over the moment that the sound's encoder takes to start.
        let is_known = !is_avi || stream.word("has_b_frames") == "0";
        let stretch = second - first - fps.recip();
        let lead_in = if is_known && (0.005..0.1).contains(&stretch) { stretch } else { 0.0 };
        let start = first + lead_in;
        let last_picture = last - start;
        let seconds = last_picture + duration.unwrap_or(fps.recip());
        Ok((first <= last).then_some(Self { fps, is_even, start, lead_in, last_picture, seconds }))
    }
}

/// What the packets so far have shown. Times are in seconds.
struct Packets {
    /// When the first two pictures show, and when the last does and for how long.
    earliest: [f64; 2],
    last: f64,
    duration: Option<f64>,
    /// When the latest packet is decoded, and the least step from one to the next.
    decoded: Option<f64>,
    least_step: f64,
    has_jumped: bool,
}

impl Packets {
    const NONE: Self = Self {
        earliest: [f64::MAX; 2],
        last: f64::MIN,
        duration: None,
        decoded: None,
        least_step: f64::MAX,
        has_jumped: false,
    };

    fn add(&mut self, packet: &Fields, clock: &str) {
        if let Some(decoded) = packet.number("dts_time")
            && let Some(before) = self.decoded.replace(decoded)
        {
            // ffmpeg too takes a gap of ten seconds for a new clock.
            let longest = 10.0 + packet.positive("duration_time").unwrap_or(0.0);
            self.has_jumped |= !(-0.1..longest).contains(&(decoded - before));
            self.least_step = self.least_step.min(decoded - before);
        }
        let is_shown = !packet.word("flags").contains('D');
        let Some(time) = packet.number(clock).filter(|_| is_shown) else { return };
        let [first, second] = self.earliest;
        self.earliest = [first.min(time), second.min(first.max(time))];
        if time > self.last {
            (self.last, self.duration) = (time, packet.positive("duration_time"));
        }
    }
}

/// The rate, and whether it is the clip's own.
///
/// `nominal` is the least rate at which every frame is on time. For an unevenly timed clip it may be
/// in the thousands, and for an interlaced one it counts fields.
fn frame_rate(nominal: f64, average: f64, may_count_fields: bool) -> (f64, bool) {
    let is_near = |one: f64, other: f64, share: f64| (one / other - 1.0).abs() < share;
    if may_count_fields && is_near(nominal, 2.0 * average, 0.001) && average < 30.0 {
        (average.max(0.01), true)
    } else if nominal <= 60.0 || (nominal <= 240.0 && is_near(nominal, average, 0.1)) {
        (nominal.max(0.01), true)
    } else {
        (if average > 33.0 { 60.0 } else { 30.0 }, false)
    }
}
