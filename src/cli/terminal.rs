//! Whether stdout is a terminal, and what that can show.

use std::env;
use std::io::{self, IsTerminal, Write};

use simfrost::{ColorDepth, Size};

/// None unless stdout is a terminal that can move its cursor.
pub fn window() -> Option<Size> {
    let is_dumb = env::var_os("TERM").is_some_and(|term| term == "dumb");
    // Windows obeys escape codes only once it is asked to.
    if !io::stdout().is_terminal()
        || is_dumb
        || anstyle_query::windows::enable_ansi_colors() == Some(false)
    {
        return None;
    }
    let (columns, rows) = terminal_size::terminal_size_of(io::stdout())
        .map_or((80, 24), |(width, height)| (width.0, height.0));
    Size::new(columns.into(), rows.into()).ok()
}

pub fn color_depth() -> ColorDepth {
    if anstyle_query::no_color() || !has_colors() {
        ColorDepth::Plain
    } else if anstyle_query::truecolor() {
        ColorDepth::TrueColor
    } else {
        ColorDepth::Indexed
    }
}

/// Terminals without colours have names such as `vt100` and `xterm-mono`.
fn has_colors() -> bool {
    let is_plain = |name: &str| {
        name.is_empty()
            || name.starts_with("vt") && !name.starts_with("vte")
            || name.ends_with("-m")
            || name.ends_with("-mono")
    };
    env::var("TERM").map_or(cfg!(windows), |name| !is_plain(&name))
}

/// Shows the cursor between two frames, and holds the next one back until `action` is done.
///
/// It does so on a thread of its own, since the terminal may be stuck.
pub fn restore_and(action: fn()) {
    let _ = std::thread::Builder::new().spawn(move || {
        let mut stdout = io::stdout().lock();
        let _ = stdout.write_all(b"\x1b[?25h").and_then(|()| stdout.flush());
        action();
    });
}
