//! From an output as the caller gave it to a sink.

use std::io;
use std::path::{Path, PathBuf, is_separator};

use crate::error::{Error, Result};
use crate::film::{Needs, Pass, Products};
use crate::format::gif::{self, GifSink};
use crate::format::terminal::Player;
use crate::format::text::TextFrames;
use crate::format::webp::{Rewritable, WebPSink};
use crate::format::{self, Callback, Format, Sink};
use crate::options::{FrameCallback, Options, Output, SharedWriter, Target, Terminal};
use crate::staging::{Place, Sequence, Staging};

pub(super) enum Destination<'a> {
    Disk(Format, Place),
    Text(SharedWriter),
    Terminal(SharedWriter, Terminal),
    Frames(FrameCallback),
    Gif(gif::Writer<'a>),
    WebP(Box<dyn Rewritable + 'a>),
}

impl<'a> Destination<'a> {
    pub fn of_all(options: &Options) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for Output(target) in options.outputs.iter().cloned() {
            match target {
                Target::Path(path) => all.push(Self::named(path, options)?),
                Target::Stats(path) => all.push(Self::stats(path)?),
                Target::Maps(folder) if folder.as_os_str().is_empty() => {
                    return Err(Error::options("--maps: name a folder, such as maps"));
                }
                Target::Maps(folder) => all.extend(format::MAPS.map(|(name, write)| {
                    Self::Disk(
                        Format::End(Products::MAPS, write),
                        Place::InFolder(folder.join(name)),
                    )
                })),
                Target::Text(writer) => all.push(Self::Text(writer)),
                Target::Terminal(writer, terminal) => all.push(Self::Terminal(writer, terminal)),
                Target::Frames(callback) => all.push(Self::Frames(callback)),
            }
        }
        Ok(all)
    }

    fn named(path: PathBuf, options: &Options) -> Result<Self> {
        let ends_in =
            |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        if names_folder(&path) {
            return Ok(Self::Disk(
                Format::NumberedPngs,
                Place::Sequence(Sequence::in_folder(path)),
            ));
        } else if ends_in("png")
            && let Some(sequence) = Sequence::from_pattern(&path)?
        {
            return Ok(Self::Disk(Format::NumberedPngs, Place::Sequence(sequence)));
        }
        match format::BY_EXTENSION.into_iter().find(|&(extension, _)| ends_in(extension)) {
            Some((_, format)) => Ok(Self::Disk(format, Place::File(path))),
            None => Err(Error::options(format!(
                "--out {}: end the name in .{}, or in / for a folder of PNGs",
                path.display(),
                Vec::from_iter(
                    format::BY_EXTENSION
                        .into_iter()
                        .filter(|(_, format)| format.check_options(options).is_ok())
                        .map(|(extension, _)| extension)
                )
                .join(", .")
            ))),
        }
    }

    fn stats(path: PathBuf) -> Result<Self> {
        let is_plot =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        if names_folder(&path) || names_picture(&path) || path.as_os_str().is_empty() {
            return Err(Error::options(format!(
                "--stats {}: name a table such as stats.csv, or a plot such as stats.svg; for pictures use --out",
                path.display()
            )));
        }
        Ok(Self::Disk(if is_plot { Format::Plot } else { Format::Stats }, Place::File(path)))
    }

    /// None for the streams that no file name could ask for.
    pub fn format(&self) -> Option<Format> {
        match self {
            Self::Disk(format, _) => Some(*format),
            Self::Gif(_) => Some(Format::Gif),
            Self::WebP(_) => Some(Format::WebP),
            _ => None,
        }
    }

    pub fn needs(&self) -> Needs {
        match self {
            Self::Disk(format, _) => format.needs(),
            Self::Text(_) => Needs::each(Products::GRID),
            Self::Terminal(..) => Needs::each(Products::CHARACTERS),
            _ => Needs::each(Products::PICTURE),
        }
    }

    /// With the flag that asks for it.
    pub fn place(&self) -> Option<(&'static str, &Place)> {
        match self {
            Self::Disk(Format::Stats | Format::Plot, place) => Some(("--stats", place)),
            Self::Disk(_, place @ Place::InFolder(_)) => Some(("--maps", place)),
            Self::Disk(_, place) => Some(("--out", place)),
            _ => None,
        }
    }

    /// What messages call it.
    pub fn name(&self) -> PathBuf {
        match self {
            Self::Disk(_, place) => place.name().into(),
            Self::Gif(_) => "the GIF".into(),
            Self::WebP(_) => "the WebP".into(),
            _ => "the text frames".into(),
        }
    }

    pub fn open(self, pass: Pass<'a>, staging: &Staging) -> io::Result<Box<dyn Sink + 'a>> {
        Ok(match self {
            Self::Disk(format, place) => format.open(staging.reserved(&place), pass)?,
            Self::Text(writer) => Box::new(TextFrames::new(writer)),
            Self::Terminal(writer, terminal) => Box::new(Player::new(writer, terminal, pass)),
            Self::Frames(on_frame) => Box::new(Callback { on_frame, fps: pass.timeline.fps() }),
            Self::Gif(writer) => Box::new(GifSink::new(writer, pass)),
            Self::WebP(writer) => Box::new(WebPSink::new(writer, pass)?),
        })
    }
}

fn names_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(is_separator) || path.is_dir()
}

/// Or a movie, but for an SVG.
fn names_picture(path: &Path) -> bool {
    const OTHERS: &str = "svgz pdf psd heic heif jxl dng mov mp4 m4v webm mkv avi ts mts m2ts mpg mpeg mxf wmv flv ogv";
    let extension = path.extension().unwrap_or_default();
    image::ImageFormat::from_extension(extension).is_some()
        || OTHERS.split(' ').any(|other| extension.eq_ignore_ascii_case(other))
}
