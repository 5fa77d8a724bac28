//! Finds the best GIF or WebP within a size limit, by encoding trials and counting their bytes.
//!
//! It gives up frames first, down to ten a second; then the scene's detail, a little at a time;
//! then, if a resolution was asked for, frames down to four a second and a GIF's colours; and then scale.
//! Whatever room the last of these steps frees is spent on taking back the earlier ones.

use std::cell::RefCell;
use std::io::{self, Seek, SeekFrom, Write};

use super::destination::Destination;
use super::encode::encode;
use crate::error::{Error, Result};
use crate::film::{Film, Outline};
use crate::grid::Size;
use crate::looks::Quality;
use crate::monitor::{Monitor, Stage};
use crate::staging::Staging;

const SMOOTH_FPS: f64 = 10.0;
const LEAST_FPS: f64 = 4.0;
const LEAST_COLOR_BITS: u8 = 4;
/// A trial is given up at this many times the limit.
const FAR_OVER: f64 = 1.5;

/// A picture whose longer side is less than this shows nothing.
const LEAST_SIDE: usize = 32;
/// Steps of a tenth take the largest picture below that in fewer than this.
const MOST_REDUCTIONS: u32 = 80;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Limit {
    pub bytes: u64,
    pub is_gif: bool,
}

struct Fitter<'a> {
    film: &'a Film,
    outline: Outline,
    /// With its frames counted, and with no detail if the scene has none to give up.
    best: Quality,
    limit: u64,
    is_gif: bool,
    staging: &'a Staging,
    monitor: Monitor<'a>,
    tried: RefCell<Vec<(Quality, f64)>>,
}

pub(super) fn fit(
    film: &Film,
    full: Quality,
    Limit { bytes: limit, is_gif }: Limit,
    staging: &Staging,
    monitor: Monitor,
) -> Result<Quality> {
    let outline = film.outline(full.fps);
    let detail_percent = outline.detail.map_or(0, |_| 100);
    let best = Quality { frames: outline.timeline.growth, detail_percent, ..full };
    let fitter =
        Fitter { film, outline, best, limit, is_gif, staging, monitor, tried: RefCell::default() };
    if fitter.fits(best)? {
        return Ok(full);
    }
    let fitted = fitter.search()?;
    let name = if is_gif { "GIF" } else { "WebP" };
    monitor.warn(format!("to fit {limit} bytes, the {name} gave up {}", fitter.losses(fitted)));
    Ok(fitted)
}

fn frames(trial: Quality) -> u64 {
    trial.frames.expect("a film that is fitted has counted its frames")
}

