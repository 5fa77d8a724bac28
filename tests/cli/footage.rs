//! Frost over a movie. ffmpeg makes each clip, and reads each film back.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::decode;
use crate::faults::{FakeFfmpeg, wait_until};
use crate::movies::{probe, with_ffmpeg};
use crate::sandbox::Sandbox;

const OVER: &str = "--seed 1 --size 96x54 --ice edges --until 15%";

pub fn ffmpeg(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.shell(&format!("ffmpeg -nostdin -v error -y {flags}")).succeeded().stdout
}

/// 24 frames with sound. Frame n is a grey of 40 + 8n.
pub fn with_clip(rate: &str) -> Sandbox {
    let sandbox = with_ffmpeg();
    let greys = format!(
        "color=s=320x180:r={rate},format=rgb24,geq=r=40+8*N:g=40+8*N:b=40+8*N,trim=end_frame=24"
    );
    let (frames, seconds) = rate.split_once('/').unwrap_or((rate, "1"));
    let seconds = 24.0 * seconds.parse::<f64>().unwrap() / frames.parse::<f64>().unwrap();
    ffmpeg(
        &sandbox,
        &format!(
            "-f lavfi -i '{greys}' -f lavfi -i sine=duration={seconds} -pix_fmt yuv420p -crf 8 clip.mp4"
        ),
    );
    sandbox
}

pub fn frame_number(grey: u8) -> usize {
    (usize::from(grey) - 36) / 8
}

pub fn frame_numbers(sandbox: &Sandbox, film: &str) -> Vec<usize> {
    ffmpeg(sandbox, &format!("-i {film} -vf format=gray,crop=1:1 -f rawvideo greys"));
    sandbox.read("greys").into_iter().map(frame_number).collect()
}

