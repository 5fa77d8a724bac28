//! A small valid file, damaged, gives a picture or an error that names it.

use std::io::Cursor;

use image::{ImageEncoder, ImageFormat, Rgb, RgbImage};
use moxcms::ColorProfile;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use simfrost::{FrostOptions, Ice, Look, Options, Output};

use crate::{first_tick, input, pattern, testing};

const MACROCELL: &str =
    "[M2]\n#R B3/S23\n#G 7\n.*$..*$***$\n$$**$**$\n4 1 0 0 2\n5 3 0 3 3\n6 0 4 4 0\n";
const RLE: &str = "#CXRLE Pos=-5,9 Gen=7\nx = 12, y = 6, rule = B3/S23\n2o3b2o3$10bo$11bo$9b3o!";
#[cfg(feature = "svg")]
const SVG: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 60">
<filter id="f"><feGaussianBlur stdDeviation="1"/><feMorphology radius="1"/><feOffset dx="2"/></filter>
<pattern id="p" width="8" height="8" patternUnits="userSpaceOnUse"><circle r="4"/></pattern>
<clipPath id="c"><ellipse cx="30" cy="30" rx="25" ry="20"/></clipPath>
<rect x="5" y="5" width="40" height="40" rx="3" fill="url(#p)" clip-path="url(#c)"/>
<circle cx="90" cy="9" r="2" filter="url(#f)"/>
<path d="M50 50a20 20 0 0 1 30 0l5-9C60 9 70 9 50 20z" transform="scale(1)" stroke="red" stroke-width="2" stroke-dasharray="4 2"/>
</svg>"##;
const FONT: &[u8] = include_bytes!("../files/bar.woff2");

