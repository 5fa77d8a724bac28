//! A movie's streams other than its picture.

use super::probe::Fields;

/// A stream of sound or of subtitles.
#[derive(Clone)]
pub(crate) struct Track {
    pub index: usize,
    /// ffmpeg's names.
    pub codec: String,
    pub layout: String,
    pub channels: usize,
    pub sample_rate: usize,
    /// An ISO 639 code.
    pub language: String,
    /// Whether some of its sound is missing, as when a recorder stalls.
    pub has_gap: bool,
    /// Whether the file holds some of it from before the clip starts, as one that was trimmed does.
    pub is_trimmed: bool,
    /// As ffmpeg writes them.
    pub marks: &'static str,
}

impl Track {
    pub(super) fn of(stream: &Fields) -> Self {
        // The tag can hold any text, and only a code may reach a film.
        let is_code = |code: &&str| {
            (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        let language = stream.word("tags.language").split('-').next().filter(is_code);
        Self {
            index: stream.count("index"),
            codec: stream.word("codec_name").into(),
            layout: stream.word("channel_layout").into(),
            channels: stream.count("channels"),
            language: language.unwrap_or("und").into(),
            has_gap: false,
            is_trimmed: false,
            sample_rate: stream.count("sample_rate"),
            marks: ["0", "default", "forced", "default+forced"][(stream
                .count("disposition.default")
                + 2 * stream.count("disposition.forced"))
                % 4],
        }
    }

    pub(super) fn is_text(&self) -> bool {
        ["mov_text", "subrip", "webvtt", "ass", "ssa", "text", "eia_608"].contains(&&*self.codec)
    }
}

/// The time of a clip's first frame, as an editor counts it.
#[derive(Clone, Copy)]
pub(crate) struct Timecode {
    /// Hours, minutes, seconds and frames.
    parts: [u16; 4],
    drops_frames: bool,
}

impl Timecode {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let parts: Option<Vec<u16>> =
            text.split([':', ';', '.']).map(|part| part.parse().ok()).collect();
        Some(Self { parts: parts?.try_into().ok()?, drops_frames: text.contains([';', '.']) })
    }

    pub fn text(self, clip_fps: f64, film_fps: f64) -> String {
        let [hours, minutes, seconds, frames] = self.parts;
        let separator =
            if self.drops_frames && [30.0, 60.0].contains(&film_fps.round()) { ';' } else { ':' };
        format!(
            "{hours:02}:{minutes:02}:{seconds:02}{separator}{:02}",
            (f64::from(frames) * film_fps.round() / clip_fps.round().max(1.0)) as u16
        )
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_timecode_counts_the_films_frames() {
        let timecode = super::Timecode::parse("01:00:00;29").unwrap();
        let texts = [29.97, 59.94, 25.0].map(|fps| timecode.text(30_000.0 / 1001.0, fps));
        assert_eq!(texts, ["01:00:00;29", "01:00:00;58", "01:00:00:24"]);
    }
}
