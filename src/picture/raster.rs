//! A picture as palette indices.

use crate::grid::Size;

#[derive(Clone)]
pub(crate) struct Raster {
    pub size: Size,
    /// In reading order.
    pub indices: Vec<u8>,
}

impl Raster {
    /// All background.
    pub fn new(size: Size) -> Self {
        Self { size, indices: vec![0; size.cells()] }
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
