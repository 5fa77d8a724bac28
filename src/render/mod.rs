//! The whole pipeline: plan, survey, film, and put the outputs in place.

mod fit;
mod pass;
mod plan;

use std::num::NonZeroUsize;

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::format;
use crate::model::{Brief, Shading};
use crate::monitor::{Event, Monitor, Stage};
use crate::options::Options;
use crate::picture::Scale;
use crate::staging::{Destination, Format, StagedOutput};
use crate::summary::Summary;
use fit::fit;
use pass::{Demand, PassSettings, Renderer};
use plan::{Plan, needs_of};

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
        let monitor = Monitor { cancel, on_event: &on_event };
        let outcome =
            thread_pool(self.threads)?.install(|| render(Plan::new(self, monitor)?, monitor));
        // Cancelling pulls files and processes from under the run, which is not their fault.
        outcome.map_err(|error| cancel.check().err().unwrap_or(error))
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
    pool.map_err(|cause| {
        Error::run(format!("cannot start {threads} threads: {cause}; lower --threads"))
    })
}

fn render(plan: Plan, monitor: Monitor) -> Result<Summary> {
    let Plan { mut model, cadence, style, max_size, outputs, staging } = plan;
    let needs = needs_of(outputs.iter().map(|(output, _)| output));
    let brief = Brief {
        cadence,
        snapshots: !outputs.is_empty(),
        shades: needs.shading(),
        counted: max_size.is_some(),
    };
    let cut = PassSettings {
        schedule: model.survey(brief)?,
        timing: style.timing,
        scale: match style.scale.filter(|_| needs.picture) {
            Some(scale) => scale.checked_for(model.view())?,
            None => Scale::default_for(model.view()),
        },
        shading: Shading { vapor_percent: if model.traits().has_vapor { 100 } else { 0 } },
    };

    // A GIF with a size limit has a cut of its own, which must not spoil the other outputs.
    let renderer = Renderer { model: &*model, style: &style, monitor };
    let summary = match max_size {
        None => film_to(renderer, &cut, outputs)?,
        Some(limit) => {
            let (gifs, others): (Vec<_>, Vec<_>) =
                outputs.into_iter().partition(|(output, _)| output.format() == Some(Format::Gif));
            let summary = film_to(renderer, &fit(renderer, &cut, limit)?, gifs)?;
            if !others.is_empty() {
                film_to(renderer, &cut, others)?;
            }
            summary
        }
    };
    staging.commit()?;
    Ok(summary)
}

fn film_to(
    renderer: Renderer,
    cut: &PassSettings,
    outputs: Vec<(Destination, Option<StagedOutput>)>,
) -> Result<Summary> {
    let destinations = || outputs.iter().map(|(output, _)| output);
    let demand = Demand {
        each: needs_of(destinations().filter(|output| output.takes_every_frame())),
        last: needs_of(destinations()),
    };
    renderer.film(Stage::Running, cut, demand, |context| {
        outputs.into_iter().map(|(output, staged)| format::open(output, staged, context)).collect()
    })
}
