//! Logos, in every format that they come in.

use std::io::Write;

use image::{Rgba, RgbaImage};

use crate::decode::{places, png, rows};
use crate::sandbox::Sandbox;

const BARE: &str = "--size 100x80 --vapor 0 --ticks 0";
const RED: Rgba<u8> = Rgba([208, 32, 48, 255]);

fn svg(attributes: &str, content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{content}</svg>"#)
}

/// A red disc with a smooth edge, on white.
fn disc_on_paper() -> RgbaImage {
    RgbaImage::from_fn(200, 150, |x, y| {
        let ink = (50.5 - (x as f32 - 80.0).hypot(y as f32 - 70.0)).clamp(0.0, 1.0);
        Rgba(RED.0.map(|channel| (f32::from(channel) * ink + 255.0 * (1.0 - ink)).round() as u8))
    })
}

#[test]
fn a_disc_is_the_same_disc_however_an_editor_saved_it() {
    let (page, disc) = (r#"viewBox="0 0 100 100""#, r#"<circle cx="30" cy="40" r="20"/>"#);
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(svg(page, disc).as_bytes()).unwrap();
    let mut webp = std::io::Cursor::new(Vec::new());
    disc_on_paper().write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    let texts = [
        svg(page, disc),
        format!("\u{feff}<?xml version=\"1.0\"?>\n<!-- <g> -->\n{}", svg(page, disc)),
        svg(page, r#"<g transform="translate(50 50) scale(2 1)"><ellipse rx="10" ry="20"/></g>"#),
        svg(
            page,
            &format!(r#"<style>rect {{ fill: none }}</style><rect width="99" height="9"/>{disc}"#),
        ),
        svg(
            page,
            r##"<defs><circle id="c" r="9" fill="currentColor"/></defs><use href="#c" x="50" y="20"/>"##,
        ),
        svg(r#"width="210mm" height="297mm""#, r#"<circle cx="3cm" cy="2in" r="9pt"/>"#),
        svg(page, &format!(r#"<rect width="100%" height="100%" fill="white"/>{disc}"#)),
        svg(page, &format!(r#"<rect x="3" y="9" width="80" height="70" fill="white"/>{disc}"#)),
    ];
    let sandbox = Sandbox::new();
    for (number, file) in texts
        .map(Vec::from)
        .into_iter()
        .chain([gzip.finish().unwrap(), webp.into_inner()])
        .enumerate()
    {
        sandbox.write("logo", file);
        let grid = rows(&sandbox.last_grid(&format!("{BARE} --ice-image logo")));
        // Fitted to 60% of the height, it has a radius of 24 cells.
        let distance = |(x, y): (usize, usize)| (x as f32 - 49.5).hypot(y as f32 - 39.5);
        assert!(places(&grid, b'*').into_iter().all(|cell| distance(cell) < 24.6), "file {number}");
        assert!(places(&grid, b' ').into_iter().all(|cell| distance(cell) > 23.4), "file {number}");
    }
}

#[test]
fn a_logo_keeps_its_colour_and_a_smooth_edge_but_not_its_paper() {
    let sandbox = Sandbox::new();
    disc_on_paper().save(sandbox.path("logo.png")).unwrap();
    sandbox.write(
        "logo.svg",
        svg(r#"viewBox="0 0 9 9""#, r##"<circle cx="4" cy="4" r="3" fill="#d02030"/>"##),
    );
    for name in ["logo.png", "logo.svg"] {
        let run =
            format!("{BARE} --look crystal --scale 10 --background transparent --ice-image {name}");
        sandbox.run(&format!("{run} -o a.png"));
        for (x, y, pixel) in png(&sandbox.read("a.png")).enumerate_pixels() {
            match (x as f32 - 499.5).hypot(y as f32 - 399.5) {
                ..230.0 => {
                    assert!((0..4).all(|at| pixel[at].abs_diff(RED[at]) < 8), "{name} at {x},{y}")
                }
                ..245.0 => {
                    assert!(pixel[3] < 230 || pixel[1] < 130, "{name} has a pale rim at {x},{y}")
                }
                // What lies round a title is never this opaque.
                _ => assert!(pixel[3] < 200, "{name} is stepped at {x},{y}"),
            }
        }
        sandbox.run(&format!("{run} --ice-color lime -o a.png"));
        assert_eq!(png(&sandbox.read("a.png"))[(500, 400)].0, [0, 255, 0, 255]);
    }
}

#[test]
fn a_white_card_on_a_clear_page_is_part_of_the_logo() {
    let sandbox = Sandbox::new();
    let card = r#"<rect x="10" y="30" width="70" height="20" fill="white"/><circle cx="40" cy="40" r="5"/>"#;
    sandbox.write("logo.svg", svg(r#"viewBox="0 0 100 100""#, card));
    assert_eq!(sandbox.summary(&format!("{BARE} --ice-image logo.svg"))["ice"], 70 * 20);
}

#[test]
fn an_svg_can_be_a_backdrop() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "sky.svg",
        svg(r#"width="90" height="60""#, r##"<rect width="45" height="60" fill="#d02030"/>"##),
    );
    sandbox.run("--backdrop sky.svg --ticks 0 -o a.png");
    let picture = png(&sandbox.read("a.png"));
    assert!(
        picture.dimensions() == (800, 533) && picture[(5, 5)] == RED && picture[(795, 5)] != RED
    );
}

#[test]
fn an_svg_that_cannot_be_drawn_whole_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    disc_on_paper().save(sandbox.path("other.png")).unwrap();
    let doubling = (1..40)
        .map(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n - 1));
    let chain = (1..5000)
        .map(|n| format!(r#"<mask id="m{n}"><circle r="5" mask="url(#m{})"/></mask>"#, n - 1));
    for (content, cause) in [
        (r#"<image width="9" height="9" href="other.png"/>"#.into(), "no other file"),
        (r#"<text y="9">Hi</text>"#.into(), "--font"),
        ("<g>".repeat(100_000), "100,000 elements"),
        ("<g>".repeat(99_000) + &"</g>".repeat(99_000), "nested 64 deep"),
        (format!(r#"<circle id="g0" r="5"/>{}"#, String::from_iter(doubling)), "limit"),
        (format!(r#"{}<circle r="5" mask="url(#m4999)"/>"#, String::from_iter(chain)), "limit"),
        ("<g>".into(), "damaged"),
    ] {
        sandbox.write("logo.svg", svg(r#"viewBox="0 0 9 9""#, &content));
        sandbox.assert_refuses("--ice-image logo.svg --json", 1, &["logo.svg", cause]);
    }
}

#[test]
fn a_kind_of_jpeg_that_cannot_be_read_is_not_called_damaged() {
    let sandbox = Sandbox::new();
    for (kind, precision, cause) in
        [(0xC9, 8, "arithmetic"), (0xC1, 12, "12-bit"), (0xC3, 8, "lossless")]
    {
        sandbox.write(
            "a.jpg",
            [0xFF, 0xD8, 0xFF, kind, 0, 11, precision, 0, 8, 0, 8, 1, 1, 17, 0, 0xFF, 0xD9],
        );
        sandbox.assert_refuses("--ice-image a.jpg --json", 1, &["a.jpg", cause, "unsupported"]);
    }
}

#[test]
fn a_huge_number_in_an_svg_is_drawn_or_refused_by_name() {
    let sandbox = Sandbox::new();
    let write = |shape: &str| {
        let page = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">"#;
        sandbox.write("a.svg", format!("{page}{shape}</svg>"));
    };
    for shape in [
        r#"<circle cx="68" cy="32" r="1e9"/>"#,
        r#"<circle r="3e38"/>"#,
        r#"<path d="M38 30l10 15-1e19 6z"/>"#,
        r#"<path d="M9 72a46 46 0 0 1 1e30 0z"/>"#,
        r#"<path d="M9 72a46 1e100 0 0 1 60 0z"/>"#,
        r#"<path d="M9 9L80 80" stroke="red" stroke-width="1e12"/>"#,
        r#"<path d="M9 9L80 80H9z" transform="scale(1e12)"/>"#,
        r##"<clipPath id="c" transform="scale(1e9)"><circle r="9"/></clipPath><path d="M9 9L80 80H9z" clip-path="url(#c)"/>"##,
    ] {
        write(shape);
        for flag in ["--ice-image", "--backdrop"] {
            let flags = format!("{flag} a.svg --ticks 0 -o a.png");
            sandbox.assert_refuses(&flags, 1, &["a.svg", "far larger"]);
        }
    }
    // A shape that draws nothing, a nearly straight arc, and a sheet that reaches far past the page.
    write(
        r#"<circle r="1e11" fill="none"/><rect x="-1e6" width="2e6" height="50" fill="red"/><path d="M0 50a1e12 1e12 0 0 1 100 0v50H0z" fill="blue"/>"#,
    );
    sandbox.run("--backdrop a.svg --vapor 0 --ice 0,0 -o a.png");
    let shown = crate::decode::png(&sandbox.read("a.png"));
    assert_eq!([shown[(400, 390)].0, shown[(400, 410)].0], [[255, 0, 0, 255], [0, 0, 255, 255]]);
}
