//! Asks ffprobe about a movie, in its `flat` format, which escapes what the file itself says.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::container::Container;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::media::ffmpeg::Invocation;

/// A movie in a local file.
#[derive(Clone)]
pub(super) struct MovieSource {
    pub path: PathBuf,
    pub container: Container,
}

/// The fields of one stream, packet or frame. Those of its side data go by their own names.
#[derive(Default)]
pub(super) struct Fields(HashMap<String, String>);

impl MovieSource {
    /// ffmpeg would pick a demuxer by the content, and a playlist could then open other files.
    pub fn as_input(&self, invocation: Invocation) -> Invocation {
        let demuxer = self.container.demuxer();
        invocation.words(&format!("-protocol_whitelist file -f {demuxer} -i")).file(&self.path)
    }

    /// Hands over each stream, packet or frame that the question shows, so that none need be kept.
    pub fn probe(
        &self,
        question: &str,
        cancel: &Cancel,
        mut visit: impl FnMut(Fields),
    ) -> Result<()> {
        let ffprobe =
            self.as_input(Invocation::of("ffprobe").words("-v error -of flat").words(question));
        let mut sections = BTreeMap::<u64, Fields>::new();
        let answer = ffprobe.ask(cancel, |line| {
            let Some((number, key, value)) = parse_line(line) else { return };
            // There may be several kinds of side data.
            let is_list = key == "side_data_type";
            let field = sections.entry(number).or_default().0.entry(key).or_default();
            *field = if is_list { format!("{field},{value}") } else { value.into() };
            if sections.len() > 1 {
                sections.pop_first().into_iter().for_each(|(_, fields)| visit(fields));
            }
        })?;
        sections.into_values().for_each(visit);
        let is_cut_off = |complaints: &str| {
            ["partial file", "ended prematurely"].iter().any(|sign| complaints.contains(sign))
        };
        match answer {
            Ok(complaints) if is_cut_off(&complaints) => Err(cut_off(&complaints)),
            Ok(_) => Ok(()),
            Err(fault) => Err(Error::input(format!("the movie is damaged: {fault}"))),
        }
    }
}

/// The comment of a movie, if the file starts as one does.
pub(crate) fn read_comment(path: &Path, start: &[u8]) -> Result<Option<String>> {
    let Ok(Some(container)) = Container::of(start) else { return Ok(None) };
    let question =
        Invocation::of("ffprobe").words("-v error -of flat -show_entries format_tags=comment");
    let mut comment = None;
    let answer = MovieSource { path: path.into(), container }.as_input(question).ask(
        &Cancel::default(),
        |line| {
            comment =
                line.split_once("=\"").and_then(|(_, text)| text.strip_suffix('"')).map(unescaped);
        },
    )?;
    answer.map(|_| comment).map_err(Error::input)
}

fn unescaped(text: &str) -> String {
    let parts = text
        .split(r"\\")
        .map(|part| part.replace(r"\n", "\n").replace(r"\r", "\r").replace('\\', ""));
    Vec::from_iter(parts).join(r"\")
}

pub(super) fn cut_off(complaints: &str) -> Error {
    Error::input(format!("the movie is damaged: it is cut off{complaints}"))
}

/// From `streams.stream.0.tags.language="eng"` to `(0, "tags.language", "eng")`.
fn parse_line(line: &str) -> Option<(u64, String, &str)> {
    let (path, value) = line.split_once('=')?;
    // The whole file's fields come last, and have no number.
    let path = path.replacen("format.", &format!("..{}.", u32::MAX), 1);
    let mut path = path.splitn(4, '.').skip(2);
    let number = path.next()?.parse().ok()?;
    let key = path.next()?;
    let key = if key.starts_with("side_data_list.") { key.rsplit('.').next()? } else { key };
    Some((number, key.to_ascii_lowercase(), value.trim_matches('"')))
}

impl Fields {
    pub fn word(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    /// A number or a ratio.
    pub fn number(&self, key: &str) -> Option<f64> {
        let (above, below) = self.word(key).split_once(['/', ':']).unwrap_or((self.word(key), "1"));
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?)
            .filter(|number| number.is_finite())
    }

    pub fn count(&self, key: &str) -> usize {
        self.number(key).unwrap_or(0.0) as usize
    }

    pub fn positive(&self, key: &str) -> Option<f64> {
        self.number(key).filter(|&number| number > 0.0)
    }
}
