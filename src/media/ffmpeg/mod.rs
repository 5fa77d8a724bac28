//! Runs ffmpeg and ffprobe so that nothing they do can hang the run, or outlive it.
//!
//! Threads serve their pipes, so the caller only ever waits in short steps, between which it can
//! be cancelled or give up.

pub(crate) mod yuv;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::cancel::{Cancel, CleanUp};
use crate::error::{Error, Result};

/// Waits are counted in steps and not by the clock, which runs on while a laptop sleeps.
const STEP: Duration = Duration::from_millis(10);
const STEPS_PER_SECOND: usize = 100;

/// A program and its arguments. No shell ever sees them.
pub(crate) struct Invocation {
    program: &'static str,
    arguments: Vec<OsString>,
}

impl Invocation {
    pub fn of(program: &'static str) -> Self {
        Self { program, arguments: Vec::new() }
    }

    /// Our own words, which are split at spaces.
    pub fn words(mut self, words: &str) -> Self {
        self.arguments.extend(words.split_whitespace().map(OsString::from));
        self
    }

    /// One argument, whatever it holds.
    pub fn text(mut self, text: impl Into<OsString>) -> Self {
        self.arguments.push(text.into());
        self
    }

    /// The prefix stops a dash or a colon in the path from being taken for a flag or a protocol.
    pub fn file(self, path: &Path) -> Self {
        self.text([OsString::from("file:"), path.into()].into_iter().collect::<OsString>())
    }

    /// It is stopped if it does nothing for 20 seconds, and longer if its frames are large, since
    /// it may sit on dozens of them.
    pub fn start(
        self,
        stdin: Stdio,
        frame_pixels: usize,
        cancel: &Cancel,
    ) -> Result<(Running, Option<ChildStdin>, ChildStdout)> {
        let Self { program, arguments } = self;
        let cannot_run = |cause: io::Error| {
            Error::run(format!(
                "a movie needs {program}, which cannot be run: {cause}; install it with \
                 `apt-get install ffmpeg` or `brew install ffmpeg`, or use a GIF or a still picture"
            ))
        };
        let mut command = Command::new(program);
        command.args(arguments).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In its own group it does not see Ctrl-C, and so is never blamed for it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        // A cancellation either comes before the check, or waits for the lock and finds the child.
        let process = Arc::new(Process::default());
        cancel.register(Arc::<Process>::downgrade(&process))?;
        let mut slot = process.child();
        cancel.check()?;
        let child = slot.insert(command.spawn().map_err(cannot_run)?);
        let stdin = child.stdin.take();
        let (stdout, stderr) =
            child.stdout.take().zip(child.stderr.take()).expect("both are piped");
        drop(slot);

        let stderr = Tail::of(stderr).map_err(cannot_run)?;
        let patience = (20 + frame_pixels / 20_000) * STEPS_PER_SECOND;
        Ok((Running { program, process, stderr, patience, cancel: cancel.clone() }, stdin, stdout))
    }

    /// Runs it to its end, and hands over each line that it prints. The answer is the last of its
    /// complaints, or else its fault.
    pub fn ask(
        self,
        cancel: &Cancel,
        mut on_line: impl FnMut(&str),
    ) -> Result<Result<String, String>> {
        let (running, _, stdout) = self.start(Stdio::null(), 0, cancel)?;
        let (sender, lines) = sync_channel(1024);
        let read = move || {
            let mut lines = BufReader::new(stdout).split(b'\n').map_while(io::Result::ok);
            lines.all(|line| sender.send(line).is_ok())
        };
        let reader = thread::Builder::new().spawn(read).map_err(Error::run)?;
        while let Some(line) = running.receive(&lines)? {
            on_line(String::from_utf8_lossy(&line).trim_end());
        }
        let has_succeeded = running.waits_for(|| reader.is_finished())
            && running.wait(|| 0)?
            && running.waits_for(|| running.stderr.has_ended());
        Ok(if has_succeeded {
            Ok(running.stderr.last_lines())
        } else {
            Err(running.fault("never answered"))
        })
    }
}

