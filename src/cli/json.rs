//! The summary that `--json` prints.

use simfrost::{Census, Summary};

/// One object on one line, with its keys in the manual's order. Its only strings are our own words.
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
