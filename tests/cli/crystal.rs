//! The crystal's tree, and the pictures that are drawn from it.

use std::collections::HashMap;

use image::{Rgb, RgbImage, RgbaImage};

use crate::decode::{self, places, psnr, rows, text_frames};
use crate::sandbox::{Sandbox, require};

const SMALL: &str = "--size 96x54 --vapor 24 --seed 2";
const TREE_LOOKS: [&str; 2] = ["crystal", "glass"];
const WHITE_ON_BLACK: &str = "--look crystal --background black --colors white";

fn lit(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel[1] > 200 && pixel[3] > 0).count()
}

#[test]
fn the_tree_is_what_the_grids_show() {
    let sandbox = Sandbox::new();
    for run in [
        "--size 2x2 --vapor 100",
        "--size 30x22 --vapor 14",
        "--size 26x18 --vapor 50 --ice bottom --until 70%",
    ] {
        let frames =
            text_frames(&sandbox.run(&format!("{run} --seed 3 --every 1 -o - -o a.csv")).stdout);
        let (mut numbers, mut wanted) = (HashMap::new(), "x,y,tick,parent\n".to_owned());
        for (tick, grid) in frames {
            let (width, height, older) = (grid[0].len(), grid.len(), numbers.clone());
            // Two cells share a neighborhood if they agree once the tick's offset is taken off.
            let block = |(x, y): (usize, usize)| {
                let offset = (tick as usize + 1) % 2;
                ((x + width - offset) % width / 2, (y + height - offset) % height / 2)
            };
            for cell in places(&grid, b'*').into_iter().filter(|cell| !older.contains_key(cell)) {
                let near = older.iter().filter(|(other, _)| block(**other) == block(cell));
                let parent = near.map(|(_, &number)| number).min().unwrap_or(-1);
                numbers.insert(cell, numbers.len() as i64);
                wanted += &format!("{},{},{tick},{parent}\n", cell.0, cell.1);
            }
        }
        assert_eq!(sandbox.text("a.csv"), wanted, "{run}");
    }
}

#[test]
fn branches_lie_on_the_ice_and_cover_it() {
    let sandbox = Sandbox::new();
    let grid =
        sandbox.last_grid(&format!("{WHITE_ON_BLACK} {SMALL} --until 35% --scale 10 -o a.png"));
    assert_eq!(grid, sandbox.last_grid(&format!("{SMALL} --until 35%")));
    let (ice, picture) = (places(&rows(&grid), b'*'), decode::png(&sandbox.read("a.png")));
    let bright = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[1] > 200);
    let mut bright: Vec<_> = bright.map(|(x, y, _)| (x as usize / 10, y as usize / 10)).collect();
    bright.dedup();
    let apart = |a: usize, b: usize, side: usize| a.abs_diff(b).min(side - a.abs_diff(b));
    let is_near = |cells: &[(usize, usize)], (x, y)| {
        cells.iter().any(|cell| apart(cell.0, x, 96).max(apart(cell.1, y, 54)) <= 4)
    };
    assert!(
        bright.iter().all(|&cell| is_near(&ice, cell))
            && ice.iter().all(|&cell| is_near(&bright, cell))
    );
}

#[test]
fn a_finished_picture_tiles() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{WHITE_ON_BLACK} {SMALL} --scale 12 -o a.png"));
    let picture = decode::png(&sandbox.read("a.png"));
    let (width, height) = picture.dimensions();
    let across = |a, b| {
        (0..height).map(|y| u32::from(picture[(a, y)][1].abs_diff(picture[(b, y)][1]))).sum::<u32>()
    };
    let down = |a, b| {
        (0..width).map(|x| u32::from(picture[(x, a)][1].abs_diff(picture[(x, b)][1]))).sum::<u32>()
    };
    assert!(2 * across(width - 1, 0) < 3 * across(0, 1).max(across(width - 2, width - 1)));
    assert!(2 * down(height - 1, 0) < 3 * down(0, 1).max(down(height - 2, height - 1)));
}

#[test]
fn a_picture_depends_on_its_tick_alone() {
    let sandbox = Sandbox::new();
    let run = format!("--look crystal {SMALL} --scale 5");
    sandbox.run(&format!("{run} --every 3 --threads 3 -o fine/"));
    sandbox.run(&format!("{run} --every 30 --threads 1 --simd baseline -o coarse/"));
    for frame in 1..4 {
        let names =
            [format!("fine/frame_{:06}.png", 10 * frame), format!("coarse/frame_{frame:06}.png")];
        let [fine, coarse] = names.map(|name| decode::png(&sandbox.read(&name)));
        assert!(fine == coarse && lit(&fine) > 0, "frame {frame}");
    }
}

