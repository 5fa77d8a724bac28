//! The last frame's branches as SVG paths, with nothing that a printer or a plotter cannot draw.

use std::fs::File;
use std::io::{self, Read, Write};

use super::sink::{AnySink, SinkContext, Still};
use super::{Format, MAX_COMMENT_BYTES, Preflight};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::picture::{Color, Drawing, Paint, Polyline};
use crate::scene::{Needs, Parts};
use crate::staging::StagedOutput;

const COMMENT_START: &str = r#"<desc id="comment">"#;
/// The ampersand comes first, so that no escape is escaped again.
const ESCAPES: [(&str, &str); 4] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\r", "&#13;")];

pub(super) struct SvgFormat;

impl Format for SvgFormat {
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
        Ok(Box::new(Still {
            output,
            context,
            encode: |drawing, context, out, _| write_drawing(drawing, context, out),
        }))
    }

    fn read_comment(&self, file: &File) -> io::Result<Option<Vec<u8>>> {
        let mut start = Vec::new();
        file.take(MAX_COMMENT_BYTES).read_to_end(&mut start)?;
        let start = String::from_utf8_lossy(&start);
        let after = start.split_once(COMMENT_START).filter(|(before, _)| before.starts_with('<'));
        let Some((comment, _)) = after.and_then(|(_, after)| after.split_once('<')) else {
            return Ok(None);
        };
        let unescape = |text: String, (plain, escape): (&str, &str)| text.replace(escape, plain);
        Ok(Some(ESCAPES.into_iter().rfold(comment.into(), unescape).into_bytes()))
    }
}

/// XML has no way to hold the other control characters.
fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c < ' ' && !"\t\n\r".contains(c), "\u{FFFD}");
    ESCAPES.into_iter().fold(text, |text, (plain, escape)| text.replace(plain, escape))
}

fn write_drawing(drawing: &Drawing, context: &SinkContext, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = drawing.size;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let sides = format!(r#"width="{width}" height="{height}""#);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {sides} viewBox="0 0 {width} {height}">"#
    )?;
    if let Some(comment) = &context.comment {
        writeln!(out, "{COMMENT_START}{}</desc>", escaped(comment))?;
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
fn write_line(line: &Polyline, unit: f32, out: &mut dyn Write) -> io::Result<()> {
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
