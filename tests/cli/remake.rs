//! Making a film again from the recipe inside it.

use crate::sandbox::{Outcome, Sandbox};

pub const AWKWARD_TEXT: &str =
    "--ice-text \"Café ❄\n\\\\ <it's> &lt;\" --size 120x80 --duration 0.2";

pub fn write_recipe(sandbox: &Sandbox, recipe: &str) {
    let mut gif = gif::Encoder::new(Vec::new(), 1, 1, &[0; 6]).unwrap();
    gif.write_frame(&gif::Frame::from_indexed_pixels(1, 1, [0], None)).unwrap();
    gif.write_raw_extension(gif::Extension::Comment.into(), &[recipe.as_bytes()]).unwrap();
    sandbox.write("film.gif", gif.into_inner().unwrap());
}

#[test]
fn every_picture_format_remakes_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{AWKWARD_TEXT} -o a.gif -o a.png -o a.svg -o f/"));
    for film in ["a.gif", "a.png", "a.svg", "f/frame_000002.png"] {
        sandbox.write("b.gif", "");
        sandbox.run(&format!("remake {film} -o b.gif"));
        assert!(sandbox.read("a.gif") == sandbox.read("b.gif"), "{film}");
    }
}

#[cfg(unix)]
#[test]
fn the_printed_recipe_runs_in_a_shell_and_holds_no_escape_code() {
    let sandbox = Sandbox::new();
    sandbox.write("it's \x1b[2J", "3o!");
    for run in [AWKWARD_TEXT, "life --pattern \"it's \x1b[2J\" --scale 2"] {
        sandbox.run(&format!("{run} -o a.gif"));
        let recipe = sandbox.run("remake a.gif").stdout;
        sandbox.shell(&format!("{} -o b.gif", recipe.trim_end())).succeeded();
        assert!(
            !recipe.contains('\x1b') && sandbox.read("a.gif") == sandbox.read("b.gif"),
            "{recipe}"
        );
    }
}

#[test]
fn a_flag_replaces_its_own_uses_and_those_it_conflicts_with() {
    let sandbox = Sandbox::new();
    for (old, flags, new) in [
        ("--ice 1,1 --ice 2,2 --seed 1", "--ice edges", "--ice edges --seed 1"),
        (
            "--every 2 --scale 3 --seed 1",
            "--duration 1 --resolution 4k",
            "--duration 1 --resolution 4k --seed 1",
        ),
        (
            "--duration 1 --resolution 4k --seed 1",
            "--every 2 --scale 3 --seed 2",
            "--every 2 --scale 3 --seed 2",
        ),
        ("--start a.txt --seed 1", "--vapor 5", "--vapor 5 --seed 1"),
        ("--backdrop a.png --seed 1", "--look cells", "--look cells --seed 1"),
        (
            "life --pattern a --until settled --seed 1",
            "--loop --density 5",
            "life --density 5 --loop --seed 1",
        ),
    ] {
        write_recipe(&sandbox, &format!("simfrost-render {old}"));
        assert_eq!(
            sandbox.run(&format!("remake film.gif {flags}")).stdout,
            format!("simfrost-render {new}\n")
        );
    }
}

#[test]
fn a_recipe_holds_a_fingerprint_and_no_name() {
    let sandbox = Sandbox::new();
    // The CRC-32 of "3o!\n" is from Python's zlib.
    for (name, ending, word) in [
        ("Client.RLE", "\n", "ec1bf8b3-4.rle"),
        ("Mr.Smith", "\r\n", "ec1bf8b3-4"),
        ("-x.rle", "\r", "ec1bf8b3-4.rle"),
    ] {
        sandbox.write(name, format!("3o!{ending}"));
        sandbox.run(&format!("life --pattern={name} --ticks 0 -o a.png"));
        let wanted =
            format!("# SimFrost recipe 5\nsimfrost-render life --pattern {word} --ticks 0");
        assert_eq!(simfrost::read_comment(sandbox.path("a.png")).unwrap(), Some(wanted));
    }
}

