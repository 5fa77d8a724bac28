//! What is refused before any simulation, with its cause and a value that would do.

use crate::sandbox::{Outcome, Sandbox};

#[test]
fn wrong_flags_exit_2_and_name_a_fix() {
    let sandbox = Sandbox::new();
    let lacking = if cfg!(target_arch = "aarch64") { "--simd avx2" } else { "--simd neon" };
    for (flags, fix) in [
        ("--size 321x180", "320x180"),
        ("--size 0x4", "such as"),
        ("--size 40000x40000", "limit"),
        ("--vapor 101", "0 to 100"),
        ("--vapor -1", "0 to 100"),
        ("--vapor NaN", "0 to 100"),
        ("--every 0", "from 1"),
        ("--duration NaN", "such as"),
        ("--duration 0", "such as"),
        ("--duration 1e9", "1,000,000"),
        ("--fps 60", "50"),
        ("--fps inf", "such as"),
        ("--hold -1", "such as"),
        ("--plays 0", "from 1"),
        ("--scale 0", "such as"),
        ("--scale 100", "--scale 51"),
        ("--theme winter", "aurora"),
        ("--background '#0008'", "opaque"),
        ("--colors red,blurple", "CSS"),
        ("--max-size 5GiBs", "5MB"),
        ("--ice 320,0", "319,179"),
        ("--ice random:999999", "random:57600"),
        ("--ice-text 雪", "U+96EA"),
        ("--ice-text ' '", "letters"),
        ("--ice-text ''", "letters"),
        ("--ice-text '\n'", "letters"),
        ("--fps 1/0", "30000/1001"),
        ("--pattern p.rle", "simfrost-render life --pattern"),
        ("--json life", "put 'life' before"),
        ("--stats /dev/stdout --json", "stats.csv"),
        ("--stats photo.png", "stats.csv"),
        ("--stats photo.JPG", "stats.csv"),
        ("--stats clip.mkv", "stats.csv"),
        ("--background transparent -o a.mp4", ".mov"),
        ("--clear 10,10,50,50 --look glass -o a.svg", ".png"),
        ("--clear-text Hi --look glass -o a.svg", ".png"),
        ("--until edge --ice bottom", "--until 50%"),
        ("--until edge --ice 0,5", "--until 50%"),
        ("--until 101%", "60%"),
        ("--seed -1", "whole number"),
        ("--threads 0", "from 1"),
        ("--out a.avi", ".mp4"),
        ("--out a.rle", ".txt"),
        ("--out - --json", "last.txt"),
        ("--out %d_%d.png", "x_%04d.png"),
        ("--resolution 99999x9", "at most 16384"),
        ("--resolution 720p --scale 2", "--scale"),
        ("--backdrop gone.png --look cells", "--look cells"),
        ("--backdrop gone.png --background transparent", "drop one"),
        ("--grid on --look crystal", "--look crystal"),
        ("--grid on --scale 1", "2 pixels"),
        ("--from 7 --ticks 6", "7 or more"),
        (lacking, "baseline"),
    ] {
        let flag = flags.split(' ').next().unwrap();
        sandbox.assert_refuses(&format!("{flags} -o new/a.gif"), 2, &[flag, fix]);
    }
}

#[test]
fn an_output_may_not_be_an_input_or_another_output() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", "**\n**\n");
    for flags in [
        "--start p.txt -o ./p.txt",
        "life --pattern p.txt --stats sub/../p.txt",
        "--backdrop p.png -o p.png",
        "-o a.gif -o ./a.gif",
        "-o frames/ -o frames/frame_000003.png",
        "-o frames/ -o frames/frame_%06d.png",
    ] {
        sandbox.assert_refuses(flags, 2, &["would overwrite"]);
    }
}

