//! One GIF frame: the smallest box that changed, with unchanged pixels clear where that helps.

use std::borrow::Cow;
use std::ops::Range;

use gif::DisposalMethod;

use super::{SinkContext, lzw};
use crate::picture::{Canvas, Raster, magnify_row};

pub(super) struct Patcher<'a> {
    canvas: &'a Canvas,
    only_grows: bool,
    /// The index that lets what is behind show through.
    clear: u8,
}

impl<'a> Patcher<'a> {
    pub fn new(context: &SinkContext<'a>) -> Self {
        let palette = &context.canvas.palette;
        let clear = if palette.transparent { 0 } else { palette.colors.len() as u8 };
        Self { canvas: context.canvas, only_grows: context.only_grows, clear }
    }

    pub fn color_table(&self) -> Vec<u8> {
        let mut colors = self.canvas.palette.colors.clone();
        colors.resize(colors.len().max(usize::from(self.clear) + 1), colors[0]);
        colors.concat()
    }

    pub fn encode(&self, picture: &Raster, before: Option<&Raster>) -> gif::Frame<'static> {
        // Drawing cannot make a pixel transparent again. Where cells vanish, each frame is wiped
        // after it is shown, and the next is drawn whole.
        let wipes = self.canvas.palette.transparent && !self.only_grows;
        let before = before.filter(|_| !wipes);
        let whole = (0..picture.size.width, 0..picture.size.height);
        let (columns, rows) = before.map_or(whole, |before| changed_box(picture, before));

        let magnify = self.canvas.magnify;
        let mut pixels = Vec::with_capacity(columns.len() * rows.len() * magnify * magnify);
        let mut row = Vec::new();
        for y in rows.clone() {
            row.clear();
            row.extend_from_slice(&picture.row(y)[columns.clone()]);
            if let Some(before) = before {
                self.clear_unchanged(&mut row, &before.row(y)[columns.clone()]);
            }
            let start = pixels.len();
            magnify_row(&row, magnify, &mut pixels);
            (1..magnify)
                .for_each(|_| pixels.extend_from_within(start..start + row.len() * magnify));
        }

        let in_pixels = |cells: usize| (cells * magnify) as u16;
        gif::Frame {
            left: in_pixels(columns.start),
            top: in_pixels(rows.start),
            width: in_pixels(columns.len()),
            height: in_pixels(rows.len()),
            dispose: if wipes { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: (before.is_some() || self.canvas.palette.transparent)
                .then_some(self.clear),
            buffer: Cow::Owned(lzw::compress(&pixels)),
            ..gif::Frame::default()
        }
    }

    /// Indices 0 and 1 are noise where there is vapor, and clearing them would make it noise of
    /// three. So there an unchanged stretch is cleared only if it holds some other index.
    fn clear_unchanged(&self, row: &mut [u8], before: &[u8]) {
        if self.only_grows {
            for (now, before) in row.iter_mut().zip(before) {
                *now = if now == before { self.clear } else { *now };
            }
            return;
        }
        if row.iter().fold(0, |used, index| used | index) <= 1 {
            return;
        }
        let mut from = 0;
        while let Some(kept) = (from..row.len()).find(|&x| (row[x] > 1) & (row[x] == before[x])) {
            let has_changed = |&x: &usize| row[x] != before[x];
            let start = (from..kept).rfind(has_changed).map_or(from, |x| x + 1);
            from = (kept..row.len()).find(has_changed).unwrap_or(row.len());
            row[start..from].fill(self.clear);
        }
    }
}

/// The columns and rows in which two pictures differ. A frame needs a pixel even if none does.
fn changed_box(picture: &Raster, before: &Raster) -> (Range<usize>, Range<usize>) {
    let (mut left, mut right, mut top, mut bottom) = (picture.size.width, 0, usize::MAX, 0);
    for (y, (now, before)) in
        picture.rows().zip(before.rows()).enumerate().filter(|(_, (now, before))| now != before)
    {
        let differs = |x: &usize| now[*x] != before[*x];
        left = (0..left).find(differs).unwrap_or(left);
        right = (right..now.len()).rfind(differs).map_or(right, |x| x + 1);
        (top, bottom) = (top.min(y), y + 1);
    }
    if bottom == 0 { (0..1, 0..1) } else { (left..right, top..bottom) }
}
