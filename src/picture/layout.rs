//! Where square cells lie in a picture.

use std::ops::Range;
use std::sync::Arc;

use super::{Indexed, Palette, Picture, Raster, Scale, magnify_row};
use crate::grid::Size;

/// A view of some cells, centred in a picture. Overhang is cropped, and a gap shows the background.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// In cells.
    pub view: Size,
    pub scale: Scale,
    /// In pixels.
    pub picture: Size,
}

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

impl Layout {
    /// The picture is just the view.
    pub fn scaled(view: Size, scale: Scale) -> Self {
        Self { view, scale, picture: scale.picture(view) }
    }

    /// The largest whole scale at which the view fits, or else the least zooming out.
    pub fn fitted(view: Size, picture: Size) -> Self {
        let magnify = (picture.width / view.width).min(picture.height / view.height).max(1);
        let shrink = view.width.div_ceil(picture.width).max(view.height.div_ceil(picture.height));
        Self { view, scale: Scale { magnify, shrink }, picture }
    }

    /// A grid of about `cells` cells, with even sides, that covers the picture.
    ///
    /// A seed's history depends on the grid, so this must never change.
    pub fn filling(picture: Size, cells: usize) -> Self {
        let magnify = ((picture.cells() as f64 / cells as f64).sqrt().round() as usize).max(1);
        let [width, height] =
            [picture.width, picture.height].map(|side| 2 * side.div_ceil(2 * magnify));
        Self { view: Size { width, height }, scale: Scale { magnify, shrink: 1 }, picture }
    }

    /// The same, with as many more cells in view as cover the picture.
    pub fn filled(self) -> Self {
        let cells = |pixels: usize| (pixels * self.scale.shrink).div_ceil(self.scale.magnify);
        Self {
            view: Size { width: cells(self.picture.width), height: cells(self.picture.height) },
            ..self
        }
    }

    /// The same, this many steps of scale smaller.
    pub fn reduced(self, steps: u32) -> Self {
        let scale = (0..steps).fold(self.scale, |scale, _| scale.smaller());
        let (before, after) = (self.scale.picture(self.view), scale.picture(self.view));
        let width = (self.picture.width * after.width).div_ceil(before.width);
        let height = (self.picture.height * after.height).div_ceil(before.height);
        Self { scale, picture: Size { width, height }, ..self }
    }

    /// Whether a cell has a pixel to spare for a line.
    pub fn has_room_for_lines(self) -> bool {
        self.scale.magnify > 1
    }

    /// Makes the picture from an index for each cell, or for each pixel if zoomed out.
    ///
    /// The view starts `scroll` pixels right of and below the raster's corner.
    pub fn place(
        self,
        raster: Raster,
        palette: &Arc<Palette>,
        lines: &[GridLines],
        scroll: (usize, usize),
    ) -> Picture {
        let (magnify, palette) = (self.scale.magnify, palette.clone());
        let lines = if self.has_room_for_lines() { lines } else { &[] };
        let whole = Scale { magnify, shrink: 1 }.picture(raster.size);
        if whole == self.picture && lines.is_empty() {
            return Picture::Indexed(Indexed { raster, magnify, palette });
        }

        let shown = self.scale.picture(self.view);
        let (columns, left) = overlap(self.picture.width, shown.width);
        let (rows, top) = overlap(self.picture.height, shown.height);
        let thickness = (magnify / 16).max(1);
        let (mut picture, mut row, mut row_number) = (Raster::new(self.picture), Vec::new(), None);
        for (y, source_y) in rows.zip(top + scroll.1..) {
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
                None => pixels.copy_from_slice(&row[left + scroll.0..][..columns.len()]),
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
