//! The kinds of file that a movie comes in, told apart by their first bytes.

use std::io::Read;

use super::transport;
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Container {
    QuickTime,
    Matroska,
    MpegTs,
    Avi,
    /// Only one that moves.
    Gif,
}

/// Those that are not read: how each starts, its name and its usual extension.
const OTHERS: [(&[u8], &str, &str); 9] = [
    (b"FLV\x01", "an FLV", "flv"),
    (b"\x30\x26\xB2\x75\x8E\x66\xCF\x11", "a Windows Media", "wmv"),
    (b"\0\0\x01\xBA", "an MPEG program stream", "mpg"),
    (b"\0\0\x01\xB3", "a raw MPEG", "m2v"),
    (b"\0\0\0\x01", "a raw H.264 or HEVC", "h264"),
    (b"\x06\x0E\x2B\x34", "an MXF", "mxf"),
    (b"\x1F\x07\x00", "a DV", "dv"),
    (b"OggS", "an Ogg", "ogv"),
    (b"YUV4MPEG2", "a Y4M", "y4m"),
];

impl Container {
    /// How much of a file's start [`Self::of`] looks at.
    pub const START_BYTES: u64 = 1024;

    /// None if it is no movie. It fails for a movie in a container that is not read.
    pub fn of(start: &[u8]) -> Result<Option<Self>> {
        const STILL_BRANDS: [&[u8]; 6] = [b"heic", b"heix", b"mif1", b"msf1", b"avif", b"avis"];
        if let Some((_, name, extension)) = OTHERS.iter().find(|other| start.starts_with(other.0)) {
            return Err(Error::input(format!(
                "it is {name} movie, which cannot be read; convert it with `ffmpeg -i clip.{extension} clip.mp4`"
            )));
        }
        let [first, second, third, ..] = start.as_chunks::<4>().0 else { return Ok(None) };
        Ok(match (first, second, third) {
            (b"\x1A\x45\xDF\xA3", ..) => Some(Self::Matroska),
            (b"RIFF", _, b"AVI ") => Some(Self::Avi),
            (_, b"ftyp", brand) => (!STILL_BRANDS.contains(&&brand[..])).then_some(Self::QuickTime),
            ([..b' ', ..], b"moov" | b"mdat" | b"wide" | b"free" | b"skip", _) => {
                Some(Self::QuickTime)
            }
            _ => transport::packet_bytes(start).map(|_| Self::MpegTs),
        })
    }

    /// ffmpeg's name for it.
    pub fn demuxer(self) -> &'static str {
        match self {
            Self::QuickTime => "mov",
            Self::Matroska => "matroska",
            Self::MpegTs => "mpegts",
            Self::Avi => "avi",
            Self::Gif => "gif",
        }
    }

    /// Whether a seek lands on a key frame, and the frames that follow have their true times.
    pub fn can_seek(self) -> bool {
        matches!(self, Self::QuickTime | Self::Matroska)
    }

    /// Whether its header promises more bytes than it has. ffprobe says so of the others.
    pub fn is_cut_off(self, start: &[u8], file_bytes: u64) -> bool {
        let promised = u32::from_le_bytes(start.as_chunks().0[1]);
        // What was written down a pipe has no length.
        self == Self::Avi && promised != u32::MAX && u64::from(promised) + 8 > file_bytes
    }
}

pub(crate) fn is_animated_gif(file: &mut dyn Read) -> bool {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    options.read_info(file).is_ok_and(|gif| gif.into_iter().map_while(Result::ok).nth(1).is_some())
}
