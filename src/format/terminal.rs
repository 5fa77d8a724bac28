//! Plays frames in a terminal. Each is drawn over the last in one write, so nothing flickers.

use std::io::{self, Write};
use std::ops::Range;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Sink;
use crate::error::Result;
use crate::film::{Pass, Snapshot};
use crate::looks::{Characters, Shot, Squares};
use crate::options::{ColorDepth, SharedWriter, Terminal};
use crate::picture::{Palette, Rgb, distance_squared};
use crate::timeline::Phase;

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
/// Without wrapping, a window that has become too narrow crops a row instead of scrolling.
const STOP_WRAPPING: &str = "\x1b[?7l";
const WRAP: &str = "\x1b[?7h";
/// Unlike a newline, it cannot scroll a window that has become too short.
const NEXT_ROW: &str = "\r\x1b[B";
const RESET_COLORS: &str = "\x1b[0m";
const ERASE_REST: &str = "\x1b[K";
/// The layers that a colour can be for: the characters, and what is behind them.
const INK: u8 = 38;
const PAPER: u8 = 48;
const OWN_PAPER: &str = "\x1b[49m";

pub(crate) struct Player<'a> {
    writer: SharedWriter,
    terminal: Terminal,
    pass: Pass<'a>,
    /// When the next frame is due. None before the first.
    due: Option<Instant>,
}

impl<'a> Player<'a> {
    pub fn new(writer: SharedWriter, terminal: Terminal, pass: Pass<'a>) -> Self {
        Self { writer, terminal, pass, due: None }
    }

    fn draw(&self, frame: &Characters) -> String {
        let Terminal { size, depth } = self.terminal;
        let has_colors = depth != ColorDepth::Plain;
        let rows = match &frame.squares {
            Some(squares) if has_colors && size.height > 1 => self.half_blocks(frame, squares),
            _ => self.glyphs(frame),
        };
        // Each frame hides the cursor, since it is shown while the process is suspended.
        let (to_top, next_row) = match self.due {
            Some(_) => (format!("\r\x1b[{}A", rows.len()), NEXT_ROW),
            None => (String::new(), "\n"),
        };
        let reset = if has_colors { RESET_COLORS } else { "" };
        let rows = String::from_iter(rows.iter().flat_map(|row| [row, reset, next_row]));
        format!("{HIDE_CURSOR}{STOP_WRAPPING}{to_top}{rows}{WRAP}")
    }

    /// A character for each cell. A grid larger than the window shows its middle.
    fn glyphs(
        &self,
        Characters { cells, margin, palette, glyphs, .. }: &Characters,
    ) -> Vec<String> {
        let inks = self.codes(INK, palette);
        let paper = if palette.is_transparent() { "" } else { &self.codes(PAPER, palette)[0] };
        let width = (cells.size.width - 2 * margin).min(self.terminal.size.width);
        let height = (cells.size.height - 2 * margin).min(self.terminal.size.height);
        let (left, top) = ((cells.size.width - width) / 2, (cells.size.height - height) / 2);
        let line = |row: &[u8]| {
            let (mut text, mut ink) = (paper.to_owned(), "");
            for index in row[left..left + width].iter().map(|&index| usize::from(index)) {
                if glyphs[index] != b' ' {
                    change(&mut ink, &inks[index], &mut text);
                }
                text.push(glyphs[index].into());
            }
            text
        };
        cells.rows().skip(top).take(height).map(line).collect()
    }

