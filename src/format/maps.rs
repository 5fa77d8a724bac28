//! The maps of a glass surface, each a PNG with no colour tag.

use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression, Encoder};

use super::Format;
use super::png::write_rows;
use super::sink::{AnySink, Encode, SinkContext, Still};
use crate::error::Result;
use crate::film::{Needs, Products};
use crate::grid::Size;
use crate::looks::Progress;
use crate::picture::Maps;
use crate::staging::StagedOutput;

pub(crate) struct Map {
    pub file_name: &'static str,
    encode: Encode<Maps>,
}

pub(crate) const MAPS: &[Map] = &[
    Map {
        file_name: "arrival.png",
        encode: |maps, _, out, progress| {
            write(maps.size, &maps.arrival, u16::to_be_bytes, out, progress)
        },
    },
    Map {
        file_name: "height.png",
        encode: |maps, _, out, progress| {
            write(maps.size, &maps.height, u16::to_be_bytes, out, progress)
        },
    },
    Map {
        file_name: "normal.png",
        encode: |maps, _, out, progress| {
            write(maps.size, &maps.normal, |normal| normal, out, progress)
        },
    },
];

impl Format for Map {
    fn extension(&self) -> &'static str {
        "png"
    }

    fn needs(&self) -> Needs {
        Needs::last(Products::MAPS)
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        Ok(Box::new(Still { output, context, encode: self.encode }))
    }
}

/// Two bytes a pixel are 16-bit grey, and three are RGB.
fn write<T: Copy, const N: usize>(
    size: Size,
    pixels: &[T],
    bytes: impl Fn(T) -> [u8; N],
    out: &mut dyn Write,
    progress: Progress,
) -> io::Result<()> {
    let mut encoder = Encoder::new(out, size.width as u32, size.height as u32);
    let (color, depth) = if N == 2 {
        (ColorType::Grayscale, BitDepth::Sixteen)
    } else {
        (ColorType::Rgb, BitDepth::Eight)
    };
    encoder.set_color(color);
    encoder.set_depth(depth);
    // They are too noisy for slow compression to gain much.
    encoder.set_deflate_compression(DeflateCompression::Level(2));
    Ok(write_rows(encoder, |stream| {
        pixels.chunks(size.width).enumerate().try_for_each(|(y, row)| {
            progress(y as f64 / size.height as f64).map_err(io::Error::other)?;
            stream.write_all(Vec::from_iter(row.iter().copied().map(&bytes)).as_flattened())
        })
    })?)
}
