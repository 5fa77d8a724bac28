//! GIFs and PNGs: their pixels, their timing and their recipe.

use std::collections::HashSet;
use std::io::Cursor;

use gif::Repeat;
use image::Rgba;

use crate::decode::{self, classic, csv, places, rows, text_frames};
use crate::sandbox::{Sandbox, require};

const SMALL: &str = "--size 46x30 --vapor 25 --seed 4";

#[test]
fn the_default_film_is_ten_seconds_and_under_three_megabytes() {
    let sandbox = Sandbox::new();
    let summary = sandbox.summary("--seed 9 --out a.gif");
    let film = decode::gif(&sandbox.read("a.gif"));
    assert_eq!((film.pictures.len(), film.hundredths()), (200, 1000));
    assert_eq!(film.last().dimensions(), (640, 360));
    assert_eq!(summary["stop"], "frozen");
    assert!(sandbox.read("a.gif").len() < 3_000_000);
}

#[test]
fn every_output_of_a_run_shows_its_grids() {
    for model in [SMALL, "life --size 45x31 --seed 4 --ticks 50"] {
        let sandbox = Sandbox::new();
        let outputs = "-o - -o A.GIF -o new/frames/ -o x_%03d.png -o last.png";
        let run = sandbox.run(&format!("{model} --every 7 --theme classic --scale 3 {outputs}"));
        let (ticks, wanted): (Vec<_>, Vec<_>) =
            text_frames(&run.stdout).iter().map(|(tick, grid)| (*tick, classic(grid, 3))).unzip();
        let last = ticks[ticks.len() - 1];
        assert!(ticks.into_iter().eq((0..last).step_by(7).chain([last])));

        assert!(decode::gif(&sandbox.read("A.GIF")).pictures == wanted);
        assert!(decode::png(&sandbox.read("last.png")) == wanted[wanted.len() - 1]);
        for (number, picture) in wanted.iter().enumerate() {
            for name in [format!("new/frames/frame_{number:06}.png"), format!("x_{number:03}.png")]
            {
                assert!(decode::png(&sandbox.read(&name)) == *picture, "{name}");
            }
        }
        assert_eq!(sandbox.names().len(), 2 * wanted.len() + 4);
    }
}

#[test]
fn a_gif_shows_what_the_pngs_show_in_every_look() {
    let clear = "--background transparent";
    let looks =
        ["--theme frost", "--theme aurora", "--theme ember", "--theme paper", "--scale 1/2", clear];
    for model in [SMALL, &format!("{SMALL} --hide-vapor"), "life --size 40 --seed 1 --ticks 30"] {
        for look in looks {
            let sandbox = Sandbox::new();
            let scale = if look.contains("scale") { "" } else { "--scale 2" };
            sandbox.run(&format!("{model} {look} {scale} --duration 1 -o a.gif -o %d.png"));
            let film = decode::gif(&sandbox.read("a.gif"));
            assert_eq!(film.pictures.len(), sandbox.names().len() - 1);
            for (number, shown) in film.pictures.iter().enumerate() {
                let wanted = decode::png(&sandbox.read(&format!("{number}.png")));
                assert_eq!(shown.dimensions(), wanted.dimensions());
                let agree = |(a, b): (&Rgba<u8>, &Rgba<u8>)| a == b || (a[3], b[3]) == (0, 0);
                assert!(shown.pixels().zip(wanted.pixels()).all(agree), "{model} {look}: {number}");
                assert_eq!(shown.pixels().any(|pixel| pixel[3] == 0), look == clear);
            }
        }
    }
}

