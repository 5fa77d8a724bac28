//! What the user is told: the bar, warnings, the closing line and the JSON summary.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};
use simfrost::{Census, Event, Stop, Summary};

use super::job::Job;

const BAR_STEPS: u64 = 1000;

pub struct Reporter {
    bar: ProgressBar,
    quiet: bool,
    /// A film that plays in the terminal would draw over them, so they wait for its end.
    held_warnings: Option<Mutex<Vec<String>>>,
    stored_flags: Vec<&'static str>,
}

impl Reporter {
    /// indicatif draws only on a terminal. The bar would also tear a film that is playing there.
    pub fn new(job: &Job) -> Self {
        let (quiet, plays_in_terminal) = (job.outputs.quiet, job.plays_in_terminal);
        let target = if quiet || plays_in_terminal {
            ProgressDrawTarget::hidden()
        } else {
            ProgressDrawTarget::stderr()
        };
        let style = ProgressStyle::with_template(
            "{prefix:8} {bar:32.cyan/blue} {percent:>3}%  {elapsed}  {msg}",
        );
        let bar = ProgressBar::with_draw_target(Some(BAR_STEPS), target);
        let bar = bar.with_style(style.expect("the template is valid"));
        let held_warnings = plays_in_terminal.then(Mutex::default);
        Self { bar, quiet, held_warnings, stored_flags: job.stored_flags.clone() }
    }

    pub fn show(&self, event: Event) {
        match event {
            Event::Progress { stage, share, frames, .. } if !self.bar.is_hidden() => {
                self.bar.set_prefix(stage.to_string());
                self.bar.set_message(if frames > 0 {
                    plural(frames, "frame")
                } else {
                    String::new()
                });
                self.bar.set_position((share * BAR_STEPS as f64) as u64);
            }
            Event::Warning { idle_flag: Some(flag), .. } if self.stored_flags.contains(&flag) => {}
            Event::Warning { message, .. } => match &self.held_warnings {
                Some(held) => held.lock().unwrap_or_else(PoisonError::into_inner).push(message),
                None => self.bar.suspend(|| warn(&message)),
            },
            _ => {}
        }
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
        if let Some(held) = &self.held_warnings {
            held.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(|text| warn(text));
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
            Census::Life { population, .. } => {
                ("life", format!("{} alive", HumanCount(population)))
            }
            _ => return,
        };
        let (ticks, frames) = (plural(ticks, "tick"), plural(frames, "frame"));
        let pixels = summary.picture.map(|size| format!(" of {size} pixels")).unwrap_or_default();
        let advice = summary
            .advice
            .as_ref()
            .map(|advice| format!("; it was still going, so {advice}"))
            .unwrap_or_default();
        let tip = tip.map(|tip| format!("; {tip}")).unwrap_or_default();
        let seed = seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let _ = writeln!(
            io::stderr(),
            "{model} {width}x{height}: {ticks}, {frames}{pixels}, {state}{seed}{advice}{tip}"
        );
    }
}

pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// What `--json` prints: one object on one line, with its keys in the manual's order. Its only strings are our own words.
pub fn json(summary: &Summary, seed: u64) -> String {
    let or_null = |number: Option<u64>| number.map_or("null".into(), |number| number.to_string());
    let (model, counts) = match summary.census {
        Census::Frost { ice, vapor, edge_tick, .. } => {
            ("frost", format!(r#""ice":{ice},"vapor":{vapor},"edge_tick":{}"#, or_null(edge_tick)))
        }
        Census::Life { population, period, left, top, .. } => (
            "life",
            format!(
                r#""population":{population},"period":{},"left":{left},"top":{top}"#,
                or_null(period)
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
    format!("{{{}}}\n", fields.join(","))
}
