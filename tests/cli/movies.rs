//! Movies, made in one step or by `mkmovie.sh`, and decoded by ffmpeg.

use serde_json::Value;

use crate::decode;
use crate::faults::{AWKWARD_NAMES, FakeFfmpeg};
use crate::sandbox::{Outcome, Sandbox, require};

pub fn with_ffmpeg() -> Sandbox {
    require("ffmpeg", "ffmpeg");
    Sandbox::new()
}

pub fn probe(sandbox: &Sandbox, movie: &str) -> Value {
    let mut script =
        sandbox.script(r#"ffprobe -v error -count_frames -show_streams -of json "file:$0""#);
    let report: Value =
        serde_json::from_str(&Outcome::of(script.arg(movie)).succeeded().stdout).unwrap();
    report["streams"][0].clone()
}

#[test]
#[ignore = "needs ffmpeg"]
fn both_ways_give_every_frame_in_true_colours() {
    for (format, codec) in [("mov", "h264"), ("mp4", "h264"), ("webm", "vp9")] {
        let sandbox = with_ffmpeg();
        let look = "--size 9x7 --density 50 --scale 15 --theme classic --colors '#20c040' --background '#c03018'";
        let timing = "--fps 10 --hold 0.5";
        sandbox.run(&format!("life {look} --seed 1 --ticks 7 {timing} -o direct.{format} -o f/"));
        sandbox.shell(&format!("mkmovie.sh f script.{format}")).succeeded();

        for movie in ["direct", "script"].map(|name| format!("{name}.{format}")) {
            let stream = probe(&sandbox, &movie);
            let facts = ["codec_name", "pix_fmt", "color_space", "r_frame_rate", "nb_read_frames"];
            assert_eq!(facts.map(|key| &stream[key]), [codec, "yuv420p", "bt709", "10/1", "13"]);
            assert_eq!([&stream["width"], &stream["height"]], [136, 106]);

            sandbox
                .shell(&format!("ffmpeg -nostdin -y -i {movie} -start_number 0 %d.png"))
                .succeeded();
            for number in 0..13 {
                let shown = decode::png(&sandbox.read(&format!("{number}.png")));
                let wanted = decode::png(&sandbox.read(&format!("f/frame_{:06}.png", number)));
                for middle in (0..63).map(|cell| (cell % 9 * 15 + 7, cell / 9 * 15 + 7)) {
                    let mut channels = shown[middle].0.into_iter().zip(wanted[middle].0);
                    assert!(channels.all(|(a, b)| a.abs_diff(b) <= 10), "{movie}: frame {number}");
                }
            }
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_quicktime_movie_can_start_before_it_has_all_arrived() {
    let sandbox = with_ffmpeg();
    sandbox
        .shell("simfrost-render --size 20 --duration 1 -o a.mov -o f/; mkmovie.sh f")
        .succeeded();
    for movie in ["a.mov", "SimFrost.mov"].map(|name| sandbox.read(name)) {
        let atom = |name: &[u8]| movie.windows(4).position(|bytes| bytes == name).unwrap();
        assert!(&movie[8..12] == b"qt  " && atom(b"moov") < atom(b"mdat"));
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn awkward_names_are_not_syntax_to_ffmpeg() {
    for name in AWKWARD_NAMES {
        let sandbox = with_ffmpeg();
        let script = r#"simfrost-render --size 20 --duration 0.2 --hold 0 --out="$0/" --out="$0/$0.mp4"
                        mkmovie.sh "$0" "$0.mov""#;
        Outcome::of(sandbox.script(script).arg(name)).succeeded();
        for movie in [format!("{name}/{name}.mp4"), format!("{name}.mov")] {
            assert_eq!(probe(&sandbox, &movie)["nb_read_frames"], "5");
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn both_ways_keep_alpha_and_leave_no_dark_fringe() {
    let sandbox = with_ffmpeg();
    let run = "--size 40x30 --scale 3 --seed 1 --duration 0.2 --hold 0 --fps 30000/1001";
    for look in ["cells --hide-vapor", "crystal"] {
        let ink = "--background transparent --colors white --ice-color white";
        sandbox.run(&format!("{run} --look {look} {ink} -o a.mov -o a.webm -o a.png -o f/"));
        sandbox.shell("for kind in mov webm; do mkmovie.sh f b.$kind; done").succeeded();
        let wanted = decode::png(&sandbox.read("a.png"));
        for movie in ["a.mov", "b.mov", "a.webm", "b.webm"] {
            let (codec, decoder) =
                if movie.ends_with("mov") { ("prores", "") } else { ("vp9", "-c:v libvpx-vp9") };
            let stream = probe(&sandbox, movie);
            let facts = ["codec_name", "r_frame_rate", "color_transfer"].map(|key| &stream[key]);
            assert_eq!(facts, [codec, "30000/1001", "iec61966-2-1"], "{movie}");
            sandbox
                .shell(&format!(
                    "ffmpeg -nostdin -y {decoder} -i {movie} -pix_fmt rgba -update 1 last.png"
                ))
                .succeeded();
            let shown = decode::png(&sandbox.read("last.png"));
            let errors = shown
                .pixels()
                .zip(wanted.pixels())
                .map(|(shown, wanted)| u32::from(shown[3].abs_diff(wanted[3])));
            assert!(errors.sum::<u32>() < 4 * 120 * 90, "{movie} of {look}");
            assert!(
                shown.pixels().all(|pixel| pixel[3] < 64 || pixel[1] > 200),
                "{movie} of {look}"
            );
        }
    }
    sandbox.shell("mkmovie.sh f a.mp4").assert_failed(1, &[".mov", ".webm"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_movie_remakes_its_own_bytes() {
    let sandbox = with_ffmpeg();
    for format in ["mov", "mp4", "webm"] {
        sandbox.run(&format!("{} --hold 0 -o a.{format}", crate::remake::AWKWARD_TEXT));
        sandbox.run(&format!("remake a.{format} -o b.{format}"));
        assert!(
            sandbox.read(&format!("a.{format}")) == sandbox.read(&format!("b.{format}")),
            "{format}"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_movie_that_ffmpeg_cut_short_never_replaces_the_old_one() {
    let sandbox = with_ffmpeg();
    let real = sandbox.shell("type -P ffmpeg").stdout;
    let cut = r#"for last; do :; done; last=${last#file:}
        if [ -f "$last" ]; then head -c $(($(wc -c <"$last") - 300)) "$last" >"$last.cut"; mv "$last.cut" "$last"; fi"#;
    FakeFfmpeg::install(&sandbox, &format!("{} \"$@\"\n{cut}", real.trim()));
    sandbox.run("--size 40 --seed 1 --duration 0.2 -o f/");
    for movie in ["a.mp4", "a.webm"] {
        sandbox.write(movie, "an old movie");
        for script in ["simfrost-render --size 40 --seed 1 --duration 0.2 -o", "mkmovie.sh f"] {
            let outcome =
                sandbox.assert_unchanged_by(|| sandbox.shell(&format!("{script} {movie}")));
            outcome.assert_failed(1, &[movie, "only part"]);
        }
    }
}

#[test]
fn what_ffmpeg_cannot_do_is_found_before_the_run() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 8 --ticks 0 --every 1 -o f/");
    let endless = "simfrost-render --size 4096 --vapor 0.01";
    for (listing, script, code, mentions) in [
        (
            "echo Encoders: libx264rgb libvpx-vp9",
            format!("{endless} -o a.mp4"),
            1,
            ["libx264", ".webm"],
        ),
        ("echo Encoders: libx264rgb libvpx-vp9", "mkmovie.sh f".into(), 1, ["libx264", ".webm"]),
        (
            "echo a library is missing >&2; exit 127",
            format!("{endless} -o a.webm"),
            1,
            ["127", "a library is missing"],
        ),
        ("true", format!("{endless} --scale 4 -o a.mov"), 2, ["16384x16384", "too large"]),
    ] {
        FakeFfmpeg::with_listing(&sandbox, listing, "exit 1");
        sandbox.assert_unchanged_by(|| sandbox.shell(&script)).assert_failed(code, &mentions);
    }
    let said = |size| {
        sandbox.shell(&format!("simfrost-render --size 8 --resolution {size} -o a.mp4")).stderr
    };
    assert!(said("4096x2306").contains("level 5.1") && !said("4096x2304").contains("level 5.1"));
}

#[test]
fn the_warning_of_h264s_level_counts_the_frame_rate() {
    let sandbox = Sandbox::new();
    FakeFfmpeg::install(&sandbox, "exit 1");
    let said = |fps: u32| {
        sandbox
            .shell(&format!(
                "simfrost-render --size 16 --resolution 4k --fps {fps} --duration 0.04 -o a.mp4"
            ))
            .stderr
    };
    assert!(said(60).contains("at most --fps 30") && !said(30).contains("level 5.1"));
}
