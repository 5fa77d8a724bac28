//! Pictures with a square for each cell.

use std::ops::Range;
use std::sync::Arc;

use super::{Indexed, Palette, Picture, Raster, Scale, View, magnify_row};

/// Lines along the left and top of cells, inside them.
#[derive(Clone, Copy)]
pub(crate) struct GridLines {
    /// How many cells lie between lines.
    pub pitch: usize,
    /// A column and a row of the raster that have a line.
    pub through: (usize, usize),
    /// Their index in the palette.
    pub color: u8,
}

impl View {
    pub fn has_room_for_lines(self) -> bool {
        self.scale().magnify > 1
    }

    /// Makes the picture from an index for each cell of the area, or for each pixel if zoomed out.
    pub fn draw_squares(
        self,
        raster: Raster,
        palette: &Arc<Palette>,
        lines: &[GridLines],
    ) -> Picture {
        let magnify = self.scale().magnify;
        let palette = palette.clone();
        // Only lines glide by parts of a cell, so that a followed ship is seen to move over them.
        let shift = if lines.is_empty() { [0.0; 2] } else { self.shift };
        let scroll = shift.map(|share| (share * magnify as f64).round() as usize);
        let whole = Scale { magnify, shrink: 1 }.picture(raster.size);
        if whole == self.picture && lines.is_empty() {
            return Picture::Indexed(Indexed { raster, magnify, palette });
        }

        let shown = self.scale().picture(self.grid_size());
        let (columns, left) = overlap(self.picture.width, shown.width);
        let (rows, top) = overlap(self.picture.height, shown.height);
        let thickness = (magnify / 16).max(1);
        let mut picture = Raster::new(self.picture);
        let mut row = Vec::new();
        let mut row_number = None;
        for (y, source_y) in rows.zip(top + scroll[1]..) {
            let cell_y = source_y / magnify;
            if row_number.replace(cell_y) != Some(cell_y) {
                row.clear();
                magnify_row(raster.row(cell_y), magnify, &mut row);
                for &GridLines { pitch, through, color } in lines {
                    let cells = row.chunks_mut(magnify).skip(through.0 % pitch).step_by(pitch);
                    cells.for_each(|cell| cell[..thickness].fill(color));
                }
            }
            let is_here = |line: &&GridLines| {
                source_y % magnify < thickness && cell_y % line.pitch == line.through.1 % line.pitch
            };
            let pixels = &mut picture.row_mut(y)[columns.clone()];
            match lines.iter().rfind(is_here) {
                Some(line) => pixels.fill(line.color),
                None => pixels.copy_from_slice(&row[left + scroll[0]..][..columns.len()]),
            }
        }
        Picture::Indexed(Indexed { raster: picture, magnify: 1, palette })
    }
}

/// Centres `shown` pixels on a side of a picture: which they cover, and how many are cropped first.
fn overlap(side: usize, shown: usize) -> (Range<usize>, usize) {
    let margin = side.saturating_sub(shown) / 2;
    (margin..margin + shown.min(side), shown.saturating_sub(side) / 2)
}
