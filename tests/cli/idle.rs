//! A flag changes an output, or a warning says that it does not.

use crate::decode;
use crate::sandbox::{Sandbox, project_file};

/// What a run wrote, without its recipe, and its warnings. None if it was refused.
fn written(flags: &str) -> Option<(Vec<Vec<u8>>, String)> {
    let sandbox = Sandbox::new();
    let outcome = sandbox.attempt(&format!("{flags} -q"));
    let content = |(name, bytes): (String, Option<Vec<u8>>)| match (name.rsplit('.').next(), bytes)
    {
        (_, None) => Vec::new(),
        (Some("png"), Some(bytes)) => {
            let reader = png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().unwrap();
            let texts = reader.info().uncompressed_latin1_text.iter();
            let rate = texts
                .filter(|text| text.keyword == "Frame rate")
                .flat_map(|rate| rate.text.bytes());
            decode::png(&bytes).into_raw().into_iter().chain(rate).collect()
        }
        (Some("gif"), Some(bytes)) => {
            let plays = gif::Decoder::new(&bytes[..]).unwrap().repeat();
            let film = decode::gif(&bytes);
            let times = format!("{plays:?} {:?}", film.delays).into_bytes();
            film.pictures.into_iter().flat_map(|picture| picture.into_raw()).chain(times).collect()
        }
        (_, Some(bytes)) => {
            let text = String::from_utf8(bytes).unwrap();
            String::from_iter(text.lines().filter(|line| !line.contains("--seed"))).into_bytes()
        }
    };
    let files = sandbox.contents().into_iter().map(content).chain([outcome.stdout.into_bytes()]);
    (outcome.code == Some(0)).then(|| (files.collect(), outcome.stderr))
}

fn assert_each_shows_or_warns(run: &str, flags: &[&str], outputs: &[&str]) {
    const SHARED: [&str; 10] = [
        "--every 5",
        "--duration 0.4",
        "--from 4",
        "--fps 10",
        "--hold 0.5",
        "--plays 2",
        "--scale 3",
        "--theme ember",
        "--background red",
        "--colors red,blue",
    ];
    let mut warned = 0;
    for output in
        ["-o a.gif", "-o a.png", "-o d/", "-o a.txt", "-o -", "--stats s"].iter().chain(outputs)
    {
        let (plain, _) = written(&format!("{run} {output}")).unwrap();
        for flag in SHARED.iter().chain(flags) {
            // A flag of the run gives way to the same again.
            let name = flag.split(' ').next().unwrap();
            let replaced = if name == "--duration" { "--every" } else { name };
            let run = String::from_iter(
                run.split_inclusive("  ").filter(|own| !own.starts_with(replaced)),
            );
            let Some((files, said)) = written(&format!("{run} {flag} {output}")) else { continue };
            let is_idle = said.contains(&format!("{name} has no effect"));
            assert_eq!(files == plain, is_idle, "{run} {flag} {output}: {said}");
            warned += usize::from(is_idle);
        }
    }
    assert!(warned > 20);
}

const FROST: &str = "--seed 1 --size 24x16 --vapor 30 --ice top --ticks 12  --every 6  --scale 2  ";

#[test]
fn in_cells() {
    let flags = ["--loop", "--grid on", "--ice-color red", "--hide-vapor", "--counter"];
    assert_each_shows_or_warns(FROST, &flags, &["-o a.csv"]);
}

#[test]
fn in_crystal_and_glass() {
    let flags = [
        "--thickness 300",
        "--ice-color red",
        "--delay 0.2",
        "--melt 0.2",
        "--hide-vapor",
        "--loop",
    ];
    assert_each_shows_or_warns(&format!("{FROST}--look crystal"), &flags, &["-o a.svg"]);
    let flags = ["--clear 20,20,60,60", "--thickness 300", "--wrap on"];
    assert_each_shows_or_warns(&format!("{FROST}--look glass"), &flags, &[]);
}

#[test]
fn in_life() {
    let run = "life --pattern acorn --size 24x16 --ticks 12  --every 6  --scale 2  ";
    assert_each_shows_or_warns(run, &["--grid on", "--seed 2"], &["-o a.rle"]);
}

#[test]
fn a_look_or_a_background_that_cannot_be_seen_is_named() {
    let warnings = |flags: &str| written(&format!("--ticks 1 {flags}")).unwrap().1;
    assert!(warnings("--look glass --size 8 -o -").contains("--look has no effect"));
    assert_eq!(warnings("--look glass --json"), "", "it chooses the grid");
    for (backdrop, is_hidden) in [("lights.svg", true), ("logo.svg", false)] {
        let backdrop = project_file("samples/art").join(backdrop);
        let said = warnings(&format!(
            "--backdrop {backdrop:?} --resolution 64x36 --background red -o a.png"
        ));
        assert_eq!(said.contains("--background has no effect"), is_hidden, "{backdrop:?}");
    }
}

#[test]
fn remake_warns_only_of_the_flags_that_it_is_given() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 8 --plays 2 --theme ember -o a.gif");
    assert_eq!(sandbox.run("remake a.gif -q -o a.txt").stderr, "");
    assert!(sandbox.run("remake a.gif --plays 3 -o a.txt").stderr.contains("--plays"));
}
