//! The delay, the thaw and clear glass. Whether they look right is for the eye.

use image::{GrayImage, Luma, Rgba, RgbaImage};

use crate::decode::{self, correlation, greens};
use crate::sandbox::Sandbox;

const RUN: &str = "--size 128x72 --vapor 24 --seed 2 --resolution 256x144";
const GLASS: &str = "--look glass --size 128x72 --vapor 24 --seed 2 --resolution 256x144";
const LOGO: &str =
    r##"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="8" fill="#f73"/></svg>"##;

/// The green of every frame, on black.
fn film(sandbox: &Sandbox, flags: &str) -> Vec<Vec<f64>> {
    sandbox.run(&format!("{flags} --background black -o f/"));
    let names = sandbox.names().into_iter().filter(|name| name.starts_with("f/"));
    names.map(|name| greens(&decode::png(&sandbox.read(&name)))).collect()
}

pub fn still(sandbox: &Sandbox, flags: &str) -> RgbaImage {
    sandbox.run(&format!("{flags} -o a.png"));
    decode::png(&sandbox.read("a.png"))
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn mean_where(picture: &RgbaImage, is_counted: impl Fn(u32, u32) -> bool) -> f64 {
    let counted = picture.enumerate_pixels().filter(|&(x, y, _)| is_counted(x, y));
    mean(counted.map(|(_, _, pixel)| f64::from(pixel[1])))
}

#[test]
fn each_phase_has_its_frames_and_changes_nothing_of_the_growth() {
    let timed = "--delay 0.5 --duration 1 --hold 0.5 --melt 1 --fps 10";
    for look in ["glass", "crystal"] {
        let (sandbox, plain) = (Sandbox::new(), Sandbox::new());
        let run =
            format!("--look {look} {RUN} --ice edges --stats a.csv --maps m -o a.png -o a.gif");
        let ice = Vec::from_iter(film(&sandbox, &format!("{run} {timed}")).into_iter().map(mean));
        assert_eq!(ice.len(), 30);
        assert_eq!(sandbox.summary(&format!("{run} {timed} --background black"))["frames"], 30);
        assert!(ice[..5] == [0.0; 5] && ice[5] > 0.5 && ice[29] == 0.0, "{look}: {ice:?}");
        assert!(ice[5..15].is_sorted_by(|a, b| a < b), "{look}: {ice:?}");
        assert!(ice[15..20].iter().all(|held| (held / ice[14] - 1.0).abs() < 0.02));
        assert!(ice[19..26].is_sorted_by(|a, b| a > b), "{look}: {ice:?}");
        assert_eq!(decode::gif(&sandbox.read("a.gif")).hundredths(), 300);

        assert_eq!(film(&plain, &format!("{run} --duration 1 --fps 10")).len(), 10);
        assert!(
            ["a.csv", "m/arrival.png"].map(|name| sandbox.read(name) == plain.read(name))
                == [true; 2]
        );
        assert!(decode::png(&sandbox.read("a.png")) == decode::png(&plain.read("a.png")));
    }
}

#[test]
fn what_cannot_apply_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (flags, mentions) in [
        ("--look glass --melt 0", ["--melt 0", "no frame"]),
        ("--look glass --delay -1", ["--delay -1", "at least 0"]),
        ("--look glass --delay 1 --from 5", ["--delay", "--from"]),
        ("--melt 1", ["--melt", "--look glass"]),
        ("--look crystal --clear 9,9,9,9", ["--clear", "--look glass"]),
        ("--look glass --clear 200,9,9,9", ["--clear", "in the picture"]),
        ("--look glass --clear-text a --ice-text b", ["--clear-text", "--ice-text"]),
        ("--look glass --clear-text ' '", ["--clear-text", "draws nothing"]),
    ] {
        sandbox.assert_refuses(&format!("{flags} -o a.gif"), 2, &mentions);
    }
}

#[test]
fn a_thaw_is_no_rewind_and_each_frame_depends_on_its_time_alone() {
    let run = format!("{GLASS} --ice edges --duration 2 --hold 0 --melt 2");
    let frames = film(&Sandbox::new(), &format!("{run} --fps 10"));
    let (growth, thaw) = frames.split_at(20);
    assert!(growth[1..].iter().all(|frame| correlation(frame, &thaw[7]) < 0.85));
    let coarse = film(&Sandbox::new(), &format!("{run} --fps 2.5 --threads 3 --simd baseline"));
    assert!(coarse[5..].iter().eq(thaw.iter().skip(3).step_by(4)));
}

