//! Pictures and fonts as people's own tools save them.

use std::io::{Cursor, Write};

use image::{ImageEncoder, Rgb, RgbImage};
use moxcms::ColorProfile;

use crate::decode::{places, png, rows};
use crate::sandbox::Sandbox;

pub const BARE: &str = "--vapor 0 --ticks 0 --seed 1 -q";
pub const ORANGE: [u8; 3] = [240, 120, 32];

pub fn is_near(found: &[u8], wanted: [u8; 3]) -> bool {
    found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 3)
}

fn png_with(picture: &RgbImage, icc: Option<Vec<u8>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    icc.into_iter().for_each(|icc| encoder.set_icc_profile(icc).unwrap());
    encoder
        .write_image(picture, picture.width(), picture.height(), image::ExtendedColorType::Rgb8)
        .unwrap();
    bytes
}

#[test]
fn a_profile_changes_the_colours_and_never_the_starting_cells() {
    let sandbox = Sandbox::new();
    let logo = RgbImage::from_fn(60, 60, |x, y| {
        Rgb(if x.abs_diff(30) + y.abs_diff(30) < 25 { [200, 100, 50] } else { [255; 3] })
    });
    let mut grids = Vec::new();
    // By the matrices of CSS Color 4, color(display-p3) and color(a98-rgb) of that colour.
    for (profile, wanted) in [
        (ColorProfile::new_srgb().encode().unwrap(), [200, 100, 50]),
        (ColorProfile::new_display_p3().encode().unwrap(), [215, 93, 31]),
        (ColorProfile::new_adobe_rgb().encode().unwrap(), [227, 100, 42]),
        (vec![7; 200], [200, 100, 50]),
    ] {
        sandbox.write("a.png", png_with(&logo, Some(profile.clone())));
        for flags in [
            "--backdrop a.png --ice 0,0",
            "--look crystal --ice-image a.png --size 60x60 --scale 1",
        ] {
            let said = sandbox.run(&format!("{BARE} {flags} -o b.png -o b.txt")).stderr;
            let shown = png(&sandbox.read("b.png"))[(30, 30)].0;
            assert!(is_near(&shown, wanted), "{flags}: {shown:?}");
            assert_eq!(said.contains("a.png: its colour profile is damaged"), profile.len() == 200);
        }
        grids.push(sandbox.text("b.txt"));
    }
    assert!(grids.iter().all(|grid| *grid == grids[0]));
}

#[test]
fn a_pngs_own_chunks_change_the_colours_and_never_the_starting_cells() {
    let sandbox = Sandbox::new();
    let numbers = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|n| n.to_be_bytes()));
    let gamma = |gamma| (*b"gAMA", numbers(&[gamma]));
    let codes = |primaries, transfer| (*b"cICP", vec![primaries, transfer, 0, 1]);
    let chroma =
        |[x, y]: [u32; 2]| (*b"cHRM", numbers(&[x, y, 64000, 33000, 21000, 71000, 15000, 6000]));
    let stored = [200, 100, 50];
    let logo = RgbImage::from_fn(60, 60, |x, y| {
        Rgb(if x.abs_diff(30) + y.abs_diff(30) < 25 { stored } else { [255; 3] })
    });
    let mut grids = Vec::new();
    // By the formulas of CSS Color 4: color(srgb-linear), color(display-p3) and color(a98-rgb).
    for (chunks, wanted) in [
        (vec![], stored),
        (vec![gamma(100_000)], [229, 168, 122]),
        (vec![codes(1, 8)], [229, 168, 122]),
        (vec![codes(12, 13), gamma(100_000)], [215, 93, 31]),
        (vec![gamma(45_471), chroma([31270, 32900])], [227, 100, 42]),
        (vec![gamma(45_455)], stored),
        (vec![(*b"sRGB", vec![0]), gamma(100_000)], stored),
        (vec![codes(2, 2), gamma(0)], stored),
        (vec![codes(1, 1)], [197, 91, 38]),
        (vec![codes(10, 13)], stored),
        // In a narrow range 16 is black, and 235 white.
        (vec![(*b"cICP", vec![1, 13, 0, 0])], [214, 98, 40]),
        (vec![gamma(45_455), chroma([70000, 20000])], stored),
        (vec![gamma(45_455), (*b"cHRM", vec![0; 32])], stored),
    ] {
        let mut file = Vec::new();
        let mut encoder = ::png::Encoder::new(&mut file, 60, 60);
        encoder.set_color(::png::ColorType::Rgb);
        let mut writer = encoder.write_header().unwrap();
        for (name, content) in &chunks {
            writer.write_chunk(::png::chunk::ChunkType(*name), content).unwrap();
        }
        writer.write_image_data(&logo).unwrap();
        drop(writer);
        sandbox.write("a.png", file);
        for flags in [
            "--backdrop a.png --ice 0,0",
            "--look crystal --ice-image a.png --size 60x60 --scale 1",
        ] {
            sandbox.run(&format!("{BARE} {flags} -o b.png -o b.txt"));
            let shown = png(&sandbox.read("b.png"))[(30, 30)].0;
            assert!(is_near(&shown, wanted), "{flags}, {chunks:?}: {shown:?}");
        }
        grids.push(sandbox.text("b.txt"));
    }
    assert!(grids.iter().all(|grid| *grid == grids[0]));
}

