//! One GIF frame: the smallest box that changed, with unchanged pixels clear where that helps.

use std::borrow::Cow;
use std::ops::Range;

use gif::DisposalMethod;

use super::{Motion, Reel};
use crate::paint::{Canvas, Raster, magnify_row};

pub(super) struct Patcher<'a> {
    canvas: &'a Canvas,
    motion: Motion,
    /// The index that lets what is behind show through.
    clear: u8,
}

impl<'a> Patcher<'a> {
    pub fn new(reel: &Reel<'a>) -> Self {
        let palette = &reel.canvas.palette;
        let clear = if palette.transparent { 0 } else { palette.colors.len() as u8 };
        Self { canvas: reel.canvas, motion: reel.motion, clear }
    }

    pub fn color_table(&self) -> Vec<u8> {
        let mut colors = self.canvas.palette.colors.clone();
        colors.resize(colors.len().max(usize::from(self.clear) + 1), colors[0]);
        colors.concat()
    }

    pub fn encode(&self, picture: &Raster, before: Option<&Raster>) -> gif::Frame<'static> {
        // Drawing cannot make a pixel transparent again. Where cells vanish, each frame is wiped
        // after it is shown, and the next is drawn whole.
        let wipes = self.canvas.palette.transparent && self.motion != Motion::Growth;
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
        let mut frame = gif::Frame {
            left: in_pixels(columns.start),
            top: in_pixels(rows.start),
            width: in_pixels(columns.len()),
            height: in_pixels(rows.len()),
            dispose: if wipes { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: (before.is_some() || self.canvas.palette.transparent)
                .then_some(self.clear),
            buffer: Cow::Owned(pixels),
            ..gif::Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }

    fn clear_unchanged(&self, row: &mut [u8], before: &[u8]) {
        let mode = std::env::var("M").unwrap_or_default();
        match self.motion {
            _ if mode == "none" => {}
            _ if mode == "all" => row
                .iter_mut()
                .zip(before)
                .filter(|(now, before)| *now == *before)
                .for_each(|(now, _)| *now = self.clear),
            Motion::Growth => row
                .iter_mut()
                .zip(before)
                .filter(|(now, before)| *now == *before)
                .for_each(|(now, _)| *now = self.clear),
            _ => {
                let mut start = 0;
                while start < row.len() {
                    let length = row[start..]
                        .iter()
                        .zip(&before[start..])
                        .take_while(|(now, before)| now == before)
                        .count();
                    let stretch = &mut row[start..start + length];
                    if stretch.iter().any(|&index| index > 1) {
                        stretch.fill(self.clear);
                    }
                    start += length + 1;
                }
            }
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