#[derive(Clone, Debug)]
enum Damage {
    Cut(Index),
    Byte(Index, u8),
    /// Four bytes at a multiple of two, as a length or an offset is stored.
    Word(Index, u32),
    /// One of the numbers in a text.
    Number(Index, &'static str),
}

impl Damage {
    fn apply(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        match *self {
            _ if bytes.len() < 4 => {}
            Self::Cut(at) => bytes.truncate(at.index(bytes.len())),
            Self::Byte(at, byte) => *at.get_mut(&mut bytes) = byte,
            Self::Word(at, word) => {
                let at = at.index(bytes.len() - 3) & !1;
                bytes[at..at + 4].copy_from_slice(&word.to_be_bytes());
            }
            Self::Number(at, number) => {
                let is_digit = |byte: &u8| byte.is_ascii_digit();
                let mut runs = Vec::from_iter(bytes.chunk_by(|a, b| is_digit(a) == is_digit(b)));
                let mut numbers = Vec::from_iter(runs.iter_mut().filter(|run| is_digit(&run[0])));
                if !numbers.is_empty() {
                    **at.get_mut(&mut numbers) = number.as_bytes();
                }
                return runs.concat();
            }
        }
        bytes
    }
}

fn to_bytes() -> impl Strategy<Value = Vec<Damage>> {
    let word = select(vec![0, 1, 0x7FFF_7FFF, 0x8000_0000, 0xFFFF, u32::MAX]);
    let damage = prop_oneof![
        1 => any::<Index>().prop_map(Damage::Cut),
        6 => any::<(Index, u8)>().prop_map(|(at, byte)| Damage::Byte(at, byte)),
        4 => (any::<Index>(), word).prop_map(|(at, word)| Damage::Word(at, word)),
    ];
    prop::collection::vec(damage, 1..4)
}

fn to_text() -> impl Strategy<Value = Vec<Damage>> {
    const NUMBERS: &str = "0 1 3 -1 61 200 30000 1e-30 1e9 1e30 1e300 NaN 4294967296 \
                           1152921504606846976 2305843009213693951 99999999999999999999";
    let number = (any::<Index>(), select(Vec::from_iter(NUMBERS.split(' '))));
    let numbers = prop::collection::vec(number.prop_map(|(at, it)| Damage::Number(at, it)), 1..4);
    prop_oneof![3 => numbers, 1 => to_bytes()]
}

/// The whole file must be read, or its damaged copies would try nothing.
#[track_caller]
fn assert_survives(
    cases: u32,
    file: &[u8],
    damages: impl Strategy<Value = Vec<Damage>>,
    options: impl Fn(&[u8]) -> Options,
) {
    let draw = |bytes: &[u8]| {
        let mut options = options(bytes);
        options.resolution = "48x32".parse().ok();
        options.outputs.push(Output::frames(drop));
        options.pace = Some(simfrost::Pace::Duration(0.08));
        first_tick(options)
    };
    draw(file).unwrap();
    proptest!(testing::seeded(cases), |(damages in damages)| {
        let damaged = damages.iter().fold(file.to_vec(), |bytes, damage| damage.apply(bytes));
        if let Err(error) = draw(&damaged).map_err(|error| error.to_string()) {
            prop_assert!(error.starts_with("the input") || error.starts_with("--ice-text"), "{error}");
            prop_assert!(!error.contains("the SVG cannot be drawn"), "that is a caught panic");
        }
    });
}

fn frost(choose: impl FnOnce(&mut FrostOptions)) -> Options {
    let mut frost = FrostOptions::default();
    frost.look = Some(Look::Crystal);
    choose(&mut frost);
    let mut options = Options::new(frost);
    options.size = "48x32".parse().ok();
    options
}

fn logo(bytes: &[u8]) -> Options {
    frost(|frost| frost.ice.push(Ice::Image(input(bytes))))
}

fn backdrop(bytes: &[u8]) -> Options {
    frost(|frost| frost.backdrop = Some(input(bytes)))
}

fn checks() -> RgbImage {
    RgbImage::from_fn(12, 9, |x, y| Rgb([u8::from(x % 5 > 2 && y > 2) * 255, 9, 9]))
}

#[test]
fn a_pattern() {
    for text in [MACROCELL, RLE] {
        assert_survives(300, text.as_bytes(), to_text(), pattern);
    }
}

#[cfg(feature = "svg")]
#[test]
fn an_svg() {
    assert_survives(300, SVG.as_bytes(), to_text(), backdrop);
    assert_survives(20, SVG.as_bytes(), to_text(), logo);
}

#[test]
fn a_picture() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP] {
        let mut file = Cursor::new(Vec::new());
        checks().write_to(&mut file, format).unwrap();
        assert_survives(150, file.get_ref(), to_bytes(), logo);
    }
}

#[test]
fn a_lossy_animated_webp() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = frost(|frost| frost.vapor = "30".parse().ok());
    options.resolution = "24x16".parse().ok();
    options.pace = Some(simfrost::Pace::Duration(0.08));
    options.outputs.push(Output::path(folder.path().join("a.webp")));
    options.render().unwrap();
    assert_survives(300, &std::fs::read(folder.path().join("a.webp")).unwrap(), to_bytes(), logo);
}

/// It is damaged before it is packed, since a PNG's checksum would refuse it.
#[test]
fn a_colour_profile() {
    let with_profile = |profile: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = image::codecs::png::PngEncoder::new(&mut file);
        encoder.set_icc_profile(profile.to_vec()).unwrap();
        encoder.write_image(&checks(), 12, 9, image::ExtendedColorType::Rgb8).unwrap();
        backdrop(&file)
    };
    assert_survives(
        400,
        &ColorProfile::new_display_p3().encode().unwrap(),
        to_bytes(),
        with_profile,
    );
    // Its profile is a table for four inks.
    assert_survives(20, include_bytes!("../files/inks.jpg"), to_bytes(), backdrop);
}

#[test]
fn a_font() {
    let lettering = |bytes: &[u8]| {
        frost(|frost| (frost.ice, frost.font) = (vec![Ice::Text("ll".into())], Some(input(bytes))))
    };
    assert_survives(100, FONT, to_bytes(), lettering);
    assert_survives(600, &wuff::decompress_woff2(FONT).unwrap(), to_bytes(), lettering);
}
