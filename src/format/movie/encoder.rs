//! The ffmpeg that a movie's frames are piped to.

use std::fs::File;
use std::io::{self, Write};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::container::MovieFile;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::media::ffmpeg::{Invocation, Running};
use crate::staging::StagedOutput;

pub(super) struct Encoder {
    ffmpeg: Running,
    staged: StagedOutput,
    chunks: Option<Sender<Vec<u8>>>,
    /// One for each chunk that ffmpeg has taken.
    receipts: Receiver<()>,
}

impl Encoder {
    pub fn start(
        invocation: Invocation,
        staged: StagedOutput,
        frame_pixels: usize,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (ffmpeg, stdin, mut stdout) = invocation.start(Stdio::piped(), frame_pixels, cancel)?;
        let (chunks, to_write) = channel::<Vec<u8>>();
        let (written, receipts) = channel();
        let mut stdin = stdin.expect("it is piped");
        let feed = move || {
            to_write.iter().all(|chunk| stdin.write_all(&chunk).is_ok() && written.send(()).is_ok())
        };
        thread::Builder::new().spawn(feed).map_err(|cause| staged.error(cause))?;
        thread::Builder::new()
            .spawn(move || io::copy(&mut stdout, &mut io::sink()))
            .map_err(|cause| staged.error(cause))?;
        Ok(Self { ffmpeg, staged, chunks: Some(chunks), receipts })
    }

    pub fn send(&mut self, chunk: Vec<u8>) -> Result<()> {
        // If the writing thread has ended, the wait below finds that out.
        let _ = self.chunks.as_ref().map(|chunks| chunks.send(chunk));
        self.ffmpeg
            .receive(&self.receipts)?
            .ok_or_else(|| self.failure("stopped reading the frames"))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.chunks = None;
        let length = || self.staged.path(0).metadata().map_or(0, |found| found.len());
        if !self.ffmpeg.wait(length)? || length() == 0 {
            return Err(self.failure(if self.ffmpeg.has_exited() {
                "wrote no movie"
            } else {
                "never finished"
            }));
        }
        let file = File::open(self.staged.path(0)).map_err(|cause| self.staged.error(cause))?;
        let is_whole = MovieFile::new(&file).is_some_and(|movie| movie.is_whole());
        is_whole
            .then_some(())
            .ok_or_else(|| self.failure("wrote only part of the movie; is the disk full?"))
    }

    fn failure(&self, symptom: &str) -> Error {
        self.staged.error(io::Error::other(self.ffmpeg.fault(symptom)))
    }
}
