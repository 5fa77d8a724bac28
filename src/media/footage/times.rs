//! When a clip's pictures show, and how long its sound plays.

use std::collections::VecDeque;

use super::container::Container;
use super::probe::{Fields, MovieSource};
use super::tracks::Track;
use crate::cancel::Cancel;
use crate::error::{Error, Result};

/// An encoder may add this many seconds of silence to either end of a sound.
const PADDING: f64 = 0.05;

#[derive(Clone, Copy)]
pub(crate) struct Times {
    pub fps: f64,
    /// Whether every picture comes on a whole frame at that rate.
    pub(super) is_even: bool,
    /// Whether the pictures are stored in the order in which they show.
    pub(super) is_in_order: bool,
    /// Of the clip, on the file's own clock.
    pub start: f64,
    /// How long before that the first picture comes. It is negative if the sound starts first.
    pub(super) lead_in: f64,
    /// The seconds from the start to the last picture, and to the end of the clip.
    pub(super) last_picture: f64,
    pub seconds: f64,
}

impl Times {
    /// They come from the packets, since a screen recorder may write no length, a cut-off file
    /// still claims its whole length, and with B-frames a stream may claim more than it has.
    ///
    /// It also finds which `tracks` have gaps, or were trimmed.
    pub(super) fn read(
        source: &MovieSource,
        stream: &Fields,
        is_interlaced: bool,
        tracks: &mut [&mut Track],
        cancel: &Cancel,
    ) -> Result<Option<Self>> {
        let is_avi = source.container == Container::Avi;
        // An AVI has only the order of decoding.
        let clock = if is_avi { "dts_time" } else { "pts_time" };
        let (mut picture, mut others, mut pace) =
            (Packets::NONE, vec![Packets::NONE; tracks.len()], Pace::default());
        let question = "-show_entries packet=stream_index,pts_time,dts_time,duration_time,flags";
        source.probe(question, cancel, |packet| {
            let index = packet.count("stream_index");
            if index == stream.count("index") {
                picture.add(&packet, clock);
                packet.number("dts_time").into_iter().for_each(|time| pace.add(time));
            } else if let Some(at) = tracks.iter().position(|track| track.index == index) {
                others[at].add(&packet, clock);
            }
        })?;
        let Packets { earliest: [first, second], last, duration, least_step, has_jumped, .. } =
            picture;
        if has_jumped && source.container == Container::MpegTs {
            return Err(Error::input(
                "the movie's clock jumps, as when recordings are joined; mend it with `ffmpeg -i clip.ts -c copy clip.mkv`",
            ));
        }
        let nominal = stream.positive("r_frame_rate").unwrap_or(f64::MAX);
        let average = stream.positive("avg_frame_rate").unwrap_or(30.0);
        let may_count_fields = is_interlaced || least_step * nominal > 1.5;
        let (fps, is_even) =
            if may_count_fields && (nominal / average - 2.0).abs() < 0.002 && average < 30.0 {
                (average, true)
            } else {
                frame_rate(
                    nominal,
                    if pace.highest > 0.0 { pace.highest } else { picture.mean_step().recip() },
                )
            };
        let fps = fps.max(0.01);

        // A muxer may stretch the first picture over the moment that the sound's encoder takes to start.
        let is_known = !is_avi || stream.word("has_b_frames") == "0";
        let stretch = second - first - fps.recip();
        let shown = first + if is_known && (0.005..0.1).contains(&stretch) { stretch } else { 0.0 };
        let (mut start, mut end) = (shown, last + duration.unwrap_or(fps.recip()));
        // Sound or subtitles outside the picture add whole frames.
        let whole = |seconds: f64| {
            if seconds > PADDING { (seconds * fps - 0.01).ceil() / fps } else { 0.0 }
        };
        for (track, packets) in tracks.iter_mut().zip(others) {
            // An MP4 has no gaps, and stretches a packet over one instead.
            track.has_gap = packets.missing > PADDING
                || packets.longest_step > PADDING + 2.0 * packets.mean_step();
            if track.is_text() {
                track.is_trimmed = packets.first_stored < shown - 0.001;
            } else {
                start -= whole(start - packets.earliest[0]);
                track.is_trimmed = packets.first_stored < start - PADDING;
            }
            end += whole(packets.last + packets.duration.unwrap_or(0.0) - end);
        }
        let (lead_in, last_picture, seconds) = (start - first, last - start, end - start);
        Ok((first <= last).then_some(Self {
            fps,
            is_even,
            is_in_order: is_known && !picture.is_reordered,
            start,
            lead_in,
            last_picture,
            seconds,
        }))
    }
}

