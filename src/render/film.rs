//! A film that a program iterates, with no files.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

use super::plan::ensure_memory;
use super::prepare::Demands;
use super::thread_pool;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::film::{Needs, Playback, Products, Scene};
use crate::looks::{Quality, Rendition};
use crate::monitor::{Event, Monitor};
use crate::options::{ModelOptions, Options};
use crate::picture::{Frame, Maps};

/// The pictures that [`Options::render`] would encode, made one at a time as they are asked for.
///
/// ```
/// use std::time::Duration;
///
/// use simfrost::{Film, FrostOptions, Options, Pace, Size};
///
/// let mut options = Options::new(FrostOptions::default());
/// options.size = Some(Size::new(64, 48)?);
/// options.pace = Some(Pace::Duration(1.0));
/// let film = Film::new(options)?;
///
/// // To stop early is to stop asking.
/// let third = film.frames().nth(2).unwrap()?;
/// assert_eq!(third.time(), Duration::from_millis(80));
///
/// // The last is shown for its own 40 ms, and for the hold.
/// let last = film.frames().last().unwrap()?;
/// assert_eq!(last.duration(), Duration::from_millis(2040));
/// # Ok::<(), simfrost::Error>(())
/// ```
pub struct Film {
    options: Options,
    pool: ThreadPool,
    scene: Box<dyn Scene>,
    quality: Quality,
    warnings: Vec<String>,
}

impl Film {
    /// Checks the options, reads the inputs, and runs as far ahead as the pacing needs. Any
    /// outputs in the options are not written.
    pub fn new(options: Options) -> Result<Self> {
        Self::with_needs(options, Needs::each(Products::PICTURE))
    }

    fn with_needs(options: Options, needs: Needs) -> Result<Self> {
        let pool = thread_pool(options.threads)?;
        let warnings = Mutex::new(Vec::new());
        let on_event = |event| {
            if let Event::Warning { message, .. } = event {
                warnings.lock().unwrap_or_else(PoisonError::into_inner).push(message);
            }
        };
        let monitor = Monitor { cancel: &Cancel::default(), on_event: &on_event };
        let (scene, fps) = pool.install(|| -> Result<_> {
            let settings = options.settings(Demands { needs, ..Demands::default() }, monitor)?;
            let fps = settings.timing.fps;
            let setup = options.setup(settings, monitor)?;
            ensure_memory(&setup.estimate(), 1, needs)?;
            Ok((setup.look_ahead(monitor)?, fps))
        })?;
        let warnings = warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Self { options, pool, scene, quality: Quality::full(Rendition::plain(fps)), warnings })
    }

    /// What may not be as the user meant, as [`Event::Warning`] would report it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Plays it from the start. Nothing follows an error.
    pub fn frames(&self) -> impl Iterator<Item = Result<Frame, Error>> + Send + '_ {
        let mut playback = Some(self.play(Needs::each(Products::PICTURE)));
        std::iter::from_fn(move || {
            let mut playing = match playback.take()? {
                Ok(playing) => playing,
                Err(error) => return Some(Err(error)),
            };
            let next = self.pool.install(|| playing.next_frame(&|_| Ok(()))).transpose()?;
            playback = next.is_ok().then_some(Ok(playing));
            Some(next.map(|frame| {
                let picture = frame.picture.expect("it was asked for");
                Frame::new(frame.shot.slot, frame.shot.tick, &picture, self.quality.rendition.fps)
            }))
        })
    }

    /// What `--maps` writes: the finished surface of frost on glass, whatever the look is. It runs
    /// the frost again, and fails for Life.
    ///
    /// ```
    /// let mut options = simfrost::Options::new(simfrost::FrostOptions::default());
    /// options.resolution = Some("160x90".parse()?);
    /// let maps = simfrost::Film::new(options)?.maps()?;
    /// assert_eq!(maps.arrival().len(), 160 * 90);
    /// assert_eq!(maps.arrival().iter().max(), Some(&65535));
    /// # Ok::<(), simfrost::Error>(())
    /// ```
    pub fn maps(&self) -> Result<Maps> {
        if !matches!(self.options.model, ModelOptions::Frost(_)) {
            return Err(Error::options("maps are of frost, not of Life"));
        }
        let needs = Needs::last(Products::MAPS);
        let film = Self::with_needs(Options { counter: false, ..self.options.clone() }, needs)?;
        let mut playback = film.play(needs)?;
        let last = film.pool.install(|| playback.next_frame(&|_| Ok(())))?;
        Ok(last.and_then(|frame| frame.maps).expect("they were asked for"))
    }

    fn play(&self, needs: Needs) -> Result<Box<dyn Playback + '_>> {
        self.pool.install(|| self.scene.play(needs, self.quality, &|_| Ok(())))
    }
}

impl fmt::Debug for Film {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Film").field(&self.options).finish()
    }
}
