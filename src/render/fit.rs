//! Finds the best GIF within a size limit, by encoding trials and counting their bytes.
//!
//! It gives up frames first, down to ten a second; then the scene's detail, a little at a time;
//! then, if a resolution was asked for, frames down to four a second and colours; and then scale.
//! Whatever room the last of these steps frees is spent on taking back the earlier ones.

use std::io::{self, Write};

use super::destination::Reserved;
use super::pass::Renderer;
use crate::error::{Error, Result};
use crate::film::Outline;
use crate::format::{Format, gif};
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
struct Choice {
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
    best: Choice,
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
) -> Result<Quality> {
    let outline = renderer.scene.outline(full.rendition.fps);
    let frames = outline.timeline.growth.expect("a scene that is replayed has counted its frames");
    let detail = outline.detail.map_or(0, |_| 100);
    let best = Choice { frames, detail, color_bits: full.color_bits, reductions: 0 };
    let fitter = Fitter { renderer, full, outline, best, limit, keeps_size };
    if fitter.fits(best)? {
        return Ok(full);
    }
    let choice = fitter.search()?;
    let losses = fitter.losses(choice);
    renderer.monitor.warn(format!("to fit {limit} bytes, the GIF gave up {losses}"));
    Ok(fitter.quality(choice))
}

impl Fitter<'_> {
    fn quality(&self, Choice { frames, detail, color_bits, reductions }: Choice) -> Quality {
        Quality {
            frames: Some(frames),
            detail_percent: detail,
            color_bits,
            reductions,
            ..self.full
        }
    }

    fn search(&self) -> Result<Choice> {
        let fewest = self.at_fps(SMOOTH_FPS, self.best);
        if fewest != self.best && self.fits(fewest)? {
            return self.most_frames(fewest);
        }
        let mut bare = Choice { detail: 0, ..fewest };
        if bare != fewest && self.fits(bare)? {
            let detailed = self.most_detail(bare)?;
            return if detailed.detail > 0 { Ok(detailed) } else { self.most_frames(bare) };
        }
        for color_bits in
            (LEAST_COLOR_BITS..=self.best.color_bits).rev().filter(|_| self.keeps_size)
        {
            bare = Choice { color_bits, ..self.at_fps(LEAST_FPS, bare) };
            if self.fits(bare)? {
                return self.most_frames(bare);
            }
        }

        while bare.reductions == 0 || !self.fits(bare)? {
            let smaller = Choice { reductions: bare.reductions + 1, ..bare };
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

    fn at_fps(&self, fps: f64, choice: Choice) -> Choice {
        let frames = (self.best.frames as f64 * fps / self.full.rendition.fps).ceil() as u64;
        Choice { frames: frames.max(2).min(self.best.frames), ..choice }
    }

    fn most_frames(&self, fitting: Choice) -> Result<Choice> {
        self.bisect(fitting.frames, self.best.frames, |frames| Choice { frames, ..fitting })
    }

    fn most_detail(&self, fitting: Choice) -> Result<Choice> {
        self.bisect(0, self.best.detail, |detail| Choice { detail, ..fitting })
    }

    /// The choice with the greatest value up to `most` that fits, to within 2%. `least` does fit.
    fn bisect(
        &self,
        mut least: u64,
        mut most: u64,
        choice: impl Fn(u64) -> Choice,
    ) -> Result<Choice> {
        if least < most && self.fits(choice(most))? {
            return Ok(choice(most));
        }
        while most - least > (least / 50).max(1) {
            let middle = least + (most - least) / 2;
            *(if self.fits(choice(middle))? { &mut least } else { &mut most }) = middle;
        }
        Ok(choice(least))
    }

    fn fits(&self, choice: Choice) -> Result<bool> {
        Ok(self.measure(choice, self.limit)? <= self.limit)
    }

    /// The GIF's length, or something past `enough` if it gets that far.
    fn measure(&self, choice: Choice, enough: u64) -> Result<u64> {
        let mut counter = ByteCounter { bytes: 0, enough };
        let writer = &mut counter;
        let open = Box::new(|context| Ok(gif::to_writer(writer, "the GIF".into(), context)));
        let trial = Reserved {
            needs: gif::Gif.needs(),
            is_gif: true,
            rendition: self.full.rendition,
            open,
        };
        let outcome = self.renderer.run(Stage::Fitting, self.quality(choice), vec![trial]);
        if counter.bytes > enough { Ok(counter.bytes) } else { outcome.map(|_| counter.bytes) }
    }

    fn picture_size(&self, choice: Choice) -> Size {
        self.outline.view.reduced(choice.reductions).picture
    }

    fn losses(&self, choice: Choice) -> String {
        let (best, mut losses) = (self.best, Vec::new());
        if choice.frames < best.frames {
            let lost = best.frames - choice.frames;
            let fps = self.outline.timeline.thinned(Some(choice.frames)).fps();
            losses.push(format!("{lost} of its {} frames (now {fps:.1} a second)", best.frames));
        }
        match (self.outline.detail, best.detail - choice.detail) {
            (None, _) | (_, 0) => {}
            (Some(detail), 100) => losses.push(detail.into()),
            (Some(detail), percent) => losses.push(format!("{percent}% of {detail}")),
        }
        if choice.color_bits < best.color_bits {
            losses.push(format!("colours (now {} a frame)", 1 << choice.color_bits));
        }
        if choice.reductions > 0 {
            let [from, to] = [best, choice].map(|choice| self.picture_size(choice));
            losses.push(format!("scale (from {from} to {to} pixels)"));
        }
        losses.join(" and ")
    }
}

/// Fails once it has counted too many, so that the trial ends early.
struct ByteCounter {
    bytes: u64,
    enough: u64,
}

impl Write for ByteCounter {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.bytes += buffer.len() as u64;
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
