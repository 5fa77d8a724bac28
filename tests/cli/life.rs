//! Life's runs and films.

use image::RgbaImage;

use crate::decode::{self, Rows, WHITE, csv, text_frames};
use crate::sandbox::{Sandbox, project_file, require};

pub const GLIDER: &str = "3o$o$bo!";

pub fn with_pattern(pattern: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p", pattern);
    sandbox
}

pub fn with_sample(name: &str) -> Sandbox {
    with_pattern(std::fs::read(project_file("samples/patterns").join(name)).unwrap())
}

#[test]
fn the_published_populations_hold() {
    for (rle, ticks, population) in [("b2o$2o$bo!", 1103, 116), ("bo$3bo$2o2b3o!", 5206, 633)] {
        let summary = with_pattern(rle).summary(&format!("life --pattern p --ticks {ticks}"));
        assert_eq!(summary["population"], population);
    }
    let diehard = with_pattern("6bo$2o$bo3b3o!").summary("life --pattern p");
    assert_eq!(diehard["ticks"], 130);
    assert_eq!(diehard["stop"], "died");
}

fn next(grid: &Rows, (born, survives): (&str, &str), wraps: bool) -> Rows {
    let (width, height) = (grid[0].len() as isize, grid.len() as isize);
    let is_alive = |x: isize, y: isize| {
        (wraps || ((0..width).contains(&x) && (0..height).contains(&y)))
            && grid[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize] == b'*'
    };
    let cell = |x, y| {
        let count =
            (0..9).filter(|at| *at != 4 && is_alive(x + at % 3 - 1, y + at / 3 - 1)).count();
        let counts = if is_alive(x, y) { survives } else { born };
        if counts.contains(&count.to_string()) { b'*' } else { b'-' }
    };
    (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect()
}

#[test]
fn soups_follow_their_rule_and_edges() {
    let sandbox = Sandbox::new();
    for rule @ (born, survives) in [("3", "23"), ("36", "23"), ("017", "458")] {
        for (size, edges) in [("67x9", "dead"), ("67x9", "wrap"), ("1x5", "dead"), ("2x1", "wrap")]
        {
            let flags = format!("--size {size} --edges {edges} --rule B{born}/S{survives}");
            let run = sandbox.run(&format!("life {flags} --seed 1 --density 50 --ticks 6"));
            let frames = text_frames(&run.stdout);
            assert_eq!(frames.len(), 7);
            for pair in frames.windows(2) {
                assert_eq!(pair[1].1, next(&pair[0].1, rule, edges == "wrap"), "{flags}");
            }
        }
    }
}

#[test]
fn an_oscillator_is_one_period_and_loops_without_a_seam() {
    let sandbox = with_sample("pulsar.cells");
    let summary = sandbox.summary("life --pattern p --scale 2 -o once.gif --stats a.csv");
    assert_eq!([&summary["ticks"], &summary["frames"], &summary["period"]], [2, 3, 3]);
    assert_eq!(csv(&sandbox.text("a.csv")), [[0.0, 48.0], [1.0, 56.0], [2.0, 72.0]]);

    sandbox.run("life --pattern p --scale 2 --ticks 62 -o long.gif");
    let [once, long] = ["once.gif", "long.gif"].map(|name| decode::gif(&sandbox.read(name)));
    assert!(once.pictures == long.pictures[60..]);
}

fn white_cells(picture: &RgbaImage) -> Vec<(u32, u32)> {
    let white = picture.enumerate_pixels().filter(|(_, _, pixel)| **pixel == WHITE);
    white.map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn a_spaceship_is_followed() {
    let sandbox = with_pattern(GLIDER);
    assert_eq!(sandbox.summary("life --pattern p")["period"], 4);
    sandbox.run("life --pattern p --ticks 400 --theme classic --scale 1 -o a.gif");
    let film = decode::gif(&sandbox.read("a.gif"));
    assert!(film.last().width() < 24 && *film.last() == film.pictures[0]);
    assert!(film.pictures.iter().all(|picture| white_cells(picture).len() == 5));
}

#[test]
fn escaping_gliders_do_not_shrink_the_picture() {
    let sandbox = with_sample("gun.rle");
    sandbox.run("life --pattern p --ticks 3000 --every 1000 --theme classic --scale 1 -o a.gif");
    let film = decode::gif(&sandbox.read("a.gif"));
    let (width, height) = film.last().dimensions();
    let gun = white_cells(&film.pictures[0]);
    assert!(width < 80 && height < 60 && gun.len() == 36);
    assert!(gun.iter().all(|(x, y)| (3..width - 3).contains(x) && (3..height - 3).contains(y)));
}

#[test]
fn a_dead_cell_fades_to_the_background() {
    let sandbox = with_pattern("*-\n--\n");
    sandbox.run("life --pattern p --ticks 60 --scale 1 -o a.gif");
    let film = decode::gif(&sandbox.read("a.gif"));
    let blue: Vec<u8> = film.pictures.iter().map(|picture| picture[(0, 0)][2]).collect();
    assert!(blue.is_sorted_by(|a, b| a >= b) && blue[0] > blue[1] && blue[1] > blue[60]);
    assert_eq!(film.last()[(0, 0)], film.last()[(1, 1)]);
}

#[test]
fn meeting_an_edge_that_only_size_made_warns_once() {
    let sandbox = with_pattern(GLIDER);
    let warnings = |flags: &str| {
        let run = sandbox.run(&format!("life --pattern p --size 12 {flags} -o a.gif -q"));
        run.stderr.matches("dead edge").count()
    };
    assert_eq!(["--ticks 60", "--ticks 4", "--ticks 60 --edges dead"].map(warnings), [1, 0, 0]);
}

#[test]
fn a_grid_that_may_surprise_is_warned_of() {
    let sandbox = with_pattern(GLIDER);
    let said =
        |flags| sandbox.run(&format!("life --pattern p --ticks 0 {flags} -o a.png -q")).stderr;
    assert!(said("--edges wrap").contains("own 3x3"));
    assert_eq!(said("--edges wrap --size 9"), "");
}

#[test]
fn saved_rle_continues_the_run() {
    let sandbox = Sandbox::new();
    for edges in ["dead", "wrap", "open"] {
        let soup = format!("life --size 75x33 --seed 2 --rule HighLife --edges {edges}");
        sandbox.run(&format!("{soup} --ticks 25 -o half.rle"));
        let continued = sandbox.last_grid("life --pattern half.rle --ticks 25");
        assert_eq!(continued, sandbox.last_grid(&format!("{soup} --ticks 50")), "{edges}");
    }
}

#[test]
#[ignore = "needs Golly"]
fn golly_reads_saved_rle_and_agrees_on_its_future() {
    require("bgolly", "golly");
    let sandbox = Sandbox::new();
    for flags in ["--edges dead", "--edges wrap --rule B36/S23", "--edges open"] {
        sandbox.run(&format!("life --size 75x33 --seed 2 {flags} --ticks 20 -o a.rle"));
        // The file carries on from its generation.
        let theirs = sandbox.shell("bgolly -m 220 a.rle").succeeded().stdout.replace(',', "");
        let ours = sandbox.summary("life --pattern a.rle --ticks 200");
        assert_eq!(theirs.lines().last().unwrap(), format!("220: {}", ours["population"]));
    }
}

#[test]
#[ignore = "needs Golly"]
fn golly_agrees_on_what_each_of_hensels_letters_means() {
    require("bgolly", "golly");
    let sandbox = Sandbox::new();
    for (count, letters) in (1..=7).zip([2, 6, 10, 13, 10, 6, 2]) {
        for letter in "ceaiknjqrytwz".chars().take(letters) {
            let rule = format!("B{count}{letter}/S{count}-{letter}");
            sandbox.run(&format!(
                "life --size 600 --density 50 --seed 1 --edges wrap --rule {rule} --ticks 0 -o a.rle"
            ));
            sandbox.shell("bgolly -m 1 -o theirs.rle a.rle").succeeded();
            let [ours, theirs] = ["a.rle --ticks 1", "theirs.rle --ticks 0"].map(|flags| {
                sandbox.summary(&format!("life --pattern {flags}"))["population"].clone()
            });
            assert_eq!(ours, theirs, "{rule}");
        }
    }
}

#[test]
fn a_lifespan_is_the_one_that_is_published() {
    let sandbox = Sandbox::new();
    for (name, lifespan) in [("r-pentomino", 1103), ("acorn", 5206), ("diehard", 130), ("block", 0)]
    {
        for from in [0, 50, 9000] {
            let run = format!("life --pattern {name} --until settled --from {from}");
            assert_eq!(sandbox.summary(&run)["settled_tick"], lifespan, "{run}");
        }
    }
    assert!(sandbox.summary("life --pattern block")["settled_tick"].is_null());
}

#[test]
fn advice_is_given_only_where_it_would_work() {
    let sandbox = Sandbox::new();
    for (flags, said, unsaid) in [
        ("--pattern diehard --loop --view fit -o a.gif", "drop --loop", "--view"),
        ("--pattern snark --json", "its file or its RLE", "pulsar"),
        ("-o p.cells", ".rle", ".svg"),
        ("--rule \"Brian's Brain\" --json", "more than two states", "unknown"),
        ("--rule 'Star Wars' --json", "more than two states", "unknown"),
    ] {
        let stderr = sandbox.attempt(&format!("life {flags}")).stderr;
        assert!(stderr.contains(said) && !stderr.contains(unsaid), "{stderr}");
    }
}
