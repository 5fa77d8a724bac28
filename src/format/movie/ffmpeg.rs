//! Runs ffmpeg so that nothing it does can hang the run.
//!
//! One thread feeds its stdin and another drains its stderr, so the caller only ever waits in
//! short steps, between which it can be cancelled or give up.

use std::ffi::OsString;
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
const STEP: Duration = Duration::from_millis(10);
const STEPS_PER_SECOND: usize = 100;

pub(super) fn require_ffmpeg() -> Result<()> {
    let mut command = command();
    match command.arg("-version").stdin(Stdio::null()).stderr(Stdio::null()).spawn() {
        Ok(child) => {
            Process::new(child).kill();
            Ok(())
        }
        Err(cause) => Err(Error::run(format!(
            "a movie needs ffmpeg, which cannot be run: {cause}; install it with \
             `apt-get install ffmpeg` or `brew install ffmpeg`, or write a .gif"
        ))),
    }
}

fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.stdout(Stdio::null());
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
    patience: usize,
    chunks: Option<Sender<Vec<u8>>>,
    /// One for each chunk that ffmpeg has taken.
    receipts: Receiver<()>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    stderr_reader: thread::JoinHandle<()>,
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
            let mut child =
                command().args(arguments).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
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
            let stderr_tail = Arc::<Mutex<Vec<u8>>>::default();
            let tail = stderr_tail.clone();
            let stderr_reader = thread::Builder::new().spawn(move || keep_tail(stderr, &tail))?;

            // An encoder may sit on dozens of large frames before it writes any.
            let patience = (20 + frame_pixels / 20_000) * STEPS_PER_SECOND;
            let (staged, chunks) = (staged.clone(), Some(chunks));
            Ok(Self {
                process,
                staged,
                cancel,
                patience,
                chunks,
                receipts,
                stderr_tail,
                stderr_reader,
            })
        };
        start().map_err(|cause| {
            staged.error(io::Error::other(format!("cannot start ffmpeg: {cause}")))
        })
    }

    pub fn send(&mut self, chunk: Vec<u8>) -> Result<()> {
        // If the feeder has gone, the receipts say so too.
        let _ = self.chunks.as_ref().map(|chunks| chunks.send(chunk));
        for _ in 0..self.patience {
            self.cancel.check()?;
            match self.receipts.recv_timeout(STEP) {
                Ok(()) => return Ok(()),
                Err(RecvTimeoutError::Timeout) if self.process.status().is_none() => {}
                Err(_) => break,
            }
        }
        Err(self.failure("stopped reading the frames"))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.chunks = None;
        let length = || self.staged.path(0).metadata().map_or(0, |found| found.len());
        let (mut last_length, mut idle_steps) = (0, 0);
        while idle_steps < self.patience {
            self.cancel.check()?;
            match self.process.status() {
                Some(status) if status.success() && length() > 0 => return Ok(()),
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
        let has_ended = || self.process.status().is_some() && self.stderr_reader.is_finished();
        (0..STEPS_PER_SECOND).take_while(|_| !has_ended()).for_each(|_| thread::sleep(STEP));
        let fault = match self.process.status() {
            Some(status) if !status.success() => format!("failed ({status})"),
            _ => symptom.to_owned(),
        };
        self.process.kill();

        let tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        let tail = String::from_utf8_lossy(&tail);
        let lines: Vec<&str> =
            tail.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
        let said: String = lines[lines.len().saturating_sub(8)..]
            .iter()
            .map(|line| format!("\n  {line}"))
            .collect();
        self.staged.error(io::Error::other(format!("ffmpeg {fault}{said}")))
    }
}

fn keep_tail(mut stderr: impl Read, tail: &Mutex<Vec<u8>>) {
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = stderr.read(&mut buffer) {
        let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
        tail.extend_from_slice(&buffer[..length]);
        let surplus = tail.len().saturating_sub(buffer.len());
        tail.drain(..surplus);
    }
}
