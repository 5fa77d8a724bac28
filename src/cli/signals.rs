//! Turns signals into a cancellation, and ends the process soon after its files are cleared.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::low_level::emulate_default_handler;
use signal_hook::{consts, flag};
use simfrost::Cancel;

use super::{Failure, terminal};

const POLL: Duration = Duration::from_millis(20);
/// How long the run has to stop by itself. It may be stuck on a pipe, or deep in a huge frame.
const GRACE: Duration = Duration::from_millis(400);
#[cfg(unix)]
const ENDING: [c_int; 4] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const ENDING: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

#[derive(Clone, Default)]
pub struct Signals {
    cancel: Cancel,
    received: Arc<AtomicUsize>,
    #[cfg(unix)]
    is_suspending: Arc<AtomicBool>,
    plays_in_terminal: bool,
}

impl Signals {
    pub fn watch(plays_in_terminal: bool) -> Result<Self, Failure> {
        let signals = Self { plays_in_terminal, ..Self::default() };
        let watcher = signals.clone();
        let started =
            signals.register().and_then(|()| thread::Builder::new().spawn(move || watcher.wait()));
        started
            .map(|_| signals)
            .map_err(|cause| Failure::new(format!("cannot watch for signals: {cause}")))
    }

    fn register(&self) -> io::Result<()> {
        for signal in ENDING.into_iter().filter(|&signal| !is_ignored(signal)) {
            flag::register_usize(signal, self.received.clone(), signal as usize)?;
        }
        #[cfg(unix)]
        {
            // Once it is caught, a file size limit is an ordinary failed write.
            flag::register(consts::SIGXFSZ, Arc::default())?;
            if self.plays_in_terminal && !is_ignored(consts::SIGTSTP) {
                flag::register(consts::SIGTSTP, self.is_suspending.clone())?;
            }
        }
        Ok(())
    }

    fn wait(&self) {
        while self.received().is_none() {
            #[cfg(unix)]
            if self.is_suspending.swap(false, Ordering::SeqCst) {
                terminal::restore_and(|| drop(emulate_default_handler(consts::SIGTSTP)));
            }
            thread::sleep(POLL);
        }
        self.cancel.cancel();
        thread::sleep(GRACE);
        if self.plays_in_terminal {
            terminal::restore_and(|| {});
            thread::sleep(POLL);
        }
        self.exit_if_received();
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    pub fn received(&self) -> Option<c_int> {
        Some(self.received.load(Ordering::SeqCst) as c_int).filter(|&signal| signal != 0)
    }

    pub fn exit_if_received(&self) {
        let Some(signal) = self.received() else { return };
        // A shell leaves a loop on Ctrl-C only if its child died of the signal.
        if cfg!(unix) && signal == consts::SIGINT {
            let _ = emulate_default_handler(signal);
        }
        std::process::exit(128 + signal);
    }
}

/// Whether this signal was ignored when the program started, as under `nohup`.
///
/// Only Linux tells. Elsewhere SIGHUP is left as it was found, so that `nohup` still works.
fn is_ignored(signal: c_int) -> bool {
    const SIGHUP: c_int = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.map_or(signal == SIGHUP, |mask| mask >> (signal - 1) & 1 == 1)
}