#[test]
fn ice_takes_the_users_colours_from_old_to_new() {
    let sandbox = Sandbox::new();
    let look = "--background '#123' --colors 'red,rgb(0, 0, 255)' --scale 1";
    let early = rows(&sandbox.last_grid(&format!("{SMALL} --until 25%")));
    let late = rows(&sandbox.last_grid(&format!("{SMALL} {look} -o a.png")));
    let picture = decode::png(&sandbox.read("a.png"));
    let color = |(x, y): (usize, usize)| picture[(x as u32, y as u32)].0;

    assert!(places(&late, b' ').into_iter().all(|cell| color(cell) == [0x11, 0x22, 0x33, 255]));
    for (x, y) in places(&late, b'*').into_iter().filter(|&cell| cell != (23, 15)) {
        let [red, green, ..] = color((x, y));
        assert!(green == 0 && if early[y][x] == b'*' { red > 185 } else { red < 195 });
    }
    let shades: HashSet<_> = picture.pixels().map(|pixel| pixel.0).collect();
    assert!(shades.len() > 20 && shades.contains(&[255, 0, 0, 255]));
}

#[test]
fn zooming_out_averages_blocks_of_cells_in_linear_light() {
    let sandbox = Sandbox::new();
    let grid =
        sandbox.last_grid("--size 64x48 --seed 1 --until 50% --theme classic --scale 1/4 -o a.png");
    let (grid, small) = (rows(&grid), decode::png(&sandbox.read("a.png")));
    assert_eq!(small.dimensions(), (16, 12));
    for (x, y, pixel) in small.enumerate_pixels() {
        let (x, y) = (4 * x as usize, 4 * y as usize);
        let count = |cell| (0..16).filter(|at| grid[y + at / 4][x + at % 4] == cell).count();
        // Classic ice is white and vapor blue. Vapor shows only where there is no ice.
        let blue = if count(b'*') > 0 { count(b'*') } else { count(b'.') };
        for (channel, lit) in [count(b'*'), count(b'*'), blue].into_iter().enumerate() {
            let wanted = 255.0 * (1.055 * (lit as f64 / 16.0).powf(1.0 / 2.4) - 0.055).max(0.0);
            // There are 19 shades.
            assert!((wanted - f64::from(pixel[channel])).abs() <= 8.0);
        }
    }
}

#[test]
fn delays_add_up_exactly() {
    let sandbox = Sandbox::new();
    for (flags, frames, hundredths) in [
        ("--fps 30 --duration 1 --hold 0", 30, 100),
        ("--fps 7 --duration 3 --hold 0.5", 21, 350),
        ("--fps 50 --duration 20 --hold 0 --ticks 3", 1000, 2000),
    ] {
        sandbox.run(&format!("{SMALL} {flags} --scale 1 -o a.gif"));
        let film = decode::gif(&sandbox.read("a.gif"));
        assert_eq!((film.delays.len(), film.hundredths()), (frames, hundredths), "{flags}");
        assert!(film.delays.iter().all(|&delay| delay >= 2));
    }
    sandbox.run(&format!("{SMALL} --hold 1000 --scale 1 -o a.gif"));
    assert_eq!(decode::gif(&sandbox.read("a.gif")).hundredths(), 100_800);
}

#[test]
fn a_gif_stores_one_repeat_fewer_than_its_plays() {
    let sandbox = Sandbox::new();
    let repeat = |flags: &str| {
        sandbox.run(&format!("{SMALL} --ticks 1 {flags} -o a.gif"));
        gif::Decoder::new(&sandbox.read("a.gif")[..]).unwrap().repeat()
    };
    assert_eq!(repeat(""), Repeat::Infinite);
    assert_eq!(repeat("--plays 3"), Repeat::Finite(2));
    assert_eq!(repeat("--plays 1"), Repeat::Finite(0));
    assert!(!sandbox.read("a.gif").windows(8).any(|bytes| bytes == b"NETSCAPE"));
}

#[test]
fn frost_grows_through_every_tenth_of_a_film() {
    let sandbox = Sandbox::new();
    for until in ["", "--until 30%", "--until edge"] {
        sandbox.run(&format!("--seed 1 {until} --stats a.csv"));
        let ice: Vec<f64> = csv(&sandbox.text("a.csv")).iter().map(|row| row[1]).collect();
        assert_eq!((ice.len(), ice[0]), (200, 1.0));
        for tenth in ice.chunks(20) {
            let share = (tenth[19] - tenth[0]) / ice[199];
            assert!((0.02..0.15).contains(&share), "{until}: {share}");
        }
    }
}

