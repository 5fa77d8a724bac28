//! Animated WebPs.

use std::io::Cursor;

use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, RgbaImage};

use crate::decode::{self, psnr};
use crate::sandbox::Sandbox;

/// Each picture, and its delay in milliseconds.
fn film(sandbox: &Sandbox) -> Vec<(RgbaImage, u32)> {
    let frames = WebPDecoder::new(Cursor::new(sandbox.read("a.webp")))
        .unwrap()
        .into_frames()
        .map(Result::unwrap);
    frames.map(|frame| (frame.buffer().clone(), frame.delay().numer_denom_ms().0)).collect()
}

#[test]
fn cells_are_exact_and_true_colour_is_close() {
    let sandbox = Sandbox::new();
    for (look, least) in [
        ("--theme aurora", f64::INFINITY),
        ("--look crystal", 28.0),
        ("--look glass", 30.0),
        ("life", f64::INFINITY),
    ] {
        sandbox.run(&format!("{look} --size 70x38 --resolution 211x115 --seed 1 --ticks 99 --duration 1 --fps 30000/1001 --hold 1 -o a.webp -o %d.png"));
        let film = film(&sandbox);
        assert_eq!((film.len(), film.iter().map(|frame| frame.1).sum()), (30, 2001), "{look}");
        for (number, (shown, _)) in film.iter().enumerate() {
            let true_to = psnr(shown, &decode::png(&sandbox.read(&format!("{number}.png"))));
            // This decoder's blending is off by one.
            assert!(true_to >= least.min(46.0), "{look}: frame {number}, {true_to} dB");
        }
    }
}

#[test]
fn it_has_soft_alpha_that_can_melt_away_and_keeps_its_plays_and_its_recipe() {
    let sandbox = Sandbox::new();
    sandbox.run("--look glass --size 80x46 --scale 3 --ice-text '<&' --background transparent --duration 0.4 --loop --plays 3 -o a.webp -o %d.png -o a.png");
    for (number, (shown, _)) in film(&sandbox).iter().enumerate() {
        let wanted = decode::png(&sandbox.read(&format!("{number}.png")));
        assert!(
            shown
                .pixels()
                .zip(wanted.pixels())
                .all(|(shown, wanted)| shown[3].abs_diff(wanted[3]) <= 7),
            "frame {number}"
        );
    }
    assert_eq!(sandbox.read("a.webp")[30..44], *b"ANIM\x06\0\0\0\0\0\0\0\x03\0");
    sandbox.run("remake a.webp -o b.png");
    assert!(sandbox.read("a.png") == sandbox.read("b.png"));
    sandbox.assert_refuses("--fps 100 -o b.webp", 2, &["--fps", "90"]);
}
