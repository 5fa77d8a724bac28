//! Movies, made in one step or by `mkmovie.sh`, and decoded by ffmpeg.

use serde_json::Value;

use crate::decode;
use crate::faults::AWKWARD_NAMES;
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
        sandbox.shell(&format!("mkmovie.sh {timing} f script.{format}")).succeeded();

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
                let wanted =
                    decode::png(&sandbox.read(&format!("f/frame_{:06}.png", number.min(7))));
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