#[test]
fn bytes_depend_on_nothing_but_the_flags_and_the_seed() {
    let made = |flags: &str, name: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("p.rle", "3o$o$bo!");
        sandbox.run(&format!("{flags} -o {name}.gif -o {name}.png --stats {name}.csv"));
        ["gif", "png", "csv"].map(|format| sandbox.read(&format!("{name}.{format}")))
    };
    for run in [SMALL, "life --seed 1 --ticks 20", "life --pattern p.rle"] {
        let other = made(&format!("{run} --threads 5 --simd baseline -q"), "elsewhere/b");
        assert!(made(&format!("{run} --threads 1"), "a") == other, "{run}");
    }
}

#[test]
fn the_recipe_in_a_picture_remakes_it() {
    let sandbox = Sandbox::new();
    let awkward = r#"--ice-text '-$(é) "x"' --colors '#f00,teal' --hide-vapor --ticks 40"#;
    for flags in [SMALL, awkward, "life --pattern '3o$o$bo!' --fps 5"] {
        sandbox.run(&format!("{flags} --threads 2 -o a.gif -o a.png"));
        let reader = png::Decoder::new(Cursor::new(sandbox.read("a.png"))).read_info().unwrap();
        let info = reader.info();
        let recipe = match &info.utf8_text[..] {
            [chunk] => chunk.get_text().unwrap(),
            _ => info.uncompressed_latin1_text[0].text.clone(),
        };
        assert!(!recipe.contains("threads"), "{recipe}");
        assert!(
            sandbox.read("a.gif").windows(recipe.len()).any(|bytes| bytes == recipe.as_bytes())
        );

        sandbox.shell(&format!("{recipe} -o b.gif")).succeeded();
        assert!(sandbox.read("a.gif") == sandbox.read("b.gif"), "{recipe}");
    }
}

#[test]
#[ignore = "needs gifsicle"]
fn gifsicle_finds_little_to_squeeze() {
    require("gifsicle", "gifsicle");
    let sandbox = Sandbox::new();
    for (flags, least_percent) in [("", 99), ("--hide-vapor", 95)] {
        sandbox.run(&format!("--seed 1 {flags} -o a.gif"));
        assert_eq!(sandbox.shell("gifsicle -O3 a.gif -o b.gif").succeeded().stderr, "");
        assert!(100 * sandbox.read("b.gif").len() >= least_percent * sandbox.read("a.gif").len());
    }
}

#[test]
fn piped_text_has_each_tick_once() {
    for run in ["--size 16 --seed 1 --ticks 3", "life --pattern glider --ticks 3 --duration 2"] {
        let text = Sandbox::new().run(run).stdout;
        let ticks = Vec::from_iter(text.lines().filter(|line| line.starts_with("tick")));
        assert_eq!(ticks, ["tick 0", "tick 1", "tick 2", "tick 3"]);
    }
}

#[test]
fn numbered_pngs_have_a_hold_that_was_given() {
    for (run, growth, held) in [
        ("--size 16 --duration 0.4", 10, 0),
        ("--size 16 --duration 0.4 --hold 0.2", 10, 5),
        ("--size 16 --ticks 2 --every 1 --hold 0.2", 3, 5),
        ("--size 16 --look crystal --resolution 32x32 --duration 0.4 --hold 0.2", 10, 5),
        ("life --pattern glider --ticks 2 --hold 0.2", 3, 3),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(
            sandbox.summary(&format!("{run} --seed 1 -o %02d.png"))["frames"],
            growth + held
        );
        let frames = Vec::from_iter(sandbox.contents().into_values());
        assert_eq!(frames.len(), growth + held, "{run}");
        assert!(frames[growth..].iter().all(|frame| *frame == frames[growth - 1]), "{run}");
    }
}