    /// Two cells to a character, which makes them square, in the middle of the window.
    fn half_blocks(&self, frame: &Characters, squares: &Squares) -> Vec<String> {
        let Characters { cells, margin, palette, .. } = frame;
        let [inks, papers] = [INK, PAPER].map(|layer| self.codes(layer, palette));
        let window = self.terminal.size;
        let columns = shown(cells.size.width, *margin, window.width, squares.focus[0]);
        let rows = shown(cells.size.height, *margin, 2 * (window.height - 1), squares.focus[1]);
        let indent = " ".repeat((window.width - columns.len()) / 2);
        let color = |x: usize, y: usize| {
            let index = rows.contains(&y).then(|| usize::from(cells.row(y)[x]));
            index.filter(|&index| index > 0 || !palette.is_transparent())
        };
        let line = |y: usize| {
            let (mut text, mut ink, mut paper) = (indent.clone(), "", OWN_PAPER);
            for x in columns.clone() {
                let (glyph, front, back) = match (color(x, y), color(x, y + 1)) {
                    (upper, lower) if upper == lower => (' ', None, lower),
                    (None, lower) => ('▄', lower, None),
                    (upper, lower) => ('▀', upper, lower),
                };
                front.into_iter().for_each(|index| change(&mut ink, &inks[index], &mut text));
                change(&mut paper, back.map_or(OWN_PAPER, |index| &papers[index]), &mut text);
                text.push(glyph);
            }
            text
        };
        let caption = format!("{indent}{}{ERASE_REST}", squares.caption);
        rows.clone().step_by(2).map(line).chain([caption]).collect()
    }

    /// The escape code for each colour.
    fn codes(&self, layer: u8, palette: &Palette) -> Vec<String> {
        palette
            .rgb()
            .into_iter()
            .map(|color| color_code(layer, color, self.terminal.depth))
            .collect()
    }

    /// After a delay the film goes on from there, rather than rushing to catch up.
    fn wait_for_turn(&mut self, shot: &Shot) -> Result<()> {
        let due = self.due.map_or_else(Instant::now, |due| due.max(Instant::now()));
        while let Some(left) = due.checked_duration_since(Instant::now()) {
            self.pass.monitor.cancel.check()?;
            sleep(left.min(Duration::from_millis(20)));
        }
        let delay = if shot.slot.phase == Phase::Delay { shot.slot.stay } else { 0.0 };
        self.due = Some(due + Duration::from_secs_f64(1.0 / self.pass.timeline.fps() + delay));
        self.pass.monitor.cancel.check()
    }
}

impl Sink for Player<'_> {
    fn write(&mut self, frames: &[Snapshot]) -> io::Result<()> {
        for Snapshot { shot, characters, .. } in frames {
            let Some(text) = characters.as_ref().map(|frame| self.draw(frame)) else { continue };
            self.wait_for_turn(shot).map_err(io::Error::other)?;
            self.writer.write_all(text.as_bytes())?;
            self.writer.flush()?;
        }
        Ok(())
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        if self.due.is_some() {
            let _ =
                self.writer.write_all(SHOW_CURSOR.as_bytes()).and_then(|()| self.writer.flush());
        }
    }
}

/// Sends a colour's code, unless it is the current one.
fn change<'a>(current: &mut &'a str, code: &'a str, text: &mut String) {
    if std::mem::replace(current, code) != code {
        *text += code;
    }
}

/// Which of a row's cells, or a column's, a window shows. It shows the margin only once all else fits.
fn shown(cells: usize, margin: usize, room: usize, focus: usize) -> Range<usize> {
    let count = cells.min(room);
    let first = match (cells - 2 * margin).checked_sub(count) {
        Some(spare) => focus.saturating_sub(count / 2).clamp(margin, margin + spare),
        None => (cells - count) / 2,
    };
    first..first + count
}

fn color_code(layer: u8, color @ [red, green, blue]: Rgb, depth: ColorDepth) -> String {
    match depth {
        ColorDepth::Plain => String::new(),
        ColorDepth::TrueColor => format!("\x1b[{layer};2;{red};{green};{blue}m"),
        ColorDepth::Indexed => {
            let nearest =
                (16..=255).min_by_key(|&index| distance_squared(color, xterm_color(index)));
            format!("\x1b[{layer};5;{}m", nearest.unwrap_or_default())
        }
    }
}

/// Indices 16 to 231 are a 6×6×6 cube, and the rest are greys.
fn xterm_color(index: u8) -> Rgb {
    match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => {
            [36, 6, 1].map(|step| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / step % 6)])
        }
    }
}
