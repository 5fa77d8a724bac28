//! What users rely on for ever. If one of these fails, mend the code and never the expectation.

use crate::decode;
use crate::sandbox::{Sandbox, project_file};

/// FNV-1a, which unlike the standard library's hash will never change.
fn fingerprint(text: &str) -> u64 {
    let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, add)
}

#[test]
fn a_seed_keeps_its_history() {
    for (flags, wanted) in [
        ("--size 2x2 --vapor 50 --seed 0 --every 1", 0x7d7f_500e_8dc3_7fda),
        ("--size 70x38 --seed 1 --every 1", 0x71d7_5745_dbb5_7d45),
        ("--seed 117 --every 500", 0xfecf_9654_55bc_6e12),
        (
            "--size 1100x1002 --vapor 12.5 --seed 18446744073709551615 --every 10000",
            0xfe09_1c96_2517_1718,
        ),
        ("--size 64 --ice random:5 --vapor 80 --seed 2 --every 1", 0x0ff1_dfdb_dfb7_9c52),
        ("--ice-text Frost --seed 3 --every 500", 0x76a4_284a_218d_ba77),
        ("life --seed 1 --every 100", 0x9a1c_8e8e_a904_3aa9),
        ("life --size 67x5 --density 62.5 --edges wrap --seed 2 --ticks 40", 0x03a9_cdb2_1151_95c2),
    ] {
        assert_eq!(fingerprint(&Sandbox::new().run(flags).stdout), wanted, "{flags}");
    }
}

#[test]
fn a_seed_keeps_its_tree() {
    for (flags, wanted) in [
        ("--look crystal --seed 117", 0xd3ec_cf87_ab5e_cfa7),
        ("--size 70x38 --seed 1", 0xd475_cfd8_737a_f231),
        ("--size 64 --ice edges --vapor 40 --until 70% --seed 2", 0xedd3_9065_2d50_4ddf),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{flags} -o a.csv"));
        assert_eq!(fingerprint(&sandbox.text("a.csv")), wanted, "{flags}");
    }
}

#[test]
fn a_resolution_keeps_its_grid() {
    for (flags, wanted) in [
        ("--look crystal", [640, 360]),
        ("--look crystal --resolution 4k", [640, 360]),
        ("--look crystal --resolution 1080x1920", [360, 640]),
        ("--look crystal --resolution 4961x7016", [404, 570]),
        ("--look crystal --resolution 16384x1", [61440, 4]),
        ("--resolution 1080p", [320, 180]),
        ("--resolution 1001x777", [252, 196]),
        ("--resolution 9x9", [10, 10]),
        ("life --resolution 720p", [160, 90]),
        ("life --resolution 1001x777", [144, 112]),
    ] {
        let told = Sandbox::new().summary(&format!("{flags} --ticks 0"));
        assert_eq!([&told["width"], &told["height"]], wanted, "{flags}");
    }
}

fn with_stored(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, stored(name));
    sandbox
}

/// A file as a release wrote it.
fn stored(name: &str) -> Vec<u8> {
    std::fs::read(project_file("tests/stored").join(name)).unwrap()
}

#[test]
fn a_picture_or_the_built_in_font_keeps_its_starting_cells() {
    for (name, flags, wanted) in [
        ("logo.png", "--ice-image logo.png", 0x4cb7_7e99_b702_b3dc),
        ("logo.jpg", "--ice-image logo.jpg", 0x7f17_fcab_19a0_372c),
        ("logo.gif", "--ice-image logo.gif", 0x199a_fcca_ec81_f776),
        ("logo.gif", "--ice-text 'Wé\nJoy ❄'", 0x2e5f_bb0a_9f47_a156),
    ] {
        let grid = with_stored(name).run(&format!("{flags} --vapor 0 --every 1")).stdout;
        assert_eq!(fingerprint(&grid), wanted, "{flags}");
    }
}

#[test]
fn a_stored_frost_grid_opens_whole() {
    let sandbox = with_stored("frost.txt");
    let origin = sandbox.last_grid("--size 24x10 --vapor 30 --seed 1 --ticks 12");
    assert_eq!(sandbox.last_grid("--start frost.txt --ticks 0"), origin);
}

