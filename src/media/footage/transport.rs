//! The packets of an MPEG transport stream.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

/// None unless it starts as one. Each packet of 188 bytes starts with a `G`, and a camcorder puts
/// four more bytes before each.
pub(super) fn packet_bytes(start: &[u8]) -> Option<usize> {
    let has_packets =
        |bytes: &usize| (1..5).all(|packets| start.get(packets * bytes - 188) == Some(&b'G'));
    [188, 192].into_iter().find(has_packets).filter(|_| image::guess_format(start).is_err())
}

/// Whether the counter of this stream's packets breaks, but only between whole pictures. That is
/// where segments were joined, and ffmpeg calls it corrupt though nothing is lost.
pub(super) fn is_joined(path: &Path, id: u16) -> Option<bool> {
    let mut file = BufReader::new(File::open(path).ok()?);
    let mut packet = vec![0; packet_bytes(file.fill_buf().ok()?)?];
    let (mut last, mut has_break) = (None, false);
    while file.read_exact(&mut packet).is_ok() {
        let &[_, high, low, control] = packet[packet.len() - 188..].first_chunk()?;
        let (is_start, has_payload, is_padded) =
            (high & 64 != 0, control & 16 != 0, control & 32 != 0);
        if u16::from_be_bytes([high & 31, low]) == id && has_payload {
            let count = control & 15;
            // A picture's last packet is nearly always padded.
            if let Some((before, had_ended)) = last.replace((count, is_padded))
                && count != (before + 1) & 15
            {
                has_break = true;
                if !(is_start && (had_ended || count == 0)) {
                    return Some(false);
                }
            }
        }
    }
    Some(has_break)
}
