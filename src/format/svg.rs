//! The last frame's branches as SVG paths, with nothing that a printer or a plotter cannot draw.

use std::io::{self, Write};

use super::sink::{AnySink, SinkContext, Still};
use super::{Format, Preflight};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::picture::{Color, Drawing, Line, Paint};
use crate::scene::{Needs, Parts};
use crate::staging::StagedOutput;

pub(super) struct Svg;

impl Format for Svg {
    fn extension(&self) -> &'static str {
        "svg"
    }

    fn needs(&self) -> Needs {
        Needs::last(Parts::DRAWING)
    }

    fn check(&self, run: &Preflight) -> Result<()> {
        if !run.is_frost {
            return Err(Error::options("--out: .svg draws frost's branches; save Life as .png"));
        }
        Ok(())
    }

    fn open(&self, output: StagedOutput, context: SinkContext) -> Result<Box<dyn AnySink>> {
        Ok(Box::new(Still { output, context, encode: write_drawing }))
    }
}

fn write_drawing(drawing: &Drawing, _: &SinkContext, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = drawing.size;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let sides = format!(r#"width="{width}" height="{height}""#);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {sides} viewBox="0 0 {width} {height}">"#
    )?;
    if let Some(color) = drawing.background {
        writeln!(out, r#"<rect id="background" {sides} fill="{}"/>"#, Color(Some(color)))?;
    }

    // Coordinates are whole numbers of this unit, which keeps them short and their sums exact.
    let unit = drawing.precision;
    writeln!(
        out,
        r#"<g transform="scale({unit})" fill="none" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    for (paint, lines) in drawing.layers.iter().filter(|(_, lines)| !lines.is_empty()) {
        let (color, width, fill) = match *paint {
            Paint::Stroke { color, width } => (Color(Some(color)), width / unit, false),
            Paint::Fill { color } => (Color(Some(color)), 1.0, true),
        };
        write!(out, r#"<path stroke="{color}" stroke-width="{width:.1}" "#)?;
        if fill {
            write!(out, r#"fill="{color}" fill-rule="evenodd" "#)?;
        }
        write!(out, r#"d=""#)?;
        for line in lines {
            write_line(line, unit, out)?;
            writeln!(out, "{}", if fill { "z" } else { "" })?;
        }
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</g>\n</svg>")
}

/// A move to the first point, and then relative steps. Steps in the same direction are joined.
fn write_line(line: &Line, unit: f32, out: &mut dyn Write) -> io::Result<()> {
    let points: Vec<_> =
        line.iter().map(|point| point.map(|value| (value / unit).round() as i64)).collect();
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