/// Whether this build of ffmpeg is known to lack one of its `encoders` or its `decoders`.
///
/// Every option that is used means the same from ffmpeg 4.4 on, so this is the only
/// question about the ffmpeg itself.
pub(crate) fn lacks(kind: &str, name: &str, cancel: &Cancel) -> Result<bool> {
    let (mut has_list, mut is_listed) = (false, false);
    let answer =
        Invocation::of("ffmpeg").words(&format!("-hide_banner -{kind}")).ask(cancel, |line| {
            // A script round ffmpeg may print no list, and still work.
            has_list |= line.to_ascii_lowercase().contains(&format!("{kind}:"));
            is_listed |= line.split_whitespace().any(|word| word == name);
        })?;
    answer.map_err(|fault| Error::run(format!("asked for its {kind}, {fault}")))?;
    Ok(has_list && !is_listed)
}

/// It is killed when it is dropped.
pub(crate) struct Running {
    program: &'static str,
    process: Arc<Process>,
    stderr: Tail,
    /// How many steps it may go without a sign of life.
    patience: usize,
    cancel: Cancel,
}

impl Running {
    /// The next message from a thread that serves it. None if that has ended, or if it has stalled.
    pub fn receive<T>(&self, messages: &Receiver<T>) -> Result<Option<T>> {
        let mut steps_left = self.patience;
        loop {
            self.cancel.check()?;
            match messages.recv_timeout(STEP) {
                Ok(message) => return Ok(Some(message)),
                Err(RecvTimeoutError::Timeout) if steps_left > 0 => steps_left -= 1,
                Err(_) => return Ok(None),
            }
            // A child of its own may be holding the pipe open.
            if self.process.status().is_some() {
                steps_left = steps_left.min(STEPS_PER_SECOND);
            }
        }
    }

    /// Whether it exits with 0. It is waited for as long as `work_done` goes on changing.
    pub fn wait(&self, work_done: impl Fn() -> u64) -> Result<bool> {
        let (mut last, mut idle_steps) = (0, 0);
        while self.process.status().is_none() && idle_steps < self.patience {
            self.cancel.check()?;
            thread::sleep(STEP);
            idle_steps =
                if std::mem::replace(&mut last, work_done()) == last { idle_steps + 1 } else { 0 };
        }
        Ok(self.process.status().is_some_and(|status| status.success()))
    }

    pub fn has_exited(&self) -> bool {
        self.process.status().is_some()
    }

    pub fn has_complained(&self) -> bool {
        !self.stderr.last_lines().is_empty()
    }

    /// Whether something comes true within a second.
    fn waits_for(&self, is_true: impl Fn() -> bool) -> bool {
        (0..STEPS_PER_SECOND).take_while(|_| !is_true()).for_each(|_| thread::sleep(STEP));
        is_true()
    }

    /// Gives it a moment to exit and say why, since that is the real cause of `symptom`.
    pub fn fault(&self, symptom: &str) -> String {
        self.waits_for(|| self.has_exited() && self.stderr.has_ended());
        let fault = match self.process.status() {
            Some(status) if !status.success() => format!("failed ({status})"),
            _ => symptom.to_owned(),
        };
        self.process.clean_up();
        format!("{} {fault}{}", self.program, self.stderr.last_lines())
    }
}

/// A child that leads a process group of its own.
#[derive(Debug, Default)]
struct Process(Mutex<Option<Child>>);

impl Process {
    fn child(&self) -> MutexGuard<'_, Option<Child>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// None while it runs.
    fn status(&self) -> Option<ExitStatus> {
        self.child().as_mut()?.try_wait().ok()?
    }
}

impl CleanUp for Process {
    /// Kills the whole group, since `ffmpeg` may be a script round the real one.
    fn clean_up(&self) {
        if let Some(child) = &mut *self.child()
            && matches!(child.try_wait(), Ok(None))
        {
            #[cfg(unix)]
            let _ = rustix::process::kill_process_group(
                rustix::process::Pid::from_child(child),
                rustix::process::Signal::KILL,
            );
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.clean_up();
    }
}

/// The end of what a child has written to a pipe. A thread reads it, so the child never waits.
struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: thread::JoinHandle<()>,
}

impl Tail {
    fn of(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        const KEPT_BYTES: usize = 1 << 17;
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let kept = bytes.clone();
        let mut buffer = vec![0; KEPT_BYTES];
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

    fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }

    /// Indented, to follow a message.
    fn last_lines(&self) -> String {
        let bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> =
            text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(8)..]
            .iter()
            .map(|line| format!("\n  {line:.400}"))
            .collect()
    }
}
