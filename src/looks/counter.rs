//! Writes a counter or a label in a corner of a picture, white on a dark plate.
//!
//! The font's digits are all equally wide and the numbers end in one column, so no digit ever moves.

use std::sync::Arc;

use ab_glyph::{Font as _, ScaleFont, point};

use crate::grid::Size;
use crate::light::{self, SRGB};
use crate::media::artwork::Font;
use crate::picture::{Indexed, Picture, Raster, magnify_row, nearest_index};

/// A line's height, as a share of the square root of the picture's area, and at least in pixels.
const LINE_SHARE: f32 = 0.036;
const LEAST_LINE: f32 = 11.0;
const PLATE_OPACITY: f32 = 0.88;
/// The greys that an indexed picture has for it, from the plate to the ink.
const GREYS: [u8; 5] = [0, 90, 155, 210, 255];

/// Each line is a count and what it counts.
pub(crate) fn add_counter(picture: &mut Picture, lines: &[(u64, &str)]) {
    let size = picture.size();
    let lines = Vec::from_iter(lines.iter().map(|&(count, noun)| (with_commas(count), noun)));
    let (plate, inks) = lettering(&lines, line_height(size, LINE_SHARE));
    let margin = size.width.min(size.height) / 50;
    let places = inks.into_iter().enumerate().filter_map(|(at, ink)| {
        let x = (size.width - margin + at % plate.width).checked_sub(plate.width)?;
        let y = (size.height - margin + at / plate.width).checked_sub(plate.height)?;
        Some((y * size.width + x, ink))
    });
    stamp(picture, &Vec::from_iter(places));
}

/// The pixels of a name and its value at the top left of a tile, each with its ink.
pub(crate) fn label(tile: Size, name: &str, value: &str) -> Vec<([usize; 2], f32)> {
    let (plate, inks) = lettering(&[(name.into(), value)], line_height(tile, 1.6 * LINE_SHARE));
    let margin = tile.width.min(tile.height) / 40;
    let places = inks
        .into_iter()
        .enumerate()
        .map(|(at, ink)| ([margin + at % plate.width, margin + at / plate.width], ink));
    places.filter(|&([x, y], _)| x < tile.width && y < tile.height).collect()
}

fn line_height(picture: Size, share: f32) -> f32 {
    (share * (picture.area() as f32).sqrt()).max(LEAST_LINE).round()
}

/// Lays the plate over the pixels at these places, each with its ink.
pub(crate) fn stamp(picture: &mut Picture, places: &[(usize, f32)]) {
    let (size, places) = (picture.size(), places.iter().map(|&(at, ink)| (at, ink.min(1.0))));
    match picture {
        Picture::TrueColor(image) => {
            for (at, ink) in places {
                let pixel = &mut image.as_chunks_mut().0[at];
                let over = light::mix([0.0, 0.0, 0.0, PLATE_OPACITY], [1.0; 4], ink * ink);
                *pixel = SRGB.encode(light::over(over, SRGB.decode(*pixel)));
            }
        }
        Picture::Indexed(indexed) => {
            let greys = make_room(indexed, size);
            places.for_each(|(at, ink)| {
                indexed.raster.indices[at] = greys[(ink * (GREYS.len() - 1) as f32 + 0.5) as usize]
            });
        }
    }
}

/// Gives the picture an index for each pixel, and for each grey. A full palette lends its nearest.
fn make_room(Indexed { raster, magnify, palette }: &mut Indexed, size: Size) -> [u8; 5] {
    if *magnify > 1 {
        let mut indices = Vec::with_capacity(size.area());
        raster
            .rows()
            .for_each(|row| (0..*magnify).for_each(|_| magnify_row(row, *magnify, &mut indices)));
        (*raster, *magnify) = (Raster { size, indices }, 1);
    }
    let palette = Arc::make_mut(palette);
    let has_room = palette.colors.len() + GREYS.len() <= 255;
    GREYS.map(|grey| {
        if has_room {
            palette.push([grey; 3])
        } else {
            nearest_index(&palette.colors, [grey, grey, grey, 255])
        }
    })
}

/// The plate's size, and how much ink each of its pixels has.
fn lettering(lines: &[(String, &str)], line_height: f32) -> (Size, Vec<f32>) {
    let font = Font::BuiltIn;
    let outlines = font.outlines();
    let font = outlines.as_scaled(line_height);
    let advance = |character| font.h_advance(font.glyph_id(character)).round();
    let width = |text: &str| text.chars().map(advance).sum::<f32>();
    let padding = (0.35 * line_height).round();
    let column = padding + lines.iter().map(|(number, _)| width(number)).fold(0.0, f32::max);
    let labels = lines.iter().map(|(_, label)| width(label)).fold(0.0, f32::max);
    let size = Size {
        width: (column + advance(' ') + labels + padding) as usize,
        height: (lines.len() as f32 * line_height + padding) as usize,
    };

    let mut inks = vec![0.0; size.area()];
    for (row, (number, label)) in lines.iter().enumerate() {
        // The plate keeps the plural's width.
        let label = if number == "1" { label.trim_end_matches('s') } else { label };
        let mut x = column - width(number);
        let baseline = (padding / 2.0 + font.ascent()).round() + row as f32 * line_height;
        for character in format!("{number} {label}").chars() {
            if let Some(outline) = font.outline_glyph(
                font.glyph_id(character).with_scale_and_position(line_height, point(x, baseline)),
            ) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, ink| {
                    let at = (corner.y as usize + y as usize) * size.width
                        + corner.x as usize
                        + x as usize;
                    inks.get_mut(at).into_iter().for_each(|sum| *sum += ink);
                });
            }
            x += advance(character);
        }
    }
    (size, inks)
}

fn with_commas(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", with_commas(count / 1000), count % 1000)
    }
}
