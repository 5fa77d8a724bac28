//! Plays frames in a terminal. Each is drawn over the last in one write, so nothing flickers.

use std::fmt::Write as _;
use std::io::Write;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::{Flow, Frame, Sink, SinkContext, stream_flow};
use crate::error::Result;
use crate::picture::{Raster, Rgb, distance_squared};
use crate::staging::{ColorDepth, Screen, Writer};

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";
const RESET_COLORS: &str = "\x1b[0m";

pub(super) struct Player<'a> {
    writer: Writer,
    screen: Screen,
    context: &'a SinkContext<'a>,
    /// For each shade, the escape code that selects its colour.
    inks: Vec<String>,
    paper: String,
    /// When the next frame is due. None before the first.
    due: Option<Instant>,
}

impl<'a> Player<'a> {
    pub fn new(writer: Writer, screen: Screen, context: &'a SinkContext) -> Self {
        let colors = &context.shades.colors;
        let inks = colors.iter().map(|&color| color_code(38, color, screen.depth)).collect();
        let paper = if context.shades.transparent {
            String::new()
        } else {
            color_code(48, colors[0], screen.depth)
        };
        Self { writer, screen, context, inks, paper, due: None }
    }

    /// A grid larger than the window shows its middle.
    fn draw(&self, shades: &Raster) -> String {
        let width = shades.size.width.min(self.screen.size.width);
        let height = shades.size.height.min(self.screen.size.height);
        let (left, top) = ((shades.size.width - width) / 2, (shades.size.height - height) / 2);

        let mut text =
            if self.due.is_some() { format!("\r\x1b[{height}A") } else { HIDE_CURSOR.into() };
        for row in shades.rows().skip(top).take(height) {
            text += &self.paper;
            let mut current_ink = "";
            for shade in row[left..left + width].iter().map(|&shade| usize::from(shade)) {
                let (character, ink) = (self.context.shades.characters[shade], &self.inks[shade]);
                if character != b' ' && ink != current_ink {
                    text += ink;
                    current_ink = ink;
                }
                text.push(character.into());
            }
            let reset = if self.screen.depth == ColorDepth::Plain { "" } else { RESET_COLORS };
            let _ = writeln!(text, "{reset}");
        }
        text
    }

    /// After a delay the film goes on from there, rather than rushing to catch up.
    fn wait_for_turn(&mut self) -> Result<()> {
        let due = self.due.map_or_else(Instant::now, |due| due.max(Instant::now()));
        while let Some(left) = due.checked_duration_since(Instant::now()) {
            self.context.cancel.check()?;
            sleep(left.min(Duration::from_millis(20)));
        }
        self.due = Some(due + Duration::from_secs_f64(1.0 / self.context.timing.fps));
        self.context.cancel.check()
    }
}

impl Sink for Player<'_> {
    fn write(&mut self, frames: &[Frame]) -> Result<Flow> {
        for frame in frames {
            let text =
                self.draw(frame.snapshot.shades.as_ref().expect("the sink asked for shades"));
            self.wait_for_turn()?;
            if stream_flow(
                self.writer.write_all(text.as_bytes()).and_then(|()| self.writer.flush()),
            )? == Flow::Closed
            {
                return Ok(Flow::Closed);
            }
        }
        Ok(Flow::Continue)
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