/// What the packets of one stream have shown so far. Times are in seconds.
#[derive(Clone, Copy)]
struct Packets {
    count: u64,
    /// The time of the first, even if it is not shown.
    first_stored: f64,
    /// When the first two show, and when the last does and for how long.
    earliest: [f64; 2],
    last: f64,
    duration: Option<f64>,
    /// When the latest is decoded, and the steps from one to the next.
    decoded: Option<f64>,
    least_step: f64,
    longest_step: f64,
    /// Between the end of one and the start of the next, in all.
    missing: f64,
    has_jumped: bool,
    is_reordered: bool,
}

impl Packets {
    const NONE: Self = Self {
        count: 0,
        first_stored: f64::MAX,
        earliest: [f64::MAX; 2],
        last: f64::MIN,
        duration: None,
        decoded: None,
        least_step: f64::MAX,
        longest_step: 0.0,
        missing: 0.0,
        has_jumped: false,
        is_reordered: false,
    };

    fn add(&mut self, packet: &Fields, clock: &str) {
        if let Some(decoded) = packet.number("dts_time")
            && let Some(before) = self.decoded.replace(decoded)
        {
            // ffmpeg too takes a gap of ten seconds for a new clock.
            let longest = 10.0 + packet.positive("duration_time").unwrap_or(0.0);
            self.has_jumped |= !(-0.1..longest).contains(&(decoded - before));
            self.least_step = self.least_step.min(decoded - before);
            self.longest_step = self.longest_step.max(decoded - before);
            // Matroska rounds times to a millisecond.
            self.missing += self
                .duration
                .map(|lasted| decoded - before - lasted)
                .filter(|&gap| gap > 0.003)
                .unwrap_or(0.0);
        }
        self.first_stored = self.first_stored.min(packet.number(clock).unwrap_or(f64::MAX));
        let is_shown = !packet.word("flags").contains('D');
        let Some(time) = packet.number(clock).filter(|_| is_shown) else { return };
        let [first, second] = self.earliest;
        self.count += 1;
        self.is_reordered |= time < self.last;
        self.earliest = [first.min(time), second.min(first.max(time))];
        if time > self.last {
            (self.last, self.duration) = (time, packet.positive("duration_time"));
        }
    }

    /// It is infinite unless there are two.
    fn mean_step(&self) -> f64 {
        let span = self.last - self.earliest[0];
        if span > 0.0 { span / (self.count - 1) as f64 } else { f64::INFINITY }
    }
}

/// Finds the highest rate that pictures keep up for half a second.
#[derive(Default)]
struct Pace {
    /// The latest pictures, each with the rate over the tenth of a second before it.
    recent: VecDeque<(f64, f64)>,
    highest: f64,
}

impl Pace {
    fn add(&mut self, time: f64) {
        let earlier =
            (1..).zip(self.recent.iter().rev()).find(|(_, earlier)| time - earlier.0 > 0.099);
        let rate = earlier.map_or(0.0, |(steps, earlier)| f64::from(steps) / (time - earlier.0));
        self.recent.push_back((time, rate));
        while self.recent.len() > 1000
            || self.recent.get(1).is_some_and(|second| time - second.0 > 0.399)
        {
            self.recent.pop_front();
        }
        self.highest =
            self.recent.iter().fold(rate, |least, one| least.min(one.1)).max(self.highest);
    }
}

/// The rate, and whether it is the clip's own.
///
/// `nominal` is the least rate at which the first few frames are all on time. For an unevenly timed
/// clip it may be in the thousands. `highest` is measured, and jitter lowers it.
fn frame_rate(nominal: f64, highest: f64) -> (f64, bool) {
    const USUAL: [f64; 10] = [15.0, 24.0, 25.0, 30.0, 50.0, 60.0, 90.0, 100.0, 120.0, 240.0];
    let is_meant = |rate: f64| (0.85..1.02).contains(&(highest / rate));
    if is_meant(nominal) || (highest < nominal && nominal <= 60.0) {
        return (nominal, true);
    }
    let rate = USUAL.into_iter().find(|&rate| is_meant(rate)).unwrap_or(highest.ceil());
    // A screen recorder may write a frame only when something moves, and the frost needs more.
    (if nominal > 60.0 && rate < USUAL[0] { 30.0 } else { rate }, false)
}
