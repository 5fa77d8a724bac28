//! Where Life's films start and end, and what they show.

use crate::decode::{self, WHITE, png, text_frames};
use crate::life::{GLIDER, with_pattern, with_sample};
use crate::sandbox::Sandbox;

const R_PENTOMINO: &str = "b2o$2o$bo!";

#[test]
fn a_gun_loops_without_a_seam() {
    let sandbox = with_sample("gun.rle");
    let told = sandbox.summary("life --pattern p --loop --scale 2 -o once.gif");
    let later = told["ticks"].as_u64().unwrap() + 31;
    assert_eq!([&told["period"], &told["frames"]], [30, 30]);

    // The first 300 ticks are framed alike, so the plain film holds the loop further on.
    sandbox.run("life --pattern p --scale 2 -o long.gif");
    let [once, long] =
        ["once.gif", "long.gif"].map(|name| decode::gif(&sandbox.read(name)).pictures);
    assert!(once == long[later as usize..][..30]);
}

#[test]
fn a_loop_of_fewer_frames_is_evenly_spaced() {
    let sandbox = with_sample("gun.rle");
    for (pace, wanted) in [
        ("--every 10", vec![0, 10, 20]),
        ("--duration 0.2", vec![0, 10, 20]),
        ("--every 7", Vec::from_iter((0..30).map(|frame| 7 * frame))),
        ("--every 12", vec![0, 12, 24, 36, 48]),
        ("--every 45", vec![0, 45]),
    ] {
        let frames = text_frames(&sandbox.run(&format!("life --pattern p --loop {pace}")).stdout);
        assert_eq!(
            Vec::from_iter(frames.iter().map(|(tick, _)| tick - frames[0].0)),
            wanted,
            "{pace}"
        );
    }
}

#[test]
fn a_late_start_leaves_out_the_ships_that_have_escaped() {
    for flags in ["--from 1000", "--from 1000 --loop"] {
        let told =
            with_sample("gun.rle").summary(&format!("life --pattern p {flags} --scale 1 -o a.png"));
        assert!((36..70).contains(&told["picture_width"].as_u64().unwrap()), "{told}");
    }
}

#[test]
fn a_loop_is_one_true_period_or_an_error() {
    let sandbox = with_pattern(GLIDER);
    for (flags, period) in [
        ("--size 10 --edges wrap", 40),
        ("--size 12 --edges dead", 1),
        ("--size 100 --edges wrap --loop", 400),
    ] {
        assert_eq!(
            sandbox.summary(&format!("life --pattern p {flags}"))["period"],
            period,
            "{flags}"
        );
    }
    sandbox.assert_refuses(
        "life --seed 1 --loop --ticks 50 -o a.gif",
        1,
        &["--loop", "by tick 50"],
    );
    let ash = with_pattern(R_PENTOMINO).summary("life --pattern p --loop");
    assert_eq!([&ash["period"], &ash["ticks"]], [2, 1104]);
}

