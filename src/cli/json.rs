//! The summary that `--json` prints.

use serde::Serialize;
use simfrost::{Census, Size, Summary};

/// The keys are written in this order, which is the manual's.
#[derive(Serialize)]
struct Report {
    model: &'static str,
    width: u64,
    height: u64,
    seed: u64,
    ticks: u64,
    frames: u64,
    stop: String,
    #[serde(flatten)]
    counts: Counts,
    picture_width: Option<usize>,
    picture_height: Option<usize>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Counts {
    Frost { ice: u64, vapor: u64, edge_tick: Option<u64> },
    Life { population: u64, period: Option<u64> },
}

/// One object on one line.
pub fn json(summary: &Summary, seed: u64) -> String {
    let (model, counts) = match summary.census {
        Census::Frost { ice, vapor, edge_tick, .. } => {
            ("frost", Counts::Frost { ice, vapor, edge_tick })
        }
        Census::Life { population, period, .. } => ("life", Counts::Life { population, period }),
        _ => unreachable!("the command and the library have the same models"),
    };
    let Summary { width, height, ticks, frames, stop, picture, .. } = *summary;
    let report = Report {
        model,
        width,
        height,
        seed,
        ticks,
        frames,
        stop: stop.to_string(),
        counts,
        picture_width: picture.map(Size::width),
        picture_height: picture.map(Size::height),
    };
    serde_json::to_string(&report).expect("numbers and words always serialise") + "\n"
}
