//! Life's camera, and the counter.

use image::RgbaImage;

use crate::decode::{self, csv};
use crate::sandbox::{Sandbox, project_file};

fn film(sandbox: &Sandbox, flags: &str) -> Vec<RgbaImage> {
    let frames = sandbox.summary(&format!("life {flags} --theme classic -o %d.png"))["frames"]
        .as_u64()
        .unwrap();
    (0..frames).map(|frame| decode::png(&sandbox.read(&format!("{frame}.png")))).collect()
}

/// In linear light, near enough.
fn light(picture: &RgbaImage) -> f64 {
    picture.pixels().map(|pixel| (f64::from(pixel[1]) / 255.0).powf(2.2)).sum()
}

#[test]
fn the_view_is_where_it_is_aimed_however_far_out() {
    let sandbox = Sandbox::new();
    for x in [100i64, -1 << 59] {
        sandbox.write("block.rle", format!("#CXRLE Pos={x},-50\nx = 2, y = 2\n2o$2o!"));
        let picture = &film(
            &sandbox,
            &format!("--pattern block.rle --ticks 0 --view {x},-49.5,10 --resolution 100x60"),
        )[0];
        assert!(picture.enumerate_pixels().all(|(x, y, pixel)| pixel[1]
            == 255 * u8::from((50..70).contains(&x) && (25..45).contains(&y))));
        assert_eq!(sandbox.summary("life --pattern block.rle --ticks 0")["left"], x);
    }
    assert!(
        sandbox
            .run("life --pattern block.rle --ticks 0 --view 0,0,10 -o a.png")
            .stderr
            .contains("no live cell")
    );
    assert_eq!(sandbox.run("life --pattern diehard --view fit -q -o a.png").stderr, "");
    for flags in [
        "--view 1,2",
        "--view 0,0,0",
        "--view fit --scale 2",
        "--view fit --view fit --view fit",
        "--accelerate --ticks 99",
    ] {
        sandbox.assert_refuses(
            &format!("life {flags} -o b.png"),
            2,
            &[flags.split(' ').next().unwrap()],
        );
    }
}

#[test]
fn a_zoom_changes_by_a_constant_factor_and_keeps_its_cells_in_sight() {
    let sandbox = Sandbox::new();
    let zoom = |to: &str| {
        film(
            &sandbox,
            &format!(
                "--pattern xs4_33 --ticks 9 --duration 4 --view 1,1,4 --view 1,1,{to} --resolution 200x200"
            ),
        )
    };
    let sides = Vec::from_iter(zoom("40").iter().map(|picture| light(picture).sqrt()));
    assert!((sides[0] - 100.0).abs() < 1.0 && (sides[59] - 10.0).abs() < 0.3);
    let factors = Vec::from_iter(sides.windows(2).map(|pair| pair[0] / pair[1]));
    assert!(
        factors[0] < 1.01 && factors[10..49].iter().all(|factor| (factor - 1.047).abs() < 0.006),
        "{factors:?}"
    );
    assert!(zoom("2e18").iter().all(|picture| picture.pixels().any(|pixel| pixel[1] > 150)));
}

#[test]
fn an_even_field_has_no_jump_in_brightness_and_no_moire() {
    let sandbox = Sandbox::new();
    let doublings = String::from_iter((1..=24).map(|n| format!("{} {n} {n} {n} {n}\n", n + 3)));
    sandbox.write("a.mc", format!("[M2]\n**..**$**..**$$$**..**$**..**$\n{doublings}"));
    let frames = film(
        &sandbox,
        "--pattern a.mc --ticks 0 --duration 8 --view 3,5,50 --view 3,5,500000 --resolution 97x61",
    );
    assert!(frames.windows(2).all(|pair| (light(&pair[0]) / light(&pair[1]) - 1.0).abs() < 0.12));
    for picture in &frames[55..] {
        let greens = picture.pixels().map(|pixel| pixel[1]);
        assert!(greens.clone().max().unwrap() - greens.min().unwrap() <= 6);
    }
}

#[test]
fn fit_follows_an_accelerating_gun_and_never_crops_it() {
    let (sandbox, gun) = (Sandbox::new(), project_file("samples/patterns/gun.rle"));
    let frames = film(
        &sandbox,
        &format!(
            "--pattern '{}' --ticks 1000000 --duration 4 --accelerate --view fit --resolution 160x120 --stats a.csv",
            gun.display()
        ),
    );
    let ticks = Vec::from_iter(csv(&sandbox.text("a.csv")).into_iter().map(|row| row[0]));
    assert_eq!([ticks[0], ticks[1], ticks[59]], [0.0, 1.0, 1e6]);
    assert!(
        ticks[30..]
            .windows(3)
            .all(|three| ((three[2] - three[1]) / (three[1] - three[0]) - 1.233).abs() < 0.01)
    );
    for picture in frames {
        let lit = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[1] > 90);
        let (columns, rows): (Vec<_>, Vec<_>) = lit.map(|(x, y, _)| (x, y)).unzip();
        let spans = [(columns, 160), (rows, 120)]
            .map(|(all, side)| (*all.iter().min().unwrap(), *all.iter().max().unwrap(), side));
        assert!(spans.iter().all(|&(first, last, side)| first > 0 && last + 1 < side));
        assert!(spans.iter().any(|&(first, last, side)| 2 * (last - first) > side));
    }
}