#[test]
#[ignore = "needs ffmpeg"]
fn it_plays_frame_for_frame_with_its_sound_through_the_hold_and_the_melt() {
    let sandbox = with_clip("30000/1001");
    ffmpeg(&sandbox, "-i clip.mp4 -c:v copy -c:a flac 'file:-a:b.mkv'");
    for (flags, film) in [
        ("--look glass --backdrop clip.mp4", "a.mp4"),
        ("--backdrop=-a:b.mkv --duration 0.3", "a.mov"),
        ("--look glass --backdrop clip.mp4 --loop --hold 0.2", "a.webm"),
    ] {
        assert_eq!(sandbox.run(&format!("{OVER} {flags} -q -o {film}")).stderr, "");
        assert_eq!(frame_numbers(&sandbox, film), Vec::from_iter(0..24), "{flags}");
        assert_eq!(probe(&sandbox, film)["r_frame_rate"], "30000/1001");
        ffmpeg(&sandbox, &format!("-i {film} -ac 1 -ar 1000 -f u8 sound"));
        assert!(sandbox.read("sound").len().abs_diff(800) < 60, "{flags}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn it_keeps_its_speed_at_any_rate_and_its_last_frame_stays() {
    let sandbox = with_clip("60");
    let run = format!("{OVER} --look glass --backdrop clip.mp4");
    sandbox.run(&format!("{run} -o a.gif"));
    let film = decode::gif(&sandbox.read("a.gif"));
    assert_eq!((film.pictures.len(), film.hundredths()), (12, 40));
    assert!(
        film.pictures
            .iter()
            .enumerate()
            .all(|(at, shown)| frame_number(shown[(160, 90)][1]).abs_diff(2 * at) <= 2)
    );

    assert!(
        sandbox
            .run(&format!("{run} --duration 0.4 --hold 0.1 -o a.mp4"))
            .stderr
            .contains("clip.mp4 lasts 0.40 s")
    );
    assert_eq!(frame_numbers(&sandbox, "a.mp4"), Vec::from_iter((0..24).chain([23; 6])));
    for (flags, last) in [("", 23), ("--duration 0.1", 23), ("--duration 0.2 --hold 0.05", 14)] {
        sandbox.run(&format!("{run} {flags} -o a.png"));
        assert_eq!(
            frame_number(decode::png(&sandbox.read("a.png"))[(160, 90)][1]),
            last,
            "{flags}"
        );
    }
    sandbox.assert_refuses(&format!("{run} --hold 1 -o b.mp4"), 2, &["--hold", "0.40 s"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_unevenly_timed_clip_shows_each_frame_at_its_time() {
    let sandbox = with_clip("25");
    ffmpeg(&sandbox, "-i clip.mp4 -an -vf 'select=lt(n\\,5)+gt(n\\,15)' -crf 8 gaps.mkv");
    sandbox.run(&format!("{OVER} --backdrop gaps.mkv -o a.mp4"));
    assert_eq!(
        frame_numbers(&sandbox, "a.mp4"),
        Vec::from_iter((0..24).map(|frame| if (5..16).contains(&frame) { 4 } else { frame }))
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn its_colours_and_its_shape_are_those_that_a_player_shows() {
    let sandbox = with_ffmpeg();
    for (source, encoding, size) in [
        ("320x180", "out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709", (320, 180)),
        ("320x180", "out_color_matrix=bt601 -pix_fmt yuv420p", (320, 180)),
        ("1280x720", "out_color_matrix=bt709 -pix_fmt yuv420p", (1280, 720)),
        (
            "320x180",
            "out_color_matrix=bt709:out_range=pc -pix_fmt yuvj420p -colorspace bt709",
            (320, 180),
        ),
        (
            "321x181",
            "out_color_matrix=bt709,setparams=colorspace=bt709 -pix_fmt yuv444p10le -colorspace bt709 -c:v prores_ks",
            (321, 181),
        ),
        ("240x180", "out_color_matrix=bt601,setsar=4/3 -pix_fmt yuv420p", (320, 180)),
        ("320x180", "iw:ih -c:v png", (320, 180)),
    ] {
        ffmpeg(
            &sandbox,
            &format!(
                "-f lavfi -i color=0x28a046:s=320x180:d=0.1,format=rgb24,scale={source} -vf setsar=1,scale={encoding} clip.mov"
            ),
        );
        sandbox.run(&format!("{OVER} --look glass --backdrop clip.mov -o a.png"));
        let picture = decode::png(&sandbox.read("a.png"));
        let middle = picture[(size.0 / 2, size.1 / 2)].0;
        assert_eq!(picture.dimensions(), size, "{encoding}");
        assert!(
            middle.iter().zip([40, 160, 70]).all(|(found, wanted)| found.abs_diff(wanted) <= 3),
            "{encoding}: {middle:?}"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn footage_that_cannot_be_used_is_refused_by_name() {
    let sandbox = with_clip("25");
    ffmpeg(
        &sandbox,
        "-i clip.mp4 -an -c copy -movflags +faststart front.mp4 -an -c copy whole.mkv -vn -c copy sound.mp4",
    );
    for (name, whole) in
        [("cut.mp4", "clip.mp4"), ("short.mp4", "front.mp4"), ("cut.mkv", "whole.mkv")]
    {
        let bytes = sandbox.read(whole);
        sandbox.write(name, &bytes[..bytes.len() * 4 / 5]);
        sandbox.assert_refuses(
            &format!("{OVER} --backdrop {name} -o a.gif"),
            1,
            &[name, "damaged"],
        );
    }
    sandbox.write("list.mp4", "ffconcat version 1.0\nfile clip.mp4\n");
    sandbox.assert_refuses("--backdrop list.mp4 -o a.gif", 1, &["list.mp4"]);
    sandbox.assert_refuses("--backdrop sound.mp4 -o a.gif", 1, &["sound.mp4", "no pictures"]);
    sandbox.assert_refuses("--backdrop clip.mp4 -o clip.mp4", 2, &["clip.mp4"]);
    sandbox.shell("simfrost-render --backdrop - -o a.gif <clip.mp4").assert_failed(1, &["pipe"]);
    let without_ffmpeg = "PATH=/nowhere $(command -v simfrost-render) --backdrop clip.mp4 -o a.gif";
    sandbox.shell(without_ffmpeg).assert_failed(1, &["install ffmpeg"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_decoder_that_fails_or_is_interrupted_leaves_nothing_behind() {
    let (sandbox, some_frames) = (with_clip("25"), "head -c 500000 /dev/zero");
    let run = format!("exec simfrost-render {OVER} --backdrop clip.mp4 -o old.gif");
    sandbox.write("old.gif", "old");
    FakeFfmpeg::install(&sandbox, &format!("{some_frames}; echo bad slice >&2; exit 1"));
    sandbox
        .assert_unchanged_by(|| sandbox.shell(&run))
        .assert_failed(1, &["clip.mp4", "past 0.2 s", "bad slice"]);

    let stalled = FakeFfmpeg::install(&sandbox, &format!("{some_frames}; exec sleep 600"));
    sandbox.assert_unchanged_by(|| {
        let mut child = sandbox.script(&run).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| stalled.pid().is_some());
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
        assert!(!child.wait().unwrap().success());
    });
    stalled.assert_gone();
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_recording_may_change_its_size_and_hdr_may_have_any() {
    let sandbox = with_clip("25");
    ffmpeg(
        &sandbox,
        "-i clip.mp4 -an -vf trim=end_frame=12 -crf 8 -bf 0 1.h264 -an -vf trim=start_frame=12,setpts=PTS-STARTPTS,scale=160:90 -crf 8 -bf 0 2.h264",
    );
    sandbox.write("both.h264", [sandbox.read("1.h264"), sandbox.read("2.h264")].concat());
    ffmpeg(&sandbox, "-r 25 -i both.h264 -c copy both.mp4");
    sandbox.run(&format!("{OVER} --backdrop both.mp4 -o a.mp4"));
    assert_eq!(frame_numbers(&sandbox, "a.mp4"), frame_numbers(&sandbox, "clip.mp4"));

    // Three quarters of the signal is HLG's reference white.
    ffmpeg(
        &sandbox,
        "-f lavfi -i color=0xbfbfbf:s=320x180:d=0.1 -pix_fmt yuv420p10le -vf setparams=color_trc=arib-std-b67 hdr.mp4",
    );
    sandbox.run(&format!("{OVER} --backdrop hdr.mp4 --resolution 161x77 -o a.png"));
    assert!(decode::png(&sandbox.read("a.png"))[(80, 38)][1] > 205);
}