#[test]
fn an_input_is_found_by_its_content_beside_the_film_and_then_here() {
    let sandbox = Sandbox::new();
    let rows = "bo$\n2bo$\n3o!\n";
    sandbox.write("p.rle", rows);
    sandbox.run("life --pattern p.rle --ticks 0 -o films/a.png");
    sandbox.write("p.rle", rows.replace('3', "5"));
    for flags in ["", "--json"] {
        sandbox.assert_refuses(
            &format!("remake films/a.png {flags}"),
            1,
            &["a.png", "--pattern FILE"],
        );
    }
    assert_eq!(sandbox.summary("remake films/a.png --pattern p.rle")["population"], 7);
    for (name, content) in [("renamed", rows.replace('\n', "\r\n")), ("films/q.txt", rows.into())] {
        sandbox.write(name, content);
        assert!(sandbox.run("remake films/a.png").stdout.contains(&format!("--pattern {name} ")));
        sandbox.run("remake films/a.png -o b.png");
        assert!(sandbox.read("b.png") == sandbox.read("films/a.png"));
    }
}

#[test]
fn it_never_writes_over_an_input_that_it_has_dropped() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 16 --ticks 1 --every 1 -o far/ -o other.png");
    sandbox.run("--size 16 --backdrop far/frame_000000.png -o a.png");
    sandbox.write("photo.png", sandbox.read("far/frame_000000.png"));
    sandbox.write("far/photo.png", sandbox.read("photo.png"));
    write_recipe(&sandbox, "simfrost-render --size 16 --backdrop photo.png");
    for flags in [
        "a.png --background transparent -o photo.png",
        "a.png --backdrop other.png -o far/",
        "a.png --look cells -o far/frame_000000.png",
        "film.gif --look cells -o photo.png",
        "film.gif --look cells -o far/photo.png",
    ] {
        sandbox.assert_refuses(&format!("remake {flags}"), 2, &["would overwrite the input"]);
    }
}

#[test]
fn an_older_recipe_names_its_inputs_and_keeps_its_rule() {
    let sandbox = Sandbox::new();
    for (name, rule) in [("'land rush:T9'", "B35/S234578:T9"), ("InverseLife", "B0123478/S34678")] {
        write_recipe(&sandbox, &format!("simfrost-render life --rule {name} --seed 1"));
        assert_eq!(
            sandbox.run("remake film.gif").stdout,
            format!("simfrost-render life --rule {rule} --fps 15 --seed 1\n")
        );
    }
    write_recipe(&sandbox, "simfrost-render life --pattern p --ticks 0");
    sandbox.write("films/a.gif", sandbox.read("film.gif"));
    sandbox.write("p", "3o!");
    assert_eq!(sandbox.summary("remake films/a.gif")["population"], 3);
    sandbox.write("films/p", "5o!");
    assert_eq!(sandbox.summary("remake films/a.gif")["population"], 5);

    write_recipe(&sandbox, "simfrost-render life --ticks 0 --pattern -");
    sandbox.assert_refuses("remake film.gif --json", 1, &["film.gif", "--pattern FILE"]);
    let stdin = std::fs::File::open(sandbox.path("p")).unwrap();
    let again = Outcome::of(sandbox.command("remake film.gif --pattern - -o -").stdin(stdin));
    assert_eq!(again.succeeded().stdout, "tick 0\n***\n");
}

#[test]
fn a_bad_recipe_is_refused_and_its_film_named() {
    let sandbox = Sandbox::new();
    sandbox.write("dir/p", "3o!");
    for (recipe, cause) in [
        ("made by hand", "no recipe"),
        ("simfrost-render\u{a0}--loop", "plain space"),
        ("simfrost-render --out other.txt", "--out"),
        ("simfrost-render -qo other.txt", "may not"),
        ("simfrost-render --stats other.csv", "--stats"),
        ("simfrost-render --threads 1000", "--threads"),
        ("simfrost-render life --pattern dir/p", "folder"),
        ("simfrost-render life --pattern ..", "folder"),
        ("simfrost-render life --pattern gone", "give --pattern FILE"),
        ("# SimFrost recipe 5\nsimfrost-render --start dir/p", "fingerprint"),
        ("# SimFrost recipe 5\nsimfrost-render life --pattern dir/p", "--pattern"),
        ("simfrost-render remake film.gif", "remake"),
        ("simfrost-render --help", "help"),
        ("simfrost-render --size 7x7", "even"),
        ("simfrost-render ; touch made", "';'"),
        ("simfrost-render --ice-text 'open", "quote"),
    ] {
        write_recipe(&sandbox, recipe);
        sandbox.assert_refuses("remake film.gif -o a.png", 1, &["film.gif", cause]);
    }
    write_recipe(&sandbox, "simfrost-render --size 8");
    sandbox.assert_refuses("remake film.gif -o a.avi", 2, &["a.avi"]);
    sandbox.assert_refuses("remake gone.gif", 1, &["gone.gif"]);
    sandbox.assert_refuses("remake film.gif -o ./film.gif", 2, &["would overwrite"]);
    sandbox.assert_refuses("remake -o a.png film.gif", 2, &["film before"]);
    write_recipe(&sandbox, "simfrost-render --grid on");
    sandbox.assert_refuses("remake film.gif --scale 1 -o a.png", 2, &["2 pixels"]);
}

