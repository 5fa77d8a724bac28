//! Finds the best GIF or WebP within a size limit, by encoding trials and counting their bytes.
//!
//! It gives up frames first, down to ten a second; then the scene's detail, a little at a time;
//! then, if a resolution was asked for, frames down to four a second and a GIF's colours; and then scale.
//! Whatever room the last of these steps frees is spent on taking back the earlier ones.

use std::io::{self, Seek, SeekFrom, Write};

use super::destination::Reserved;
use super::pass::Renderer;
use crate::error::{Error, Result};
use crate::film::{Needs, Outline, Products};
use crate::format::Animation;
use crate::grid::Size;
use crate::looks::Quality;
use crate::monitor::Stage;

const SMOOTH_FPS: f64 = 10.0;
const LEAST_FPS: f64 = 4.0;
const LEAST_COLOR_BITS: u8 = 4;

/// A picture whose longer side is less than this shows nothing.
const LEAST_SIDE: usize = 32;
/// Steps of a tenth take the largest picture below that in fewer than this.
const MOST_REDUCTIONS: u32 = 80;

#[derive(Clone, Copy, PartialEq)]
struct Trial {
    frames: u64,
    /// A percent of whichever detail the scene has.
    detail: u64,
    color_bits: u8,
    reductions: u32,
}

struct Fitter<'a> {
    renderer: Renderer<'a>,
    full: Quality,
    outline: Outline,
    best: Trial,
    animation: Animation,
    limit: u64,
    keeps_size: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct SizeLimit {
    pub bytes: u64,
    /// Whether the picture's size was asked for, and so is the last thing to give up.
    pub keeps_size: bool,
}

pub(super) fn fit(
    renderer: Renderer,
    full: Quality,
    SizeLimit { bytes: limit, keeps_size }: SizeLimit,
    animation: Animation,
) -> Result<Quality> {
    let outline = renderer.scene.outline(full.rendition.fps);
    let frames = outline.timeline.growth.expect("a scene that is replayed has counted its frames");
    let detail = outline.detail.map_or(0, |_| 100);
    let best = Trial { frames, detail, color_bits: full.color_bits, reductions: 0 };
    let fitter = Fitter { renderer, full, outline, best, animation, limit, keeps_size };
    if fitter.fits(best)? {
        return Ok(full);
    }
    let trial = fitter.search()?;
    let losses = fitter.losses(trial);
    renderer.monitor.warn(format!("to fit {limit} bytes, {} gave up {losses}", animation.name()));
    Ok(fitter.quality(trial))
}

