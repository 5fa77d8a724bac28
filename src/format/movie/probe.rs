//! Asks ffmpeg what it can encode, before any simulation.

use std::process::Stdio;
use std::thread;

use super::codec::Codec;
use super::ffmpeg::{STEP, STEPS_PER_SECOND, Tail, command};
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::staging::Process;

pub(super) fn require_encoder(codec: &Codec, cancel: &Cancel) -> Result<()> {
    let list = list_encoders(cancel)?;
    // A script round ffmpeg may print no list, and still encode.
    if !list.contains("Encoders:") || list.split_whitespace().any(|word| word == codec.encoder) {
        return Ok(());
    }
    let Codec { name, encoder, alternative, .. } = codec;
    Err(Error::run(format!(
        "this ffmpeg has no {encoder}, which {name} needs; write {alternative}, or install an ffmpeg that has it"
    )))
}

fn list_encoders(cancel: &Cancel) -> Result<String> {
    const TIMEOUT_SECONDS: usize = 20;
    let cannot_run = |cause| {
        Error::run(format!(
            "a movie needs ffmpeg, which cannot be run: {cause}; install it with \
             `apt-get install ffmpeg` or `brew install ffmpeg`, or write a .gif"
        ))
    };
    let mut command = command();
    command.args(["-hide_banner", "-encoders"]).stdin(Stdio::null()).stdout(Stdio::piped());
    let mut child = command.spawn().map_err(cannot_run)?;
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("both are piped");
    let process = Process::new(child);
    let (list, errors) =
        (Tail::of(stdout).map_err(cannot_run)?, Tail::of(stderr).map_err(cannot_run)?);

    let has_ended = || process.status().is_some() && list.has_ended() && errors.has_ended();
    (0..TIMEOUT_SECONDS * STEPS_PER_SECOND)
        .take_while(|_| !has_ended() && cancel.check().is_ok())
        .for_each(|_| thread::sleep(STEP));
    let status = process.status();
    process.kill();
    let fault = match status {
        Some(status) if status.success() => return Ok(list.text()),
        Some(status) => format!("failed ({status})"),
        None => "never answered".into(),
    };
    Err(Error::run(format!("asked for its encoders, ffmpeg {fault}{}", errors.last_lines())))
}
