//! Runs side by side, and plots.

use image::RgbaImage;
use image::imageops::crop_imm;

use crate::decode;
use crate::sandbox::Sandbox;

/// Whether a tile is this picture, but for the label in its top left quarter.
fn is_tile(sheet: &RgbaImage, [column, row]: [u32; 2], alone: &RgbaImage) -> bool {
    let (width, height) = alone.dimensions();
    let tile = crop_imm(sheet, column * width, row * height, width, height).to_image();
    let differing =
        Vec::from_iter(tile.enumerate_pixels().filter(|&(x, y, pixel)| *pixel != alone[(x, y)]));
    !differing.is_empty() && differing.iter().all(|&(x, y, _)| x < width * 3 / 4 && y < height / 4)
}

#[test]
fn each_tile_is_its_own_run_with_a_label() {
    for (run, flag, values) in [
        ("--size 64x36 --scale 3 --until 50%", "seed", &["3", "4", "5", "6", "7"][..]),
        ("--size 64x36 --resolution 192x108 --seed 1", "look", &["cells", "crystal", "glass"]),
        ("--size 64x36 --scale 3 --seed 1", "theme", &["paper", "ember"]),
        ("life --size 24x14 --scale 8 --seed 1 --ticks 5", "rule", &["B3/S23", "HighLife"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{run} --vary {flag}={} -o sheet.png", values.join(",")));
        let sheet = decode::png(&sandbox.read("sheet.png"));
        for (at, value) in (0..).zip(values) {
            sandbox.run(&format!("{run} --{flag} {value} -o alone.png"));
            let alone = decode::png(&sandbox.read("alone.png"));
            let count = values.len() as u32;
            assert_eq!(
                sheet.dimensions(),
                (alone.width() * count.min(3), alone.height() * count.div_ceil(3))
            );
            assert!(is_tile(&sheet, [at % 3, at / 3], &alone), "{flag} {value}");
        }
    }
}

#[test]
fn a_sheet_is_reduced_to_1920_pixels_or_to_a_size_limit() {
    let sandbox = Sandbox::new();
    for (flags, wanted) in [
        ("--vary seed=1..12", [1280, 540]),
        ("--vary seed=1..12 --look crystal --size 32x18", [1920, 810]),
        ("--vary seed=1..4 --look crystal --size 18x32 --resolution 1080x1920", [1080, 1920]),
    ] {
        sandbox.run(&format!("{flags} --ticks 0 -o a.png"));
        assert_eq!(
            <[u32; 2]>::from(decode::png(&sandbox.read("a.png")).dimensions()),
            wanted,
            "{flags}"
        );
    }
    sandbox
        .run("--size 64x36 --vary vapor=10,40 --seed 1 --every 5 --loop --max-size 6KB -o a.gif");
    assert!(
        sandbox.read("a.gif").len() <= 6000
            && decode::gif(&sandbox.read("a.gif")).pictures.len() > 2
    );
}

#[test]
fn the_runs_share_a_clock_and_one_that_ends_stays() {
    let sandbox = Sandbox::new();
    let run = "--size 32x32 --scale 4 --seed 1 --every 4";
    let told =
        sandbox.run(&format!("{run} --vary vapor=60,10 -o a.gif --stats a.csv --json")).stdout;
    let (film, stats) = (decode::gif(&sandbox.read("a.gif")), sandbox.text("a.csv"));
    let mut lengths = Vec::new();
    for ((column, vapor), line) in (0..).zip(["60", "10"]).zip(told.lines()) {
        let summary = sandbox.summary(&format!("{run} --vapor {vapor} -o b.gif --stats b.csv"));
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        assert!(
            line["run"] == vapor
                && ["ticks", "ice", "seed"].iter().all(|key| line[key] == summary[key])
        );
        let own_rows = stats.lines().filter_map(|row| row.strip_prefix(&format!("{vapor},")));
        assert!(
            stats.starts_with("run,tick,") && own_rows.eq(sandbox.text("b.csv").lines().skip(1))
        );
        let alone = decode::gif(&sandbox.read("b.gif")).pictures;
        for (frame, sheet) in film.pictures.iter().enumerate() {
            assert!(
                is_tile(sheet, [column, 0], &alone[frame.min(alone.len() - 1)]),
                "{vapor}: {frame}"
            );
        }
        lengths.push(alone.len());
    }
    assert!(lengths[0] < lengths[1] && lengths[1] == film.pictures.len(), "{lengths:?}");
}

#[test]
fn a_sheet_is_remade_whole_or_as_one_of_its_tiles() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 16 --vary seed=1..3 --duration 0.2 -o a.gif");
    sandbox.run("remake a.gif -o b.gif --threads 3");
    assert!(sandbox.read("a.gif") == sandbox.read("b.gif"));
    sandbox.run("remake a.gif --seed 2 -o c.gif");
    assert_eq!(
        sandbox.run("remake c.gif").stdout,
        "simfrost-render --duration 0.2 --size 16 --seed 2\n"
    );
    assert_eq!(
        sandbox.run("remake c.gif --vary seed=1..3").stdout,
        sandbox.run("remake a.gif").stdout
    );
}

#[test]
fn what_cannot_be_varied_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (flags, mention) in [
        ("seed=1..18446744073709551615 -o a.png", "64"),
        ("seed=3..1 -o a.png", "2 to 64"),
        ("seed=1,1 -o a.png", "different"),
        ("fps=10,20 -o a.gif", "vapor"),
        ("rule=B3/S23,B36/S23 -o a.png", "--rule"),
        ("vapor=10,200 -o a.png", "200"),
        ("look=glass,cells --thickness 200 -o a.png", "cells in --vary look"),
        ("theme=frost,ember --theme frost -o a.png", "--theme"),
        ("seed=1..4 -o a.png -o a.txt", "a.txt"),
        ("seed=1..4 -o a.svg", "a.svg"),
        ("seed=1..4 --maps m", "arrival.png"),
        ("seed=1..4", "--out sheet.png"),
    ] {
        sandbox.assert_refuses(&format!("--vary {flags}"), 2, &[mention]);
    }
}

