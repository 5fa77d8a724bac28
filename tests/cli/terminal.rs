//! Playing, and the progress bar, in a real pseudo-terminal.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Command};
use std::time::Instant;

use rustix::fs::{Mode, OFlags, open};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::faults::ENDLESS;
use crate::sandbox::Sandbox;
use crate::signals::HEEDING_SIGNALS;

const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

/// A window of 81 columns and 12 rows, and the process that runs in it.
struct Window(File, Child);

impl Window {
    fn open(mut command: Command, no_color: &str) -> Self {
        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&ours, FdFlags::CLOEXEC).and(grantpt(&ours)).and(unlockpt(&ours)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = open(ptsname(&ours, []).unwrap(), flags, Mode::empty()).unwrap();
        tcsetwinsize(&theirs, Winsize { ws_row: 12, ws_col: 81, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        command.envs([("TERM", "xterm"), ("COLORTERM", "truecolor"), ("NO_COLOR", no_color)]);
        Self(
            ours.into(),
            command.stdout(theirs.try_clone().unwrap()).stderr(theirs).spawn().unwrap(),
        )
    }

    fn read_until(&mut self, end: &str) {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(end.as_bytes()) {
            self.0.read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
    }

    fn finish(mut self) -> (Option<i32>, String) {
        let mut shown = Vec::new();
        // Linux reports the end of a terminal as an error.
        let _ = self.0.read_to_end(&mut shown);
        (self.1.wait().unwrap().code(), String::from_utf8(shown).unwrap())
    }
}

#[test]
fn frames_fill_the_window_and_are_drawn_in_place_at_their_rate() {
    let (sandbox, started) = (Sandbox::new(), Instant::now());
    let run = "--seed 1 --ticks 4 --every 1 --fps 20 -q";
    let (code, shown) = Window::open(sandbox.command(run), "1").finish();
    assert!(code == Some(0) && started.elapsed().as_millis() >= 200);

    // Only the first frame has newlines, and none may wrap, so no later one can scroll.
    let film = shown.strip_suffix(SHOW_CURSOR).unwrap().split(HIDE_CURSOR).skip(1).enumerate();
    let rows = |(number, frame): (usize, &str)| {
        let frame = frame.strip_prefix("\x1b[?7l").unwrap().strip_suffix("\x1b[?7h").unwrap();
        assert_eq!(frame.contains('\n'), number == 0);
        let frame = if number == 0 { frame } else { frame.strip_prefix("\r\x1b[10A").unwrap() };
        frame.replace("\x1b[B", "\n").replace('\r', "")
    };
    let frames: Vec<String> = film.map(rows).collect();
    let grid_at = |tick| sandbox.last_grid(&format!("--size 80x10 --seed 1 --ticks {tick}"));
    assert_eq!(frames, [0, 1, 2, 3, 4].map(grid_at));
}

#[test]
fn frames_are_in_the_themes_colours() {
    let sandbox = Sandbox::new();
    let (_, shown) =
        Window::open(sandbox.command("--ticks 0 --every 1 --theme classic"), "").finish();
    assert!(shown.contains("\x1b[38;2;0;0;255m.") && shown.contains("\x1b[38;2;255;255;255m*"));
}

/// The cells of the last frame in the classic theme, and the line below them.
fn half_blocks(shown: &str) -> (Vec<String>, String) {
    let frame = shown.rsplit(HIDE_CURSOR).next().unwrap().replace("\x1b[B", "\n").replace('\r', "");
    let (mut rows, mut caption) = (Vec::new(), String::new());
    for line in frame.lines() {
        let (mut ink, mut paper, mut pair) = (' ', ' ', [String::new(), String::new()]);
        for part in format!("\x1b[0m{line}").split("\x1b[").skip(1) {
            let (code, text) = part.split_at(part.find(char::is_alphabetic).unwrap() + 1);
            let cell = if code.contains("255") { '*' } else { '-' };
            match &code[..2.min(code.len())] {
                "38" => ink = cell,
                "48" => paper = cell,
                "49" => paper = ' ',
                _ => {}
            }
            if text.contains("tick") {
                caption = text.trim().into();
                continue;
            }
            pair[0].extend(text.chars().map(|glyph| if glyph == '▀' { ink } else { paper }));
            pair[1].extend(text.chars().map(|glyph| if glyph == '▄' { ink } else { paper }));
        }
        rows.extend(pair.into_iter().filter(|row| !row.trim().is_empty()));
    }
    (rows, caption)
}

#[test]
fn life_plays_as_squares_with_its_counts_below() {
    let sandbox = Sandbox::new();
    let play = |flags: &str| {
        let run = sandbox.command(&format!("life {flags} --theme classic --fps 200 -q"));
        let (code, shown) = Window::open(run, "").finish();
        assert_eq!(code, Some(0));
        half_blocks(&shown)
    };
    let (rows, caption) = play("--seed 1 --ticks 3");
    let grid = sandbox.last_grid("life --size 81x11 --seed 1 --ticks 3");
    assert_eq!(rows, Vec::from_iter(grid.lines()));
    assert_eq!(caption, format!("tick 3   {} alive", grid.matches('*').count()));

    let (rows, _) = play("--size 41x4 --seed 1 --ticks 0");
    assert_eq!(rows.len(), 4);
    assert!(rows.iter().all(|row| row.len() == 61 && row.trim().len() == 41), "{rows:?}");

    // A ship is followed, and so is an acorn, whose debris is far larger than the window.
    for (flags, cells) in [("glider --ticks 40", 5), ("acorn --ticks 2000 --duration 0.01", 1)] {
        let (rows, _) = play(&format!("--pattern {flags}"));
        assert!(rows.len() == 20 && rows.iter().all(|row| row.len() == 81));
        let middle = rows[5..15]
            .iter()
            .map(|row| row[if cells == 5 { 35..46 } else { 0..81 }].matches('*').count());
        assert!(middle.sum::<usize>() >= cells, "{flags}: {rows:#?}");
    }
}

#[test]
fn without_colour_life_is_a_character_a_cell() {
    let sandbox = Sandbox::new();
    let run = sandbox.command("life --pattern block --ticks 0 -q");
    let (_, shown) = Window::open(run, "1").finish();
    assert!(shown.is_ascii() && shown.contains("\n---**---\r\n---**---\r\n"), "{shown:?}");
}

#[test]
fn the_cursor_comes_back_after_ctrl_c() {
    let sandbox = Sandbox::new();
    let mut window =
        Window::open(sandbox.script(&format!("{HEEDING_SIGNALS} simfrost-render {ENDLESS}")), "");
    window.read_until(HIDE_CURSOR);
    kill_process(Pid::from_child(&window.1), Signal::INT).unwrap();
    let (code, shown) = window.finish();
    assert!(code.is_none() && shown.contains(SHOW_CURSOR));
}

#[test]
fn a_warning_waits_for_the_film_to_end() {
    let sandbox = Sandbox::new();
    sandbox.write("p", "3o$o$bo!");
    let run = sandbox.command("life --pattern p --size 8 --ticks 20 --fps 200");
    let (_, shown) = Window::open(run, "").finish();
    assert!(shown.find("warning").unwrap() > shown.find(SHOW_CURSOR).unwrap());
}

#[test]
fn the_bar_shows_on_a_terminal_only() {
    let sandbox = Sandbox::new();
    let shown = |flags| Window::open(sandbox.command(flags), "").finish().1;
    assert!(shown("--size 40 -o a.gif").contains('%'));
    assert_eq!(shown("--size 40 -o a.gif -q"), "");
    let piped = sandbox.run("--size 40 -o a.gif").stderr;
    assert!(!piped.contains('%') && piped.lines().count() == 1);
}

#[test]
fn ctrl_z_shows_the_cursor_until_the_film_goes_on() {
    let sandbox = Sandbox::new();
    let mut window =
        Window::open(sandbox.script(&format!("{HEEDING_SIGNALS} simfrost-render {ENDLESS}")), "");
    let pid = Pid::from_child(&window.1);
    window.read_until(HIDE_CURSOR);
    kill_process(pid, Signal::TSTP).unwrap();
    window.read_until(SHOW_CURSOR);
    let (_, status) = waitpid(Some(pid), WaitOptions::UNTRACED).unwrap().unwrap();
    assert!(status.stopped());
    kill_process(pid, Signal::CONT).unwrap();
    window.read_until(HIDE_CURSOR);
    kill_process(pid, Signal::TERM).unwrap();
    assert_eq!(window.finish().0, Some(143));
}

#[test]
fn a_terminal_without_colours_is_sent_none() {
    let sandbox = Sandbox::new();
    let (_, shown) =
        Window::open(sandbox.script("TERM=vt100 exec simfrost-render --ticks 0 --every 1"), "")
            .finish();
    assert!(shown.contains('*') && !shown.contains("\x1b[38"));
}