#[test]
fn close_up_the_camera_has_the_colours_of_a_film_without_it() {
    let sandbox = Sandbox::new();
    let colours = |flags: &str, pitch: u32| {
        sandbox.run(&format!("life --size 60x40 --seed 1 --ticks 96 {flags} -o a.png"));
        let picture = decode::png(&sandbox.read("a.png"));
        let middle =
            |cell: u32| picture[(cell % 60 * pitch + pitch / 2, cell / 60 * pitch + pitch / 2)].0;
        Vec::from_iter((0..2400).map(middle))
    };
    for theme in ["frost", "paper", "classic --colors red,blue"] {
        let plain = colours(&format!("--theme {theme} --scale 10"), 10);
        for views in ["--view 0,0,60", "--view 9,9,40 --view 0,0,60"] {
            let aimed = colours(&format!("--theme {theme} {views} --resolution 600x400"), 10);
            assert!(aimed == plain, "{theme} {views}");
        }
    }
    let kinds = |flags, pitch| std::collections::BTreeSet::from_iter(colours(flags, pitch)).len();
    assert_eq!(kinds("--view 0,0,60 --resolution 600x400", 10), 15);
    assert_eq!(kinds("--view 0,0,60 --resolution 600x400 --every 32", 10), 2);
}

#[test]
fn action_lets_the_gliders_go() {
    let sandbox = Sandbox::new();
    let lit = |flags: &str| {
        sandbox.run(&format!("life {flags} --theme classic --resolution 320x180 -o a.png"));
        decode::png(&sandbox.read("a.png"))
    };
    let acorn = "--pattern acorn --until settled --duration 2 --accelerate";
    // Golly has the debris in 215x168 cells, which a picture 180 pixels high shows at most one each.
    for views in ["--view action", "--view 0,0,20 --view action"] {
        let pixels = light(&lit(&format!("{acorn} {views}")));
        assert!((250.0..700.0).contains(&pixels), "{views}: {pixels}");
    }
    let gun =
        |ticks: u64| lit(&format!("--pattern gun --ticks {ticks} --view action --view action"));
    assert!(light(&gun(3000)) > 1000.0);
    assert!(gun(3000) == gun(3_000_000_000), "however long the stream is");
}

#[test]
fn the_counter_is_in_a_corner_and_only_its_last_digit_changes() {
    let sandbox = Sandbox::new();
    for model in [
        "life --pattern xs4_33 --theme paper",
        "--size 64x36 --vapor 1 --hide-vapor",
        "--look crystal --vapor 0.01",
    ] {
        let [plain, one, other] = ["--ticks 11", "--ticks 11 --counter", "--ticks 18 --counter"]
            .map(|flags| {
                sandbox.run(&format!("{model} {flags} --seed 1 --resolution 640x360 -o a.png"));
                decode::png(&sandbox.read("a.png"))
            });
        let changed = |one: &RgbaImage, other: &RgbaImage| {
            Vec::from_iter(
                one.enumerate_pixels()
                    .filter(|&(x, y, pixel)| other[(x, y)] != *pixel)
                    .map(|(x, y, _)| (x, y)),
            )
        };
        assert!(changed(&plain, &one).iter().all(|&(x, y)| x > 500 && y > 300), "{model}");
        let columns = Vec::from_iter(changed(&one, &other).into_iter().map(|(x, _)| x));
        assert!(
            (4..12).contains(&(columns.iter().max().unwrap() - columns.iter().min().unwrap())),
            "{model}"
        );
    }
    sandbox.assert_refuses("--counter --json", 2, &["--counter"]);
}

#[test]
fn a_loop_with_a_camera_has_no_jump_or_is_refused() {
    let sandbox = Sandbox::new();
    std::fs::copy(project_file("samples/patterns/gun.rle"), sandbox.path("gun.rle")).unwrap();
    for view in ["200,186,50", "fit"] {
        let run = format!("--pattern gun.rle --view {view} --resolution 100x100 --loop");
        let frames = film(&sandbox, &run);
        assert!(frames.len() == 30 && light(&frames[0]) > 0.0 && frames[0] != frames[7], "{view}");
        // The step from the last frame to the first is no larger than the others.
        let changes = |at: usize| {
            let pairs = frames[at].pixels().zip(frames[(at + 1) % 30].pixels());
            pairs.filter(|(one, other)| one != other).count()
        };
        let most = (0..29).map(changes).max().unwrap();
        assert!((1..=most * 5 / 4).contains(&changes(29)), "{view}: {} of {most}", changes(29));
        // A film that starts a frame later is the same one, turned round by a frame.
        let first =
            sandbox.summary(&format!("life {run} -o a.png"))["ticks"].as_u64().unwrap() - 29;
        let later = film(&sandbox, &format!("{run} --from {}", first + 1));
        assert!(later[..29] == frames[1..] && later[29] == frames[0], "{view}");
    }
    sandbox.assert_refuses(
        "life --view fit --view 0,0,9 --loop -o b.gif",
        2,
        &["--view", "--loop"],
    );
    sandbox.assert_refuses(
        "life --pattern xq4_153 --view 0,0,9 --loop -o b.gif",
        2,
        &["--view", "spaceship"],
    );
}

#[test]
fn a_large_patterns_action_leaves_out_a_far_glider() {
    let sandbox = Sandbox::new();
    let blocks = format!("{0}${0}3$", "2o2b".repeat(60)).repeat(60);
    sandbox.write("blocks.rle", format!("{blocks}!"));
    sandbox.write("both.rle", format!("{blocks}12$260bo$261bo$259b3o!"));
    let top_row = |flags: &str| {
        sandbox.run(&format!("life --ticks 0 --theme classic --pattern {flags} -o a.png"));
        let picture = decode::png(&sandbox.read("a.png"));
        picture.enumerate_pixels().find(|pixel| pixel.2[0] > 0).map(|(x, y, _)| (x, y))
    };
    assert_eq!(top_row("both.rle --view action"), top_row("blocks.rle --view fit"));
    assert_ne!(top_row("both.rle --view fit"), top_row("blocks.rle --view fit"));
}
