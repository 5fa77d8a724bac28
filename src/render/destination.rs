//! From an output as the caller gave it to a sink that is ready to be opened.

use std::io::Write;
use std::path::{Path, PathBuf, is_separator};

use crate::error::{Error, Result};
use crate::film::{Needs, Products};
use crate::format::{
    self, Animation, AnySink, Format, FrameSink, Player, PngSequence, SinkContext, Stats,
    TextFrames, gif,
};
use crate::looks::Rendition;
use crate::options::{Output, Target};
use crate::staging::{Place, Sequence, Staging};

type Open<'a> = Box<dyn FnOnce(SinkContext) -> Result<Box<dyn AnySink + 'a>> + Send + 'a>;

pub(super) struct Destination<'a> {
    pub needs: Needs,
    /// None for the streams that no file name could ask for.
    pub format: Option<&'static dyn Format>,
    /// The flag that asks for it.
    flag: &'static str,
    medium: Medium<'a>,
}

enum Medium<'a> {
    Disk(&'static dyn Format, Place),
    Stream(Open<'a>),
}

/// A destination whose place on the disk, if it has one, is known to be writable.
pub(super) struct Reserved<'a> {
    pub needs: Needs,
    pub animation: Option<Animation>,
    pub rendition: Rendition,
    pub open: Open<'a>,
}

impl<'a> Destination<'a> {
    pub fn of_all(outputs: &[Output]) -> Result<Vec<Self>> {
        let each = outputs.iter().map(|output| Self::of(output.clone()));
        Ok(each.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn of(output: Output) -> Result<Vec<Self>> {
        Ok(vec![match output.0 {
            Target::Maps(folder) if folder.as_os_str().is_empty() => {
                return Err(Error::options("--maps: name a folder, such as maps"));
            }
            Target::Maps(folder) => {
                let files = format::MAPS
                    .iter()
                    .map(|map| Self::on_disk(map, Place::InFolder(folder.join(map.file_name))));
                return Ok(files.map(|file| Self { flag: "--maps", ..file }).collect());
            }
            Target::Path(path) => Self::named(path)?,
            Target::Stats(path) if names_folder(&path) || path.as_os_str().is_empty() => {
                let path = path.display();
                return Err(Error::options(format!(
                    "--stats {path}: name a file, such as stats.csv"
                )));
            }
            Target::Stats(path) if names_picture(&path) => {
                let path = path.display();
                return Err(Error::options(format!(
                    "--stats {path}: it writes CSV, so name it such as stats.csv; for a picture use --out"
                )));
            }
            Target::Stats(path) => {
                Self { flag: "--stats", ..Self::on_disk(&Stats, Place::File(path)) }
            }
            Target::Text(writer) => {
                Self::stream(Products::GRID, |_| Box::new(TextFrames::new(writer)))
            }
            Target::Terminal(writer, terminal) => {
                Self::stream(Products::CHARACTERS, move |context| {
                    Box::new(Player::new(writer, terminal, context))
                })
            }
            Target::Frames(callback) => Self::stream(Products::PICTURE, |context| {
                Box::new(FrameSink { callback, fps: context.fps })
            }),
        }])
    }

    pub fn gif(writer: impl Write + Send + 'a) -> Self {
        let open = |context| gif::to_writer(writer, Animation::Gif.name().into(), context);
        Self { format: Some(&gif::Gif), ..Self::stream(Products::PICTURE, open) }
    }

    fn named(path: PathBuf) -> Result<Self> {
        if names_folder(&path) {
            return Ok(Self::on_disk(&PngSequence, Place::Sequence(Sequence::in_folder(path))));
        }
        let is_named = |format: &&dyn Format| {
            path.extension().is_some_and(|found| found.eq_ignore_ascii_case(format.extension()))
        };
        if is_named(&(&PngSequence as _))
            && let Some(sequence) = Sequence::from_pattern(&path)?
        {
            return Ok(Self::on_disk(&PngSequence, Place::Sequence(sequence)));
        }
        let Some(format) = format::BY_EXTENSION.into_iter().find(is_named) else {
            let extensions = format::BY_EXTENSION.map(Format::extension).join(", .");
            return Err(Error::options(format!(
                "--out {}: end the name in .{extensions}, or in / for a folder of PNGs",
                path.display()
            )));
        };
        Ok(Self::on_disk(format, Place::File(path)))
    }

    fn on_disk(format: &'static dyn Format, place: Place) -> Self {
        Self {
            needs: format.needs(),
            format: Some(format),
            flag: "--out",
            medium: Medium::Disk(format, place),
        }
    }

    fn stream(
        part: Products,
        open: impl FnOnce(SinkContext) -> Box<dyn AnySink + 'a> + Send + 'a,
    ) -> Self {
        let medium = Medium::Stream(Box::new(|context| Ok(open(context))));
        Self { needs: Needs::each(part), format: None, flag: "--out", medium }
    }

    /// The flag and its path, such as `--out a.gif`, for messages.
    pub fn place(&self) -> Option<(&'static str, &Place)> {
        if let Medium::Disk(_, place) = &self.medium { Some((self.flag, place)) } else { None }
    }

    pub fn animation(&self) -> Option<Animation> {
        self.format?.animation()
    }

    pub fn is_sequence(&self) -> bool {
        matches!(self.medium, Medium::Disk(_, Place::Sequence(_)))
    }

    pub fn is_movie(&self) -> bool {
        self.format.is_some_and(Format::is_movie)
    }

    pub fn reserve(self, rendition: Rendition, staging: &mut Staging) -> Result<Reserved<'a>> {
        let (needs, animation) = (self.needs, self.animation());
        let open: Open = match self.medium {
            Medium::Stream(open) => open,
            Medium::Disk(format, place) => {
                let output = staging.reserve(&place, format::is_our_png)?;
                Box::new(move |context| -> Result<Box<dyn AnySink + 'a>> {
                    format.open(output, context)
                })
            }
        };
        Ok(Reserved { needs, animation, rendition, open })
    }
}

fn names_folder(path: &Path) -> bool {
    path.to_string_lossy().ends_with(is_separator) || path.is_dir()
}

/// Or a movie.
fn names_picture(path: &Path) -> bool {
    const OTHERS: &str = "svg svgz pdf psd heic heif jxl dng mov mp4 m4v webm mkv avi ts mts m2ts mpg mpeg mxf wmv flv ogv";
    let extension = path.extension().unwrap_or_default();
    image::ImageFormat::from_extension(extension).is_some()
        || OTHERS.split(' ').any(|other| extension.eq_ignore_ascii_case(other))
}
