//! Clips as cameras and editors save them come out as a player shows them.

use serde_json::Value;

use crate::decode;
use crate::footage::{ffmpeg, frame_number, frame_numbers, with_clip};
use crate::movies::with_ffmpeg;
use crate::sandbox::Sandbox;

/// So little ice that the middle of the picture is the clip's own.
pub const OVER: &str = "--look glass --seed 1 --size 96x54 --ice edges --until 5% -q --backdrop";

#[track_caller]
fn assert_middle(sandbox: &Sandbox, flags: &str, wanted: [u8; 3], within: u8) {
    sandbox.run(&format!("{OVER} {flags} -o a.png"));
    let picture = decode::png(&sandbox.read("a.png"));
    let found = picture[(picture.width() / 2, picture.height() / 2)].0;
    let is_near = found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= within);
    assert!(is_near, "{flags}: {found:?} is not {wanted:?}");
}

pub fn streams(sandbox: &Sandbox, kind: &str, movie: &str) -> Vec<Value> {
    let question =
        format!("ffprobe -v error -select_streams {kind} -show_streams -of json {movie}");
    let report: Value = serde_json::from_str(&sandbox.shell(&question).succeeded().stdout).unwrap();
    report["streams"].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_container_gives_every_frame_and_the_last_as_a_still() {
    let sandbox = with_clip("25");
    for (name, flags) in [
        ("00001.MTS", "-c:v copy -c:a ac3 -f mpegts -mpegts_m2ts_mode 1"),
        ("a.ts", "-c:v mpeg2video -bf 2 -q 2"),
        ("late.mkv", "-c copy -output_ts_offset 5"),
        ("a.avi", "-c:v mjpeg -q 2"),
        ("b-frames.avi", "-an -c:v libx264 -crf 8"),
    ] {
        ffmpeg(&sandbox, &format!("-i clip.mp4 {flags} {name}"));
        assert_eq!(sandbox.run(&format!("{OVER} {name} -o a.mp4")).stderr, "");
        assert_eq!(frame_numbers(&sandbox, "a.mp4"), Vec::from_iter(0..24), "{name}");
        assert_middle(&sandbox, &format!("{name} --fps 100"), [224; 3], 3);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_movie_that_cannot_be_read_is_refused_as_a_movie() {
    let sandbox = with_clip("25");
    ffmpeg(
        &sandbox,
        "-i clip.mp4 -an a.flv -an a.wmv -an a.mpg -an a.mxf -an a.y4m -an a.ts -an a.avi",
    );
    sandbox.write("joined.ts", sandbox.read("a.ts").repeat(2));
    sandbox.write("cut.avi", &sandbox.read("a.avi")[..9000]);
    for kind in ["flv", "wmv", "mpg", "mxf", "y4m"] {
        let fix = format!("ffmpeg -i clip.{kind} clip.mp4");
        sandbox.assert_refuses(&format!("{OVER} a.{kind} -o a.gif"), 1, &["movie", &fix]);
    }
    sandbox.assert_refuses(&format!("{OVER} joined.ts -o a.gif"), 1, &["joined.ts", "clock"]);
    sandbox.assert_refuses(&format!("{OVER} cut.avi -o a.gif"), 1, &["cut.avi", "cut off"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_clip_ends_with_its_last_picture() {
    let sandbox = with_clip("25");
    ffmpeg(
        &sandbox,
        "-i clip.mp4 -an -vf 'select=lt(n\\,8)+gt(n\\,19)' -crf 8 gap.mkv -frames:v 1 one.mp4",
    );
    ffmpeg(&sandbox, "-i gap.mkv -c copy gap.mp4");
    sandbox.run(&format!("{OVER} gap.mp4 -o a.mp4"));
    let wanted = (0..24).map(|frame| if (8..20).contains(&frame) { 7 } else { frame });
    assert_eq!(frame_numbers(&sandbox, "a.mp4"), Vec::from_iter(wanted));
    assert_middle(&sandbox, "one.mp4 --fps 5", [40; 3], 3);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_fast_clip_drops_frames_evenly_for_each_output_that_must() {
    let sandbox = with_clip("60");
    ffmpeg(&sandbox, "-i clip.mp4 -c copy clip.mkv");
    sandbox.run(&format!("{OVER} clip.mkv --fps 30 -o a.mp4"));
    assert_eq!(frame_numbers(&sandbox, "a.mp4"), Vec::from_iter((0..24).step_by(2)));

    sandbox.run(&format!("{OVER} clip.mkv -o alone.gif"));
    sandbox.run(&format!("{OVER} clip.mkv -o a.gif -o a.mp4"));
    assert_eq!(frame_numbers(&sandbox, "a.mp4"), Vec::from_iter(0..24));
    assert!(sandbox.read("a.gif") == sandbox.read("alone.gif"));
    let film = decode::gif(&sandbox.read("a.gif"));
    assert_eq!((film.pictures.len(), frame_number(film.last()[(160, 90)][1])), (12, 22));
    sandbox.assert_refuses(&format!("{OVER} clip.mkv --fps 60 -o b.gif"), 2, &["--fps 60"]);
    assert_eq!(with_clip("120").summary(&format!("{OVER} clip.mp4 -o a.webp"))["frames"], 12);
}

#[test]
#[ignore = "needs ffmpeg"]
fn interlaced_footage_is_not_combed() {
    let sandbox = with_ffmpeg();
    let bar =
        "color=s=720x576:r=50:d=0.4,format=gray,geq=lum=if(between(X-8*N\\,200\\,260)\\,230\\,30)";
    for (name, codec) in [("a.mov", "-flags +ilme+ildct -crf 8"), ("dv.avi", "-c:v dvvideo")] {
        let source = format!("{bar},format=yuv420p,interlace=scan=bff:lowpass=0");
        ffmpeg(&sandbox, &format!("-f lavfi -i '{source}' {codec} {name}"));
        sandbox.run(&format!("{OVER} {name} -o a.png"));
        let picture = decode::png(&sandbox.read("a.png"));
        let [row, next] =
            [288, 289].map(|y| Vec::from_iter((200..600).map(|x| picture[(x, y)][1])));
        assert!(row.iter().any(|&grey| grey > 200), "{name}");
        assert!(row.iter().zip(next).all(|(one, other)| one.abs_diff(other) < 80), "{name}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_background_shows_through_alpha_and_hidden_colours_do_not() {
    let sandbox = with_ffmpeg();
    // Every other row is opaque red, and the rest hide green.
    let stripes = "geq=r=255*mod(Y\\,2):g=255-255*mod(Y\\,2):b=0:a=255*mod(Y\\,2)";
    for (pixels, codec, flags, wanted) in [
        ("geq=r=0:g=255:b=0:a=0", "prores_ks -pix_fmt yuva444p10le a.mov", "a.mov", [0, 0, 128]),
        ("geq=r=0:g=255:b=0:a=0", "libvpx-vp9 -pix_fmt yuva420p a.webm", "a.webm", [0, 0, 128]),
        (stripes, "qtrle a.mov", "a.mov --resolution 160x90", [188, 0, 92]),
    ] {
        let source = format!("color=s=320x180:d=0.08,format=rgba,{pixels}");
        ffmpeg(&sandbox, &format!("-f lavfi -i '{source}' -c:v {codec}"));
        assert_middle(&sandbox, &format!("{flags} --background navy"), wanted, 4);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_picture_is_in_srgb_and_a_movie_keeps_the_clips_primaries() {
    let sandbox = with_ffmpeg();
    // The first two are sRGB's (200, 60, 50), by the matrices of BT.2087 and of CSS Color 4.
    // The others are 0.18 and 0.05 of HDR's white, which is too dim to be rolled off.
    for (color, primaries, transfer, wanted, kept) in [
        ("a7533d", "bt2020", "bt709", [200, 60, 50], "bt2020"),
        ("b94639", "smpte432", "bt709", [200, 60, 50], "smpte432"),
        ("2e0d0d", "bt709", "linear", [118, 63, 63], "bt709"),
        ("8a5858", "bt709", "bt470bg", [118, 63, 63], "bt709"),
        ("694c4c", "bt709", "smpte2084", [118, 63, 63], "bt709"),
        ("773f3f", "bt709", "arib-std-b67", [118, 63, 63], "bt709"),
    ] {
        let tags = format!("color_primaries={primaries}:color_trc={transfer}:colorspace=bt709");
        ffmpeg(
            &sandbox,
            &format!(
                "-f lavfi -i color=0x{color}:s=320x180:d=0.08,format=rgb24 \
             -vf scale=out_color_matrix=bt709,format=yuv420p10le,setparams={tags} clip.mp4"
            ),
        );
        assert_middle(&sandbox, "clip.mp4 -o a.mp4", wanted, 5);
        assert_eq!(streams(&sandbox, "v", "a.mp4")[0]["color_primaries"], kept);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_default_stream_is_shown_in_the_shape_that_ffmpeg_shows() {
    let sandbox = with_ffmpeg();
    let two = "-f lavfi -i color=red:s=320x180:d=0.1 -f lavfi -i color=blue:s=320x180:d=0.1";
    ffmpeg(
        &sandbox,
        &format!("{two} -map 0 -map 1 -disposition:v:0 0 -disposition:v:1 default two.mkv"),
    );
    assert_middle(&sandbox, "two.mkv", [0, 0, 255], 4);

    // ffmpeg cannot write a crop, so one of 40 pixels a side takes the place of the colour tags.
    ffmpeg(
        &sandbox,
        &format!("{two} -map 0 -vf setsar=0 -color_range tv -write_crc32 0 whole.mkv"),
    );
    let mut bytes = sandbox.read("whole.mkv");
    let at = bytes.windows(2).position(|id| id == b"\x55\xB0").unwrap();
    let length = 3 + usize::from(bytes[at + 2] & 0x7F);
    let mut crop = vec![0x54, 0xCC, 0x81, 80, 0xEC, 0x80 | (length as u8 - 6)];
    crop.resize(length, 0);
    bytes.splice(at..at + length, crop);
    sandbox.write("cropped.mkv", bytes);
    ffmpeg(&sandbox, "-i cropped.mkv -frames:v 1 shown.png");
    sandbox.run(&format!("{OVER} cropped.mkv -o a.png"));
    let [ours, shown] = ["a.png", "shown.png"].map(|name| decode::png(&sandbox.read(name)));
    assert_eq!(ours.dimensions(), shown.dimensions());
    let version = ffmpeg(&sandbox, "-version");
    let major = version.split(|c: char| !c.is_ascii_digit()).find_map(|n| n.parse::<u32>().ok());
    assert!(major < Some(8) || shown.width() == 240, "a new ffmpeg must have seen the crop");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_movie_keeps_a_rare_transfer() {
    let sandbox = with_clip("25");
    for transfer in ["bt470m", "bt470bg", "smpte240m", "iec61966-2-4", "bt2020-12"] {
        ffmpeg(&sandbox, &format!("-i clip.mp4 -vf setparams=color_trc={transfer} {transfer}.mp4"));
        sandbox.run(&format!("{OVER} {transfer}.mp4 -o a.mp4"));
        assert_eq!(streams(&sandbox, "v", "a.mp4")[0]["color_transfer"], transfer);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_clip_whose_alpha_cannot_be_decoded_is_refused() {
    let sandbox = with_ffmpeg();
    ffmpeg(&sandbox, "-f lavfi -i color=red@0.5:s=32x32:d=0.1,format=yuva420p clip.webm");
    crate::faults::FakeFfmpeg::install(&sandbox, "echo Decoders: vp9");
    let outcome = sandbox.shell(&format!("simfrost-render {OVER} clip.webm -o a.png"));
    outcome.assert_failed(1, &["clip.webm", "libvpx-vp9"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn colours_that_cannot_be_converted_are_refused_by_name() {
    let sandbox = with_ffmpeg();
    let flat = "-f lavfi -i color=0xc83c28:s=320x180:d=0.08,format=rgba";
    for (field, tag) in
        [("colorspace", "ycgco"), ("color_trc", "log100"), ("color_primaries", "smpte428")]
    {
        ffmpeg(
            &sandbox,
            &format!("{flat} -vf format=yuv444p,setparams={field}={tag} -c:v ffv1 a.mkv"),
        );
        sandbox.assert_refuses(&format!("{OVER} a.mkv -o a.mp4"), 1, &["a.mkv", tag, "Rec. 709"]);
    }
    ffmpeg(
        &sandbox,
        &format!("{flat},colorchannelmixer=aa=0 -pix_fmt bgra -c:v rawvideo padded.avi"),
    );
    assert_middle(&sandbox, "padded.avi", [200, 60, 40], 3);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_clip_gets_the_highest_rate_that_it_keeps_up_for_half_a_second() {
    let sandbox = with_ffmpeg();
    // The time of frame N in milliseconds, how many there are, and the film's rate.
    for (times, frames, fps) in [
        ("N*1000/480", 100, 480),
        ("if(lt(N,110),100*N,11000+(N-110)*1000/60)", 170, 60),
        ("if(lt(N,60),40*N,if(lt(N,80),2400+5*(N-60),2500+40*(N-80)))", 120, 25),
        ("N*1000/60+4*sin(N*N)", 120, 60),
    ] {
        let source = format!("testsrc2=s=96x64:r=1000,settb=1/48000,setpts='48*({times})'");
        let timing = "-enc_time_base 1/48000 -video_track_timescale 48000";
        let exact =
            if ffmpeg(&sandbox, "-h full").contains("-fps_mode") { "-fps_mode" } else { "-vsync" };
        ffmpeg(
            &sandbox,
            &format!(
                "-f lavfi -i \"{source}\" -frames:v {frames} {exact} passthrough {timing} -bf 0 clip.mp4"
            ),
        );
        sandbox.run(&format!("{OVER} clip.mp4 -o a.mp4"));
        assert_eq!(
            streams(&sandbox, "v", "a.mp4")[0]["r_frame_rate"],
            format!("{fps}/1"),
            "{times}"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_clip_may_change_its_size_its_shape_and_its_fields_midway() {
    let sandbox = with_clip("25");
    let combed = "geq=lum=if(between(X\\,130\\,190)*mod(Y\\,2)*between(Y\\,20\\,50)\\,235\\,p(X\\,Y)):cb=128:cr=128";
    for (part, filters) in [
        (0, "-vf trim=end_frame=8"),
        (
            1,
            &*format!(
                "-vf 'trim=start_frame=8:end_frame=16,setpts=N/25/TB,{combed},setfield=tff' -flags +ilme+ildct"
            ),
        ),
        (2, "-vf trim=start_frame=16,setpts=N/25/TB,scale=96:160,setsar=1"),
    ] {
        ffmpeg(&sandbox, &format!("-i clip.mp4 {filters} -crf 8 -bf 0 {part}.h264"));
    }
    sandbox.shell("cat 0.h264 1.h264 2.h264 >all.h264").succeeded();
    ffmpeg(&sandbox, "-r 25 -i all.h264 -c copy all.mp4");
    sandbox.run(&format!("{OVER} all.mp4 -o a.mp4 -o %d.png"));
    assert_eq!(frame_numbers(&sandbox, "a.mp4"), Vec::from_iter(0..24));
    let turned = decode::png(&sandbox.read("20.png"));
    assert_eq!([100, 112, 208, 220].map(|x| turned[(x, 90)][1] > 100), [false, true, true, false]);
    let first = decode::png(&sandbox.read("8.png"));
    assert!(first[(160, 34)][1].abs_diff(first[(160, 35)][1]) < 60, "it is combed");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_clip_is_turned_and_mirrored_as_its_matrix_says() {
    let sandbox = with_ffmpeg();
    ffmpeg(
        &sandbox,
        "-f lavfi -i color=s=200x100:d=0.08,drawbox=110:55:30:20:white:fill plain.mov",
    );
    let mut bytes = sandbox.read("plain.mov");
    let matrix = 44 + bytes.windows(4).position(|name| name == b"tkhd").unwrap();
    for [a, b, c, d] in [[0, 1, -1, 0], [0, -1, 1, 0], [-1, 0, 0, -1], [-1, 0, 0, 1], [0, 1, 1, 0]]
    {
        for (place, value) in [(0, a), (4, b), (12, c), (16, d)] {
            bytes[matrix + place..][..4].copy_from_slice(&i32::to_be_bytes(65536 * value));
        }
        sandbox.write("turned.mov", &bytes);
        sandbox.run(&format!("{OVER} turned.mov -o a.png"));
        let picture = decode::png(&sandbox.read("a.png"));
        let (width, height) = if a == 0 { (100, 200) } else { (200, 100) };
        assert_eq!(picture.dimensions(), (width as u32, height as u32));
        let (x, y) = (width / 2 + 25 * a + 15 * c, height / 2 + 25 * b + 15 * d);
        assert!(picture[(x as u32, y as u32)][1] > 240, "{a} {b} {c} {d}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn joined_segments_play_and_a_damaged_stream_is_refused() {
    let sandbox = with_clip("25");
    ffmpeg(&sandbox, "-i clip.mp4 -g 8 -crf 8 -f segment -segment_time 0.3 %d.ts");
    sandbox.shell("cat ?.ts >joined.ts").succeeded();
    sandbox.run(&format!("{OVER} joined.ts -o a.mp4"));
    assert_eq!(frame_numbers(&sandbox, "a.mp4"), Vec::from_iter(0..24));

    ffmpeg(&sandbox, "-f lavfi -i testsrc2=d=1 -c:v libx264 -crf 10 whole.ts");
    let whole = sandbox.read("whole.ts");
    let hole = whole.len() / 188 / 2 * 188;
    sandbox.write("hole.ts", [&whole[..hole], &whole[hole + 5 * 188..]].concat());
    sandbox.write("headless.ts", &whole[100..]);
    for clip in ["hole.ts", "headless.ts"] {
        sandbox.assert_refuses(&format!("{OVER} {clip} -o b.gif"), 1, &[clip, "the movie"]);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_gif_plays_and_what_else_moves_is_refused() {
    let sandbox = with_clip("25");
    ffmpeg(
        &sandbox,
        "-i clip.mp4 -vf format=gray moving.gif -f apng moving.png -frames:v 1 still.gif",
    );
    sandbox.run("--size 16 --seed 1 --duration 0.2 -o moving.webp -o frames/");
    assert_eq!(sandbox.run(&format!("{OVER} moving.gif -o a.mp4")).stderr, "");
    assert_eq!(frame_numbers(&sandbox, "a.mp4"), Vec::from_iter(0..24));
    assert_eq!(sandbox.summary(&format!("{OVER} still.gif --duration 0.2 -o a.gif"))["frames"], 5);
    for (name, fix) in
        [("moving.png", "clip.gif"), ("moving.webp", "clip.gif"), ("frames", "mkmovie.sh")]
    {
        sandbox.assert_refuses(&format!("{OVER} {name} -o b.gif"), 1, &[name, "movie", fix]);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn stills_and_movies_of_a_clip_keep_its_size_and_nothing_else_changes() {
    let sandbox = with_ffmpeg();
    let stripes = "color=s=2560x120:d=0.08,format=gray,geq=255*mod(X\\,2)";
    ffmpeg(&sandbox, &format!("-f lavfi -i '{stripes}' -c:v ffv1 clip.mkv -frames:v 1 photo.png"));
    for (backdrop, films) in [("clip.mkv", 2560), ("photo.png --duration 0.08 --hold 0", 1920)] {
        let run = format!("--look crystal --seed 1 --vapor 0 --ice 0,0 -q --backdrop {backdrop}");
        let alone = sandbox.summary(&format!("{run} -o alone.gif"));
        let all = sandbox.summary(&format!("{run} -o a.png -o a.gif -o a.mp4 -o %d.png"));
        assert!(
            alone["width"] == all["width"] && sandbox.read("a.gif") == sandbox.read("alone.gif")
        );
        assert_eq!(decode::gif(&sandbox.read("a.gif")).last().width(), 1920);
        assert_eq!(streams(&sandbox, "v", "a.mp4")[0]["width"], films);
        assert_eq!(decode::png(&sandbox.read("0.png")).width(), films);
        let still = decode::png(&sandbox.read("a.png"));
        assert_eq!((still.width(), still[(1280, 60)][1], still[(1281, 60)][1]), (2560, 0, 255));
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_broadcast_loses_no_frame_where_its_size_changes() {
    let sandbox = with_clip("25");
    let fields = "-an -c:v mpeg2video -q 2 -flags +ilme+ildct";
    ffmpeg(
        &sandbox,
        &format!(
            "-i clip.mp4 -t 0.48 -vf setfield=tff {fields} 0.ts -ss 0.48 -vf scale=160:96,setfield=tff {fields} 1.ts"
        ),
    );
    sandbox.write("list", "file 0.ts\nfile 1.ts\n");
    ffmpeg(&sandbox, "-f concat -i list -c copy both.ts");
    sandbox.run(&format!("{OVER} both.ts -o a.mp4"));
    assert_eq!(frame_numbers(&sandbox, "a.mp4"), Vec::from_iter(0..24));
}
