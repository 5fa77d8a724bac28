//! Finds the best GIF within a size limit, by encoding trial cuts and counting their bytes.
//!
//! It gives up frames first, down to ten a second; then the vapor, a little at a time; then scale.
//! Whatever room the last of these steps frees is spent on taking back the ones before it.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::pass::{Demand, PassSettings, Renderer};
use crate::error::{Error, Result};
use crate::format::GifSink;
use crate::model::{Needs, Shading};
use crate::monitor::Stage;
use crate::picture::Scale;
use crate::schedule::{Schedule, Timing};

const LEAST_FPS: f64 = 10.0;

/// A picture whose longer side is less than this shows nothing.
const LEAST_SIDE: usize = 32;

#[derive(Clone, Copy)]
struct Choice {
    frames: u64,
    vapor_percent: u64,
    scale: Scale,
}

struct Fitter<'a> {
    renderer: Renderer<'a>,
    whole: &'a PassSettings,
    best: Choice,
    limit: u64,
}

pub(crate) fn fit(renderer: Renderer, whole: &PassSettings, limit: u64) -> Result<PassSettings> {
    let frames = whole.schedule.frames().expect("the survey counted the frames");
    let best = Choice { frames, vapor_percent: whole.shading.vapor_percent, scale: whole.scale };
    let fitter = Fitter { renderer, whole, best, limit };
    if fitter.fits(best)? {
        return Ok(whole.clone());
    }
    let choice = fitter.search()?;
    renderer
        .monitor
        .warn(format!("to fit {limit} bytes, the GIF gave up {}", fitter.losses(choice)));
    Ok(fitter.cut(choice))
}

impl Fitter<'_> {
    fn search(&self) -> Result<Choice> {
        let at_least_fps =
            (self.best.frames as f64 * LEAST_FPS / self.whole.timing.fps).ceil() as u64;
        let fewest = Choice { frames: at_least_fps.max(2).min(self.best.frames), ..self.best };
        if self.fits(fewest)? {
            return self.most_frames(fewest);
        }

        let mut bare = Choice { vapor_percent: 0, ..fewest };
        while !self.fits(bare)? {
            let smaller = Choice { scale: bare.scale.smaller(), ..bare };
            let picture = smaller.scale.picture(self.renderer.model.view());
            if picture.width.max(picture.height) < LEAST_SIDE {
                let least = self.measure(bare, u64::MAX)?.div_ceil(1000);
                return Err(Error::options(format!(
                    "--max-size: nothing fits in {} bytes; use {least}KB or more, or a shorter film",
                    self.limit
                )));
            }
            bare = smaller;
        }
        if bare.scale == self.best.scale {
            let misty = self.most_vapor(bare)?;
            return if misty.vapor_percent > 0 { Ok(misty) } else { self.most_frames(bare) };
        }
        let smooth = self.most_frames(bare)?;
        if smooth.frames == self.best.frames { self.most_vapor(smooth) } else { Ok(smooth) }
    }

    fn most_frames(&self, fitting: Choice) -> Result<Choice> {
        self.bisect(fitting.frames, self.best.frames, |frames| Choice { frames, ..fitting })
    }

    fn most_vapor(&self, fitting: Choice) -> Result<Choice> {
        self.bisect(0, self.best.vapor_percent, |vapor_percent| Choice { vapor_percent, ..fitting })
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
        let bytes = Arc::new(AtomicU64::new(0));
        let meter = Meter { bytes: bytes.clone(), enough };
        let pictures = Needs { picture: true, ..Needs::NOTHING };
        let filmed = self.renderer.film(
            Stage::Fitting,
            &self.cut(choice),
            Demand { each: pictures, last: pictures },
            |context| Ok(vec![Box::new(GifSink::new(meter, "the GIF".into(), context)?)]),
        );
        match bytes.load(Ordering::Relaxed) {
            bytes if bytes > enough => Ok(bytes),
            bytes => filmed.map(|_| bytes),
        }
    }

    /// Fewer frames are each shown for longer, so the film keeps its length.
    fn cut(&self, Choice { frames, vapor_percent, scale }: Choice) -> PassSettings {
        let (from, whole) = (self.best.frames, self.whole);
        PassSettings {
            schedule: Schedule::Thinned {
                whole: Box::new(whole.schedule.clone()),
                from,
                kept: frames,
            },
            timing: Timing { fps: whole.timing.fps * frames as f64 / from as f64, ..whole.timing },
            scale,
            shading: Shading { vapor_percent },
        }
    }

    fn losses(&self, choice: Choice) -> String {
        let (best, mut losses) = (self.best, Vec::new());
        if choice.frames < best.frames {
            let fps = self.cut(choice).timing.fps;
            losses.push(format!(
                "{} of its {} frames (now {fps:.1} a second)",
                best.frames - choice.frames,
                best.frames
            ));
        }
        match best.vapor_percent - choice.vapor_percent {
            0 => {}
            100 => losses.push("the vapor".into()),
            percent => losses.push(format!("{percent}% of the vapor")),
        }
        if choice.scale != best.scale {
            losses.push(format!("scale (from {} to {})", best.scale, choice.scale));
        }
        losses.join(" and ")
    }
}

/// Counts bytes, and fails once there are too many so that the trial ends early.
struct Meter {
    bytes: Arc<AtomicU64>,
    enough: u64,
}

impl Write for Meter {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        let length = buffer.len() as u64;
        match self.bytes.fetch_add(length, Ordering::Relaxed) + length > self.enough {
            true => Err(io::ErrorKind::FileTooLarge.into()),
            false => Ok(buffer.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
