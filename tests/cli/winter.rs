//! Snowflakes, the chill, the colour of ice, and titles that can be read.

use image::RgbaImage;

use crate::decode;
use crate::directing::still;
use crate::sandbox::Sandbox;

fn save(sandbox: &Sandbox, name: &str, color: impl Fn(u32, u32) -> [u8; 4]) {
    RgbaImage::from_fn(240, 136, |x, y| color(x, y).into()).save(sandbox.path(name)).unwrap();
}

/// As WCAG has it, with the 0.05 that it adds for a contrast.
fn lightness(pixel: &image::Rgba<u8>) -> f64 {
    let light = |at: usize| (f64::from(pixel[at]) / 255.0).powf(2.2);
    0.05 + 0.2126 * light(0) + 0.7152 * light(1) + 0.0722 * light(2)
}

/// The mean of the tenth of the pixels that are lowest by this key.
fn mean_of_lowest(picture: &RgbaImage, key: fn(&[u8; 4]) -> u8) -> [usize; 3] {
    let mut pixels = picture.as_chunks::<4>().0.to_vec();
    pixels.sort_by_key(key);
    pixels.truncate(pixels.len() / 10);
    [0, 1, 2]
        .map(|at| pixels.iter().map(|pixel| usize::from(pixel[at])).sum::<usize>() / pixels.len())
}

#[test]
fn ice_is_white_to_blue_over_orange_and_has_blue_shadows_on_white() {
    let (sandbox, pane) =
        (Sandbox::new(), "--look glass --seed 2 --size 120x68 --scale 2 --ice edges");
    let [red, _, blue] =
        mean_of_lowest(&still(&sandbox, &format!("{pane} --background '#c85a28'")), |pixel| {
            !pixel[1]
        });
    assert!(blue > red, "{red} {blue}");
    let [red, _, blue] =
        mean_of_lowest(&still(&sandbox, &format!("{pane} --background white")), |pixel| pixel[0]);
    assert!(red < 215 && blue > red + 20, "{red} {blue}");
}

#[test]
fn a_logo_keeps_its_colour_and_stands_out_on_any_scene() {
    let sandbox = Sandbox::new();
    for color in [[255; 4], [20, 33, 61, 255]] {
        save(&sandbox, "bar.png", |x, y| {
            if (20..220).contains(&x) && (60..70).contains(&y) { color } else { [0; 4] }
        });
        for scene in ["glass", "glass --background white", "crystal", "crystal --background white"]
        {
            let picture = still(
                &sandbox,
                &format!(
                    "--look {scene} --seed 1 --size 240x136 --scale 1 --ice-image bar.png --until 40%"
                ),
            );
            for x in 45..195 {
                assert_eq!(picture[(x, 68)].0, color, "{scene}");
                let ratio = lightness(&picture[(x, 68)]) / lightness(&picture[(x, 73)]);
                assert!(ratio.max(ratio.recip()) > 3.0, "{color:?} in {scene}: {ratio}");
            }
        }
    }
}

#[test]
fn titles_lay_themselves_out_except_in_an_older_recipe() {
    let sandbox = Sandbox::new();
    save(&sandbox, "logo.png", |x, y| [0, 0, 0, if x % 239 > 0 && y % 135 > 0 { 255 } else { 0 }]);
    let bands = |flags: &str| {
        sandbox.run(&format!("{flags} -o a.txt"));
        let rows = Vec::from_iter(sandbox.text("a.txt").lines().map(|row| row.contains('*')));
        rows.windows(2).filter(|pair| pair == &[false, true]).count()
    };
    for (title, now, before) in [
        ("--ice-text 'HOW THE FROST CAME'", 4, 1),
        ("--ice-text 'HOW\u{A0}THE\u{A0}FROST\u{A0}CAME'", 1, 1),
        ("--ice-text 'OH ME'", 2, 1),
        ("--ice-text HE --ice-image logo.png", 2, 1),
        ("--ice-text HE --ice-image logo.png --image-box middle", 1, 1),
    ] {
        let run = format!("--size 180x400 --seed 1 --ticks 0 {title}");
        crate::remake::write_recipe(&sandbox, &format!("simfrost-render {run}"));
        assert_eq!((bands(&run), bands("remake film.gif")), (now, before), "{title}");
    }
    let run = "--look glass --size 180x400 --seed 1 --ticks 0 --ice-image logo.png --clear-text HE";
    crate::remake::write_recipe(&sandbox, &format!("simfrost-render {run}"));
    let is_in_the_middle = |flags| sandbox.last_grid(flags).lines().nth(230).unwrap().contains('*');
    assert_eq!([run, "remake film.gif"].map(is_in_the_middle), [false, true]);
    for look in ["cells", "crystal", "glass"] {
        let flags = format!(
            "--look {look} --size 64 --seed 1 --ticks 0 --ice edges --ice-text H --ice-color red --background black"
        );
        let picture = still(&sandbox, &format!("{flags} --scale 2"));
        let is_red = |x, y| picture[(x, y)][0] > picture[(x, y)][2].saturating_add(60);
        assert!(is_red(64, 63) && !(0..128).any(|x| is_red(x, 0)), "{look}");
    }
}

