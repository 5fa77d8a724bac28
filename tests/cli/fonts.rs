//! Lettering in a font of the user's own.

use std::collections::BTreeSet;

use crate::decode::{Rows, places, png, rows};
use crate::sandbox::Sandbox;

fn with_font() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("font.ttf", dejavu::sans::regular());
    sandbox
}

const OWN: &str = "--font font.ttf";
const BUILT_IN: &str = "";

fn lettering(text: &str, font: &str) -> Rows {
    rows(&with_font().last_grid(&format!("--size 400x200 --vapor 0 {font} --ice-text '{text}'")))
}

/// How many cells each connected piece has, from left to right.
fn pieces(text: &str, font: &str) -> Vec<usize> {
    let (mut left, mut sizes) =
        (BTreeSet::from_iter(places(&lettering(text, font), b'*')), Vec::new());
    while let Some(first) = left.pop_first() {
        let (before, mut front) = (left.len() + 1, vec![first]);
        while let Some((x, y)) = front.pop() {
            front
                .extend((0..9).filter_map(|near| left.take(&(x + near % 3 - 1, y + near / 3 - 1))));
        }
        sizes.push(before - left.len());
    }
    sizes
}

#[test]
fn arabic_joins_and_hebrew_runs_right_to_left() {
    for font in [OWN, BUILT_IN] {
        assert_eq!(pieces("سلام", font).len(), 2);
        // Yod is the smallest letter. It comes first, and so stands right of the mem, but left of the W.
        let [mem, yod, w] = pieces("\u{200E}ים W", font)[..] else { panic!("not three letters") };
        assert!(yod < mem && yod < w);
    }
}

#[test]
fn an_accent_is_the_same_composed_or_not() {
    assert!(lettering("Noe\u{308}l", OWN) == lettering("Noël", OWN));
    assert_eq!(pieces("Noe\u{308}l", OWN).len(), 6);
}

#[test]
fn an_accent_stands_clear_of_its_letter_in_the_built_in_font() {
    for (text, count) in [
        ("И\u{301}", 2),
        ("Я\u{301}М", 3),
        ("і\u{301}", 2),
        ("Ї\u{301}", 4),
        ("x\u{304}\u{301}", 3),
    ] {
        assert_eq!(pieces(text, BUILT_IN).len(), count, "{text}");
    }
}

#[test]
fn the_font_sets_the_text_in_an_svg() {
    let sandbox = with_font();
    sandbox.write("a.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><text y="15">HI</text></svg>"#);
    let grid =
        rows(&sandbox.last_grid("--size 120x60 --vapor 0 --ice-image a.svg --font font.ttf"));
    assert_eq!(grid[16].split(|&cell| cell == b' ').filter(|run| !run.is_empty()).count(), 3);
}

#[test]
fn letters_are_smooth_and_stand_out_in_the_last_frame() {
    let sandbox = with_font();
    let run = "--look crystal --size 160x90 --scale 5 --seed 1 --ice-text Slim --font font.ttf";
    sandbox.run(&format!(
        "{run} --ticks 0 --background black --colors black --ice-color white -o shape.png"
    ));
    sandbox.run(&format!("{run} -o last.png"));
    let [shape, last] = ["shape.png", "last.png"].map(|name| png(&sandbox.read(name)));
    let greys = BTreeSet::from_iter(shape.pixels().map(|pixel| pixel[0]));
    assert!(greys.len() > 100);
    for (shape, last) in shape.pixels().zip(last.pixels()) {
        assert!(shape[0] < 255 || last[0] >= 254);
        assert!(shape[0] > 0 || last[0] < 225);
    }
}

#[cfg(unix)]
#[test]
fn a_font_can_come_down_a_pipe() {
    let script =
        "simfrost-render --size 400x200 --vapor 0 --ice-text Hi --font <(cat font.ttf) -o a.txt";
    let sandbox = with_font();
    sandbox.shell(script).succeeded();
    assert!(rows(&sandbox.text("a.txt")) == lettering("Hi", OWN));
}

#[test]
fn what_cannot_be_set_is_named() {
    let sandbox = with_font();
    sandbox.write("web.woff", "wOF2 and so on");
    sandbox.write("cut.ttf", &dejavu::sans::regular()[..100]);
    sandbox.assert_refuses("--ice-text a雪 --font font.ttf --json", 2, &["U+96EA"]);
    sandbox.assert_refuses("--ice-text 雪 --json", 2, &["U+96EA", "--font"]);
    sandbox.assert_refuses("--ice-text a --font web.woff --json", 1, &["web.woff", "damaged"]);
    sandbox.assert_refuses("--ice-text a --font cut.ttf --json", 1, &["cut.ttf", "damaged"]);
    sandbox.assert_refuses("--font font.ttf --json", 2, &["--ice-text"]);
}
