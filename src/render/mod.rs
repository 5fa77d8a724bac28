//! The whole pipeline: plan, look ahead, make the frames, and put the outputs in place.

mod destination;
mod film;
mod fit;
mod pass;
mod plan;
mod prepare;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use self::destination::{Destination, Reserved};
pub use self::film::Film;
use self::pass::Renderer;
use self::plan::Plan;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::film::Needs;
use crate::film::rules::{self, Conflict};
use crate::looks::{Quality, Rendition};
use crate::monitor::{Event, Monitor, Stage};
use crate::options::Options;
use crate::staging::refuse_clashes;
use crate::summary::Summary;

const MAX_THREADS: usize = 1024;

impl Options {
    /// Runs the simulation and writes the outputs.
    ///
    /// # Errors
    ///
    /// Whatever can be known beforehand is refused before simulating. After any error, files that
    /// were there before are as they were, and no new one is left.
    pub fn render(self) -> Result<Summary> {
        self.render_with(&Cancel::default(), |_| {})
    }

    /// Like [`Options::render`], but it can be cancelled, and it reports progress and warnings.
    ///
    /// `on_event` is called often, from the run's own threads.
    pub fn render_with(self, cancel: &Cancel, on_event: impl Fn(Event) + Sync) -> Result<Summary> {
        self.run(None, Monitor { cancel, on_event: &on_event })
    }

    /// Like [`Options::render`], but it also encodes the film as a GIF to `writer`.
    ///
    /// The GIF is written as it is made, so after an error the writer may hold part of one.
    pub fn render_gif(self, writer: impl Write + Send) -> Result<Summary> {
        self.render_gif_with(writer, &Cancel::default(), |_| {})
    }

    /// Like [`Options::render_gif`], with the cancelling and the events of [`Options::render_with`].
    pub fn render_gif_with(
        self,
        writer: impl Write + Send,
        cancel: &Cancel,
        on_event: impl Fn(Event) + Sync,
    ) -> Result<Summary> {
        self.run(Some(Destination::gif(writer)), Monitor { cancel, on_event: &on_event })
    }

    /// For `remake`: the first rule that these options and their outputs break.
    #[doc(hidden)]
    pub fn conflict(&self) -> Option<Conflict> {
        let outputs = Destination::of_all(&self.outputs).ok()?;
        rules::first_conflict(self, Needs::of_all(outputs.iter().map(|output| output.needs)).any())
    }

    /// For `remake`: fails if an output would overwrite one of these files.
    #[doc(hidden)]
    pub fn refuse_overwriting(&self, inputs: &[PathBuf]) -> Result<()> {
        let outputs = Destination::of_all(&self.outputs)?;
        let inputs = Vec::from_iter(inputs.iter().map(PathBuf::as_path));
        refuse_clashes(&inputs, &Vec::from_iter(outputs.iter().filter_map(Destination::place)))
    }

    fn run<'a>(self, extra: Option<Destination<'a>>, monitor: Monitor<'a>) -> Result<Summary> {
        let pool = thread_pool(self.threads)?;
        let outcome = pool.install(|| render(Plan::new(&self, extra, monitor)?, monitor));
        // Cancelling removes files and kills ffmpeg, so any other error is only its symptom.
        outcome.map_err(|error| monitor.cancel.check().err().unwrap_or(error))
    }
}

fn thread_pool(threads: Option<NonZeroUsize>) -> Result<rayon::ThreadPool> {
    let threads = threads
        .or_else(|| std::thread::available_parallelism().ok().min(NonZeroUsize::new(MAX_THREADS)));
    let threads = threads.map_or(1, NonZeroUsize::get);
    if threads > MAX_THREADS {
        return Err(Error::options(format!(
            "--threads {threads} is past the limit: use at most {MAX_THREADS}"
        )));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|cause| {
        Error::run(format!("cannot start {threads} threads: {cause}; each may set aside 66 MB of memory, so lower --threads"))
    })?;
    // A thread's first allocation may set aside a heap for it, which the plan's estimate must see.
    pool.broadcast(|_| drop(std::hint::black_box(Box::new(0))));
    Ok(pool)
}

fn render(plan: Plan, monitor: Monitor) -> Result<Summary> {
    let Plan { setup, known_size, context, max_size, outputs, staging, formats } = plan;
    let check_size =
        |size| formats.iter().try_for_each(|(format, run)| format.check_size(size, run));
    known_size.map_or(Ok(()), check_size)?;
    let scene = setup.look_ahead(monitor)?;
    let outline = scene.outline(context.fps);
    known_size.map_or_else(|| check_size(outline.view.picture), |_| Ok(()))?;
    if let frames @ Some(_) = outline.timeline.growth {
        let needs = Needs::of_all(outputs.iter().map(|output| output.needs));
        pass::warn_of_length(frames, needs, monitor);
    }
    let renderer = Renderer { scene: &*scene, context: &context, monitor };

    // A film with a size limit has a pass of its own, so that the other outputs lose nothing.
    let pass_of = |output: &Reserved| (output.rendition, max_size.zip(output.animation));
    let (mut waiting, mut outcomes) = (outputs, Vec::new());
    while outcomes.is_empty() || !waiting.is_empty() {
        let usual = (Rendition::plain(context.fps), None);
        let pass @ (rendition, limit) = waiting.first().map_or(usual, pass_of);
        let outputs = waiting.extract_if(.., |output| pass_of(output) == pass).collect();
        let quality = Quality::full(rendition);
        let quality = limit.map_or(Ok(quality), |(limit, animation)| {
            fit::fit(renderer, quality, limit, animation)
        })?;
        outcomes.push((limit.is_some(), renderer.run(Stage::Running, quality, outputs)?));
    }
    // The summary is of a fitted film, or else of the longest film.
    let (_, (summary, warning)) = outcomes
        .into_iter()
        .max_by_key(|(is_fitted, (summary, _))| {
            (*is_fitted, summary.picture.is_some(), summary.frames)
        })
        .expect("there is always a pass");
    warning.iter().for_each(|warning| monitor.warn(warning));
    staging.commit(monitor)?;
    Ok(summary)
}
