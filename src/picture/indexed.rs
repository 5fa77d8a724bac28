//! A picture as palette indices, and what each of them stands for.

use std::sync::Arc;

use super::{Colors, Rgb, Rgba, with_alpha, without_alpha};
use crate::grid::Size;

#[derive(Clone)]
pub(crate) struct Indexed {
    pub raster: Raster,
    /// Each index is a square of this many pixels a side. The sinks magnify, so that frames stay
    /// small until they are encoded.
    pub magnify: usize,
    pub palette: Arc<Palette>,
}

#[derive(Clone)]
pub(crate) struct Raster {
    pub size: Size,
    /// In reading order.
    pub indices: Vec<u8>,
}

impl Raster {
    /// All background.
    pub fn new(size: Size) -> Self {
        Self { size, indices: vec![0; size.area()] }
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.indices[y * self.size.width..][..self.size.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        &mut self.indices[y * self.size.width..][..self.size.width]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, u8> {
        self.indices.chunks_exact(self.size.width)
    }
}

/// Appends each of `row`'s values `times` times over.
pub(crate) fn magnify_row<T: Copy>(row: &[T], times: usize, pixels: &mut Vec<T>) {
    match times {
        1 => pixels.extend_from_slice(row),
        // The default film's case, which is several times faster with a known width.
        2 => pixels.extend(row.iter().flat_map(|&value| [value; 2])),
        _ => row.iter().for_each(|&value| pixels.resize(pixels.len() + times, value)),
    }
}

/// Index 0 is the background. There are at most 255 colours, which leaves a GIF its clear index.
#[derive(Clone, PartialEq)]
pub(crate) struct Palette {
    pub colors: Vec<Rgba>,
    /// How many of the first indices may come and go at random from frame to frame.
    pub noisy: u8,
}

impl Palette {
    /// The background alone.
    pub fn new(colors: &Colors, noisy: u8) -> Self {
        Self {
            colors: vec![with_alpha(colors.background, if colors.transparent { 0 } else { 255 })],
            noisy,
        }
    }

    /// Adds an opaque colour, and gives its index.
    pub fn push(&mut self, color: Rgb) -> u8 {
        self.colors.push(with_alpha(color, 255));
        (self.colors.len() - 1) as u8
    }

    pub fn rgb(&self) -> Vec<Rgb> {
        without_alpha(&self.colors)
    }

    /// Whether the background is see-through.
    pub fn is_transparent(&self) -> bool {
        self.colors[0][3] == 0
    }
}
