//! What the user is told: the bar, warnings, the closing line and the JSON summary.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use simfrost::{Census, Stop, Summary, Variation};

const BAR_STEPS: u64 = 1000;
/// CI services stop a job whose log is silent for long.
const LOG_INTERVAL: Duration = Duration::from_secs(30);

pub struct Reporter {
    bar: ProgressBar,
    quiet: bool,
    /// When the next plain line of progress is due, if stderr is a log.
    next_line: Option<Mutex<Instant>>,
    /// A film that plays in the terminal would draw over them, so they wait for its end.
    held_lines: Option<Mutex<Vec<String>>>,
}

impl Reporter {
    /// indicatif draws only on a terminal. The bar would also tear a film that is playing there.
    pub fn new(quiet: bool, plays_in_terminal: bool) -> Self {
        let is_silent = quiet || plays_in_terminal;
        let target =
            if is_silent { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let style = ProgressStyle::with_template(
            "{prefix:8} {bar:32.cyan/blue} {percent:>3}%  {elapsed}  {msg}",
        );
        let bar = ProgressBar::with_draw_target(Some(BAR_STEPS), target);
        let next_line =
            (bar.is_hidden() && !is_silent).then(|| Mutex::new(Instant::now() + LOG_INTERVAL));
        let bar = bar.with_style(style.expect("the template is valid"));
        Self { bar, quiet, next_line, held_lines: plays_in_terminal.then(Mutex::default) }
    }

    /// `done` are counted as `noun`s.
    pub fn progress(&self, stage: impl Display, share: f64, done: u64, noun: &str) {
        let count = || if done > 0 { plural(done, noun) } else { String::new() };
        if !self.bar.is_hidden() {
            self.bar.set_prefix(stage.to_string());
            self.bar.set_message(count());
            self.bar.set_position((share * BAR_STEPS as f64) as u64);
        } else if let Some(mut due) = self.next_line.as_ref().and_then(|due| due.try_lock().ok())
            && Instant::now() >= *due
        {
            *due = Instant::now() + LOG_INTERVAL;
            let line = format!(
                "{} {stage} {:.0}% {}",
                FormattedDuration(self.bar.elapsed()),
                100.0 * share,
                count()
            );
            self.say(line.trim_end());
        }
    }

    /// A line on stderr, clear of the bar.
    pub fn say(&self, line: &str) {
        match &self.held_lines {
            Some(held) => held.lock().unwrap_or_else(PoisonError::into_inner).push(line.into()),
            None => self.clear_of_bar(|| say(line)),
        }
    }

    pub fn clear_of_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
        if let Some(held) = &self.held_lines {
            held.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(|line| say(line));
        }
    }

    pub fn conclude(&self, summary: &Summary, seed: Option<u64>, tip: Option<&str>) {
        let Summary { width, height, ticks, frames, stop, .. } = *summary;
        if self.quiet || stop == Stop::ReaderLeft {
            return;
        }
        let (model, state) = match summary.census {
            Census::Frost { ice, vapor, .. } => {
                ("frost", format!("{} ice, {} vapor", HumanCount(ice), HumanCount(vapor)))
            }
            Census::Life { period: Some(period), population, .. } => {
                ("life", format!("{} alive, period {period}", HumanCount(population)))
            }
            Census::Life { settled_tick: Some(tick), population, .. } => (
                "life",
                format!("{} alive, settled at tick {}", HumanCount(population), HumanCount(tick)),
            ),
            Census::Life { population, .. } => {
                ("life", format!("{} alive", HumanCount(population)))
            }
            _ => return,
        };
        let frames = plural(frames, "frame");
        let pixels = summary.picture.map(|size| format!(" of {size} pixels")).unwrap_or_default();
        let advice = summary
            .advice
            .as_ref()
            .map(|advice| format!("; it was still going, so {advice}"))
            .unwrap_or_default();
        let tip = tip.map(|tip| format!("; {tip}")).unwrap_or_default();
        let seed = seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        say(&match summary.variations.len() {
            0 => format!(
                "{model} {width}x{height}: {}, {frames}{pixels}, {state}{seed}{advice}{tip}",
                plural(ticks, "tick")
            ),
            runs => format!("{model}: {runs} runs, {frames}{pixels}{seed}{tip}"),
        });
    }
}

pub fn say(line: &str) {
    let _ = writeln!(io::stderr(), "{}", simfrost::printable(line));
}

fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// What `--json` prints: a line for each run.
pub fn json(summary: &Summary, seed: u64) -> String {
    let varied = |run: &Variation| {
        format!(
            "{{\"run\":\"{}\",{}}}\n",
            run.value.replace('\\', r"\\"),
            fields(&run.summary, run.seed)
        )
    };
    match &summary.variations[..] {
        [] => format!("{{{}}}\n", fields(summary, seed)),
        runs => runs.iter().map(varied).collect(),
    }
}

/// In the manual's order. Their only strings are our own words.
fn fields(summary: &Summary, seed: u64) -> String {
    let or_null = |number: Option<u64>| number.map_or("null".into(), |number| number.to_string());
    let (model, counts) = match summary.census {
        Census::Frost { ice, vapor, edge_tick, .. } => {
            ("frost", format!(r#""ice":{ice},"vapor":{vapor},"edge_tick":{}"#, or_null(edge_tick)))
        }
        Census::Life { population, period, settled_tick, left, top, .. } => (
            "life",
            format!(
                r#""population":{population},"period":{},"settled_tick":{},"left":{left},"top":{top}"#,
                or_null(period),
                or_null(settled_tick)
            ),
        ),
        _ => unreachable!("the command and the library have the same models"),
    };
    let Summary { width, height, ticks, frames, stop, picture, .. } = *summary;
    let sides = picture.map(|size| (size.width() as u64, size.height() as u64)).unzip();
    let fields = [
        format!(r#""model":"{model}","width":{width},"height":{height},"seed":{seed}"#),
        format!(r#""ticks":{ticks},"frames":{frames},"stop":"{stop}",{counts}"#),
        format!(r#""picture_width":{},"picture_height":{}"#, or_null(sides.0), or_null(sides.1)),
    ];
    fields.join(",")
}
