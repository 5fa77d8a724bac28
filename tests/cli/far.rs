//! Life far away in time and space: HashLife and macrocell files.

use crate::sandbox::{Sandbox, project_file, require};

const GLIDER: &str = "[M2] (golly 3.3)\n#R B3/S23\n$$..*$...*$.***$$$$\n4 0 0 0 1\n";

fn with_gun() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("samples/patterns/gun.rle"), sandbox.path("gun.rle")).unwrap();
    sandbox
}

/// A square of blocks, whose population is 4 to the power of `doublings + 1`.
fn blocks(doublings: usize) -> String {
    "[M2]\n**$**$\n".to_owned()
        + &String::from_iter((1..=doublings).map(|n| format!("{} {n} {n} {n} {n}\n", n + 3)))
}

#[test]
fn a_gun_and_a_glider_are_where_their_periods_put_them() {
    let sandbox = with_gun();
    // Every 30 ticks there is one more glider of five cells.
    assert_eq!(
        sandbox.summary("life --pattern gun.rle --ticks 3000000000000")["population"],
        36 + 5 * 100_000_000_000u64
    );
    let corner = |ticks: u64| {
        sandbox.summary(&format!("life --pattern xq4_153 --ticks {ticks}"))["left"]
            .as_i64()
            .unwrap()
    };
    assert_eq!(corner(4 << 50) - corner(0), (corner(4) - corner(0)) << 50);
    assert!(
        sandbox
            .run("life --pattern gun.rle --until settled --json")
            .stderr
            .contains("has not settled")
    );
}

#[test]
fn a_run_stops_at_the_very_tick_at_which_it_would_pass_a_limit() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "edge.rle",
        format!("#CXRLE Pos={},0\nx = 3, y = 3\nbo$2bo$3o!", (1u64 << 60) - 103),
    );
    sandbox.assert_refuses(
        "life --pattern edge.rle --ticks 9999 --json",
        1,
        &["after tick 402", "2^60"],
    );
    assert_eq!(sandbox.summary("life --pattern edge.rle --ticks 402")["left"], (1u64 << 60) - 3);
    sandbox.write("many.mc", blocks(31));
    sandbox.assert_refuses("life --pattern many.mc --json", 1, &["many.mc", "2^64"]);
    sandbox.assert_refuses(
        "life --pattern xs4_33 --rule Seeds --loop -o a.gif",
        1,
        &["nothing repeats"],
    );
}

#[test]
fn a_macrocell_is_the_same_however_it_is_saved() {
    let sandbox = Sandbox::new();
    let utf16 =
        Vec::from_iter(format!("\u{feff}{GLIDER}").encode_utf16().flat_map(u16::to_le_bytes));
    let as_states = "[M2]\n1 0 0 1 0\n1 0 1 0 0\n1 0 0 0 0\n";
    let texts = [
        GLIDER.into(),
        GLIDER.replace('\n', "\r\n"),
        GLIDER.replace('\n', "\r"),
        format!("\u{feff}{}", GLIDER.trim()),
        GLIDER.replace("#R B3/S23\n", "\n"),
    ];
    for file in texts.map(Vec::from).into_iter().chain([utf16]) {
        sandbox.write("a", file);
        assert_eq!(sandbox.last_grid("life --pattern a --ticks 0 -o a.rle"), "-*-\n--*\n***\n");
        assert!(sandbox.text("a.rle").starts_with("#CXRLE Pos=1,3 Gen=0"));
    }
    sandbox.write("a", format!("{as_states}2 1 2 3 0\n"));
    assert_eq!(sandbox.last_grid("life --pattern a --ticks 0"), "---*\n*---\n");
    for (file, mentions) in [
        ("[M2]\n.*$\n4 0 0 0 2\n", ["line 3", "square 2"]),
        ("[M2]\n.*$\n\n5 0 0 0 1\n", ["line 4", "not an earlier one of level 4"]),
        ("[M2]\n.........*$\n", ["line 2", "8 rows"]),
        ("[M2]\n.*$\n4 0 0 1", ["line 3", "four quarters"]),
        ("[M2]\n#R WireWorld\n1 0 3 0 1\n", ["more than two states", "WireWorld"]),
    ] {
        sandbox.write("a", file);
        sandbox.assert_refuses("life --pattern a --json", 1, &mentions);
    }
}

#[test]
fn a_macrocell_that_is_cut_anywhere_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("far.rle", "#CXRLE Pos=-900,-900\nx = 3, y = 3\nbo$2bo$3o20$20b2o$20b2o!");
    sandbox.run("life --pattern far.rle --ticks 0 -o whole.mc");
    let whole = sandbox.text("whole.mc");
    let opens = |text: &str| {
        let mut life = simfrost::LifeOptions::default();
        life.pattern = Some(simfrost::Input::reader("a.mc", std::io::Cursor::new(text.to_owned())));
        simfrost::life::World::new(&life, None, 0).is_ok()
    };
    assert!(opens(whole.trim_end()));
    (0..whole.trim_end().len()).for_each(|end| assert!(!opens(&whole[..end]), "{}", &whole[..end]));

    // Other programs' files have no count, nor have our older ones.
    for (text, is_whole) in [
        ("[M2] (golly 3.3)\n#R B3/S23\n", false),
        ("[M2]\n**$**$\n", false),
        ("[M2]\n**$**$\n4 0 0 0 1\n***$\n4 3 0 0 0\n", false),
        ("[M2]\n**$**$\n4 0 0 0 1\n***$\n5 2 0 0 0\n", true),
        ("[M2]\n#FRAMES 2 0 2^0\n***$\n4 0 0 0 1\n#FRAME 0 2\n4 1 0 0 0\n", false),
        ("[M2]\n#FRAMES 2 0 2^0\n***$\n4 0 0 0 1\n#FRAME 0 2\n4 1 0 0 0\n#FRAME 1 3\n", true),
        ("[M2] (simfrost)\n#R B3/S23\n#G 0\n***$\n4 0 0 0 1\n", false),
        ("[M2] (simfrost)\n#R B3/S23\n#G 130\n", true),
    ] {
        assert_eq!(opens(text), is_whole, "{text}");
    }
}

