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
fn to_fit_a_size_it_gives_up_frames_then_detail_then_scale() {
    let sandbox = Sandbox::new();
    for (look, detail, percents) in
        [("glass", "shading", [85, 30, 7]), ("cells", "vapor", [70, 30, 12])]
    {
        let run =
            format!("--look {look} --size 120x80 --scale 3 --seed 1 --duration 2 -q -o a.webp");
        sandbox.run(&run);
        let (whole, whole_bytes) = (film(&sandbox), sandbox.read("a.webp").len());
        for (percent, losses) in percents.into_iter().zip(1..) {
            let limit = whole_bytes * percent / 100;
            let said = sandbox.run(&format!("{run} --max-size {limit}")).stderr;
            let lost = ["frames", detail, "scale"].map(|loss| said.contains(loss));
            assert_eq!(lost, [1, 2, 3].map(|step| step <= losses), "{look}, {percent}%: {said}");
            let (fitted, bytes) = (film(&sandbox), sandbox.read("a.webp").len());
            assert!((limit * 3 / 4..=limit).contains(&bytes), "{look}: {bytes} of {limit}");
            assert_eq!(fitted.iter().map(|frame| frame.1).sum::<u32>(), 4000);
            let [last, wanted] = [&fitted, &whole].map(|film| &film.last().unwrap().0);
            assert!(losses == 3 || psnr(last, wanted) > 26.0, "{look}, {percent}%");
        }
    }
    sandbox.assert_refuses("--size 64x64 --max-size 99 -o b.webp", 2, &["nothing fits"]);
}

#[test]
fn it_has_soft_alpha_that_can_melt_away_and_keeps_its_plays_and_its_recipe() {
    let sandbox = Sandbox::new();
    sandbox.run("--look glass --size 80x46 --scale 3 --ice-text '<&' --background transparent --duration 0.4 --loop --seed 1 --plays 3 -o a.webp -o %d.png -o a.png");
    let frames = film(&sandbox);
    let alphas = |at: usize| frames[at].0.pixels().map(|pixel| u64::from(pixel[3]));
    assert!(alphas(9).any(|alpha| (30..200).contains(&alpha)));
    assert!(frames.len() == 13 && 2 * alphas(12).sum::<u64>() < alphas(9).sum());
    for (number, (shown, _)) in frames.iter().enumerate() {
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

#[test]
fn one_whose_frame_is_not_the_size_that_it_claims_is_refused_without_a_panic() {
    let sandbox = Sandbox::new();
    sandbox.run("--look crystal --size 24x16 --scale 1 --duration 0.08 -o a.webp");
    let mut bytes = sandbox.read("a.webp");
    let colors = bytes.windows(4).position(|name| name == b"VP8 ").unwrap();
    // Its height, after the chunk's header and eight bytes of its own.
    bytes[colors + 16] += 9;
    sandbox.write("a.webp", bytes);
    let refusal = sandbox.attempt("--ice-image a.webp --json");
    assert_eq!(refusal.stderr, "error: a.webp: the picture is damaged; save it again\n");
    assert_eq!(refusal.code, Some(1));
}
