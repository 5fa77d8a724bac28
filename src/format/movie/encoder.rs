//! The ffmpeg that a movie's frames are piped to.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use crate::cancel::Cancel;
use crate::media::ffmpeg::{Invocation, Running};

pub(super) struct Encoder {
    ffmpeg: Running,
    movie: PathBuf,
    frames: u64,
    chunks: Option<Sender<Vec<u8>>>,
    /// One for each chunk that ffmpeg has taken.
    receipts: Receiver<()>,
}

impl Encoder {
    pub fn start(
        invocation: Invocation,
        movie: PathBuf,
        frame_pixels: usize,
        cancel: &Cancel,
    ) -> io::Result<Self> {
        let started = invocation.file(&movie).start(Stdio::piped(), frame_pixels, cancel);
        let (ffmpeg, stdin, mut stdout) = started.map_err(io::Error::other)?;
        let (chunks, to_write) = channel::<Vec<u8>>();
        let (written, receipts) = channel();
        let mut stdin = stdin.expect("it is piped");
        let feed = move || {
            to_write.iter().all(|chunk| stdin.write_all(&chunk).is_ok() && written.send(()).is_ok())
        };
        thread::Builder::new().spawn(feed)?;
        thread::Builder::new().spawn(move || io::copy(&mut stdout, &mut io::sink()))?;
        Ok(Self { ffmpeg, movie, frames: 0, chunks: Some(chunks), receipts })
    }

    /// One frame.
    pub fn send(&mut self, planes: &[Vec<u8>]) -> io::Result<()> {
        const BYTES_PER_WRITE: usize = 1 << 20;
        self.frames += 1;
        for chunk in planes.iter().flat_map(|plane| plane.chunks(BYTES_PER_WRITE)) {
            // If the writing thread has ended, the wait below finds that out.
            let _ = self.chunks.as_ref().map(|chunks| chunks.send(chunk.to_vec()));
            let receipt = self.ffmpeg.receive(&self.receipts).map_err(io::Error::other)?;
            receipt.ok_or_else(|| self.failure("stopped reading the frames"))?;
        }
        Ok(())
    }

    pub fn finish(&mut self, cancel: &Cancel) -> io::Result<()> {
        self.chunks = None;
        let length = || self.movie.metadata().map_or(0, |found| found.len());
        if !self.ffmpeg.wait(length).map_err(io::Error::other)? || length() == 0 {
            return Err(self.failure(if self.ffmpeg.has_exited() {
                "wrote no movie"
            } else {
                "never finished"
            }));
        }
        // On a full disk ffmpeg can write part of a movie and exit with 0, so the movie is read back.
        let reading = Invocation::of("ffmpeg").words("-nostdin -v error -i").file(&self.movie);
        let mut stored = 0;
        let answer = reading
            .words("-c copy -f framecrc -")
            .ask(cancel, |line| stored += u64::from(line.starts_with("0,")));
        match answer.map_err(io::Error::other)? {
            Ok(complaints) if complaints.is_empty() && stored == self.frames => Ok(()),
            _ => Err(self.failure("wrote only part of the movie; is the disk full?")),
        }
    }

    fn failure(&self, symptom: &str) -> io::Error {
        io::Error::other(self.ffmpeg.fault(symptom))
    }
}
