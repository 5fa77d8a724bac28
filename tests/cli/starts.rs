//! Frost's starting ice.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

use crate::decode::{places, png, rows};
use crate::sandbox::Sandbox;

const BARE: &str = "--vapor 0 --ticks 0";

#[test]
fn named_seeds_lay_their_cells() {
    for (ice, wanted) in [
        ("--ice edges", "****\n*  *\n*  *\n****\n"),
        ("--ice bottom", "    \n    \n    \n****\n"),
        ("--ice 3,0 --ice center", "   *\n    \n  * \n    \n"),
        ("--ice random:4 --ice edges", "****\n****\n****\n****\n"),
    ] {
        assert_eq!(Sandbox::new().last_grid(&format!("{BARE} --size 4 {ice}")), wanted);
    }
    let scattered = Sandbox::new().last_grid(&format!("{BARE} --ice random:37"));
    assert_eq!(scattered.matches('*').count(), 37);
}

/// An L, twice as tall as wide, off centre on its paper.
fn letter_l(unit: u32, ink: [u8; 4], paper: [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(7 * unit, 7 * unit, |x, y| {
        Rgba(if matches!((x / unit, y / unit), (1, 1..=4) | (2, 4)) { ink } else { paper })
    })
}

fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let (picture, mut bytes) = (picture.into(), Cursor::new(Vec::new()));
    let picture = if format == ImageFormat::Jpeg { picture.to_rgb8().into() } else { picture };
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Adds an EXIF block which says to turn the picture a quarter clockwise.
fn with_exif_turn(mut jpeg: Vec<u8>) -> Vec<u8> {
    let block =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    jpeg.splice(2..2, *block);
    jpeg
}

#[test]
fn a_picture_gives_the_same_shape_however_it_was_saved() {
    use ImageFormat::{Gif, Jpeg, Png};
    let (black, white) = ([0, 0, 0, 255], [255; 4]);
    let plain = letter_l(20, black, white);
    let mut grainy = letter_l(20, [40, 40, 40, 255], [225, 225, 225, 255]);
    for (at, pixel) in grainy.pixels_mut().enumerate() {
        pixel.0[..3].iter_mut().for_each(|channel| *channel += (at * at * 7 % 23) as u8);
    }
    let pictures = [
        ("black on white", encode(plain.clone(), Png)),
        ("white on black", encode(letter_l(20, white, black), Png)),
        ("black on transparent black", encode(letter_l(20, black, [0; 4]), Png)),
        ("16 bits", encode(DynamicImage::from(plain.clone()).to_luma16(), Png)),
        ("a GIF", encode(plain.clone(), Gif)),
        ("a grainy JPEG", encode(grainy, Jpeg)),
        ("on its side", with_exif_turn(encode(image::imageops::rotate270(&plain), Jpeg))),
        ("tiny", encode(letter_l(1, black, white), Png)),
        ("huge", encode(letter_l(200, black, white), Png)),
    ];
    // Fitted to 60% of the height and centred, a stroke is 12 cells thick.
    let in_l = |(x, y)| matches!((x, y), (38..50, 16..64) | (50..62, 52..64));
    let sandbox = Sandbox::new();
    for (name, bytes) in pictures {
        sandbox.write("logo.png", bytes);
        let grid = rows(&sandbox.last_grid(&format!("{BARE} --size 100x80 --ice-image logo.png")));
        let extra = places(&grid, b'*').into_iter().filter(|&cell| !in_l(cell)).count();
        let missing = places(&grid, b' ').into_iter().filter(|&cell| in_l(cell)).count();
        assert!(extra + missing < 36, "{name}: {extra} cells extra and {missing} missing of 720");
    }
}

#[test]
fn a_useless_picture_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let whole = encode(letter_l(20, [0; 4], [255; 4]), ImageFormat::Png);
    sandbox.write("blank.png", encode(letter_l(3, [255; 4], [255; 4]), ImageFormat::Png));
    sandbox.write("clear.png", encode(letter_l(3, [0; 4], [0; 4]), ImageFormat::Png));
    sandbox.write("cut.png", &whole[..whole.len() / 2]);
    let photo = encode(letter_l(40, [0, 0, 0, 255], [255; 4]), ImageFormat::Jpeg);
    sandbox.write("cut.jpg", &photo[..photo.len() * 3 / 4]);
    sandbox.write("logo.pdf", "%PDF-1.4");
    for (name, cause) in [
        ("blank.png", "is blank"),
        ("clear.png", "is blank"),
        ("cut.png", "damaged"),
        ("cut.jpg", "damaged"),
        ("logo.pdf", "PNG"),
    ] {
        sandbox.assert_refuses(&format!("--ice-image {name} -o a.gif"), 1, &[name, cause]);
    }
}

