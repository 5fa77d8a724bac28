//! Turns signals into a cancellation, and ends the process soon after its files are cleared.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::{consts, flag};
use simfrost::Cancel;

use super::Failure;

const POLL: Duration = Duration::from_millis(20);

/// How long the run has to stop by itself. It may be stuck on a pipe, or deep in a huge frame.
const GRACE: Duration = Duration::from_millis(400);

#[derive(Clone, Default)]
pub struct Signals {
    cancel: Cancel,
    received: Arc<AtomicUsize>,
}

impl Signals {
    pub fn watch(plays_in_terminal: bool) -> Result<Self, Failure> {
        let signals = Self::default();
        let watcher = signals.clone();
        let started = signals
            .register()
            .and_then(|()| thread::Builder::new().spawn(move || watcher.wait(plays_in_terminal)));
        started.map(|_| signals).map_err(|cause| Failure {
            code: 1,
            message: format!("cannot watch for signals: {cause}"),
        })
    }

    fn register(&self) -> io::Result<()> {
        let record =
            |signal| flag::register_usize(signal, self.received.clone(), signal as usize).map(drop);
        record(consts::SIGINT)?;
        record(consts::SIGTERM)?;
        #[cfg(unix)]
        {
            if !ignores_hang_ups() {
                record(consts::SIGHUP)?;
            }
            // Once it is caught, a file size limit is an ordinary failed write.
            flag::register(consts::SIGXFSZ, Arc::default())?;
        }
        Ok(())
    }

    fn wait(&self, plays_in_terminal: bool) {
        let failure = loop {
            match self.failure() {
                Some(failure) => break failure,
                None => thread::sleep(POLL),
            }
        };
        self.cancel.cancel();
        thread::sleep(GRACE);
        if plays_in_terminal && io::stderr().is_terminal() {
            // The terminal itself may be what is stuck.
            let _ = thread::Builder::new().spawn(|| io::stderr().write_all(b"\x1b[?25h"));
            thread::sleep(POLL);
        }
        std::process::exit(failure.code.into());
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// None until a signal has come.
    pub fn failure(&self) -> Option<Failure> {
        let signal = self.received.load(Ordering::SeqCst);
        (signal != 0).then(|| Failure {
            code: 128 + signal as u8,
            message: "interrupted; no file was changed".into(),
        })
    }
}

/// Whether it was started by `nohup`. Linux says. Elsewhere, `nohup` leaves no stream on a terminal.
#[cfg(unix)]
fn ignores_hang_ups() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (consts::SIGHUP - 1) & 1 == 1,
        None => !io::stdout().is_terminal() && !io::stderr().is_terminal(),
    }
}