#[test]
fn ice_shows_on_the_first_frame_after_a_delay() {
    let sandbox = Sandbox::new();
    for look in ["glass --ice edges", "crystal", "glass --ice-text H", "crystal --ice-text H"] {
        sandbox.run(&format!("--look {look} --size 96x54 --scale 2 --seed 1 --background black --delay 0.08 --duration 4 -o f/"));
        let lit = |frame| {
            decode::png(&sandbox.read(&format!("f/frame_00000{frame}.png")))
                .pixels()
                .filter(|pixel| pixel[2] > 60)
                .count()
        };
        assert!(lit(1) == 0 && lit(2) > 20, "{look}: {}", lit(2));
    }
}

#[test]
fn a_snowflake_has_six_like_arms_in_one_piece_and_only_draws() {
    let sandbox = Sandbox::new();
    for (seed, look) in (1..=6).zip(["crystal", "glass"].into_iter().cycle()) {
        let picture = still(
            &sandbox,
            &format!(
                "--snowflake --look {look} --seed {seed} --resolution 300x240 --background transparent"
            ),
        );
        let mut ice = Vec::from_iter(
            picture
                .enumerate_pixels()
                .filter(|pixel| pixel.2[3] > 120)
                .map(|(x, y, _)| (f64::from(x) - 149.5, f64::from(y) - 119.5)),
        );
        let (sin, cos) = 60f64.to_radians().sin_cos();
        let is_near_ice = |(x, y): (f64, f64)| {
            (0..9).any(|at| {
                picture[((x + 149.0) as u32 + at % 3, (y + 119.0) as u32 + at / 3)][3] > 60
            })
        };
        assert!(
            ice.iter().all(|&(x, y)| is_near_ice((-x, y))
                && is_near_ice((x * cos - y * sin, x * sin + y * cos))),
            "{look}"
        );
        let (x, y) = ice[0];
        assert!(x.abs() < 4.0 && (-116.0..-98.0).contains(&y), "{look}: its top is at {x}, {y}");

        let mut piece = vec![ice.swap_remove(0)];
        while let Some((x, y)) = piece.pop() {
            piece.extend(
                ice.extract_if(.., |other| (other.0 - x).abs().max((other.1 - y).abs()) < 2.5),
            );
        }
        assert!(ice.is_empty(), "{look}: {ice:?} is loose");
    }
    let run = "--size 64 --vapor 14 --until edge --seed 3";
    sandbox.run(&format!("{run} -o plain.csv"));
    sandbox.run(&format!("{run} --snowflake -o flake.csv -o a.svg --maps maps"));
    assert!(sandbox.read("plain.csv") == sandbox.read("flake.csv"));
    for small in ["--ticks 0", "--size 2", "--vapor 0", "--size 4x40 --resolution 3x90"] {
        sandbox.run(&format!(
            "--snowflake --seed 1 {small} --look glass --duration 0.1 --melt 0.1 -o a.gif -o a.svg"
        ));
    }
    for other in ["--look cells", "--ice edges", "--ice-text A"] {
        sandbox.assert_refuses(&format!("--snowflake {other} -o b.png"), 2, &["--snowflake"]);
    }
}

#[test]
fn a_chill_softens_and_cools_the_scene_but_not_a_clear_part() {
    let sandbox = Sandbox::new();
    save(&sandbox, "scene.png", |x, y| {
        if (x / 2 + y / 2) % 2 == 0 { [230, 150, 60, 255] } else { [120, 60, 20, 255] }
    });
    let (scene, run) = (
        decode::png(&sandbox.read("scene.png")),
        "--backdrop scene.png --size 240x136 --seed 2 --until 15% --chill 100",
    );
    sandbox.run(&format!("{run} --delay 0 --duration 0.2 --hold 0 --melt 0.2 -o %d.png -o a.png"));
    let frame = |name: &str| decode::png(&sandbox.read(name));
    assert!(frame("0.png") == scene && frame("9.png") == scene && frame("4.png") == frame("a.png"));
    let [one, other] = [120, 122].map(|x| frame("a.png")[(x, 60)].0);
    assert!(one[0].abs_diff(other[0]) < 12 && one[2] > 65 && one[0] < 165, "{one:?} {other:?}");
    assert_eq!(still(&sandbox, &format!("{run} --clear 30,20,40,60"))[(120, 60)], scene[(120, 60)]);
    sandbox.assert_refuses("--look crystal --chill 50 -o b.png", 2, &["--chill", "glass"]);
}

#[test]
fn a_wide_picture_crops_the_themes_scene_and_does_not_stretch_it() {
    let sandbox = Sandbox::new();
    let bare = |height: u32| {
        still(
            &sandbox,
            &format!("--snowflake --look glass --seed 1 --ticks 0 --resolution 240x{height}"),
        )
    };
    let (square, wide) = (bare(240), bare(80));
    for (x, y, pixel) in wide.enumerate_pixels().filter(|&(x, ..)| x.abs_diff(120) > 20) {
        assert!(pixel[2].abs_diff(square[(x, y + 80)][2]) < 5, "{x},{y}");
    }
}
