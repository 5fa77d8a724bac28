//! Random flags that go together: the outputs agree, and the recipe makes them again.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::decode::{self, csv, psnr, text_frames};
use crate::sandbox::Sandbox;

/// Each row offers flags of which at most one is given.
const COMMON: &[&[&str]] = &[
    &["--size 24x16", "--size 30x42", "--size 64x20"],
    &["--scale 2", "--scale 5", "--scale 1/3", "--resolution 91x57", "--resolution 20x13"],
    &["--every 7", "--every 50", "--duration 0.4", "--duration 0.04"],
    &["", "--theme aurora", "--theme paper", "--theme classic", "--colors red,white"],
    &["", "", "--background transparent", "--background teal"],
    &["", "--from 3", "--from 12"],
    &["", "--fps 30000/1001 --hold 0.3", "--plays 2", "--grid off"],
];
const FROST: &[&[&str]] = &[
    &["--look cells", "--look crystal", "--look glass", "--hide-vapor"],
    &["", "--ice edges", "--ice random:3 --ice bottom", "--ice-text I", "--ice-image logo.svg"],
    &["", "--ice-color red", "--ice-color transparent", "--vapor 0", "--vapor 90"],
    &["", "--until 50%", "--until edge", "--ticks 20"],
    &["", "--loop"],
];
const LIFE: &[&[&str]] = &[
    &["", "--density 60", "--pattern xq4_153", "--pattern xp2_7"],
    &["", "--edges wrap", "--edges open"],
    &["", "--rule HighLife", "--rule B3/S2-i34q"],
    &["--ticks 40", "--ticks 90 --until settled", ""],
];

fn flags(
    model: &'static str,
    own: &[&'static [&'static str]],
) -> impl Strategy<Value = String> + use<> {
    let choices = Vec::from_iter(COMMON.iter().chain(own).map(|row| select(*row)));
    (choices, any::<u64>())
        .prop_map(move |(flags, seed)| format!("{model} {} --seed {seed}", flags.join(" ")))
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(117), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_outputs_agree_and_the_recipe_makes_them_again(run in prop_oneof![flags("frost", FROST), flags("life", LIFE)]) {
        let sandbox = Sandbox::new();
        sandbox.write("logo.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="8" fill="red"/></svg>"#);
        let told = sandbox.summary(&format!("{run} -o a.gif -o a.png -o f/ -o a.txt --stats a.csv"));
        let (film, still, stats) = (decode::gif(&sandbox.read("a.gif")), sandbox.read("a.png"), csv(&sandbox.text("a.csv")));
        let frame = |number: usize| decode::png(&sandbox.read(&format!("f/frame_{number:06}.png")));
        prop_assert_eq!(&told["frames"], film.pictures.len());
        prop_assert_eq!(sandbox.path("f").read_dir()?.count(), film.pictures.len());
        prop_assert_eq!([&told["picture_width"], &told["picture_height"]], [film.last().width(), film.last().height()]);
        prop_assert!(decode::png(&still) == frame(stats.len() - 1));
        // A GIF's edges are hard, and true colours in it are only close, least so where they change fast.
        if !run.contains("transparent") {
            let least = if run.contains("crystal") || run.contains("glass") { 26.0 } else { f64::INFINITY };
            prop_assert!(film.pictures.iter().enumerate().all(|(number, shown)| psnr(shown, &frame(number)) >= least));
        }

        let (last_row, grid) = (&stats[stats.len() - 1], sandbox.text("a.txt"));
        let population = told.get("ice").or(told.get("population")).unwrap();
        prop_assert_eq!([&told["ticks"], population], [last_row[0] as u64, last_row[1] as u64]);
        prop_assert_eq!(population, grid.matches('*').count());

        let text = text_frames(&sandbox.run("remake a.png -o b.gif -o - --threads 3").stdout);
        prop_assert!(sandbox.read("a.gif") == sandbox.read("b.gif"));
        prop_assert!(text.len() == stats.len() && text[text.len() - 1].1 == decode::rows(&grid));
    }
}
