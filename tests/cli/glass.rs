//! The glass look and its maps. Whether it looks real is for the eye.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage, RgbaImage};

use crate::decode::{self, correlation, greens, places, rows};
use crate::sandbox::Sandbox;

const RUN: &str = "--size 160x90 --vapor 24 --seed 2";
const GLASS: &str = "--look glass --size 160x90 --vapor 24 --seed 2";

fn still(sandbox: &Sandbox, flags: &str) -> RgbaImage {
    sandbox.run(&format!("{GLASS} {flags} -o a.png"));
    decode::png(&sandbox.read("a.png"))
}

fn part(picture: &RgbaImage, [left, top, width, height]: [u32; 4]) -> RgbaImage {
    imageops::crop_imm(picture, left, top, width, height).to_image()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn deviation(values: &[f64]) -> f64 {
    let middle = mean(values);
    mean(&Vec::from_iter(values.iter().map(|value| (value - middle).powi(2)))).sqrt()
}

#[test]
fn its_defaults_are_pinned_and_its_history_is_that_of_the_cells() {
    let sandbox = Sandbox::new();
    let told = sandbox.summary("--look glass --ticks 0 -o a.png");
    let sizes = ["width", "height", "picture_width", "picture_height", "vapor"];
    assert_eq!(sizes.map(|key| &told[key]), [512, 288, 800, 450, (512 * 288 - 1) * 22 / 100]);
    for (picture, width) in [("720p", 512), ("4k", 512), ("500x500", 384)] {
        assert_eq!(
            sandbox.summary(&format!("--look glass --resolution {picture} --ticks 0"))["width"],
            width
        );
    }
    assert_eq!(sandbox.last_grid(&format!("{GLASS} --scale 1 -o a.png")), sandbox.last_grid(RUN));
}

#[test]
fn every_resolution_shows_the_same_frost_and_it_tiles() {
    let sandbox = Sandbox::new();
    let [small, large] = ["160x90", "800x450"]
        .map(|size| still(&sandbox, &format!("--background black --resolution {size}")));
    let thumbnail = |picture| greens(&imageops::resize(picture, 80, 45, FilterType::Triangle));
    assert!(correlation(&thumbnail(&small), &thumbnail(&large)) > 0.9);
    let line = |area| greens(&part(&large, area));
    assert!(correlation(&line([0, 0, 800, 1]), &line([0, 449, 800, 1])) > 0.6);
    assert!(correlation(&line([0, 0, 1, 450]), &line([799, 0, 1, 450])) > 0.6);
}

#[test]
fn a_frame_depends_on_its_tick_alone() {
    let sandbox = Sandbox::new();
    let run = format!("{GLASS} --scale 2 --ice edges --ice-text I");
    sandbox.run(&format!("{run} --every 2 --threads 3 -o fine/"));
    sandbox.run(&format!("{run} --from 40 --every 10000 --threads 1 --simd baseline -o late/"));
    let frame = |name| decode::png(&sandbox.read(name));
    assert!(frame("fine/frame_000020.png") == frame("late/frame_000000.png"));
    assert!(frame("fine/frame_000020.png") != frame("fine/frame_000019.png"));
}

#[test]
fn ice_blurs_a_backdrop_whose_colour_shows_through_and_the_rest_is_untouched() {
    let sandbox = Sandbox::new();
    let checks = |x: u32, y: u32| 60 * ((x / 2 + y / 2) % 2) as u8;
    let scene = RgbImage::from_fn(480, 270, |x, y| {
        Rgb(if x < 240 { [150, 30, 20] } else { [20, 130, 30] }.map(|value| value + checks(x, y)))
    });
    scene.save(sandbox.path("scene.png")).unwrap();
    let (picture, scene) = (
        still(&sandbox, "--backdrop scene.png --ice edges --until 25%"),
        decode::png(&sandbox.read("scene.png")),
    );
    assert!(part(&picture, [200, 125, 80, 20]) == part(&scene, [200, 125, 80, 20]));
    for (area, sign) in [([30, 256, 150, 12], 1.0), ([300, 256, 150, 12], -1.0)] {
        let ice = part(&picture, area);
        assert!(correlation(&greens(&ice), &greens(&part(&scene, area))) < 0.3);
        assert!(
            sign * mean(&Vec::from_iter(
                ice.pixels().map(|pixel| f64::from(pixel[0]) - f64::from(pixel[1]))
            )) > 15.0
        );
    }
}

#[test]
fn it_shows_on_black_and_on_white_and_takes_a_tint() {
    let sandbox = Sandbox::new();
    for background in ["black", "white"] {
        assert!(
            deviation(&greens(&still(&sandbox, &format!("--scale 3 --background {background}"))))
                > 12.0,
            "{background}"
        );
    }
    let red = still(&sandbox, "--scale 1 --background black --colors red");
    assert!(red.pixels().all(|pixel| pixel[0] >= pixel[1] && pixel[0] >= pixel[2]));
    assert!(red.pixels().any(|pixel| pixel[0] - pixel[1] > 100));
    let oldest =
        still(&sandbox, "--scale 1 --background black --colors red,blue,blue,blue,blue,blue");
    assert!(oldest.pixels().any(|pixel| pixel[0].saturating_sub(pixel[2]) > 40));
}

#[test]
fn on_clear_film_it_is_pale_or_blue_with_soft_alpha() {
    let picture = still(&Sandbox::new(), "--scale 3 --until 15% --background transparent");
    let share = |test: fn(&[u8; 4]) -> bool| {
        picture.pixels().filter(|pixel| test(&pixel.0)).count() as f64 / (480.0 * 270.0)
    };
    assert!(picture[(0, 0)][3] == 0 && share(|pixel| pixel[3] > 200) > 0.0);
    assert!(share(|pixel| (30..200).contains(&pixel[3])) > 0.05);
    assert!(share(|pixel| pixel[3] > 60 && pixel[1] < 150 && pixel[2] < pixel[0] + 40) == 0.0);
}

#[test]
fn lettering_stands_out_from_the_frost_and_a_logo_keeps_its_colours() {
    let sandbox = Sandbox::new();
    let letters =
        places(&rows(&sandbox.last_grid(&format!("{RUN} --ice-text Hi --ticks 0"))), b'*');
    for (background, sign) in [("black", 1.0), ("white", -1.0)] {
        let picture =
            still(&sandbox, &format!("--ice-text Hi --scale 1 --background {background}"));
        let inside = Vec::from_iter(
            letters.iter().map(|&(x, y)| f64::from(picture[(x as u32, y as u32)][1])),
        );
        assert!(
            sign * (mean(&inside) - mean(&greens(&picture))) > 30.0 && deviation(&inside) > 8.0,
            "{background}"
        );
    }
    let logo = RgbImage::from_fn(60, 60, |x, y| {
        Rgb(if x.abs_diff(30).max(y.abs_diff(30)) < 20 { [230, 90, 20] } else { [255; 3] })
    });
    logo.save(sandbox.path("logo.png")).unwrap();
    let picture = still(&sandbox, "--ice-image logo.png --scale 2");
    let [middle, edge] =
        [[150, 80, 20, 20], [108, 60, 5, 60]].map(|area| mean(&greens(&part(&picture, area))));
    assert_eq!([middle, edge], [90.0; 2]);
}

#[test]
fn pale_lettering_stands_out_from_a_scene_that_is_as_pale() {
    let sandbox = Sandbox::new();
    let grid = rows(&sandbox.last_grid(&format!("{RUN} --ice-text Hi --ticks 0")));
    let letters = places(&grid, b'*');
    let beside = letters.iter().flat_map(|&(x, y)| [(x - 2, y), (x + 2, y)]);
    let beside = Vec::from_iter(beside.filter(|place| !letters.contains(place)));
    let scene = RgbImage::from_fn(160, 90, |x, _| Rgb([if x < 120 { 170 } else { 0 }; 3]));
    scene.save(sandbox.path("scene.png")).unwrap();
    for end in ["--ticks 0", "--until 90%"] {
        let picture =
            still(&sandbox, &format!("--ice-text Hi --scale 1 --backdrop scene.png {end}"));
        let green = |&(x, y): &(usize, usize)| f64::from(picture[(x as u32, y as u32)][1]);
        let [inside, outside] = [&letters, &beside].map(|places| {
            mean(&Vec::from_iter(places.iter().filter(|&&(x, _)| x < 110).map(green)))
        });
        assert!(inside - outside > 40.0, "{end}: {inside} beside {outside}");
    }
}

#[test]
fn a_title_at_one_edge_does_not_shade_the_other_unless_the_pane_wraps() {
    let sandbox = Sandbox::new();
    let title = "--ice-text Hello --text-box 5,80,50,20 --background '#c8c8c8' --scale 1 --ticks 0";
    for (wrap, is_untouched) in [("off", true), ("on", false)] {
        let top = part(&still(&sandbox, &format!("{title} --wrap {wrap}")), [0, 0, 160, 8]);
        assert_eq!(greens(&top).iter().all(|&green| green == 200.0), is_untouched, "{wrap}");
    }
}

#[test]
fn odd_grids_and_pictures_are_drawn() {
    let sandbox = Sandbox::new();
    for flags in [
        "--size 2x2",
        "--size 2x600 --resolution 300x1",
        "--size 600x2 --vapor 100",
        "--size 40x40 --vapor 0",
        "--size 900x900 --resolution 1x1 --ticks 50",
    ] {
        sandbox.run(&format!("--look glass --seed 1 {flags} --duration 0.1 -o a.gif --maps m"));
        assert_eq!(decode::gif(&sandbox.read("a.gif")).pictures.len(), 3, "{flags}");
    }
}

#[test]
fn the_maps_follow_the_film_in_any_look() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{GLASS} --scale 3 --background black --duration 1 --maps m -o %d.png"));
    sandbox.run(&format!("{RUN} --scale 3 --maps n"));
    let [arrival, height] = ["arrival", "height"].map(|name| {
        let bytes = sandbox.read(&format!("m/{name}.png"));
        assert!(bytes == sandbox.read(&format!("n/{name}.png")));
        let image::DynamicImage::ImageLuma16(map) = image::load_from_memory(&bytes).unwrap() else {
            panic!("{name} is not 16-bit grey")
        };
        Vec::from_iter(map.iter().map(|&level| f64::from(level)))
    });
    assert!(arrival.contains(&65535.0) && height.contains(&0.0));

    let film = Vec::from_iter(
        (0..25).map(|frame| greens(&decode::png(&sandbox.read(&format!("{frame}.png"))))),
    );
    let lit = (0..arrival.len()).filter(|&at| height[at] > 0.0 && film[24][at] > 60.0);
    let seen =
        |at: usize| film.iter().position(|frame| frame[at] >= 0.6 * film[24][at]).unwrap() as f64;
    let (told, seen): (Vec<_>, Vec<_>) = lit.map(|at| (arrival[at], seen(at))).unzip();
    assert!(correlation(&told, &seen) > 0.9);

    // Red is right and green is up, so each rises where the height falls that way.
    let normal = decode::png(&sandbox.read("m/normal.png"));
    let inner = 480..height.len() - 480;
    for (channel, before, after) in [(0, -1, 1), (1, 480, -480)] {
        let falls = inner.clone().map(|at| {
            height[at.wrapping_add_signed(before)] - height[at.wrapping_add_signed(after)]
        });
        let parts = inner.clone().map(|at| f64::from(normal.as_raw()[4 * at + channel]));
        assert!(correlation(&Vec::from_iter(falls), &Vec::from_iter(parts)) > 0.6);
    }
    assert!(!sandbox.run("remake 0.png").stdout.contains("maps"));
    sandbox.assert_refuses("life --maps m", 2, &["--maps", "frost"]);
}

#[test]
fn less_frost_or_a_clear_part_elsewhere_leaves_the_same_fronds() {
    let sandbox = Sandbox::new();
    let [less, more, cleared] = ["--until 35%", "--until 50%", "--until 50% --clear 42,35,16,30"].map(|flags| {
        sandbox.run(&format!("--look glass --seed 9 --size 256x144 --scale 1 --background black --ice edges {flags} -o a.png"));
        decode::png(&sandbox.read("a.png"))
    });
    // Of the brightest ice along the sill, the share that is bright in the other too.
    let kept = |one: &image::RgbaImage, other: &image::RgbaImage| {
        let bright = Vec::from_iter(
            one.pixels().zip(other.pixels()).skip(256 * 114).filter(|(one, _)| one[1] > 150),
        );
        assert!(bright.len() > 100);
        bright.iter().filter(|(_, other)| other[1] > 130).count() as f64 / bright.len() as f64
    };
    assert!(kept(&less, &more) > 0.9 && kept(&more, &cleared) > 0.9);
}
