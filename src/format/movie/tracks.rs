//! Carries all of a clip but its picture into a movie, by copying wherever it can.

use super::codec::require;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::media::ffmpeg::Invocation;
use crate::media::footage::{Footage, Track};
use crate::timeline::Timeline;

/// What a container does with sound and subtitles.
pub(super) struct TrackCodecs {
    /// The codecs that players take in it.
    copied: &'static str,
    /// Whether it can hide the start of a track.
    has_edit_list: bool,
    /// For other sound.
    encoder: &'static str,
    /// For each channel. PCM has no rate to choose, and holds any channels as they are.
    kilobits: Option<usize>,
    /// The one layout of `LAYOUTS` that the encoder lacks.
    lacked_layout: &'static str,
    subtitles: &'static str,
}

pub(super) const MOV: TrackCodecs = TrackCodecs {
    copied: "aac alac ac3 eac3 mp3 pcm_u8 pcm_s16le pcm_s16be pcm_s24le pcm_s24be pcm_s32le pcm_s32be pcm_f32le pcm_f32be",
    has_edit_list: true,
    encoder: "pcm_s24le",
    kilobits: None,
    lacked_layout: "",
    subtitles: "mov_text",
};
pub(super) const MP4: TrackCodecs = TrackCodecs {
    copied: "aac alac ac3 eac3 mp3",
    has_edit_list: true,
    encoder: "aac",
    kilobits: Some(128),
    lacked_layout: "6.1",
    subtitles: "mov_text",
};
/// Vorbis is not copied, since its tags are part of its stream.
pub(super) const WEBM: TrackCodecs = TrackCodecs {
    copied: "opus",
    has_edit_list: false,
    encoder: "libopus",
    kilobits: Some(96),
    lacked_layout: "4.0",
    subtitles: "webvtt",
};

/// The layouts that are encoded, each with those for which it has every speaker. ffmpeg's own nearest
/// would drop some.
const LAYOUTS: [(&str, &str); 6] = [
    ("3.0", "3.0"),
    ("4.0", "4.0 3.0(back)"),
    ("5.0", "5.0 5.0(side) quad quad(side)"),
    ("5.1", "5.1 5.1(side) 2.1 3.1"),
    ("6.1", "6.1 6.0 4.0 4.1 3.0(back)"),
    ("7.1", "7.1 7.0"),
];

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

fn labels(kind: char, number: usize, Track { language, marks, .. }: &Track) -> String {
    format!("-metadata:s:{kind}:{number} language={language} -disposition:{kind}:{number} {marks}")
}

impl TrackCodecs {
    fn copies(&self, track: &Track) -> bool {
        let is_odd_mp3 = track.codec == "mp3" && track.sample_rate < 16_000;
        // Players close a gap, so it has to be filled with silence.
        let needs_editing = track.has_gap || (track.is_trimmed && !self.has_edit_list);
        lists(self.copied, &track.codec) && !is_odd_mp3 && !needs_editing
    }

    /// The filter that gives each channel a speaker, if there are enough.
    fn speakers(&self, Track { layout, channels, .. }: &Track) -> Option<String> {
        let mut known = LAYOUTS.into_iter().filter(|known| known.0 != self.lacked_layout);
        if self.kilobits.is_none() {
            return Some("anull".into());
        } else if let Some((room, _)) = known.find(|known| lists(known.1, layout)) {
            return Some(format!("aformat=channel_layouts={room}"));
        }
        // Any other may be a set of microphones, so none goes to the fourth speaker of 7.1, the subwoofer.
        let room =
            ["mono", "stereo", "3.0", "5.0", "5.0", "7.1", "7.1"].get(channels.checked_sub(1)?)?;
        let speaker = |channel| if channel == 3 && *channels > 5 { *channels } else { channel };
        // With gains of exactly 1, ffmpeg 5.1 goes by the layout that it guessed, and drops a channel.
        let routes =
            (0..*channels).map(|channel| format!("|c{}=0.9999*c{channel}", speaker(channel)));
        Some(format!("pan={room}{}", String::from_iter(routes)))
    }

    /// Fails unless every track of sound can be carried.
    pub fn require(&self, footage: &Footage, cancel: &Cancel) -> Result<()> {
        let mut encoded = footage.facts.sound.iter().filter(|track| !self.copies(track));
        if let Some(Track { channels, .. }) =
            encoded.clone().find(|track| self.speakers(track).is_none())
        {
            let fault = format!(
                "its {channels} channels of sound do not fit this kind of movie; write a .mov"
            );
            return Err(Error::input(fault).in_input(&footage.name()));
        }
        encoded
            .next()
            .map_or(Ok(()), |_| require("the clip's sound", self.encoder, "a .mov", cancel))
    }

    /// Adds the footage as further inputs, after the frames, and maps them all.
    ///
    /// A tag can name a person, a place or a device, so only languages and chapters' titles are kept.
    pub fn carry(
        &self,
        footage: &Footage,
        timeline: Timeline,
        mut ffmpeg: Invocation,
    ) -> Invocation {
        let facts = &footage.facts;
        // Subtitles have an input of their own, or looking for the next would read the sound far ahead.
        for _ in 0..1 + usize::from(!facts.subtitles.is_empty()) {
            // Unless told, ffmpeg takes the third of three microphones for a subwoofer.
            ffmpeg = footage.as_input(
                ffmpeg.words(&format!("-guess_layout_max 2 -itsoffset {:.6}", -facts.times.start)),
            );
        }
        let mut options =
            String::from("-map 0:v -map_chapters 1 -map_metadata:g -1 -map_metadata:s -1");
        for (number, track @ Track { index, .. }) in facts.sound.iter().enumerate() {
            options += &format!(" -map 1:{index} {} -c:a:{number} ", labels('a', number, track));
            match self.speakers(track).filter(|_| !self.copies(track)) {
                Some(speakers) => {
                    options += &format!(
                        "{} -filter:a:{number} {speakers},aresample=async=1:min_hard_comp=0.01:first_pts=0",
                        self.encoder
                    );
                    options.extend(
                        self.kilobits.map(|each| {
                            format!(" -b:a:{number} {}k", each * track.channels.max(2))
                        }),
                    );
                }
                None => options += "copy",
            }
        }
        for (number, track @ Track { index, codec, .. }) in facts.subtitles.iter().enumerate() {
            let codec = if codec == self.subtitles { "copy" } else { self.subtitles };
            options +=
                &format!(" -map 2:{index} {} -c:s:{number} {codec}", labels('s', number, track));
        }
        // A cue from before the start would push everything else back.
        if facts.subtitles.iter().any(|track| track.is_trimmed) {
            options += " -ss 0";
        }
        options.extend(facts.timecode.map(|timecode| {
            format!(" -timecode {}", timecode.text(facts.times.fps, timeline.fps()))
        }));
        let cut = timeline
            .seconds()
            .filter(|&film| timeline.unequal_clip().is_some_and(|clip| film < clip));
        options.extend(cut.map(|seconds| format!(" -t {seconds:.6}")));
        ffmpeg.words(&options)
    }
}
