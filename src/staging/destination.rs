//! What an output's name asks for.

use std::path::{Path, PathBuf, is_separator};

use super::sequence::Sequence;
use super::{Output, Screen, Target, Writer};
use crate::error::{Error, Result};
use crate::model::Needs;

pub(crate) enum Destination {
    File(Format, PathBuf),
    Sequence(Sequence),
    Text(Writer),
    Terminal(Writer, Screen),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Gif,
    Movie(Container),
    Png,
    Text,
    Rle,
    Stats,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Container {
    Mov,
    Mp4,
    Webm,
}

impl Destination {
    pub fn of(output: Output) -> Result<Self> {
        match output.0 {
            Target::Path(path) => Self::named(path),
            Target::Stats(path) if names_folder(&path) || path.as_os_str().is_empty() => {
                Err(Error::options(format!(
                    "--stats {}: name a file, such as stats.csv",
                    path.display()
                )))
            }
            Target::Stats(path) => Ok(Self::File(Format::Stats, path)),
            Target::Text(writer) => Ok(Self::Text(writer)),
            Target::Terminal(writer, screen) => Ok(Self::Terminal(writer, screen)),
        }
    }

    fn named(path: PathBuf) -> Result<Self> {
        if names_folder(&path) {
            return Ok(Self::Sequence(Sequence::in_folder(path)));
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let format = match extension.as_str() {
            "gif" => Format::Gif,
            "mov" => Format::Movie(Container::Mov),
            "mp4" => Format::Movie(Container::Mp4),
            "webm" => Format::Movie(Container::Webm),
            "png" => match Sequence::from_pattern(&path)? {
                Some(sequence) => return Ok(Self::Sequence(sequence)),
                None => Format::Png,
            },
            "txt" => Format::Text,
            "rle" => Format::Rle,
            _ => {
                let formats =
                    ".gif, .png, .mov, .mp4, .webm, .txt or .rle, or in / for a folder of PNGs";
                return Err(Error::options(format!(
                    "--out {}: end the name in {formats}",
                    path.display()
                )));
            }
        };
        Ok(Self::File(format, path))
    }

    pub fn format(&self) -> Option<Format> {
        match self {
            Self::File(format, _) => Some(*format),
            _ => None,
        }
    }

    /// What it needs of each frame that it takes.
    pub fn needs(&self) -> Needs {
        match self {
            Self::File(Format::Gif | Format::Movie(_) | Format::Png, _) | Self::Sequence(_) => {
                Needs { picture: true, ..Needs::NOTHING }
            }
            Self::File(Format::Text | Format::Rle, _) | Self::Text(_) => {
                Needs { cells: true, ..Needs::NOTHING }
            }
            Self::File(Format::Stats, _) => Needs { measures: true, ..Needs::NOTHING },
            Self::Terminal(..) => Needs { shades: true, ..Needs::NOTHING },
        }
    }

    pub fn takes_every_frame(&self) -> bool {
        !matches!(self.format(), Some(Format::Png | Format::Text | Format::Rle))
    }
}

fn names_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(is_separator) || path.is_dir()
}