/// The points of each curve of a plot, and then of its guide if it has one.
fn curves(svg: &str) -> Vec<Vec<[f64; 2]>> {
    let point = |text: &str| {
        <[&str; 2]>::from(text.split_once(',').unwrap()).map(|number| number.parse().unwrap())
    };
    svg.split("points=\"")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap().split_whitespace().map(point).collect())
        .collect()
}

/// The scale that takes the values to the places, if one straight line does.
fn scale(values: &[f64], places: &[f64]) -> f64 {
    let last = values.len() - 1;
    let scale = (places[last] - places[0]) / (values[last] - values[0]);
    let is_on_line = |(value, place): (&f64, &f64)| {
        (places[0] + (value - values[0]) * scale - place).abs() < 0.2
    };
    assert!(values.len() == places.len() && values.iter().zip(places).all(is_on_line));
    scale
}

#[test]
fn a_plot_has_the_rows_of_the_table_and_a_guide_of_the_right_slope() {
    let sandbox = Sandbox::new();
    let run = "--size 64 --seed 1 --every 20";
    sandbox.run(&format!("{run} --vary vapor=12,37 --stats plot.svg"));
    sandbox.run(&format!("{run} --vapor 37 --stats table.csv"));
    let (svg, rows) = (sandbox.text("plot.svg"), decode::csv(&sandbox.text("table.csv")));
    assert!(
        ["vapor 12", "vapor 37", "tick", "radius", "slope 1.71"]
            .iter()
            .all(|words| svg.contains(words))
    );
    let [_, by_tick, _, by_radius, guide] = &curves(&svg)[..] else { panic!("{svg}") };
    let places = |curve: &[[f64; 2]], axis: usize| {
        Vec::from_iter(curve[1..].iter().map(|point| point[axis]))
    };
    for axis in [0, 1] {
        scale(&Vec::from_iter(rows.iter().map(|row| row[axis])), &places(by_tick, axis));
    }
    let logs = |column: usize| {
        Vec::from_iter(rows.iter().filter(|row| row[3] >= 1.0).map(|row| row[column].ln()))
    };
    let [across, up] =
        [(3, 0), (1, 1)].map(|(column, axis)| scale(&logs(column), &places(by_radius, axis)));
    let slope = (guide[1][1] - guide[0][1]) / up / ((guide[1][0] - guide[0][0]) / across);
    assert!((slope - 1.71).abs() < 0.01, "{slope}");
}

#[test]
fn a_plot_of_any_run_is_small_and_has_only_numbers() {
    for flags in [
        "--size 8 --ticks 0",
        "--size 8 --vapor 0 --ice edges",
        "life --density 0",
        "life --pattern acorn --size 64 --edges wrap --ticks 50000",
        "life --pattern glider --from 1e17 --ticks 100000000000000003",
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{flags} --stats a.svg"));
        let svg = sandbox.text("a.svg");
        assert!(svg.len() < 100_000 && !curves(&svg)[0].is_empty(), "{flags}");
        assert!(
            curves(&svg).concat().concat().iter().all(|place| (0.0..1200.0).contains(place)),
            "{flags}"
        );
    }
}

#[test]
fn rules_with_grids_and_loops_of_unequal_periods_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.assert_refuses(
        "life --vary rule=B3/S23:T8,8,B36/S23 -o a.gif",
        2,
        &["--size and --edges"],
    );
    let blinker = "life --pattern 3o! --loop -o a.gif --vary rule=B3/S23";
    sandbox.assert_refuses(&format!("{blinker},B/S012"), 2, &["different periods"]);
    sandbox.run(&format!("{blinker},B36/S23"));
}
