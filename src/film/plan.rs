//! A run that is checked and has read its inputs, but has simulated nothing.

use std::num::NonZeroUsize;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::frost::FrostScene;
use super::life::LifeSetup;
use super::{Film, Needs, Settings, Setup, Snapshot, idle, sheet};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::memory;
use crate::monitor::Monitor;
use crate::options::{ModelOptions, Options};

/// What a run must know of its outputs, beside their `Needs`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demands {
    /// The default size, if the only output is a terminal.
    pub window: Option<Size>,
    pub has_animation: bool,
    pub has_movie: bool,
    pub has_sequence: bool,
    /// About how many times the memory of some frames it takes to encode them.
    pub working_copies: u64,
}

pub(crate) struct Plan {
    pub settings: Arc<Settings>,
    pool: ThreadPool,
    setup: Box<dyn Setup>,
}

impl Plan {
    /// Wrong options are refused first, and then wrong inputs.
    pub fn new(options: Options, needs: Needs, demands: Demands, monitor: Monitor) -> Result<Self> {
        let pool = thread_pool(options.threads)?;
        let (settings, setup) = pool.install(|| match &options.vary {
            Some(vary) => sheet::set_up(vary, &options, needs, demands, monitor),
            None => set_up(options, needs, demands, monitor),
        })?;
        let plan = Self { settings, pool, setup };
        plan.pool.install(|| plan.ensure_memory())?;
        Ok(plan)
    }

    fn ensure_memory(&self) -> Result<()> {
        const SMALL_BUFFERS: u64 = 16 << 20;
        let ((run, frame), copies) = (self.setup.bytes(), self.settings.demands.working_copies);
        let frames = match self.settings.needs.each.is_empty() {
            true => frame * (1 + copies),
            // One batch is made while another is encoded.
            false => (frame + Snapshot::batch_bytes() as u64) * (2 + copies),
        };
        let fix = "use a smaller --size or picture, or fewer --threads";
        memory::ensure(SMALL_BUFFERS + run + frames, "this run", fix)
    }

    /// None if it takes looking ahead to know.
    pub fn picture_size(&self) -> Option<Size> {
        self.setup.picture_size()
    }

    pub fn look_ahead(self, monitor: Monitor) -> Result<Film> {
        let Self { settings, pool, setup } = self;
        let scene = pool.install(|| setup.look_ahead(monitor))?;
        Ok(Film { settings, pool, scene, warnings: Vec::new() })
    }
}

pub(super) type Prepared = (Arc<Settings>, Box<dyn Setup>);

/// For one run.
pub(super) fn set_up(
    options: Options,
    needs: Needs,
    demands: Demands,
    monitor: Monitor,
) -> Result<Prepared> {
    let settings = Arc::new(Settings::new(options, needs, demands, monitor.cancel)?);
    idle::warn_of_idle_flags(&settings, monitor);
    let setup: Box<dyn Setup> = match &settings.options.model {
        ModelOptions::Frost(frost) => Box::new(FrostScene::new(frost, settings.clone(), monitor)?),
        ModelOptions::Life(life) => Box::new(LifeSetup::new(life, settings.clone(), monitor)?),
    };
    Ok((settings, setup))
}

fn thread_pool(threads: Option<NonZeroUsize>) -> Result<ThreadPool> {
    const MAX_THREADS: usize = 1024;
    let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let threads = threads.map_or_else(cores, usize::from);
    if threads > MAX_THREADS {
        return Err(Error::options(format!(
            "--threads {threads} is past the limit: use at most {MAX_THREADS}"
        )));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
        Error::run(format!("cannot start {threads} threads: {cause}; each may set aside 66 MB of memory, so lower --threads"))
    })?;
    // A thread's first allocation may set aside a heap for it, which the test of memory must see.
    pool.broadcast(|_| drop(std::hint::black_box(Box::new(0))));
    Ok(pool)
}