#[test]
fn a_resolution_is_exact_with_any_size() {
    let sandbox = Sandbox::new();
    for model in ["--look crystal", "--look cells", "life"] {
        for size in ["", "--size 20x90", "--size 700x300"] {
            let told =
                sandbox.summary(&format!("{model} {size} --ticks 2 --resolution 333x201 -o a.png"));
            assert_eq!([&told["picture_width"], &told["picture_height"]], [333, 201]);
            assert_eq!(decode::png(&sandbox.read("a.png")).dimensions(), (333, 201));
        }
    }
    let grid = sandbox.last_grid("--size 20x10 --theme classic --resolution 65x41 -o a.png");
    let middle =
        image::imageops::crop_imm(&decode::png(&sandbox.read("a.png")), 2, 5, 60, 30).to_image();
    assert!(middle == decode::classic(&rows(&grid), 3));
}

#[test]
fn frost_shows_on_any_backdrop_and_leaves_the_rest_alone() {
    let sandbox = Sandbox::new();
    for level in [0, 235] {
        let photo = RgbImage::from_fn(600, 400, |x, y| Rgb([level + ((x ^ y) % 20) as u8; 3]));
        photo.save(sandbox.path("photo.png")).unwrap();
        sandbox
            .run("--look crystal --backdrop photo.png --size 240x160 --ice edges --until 25% --seed 1 -o a.png");
        let picture = decode::png(&sandbox.read("a.png"));
        assert!((250..350).all(|x| (170..230).all(|y| picture[(x, y)].0[..3] == photo[(x, y)].0)));
        let mut frosted: Vec<u8> = (0..600).map(|x| picture[(x, 8)][0]).collect();
        frosted.sort_unstable();
        assert!(frosted[590] - frosted[100] > 35, "{level}: {frosted:?}");
    }
}

#[test]
fn white_frost_on_clear_film_is_white_to_its_faintest_edge() {
    let sandbox = Sandbox::new();
    for look in ["--look crystal", "--hide-vapor --scale 1/2"] {
        let colors = "--background transparent --colors white --ice-color white";
        sandbox
            .run(&format!("{SMALL} {look} {colors} --until 35% --duration 0.4 -o a.png -o a.gif"));
        let (picture, film) =
            (decode::png(&sandbox.read("a.png")), decode::gif(&sandbox.read("a.gif")));
        assert!(picture.pixels().any(|pixel| (1..255).contains(&pixel[3])), "{look}");
        for shown in [&picture, film.last()] {
            assert!(
                shown.pixels().all(|pixel| pixel[3] == 0 || pixel.0[..3] == [255; 3]),
                "{look}"
            );
            assert!(shown[(0, 0)][3] == 0 && lit(shown) > 50, "{look}");
        }
    }
}

#[test]
fn a_gif_is_true_and_what_is_still_does_not_shimmer() {
    let sandbox = Sandbox::new();
    RgbImage::from_fn(300, 200, |x, y| Rgb([(x / 2) as u8, y as u8, 120]))
        .save(sandbox.path("sky.png"))
        .unwrap();
    for look in ["--look crystal --resolution 300x200", "--look crystal --backdrop sky.png"] {
        sandbox.run(&format!(
            "{look} --size 240x160 --seed 1 --until 10% --duration 1 -o a.gif -o %d.png"
        ));
        let film = decode::gif(&sandbox.read("a.gif"));
        assert_eq!(film.pictures.len(), 25);
        for (number, shown) in film.pictures.iter().enumerate() {
            assert!(
                psnr(shown, &decode::png(&sandbox.read(&format!("{number}.png")))) > 34.0,
                "{look}"
            );
            assert!((0..200).all(|y| shown[(3, y)] == film.pictures[0][(3, y)]), "{look}");
        }
    }
}

#[test]
fn a_melt_leaves_no_ghosts_in_a_gif_that_has_given_up_its_colours() {
    let sandbox = Sandbox::new();
    let banner =
        "--look crystal --resolution 364x46 --size 320x40 --ice edges --duration 3 --loop --seed 1";
    assert!(sandbox.run(&format!("{banner} --max-size 30KB -o a.gif")).stderr.contains("colours"));
    let film = decode::gif(&sandbox.read("a.gif"));
    assert!(film.pictures.iter().any(|picture| decode::psnr(picture, film.last()) < 25.0));
    let errors =
        film.pictures[0].iter().zip(film.last().iter()).map(|(first, last)| first.abs_diff(*last));
    assert!(errors.filter(|&error| error > 6).count() < 364 * 46 / 50);
}

