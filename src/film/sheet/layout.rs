//! Where the tiles of a sheet lie, and joining their pictures.

use image::RgbaImage;

use crate::grid::Size;
use crate::looks::counter::{label, stamp};
use crate::options::Vary;
use crate::picture::{Colors, Indexed, Palette, Picture, Raster, View, magnify_row};

const LONGEST_SIDE: usize = 1920;
pub(super) const MOST_BYTES: u64 = (4 * LONGEST_SIDE * LONGEST_SIDE) as u64;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// In pixels.
    pub tile: Size,
    columns: usize,
    rows: usize,
}

impl Layout {
    /// For runs with these views, and a sheet that is so many tenths smaller than it could be.
    pub fn new(views: &[View], reductions: u32) -> Self {
        let columns = if views.len() <= 3 { views.len() } else { (views.len() - 1).isqrt() + 1 };
        let rows = views.len().div_ceil(columns);
        let largest = covering(views.iter().map(|view| view.picture)).expect("there are runs");
        let whole = Self { tile: largest, columns, rows }.size();
        let side =
            (0..reductions).fold(whole.longer_side().min(LONGEST_SIDE), |side, _| side - side / 10);
        let shrunk = |length: usize| (length * side / whole.longer_side()).max(1);
        let room = Size { width: shrunk(largest.width), height: shrunk(largest.height) };
        // Sharp cells come in only some sizes, and every other view can match those.
        let sharp =
            views.iter().filter(|view| view.is_sharp()).map(|view| view.within(room).picture);
        Self { tile: covering(sharp).unwrap_or(room), columns, rows }
    }

    pub fn size(self) -> Size {
        Size { width: self.columns * self.tile.width, height: self.rows * self.tile.height }
    }

    /// The place among the sheet's pixels of a tile's own.
    fn place(self, tile: usize, x: usize, y: usize) -> usize {
        (tile / self.columns * self.tile.height + y) * self.size().width
            + tile % self.columns * self.tile.width
            + x
    }

    /// The place and the ink of each pixel of the labels.
    pub fn labels(self, vary: &Vary) -> Vec<(usize, f32)> {
        let of_tile = |(tile, value): (usize, &String)| {
            label(self.tile, &vary.flag()[2..], value)
                .into_iter()
                .map(move |([x, y], ink)| (self.place(tile, x, y), ink))
        };
        vary.values().iter().enumerate().flat_map(of_tile).collect()
    }

    /// Pictures that share a palette stay indices, and so stay exact in a GIF or a WebP.
    pub fn join(self, pictures: &[&Picture], labels: &[(usize, f32)], colors: &Colors) -> Picture {
        let indexed = Vec::from_iter(pictures.iter().filter_map(|picture| {
            if let Picture::Indexed(indexed) = picture { Some(indexed) } else { None }
        }));
        let mut sheet = if indexed.len() == pictures.len()
            && indexed.iter().all(|one| one.palette == indexed[0].palette)
        {
            let mut raster = Raster::new(self.size());
            for (tile, Indexed { raster: own, magnify, .. }) in indexed.iter().enumerate() {
                let (mut paste, mut wide) =
                    (self.paster(tile, pictures[tile].size(), &mut raster.indices), Vec::new());
                for row in own.rows() {
                    wide.clear();
                    magnify_row(row, *magnify, &mut wide);
                    (0..*magnify).for_each(|_| paste(&wide));
                }
            }
            Picture::Indexed(Indexed { raster, magnify: 1, palette: indexed[0].palette.clone() })
        } else {
            let (Size { width, height }, blank) = (self.size(), Palette::new(colors, 0).colors[0]);
            let mut image = RgbaImage::from_pixel(width as u32, height as u32, blank.into());
            for (tile, picture) in pictures.iter().enumerate() {
                picture.for_each_row(self.paster(tile, picture.size(), image.as_chunks_mut().0));
            }
            Picture::TrueColor(image)
        };
        stamp(&mut sheet, labels);
        sheet
    }

    /// Takes the rows of a picture in turn, and centres it in its tile.
    fn paster<T: Copy>(self, tile: usize, size: Size, sheet: &mut [T]) -> impl FnMut(&[T]) {
        let (left, mut y) =
            ((self.tile.width - size.width) / 2, (self.tile.height - size.height) / 2);
        move |row| {
            sheet[self.place(tile, left, y)..][..row.len()].copy_from_slice(row);
            y += 1;
        }
    }
}

/// The least size that holds each of these.
fn covering(sizes: impl Iterator<Item = Size>) -> Option<Size> {
    sizes.reduce(|all, one| Size {
        width: all.width.max(one.width),
        height: all.height.max(one.height),
    })
}