#[test]
fn a_title_spreads_through_its_shape_and_stays_only_in_a_loop_with_no_delay() {
    let sandbox = Sandbox::new();
    sandbox.write("logo.svg", LOGO);
    for look in ["glass", "crystal"] {
        for title in ["--ice-text Hi", "--ice-image logo.svg"] {
            let run = format!("--look {look} {RUN} {title} --until 20% --hold 0 --duration 1");
            let looped = film(&sandbox, &format!("{run} --loop"));
            assert!(looped[0] == looped[looped.len() - 1], "{run}");
            let shape = Vec::from_iter((0..looped[0].len()).filter(|&at| looped[0][at] > 80.0));
            assert!(shape.len() > 500);

            let frames = film(&sandbox, &format!("{run} --delay 0 --loop"));
            assert!(
                frames[0] == frames[frames.len() - 1] && mean(frames[0].clone()) == 0.0,
                "{run}"
            );
            let is_half_frozen = |frame: &Vec<f64>| {
                let shares = shape.iter().map(|&at| frame[at] / looped[0][at]);
                let [bare, whole] = [0.0..0.1, 0.7..9.0]
                    .map(|range| shares.clone().filter(|share| range.contains(share)).count());
                bare.min(whole) > shape.len() / 6
            };
            assert!(frames[..10].iter().any(is_half_frozen), "{run}");
        }
    }
}