#[test]
fn a_loop_melts_back_to_its_first_frame_and_stills_keep_the_growth() {
    let sandbox = Sandbox::new();
    let clear = "--background transparent";
    for look in [
        "--theme classic --scale 2",
        "--look crystal --scale 3",
        "--look glass --scale 3 --thickness 300",
        &format!("--look crystal {clear}"),
        clear,
    ] {
        let run =
            format!("{SMALL} {look} --colors white --from 9 --duration 1.6 --hold 1 --hide-vapor");
        sandbox.run(&format!("{run} -o grown.png --stats grown.csv"));
        sandbox.run(&format!("{run} --loop -o a.gif -o a.png -o %d.png --stats a.csv"));
        assert_eq!(sandbox.text("a.csv"), sandbox.text("grown.csv"));
        let still = |name: &str| decode::png(&sandbox.read(name));
        assert!(
            still("a.png") == still("grown.png") && still("74.png") == still("0.png"),
            "{look}"
        );

        let film = decode::gif(&sandbox.read("a.gif"));
        assert_eq!((film.delays.len(), film.delays[39], film.hundredths()), (50, 104, 300));
        let ice: Vec<_> = film.pictures.iter().map(lit).collect();
        assert!(
            ice[40..49].is_sorted_by(|a, b| a > b || *a < ice[39] / 100)
                && ice[49].abs_diff(ice[0]) < ice[39] / 100,
            "{look}: {ice:?}"
        );
    }
}

#[test]
fn a_film_can_start_late_or_after_its_end() {
    let sandbox = Sandbox::new();
    let frames = |flags: &str| text_frames(&sandbox.run(&format!("{SMALL} {flags}")).stdout);
    let (whole, late) = (frames("--every 1"), frames("--from 45 --every 10 --ticks 60"));
    assert_eq!(late, [45, 55, 60].map(|tick| whole[tick].clone()));
    assert_eq!(frames("--from 45 --duration 1")[0], whole[45]);
    assert_eq!(frames("--from 99999"), whole[whole.len() - 1..]);
    assert!(
        sandbox.run(&format!("{SMALL} --from 99999 -o a.png")).stderr.contains("before --from")
    );
}

#[test]
fn grid_lines_go_round_the_next_ticks_neighborhoods() {
    let sandbox = Sandbox::new();
    sandbox.run(
        "--size 6x4 --seed 1 --vapor 50 --theme classic --scale 8 --grid on --every 1 -o a.gif",
    );
    for (tick, picture) in decode::gif(&sandbox.read("a.gif")).pictures.iter().enumerate() {
        assert_eq!(picture.dimensions(), (48, 32));
        for (x, y, pixel) in picture.enumerate_pixels() {
            let is_line = [x, y].iter().any(|at| at % 16 == 8 * (tick as u32 % 2));
            assert_eq!((1..255).contains(&pixel[0]), is_line, "tick {tick} at {x},{y}");
        }
    }
}

