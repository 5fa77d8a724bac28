//! What a child has written to a pipe.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

/// The end of what a child has written to a pipe. A thread reads it, so the child never waits.
pub(super) struct Tail {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: thread::JoinHandle<()>,
}

impl Tail {
    pub fn of(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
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

    pub fn has_ended(&self) -> bool {
        self.reader.is_finished()
    }

    /// Indented, to follow a message.
    pub fn last_lines(&self) -> String {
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
