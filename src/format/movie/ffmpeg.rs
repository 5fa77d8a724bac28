//! Runs ffmpeg so that nothing it does can hang the run.
//!
//! One thread feeds its stdin and another drains its stderr, so the caller only ever waits in
//! short steps, between which it can be cancelled or give up.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::staging::{Process, StagedOutput};

/// Waits are counted in steps and not by the clock, which runs on while a laptop sleeps.
pub(super) const STEP: Duration = Duration::from_millis(10);
pub(super) const STEPS_PER_SECOND: usize = 100;

pub(super) fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    // In its own group it does not see Ctrl-C, and so is never blamed for it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

pub(super) struct Ffmpeg {
    process: Process,
    staged: StagedOutput,
    cancel: Cancel,
    /// How many steps it may go without taking or writing a byte.
    timeout_steps: usize,
    chunks: Option<Sender<Vec<u8>>>,
    /// One for each chunk that ffmpeg has taken.
    receipts: Receiver<()>,
    stderr: Tail,
}

impl Ffmpeg {
    pub fn start(
        arguments: &[OsString],
        staged: StagedOutput,
        frame_pixels: usize,
        cancel: Cancel,
    ) -> Result<Self> {
        let start = || -> io::Result<Self> {
            let mut leftovers = staged.scratch.lock()?;
            let mut child = command().args(arguments).stdin(Stdio::piped()).spawn()?;
            let (mut stdin, stderr) =
                child.stdin.take().zip(child.stderr.take()).expect("both are piped");
            let process = Process::new(child);
            leftovers.processes.push(process.clone());

            let ((chunks, to_write), (written, receipts)) = (channel::<Vec<u8>>(), channel());
            thread::Builder::new().spawn(move || {
                to_write
                    .iter()
                    .all(|chunk| stdin.write_all(&chunk).is_ok() && written.send(()).is_ok())
            })?;
            let stderr = Tail::of(stderr)?;

            // An encoder may sit on dozens of large frames before it writes any.
            let timeout_steps = (20 + frame_pixels / 20_000) * STEPS_PER_SECOND;
            let (staged, chunks) = (staged.clone(), Some(chunks));
            Ok(Self { process, staged, cancel, timeout_steps, chunks, receipts, stderr })
        };
        start().map_err(|cause| {
            staged.error(io::Error::other(format!("cannot start ffmpeg: {cause}")))
        })
    }

    pub fn send(&mut self, chunk: Vec<u8>) -> Result<()> {
        // If the writing thread has ended, the wait below finds that out.
        let _ = self.chunks.as_ref().map(|chunks| chunks.send(chunk));
        for _ in 0..self.timeout_steps {
            self.cancel.check()?;
            match self.receipts.recv_timeout(STEP) {
                Ok(()) => return Ok(()),
                Err(RecvTimeoutError::Timeout) if self.process.status().is_none() => {}
                Err(_) => break,
            }
        }
        Err(self.failure("stopped reading the frames"))
    }

    pub fn finish(&mut self, is_whole: impl Fn(&File) -> bool) -> Result<()> {
        self.chunks = None;
        let length = || self.staged.path(0).metadata().map_or(0, |found| found.len());
        let (mut last_length, mut idle_steps) = (0, 0);
        while idle_steps < self.timeout_steps {
            self.cancel.check()?;
            match self.process.status() {
                Some(status) if status.success() && length() > 0 => {
                    let file = File::open(self.staged.path(0))
                        .map_err(|cause| self.staged.error(cause))?;
                    let cut_off =
                        || self.failure("wrote only part of the movie; is the disk full?");
                    return is_whole(&file).then_some(()).ok_or_else(cut_off);
                }
                Some(_) => return Err(self.failure("wrote no movie")),
                None => thread::sleep(STEP),
            }
            idle_steps = if std::mem::replace(&mut last_length, length()) == last_length {
                idle_steps + 1
            } else {
                0
            };
        }
        Err(self.failure("never finished"))
    }

    /// Gives ffmpeg a moment to exit and say why, since that is the real cause of `symptom`.
    fn failure(&self, symptom: &str) -> Error {
        let has_ended = || self.process.status().is_some() && self.stderr.has_ended();
        (0..STEPS_PER_SECOND).take_while(|_| !has_ended()).for_each(|_| thread::sleep(STEP));
        let fault = match self.process.status() {
            Some(status) if !status.success() => format!("failed ({status})"),
            _ => symptom.to_owned(),
        };
        self.process.kill();

        self.staged.error(io::Error::other(format!("ffmpeg {fault}{}", self.stderr.last_lines())))
    }
}

/// The end of what a child has written to a pipe. A thread reads it, so the child never waits.
pub(super) struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: thread::JoinHandle<()>,
}

impl Tail {
    pub fn of(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        const KEPT_BYTES: usize = 1 << 17;
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let (kept, mut buffer) = (bytes.clone(), vec![0; KEPT_BYTES]);
        let reader = thread::Builder::new().spawn(move || {
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend_from_slice(&buffer[..length]);
                let surplus = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..surplus);
            }
        })?;
        Ok(Self { bytes, reader })
    }

    pub fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
            .into_owned()
    }

    /// Indented, to follow a message.
    pub fn last_lines(&self) -> String {
        let text = self.text();
        let lines: Vec<&str> =
            text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(8)..]
            .iter()
            .map(|line| format!("\n  {line:.400}"))
            .collect()
    }
}