impl Fitter<'_> {
    fn search(&self) -> Result<Quality> {
        let fewest = self.at_fps(SMOOTH_FPS, self.best);
        if fewest != self.best && self.fits(fewest)? {
            return self.most_frames(fewest);
        }
        let mut bare = Quality { detail_percent: 0, ..fewest };
        if bare != fewest && self.fits(bare)? {
            let detailed = self.most_detail(bare)?;
            return if detailed.detail_percent > 0 { Ok(detailed) } else { self.most_frames(bare) };
        }
        // A size that was asked for is the last thing to give up.
        let (keeps_size, most_bits) =
            (self.film.settings.options.resolution.is_some(), self.best.color_bits);
        let least_bits = if self.is_gif { LEAST_COLOR_BITS } else { most_bits };
        for color_bits in (least_bits..=most_bits).rev().filter(|_| keeps_size) {
            bare = Quality { color_bits, ..self.at_fps(LEAST_FPS, bare) };
            if self.fits(bare)? {
                return self.most_frames(bare);
            }
        }

        while bare.reductions == 0 || !self.fits(bare)? {
            // A file shrinks about as its picture does, so the sizes that cannot be enough are passed over.
            let area = |reductions| self.size_after(reductions).area() as f64;
            let most = area(bare.reductions) * self.limit as f64 / self.size_of(bare)?;
            let next = bare.reductions + 1;
            let reductions = (next..next + 2)
                .find(|&steps| {
                    area(steps) < 1.03 * most
                        || self.size_after(steps + 1).longer_side() < LEAST_SIDE
                })
                .unwrap_or(next + 2);
            // A very thin picture can stop getting smaller.
            if self.size_after(reductions).longer_side() < LEAST_SIDE
                || reductions > MOST_REDUCTIONS
            {
                let least = self.measure(bare, u64::MAX)?.div_ceil(1000);
                return Err(Error::options(format!(
                    "--max-size: nothing fits in {} bytes; use {least}KB or more, or a shorter film",
                    self.limit
                )));
            }
            bare.reductions = reductions;
        }
        let smooth = self.most_frames(bare)?;
        if smooth.frames == self.best.frames { self.most_detail(smooth) } else { Ok(smooth) }
    }

    fn size_after(&self, reductions: u32) -> Size {
        self.film.picture_size(Quality { reductions, ..self.best })
    }

    fn at_fps(&self, fps: f64, trial: Quality) -> Quality {
        let all = frames(self.best);
        let kept = (all as f64 * fps / self.best.fps).ceil() as u64;
        Quality { frames: Some(kept.max(2).min(all)), ..trial }
    }

    fn most_frames(&self, fitting: Quality) -> Result<Quality> {
        self.greatest(frames(fitting), frames(self.best), &|kept| Quality {
            frames: Some(kept),
            ..fitting
        })
    }

    fn most_detail(&self, fitting: Quality) -> Result<Quality> {
        self.greatest(0, self.best.detail_percent, &|detail_percent| Quality {
            detail_percent,
            ..fitting
        })
    }

    /// The trial with about the greatest value up to `most` that fits. `least` does fit.
    fn greatest(&self, least: u64, most: u64, trial: &dyn Fn(u64) -> Quality) -> Result<Quality> {
        let limit = self.limit as f64;
        // Each is a value and its bytes.
        let (mut fitting, mut failing) =
            ((least, self.size_of(trial(least))?), (most + 1, FAR_OVER * limit));
        while failing.0 - fitting.0 > (fitting.0 / 50).max(1) && fitting.1 < 0.96 * limit {
            // Size is nearly linear in the value, so it aims just under the limit.
            let share = ((0.98 * limit - fitting.1) / (failing.1 - fitting.1)).clamp(0.05, 0.9);
            let step = ((failing.0 - fitting.0) as f64 * share) as u64;
            let value = if failing.0 > most && fitting.1 < 0.6 * limit {
                most
            } else {
                fitting.0 + step.max(1)
            };
            let size = self.size_of(trial(value))?;
            *(if size <= limit { &mut fitting } else { &mut failing }) = (value, size);
        }
        Ok(trial(fitting.0))
    }

    fn fits(&self, trial: Quality) -> Result<bool> {
        Ok(self.size_of(trial)? <= self.limit as f64)
    }

    /// A trial that passes the limit runs on a little, to show by how much. None is run twice.
    fn size_of(&self, trial: Quality) -> Result<f64> {
        if let Some(&(_, size)) = self.tried.borrow().iter().find(|tried| tried.0 == trial) {
            return Ok(size);
        }
        let size = self.measure(trial, (FAR_OVER * self.limit as f64) as u64)? as f64;
        self.tried.borrow_mut().push((trial, size));
        Ok(size)
    }

    /// The file's length, or something past `enough` if it gets that far.
    fn measure(&self, trial: Quality, enough: u64) -> Result<u64> {
        let mut counter = ByteCounter { position: 0, bytes: 0, enough };
        let writer = Box::new(&mut counter);
        let output = if self.is_gif { Destination::Gif(writer) } else { Destination::WebP(writer) };
        let outcome =
            encode(self.film.pass(trial, Stage::Fitting, self.monitor), vec![output], self.staging);
        if counter.bytes > enough { Ok(counter.bytes) } else { outcome.map(|_| counter.bytes) }
    }

    fn losses(&self, trial: Quality) -> String {
        let (best, mut losses) = (self.best, Vec::new());
        if trial.frames < best.frames {
            let fps = self.outline.timeline.thinned(trial.frames).fps();
            losses.push(format!("frames (now {fps:.1} a second)"));
        }
        match (self.outline.detail, best.detail_percent - trial.detail_percent) {
            (None, _) | (_, 0) => {}
            (Some(detail), 100) => losses.push(detail.into()),
            (Some(detail), percent) => losses.push(format!("{percent}% of {detail}")),
        }
        if trial.color_bits < best.color_bits {
            losses.push(format!("colours (now {} a frame)", 1 << trial.color_bits));
        }
        if trial.reductions > 0 {
            let [from, to] = [0, trial.reductions].map(|steps| self.size_after(steps));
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