#[test]
fn a_methuselah_runs_until_it_settles_and_a_gun_never_does() {
    // The glider flies for a long time at a steady population before it destroys the block.
    let late_crash = "bo$2bo$3o200$201b2o$201b2o!";
    for (pattern, lifespan, population) in
        [(R_PENTOMINO, 1103, 116), ("bo$3bo$2o2b3o!", 5206, 633), ("3o!", 0, 3)]
    {
        let told = with_pattern(pattern).summary("life --pattern p --until settled");
        assert!((lifespan..=lifespan + 60).contains(&told["ticks"].as_u64().unwrap()), "{told}");
        assert!(told["stop"] == "settled" && told["population"] == population, "{told}");
    }
    let torus = with_pattern(GLIDER)
        .summary("life --pattern p --size 21x19 --edges wrap --until settled --ticks 1600");
    assert_eq!(torus["stop"], "settled");
    let told = with_pattern(late_crash).summary("life --pattern p --until settled");
    assert!(told["ticks"].as_u64().unwrap() > 790, "{told}");
    let gun = with_sample("gun.rle").run("life --pattern p --until settled --ticks 2000 --json");
    assert!(
        gun.stderr.contains("not settled")
            && gun.stdout.contains(r#""ticks":2000,"frames":0,"stop":"ticks""#)
    );
}

#[test]
fn a_run_that_is_cut_off_names_the_other_endings() {
    let sandbox = with_pattern(R_PENTOMINO);
    let said = sandbox.run("life --pattern p --json").stderr;
    assert!(["--ticks", "--until settled", "--loop"].iter().all(|flag| said.contains(flag)));
    assert!(!sandbox.run("life --pattern p --ticks 300 --json").stderr.contains("--"));
}

#[test]
fn a_late_start_has_the_defaults_of_an_early_one() {
    let sandbox = Sandbox::new();
    let frames = text_frames(&sandbox.run("life --seed 1 --from 45 --every 200").stdout);
    assert_eq!(Vec::from_iter(frames.iter().map(|(tick, _)| *tick)), [45, 245, 345]);
    assert_eq!(frames[0].1, decode::rows(&sandbox.last_grid("life --seed 1 --ticks 45")));
}

#[test]
fn colours_do_not_depend_on_which_ticks_are_filmed() {
    let sandbox = Sandbox::new();
    for scale in ["1", "1/3"] {
        let run = format!("life --size 60x40 --seed 1 --ticks 60 --scale {scale}");
        sandbox.run(&format!("{run} -o all.gif"));
        let all = decode::gif(&sandbox.read("all.gif")).pictures;
        for (flags, first, step) in
            [("--every 3", 0, 3), ("--every 20", 0, 20), ("--from 25 --every 7", 25, 7)]
        {
            sandbox.run(&format!("{run} {flags} -o some.gif"));
            let some = decode::gif(&sandbox.read("some.gif")).pictures;
            assert!(some.iter().eq(all[first..].iter().step_by(step)), "{flags} at {scale}");
        }
    }
}

#[test]
fn a_far_tick_of_a_periodic_run_is_reached_at_once() {
    let sandbox = with_pattern("3o!");
    assert_eq!(sandbox.last_grid("life --pattern p --ticks 1000000000001 -o a.png"), "*\n*\n*\n");
    assert_eq!(
        sandbox.last_grid("life --pattern p --size 5x3 --ticks 18446744073709551614"),
        "-----\n-***-\n-----\n"
    );
    let torus = |ticks: u64| {
        with_pattern(GLIDER)
            .last_grid(&format!("life --pattern p --size 9x7 --edges wrap --ticks {ticks}"))
    };
    assert_eq!(torus(252 * 1_000_000_007 + 101), torus(101));
}

#[test]
fn lines_part_the_cells_from_eight_pixels_except_in_classic() {
    let sandbox = Sandbox::new();
    for (flags, has_lines) in [
        ("--scale 8", true),
        ("--scale 7", false),
        ("--scale 8 --grid off", false),
        ("--scale 8 --theme classic", false),
        ("--scale 2 --theme classic --grid on", true),
    ] {
        sandbox.run(&format!("life --size 5 --density 100 --ticks 0 {flags} -o a.png"));
        let picture = png(&sandbox.read("a.png"));
        let is_line = |x: &u32| picture[(*x, 1)] != WHITE;
        assert_eq!(
            (0..picture.width()).filter(is_line).count(),
            if has_lines { 5 } else { 0 },
            "{flags}"
        );
    }
}

#[test]
fn lines_glide_behind_a_followed_ship() {
    let sandbox = with_pattern("bo$2bo$3o!");
    sandbox.run("life --pattern p --ticks 4 --scale 12 --theme classic --grid on -o a.gif");
    let film = decode::gif(&sandbox.read("a.gif"));
    let first_line =
        |picture: &image::RgbaImage| (0..12).find(|&x| picture[(x, 1)][0] > 0).unwrap();
    assert_eq!(Vec::from_iter(film.pictures.iter().map(first_line)), [0, 9, 6, 3, 0]);
}

#[test]
fn a_trail_is_faint_and_classic_has_none() {
    let sandbox = with_pattern("3o!");
    for (flags, trail) in [("", 2), ("--theme classic --colors green,yellow", 0)] {
        sandbox.run(&format!(
            "life --pattern p --size 5 --ticks 9 --scale 1 --background black {flags} -o a.png"
        ));
        let brightness = Vec::from_iter(
            png(&sandbox.read("a.png")).pixels().map(|pixel| pixel[1].max(pixel[2])),
        );
        let count = |range: std::ops::RangeInclusive<u8>| {
            brightness.iter().filter(|value| range.contains(value)).count()
        };
        assert_eq!([count(1..=30), count(31..=119), count(120..=255)], [trail, 0, 3], "{flags}");
    }
}

#[test]
fn a_fleet_stays_in_view() {
    // Sixteen gliders fly down and right from a long row of blocks.
    let fleet = format!(
        "{}10${}${}${}!",
        "2o18b".repeat(16) + "$" + &"2o18b".repeat(16),
        "bo13b".repeat(16),
        "2bo12b".repeat(16),
        "3o12b".repeat(16)
    );
    let sandbox = with_pattern(fleet);
    sandbox.run("life --pattern p --ticks 400 --theme classic --scale 1 -o a.png");
    assert_eq!(
        png(&sandbox.read("a.png")).pixels().filter(|pixel| **pixel == WHITE).count(),
        16 * 9
    );
}

#[test]
fn far_flung_cells_are_bright_and_a_scale_means_what_it_says() {
    let sandbox = with_pattern("2o$2o9000$12000b2o$12000b2o!");
    let told = sandbox.summary("life --pattern p --theme classic -o a.png");
    assert!(told["picture_width"].as_u64().unwrap() <= 1920);
    let picture = png(&sandbox.read("a.png"));
    let count = |least: u8| picture.pixels().filter(|pixel| pixel[0] > least).count();
    assert!(
        count(200) >= 2 && (100..2000).contains(&count(60)),
        "each block is a bright dot with a halo"
    );
    let told =
        sandbox.summary("life --pattern p --edges open --size 20000x10000 --scale 1/40 -o a.png");
    assert_eq!([&told["picture_width"], &told["picture_height"]], [500, 250]);
}

#[test]
fn a_saved_plane_keeps_its_place_and_its_generation() {
    let sandbox = with_pattern("#CXRLE Pos=5,-7 Gen=100\nx = 3, y = 3\nbo$2bo$3o!");
    sandbox.run("life --pattern p --ticks 40 -o a.rle");
    sandbox.run("life --pattern a.rle --ticks 4 -o b.rle");
    assert!(sandbox.text("b.rle").starts_with("#CXRLE Pos=16,4 Gen=144\n"));

    let sandbox = with_pattern("o!");
    sandbox.run("life --pattern p -o gone.txt -o gone.rle");
    for name in ["gone.txt", "gone.rle"] {
        assert_eq!(sandbox.last_grid(&format!("life --pattern {name}")), "-\n");
    }
}

#[test]
fn a_meeting_with_the_edge_before_the_first_frame_is_warned_of() {
    let said = |flags| {
        with_pattern(GLIDER).run(&format!("life --pattern p --size 12 {flags} -q --stats s")).stderr
    };
    assert!(said("--ticks 200").contains("dead edge of --size at tick"));
    assert_eq!(said("--from 150 --ticks 200"), said("--ticks 200"));
}

#[test]
#[ignore = "needs Golly's patterns"]
fn a_gun_of_large_ships_loops_and_a_puffer_does_not() {
    let (sandbox, life) = (Sandbox::new(), "/usr/share/golly/Patterns/Life");
    assert!(std::path::Path::new(life).is_dir(), "{life} is missing; run apt-get install golly");
    // The second fires every 784 ticks, but some of its parts flip at each shot.
    for (gun, period) in [("2c5-spaceship-gun-p416", 416), ("Cordership-gun-p784", 1568)] {
        let run = format!("life --pattern {life}/Guns/{gun}.rle --loop --duration 1 -o a.png");
        assert_eq!(sandbox.summary(&run)["period"], period);
    }
    let puffer = format!("life --pattern {life}/Puffers/puffer-train.rle --loop --ticks 2000");
    sandbox.assert_refuses(&format!("{puffer} -o b.gif"), 1, &["--loop", "--view"]);
}

#[test]
fn a_loop_in_a_vast_view_is_refused_without_a_long_search() {
    let flags = "life --pattern gun --loop --view 0,0,2e18 -o a.gif";
    Sandbox::new().assert_refuses(flags, 1, &["nothing in view repeats", "--view"]);
}

#[test]
fn a_loop_that_fails_works_with_a_view_of_the_part_that_repeats() {
    // A pentadecathlon, and far from it an acorn.
    let sandbox = with_pattern("#CXRLE Pos=500,-70\nx = 0, y = 0\n10o200$301bo$303bo$300b2o2b3o!");
    let run = "life --pattern p --loop --ticks 400 -o a.gif";
    sandbox.assert_refuses(run, 1, &["aim --view X,Y,W"]);
    assert_eq!(sandbox.summary(&format!("{run} --view 505,-70,30"))["period"], 15);
}

#[test]
fn one_short_period_plays_slowly_unless_it_is_told_or_was_stored() {
    let sandbox = Sandbox::new();
    crate::remake::write_recipe(&sandbox, "simfrost-render life --pattern pulsar");
    for (run, hundredths) in [
        ("life --pattern pulsar", 60),
        ("life --pattern glider --loop", 80),
        ("life --pattern pulsar --fps 15", 20),
        ("life --pattern pulsar --ticks 2", 20),
        ("life --pattern pentadecathlon", 100),
        ("remake film.gif", 20),
    ] {
        sandbox.run(&format!("{run} -o a.gif"));
        assert_eq!(decode::gif(&sandbox.read("a.gif")).hundredths(), hundredths, "{run}");
    }
}
