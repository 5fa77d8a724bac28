//! The statistics as a plot in SVG, with a curve for each run.
//!
//! It has no background, and only colours of middling lightness, so it suits a white page and a dark one.

mod axis;

use std::fs::File;
use std::io::{self, BufWriter, Write};

use self::axis::Axis;
use super::{Sink, comment};
use crate::film::Snapshot;
use crate::options::Options;

const INK: &str = "#7a828e";
const COLORS: [&str; 8] =
    ["#2f86e0", "#e0691f", "#1f9e6e", "#c85bb5", "#a68a12", "#8a72e8", "#e0505e", "#1a9bb0"];
/// For the runs after the first eight.
const DASHES: [&str; 4] = ["none", "9 5", "2 5", "12 5 2 5"];
/// That of diffusion-limited aggregation.
const DIMENSION: f64 = 1.71;
/// The size of a panel's own area, and the room to its left and below it.
const PANEL: [f64; 2] = [480.0, 380.0];
const MARGIN: [f64; 2] = [115.0, 70.0];
const LINE: f64 = 28.0;

pub(super) struct Plot {
    file: BufWriter<File>,
    /// The option that varies.
    varied: &'static str,
    is_frost: bool,
    curves: Vec<Curve>,
}

#[derive(Default)]
struct Curve {
    run: String,
    /// Each is a tick, a count of cells and a radius.
    points: Vec<[f64; 3]>,
    rows: u64,
    /// Where the points of the latest group of rows begin.
    group: usize,
}

impl Curve {
    /// So that a long run stays small, later rows go in ever larger groups, of which only the lowest, the
    /// highest and the last are kept.
    fn add(&mut self, point: [f64; 3]) {
        const ROWS_BEFORE_GROUPING: u64 = 500;
        if self.rows.is_multiple_of((self.rows / ROWS_BEFORE_GROUPING + 1).next_power_of_two()) {
            self.group = self.points.len();
        }
        let mut kept = self.points.split_off(self.group);
        kept.sort_by(|one, other| one[1].total_cmp(&other[1]));
        if kept.len() > 2 {
            kept.remove(1);
        }
        kept.sort_by(|one, other| one[0].total_cmp(&other[0]));
        self.points.extend(kept.into_iter().chain([point]));
        self.rows += 1;
    }
}

impl Sink for Plot {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        for row in frames.iter().flat_map(|frame| &frame.measures) {
            let text = |wanted: &str| {
                row.iter().find(|(name, _)| *name == wanted).map_or("", |(_, value)| value)
            };
            let names =
                ["tick", if self.is_frost { "ice" } else { "population" }, "radius_of_gyration"];
            let at = self.curves.iter().position(|curve| curve.run == text("run")).unwrap_or_else(
                || {
                    self.curves.push(Curve { run: text("run").into(), ..Curve::default() });
                    self.curves.len() - 1
                },
            );
            self.curves[at].add(names.map(|name| text(name).parse().unwrap_or(0.0)));
        }
        Ok(())
    }

    fn finish(&mut self) -> io::Result<()> {
        let panels = if self.is_frost { 2.0 } else { 1.0 };
        let area = if self.is_frost { PANEL } else { [1.6 * PANEL[0], PANEL[1]] };
        let width = panels * (MARGIN[0] + area[0]) + 40.0;
        let (legend, top) = self.legend(width);
        let lines =
            |x: usize| {
                Vec::from_iter(self.curves.iter().map(|curve| {
                    Vec::from_iter(curve.points.iter().map(|point| [point[x], point[1]]))
                }))
            };
        let count = if self.is_frost { "ice (cells)" } else { "population" };
        let mut body = panel(&lines(0), ["tick", count], false, [MARGIN[0], top], area);
        if self.is_frost {
            let corner = [2.0 * MARGIN[0] + area[0], top];
            body += &panel(&lines(2), ["radius of gyration (cells)", count], true, corner, area);
        }
        let height = top + area[1] + MARGIN[1];
        writeln!(
            self.file,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="17" fill="{INK}">
{legend}{body}</svg>"#
        )?;
        self.file.flush()
    }
}

impl Plot {
    pub fn new(file: BufWriter<File>, options: &Options) -> Self {
        let varied = options.vary.as_ref().map_or("", |vary| &vary.flag()[2..]);
        Self { file, varied, is_frost: options.model.frost().is_some(), curves: Vec::new() }
    }

