//! Plays frames in a terminal. Each is drawn over the last in one write, so nothing flickers.

use std::io::Write;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::sink::{Flow, SharedWriter, Sink, SinkContext};
use crate::error::Result;
use crate::grid::Size;
use crate::looks::{Characters, Shot};
use crate::picture::{Rgb, distance_squared};
use crate::timeline::Phase;

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
/// Without wrapping, a window that has become too narrow crops a row instead of scrolling.
const STOP_WRAPPING: &str = "\x1b[?7l";
const WRAP: &str = "\x1b[?7h";
/// Unlike a newline, it cannot scroll a window that has become too short.
const NEXT_ROW: &str = "\r\x1b[B";
const RESET_COLORS: &str = "\x1b[0m";

/// The colours that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorDepth {
    /// None.
    Plain,
    /// The 256 of xterm.
    Indexed,
    /// Any.
    TrueColor,
}

#[derive(Clone, Copy)]
pub(crate) struct Terminal {
    /// The characters that a frame may fill.
    pub size: Size,
    pub depth: ColorDepth,
}

pub(crate) struct Player {
    writer: SharedWriter,
    terminal: Terminal,
    context: SinkContext,
    /// When the next frame is due. None before the first.
    due: Option<Instant>,
}

impl Player {
    pub fn new(writer: SharedWriter, terminal: Terminal, context: SinkContext) -> Self {
        Self { writer, terminal, context, due: None }
    }

    /// A grid larger than the window shows its middle.
    fn draw(&self, Characters { cells, palette, glyphs }: &Characters) -> String {
        let code = |layer, &color: &Rgb| color_code(layer, color, self.terminal.depth);
        let colors = palette.rgb();
        let inks: Vec<String> = colors.iter().map(|color| code(38, color)).collect();
        let paper = if palette.is_transparent() { String::new() } else { code(48, &colors[0]) };
        let width = cells.size.width.min(self.terminal.size.width);
        let height = cells.size.height.min(self.terminal.size.height);
        let (left, top) = ((cells.size.width - width) / 2, (cells.size.height - height) / 2);

        // Each frame hides the cursor, since it is shown while the process is suspended.
        let (to_top, next_row) = match self.due {
            Some(_) => (format!("\r\x1b[{height}A"), NEXT_ROW),
            None => (String::new(), "\n"),
        };
        let mut text = format!("{HIDE_CURSOR}{STOP_WRAPPING}{to_top}");
        for row in cells.rows().skip(top).take(height) {
            text += &paper;
            let mut current_ink = "";
            for index in row[left..left + width].iter().map(|&index| usize::from(index)) {
                let (character, ink) = (glyphs[index], &inks[index]);
                if character != b' ' && ink != current_ink {
                    text += ink;
                    current_ink = ink;
                }
                text.push(character.into());
            }
            let reset = if self.terminal.depth == ColorDepth::Plain { "" } else { RESET_COLORS };
            text.extend([reset, next_row]);
        }
        text + WRAP
    }

    /// After a delay the film goes on from there, rather than rushing to catch up.
    fn wait_for_turn(&mut self, shot: &Shot) -> Result<()> {
        let due = self.due.map_or_else(Instant::now, |due| due.max(Instant::now()));
        while let Some(left) = due.checked_duration_since(Instant::now()) {
            self.context.cancel.check()?;
            sleep(left.min(Duration::from_millis(20)));
        }
        let delay = if shot.slot.phase == Phase::Delay { shot.slot.stay } else { 0.0 };
        self.due = Some(due + Duration::from_secs_f64(1.0 / self.context.fps + delay));
        self.context.cancel.check()
    }
}

impl Sink for Player {
    type Input = Characters;

    fn write(&mut self, frames: &[(Shot, &Characters)]) -> Result<Flow> {
        for (shot, characters) in frames {
            let text = self.draw(characters);
            self.wait_for_turn(shot)?;
            if Flow::after_text(
                self.writer.write_all(text.as_bytes()).and_then(|()| self.writer.flush()),
            )? == Flow::Closed
            {
                return Ok(Flow::Closed);
            }
        }
        Ok(Flow::Continue)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if self.due.is_some() {
            let _ =
                self.writer.write_all(SHOW_CURSOR.as_bytes()).and_then(|()| self.writer.flush());
        }
    }
}

/// `layer` is 38 for the characters and 48 for what is behind them.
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
