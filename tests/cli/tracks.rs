//! All of a clip but its picture comes through.

use std::f32::consts::TAU;

use serde_json::Value;

use crate::clips::{OVER, streams};
use crate::footage::{ffmpeg, frame_numbers, with_clip};
use crate::sandbox::Sandbox;

const WORDS: &str = "1\n00:00:00,200 --> 00:00:00,900\nHello\n";
const CHAPTER: &str = ";FFMETADATA1\n[CHAPTER]\nTIMEBASE=1/1000\nSTART=0\nEND=900\ntitle=One\n";

/// The first track, at 8,000 samples a second, played from end to end.
fn samples(sandbox: &Sandbox, movie: &str) -> Vec<f32> {
    ffmpeg(sandbox, &format!("-i {movie} -map 0:a:0 -ar 8000 -f f32le sound"));
    sandbox.read("sound").as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

/// Not every build can write a WebM's sound.
fn movies(sandbox: &Sandbox) -> &'static [&'static str] {
    &["a.mov", "a.mp4", "a.webm"]
        [..2 + usize::from(ffmpeg(sandbox, "-encoders").contains("libopus"))]
}

#[test]
#[ignore = "needs ffmpeg"]
fn sound_is_copied_where_players_take_it_and_a_mov_loses_nothing() {
    let sandbox = with_clip("25");
    for (clip, codec, movie, wanted) in [
        ("b.mov", "pcm_s24le", "a.mov", "pcm_s24le"),
        ("b.mkv", "flac", "a.mov", "pcm_s24le"),
        ("b.mp4", "aac", "a.mp4", "aac"),
        ("b.mov", "alac", "a.mp4", "alac"),
    ] {
        ffmpeg(
            &sandbox,
            &format!(
                "-i clip.mp4 -f lavfi -i anoisesrc=d=0.96 -map 0:v -map 1 -c:v copy -c:a {codec} {clip}"
            ),
        );
        sandbox.run(&format!("{OVER} {clip} -o {movie}"));
        assert_eq!(streams(&sandbox, "a", movie)[0]["codec_name"], wanted);
        let (before, after) = (samples(&sandbox, clip), samples(&sandbox, movie));
        assert!(
            before.len() == after.len()
                && before.iter().zip(after).all(|(a, b)| (a - b).abs() < 1e-4),
            "{codec}"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_channel_has_a_speaker_of_its_own_or_the_movie_is_refused() {
    let sandbox = with_clip("25");
    // Matroska does not label PCM, and a subwoofer would lose the high tones of a microphone.
    for (layout, count, clip, lowest) in [
        (":c=2.1", 3, "b.mov", 50.0),
        (":c=3.1", 4, "b.mov", 50.0),
        (":c=6.1", 7, "b.mov", 50.0),
        ("", 3, "b.mkv", 1000.0),
        ("", 6, "b.mkv", 1000.0),
        ("", 10, "b.mkv", 1000.0),
    ] {
        let tones = Vec::from_iter((0..count).map(|channel| lowest + 10.0 * channel as f32));
        let source =
            Vec::from_iter(tones.iter().map(|tone| format!("0.3*sin(2*PI*{tone}*t)"))).join("|");
        ffmpeg(
            &sandbox,
            &format!(
                "-i clip.mp4 -f lavfi -i 'aevalsrc={source}{layout}:d=0.96' -map 0:v -map 1 -c:v copy -c:a pcm_s16le {clip}"
            ),
        );
        for movie in movies(&sandbox) {
            let flags = format!("{OVER} {clip} -o {movie}");
            if count > 8 && *movie != "a.mov" {
                sandbox.assert_refuses(&flags, 1, &[clip, "10 channels", ".mov"]);
                continue;
            }
            assert_eq!(sandbox.run(&flags).stderr, "");
            let channels = streams(&sandbox, "a", movie)[0]["channels"].as_u64().unwrap() as usize;
            let sound = samples(&sandbox, movie);
            let level = |tone: f32, channel: usize| {
                let heard = (800..4800)
                    .map(|at| (sound[at * channels + channel], TAU * tone * at as f32 / 8000.0));
                let [x, y] = heard.fold([0.0; 2], |[x, y], (sample, phase)| {
                    [x + sample * phase.cos(), y + sample * phase.sin()]
                });
                x.hypot(y) / 2000.0
            };
            let mut speakers = Vec::from_iter(
                tones
                    .iter()
                    .filter_map(|&tone| (0..channels).find(|&channel| level(tone, channel) > 0.2)),
            );
            speakers.sort();
            speakers.dedup();
            assert_eq!(speakers.len(), count, "{count}{layout} to {movie}");
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_nearest_frame_is_held_where_there_is_only_sound() {
    let sandbox = with_clip("25");
    let beep = "-f lavfi -i 'aevalsrc=gte(t\\,0.6)*sin(3000*t):d=1.6:s=48000'";
    for name in ["late.ts", "late.mkv"] {
        ffmpeg(
            &sandbox,
            &format!("-itsoffset 0.2 -i clip.mp4 {beep} -map 0:v -map 1 -c:v copy -c:a ac3 {name}"),
        );
        for movie in movies(&sandbox) {
            assert_eq!(sandbox.run(&format!("{OVER} {name} -o {movie}")).stderr, "");
            let frames = frame_numbers(&sandbox, movie);
            let second = frames.iter().position(|&frame| frame == 1).unwrap();
            assert!(
                frames[second..]
                    .iter()
                    .copied()
                    .eq((1..).map(|frame| 23.min(frame)).take(frames.len() - second))
            );
            assert!((40..=42).contains(&frames.len()), "{name} to {movie}: {frames:?}");

            ffmpeg(
                &sandbox,
                &format!("-i {movie} -af aresample=2000:first_pts=0:async=1 -f u8 sound"),
            );
            let sound = sandbox.read("sound");
            let beep = sound.iter().position(|level| level.abs_diff(128) > 30).unwrap();
            assert!(
                (beep - 80 * second).abs_diff(720) < 30,
                "{name} to {movie}: {beep} and {second}"
            );
            assert!((sound.len() - beep).abs_diff(2000) < 80, "{name} to {movie}");
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn what_follows_a_gap_keeps_its_place_and_a_short_film_cuts_its_sound() {
    let sandbox = with_clip("25");
    let beep = "-f lavfi -i 'aevalsrc=gte(t\\,0.7)*sin(3000*t):d=0.96:s=48000,aselect=lt(t\\,0.2)+gt(t\\,0.6)'";
    for codec in ["pcm_s16le", "ac3"] {
        ffmpeg(
            &sandbox,
            &format!("-i clip.mp4 {beep} -map 0:v -map 1 -c:v copy -c:a {codec} gap.mkv"),
        );
        for movie in movies(&sandbox) {
            sandbox.run(&format!("{OVER} gap.mkv -o {movie}"));
            let beep = samples(&sandbox, movie).iter().position(|&level| level > 0.3).unwrap();
            assert!(beep.abs_diff(5600) < 120, "{codec} to {movie}: {beep}");
        }
    }
    let stutter = "aevalsrc=gte(t\\,0.7)*sin(3000*t):d=0.96:s=48000,aselect=mod(n+1\\,6)";
    ffmpeg(
        &sandbox,
        &format!(
            "-i clip.mp4 -f lavfi -i '{stutter}' -map 0:v -map 1 -c:v copy -c:a pcm_s16le gaps.mkv"
        ),
    );
    sandbox.run(&format!("{OVER} gaps.mkv -o a.mov"));
    assert!(
        samples(&sandbox, "a.mov").iter().position(|&level| level > 0.3).unwrap().abs_diff(5600)
            < 120
    );

    let said = sandbox.run(&format!("{OVER} clip.mp4 --duration 0.4 --hold 0.2 -o a.mp4")).stderr;
    assert!(
        said.contains("0.36 s are cut") && samples(&sandbox, "a.mp4").len().abs_diff(4800) < 300
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn subtitles_chapters_and_timecode_are_carried() {
    let sandbox = with_clip("25");
    sandbox.write("words.srt", WORDS);
    sandbox.write("parts", CHAPTER);
    for (clip, codec) in [("b.mov", "mov_text"), ("b.mkv", "ass")] {
        let marks = "-metadata:s:s language=ita -timecode 01:02:03:04";
        ffmpeg(
            &sandbox,
            &format!("-i clip.mp4 -i words.srt -i parts -an -c:v copy -c:s {codec} {marks} {clip}"),
        );
        assert_eq!(sandbox.run(&format!("{OVER} {clip} -o a.mov -o a.mp4 -o a.webm")).stderr, "");
        for movie in ["a.mov", "a.mp4", "a.webm"] {
            let words = ffmpeg(&sandbox, &format!("-i {movie} -map 0:s -f srt -"));
            assert!(
                words.contains("00:00:00,200 --> 00:00:00,900") && words.contains("Hello"),
                "{words}"
            );
            assert_eq!(streams(&sandbox, "s", movie)[0]["tags"]["language"], "ita");
            let facts = sandbox
                .shell(&format!(
                    "ffprobe -v error -show_chapters -show_streams -show_format {movie}"
                ))
                .stdout;
            assert!(
                facts.contains("TAG:title=One") && facts.contains("=01:02:03:04"),
                "{clip} to {movie}"
            );
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn one_line_names_all_that_a_movie_lacks() {
    let sandbox = with_clip("25");
    ffmpeg(&sandbox, "-i clip.mp4 -c copy clip.h264");
    // A message with ATSC's captions goes before the first picture.
    let mut stream = sandbox.read("clip.h264");
    let at = stream.windows(4).position(|start| start == [0, 0, 1, 0x65]).unwrap();
    stream.splice(at..at, *b"\0\0\x01\x06\x04\x0E\xB5\0\x31GA94\x03\x41\xFF\xFC\x94\x2C\xFF\x80");
    sandbox.write("clip.h264", stream);
    ffmpeg(&sandbox, "-r 25 -i clip.h264 -c copy captions.mp4");
    ffmpeg(
        &sandbox,
        "-i captions.mp4 -map 0 -map 0 -c copy -metadata:s:v stereo_mode=left_right all.mkv",
    );
    let said = sandbox.run(&format!("{OVER} all.mkv -o a.mp4")).stderr;
    assert_eq!(said.lines().count(), 1, "{said}");
    assert!(
        ["all.mkv", "other picture streams", "captions", "3D"]
            .iter()
            .all(|words| said.contains(words)),
        "{said}"
    );
    assert_eq!(sandbox.run(&format!("{OVER} all.mkv -o a.gif")).stderr, "");
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_track_keeps_its_channels_its_language_and_its_mark() {
    let sandbox = with_clip("25");
    ffmpeg(
        &sandbox,
        "-i clip.mp4 -f lavfi -i 'anullsrc=cl=5.1(side):d=1' -map 0:v -map 0:a -map 0:a -map 1 \
         -c:v copy -c:a ac3 -c:a:0 flac -metadata:s:a:1 language=ita -metadata:s:a:2 language=eng \
         -disposition:a:0 0 -disposition:a:1 0 -disposition:a:2 default -write_crc32 0 three.mkv",
    );
    let mut bytes = sandbox.read("three.mkv");
    let at = bytes.windows(6).position(|name| name == b"A_FLAC").unwrap();
    bytes[at + 2] = b'X';
    sandbox.write("three.mkv", bytes);
    for movie in ["a.mp4", "a.webm"] {
        let flags = format!("{OVER} three.mkv -o {movie}");
        if movie == "a.webm" && !ffmpeg(&sandbox, "-encoders").contains("libopus") {
            sandbox.assert_refuses(&flags, 1, &["libopus", ".mov"]);
            continue;
        }
        assert!(sandbox.run(&flags).stderr.contains("lacks sound track 1"));
        let describe = |track: &Value| {
            let (language, mark) = (&track["tags"]["language"], &track["disposition"]["default"]);
            format!("{} {language} {mark}", track["channels"])
        };
        let tracks = Vec::from_iter(streams(&sandbox, "a", movie).iter().map(describe));
        assert_eq!(tracks, [r#"1 "ita" 0"#, r#"6 "eng" 1"#], "{movie}");
    }
    ffmpeg(&sandbox, "-i clip.mp4 -c:v copy -c:a flac -write_crc32 0 one.mkv");
    let mut bytes = sandbox.read("one.mkv");
    let at = bytes.windows(6).position(|name| name == b"A_FLAC").unwrap();
    bytes[at + 2] = b'X';
    sandbox.write("one.mkv", bytes);
    sandbox.assert_refuses(&format!("{OVER} one.mkv -o b.mp4"), 1, &["one.mkv", "its sound"]);
    sandbox.run(&format!("{OVER} one.mkv -o b.gif"));
}

#[test]
#[ignore = "needs ffmpeg"]
fn no_tag_of_a_clip_reaches_a_film() {
    let sandbox = with_clip("25");
    let tags = ["title", "artist", "location", "comment", "handler_name", "language"]
        .map(|tag| format!("-metadata {tag}=Private -metadata:s {tag}=Private"));
    sandbox.write("parts", format!("{CHAPTER}artist=Private\n"));
    sandbox.write("words.srt", WORDS);
    for (clip, codecs) in
        [("Private.mkv", "-c:a vorbis -strict -2 -ac 2"), ("Private.mov", "-c:s mov_text")]
    {
        ffmpeg(
            &sandbox,
            &format!(
                "-i clip.mp4 -i words.srt -i parts -c copy {codecs} {} {clip}",
                tags.join(" ")
            ),
        );
        sandbox.run(&format!("{OVER} {clip} -o a.mov -o a.mp4 -o a.webm"));
        for film in ["a.mov", "a.mp4", "a.webm"] {
            assert_eq!(streams(&sandbox, "a", film).len(), 1);
            let bytes = sandbox.read(film);
            assert!(!bytes.windows(7).any(|word| word == b"Private"), "{film} over {clip}");
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn what_was_trimmed_off_stays_off_and_subtitles_keep_their_marks() {
    let sandbox = with_clip("25");
    sandbox.write(
        "words.srt",
        format!("1\n00:00:00,000 --> 00:00:00,100\nGone\n\n{}", WORDS.replace(",200", ",600")),
    );
    let codec = if movies(&sandbox).len() > 2 { "libopus" } else { "aac" };
    ffmpeg(
        &sandbox,
        &format!("-i clip.mp4 -i words.srt -c:v copy -c:a {codec} -c:s mov_text whole.mp4"),
    );
    ffmpeg(&sandbox, "-ss 0.4 -i whole.mp4 -map 0 -c copy trimmed.mp4");
    for movie in movies(&sandbox) {
        sandbox.run(&format!("{OVER} trimmed.mp4 -o {movie}"));
        assert_eq!(frame_numbers(&sandbox, movie)[..14], Vec::from_iter(10..24), "{movie}");
        assert!(samples(&sandbox, movie).len().abs_diff(4480) < 300, "{movie}");
        let words = ffmpeg(&sandbox, &format!("-i {movie} -map 0:s -f srt -"));
        assert!(words.contains("Hello") && !words.contains("Gone"), "{words}");
    }

    let unmarked = "-disposition:s 0 -default_mode passthrough";
    sandbox.write("words.srt", WORDS.replace("00,900", "02,000"));
    ffmpeg(
        &sandbox,
        &format!("-i clip.mp4 -i words.srt -map 0:v -map 1 -map 1 -c copy {unmarked} long.mkv"),
    );
    assert_eq!(sandbox.summary(&format!("{OVER} long.mkv -o a.webm"))["frames"], 50);
    assert!(
        streams(&sandbox, "s", "a.webm").iter().all(|track| track["disposition"]["default"] == 0)
    );

    ffmpeg(&sandbox, "-i clip.mp4 -c:v mjpeg -ar 8000 -c:a mp3 old.avi");
    sandbox.run(&format!("{OVER} old.avi -o a.mp4"));
    assert_eq!(streams(&sandbox, "a", "a.mp4")[0]["codec_name"], "aac");
}