/// Both are half cyan and all yellow, under the profile of a made-up press. The answer is Little CMS's.
#[test]
fn a_cmyk_photograph_has_the_colours_of_its_press() {
    let sandbox = Sandbox::new();
    for file in [&include_bytes!("../files/inks.jpg")[..], include_bytes!("../files/ycck.jpg")] {
        sandbox.write("a.jpg", file);
        sandbox.run(&format!("{BARE} --backdrop a.jpg --ice 0,0 -o a.png"));
        assert!(is_near(&png(&sandbox.read("a.png"))[(8, 8)].0, [144, 190, 34]));
    }
}

/// Its l is a bar 800 tall. That is 40 wide at its default weight of 100, and 200 wide at 400. Its ❄ is in colour.
#[test]
fn a_variable_woff2_is_regular_and_its_colour_emoji_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("a", include_bytes!("../files/bar.woff2"));
    assert_eq!(
        sandbox.summary(&format!("{BARE} --size 200x200 --ice-text l --font a"))["ice"],
        100 * 25
    );
    sandbox.assert_refuses("--ice-text l❄ --font a --json", 2, &["colour emoji"]);
}

/// Orientation 6: a quarter turn.
const EXIF: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

pub fn data_url(bytes: &[u8]) -> String {
    "data:;,".to_owned() + &String::from_iter(bytes.iter().map(|byte| format!("%{byte:02X}")))
}

pub fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{content}</svg>"#)
}

