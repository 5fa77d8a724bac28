//! The frost rules, stops and measures.

use std::collections::BTreeSet;

use crate::decode::{Rows, csv, places, rows, text_frames};
use crate::sandbox::Sandbox;

fn history(flags: &str) -> Vec<Rows> {
    let frames = text_frames(&Sandbox::new().run(&format!("{flags} --every 1")).stdout);
    assert!(frames.iter().map(|(tick, _)| *tick).eq(0..frames.len() as u64));
    frames.into_iter().map(|(_, grid)| grid).collect()
}

#[test]
fn vapor_beside_ice_freezes_in_place() {
    let sandbox = Sandbox::new();
    sandbox.write("start.txt", " .\n* \n");
    assert_eq!(sandbox.last_grid("--start start.txt"), " *\n* \n");
}

#[test]
fn vapor_away_from_ice_turns_either_way() {
    let sandbox = Sandbox::new();
    sandbox.write("start.txt", "..* \n    \n");
    let after = |seed| sandbox.last_grid(&format!("--start start.txt --ticks 1 --seed {seed}"));
    let seen: BTreeSet<String> = (0..16).map(after).collect();
    assert_eq!(seen, [" .* \n .  \n", ". * \n.   \n"].map(String::from).into());
}

#[test]
fn every_neighborhood_freezes_or_turns_until_no_vapor_is_left() {
    for (width, height) in [(2, 2), (4, 22), (70, 18), (132, 2)] {
        let grids = history(&format!("--size {width}x{height} --vapor 55 --seed 3"));
        for (done, pair) in grids.windows(2).enumerate() {
            for (x, y) in (0..width * height / 4).map(|at| (2 * at % width, 2 * at / width * 2)) {
                let ring = |grid: &Rows| {
                    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(right, down)| {
                        grid[(y + down + done % 2) % height][(x + right + done % 2) % width]
                    })
                };
                let (before @ [a, b, c, d], after) = (ring(&pair[0]), ring(&pair[1]));
                if before.contains(&b'*') {
                    assert_eq!(after, before.map(|cell| if cell == b' ' { b' ' } else { b'*' }));
                } else {
                    assert!(after == [d, a, b, c] || after == [b, c, d, a]);
                }
            }
        }
        let vapor: Vec<usize> = grids.iter().map(|grid| places(grid, b'.').len()).collect();
        assert_eq!(vapor.iter().position(|&count| count == 0), Some(grids.len() - 1));
        assert_eq!(places(&grids[grids.len() - 1], b'*').len(), vapor[0] + 1);
    }
}

#[test]
fn the_start_has_one_crystal_and_an_exact_count_of_vapor() {
    // 10% of 35 free cells is 3.5, and halves round up.
    for (percent, count) in [("10", 4), ("9.9", 3), ("50%", 18), ("0.5%", 0)] {
        let grid =
            rows(&Sandbox::new().last_grid(&format!("--size 6 --vapor {percent} --ticks 0")));
        assert_eq!(places(&grid, b'*'), [(3, 3)]);
        assert_eq!(places(&grid, b'.').len(), count);
    }
}

#[test]
fn no_vapor_ends_at_once_and_full_vapor_at_half_the_longer_side() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.summary("--vapor 0")["ticks"], 0);
    for size in ["70x12", "12x70"] {
        let summary = sandbox.summary(&format!("--size {size} --vapor 100"));
        assert_eq!([&summary["ticks"], &summary["ice"]], [35, 840]);
    }
}

#[test]
fn threads_instructions_and_frames_never_change_the_history() {
    let sandbox = Sandbox::new();
    let run = "--size 1100x1000 --vapor 30 --seed 5";
    let wanted = sandbox.last_grid(&format!("{run} --threads 1"));
    for flags in ["--threads 3", "--simd baseline", "--every 37 --stats a.csv", "--stats a.csv"] {
        assert!(sandbox.last_grid(&format!("{run} {flags}")) == wanted, "{flags}");
    }
}