#[test]
fn lettering_is_centred_and_keeps_a_colour_of_its_own() {
    let sandbox = Sandbox::new();
    let start = rows(&sandbox.last_grid(&format!("{BARE} --size 120x60 --ice-text HI")));
    let letters = places(&start, b'*');
    let strokes = start[20].split(|&cell| cell == b' ').filter(|run| !run.is_empty());
    assert_eq!(strokes.count(), 3);
    let (first, last) = (letters[0], letters[letters.len() - 1]);
    assert!((first.0 + last.0).abs_diff(119) <= 1 && (first.1 + last.1).abs_diff(59) <= 1);

    for theme in ["frost", "aurora", "ember", "paper"] {
        sandbox.run(&format!("--size 120x60 --ice-text HI --scale 1 --theme {theme} -o end.png"));
        let end = png(&sandbox.read("end.png"));
        let ink = end[(first.0 as u32, first.1 as u32)];
        let inked = end.enumerate_pixels().filter(|(_, _, pixel)| **pixel == ink);
        assert!(inked.map(|(x, y, _)| (x as usize, y as usize)).eq(letters.clone()), "{theme}");
    }
}

#[test]
fn a_start_is_padded_with_vacuum() {
    let sandbox = Sandbox::new();
    sandbox.write("start.txt", " * .\n.\n");
    assert_eq!(sandbox.last_grid("--start start.txt --ticks 0"), " * .\n.   \n");
    let padded = sandbox.last_grid("--start start.txt --ticks 0 --size 6x4");
    assert_eq!(padded, " * .  \n.     \n      \n      \n");
}

#[test]
fn a_wrong_start_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        (". \n .\n", "no ice"),
        ("*. \n   \n", "--size 4x2"),
        ("*.\n\t.\n", "line 2"),
        ("", "empty"),
    ] {
        sandbox.write("start.txt", text);
        sandbox.assert_refuses("--start start.txt --json", 1, &["start.txt", cause]);
    }
}

#[test]
fn a_side_is_a_row_or_a_column_and_a_corner_is_an_l() {
    for (place, wanted) in [
        ("top", "********|        |        |        |        |        |"),
        ("left", "*       |*       |*       |*       |*       |*       |"),
        ("right", "       *|       *|       *|       *|       *|       *|"),
        ("top-left", "**      |*       |        |        |        |        |"),
        ("top-right", "      **|       *|        |        |        |        |"),
        ("bottom-left", "        |        |        |        |*       |**      |"),
        ("bottom-right", "        |        |        |        |       *|      **|"),
    ] {
        let grid = Sandbox::new().last_grid(&format!("--size 8x6 --vapor 0 --ice {place}"));
        assert_eq!(grid.replace('\n', "|"), wanted);
        assert_eq!(place.parse::<simfrost::Ice>().unwrap().to_string(), place);
    }
}

#[test]
fn a_title_is_fitted_and_centred_in_its_box() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "logo.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="8"/></svg>"#,
    );
    let (bare, both) = ("--size 200x100 --vapor 0", "--ice-text Hi --ice-image logo.svg");
    for flags in ["--ice-text Hi --text-box", "--ice-image logo.svg --image-box"] {
        let ice = places(&rows(&sandbox.last_grid(&format!("{bare} {flags} 60,50,30,20"))), b'*');
        let (columns, lines): (Vec<_>, Vec<_>) = ice.into_iter().unzip();
        let ends = |all: Vec<usize>| (*all.iter().min().unwrap(), *all.iter().max().unwrap());
        let (left, right) = ends(columns);
        assert!(ends(lines) == (50, 69) && (left + right).abs_diff(299) <= 1, "{flags}");
        for wrong in ["60,50,41,20", "1,2,3", "-1,0,9,9", "0,0,0,9", "0,0,nan,9"] {
            sandbox.assert_refuses(&format!("{flags} {wrong} --json"), 2, &["-box", "10,60,80,25"]);
        }
    }
    sandbox.assert_refuses("--text-box 0,0,50,50 --json", 2, &["--ice-text"]);
    let said = |boxes| sandbox.run(&format!("{bare} {both} {boxes} -q --json")).stderr;
    assert!(said("").is_empty() && said("--text-box 0,40,99,20").contains("lie over each other"));
}
