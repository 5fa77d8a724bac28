//! The last frame's branches as SVG paths, with nothing that a printer or a plotter cannot draw.

mod route;

use std::fs::File;
use std::io::{self, Read, Write};

use self::route::route;
use super::{MAX_COMMENT_BYTES, comment};
use crate::film::{Pass, Snapshot};
use crate::grid::Size;
use crate::picture::{Color, Paint, Polyline};

const COMMENT_START: &str = r#"<desc id="comment">"#;

pub(super) fn read_comment(file: &File) -> io::Result<Option<String>> {
    let mut start = Vec::new();
    file.take(MAX_COMMENT_BYTES).read_to_end(&mut start)?;
    Ok(comment::from_xml(COMMENT_START, &start))
}

pub(super) fn write(end: &Snapshot, pass: &Pass, out: &mut dyn Write) -> io::Result<()> {
    let drawing = end.drawing.as_ref().expect("it was asked for");
    let Size { width, height } = drawing.size;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let sides = format!(r#"width="{width}" height="{height}""#);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {sides} viewBox="0 0 {width} {height}">"#
    )?;
    if let Some(comment) = &pass.settings.options.comment {
        writeln!(out, "{COMMENT_START}{}</desc>", comment::to_xml(comment))?;
    }
    if let Some(color) = drawing.background {
        writeln!(out, r#"<rect id="background" {sides} fill="{}"/>"#, Color(Some(color)))?;
    }

    // Coordinates are whole numbers of this unit, which keeps them short and their sums exact.
    let unit = drawing.precision;
    writeln!(
        out,
        r#"<g transform="scale({unit})" fill="none" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    let layers = drawing
        .layers
        .iter()
        .flat_map(|(paint, lines)| lines.iter().map(move |line| (*paint, line)));
    let (mut strokes, fills): (Vec<_>, Vec<_>) =
        layers.partition(|(paint, _)| matches!(paint, Paint::Stroke { .. }));
    let order = route(&Vec::from_iter(strokes.iter().map(|(_, line)| *line)), drawing.size);
    strokes = order.iter().map(|&(number, _)| strokes[number]).collect();
    let mut backwards = order.into_iter().map(|(_, is_backwards)| is_backwards);

    for run in strokes
        .chunk_by(|one, other| one.0 == other.0)
        .chain(fills.chunk_by(|one, other| one.0 == other.0))
    {
        let (color, width, fill) = match run[0].0 {
            Paint::Stroke { color, width } => (Color(Some(color)), width / unit, false),
            Paint::Fill { color } => (Color(Some(color)), 1.0, true),
        };
        write!(out, r#"<path stroke="{color}" stroke-width="{width:.1}" "#)?;
        if fill {
            write!(out, r#"fill="{color}" fill-rule="evenodd" "#)?;
        }
        write!(out, r#"d=""#)?;
        for (_, line) in run {
            write_line(line, backwards.next() == Some(true), unit, out)?;
            write!(out, "{}", if fill { "z" } else { "" })?;
        }
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</g>\n</svg>")
}

/// A move to the first point, and then relative steps. Steps in the same direction are joined.
fn write_line(
    line: &Polyline,
    is_backwards: bool,
    unit: f32,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut points: Vec<_> =
        line.iter().map(|point| point.map(|value| (value / unit).round() as i64)).collect();
    if is_backwards {
        points.reverse();
    }
    let mut steps: Vec<_> =
        points.windows(2).map(|pair| [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]]).collect();
    steps.dedup_by(|next, step| {
        let is_straight =
            next[0] * step[1] == next[1] * step[0] && next[0] * step[0] + next[1] * step[1] >= 0;
        if is_straight {
            *step = [step[0] + next[0], step[1] + next[1]];
        }
        is_straight
    });
    write!(out, "M{} {}", points[0][0], points[0][1])?;
    for (index, [right, down]) in steps.into_iter().enumerate() {
        write!(out, "{}{right} {down}", if index == 0 { 'l' } else { ' ' })?;
    }
    Ok(())
}