#[test]
fn a_small_file_of_many_cells_is_never_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("a.mc", blocks(25));
    for flags in [
        "--ticks 1000 -o a.png -o b.mc",
        "-o a.gif",
        "--loop -o a.gif",
        "--until settled",
        "--view fit --counter -o a.png",
    ] {
        assert_eq!(
            sandbox.summary(&format!("life --pattern a.mc {flags}"))["population"],
            1u64 << 52,
            "{flags}"
        );
    }
    assert_eq!(sandbox.summary("life --pattern b.mc --ticks 0")["population"], 1u64 << 52);
    for output in ["a.txt", "a.rle", "-"] {
        sandbox.assert_refuses(&format!("life --pattern b.mc -o {output}"), 1, &["save it as .mc"]);
    }
}

#[test]
fn a_macrocell_keeps_the_rule_the_place_and_the_generation() {
    let sandbox = with_gun();
    sandbox.write(
        "far.rle",
        "#CXRLE Pos=-1000000000000000001,77 Gen=5\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
    );
    for start in ["--pattern gun.rle", "--pattern far.rle", "--size 75x41 --edges wrap --seed 1"] {
        sandbox.run(&format!("life {start} --ticks 300 -o half.mc"));
        sandbox.run(&format!("life {start} --ticks 700 -o whole.rle"));
        sandbox.run("life --pattern half.mc --ticks 400 -o resumed.rle");
        assert_eq!(sandbox.text("resumed.rle"), sandbox.text("whole.rle"), "{start}");
    }
}

#[test]
fn a_bounded_macrocell_carries_on_the_generation() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rle", "#CXRLE Pos=0,0 Gen=100\nx = 3, y = 1, rule = B3/S23:T16,16\n3o!");
    sandbox.run("life --pattern a.rle --ticks 7 -o a.mc");
    sandbox.run("life --pattern a.mc --ticks 3 -o b.mc");
    assert!(sandbox.text("b.mc").contains("#G 110\n"));
}

#[test]
fn an_rle_is_read_back_however_far_apart_its_cells_are() {
    let sandbox = Sandbox::new();
    // Two gliders that fly apart, each a cell in four ticks.
    let apart = "life --pattern '3o$o$bo3$10bo$11bo$9b3o!'";
    for ticks in [10_000_000_000u64, (1 << 62) - 400] {
        sandbox.run(&format!("{apart} --ticks {ticks} -o a.rle"));
        let later = sandbox.summary("life --pattern a.rle --ticks 100 -o b.rle");
        assert_eq!(later["width"], 12 + (ticks + 100) / 2);
        sandbox.run(&format!("{apart} --ticks {} -o c.rle", ticks + 100));
        assert_eq!(sandbox.text("b.rle"), sandbox.text("c.rle"));
    }
    sandbox.assert_refuses("life --pattern a.rle --ticks 0 -o a.txt", 1, &[".rle or .mc"]);
    sandbox.assert_refuses("life --pattern a.rle --size 99 --json", 2, &["--edges open"]);
    sandbox.summary("life --pattern a.rle --size 99 --edges open --ticks 0");
}

#[test]
fn cells_that_would_take_too_many_tiles_when_read_back_are_not_listed() {
    let sandbox = Sandbox::new();
    // Each pair shares a tile, until the first cell becomes the corner.
    let pairs = (1..20_000).map(|pair| format!("1 {0}\n400 {0}\n", 128 * pair));
    sandbox.write("a.lif", String::from_iter(pairs.chain(["-200 0\n".into()])));
    for output in ["a.rle", "a.txt"] {
        let flags = format!("life --pattern a.lif --ticks 0 -o {output}");
        sandbox.assert_refuses(&flags, 1, &["read back", "save it as .mc"]);
    }
    sandbox.run("life --pattern a.lif --ticks 0 -o a.mc");
    assert_eq!(sandbox.summary("life --pattern a.mc --ticks 0")["population"], 39_999);
}

#[test]
fn a_grid_of_over_256_mib_is_read_back() {
    let sandbox = Sandbox::new();
    let saved = sandbox.summary("--size 16384 --vapor 1 --seed 1 --ticks 0 -o a.txt");
    assert!(sandbox.path("a.txt").metadata().unwrap().len() > 256 << 20);
    assert_eq!(sandbox.summary("--start a.txt --seed 1 --ticks 0"), saved);
}

#[test]
#[ignore = "needs Golly"]
fn golly_runs_our_macrocell_on_to_the_same_cells() {
    require("bgolly", "golly");
    let sandbox = with_gun();
    for rule in ["B3/S23", "B36/S23", "B3/S2-i34q"] {
        sandbox.run(&format!(
            "life --size 60x60 --edges open --rule {rule} --seed 1 --ticks 100 -o a.mc"
        ));
        sandbox.shell("bgolly -a HashLife -q -q -m 65636 -i 65536 -o golly.mc a.mc").succeeded();
        sandbox.run("life --pattern a.mc --ticks 65536 -o ours.mc");
        let [ours, gollys] = ["ours", "golly"].map(|name| {
            sandbox.run(&format!("life --pattern {name}.mc --ticks 0 -o a.rle"));
            sandbox.text("a.rle")
        });
        assert_eq!(ours, gollys, "{rule}");
    }
}