impl Fitter<'_> {
    fn quality(&self, Trial { frames, detail, color_bits, reductions }: Trial) -> Quality {
        Quality {
            frames: Some(frames),
            detail_percent: detail,
            color_bits,
            reductions,
            ..self.full
        }
    }

    fn search(&self) -> Result<Trial> {
        let fewest = self.at_fps(SMOOTH_FPS, self.best);
        if fewest != self.best && self.fits(fewest)? {
            return self.most_frames(fewest);
        }
        let mut bare = Trial { detail: 0, ..fewest };
        if bare != fewest && self.fits(bare)? {
            let detailed = self.most_detail(bare)?;
            return if detailed.detail > 0 { Ok(detailed) } else { self.most_frames(bare) };
        }
        let most_bits = self.best.color_bits;
        let least_bits =
            if self.animation == Animation::Gif { LEAST_COLOR_BITS } else { most_bits };
        for color_bits in (least_bits..=most_bits).rev().filter(|_| self.keeps_size) {
            bare = Trial { color_bits, ..self.at_fps(LEAST_FPS, bare) };
            if self.fits(bare)? {
                return self.most_frames(bare);
            }
        }

        while bare.reductions == 0 || !self.fits(bare)? {
            let smaller = Trial { reductions: bare.reductions + 1, ..bare };
            let picture = self.picture_size(smaller);
            // A very thin picture can stop getting smaller.
            let is_stuck = smaller.reductions > MOST_REDUCTIONS;
            if picture.longer_side() < LEAST_SIDE || is_stuck {
                let least = self.measure(bare, u64::MAX)?.div_ceil(1000);
                return Err(Error::options(format!(
                    "--max-size: nothing fits in {} bytes; use {least}KB or more, or a shorter film",
                    self.limit
                )));
            }
            bare = smaller;
        }
        let smooth = self.most_frames(bare)?;
        if smooth.frames == self.best.frames { self.most_detail(smooth) } else { Ok(smooth) }
    }

    fn at_fps(&self, fps: f64, trial: Trial) -> Trial {
        let frames = (self.best.frames as f64 * fps / self.full.rendition.fps).ceil() as u64;
        Trial { frames: frames.max(2).min(self.best.frames), ..trial }
    }

    fn most_frames(&self, fitting: Trial) -> Result<Trial> {
        self.bisect(fitting.frames, self.best.frames, |frames| Trial { frames, ..fitting })
    }

    fn most_detail(&self, fitting: Trial) -> Result<Trial> {
        self.bisect(0, self.best.detail, |detail| Trial { detail, ..fitting })
    }

    /// The trial with the greatest value up to `most` that fits, to within 2%. `least` does fit.
    fn bisect(&self, mut least: u64, mut most: u64, trial: impl Fn(u64) -> Trial) -> Result<Trial> {
        if least < most && self.fits(trial(most))? {
            return Ok(trial(most));
        }
        while most - least > (least / 50).max(1) {
            let middle = least + (most - least) / 2;
            *(if self.fits(trial(middle))? { &mut least } else { &mut most }) = middle;
        }
        Ok(trial(least))
    }

    fn fits(&self, trial: Trial) -> Result<bool> {
        Ok(self.measure(trial, self.limit)? <= self.limit)
    }

    /// The file's length, or something past `enough` if it gets that far.
    fn measure(&self, trial: Trial, enough: u64) -> Result<u64> {
        let mut counter = ByteCounter { position: 0, bytes: 0, enough };
        let writer = &mut counter;
        let open = Box::new(|context| self.animation.to_writer(writer, context));
        let output = Reserved {
            needs: Needs::each(Products::PICTURE),
            animation: Some(self.animation),
            rendition: self.full.rendition,
            open,
        };
        let outcome = self.renderer.run(Stage::Fitting, self.quality(trial), vec![output]);
        if counter.bytes > enough { Ok(counter.bytes) } else { outcome.map(|_| counter.bytes) }
    }

    fn picture_size(&self, trial: Trial) -> Size {
        self.outline.view.reduced(trial.reductions).picture
    }

    fn losses(&self, trial: Trial) -> String {
        let (best, mut losses) = (self.best, Vec::new());
        if trial.frames < best.frames {
            let fps = self.outline.timeline.thinned(Some(trial.frames)).fps();
            losses.push(format!("frames (now {fps:.1} a second)"));
        }
        match (self.outline.detail, best.detail - trial.detail) {
            (None, _) | (_, 0) => {}
            (Some(detail), 100) => losses.push(detail.into()),
            (Some(detail), percent) => losses.push(format!("{percent}% of {detail}")),
        }
        if trial.color_bits < best.color_bits {
            losses.push(format!("colours (now {} a frame)", 1 << trial.color_bits));
        }
        if trial.reductions > 0 {
            let [from, to] = [best, trial].map(|trial| self.picture_size(trial));
            losses.push(format!("scale (from {from} to {to} pixels)"));
        }
        losses.join(", then ")
    }
}

/// Fails once it has counted too many, so that the trial ends early.
struct ByteCounter {
    position: u64,
    bytes: u64,
    enough: u64,
}

impl Write for ByteCounter {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.position += buffer.len() as u64;
        self.bytes = self.bytes.max(self.position);
        if self.bytes > self.enough {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(buffer.len())
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for ByteCounter {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(step) => self.position.saturating_add_signed(step),
            SeekFrom::End(step) => self.bytes.saturating_add_signed(step),
        };
        Ok(self.position)
    }
}