#[test]
fn a_hold_glints_in_a_sequence_and_ends_as_it_began() {
    let frames =
        film(&Sandbox::new(), &format!("{GLASS} --delay 0 --duration 0.2 --hold 2 --fps 5"));
    assert!(frames[1] == frames[11] && frames[2..10].windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn an_oval_and_a_matte_are_clear_and_the_history_is_the_same() {
    let (sandbox, run) =
        (Sandbox::new(), format!("{GLASS} --ice edges --wrap off --background black"));
    let whole = still(&sandbox, &run);
    let cleared = still(&sandbox, &format!("{run} --clear 25,10,50,80 --maps m"));
    let reach =
        |x: u32, y: u32| ((f64::from(x) - 128.0) / 64.0).hypot((f64::from(y) - 72.0) / 57.6);
    let heights = image::load_from_memory(&sandbox.read("m/height.png")).unwrap().to_rgba8();
    assert_eq!(
        [&cleared, &heights].map(|picture| mean_where(picture, |x, y| reach(x, y) < 0.66)),
        [0.0; 2]
    );
    let [before, after] =
        [&whole, &cleared].map(|picture| mean_where(picture, |x, y| reach(x, y) > 1.3));
    assert!(after > 0.85 * before);
    assert_eq!(sandbox.last_grid(&format!("{run} --clear 25,10,50,80")), sandbox.last_grid(&run));

    let level = |x: u32| [255, 128, 0][x as usize / 30];
    GrayImage::from_fn(90, 50, |x, _| Luma([level(x)])).save(sandbox.path("white.png")).unwrap();
    RgbaImage::from_fn(90, 50, |x, _| Rgba([0, 0, 0, level(x)]))
        .save(sandbox.path("opaque.png"))
        .unwrap();
    for matte in ["white.png", "opaque.png"] {
        let picture = still(&sandbox, &format!("{run} --clear-image {matte}"));
        let [white, grey, black] = [0..75, 95..160, 180..256].map(|columns| {
            let [now, before] =
                [&picture, &whole].map(|picture| mean_where(picture, |x, _| columns.contains(&x)));
            now / before
        });
        assert!(
            white == 0.0 && (0.2..0.9).contains(&grey) && black > 0.98,
            "{matte}: {white} {grey} {black}"
        );
    }
}

#[test]
fn clear_lettering_stands_out_on_any_scene() {
    let (sandbox, place) = (Sandbox::new(), "--text-box 15,20,70,60");
    let shape = still(
        &sandbox,
        &format!("--look crystal {RUN} --ice-text Hi {place} --ticks 0 --background black"),
    );
    let is_letter =
        |x: u32, y: u32| shape.get_pixel_checked(x, y).is_some_and(|pixel| pixel[1] > 128);
    let is_beside =
        |x: u32, y: u32| !is_letter(x, y) && !is_letter(x + 2, y) && is_letter(x + 5, y);
    for title in ["--clear-text Hi", "--ice-text Hi --ice-color transparent --until 40%"] {
        for scene in ["black", "#777", "#aaa", "#ccc", "white"] {
            let picture =
                still(&sandbox, &format!("{GLASS} {title} {place} --background '{scene}'"));
            let contrast = mean_where(&picture, is_letter) - mean_where(&picture, is_beside);
            assert!(contrast.abs() > 25.0, "{title} on {scene}: {contrast}");
        }
    }
}

#[test]
fn the_sill_leads_and_a_window_does_not_wrap() {
    let (sandbox, run) = (Sandbox::new(), format!("{GLASS} --background black"));
    let picture = still(
        &sandbox,
        "--look glass --seed 2 --resolution 256x144 --background black --ice edges --until 30%",
    );
    assert!(mean_where(&picture, |_, y| y >= 72) > 1.3 * mean_where(&picture, |_, y| y < 72));
    for start in
        ["--ice-text Winter --text-box 10,75,80,20 --until 20%", "--ice 64,68 --until edge"]
    {
        let top =
            |wrap| mean_where(&still(&sandbox, &format!("{run} {start} {wrap}")), |_, y| y < 20);
        assert!(top("") == 0.0 && top("--wrap on") > 2.0, "{start}");
    }
}

#[test]
fn the_thickest_pane_hides_what_is_behind_it() {
    let sandbox = Sandbox::new();
    let [dark, bright] = ["#222", "#ddd"].map(|scene| {
        greens(&still(
            &sandbox,
            &format!("{GLASS} --ice edges --thickness 400 --background '{scene}'"),
        ))
    });
    assert!(mean(dark.iter().zip(bright).map(|(dark, bright)| (dark - bright).abs())) < 12.0);
}

#[test]
fn the_growth_takes_nine_tenths_of_the_arrival_map_wherever_it_stops() {
    let sandbox = Sandbox::new();
    for until in ["40%", "70%", "100%"] {
        sandbox.run(&format!("{GLASS} --until {until} --maps m"));
        let [arrival, height] = ["m/arrival.png", "m/height.png"]
            .map(|name| image::load_from_memory(&sandbox.read(name)).unwrap().to_luma16());
        let ice = arrival.iter().zip(height.iter()).filter(|(_, height)| **height > 0);
        let last = ice.map(|(&arrival, _)| f64::from(arrival) / 65535.0).fold(0.0, f64::max);
        assert!((0.8..=0.9).contains(&last), "{until}: {last}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg"]
fn footage_plays_on_untouched_before_and_after() {
    use crate::footage::{frame_numbers, with_clip};
    let sandbox = with_clip("25");
    let run = "--look glass --seed 1 --size 96x54 --ice edges --until 15% --backdrop clip.mp4";
    let said = sandbox
        .run(&format!("{run} --delay 0.2 --duration 0.2 --hold 0.08 --melt 0.2 -q -o a.mp4 -o f/"))
        .stderr;
    assert_eq!((said, frame_numbers(&sandbox, "a.mp4")), (String::new(), Vec::from_iter(0..24)));
    let is_bare = |frame: usize| {
        let picture = decode::png(&sandbox.read(&format!("f/frame_{frame:06}.png")));
        picture.pixels().all(|pixel| *pixel == picture[(0, 0)])
    };
    assert!((0..5).chain(16..24).all(is_bare) && !(5..14).any(is_bare));
    sandbox.assert_refuses(
        &format!("{run} --delay 0.8 --melt 0.2 -o b.mp4"),
        2,
        &["--delay", "0.96 s"],
    );
}

#[test]
fn a_clear_part_that_does_nothing_or_everything_gets_a_warning() {
    let sandbox = Sandbox::new();
    for (grey, mention) in [(0, "nothing"), (255, "everything")] {
        GrayImage::from_pixel(9, 9, Luma([grey])).save(sandbox.path("matte.png")).unwrap();
        let said =
            sandbox.run(&format!("{GLASS} --ticks 0 --clear-image matte.png -o a.png")).stderr;
        assert!(said.contains(&format!("matte.png keeps {mention} clear")), "{said}");
    }
}