#[test]
fn a_stored_life_grid_opens_with_its_rule_and_edges() {
    for (name, more, edges) in [
        ("dead.rle", "", "dead"),
        ("wrap.rle", "", "wrap"),
        ("wrap.mc", "", "wrap"),
        ("open.rle", "", "open"),
        ("life.txt", "--rule B36/S23", "dead"),
    ] {
        let sandbox = with_stored(name);
        let origin =
            format!("life --size 24x10 --seed 1 --rule B36/S23 --edges {edges} --ticks 20");
        let continued = sandbox.last_grid(&format!("life --pattern {name} {more} --ticks 8"));
        assert!(continued.contains('*') && continued == sandbox.last_grid(&origin), "{name}");
    }
}

#[test]
fn a_stored_recipe_remakes_its_film() {
    let sandbox = with_stored("recipe.gif");
    sandbox.run("remake recipe.gif -o again.gif");
    let [stored, again] = ["recipe.gif", "again.gif"].map(|name| decode::gif(&sandbox.read(name)));
    assert!(stored.pictures == again.pictures);

    let sandbox = with_stored("recipe.png");
    sandbox.run("remake recipe.png -o again.png");
    assert!(decode::png(&sandbox.read("again.png")) == decode::png(&sandbox.read("recipe.png")));
}

#[test]
fn a_stored_pattern_keeps_its_place_its_generation_and_its_cells() {
    for name in ["named.mc", "named.rle"] {
        let sandbox = with_stored(name);
        sandbox.run(&format!("life --pattern {name} --ticks 8 -o continued.rle"));
        sandbox.run("life --pattern acorn --ticks 20 -o whole.rle");
        assert_eq!(sandbox.text("continued.rle"), sandbox.text("whole.rle"), "{name}");
    }
    for name in ["b0.mc", "b0.rle"] {
        let grid = with_stored(name).last_grid(&format!("life --pattern {name} --ticks 0"));
        assert_eq!(grid.as_bytes(), stored("b0.txt"), "{name}");
    }
}

/// The film gives the tree, the statistics and the summary that were stored beside it.
fn assert_remakes_the_crystal(film: &str) {
    let sandbox = with_stored(film);
    let summary = sandbox.summary(&format!("remake {film} -o a.gif -o a.csv --stats stats.csv"));
    assert_eq!(
        summary,
        serde_json::from_slice::<serde_json::Value>(&stored("summary.json")).unwrap()
    );
    assert!(sandbox.read("a.csv") == stored("crystal.csv"), "{film}");
    let counts =
        |text: &str| Vec::from_iter(decode::csv(text).into_iter().map(|row| row[..3].to_vec()));
    assert_eq!(
        counts(&sandbox.text("stats.csv")),
        counts(&String::from_utf8(stored("stats.csv")).unwrap())
    );
}

#[test]
fn a_stored_drawing_or_webp_gives_its_own_history() {
    ["crystal.svg", "crystal.webp"].into_iter().for_each(assert_remakes_the_crystal);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_stored_movie_gives_its_own_history() {
    ["crystal.mov", "crystal.mp4", "crystal.webm"].into_iter().for_each(assert_remakes_the_crystal);
}

#[test]
fn a_stored_recipe_finds_its_named_inputs_and_its_named_pattern() {
    let sandbox = with_stored("glass.gif");
    ["logo.png", "logo.gif", "named.gif"].iter().for_each(|name| sandbox.write(name, stored(name)));
    sandbox.run("remake glass.gif -o a.gif -o a.csv --maps maps");
    assert!(sandbox.read("a.csv") == stored("glass.csv"));
    assert_eq!(
        decode::gif(&sandbox.read("a.gif")).delays,
        decode::gif(&stored("glass.gif")).delays
    );
    for map in ["maps/arrival.png", "maps/height.png", "maps/normal.png"] {
        let [old, new] =
            [stored(map), sandbox.read(map)].map(|png| image::load_from_memory(&png).unwrap());
        assert_eq!(
            (old.color(), old.width(), old.height()),
            (new.color(), new.width(), new.height())
        );
    }
    let acorn = sandbox.last_grid("life --pattern acorn --ticks 12");
    assert_eq!(sandbox.last_grid("remake named.gif"), acorn);
}

#[test]
fn a_stored_frame_is_known_as_ours() {
    let sandbox = with_stored("recipe.png");
    std::fs::rename(sandbox.path("recipe.png"), sandbox.path("7.png")).unwrap();
    sandbox.run("--size 8 --ticks 0 --every 1 -o %d.png");
    assert_eq!(sandbox.names(), ["0.png"]);
}
