//! Indexed frames for a GIF: the smallest box that changed, with unchanged pixels clear where that helps.

use std::borrow::Cow;
use std::ops::Range;

use gif::DisposalMethod;

use super::lzw;
use crate::picture::{Indexed, Palette, Picture, Raster, magnify_row, quantize};

/// A GIF's pixel is clear or opaque. It is opaque from this alpha, so that fine frost is kept.
const LEAST_ALPHA: u8 = 60;

/// The index that lets what is behind show through.
fn clear_index(palette: &Palette) -> u8 {
    if palette.is_transparent() { 0 } else { palette.colors.len() as u8 }
}

pub(super) fn color_table(palette: &Palette) -> Vec<u8> {
    let mut colors = palette.rgb();
    colors.resize(colors.len().max(usize::from(clear_index(palette)) + 1), colors[0]);
    colors.concat()
}

/// Colours that are alike share an index. None if it has few enough, or is in true colour.
pub(super) fn with_fewer_colors(picture: &Picture, bits: u8) -> Option<Picture> {
    let Picture::Indexed(picture) = picture else { return None };
    let colors = picture.palette.rgb();
    if colors.len() < 1 << bits {
        return None;
    }
    // The background keeps its own.
    let (_, groups) = quantize(&colors[1..], (1 << bits) - 2, 0.0);
    let first_like =
        |group| groups.iter().position(|other| other == group).map_or(0, |at| at as u8 + 1);
    let shared = Vec::from_iter([0].into_iter().chain(groups.iter().map(first_like)));
    let mut fewer = picture.clone();
    fewer.raster.indices.iter_mut().for_each(|index| *index = shared[usize::from(*index)]);
    Some(Picture::Indexed(fewer))
}

pub(super) fn encode(
    picture: &Indexed,
    before: Option<&Indexed>,
    only_grows: bool,
) -> gif::Frame<'static> {
    let Indexed { raster, magnify, palette } = picture;
    let magnify = *magnify;
    let clear = clear_index(palette);
    // Drawing cannot make a pixel transparent again. Where cells vanish, each frame is wiped
    // after it is shown, and the next is drawn whole.
    let wipes = palette.is_transparent() && !only_grows;
    let before = before.filter(|_| !wipes).map(|before| &before.raster);
    let whole = (0..raster.size.width, 0..raster.size.height);
    let (columns, rows) = before.map_or(whole, |before| changed_box(raster, before));

    let mut pixels = Vec::with_capacity(columns.len() * rows.len() * magnify * magnify);
    let mut row = Vec::new();
    for y in rows.clone() {
        row.clear();
        row.extend_from_slice(&raster.row(y)[columns.clone()]);
        if let Some(before) = before {
            clear_unchanged(&mut row, &before.row(y)[columns.clone()], clear, palette.noisy);
        }
        if palette.is_transparent() {
            let faint = row
                .iter_mut()
                .filter(|index| palette.colors[usize::from(**index)][3] < LEAST_ALPHA);
            faint.for_each(|index| *index = clear);
        }
        let start = pixels.len();
        magnify_row(&row, magnify, &mut pixels);
        (1..magnify).for_each(|_| pixels.extend_from_within(start..start + row.len() * magnify));
    }

    let in_pixels = |cells: usize| (cells * magnify) as u16;
    gif::Frame {
        left: in_pixels(columns.start),
        top: in_pixels(rows.start),
        width: in_pixels(columns.len()),
        height: in_pixels(rows.len()),
        dispose: if wipes { DisposalMethod::Background } else { DisposalMethod::Keep },
        transparent: (before.is_some() || palette.is_transparent()).then_some(clear),
        buffer: Cow::Owned(lzw::compress(&pixels)),
        ..gif::Frame::default()
    }
}

/// Random indices compress worse with the clear index mixed in. So a stretch that is unchanged is
/// cleared only if it holds more than the `noisy` first indices.
fn clear_unchanged(row: &mut [u8], before: &[u8], clear: u8, noisy: u8) {
    if noisy == 0 {
        for (now, before) in row.iter_mut().zip(before) {
            *now = if now == before { clear } else { *now };
        }
        return;
    }
    if row.iter().fold(0, |highest, &index| index.max(highest)) < noisy {
        return;
    }
    let mut from = 0;
    while let Some(kept) = (from..row.len()).find(|&x| (row[x] >= noisy) & (row[x] == before[x])) {
        let has_changed = |&x: &usize| row[x] != before[x];
        let start = (from..kept).rfind(has_changed).map_or(from, |x| x + 1);
        from = (kept..row.len()).find(has_changed).unwrap_or(row.len());
        row[start..from].fill(clear);
    }
}

/// The columns and rows in which two pictures differ. A frame needs a pixel even if none does.
fn changed_box(picture: &Raster, before: &Raster) -> (Range<usize>, Range<usize>) {
    let mut left = picture.size.width;
    let mut right = 0;
    let mut top = usize::MAX;
    let mut bottom = 0;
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