    /// It runs across the top in as many lines as it takes. Gives where the panels start below it.
    fn legend(&self, width: f64) -> (String, f64) {
        const LETTER: f64 = 10.0;
        let (mut svg, mut x, mut y) = (String::new(), MARGIN[0], LINE);
        for (number, curve) in
            self.curves.iter().enumerate().filter(|(_, curve)| !curve.run.is_empty())
        {
            let name = format!("{} {}", self.varied, curve.run);
            let length = 56.0 + LETTER * name.chars().count() as f64;
            if x + length > width && x > MARGIN[0] {
                (x, y) = (MARGIN[0], y + LINE);
            }
            svg += &format!("<path d=\"M{x} {}h32\" {}/>\n", y - 6.0, stroke(number));
            svg += &text([x + 40.0, y], "start", &comment::to_xml(&name));
            x += length;
        }
        (svg, if self.varied.is_empty() { LINE } else { y + LINE })
    }
}

fn stroke(number: usize) -> String {
    let (color, dashes) =
        (COLORS[number % COLORS.len()], DASHES[number / COLORS.len() % DASHES.len()]);
    format!(
        r#"fill="none" stroke="{color}" stroke-width="2.5" stroke-dasharray="{dashes}" stroke-linejoin="round" stroke-linecap="round""#
    )
}

fn text([x, y]: [f64; 2], anchor: &str, words: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{words}</text>\n")
}

/// On log axes it has a guide of the fractal's slope.
fn panel(
    lines: &[Vec<[f64; 2]>],
    names: [&str; 2],
    is_log: bool,
    [left, top]: [f64; 2],
    [width, height]: [f64; 2],
) -> String {
    let is_shown = |point: &&[f64; 2]| !is_log || point[0] >= 1.0;
    let shown = lines.iter().flatten().filter(is_shown);
    let [across, up] = [0, 1].map(|axis| {
        let values = shown.clone().map(|point| point[axis]);
        let most = values.clone().fold(1.0, f64::max);
        match (is_log, values.fold(most, f64::min)) {
            (true, least) => Axis::log(least, most),
            (false, least) => Axis::linear(if axis == 0 { least } else { 0.0 }, most),
        }
    });
    let (right, bottom) = (left + width, top + height);
    let place = |[x, y]: [f64; 2]| [left + width * across.share(x), bottom - height * up.share(y)];
    let path = |points: &mut dyn Iterator<Item = [f64; 2]>| {
        String::from_iter(points.map(|[x, y]| format!(" {x:.1},{y:.1}")))
    };

    let (mut svg, mut grid) = (String::new(), String::new());
    for (value, label) in across.marks() {
        let [x, _] = place([value, 1.0]);
        grid += &format!("M{x:.1} {top}V{bottom}");
        svg += &text([x, bottom + 24.0], "middle", &label);
    }
    for (value, label) in up.marks() {
        let [_, y] = place([1.0, value]);
        grid += &format!("M{left} {y:.1}H{right}");
        svg += &text([left - 10.0, y + 6.0], "end", &label);
    }
    svg += &format!("<path d=\"{grid}\" stroke=\"{INK}\" stroke-opacity=\"0.22\"/>\n");
    svg += &format!(
        "<path d=\"M{left} {top}V{bottom}H{right}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"1.5\"/>\n"
    );
    svg += &text([left + width / 2.0, bottom + 54.0], "middle", names[0]);
    svg += &format!(
        "<g transform=\"rotate(-90)\">{}</g>\n",
        text([-top - height / 2.0, left - 70.0], "middle", names[1])
    );
    for (number, line) in lines.iter().enumerate() {
        // The first point comes twice, so that a lone one shows as a dot.
        let shown = line.iter().filter(is_shown);
        let points = path(&mut shown.clone().take(1).chain(shown).copied().map(place));
        svg += &format!("<polyline points=\"{}\" {}/>\n", points.trim(), stroke(number));
    }
    if is_log {
        // In shares of the panel, it lies a little below the lowest point of the curves, or as low as it can.
        let rise = DIMENSION * across.span() / up.span();
        let offsets = shown.map(|&[x, y]| up.share(y) - rise * across.share(x));
        let offset = (offsets.fold(0.0, f64::min) - 0.06).max(0.3 - 0.9 * rise);
        let ends = [0.3_f64.max((0.03 - offset) / rise), 0.95_f64.min((0.97 - offset) / rise)];
        let ends = ends.map(|x| [left + width * x, bottom - height * (offset + rise * x)]);
        svg += &format!(
            "<polyline id=\"guide\" points=\"{}\" stroke=\"{INK}\" stroke-width=\"2\" stroke-dasharray=\"7 5\"/>\n",
            path(&mut ends.into_iter()).trim()
        );
        let middle = [0, 1].map(|axis| (ends[0][axis] + ends[1][axis]) / 2.0);
        svg += &text([middle[0] + 12.0, middle[1] + 20.0], "start", &format!("slope {DIMENSION}"));
    }
    svg
}
