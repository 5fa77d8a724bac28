//! The maps of a glass surface, each a PNG with no colour tag.

use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression};

use super::WriteEnd;
use super::png::{encoder, write_rows};
use crate::film::{Pass, Snapshot};
use crate::monitor::Stage;
use crate::picture::Maps;

pub(crate) const MAPS: [(&str, WriteEnd); 3] = [
    ("arrival.png", |end, pass, out| write(&maps(end).arrival, u16::to_be_bytes, pass, out)),
    ("height.png", |end, pass, out| write(&maps(end).height, u16::to_be_bytes, pass, out)),
    ("normal.png", |end, pass, out| write(&maps(end).normal, |normal| normal, pass, out)),
];

fn maps(end: &Snapshot) -> &Maps {
    end.maps.as_ref().expect("they were asked for")
}

/// Two bytes a pixel are 16-bit grey, and three are RGB.
fn write<T: Copy, const N: usize>(
    pixels: &[T],
    bytes: fn(T) -> [u8; N],
    pass: &Pass,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = encoder(out, pass.size);
    encoder.set_color(if N == 2 { ColorType::Grayscale } else { ColorType::Rgb });
    encoder.set_depth(if N == 2 { BitDepth::Sixteen } else { BitDepth::Eight });
    // They are too noisy for slow compression to gain much.
    encoder.set_deflate_compression(DeflateCompression::Level(2));
    write_rows(encoder, &mut |stream| {
        pixels.chunks(pass.size.width).enumerate().try_for_each(|(y, row)| {
            pass.monitor
                .progress(Stage::Writing, y as f64 / pass.size.height as f64, 0)
                .map_err(io::Error::other)?;
            stream.write_all(Vec::from_iter(row.iter().copied().map(bytes)).as_flattened())
        })
    })
}