#[test]
fn a_picture_is_turned_wherever_its_tag_is() {
    let (sandbox, wide) = (Sandbox::new(), RgbImage::from_pixel(80, 40, Rgb(ORANGE)));
    let (mut late, mut crc) = (png_with(&wide, None), flate2::Crc::new());
    let chunk = [b"eXIf", EXIF].concat();
    crc.update(&chunk);
    late.splice(
        late.len() - 12..late.len() - 12,
        [&(EXIF.len() as u32).to_be_bytes()[..], &chunk, &crc.sum().to_be_bytes()].concat(),
    );
    let (mut webp, mut jpeg) = (Vec::new(), Vec::new());
    let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut webp);
    encoder.set_exif_metadata([b"Exif\0\0", EXIF].concat()).unwrap();
    encoder.write_image(&wide, 80, 40, image::ExtendedColorType::Rgb8).unwrap();
    for file in [late, webp] {
        sandbox.write("a", file);
        assert_eq!(sandbox.summary(&format!("{BARE} --backdrop a -o b.png"))["picture_height"], 80);
    }

    let mut encoder = image::codecs::jpeg::JpegEncoder::new(Cursor::new(&mut jpeg));
    encoder.set_exif_metadata(EXIF.into()).unwrap();
    encoder.write_image(&wide, 80, 40, image::ExtendedColorType::Rgb8).unwrap();
    sandbox.write(
        "a",
        svg(&format!(r#"<image width="100" height="100" href="{}"/>"#, data_url(&jpeg))),
    );
    let ice =
        places(&rows(&sandbox.last_grid(&format!("{BARE} --size 100x100 --ice-image a"))), b'*');
    assert!(ice.iter().all(|&(x, _)| (34..66).contains(&x)) && ice.len() > 1500);
}

#[test]
fn each_of_the_eight_turns_is_the_image_crates() {
    let sandbox = Sandbox::new();
    let stored = RgbImage::from_fn(48, 32, |x, y| Rgb([5 * x as u8, 7 * y as u8, 0]));
    for turn in 1..=8 {
        let (mut file, mut exif) = (Vec::new(), EXIF.to_vec());
        exif[19] = turn;
        let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
        encoder.set_exif_metadata(exif).unwrap();
        encoder.write_image(&stored, 48, 32, image::ExtendedColorType::Rgb8).unwrap();
        sandbox.write("a.png", file);
        sandbox.run(&format!("{BARE} --backdrop a.png --ice-color transparent -o b.png"));
        let mut wanted = image::DynamicImage::from(stored.clone());
        wanted.apply_orientation(image::metadata::Orientation::from_exif(turn).unwrap());
        assert!(png(&sandbox.read("b.png")) == wanted.into_rgba8(), "turn {turn}");
    }
}

#[test]
fn a_colour_is_known_by_its_name_in_a_function_too() {
    let sandbox = Sandbox::new();
    for (color, wanted) in [
        ("Teal", [0, 128, 128]),
        ("rebeccapurple", [102, 51, 153]),
        ("rgb(from gold b g r)", [0, 215, 255]),
    ] {
        sandbox.run(&format!("{BARE} --size 8x8 --background '{color}' -o a.png"));
        assert_eq!(png(&sandbox.read("a.png"))[(1, 1)].0[..3], wanted);
    }
}

#[test]
fn a_jpeg_with_no_end_marker_is_read_only_if_it_is_whole() {
    let (sandbox, mut jpeg) = (Sandbox::new(), Cursor::new(Vec::new()));
    let picture = RgbImage::from_fn(96, 64, |x, y| Rgb([x as u8, 3 * y as u8, (x * y) as u8]));
    picture.write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    let (jpeg, flags) = (jpeg.into_inner(), format!("{BARE} --backdrop a.jpg -o a.png"));
    let shown = |file: &[u8]| {
        sandbox.write("a.jpg", file);
        sandbox.run(&flags);
        png(&sandbox.read("a.png"))
    };
    for trailer in [&b""[..], b"\0\0\x01\x0A the maker's own data \xFF\x31\xFF\xE3"] {
        assert!(shown(&[&jpeg[..jpeg.len() - 2], trailer].concat()) == shown(&jpeg));
    }
    for lost in [8, jpeg.len() / 3] {
        sandbox.write("a.jpg", &jpeg[..jpeg.len() - lost]);
        sandbox.assert_refuses(&flags, 1, &["a.jpg", "cut off"]);
    }
}

/// A WOFF whose tables are those of a TTF.
fn woff_of(font: &[u8]) -> Vec<u8> {
    let number = |at: usize| u32::from_be_bytes(font[at..at + 4].try_into().unwrap()) as usize;
    let (count, mut directory, mut data) = (number(4) >> 16, Vec::new(), Vec::new());
    for at in (12..).step_by(16).take(count) {
        let (table, mut zlib) = (
            &font[number(at + 8)..][..number(at + 12)],
            flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast()),
        );
        zlib.write_all(table).unwrap();
        let packed = Some(zlib.finish().unwrap())
            .filter(|packed| packed.len() < table.len())
            .unwrap_or(table.into());
        directory.extend([
            number(at),
            44 + 20 * count + data.len(),
            packed.len(),
            table.len(),
            number(at + 4),
        ]);
        data.extend(packed);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    let header = [
        0x774F_4646,
        number(0),
        44 + 20 * count + data.len(),
        count << 16,
        font.len(),
        0,
        0,
        0,
        0,
        0,
        0,
    ];
    header
        .into_iter()
        .chain(directory)
        .flat_map(|word| (word as u32).to_be_bytes())
        .chain(data)
        .collect()
}

#[test]
fn a_web_font_and_accents_typed_apart_give_the_same_letters() {
    let (sandbox, font) = (Sandbox::new(), dejavu::sans::regular());
    sandbox.write("a.ttf", font);
    sandbox.write("a.woff", woff_of(font));
    let grid = |flags: &str| sandbox.last_grid(&format!("{BARE} --ice-text {flags}"));
    assert!(grid("Winter --font a.woff") == grid("Winter --font a.ttf"));
    assert!(grid("E\u{301}T\u{ad}E\u{301}") == grid("ÉTÉ"));
    sandbox.write("cut.ttf", &font[..font.len() / 3]);
    sandbox.assert_refuses("--ice-text Winter --font cut.ttf --json", 1, &["cut.ttf", "cut off"]);
    let mut huge = woff_of(font);
    huge[56..60].copy_from_slice(&2_000_000_000u32.to_be_bytes());
    sandbox.write("huge.woff", huge);
    sandbox.assert_refuses(
        "--ice-text Winter --font huge.woff --json",
        1,
        &["huge.woff", "128 MiB"],
    );
}

#[test]
fn messages_name_the_true_cause() {
    let sandbox = Sandbox::new();
    for (start, name) in [
        (&b"\0\0\0\x18ftypheic"[..], "HEIC"),
        (b"\0\0\0\x1cftypavif", "AVIF"),
        (b"II*\0\x08\0\0\0", "TIFF"),
        (b"BM6\x03\0\0\0\0\0\0", "BMP"),
    ] {
        sandbox.write("photo", [start, &[0; 64]].concat());
        sandbox.assert_refuses("--backdrop photo -o a.png", 1, &[name, "magick"]);
    }
    for (flags, text) in [("--backdrop a -o a.png", "<svg/>"), ("life --pattern a --json", "3o!")] {
        sandbox.write("a", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
        sandbox.assert_refuses(flags, 1, &["byte order mark", "UTF-8"]);
    }
    for rule in ["Highway2074575", "Crab9", "Life2v"] {
        sandbox.assert_refuses(&format!("life --rule {rule} --json"), 2, &["rule table"]);
    }
    sandbox.assert_refuses("--size 16x12 --scale 1 --grid on -o a.png", 2, &["--scale 2"]);
    sandbox.assert_refuses("life --pattern xq4_153 --rule Life:T2,2 --json", 2, &["--rule"]);
    sandbox.run("--look crystal --size 8x8 --background '#0000' -o clear.png");
    sandbox.run("remake clear.png --backdrop clear.png -o b.png");
}