#[test]
fn the_printed_seed_repeats_the_run() {
    let sandbox = Sandbox::new();
    let said = sandbox.run("--size 40 --out first.txt").stderr;
    let seed: u64 = said.trim().rsplit_once("seed ").unwrap().1.parse().unwrap();
    assert!(seed < 1 << 53);
    assert_eq!(sandbox.last_grid(&format!("--size 40 --seed {seed}")), sandbox.text("first.txt"));
    assert_eq!(sandbox.run("--size 40 --quiet --out first.txt").stderr, "");
}

#[test]
fn until_stops_on_the_first_tick_that_qualifies() {
    let (sandbox, run) = (Sandbox::new(), "--size 48x36 --vapor 25 --seed 2");
    let grids = history(run);
    let vapor = |grid: &Rows| places(grid, b'.').len();
    let at_share = grids.iter().position(|grid| 10 * vapor(grid) <= 6 * vapor(&grids[0])).unwrap();
    let is_border = |&(x, y): &(usize, usize)| x % 47 == 0 || y % 35 == 0;
    let at_edge = grids.iter().position(|grid| places(grid, b'*').iter().any(is_border)).unwrap();

    for (until, stop, tick) in [("40%", "share", at_share), ("edge", "edge", at_edge)] {
        let run = format!("{run} --until {until}");
        let summary = sandbox.summary(&run);
        assert_eq!(summary["stop"], stop);
        assert_eq!(summary["ticks"], tick);
        assert_eq!(summary["vapor"], vapor(&grids[tick]));
        assert_eq!(rows(&sandbox.last_grid(&run)), grids[tick]);
    }
    assert_eq!(sandbox.summary(run)["edge_tick"], at_edge);
}

#[test]
fn statistics_describe_each_frame() {
    let sandbox = Sandbox::new();
    let run =
        "--size 40x30 --seed 1 --ice 1,28 --ice 20,3 --every 9 -o - -o tree.csv --stats s.csv";
    let frames = text_frames(&sandbox.run(run).stdout);
    // Each cell is laid beside its parent, which may be across the wrap.
    let mut laid_out: Vec<(f64, f64)> = Vec::new();
    for cell in csv(&sandbox.text("tree.csv")) {
        let near = |at: f64, to: f64, side: f64| at + side * ((to - at) / side).round();
        let (x, y, parent) = (cell[0], cell[1], cell[3]);
        let (to_x, to_y) = if parent < 0.0 { (x, y) } else { laid_out[parent as usize] };
        laid_out.push((near(x, to_x, 40.0), near(y, to_y, 30.0)));
    }
    assert!(laid_out.iter().any(|&(x, y)| x < 0.0 && y > 30.0));
    let table = sandbox.text("s.csv");
    assert!(table.starts_with("tick,ice,vapor,radius_of_gyration\n"));
    assert_eq!(csv(&table).len(), frames.len());
    for (row, (tick, grid)) in csv(&table).iter().zip(&frames) {
        let ice = &laid_out[..places(grid, b'*').len()];
        let mean = |value: &dyn Fn(f64, f64) -> f64| {
            ice.iter().map(|&(x, y)| value(x, y)).sum::<f64>() / ice.len() as f64
        };
        let centre = (mean(&|x, _| x), mean(&|_, y| y));
        let radius = mean(&|x, y| (x - centre.0).powi(2) + (y - centre.1).powi(2)).sqrt();
        assert_eq!(row[..3], [*tick as f64, ice.len() as f64, places(grid, b'.').len() as f64]);
        assert!((row[3] - radius).abs() < 1e-4);
    }
}

#[test]
fn a_fraction_of_vapor_warns_that_it_is_a_percent() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("--vapor 0.15 --ticks 0 --json -q").stderr.contains("write 15 for 15%"));
    assert_eq!(sandbox.run("--vapor 0.15% --ticks 0 --json -q").stderr, "");
}
