//! The one source of frames, for programs and for every output.
//!
//! ```text
//! Options → Plan → Film → Pass → Snapshots
//!            │      │      └ one playing of it, at some quality
//!            │      └ all that looking ahead found; it never changes
//!            └ the options checked and the inputs read, with nothing simulated yet
//! ```

mod frost;
mod idle;
mod life;
mod painters;
mod pass;
mod plan;
mod rules;
mod scene;
mod schedule;
mod settings;
mod sheet;
mod snapshot;

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

pub(crate) use pass::{Frames, Pass};
pub(crate) use plan::{Demands, Plan};
use rayon::ThreadPool;
pub(crate) use rules::{Conflict, first_conflict};
pub(crate) use scene::Outline;
use scene::{Playback, Scene, Setup, Shots};
pub(crate) use settings::Settings;
pub(crate) use snapshot::{Cells, Needs, Products, Row, Snapshot};

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::looks::Quality;
use crate::monitor::{Event, Monitor, Stage};
use crate::options::Options;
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
    pub(crate) settings: Arc<Settings>,
    /// All its work is done here.
    pub(crate) pool: ThreadPool,
    scene: Box<dyn Scene>,
    warnings: Vec<String>,
}

impl Film {
    /// Checks the options, reads the inputs, and runs as far ahead as the pacing needs. Any
    /// outputs in the options are not written.
    pub fn new(options: Options) -> Result<Self> {
        Self::for_program(options, Needs::each(Products::PICTURE))
    }

    fn for_program(options: Options, needs: Needs) -> Result<Self> {
        let warnings = Mutex::new(Vec::new());
        let on_event = |event| {
            if let Event::Warning { message, .. } = event {
                warnings.lock().unwrap_or_else(PoisonError::into_inner).push(message);
            }
        };
        let monitor = Monitor { cancel: &Cancel::default(), on_event: &on_event };
        let film = Plan::new(options, needs, Demands::default(), monitor)?.look_ahead(monitor)?;
        Ok(Self { warnings: warnings.into_inner().unwrap_or_else(PoisonError::into_inner), ..film })
    }

    /// What may not be as the user meant, as [`Event::Warning`] would report it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Plays it from the start. Nothing follows an error.
    pub fn frames(&self) -> impl Iterator<Item = Result<Frame, Error>> + Send + '_ {
        let fps = self.outline(self.settings.timing.fps).timeline.fps();
        self.snapshots().map(move |snapshot| snapshot.map(|snapshot| snapshot.frame(fps)))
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
        let options = Options { counter: false, ..self.settings.options.clone() };
        if options.model.frost().is_none() || options.vary.is_some() {
            return Err(Error::options("maps are of one frost, not of Life or of --vary"));
        }
        let end = Self::for_program(options, Needs::last(Products::MAPS))?.snapshots().next();
        Ok(end.transpose()?.and_then(|end| end.maps).expect("they were asked for"))
    }

    fn snapshots(&self) -> impl Iterator<Item = Result<Snapshot>> + Send + '_ {
        let silent = Monitor { cancel: &self.settings.cancel, on_event: &|_| {} };
        let quality = Quality::full(self.settings.timing.fps);
        let pass = self.pass(quality, Stage::Running, silent);
        let mut frames = Some(self.pool.install(|| pass.frames(self.settings.needs, &|_| Ok(()))));
        std::iter::from_fn(move || {
            let next = frames.take()?.and_then(|mut rest| {
                let next = self.pool.install(|| rest.next()).transpose()?;
                frames = Some(Ok(rest));
                Ok(next)
            });
            next.transpose()
        })
    }

    pub(crate) fn outline(&self, fps: f64) -> Outline {
        self.scene.outline(fps)
    }

    pub(crate) fn picture_size(&self, quality: Quality) -> Size {
        self.scene.picture_size(quality)
    }
}

impl fmt::Debug for Film {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Film").field(&self.settings.options).finish()
    }
}
