//! Hands the frames of one pass to the sinks.
//!
//! Frames go in batches. While one batch is encoded the next is simulated, as the two halves of a
//! rayon join, so no worker waits on a queue and memory does not grow with the film.

use std::io::ErrorKind::BrokenPipe;
use std::time::{Duration, Instant};

use super::destination::Destination;
use crate::error::{Error, Result};
use crate::film::{Frames, Needs, Pass, Products, Snapshot};
use crate::monitor::Stage;
use crate::parallel;
use crate::staging::Staging;
use crate::summary::Summary;

/// A film of more pictures than this is probably a mistake.
pub(super) const MANY_FRAMES: u64 = 10_000;
pub(super) const FOR_FEWER: &str = "for fewer, use a larger --every, or --duration 10";

/// Gives the summary, and any warning of how the run ended.
pub(super) fn encode<'a>(
    pass: Pass<'a>,
    outputs: Vec<Destination<'a>>,
    staging: &Staging,
) -> Result<(Summary, Option<String>)> {
    let needs = Needs::of_all(outputs.iter().map(Destination::needs));
    let mut sinks = Vec::new();
    for output in outputs {
        // The reader of text frames is free to go away.
        let (name, may_close) = (output.name(), output.format().is_none());
        let sink = output.open(pass, staging).map_err(|cause| Error::writing(&name, cause))?;
        sinks.push((sink, name, may_close));
    }
    let drawing = |share| pass.monitor.progress(Stage::Drawing, share, 0);
    let mut frames = pass.frames(needs, &drawing)?;
    let mut may_be_endless =
        pass.timeline.growth.is_none() && needs.each.contains(Products::PICTURE);

    let mut batch = next_batch(&mut frames)?;
    while !batch.is_empty() && !sinks.is_empty() {
        let write = || {
            parallel::map(&mut sinks, |(sink, name, may_close)| match sink.write(&batch) {
                Ok(()) => Ok(true),
                Err(cause) if *may_close && cause.kind() == BrokenPipe => Ok(false),
                Err(cause) => Err(Error::writing(name, cause)),
            })
        };
        let (are_open, next) = rayon::join(write, || next_batch(&mut frames));
        let mut are_open = are_open.into_iter().collect::<Result<Vec<_>>>()?.into_iter();
        sinks.retain(|_| are_open.next() == Some(true));
        batch = next?;
        if frames.count > MANY_FRAMES && std::mem::take(&mut may_be_endless) {
            pass.monitor.warn(format!(
                "the film has passed {MANY_FRAMES} frames, with no end in sight; {FOR_FEWER}"
            ));
        }
    }
    for (mut sink, name, _) in sinks {
        sink.finish().map_err(|cause| Error::writing(&name, cause))?;
    }
    Ok(frames.outcome())
}

/// Enough frames to keep the threads busy, unless they are large, slow, or being watched.
fn next_batch(frames: &mut Frames) -> Result<Vec<Snapshot>> {
    /// Counting each frame as at least this much keeps a batch to eight frames a thread.
    const LEAST_FRAME_BYTES: usize = 1 << 19;
    const MAX_BATCH_TIME: Duration = Duration::from_millis(100);

    let (started, is_watched) = (Instant::now(), frames.needs.each.contains(Products::CHARACTERS));
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while let Some(frame) = frames.next().transpose()? {
        bytes += frame.bytes().max(LEAST_FRAME_BYTES);
        batch.push(frame);
        if bytes >= Snapshot::batch_bytes() || is_watched || started.elapsed() > MAX_BATCH_TIME {
            break;
        }
    }
    Ok(batch)
}