#[test]
fn it_warns_when_a_new_shape_changes_the_frost() {
    let sandbox = Sandbox::new();
    sandbox.run("--look crystal --resolution 160x90 --ticks 30 --seed 1 -o a.png -o a.txt");
    let said =
        |flags: &str| sandbox.run(&format!("remake a.png {flags} -q -o b.png -o b.txt")).stderr;
    assert!(
        said("--resolution 90x160").contains("add --size 640x360")
            && sandbox.text("b.txt") != sandbox.text("a.txt")
    );
    for flags in ["--resolution 320x180", "--resolution 90x160 --size 640x360", "--theme ember"] {
        assert!(
            said(flags).is_empty() && sandbox.text("b.txt") == sandbox.text("a.txt"),
            "{flags}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_piped_backdrop_is_read_once() {
    let sandbox = Sandbox::new();
    sandbox.run("--look crystal --resolution 160x90 --ticks 30 --seed 1 -o a.png");
    sandbox.run("remake a.png --backdrop a.png -o b.txt");
    sandbox
        .shell("cat a.png | simfrost-render remake a.png --backdrop /dev/stdin -o c.txt")
        .succeeded();
    assert_eq!(sandbox.text("c.txt"), sandbox.text("b.txt"));
}

#[test]
fn a_thickness_goes_with_its_look() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 16x16 -o scene.png");
    sandbox.run("--size 16x16 --backdrop scene.png --thickness 150 --wrap off --seed 1 -o a.png");
    assert!(
        sandbox
            .run("remake a.png --background transparent")
            .stdout
            .contains("--look glass --thickness 150 --wrap off --ice edges")
    );
    sandbox.run("remake a.png --grid on -o b.png");
}

#[test]
fn a_patterns_name_is_no_path() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        assert_eq!(sandbox.summary("life --pattern gun --ticks 0 -o gun/")["population"], 36);
    }
    std::fs::rename(sandbox.path("gun"), sandbox.path("f")).unwrap();
    sandbox.write("gun", "3o!");
    sandbox.write("f/gun", "3o!");
    assert_eq!(sandbox.summary("remake f/frame_000000.png")["population"], 36);

    write_recipe(&sandbox, "simfrost-render life --pattern gun --ticks 0");
    sandbox.assert_refuses("remake film.gif --json", 1, &["give --pattern gun, or move that file"]);
    assert_eq!(sandbox.summary("remake film.gif --pattern gun")["population"], 3);
    std::fs::remove_file(sandbox.path("gun")).unwrap();
    assert_eq!(sandbox.summary("remake film.gif")["population"], 36);
}

#[test]
fn a_backdrop_means_glass_from_the_edges_except_in_an_older_recipe() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 16 --seed 1 -o photo.png");
    let run = "--size 32 --seed 1 --until 30%";
    for (is_old, given, meant) in [
        (false, "--backdrop photo.png", "--look glass --ice edges"),
        (false, "--clear 0,0,50,50", "--look glass --ice edges"),
        (false, "--backdrop photo.png --look crystal", "--ice center"),
        (true, "--backdrop photo.png", "--look crystal --ice center"),
        (true, "--backdrop photo.png --look glass", "--ice center"),
        (true, "--clear-text I --look glass", "--ice edges"),
    ] {
        write_recipe(&sandbox, &format!("simfrost-render {run} {given}"));
        sandbox.run(&if is_old {
            "remake film.gif -o a.png".into()
        } else {
            format!("{run} {given} -o a.png")
        });
        sandbox.run(&format!("{run} {given} {meant} -o b.png"));
        assert!(
            crate::decode::png(&sandbox.read("a.png"))
                == crate::decode::png(&sandbox.read("b.png")),
            "{given}"
        );
    }
}
