//! How `scripts/mkmovie.sh` fails.

use std::process::Stdio;

use rustix::process::Signal;

use crate::faults::{FakeFfmpeg, wait_until};
use crate::movies::{probe, with_ffmpeg};
use crate::sandbox::Sandbox;
use crate::signals::status_after;

fn with_frames(sandbox: Sandbox) -> Sandbox {
    sandbox.run("--size 40 --seed 1 --duration 0.2 -o f/");
    sandbox.write("SimFrost.mov", "an old movie");
    sandbox
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_broken_sequence_is_refused_and_the_old_movie_kept() {
    let third = "f/frame_000002.png";
    for (damage, cause) in [
        (format!("rm {third}"), "frame 2 is missing"),
        ("rm f/frame_000000.png".into(), "frame 0 is missing"),
        (format!("simfrost-render --size 40x20 -o {third}"), "not the size"),
        (format!("head -c 500 {third} >part; mv part {third}"), "cut off"),
        (format!("printf scribble | dd of={third} bs=1 seek=600 conv=notrunc"), "ffmpeg"),
        (format!("cp {third} f/other_0.png"), "more than one sequence"),
        ("rm f/*".into(), "empty"),
        ("rm -r f".into(), "not a folder"),
    ] {
        let sandbox = with_frames(with_ffmpeg());
        sandbox.shell(&damage).succeeded();
        sandbox.assert_unchanged_by(|| sandbox.shell("mkmovie.sh f")).assert_failed(1, &[cause]);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn stdin_links_and_permissions_are_left_alone() {
    let sandbox = with_frames(with_ffmpeg());
    let script = "chmod 604 SimFrost.mov; ln -s SimFrost.mov link.mov
                  echo unread | { mkmovie.sh f link.mov; cat; }; ls -l SimFrost.mov";
    assert!(sandbox.shell(script).succeeded().stdout.starts_with("unread\n-rw----r--"));
    assert_eq!(probe(&sandbox, "SimFrost.mov")["nb_read_frames"], "5");
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_pixels_of_every_frame_decide_whether_there_is_alpha() {
    let sandbox = with_ffmpeg();
    let codec = || {
        sandbox.shell("mkmovie.sh f").succeeded();
        probe(&sandbox, "SimFrost.mov")["codec_name"].clone()
    };
    let run = "--size 16 --scale 1 --ticks 2 --every 1";
    sandbox.run(&format!("{run} -o f/%d.png"));
    for (alpha, wanted) in [(255, "h264"), (254, "prores")] {
        let middle = image::RgbaImage::from_pixel(16, 16, image::Rgba([9, 9, 9, alpha]));
        middle.save(sandbox.path("f/1.png")).unwrap();
        assert_eq!(codec(), wanted);
    }
    sandbox.run(&format!("{run} --background transparent -o f/1.png"));
    assert_eq!(codec(), "prores");
}

#[test]
fn wrong_arguments_exit_2() {
    let sandbox = Sandbox::new();
    for arguments in ["", "--fps 0 f", "--hold NaN f", "f --fps", "f a.avi", "--loud f"] {
        sandbox.shell(&format!("mkmovie.sh {arguments}")).assert_failed(2, &["usage"]);
    }
}

#[test]
fn a_missing_or_failing_ffmpeg_is_reported() {
    let sandbox = with_frames(Sandbox::new());
    let missing = sandbox.shell(
        r#"mkdir few; ln -s "$(type -P awk)" few; script=$(type -P mkmovie.sh)
           PATH=$PWD/few "$BASH" "$script" f"#,
    );
    missing.assert_failed(1, &["apt-get install ffmpeg"]);
    FakeFfmpeg::install(&sandbox, "echo no such codec >&2; exit 1");
    let failing = sandbox.assert_unchanged_by(|| sandbox.shell("mkmovie.sh f new/a.mov"));
    failing.assert_failed(1, &["no such codec"]);
}

#[test]
fn a_signal_stops_ffmpeg_and_leaves_nothing_behind() {
    let sandbox = with_frames(Sandbox::new());
    let ffmpeg = FakeFfmpeg::install(&sandbox, "exec sleep 600");
    sandbox.assert_unchanged_by(|| {
        let child = sandbox.script("exec mkmovie.sh f").stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| ffmpeg.pid().is_some());
        assert_eq!(status_after(Signal::TERM, child).code(), Some(143));
    });
    ffmpeg.assert_gone();
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_frames_own_rate_is_used_unless_another_is_given() {
    let sandbox = with_ffmpeg();
    sandbox.run("life --pattern glider --ticks 3 --scale 2 -o f/");
    for (flags, wanted) in [("", ["15/1", "4"]), ("--fps 10 --hold 0.5", ["10/1", "9"])] {
        sandbox.shell(&format!("mkmovie.sh {flags} f")).succeeded();
        let stream = probe(&sandbox, "SimFrost.mov");
        assert_eq!([&stream["r_frame_rate"], &stream["nb_read_frames"]], wanted);
    }
}