#[test]
fn an_svg_has_long_strokes_and_nothing_that_cannot_be_plotted() {
    let sandbox = Sandbox::new();
    let ice = sandbox.summary(&format!("{SMALL} -o a.svg"))["ice"].as_u64().unwrap() as usize;
    let svg = sandbox.text("a.svg");
    assert!(
        svg.contains(r#"viewBox="0 0 768 432""#)
            && !svg.contains("<image")
            && !svg.contains("<filter")
    );
    assert!((ice / 20..ice / 2).contains(&svg.matches('M').count()));
}

#[test]
#[ignore = "needs rsvg-convert"]
fn another_renderer_draws_the_svg_where_the_png_has_ice() {
    require("rsvg-convert", "librsvg2-bin");
    let sandbox = Sandbox::new();
    sandbox.run(&format!(
        "{WHITE_ON_BLACK} {SMALL} --ice center --ice-text I --resolution 1000x700 -o a.svg -o a.png"
    ));
    sandbox.shell("rsvg-convert a.svg -o b.png").succeeded();
    let [ours, theirs] = ["a.png", "b.png"].map(|name| decode::png(&sandbox.read(name)));
    let both = ours.pixels().zip(theirs.pixels()).filter(|(a, b)| a[1] > 150 && b[1] > 200).count();
    assert!(
        10 * both > 8 * lit(&ours).max(lit(&theirs)),
        "{both} of {} and {}",
        lit(&ours),
        lit(&theirs)
    );
}

#[test]
fn starting_ice_on_the_border_shows_only_if_it_is_given_a_colour() {
    let sandbox = Sandbox::new();
    for look in TREE_LOOKS {
        let run = format!(
            "--look {look} {SMALL} --ice edges --background transparent --ticks 0 -o a.png"
        );
        sandbox.run(&run);
        assert!(decode::png(&sandbox.read("a.png")).pixels().all(|pixel| pixel[3] == 0), "{look}");
        sandbox.run(&format!("{run} --ice-color red"));
        let [red, green, _, alpha] = decode::png(&sandbox.read("a.png"))[(400, 4)].0;
        assert!(red > 200 && green < 100 && alpha > 200, "{look}");
    }
}

#[test]
fn a_run_of_few_ticks_grows_on_every_frame() {
    let sandbox = Sandbox::new();
    for look in TREE_LOOKS {
        sandbox.run(&format!(
            "--look {look} --size 400x240 --seed 2 --ice-text WM --ticks 8 --scale 1 --duration 1.2 -o %d.png"
        ));
        let film = Vec::from_iter(
            (0..30).map(|frame| decode::png(&sandbox.read(&format!("{frame}.png")))),
        );
        assert!(film.windows(2).all(|pair| pair[0] != pair[1]), "{look}");
    }
}

#[test]
fn thickness_gives_more_or_less_of_the_same_frost() {
    let sandbox = Sandbox::new();
    for look in TREE_LOOKS {
        let [thin, thick] = ["50", "200%"].map(|thickness| {
            sandbox.run(&format!(
                "--look {look} {SMALL} --background black --thickness {thickness} -o a.png"
            ));
            decode::greens(&decode::png(&sandbox.read("a.png")))
        });
        assert!(thick.iter().sum::<f64>() > 1.25 * thin.iter().sum::<f64>(), "{look}");
        assert!(decode::correlation(&thin, &thick) > 0.6, "{look}");
    }
    sandbox.assert_refuses("--thickness 200 -o a.png", 2, &["--thickness", "--look"]);
    sandbox.assert_refuses("--look crystal --thickness 2 -o a.png", 2, &["25 to 400"]);
}

#[test]
fn frost_from_one_side_stays_on_it_unless_it_wraps() {
    let sandbox = Sandbox::new();
    let run = "--size 120x90 --vapor 24 --seed 1 --ice bottom --until 30% --scale 2 --background black -o a.png -o a.svg";
    let grids = [
        ("glass", false),
        ("crystal --wrap off", false),
        ("glass --wrap on", true),
        ("crystal", true),
    ]
    .map(|(look, wraps)| {
        let grid = sandbox.last_grid(&format!("{run} --look {look}"));
        let greens = decode::greens(&decode::png(&sandbox.read("a.png")));
        let brightest = |rows: std::ops::Range<usize>| {
            greens[240 * rows.start..240 * rows.end].iter().fold(0f64, |a, &b| a.max(b))
        };
        assert!(brightest(165..180) > 100.0, "{look}");
        assert!(if wraps { brightest(0..15) > 100.0 } else { brightest(0..40) == 0.0 }, "{look}");
        grid
    });
    assert!(grids.iter().all(|grid| *grid == grids[0]));
    sandbox.assert_refuses("--wrap off -o a.png", 2, &["--wrap", "--look"]);
}

#[test]
fn a_plotter_has_one_pen_and_travels_less_in_the_air_than_on_the_paper() {
    let sandbox = Sandbox::new();
    sandbox.run("--look crystal --size 200x280 --seed 1 --resolution 1587x2245 --colors black --background transparent -o a.svg");
    let (svg, mut pen, mut air, mut paper) = (sandbox.text("a.svg"), [0.0; 2], 0.0, 0.0);
    assert!(
        !svg.contains("<rect")
            && svg.matches("stroke=").count() == svg.matches(r##"stroke="#000000""##).count()
    );
    let paths = svg.split(" d=\"").skip(1).map(|path| path.split_once('"').unwrap().0);
    for line in paths.flat_map(|path| path.split('M').skip(1)) {
        let numbers = Vec::from_iter(
            line.split([' ', 'l', 'z']).filter_map(|number| number.parse::<f64>().ok()),
        );
        air += (numbers[0] - pen[0]).hypot(numbers[1] - pen[1]);
        pen = [numbers[0], numbers[1]];
        for step in numbers[2..].chunks(2) {
            paper += step[0].hypot(step[1]);
            pen = [pen[0] + step[0], pen[1] + step[1]];
        }
    }
    assert!(air < paper, "{air} in the air, {paper} on the paper");
}