#[test]
fn a_path_that_cannot_be_used_is_found_before_an_endless_run() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    let endless = "life --ticks 1000000000000 -o new/a.txt";
    sandbox.assert_refuses(&format!("{endless} -o file/a.gif"), 1, &["file/a.gif"]);
    sandbox.assert_refuses(&format!("{endless} --pattern gone.rle"), 1, &["gone.rle"]);
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("p", "x = 1, y = 1, rule = \x1b[2Jgone\no!");
    for flags in [
        "life --pattern p",
        "life --pattern '\x1b[2Jgone'",
        "--theme '\x1b]0;gone\x07'",
        "'--\x1b]0;gone\x07'",
    ] {
        let said = Outcome::of(sandbox.command(flags).env("CLICOLOR_FORCE", "1")).stderr;
        assert!(
            said.contains("gone") && !said.contains("\x1b[2J") && !said.contains("\x1b]"),
            "{said:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn input_past_a_limit_is_refused_within_a_gigabyte() {
    use std::io::Write;

    let sandbox = Sandbox::new();
    sandbox.write("run.rle", "x = 1, y = 1\n1000000000000o!");
    sandbox.write("tall.rle", "o200$".repeat(40_000) + "!");
    let mut megabyte = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    megabyte.write_all(&[b'b'; 1 << 20]).unwrap();
    sandbox.write("bomb.gz", megabyte.finish().unwrap().repeat(2000));
    let mut vast = Vec::new();
    let mut writer = png::Encoder::new(&mut vast, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
    drop(writer);
    sandbox.write("vast.png", vast);
    // Each cell seeds a region that grows for ever.
    sandbox.write("seeds.rle", "o400$".repeat(9000) + "!");

    for (flags, code, cause) in [
        ("life --pattern run.rle", 1, "run.rle"),
        ("life --pattern tall.rle", 1, "tall.rle"),
        ("life --pattern bomb.gz", 1, "256 MiB"),
        ("life --pattern /dev/zero", 1, "256 MiB"),
        ("life --pattern seeds.rle --rule B1/S --ticks 100000 --stats s.csv", 1, "after tick"),
        ("--ice-image vast.png", 1, "vast.png"),
        ("--size 99999999999x99999999998", 2, "2^30"),
    ] {
        let script = format!("ulimit -v 1000000; simfrost-render {flags} --threads 2 --json");
        let outcome = sandbox.assert_unchanged_by(|| sandbox.shell(&script));
        outcome.assert_failed(code, &["limit", cause]);
    }
}

#[test]
fn a_tip_points_at_the_right_flag_or_at_none() {
    let sandbox = Sandbox::new();
    assert!(!sandbox.attempt("--stickiness 3").stderr.contains("--ticks"));
    sandbox.write("photo.png", "");
    for (flags, tip) in [
        ("--tikcs 3", "--ticks"),
        ("life --look glass", "is for frost"),
        ("life gun.rle", "'--pattern gun.rle'"),
        ("--text Hi", "'--ice-text'"),
        ("--ice-text Happy New Year", "put quotes"),
        ("glass", "'--look glass'"),
        ("--background photo.png", "'--backdrop'"),
    ] {
        sandbox.assert_refuses(flags, 2, &[tip]);
    }
    sandbox.assert_refuses("-o a.csv --stats a.csv", 2, &["give --stats another"]);
    assert_eq!(sandbox.summary("--size 8 --fps 0.01 -o a.gif")["frames"], 1);
}

#[test]
fn an_output_may_not_be_an_input_under_another_name() {
    let sandbox = Sandbox::new();
    sandbox.write("p.txt", "**\n**\n");
    sandbox.write("f/notes", "");
    for (link, output) in [("link.txt", "link.txt"), ("f/frame_000004.png", "f/")] {
        std::fs::hard_link(sandbox.path("p.txt"), sandbox.path(link)).unwrap();
        sandbox.assert_refuses(
            &format!("--start p.txt -o {output}"),
            2,
            &["would overwrite the input"],
        );
    }
}

#[cfg(unix)]
#[test]
fn stdout_is_not_shared_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.shell("ln -s /dev/stdout link.txt; touch log").succeeded();
    for flags in ["--stats /dev/fd/1", "--stats link.txt", "-o link.txt", "--stats log >>log"] {
        sandbox
            .shell(&format!("simfrost-render --size 8 --json {flags}"))
            .assert_failed(2, &["share stdout"]);
    }
    sandbox
        .shell("simfrost-render --size 8 --json --stats /dev/stderr >/dev/null 2>&1")
        .succeeded();
}

#[test]
fn a_slip_gets_the_tip_that_mends_it() {
    let sandbox = Sandbox::new();
    sandbox.write("photo.png", "");
    for (flags, tip) in [
        ("frost.gif", "'--out frost.gif'"),
        ("--look glass a.mp4", "'--out a.mp4'"),
        ("life frames/", "'--out frames/'"),
        ("photo.png", "'--backdrop photo.png'"),
        ("gun.rle", "'life --pattern gun.rle'"),
        ("-q life", "'simfrost-render life -q ...'"),
        ("--steps 5", "'--ticks'"),
        ("life --generations 5", "'--ticks'"),
        ("--density 30", "'--vapor'"),
        ("life --vapor 30", "'--density'"),
        ("--start 1.5", "--delay 1.5"),
        ("--size 1080p", "'--resolution 1080p'"),
        ("--ticks 1.25e1", "whole number"),
        ("life --start 100", "'--from'"),
        ("acorn", "'life --pattern acorn'"),
        ("batch films.txt --seed 3", "on its line"),
        ("--background #ff0000", "quotes round a colour"),
        ("--ticks +e3", "whole number"),
        ("--ticks 2e19", "whole number"),
        ("--ice-text Hi --text-box 0,0,90,2", "a taller --text-box"),
        ("--ice-text Hello --text-box 0,0,2,90", "a wider --text-box"),
    ] {
        sandbox.assert_refuses(flags, 2, &[tip]);
    }
}

#[test]
fn a_slip_whose_meaning_is_plain_works() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("help life").stdout, sandbox.run("life --help").stdout);
    for (typed, ticks) in [
        ("1e6", 1_000_000u64),
        ("1_000", 1000),
        ("1.2345678901234567e18", 1_234_567_890_123_456_700),
    ] {
        assert_eq!(
            sandbox.summary(&format!("life --pattern glider --ticks {typed}"))["ticks"],
            ticks
        );
    }
    let closing_line = |flags: &str| sandbox.run(&format!("{flags} --ticks 1 -o a.png")).stderr;
    assert!(closing_line("--size 1920x1080").contains("--resolution 1920x1080"));
    assert!(!closing_line("--size 1920x1080 --scale 1").contains("--resolution"));
    assert!(closing_line("life").contains(" 1 tick, ") && closing_line("life").contains("seed"));
    assert!(closing_line("--ice-text Hi").contains("--look glass"));
    assert!(closing_line(r"--ice-text 'a\nb'").contains("newline"));
    assert!(
        sandbox.run("life --size 8 --ticks 3000 --scale 1 -o a.gif").stderr.contains("--duration")
    );
    assert!(!closing_line("life --pattern glider").contains("seed"));
}

#[test]
fn a_file_that_was_not_named_is_replaced_only_if_it_is_ours() {
    let frames = "--size 16 --ticks 3 --every 1";
    let maps = "--size 16 --resolution 16x16 --maps shots";
    for (foreign, flags) in [
        ("frame_000000.png", "life --ticks 1000000000000 -o shots/".into()),
        ("frame_000002.png", "life --ticks 1000000000000 -o shots/".into()),
        ("frame_000003.png", format!("{frames} -o a.gif -o shots")),
        ("IMG_1.png", format!("{frames} -o shots/IMG_%d.png")),
        ("normal.png", maps.into()),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("shots/notes", "");
        image::RgbImage::new(2, 2).save(sandbox.path("shots").join(foreign)).unwrap();
        sandbox.assert_refuses(&flags, 1, &[foreign, "move it"]);
    }
    let sandbox = Sandbox::new();
    let [first, second] = ["1", "2"].map(|seed| {
        sandbox.run(&format!("{maps} --duration 0.2 --seed {seed} -o shots/"));
        ["normal.png", "frame_000004.png"].map(|name| sandbox.read(&format!("shots/{name}")))
    });
    assert!(first[0] != second[0] && first[1] != second[1]);
}
