//! Random flags that go together: the outputs agree, and the recipe makes them again.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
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
const DIRECTED: &[&[&str]] = &[
    &["--look crystal", "--look glass", "--look glass --clear 20,20,50,50"],
    &["--ice edges", "--ice-text I", "--ice-image logo.svg --until 50%"],
    &["--melt 0.2", "--melt 0.2 --loop"],
];
const LIFE: &[&[&str]] = &[
    &["", "--density 60", "--pattern xq4_153", "--pattern xp2_7"],
    &["", "--edges wrap", "--edges open"],
    &["", "--rule HighLife", "--rule B3/S2-i34q"],
    &["--ticks 40", "--ticks 90 --until settled", ""],
];

const ANY_OUTPUTS: &[&str] =
    &["-o a.gif", "-o a.webp", "-o a.png", "-o f/", "-o a.txt", "--stats a.csv"];
const FROST_OUTPUTS: &[&str] = &["-o a.svg", "-o tree.csv", "--maps m"];
const LIFE_OUTPUTS: &[&str] = &["-o a.rle", "-o a.mc"];

fn with_logo() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "logo.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="8" fill="red"/></svg>"#,
    );
    sandbox
}

/// Each of the outputs has the same bytes alone as beside the others.
fn assert_independent(sandbox: impl Fn() -> Sandbox, run: &str, outputs: &[&str]) {
    let [together, apart] = [sandbox(), sandbox()];
    together.run(&format!("{run} {}", outputs.join(" ")));
    outputs.iter().for_each(|output| drop(apart.run(&format!("{run} {output}"))));
    assert_eq!(together.names(), apart.names());
    for ((name, one), other) in together.contents().into_iter().zip(apart.contents().into_values())
    {
        assert!(one == other, "{name} of `{run}` is changed by {outputs:?}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg"]
fn an_output_never_changes_another_over_a_fast_clip_that_fades_in() {
    let with_clip = || {
        let sandbox = crate::movies::with_ffmpeg();
        let source = "color=white:s=160x90:r=60:d=0.3,fade=in:0:6,setparams=color_primaries=bt2020";
        crate::footage::ffmpeg(
            &sandbox,
            &format!("-f lavfi -i {source} -pix_fmt yuv420p clip.mp4"),
        );
        sandbox
    };
    for look in ["glass", "crystal"] {
        let run = format!("--look {look} --seed 1 --size 64x36 --ice-text Hi --backdrop clip.mp4");
        assert_independent(with_clip, &run, &[ANY_OUTPUTS, &["-o a.mp4"]].concat());
    }
}

#[test]
fn the_maps_are_the_same_in_any_look() {
    let sandbox = Sandbox::new();
    let arrival = |flags: String| {
        sandbox.run(&format!(
            "--size 48x28 --vapor 24 --seed 1 --resolution 96x56 --ice bottom --maps m {flags}"
        ));
        sandbox.read("m/arrival.png")
    };
    let wanted = arrival("--look glass".into());
    for look in ["cells", "crystal", "glass"] {
        assert!(arrival(format!("--look {look}")) == wanted, "{look}");
        assert!(arrival(format!("--look {look} --wrap off")) == wanted, "{look}");
        assert!(arrival(format!("--look {look} --wrap on")) != wanted, "{look}");
    }
}

#[test]
fn any_film_is_remade_to_any_output_of_its_model() {
    let sandbox = Sandbox::new();
    for (run, film, outputs) in [
        ("life --pattern xq4_153 --ticks 8", "--view 1,1,9 --view fit --counter", LIFE_OUTPUTS),
        (
            "--size 24 --vapor 20 --seed 1",
            "--wrap off --maps m --counter --duration 0.2",
            FROST_OUTPUTS,
        ),
    ] {
        sandbox.run(&format!("{run} {film} --resolution 48x48 -o film.gif"));
        [ANY_OUTPUTS, outputs]
            .concat()
            .iter()
            .for_each(|output| drop(sandbox.run(&format!("remake film.gif {output}"))));
        assert_eq!(sandbox.text("a.txt"), sandbox.last_grid(run));
        sandbox.run("remake film.gif --loop -o loop.gif");
    }
    sandbox.run("life --pattern xq4_153 --view fit --ticks 4 -o ship.gif");
    sandbox.assert_refuses("remake ship.gif --loop -o b.gif", 2, &["--view", "edit the command"]);
}

fn flags(
    model: &'static str,
    own: &[&'static [&'static str]],
) -> impl Strategy<Value = String> + use<> {
    let choices = Vec::from_iter(COMMON.iter().chain(own).map(|row| select(*row)));
    (choices, any::<u64>())
        .prop_map(move |(flags, seed)| format!("{model} {} --seed {seed}", flags.join(" ")))
        .prop_filter("ice on the border is at the edge", |run| {
            !(run.contains("--until edge") && run.contains("--ice "))
        })
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(117), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_outputs_agree_and_the_recipe_makes_them_again(run in prop_oneof![flags("frost", FROST), flags("life", LIFE)]) {
        let sandbox = with_logo();
        let told = sandbox.summary(&format!("{run} -o a.gif -o a.png -o f/ -o a.txt --stats a.csv"));
        let (film, still, stats) = (decode::gif(&sandbox.read("a.gif")), sandbox.read("a.png"), csv(&sandbox.text("a.csv")));
        let frame = |number: usize| decode::png(&sandbox.read(&format!("f/frame_{number:06}.png")));
        // The hold is one picture in the GIF, and nine more files.
        let frames = film.pictures.len() + if run.contains("--hold 0.3") { 9 } else { 0 };
        prop_assert_eq!(&told["frames"], frames);
        prop_assert_eq!(sandbox.path("f").read_dir()?.count(), frames);
        prop_assert_eq!([&told["picture_width"], &told["picture_height"]], [film.last().width(), film.last().height()]);
        prop_assert!(decode::png(&still) == frame(stats.len() - 1));
        // A GIF's edges are hard, and true colours in it are only close, least so where they change fast.
        if !run.contains("transparent") {
            let frame = |number| frame(number + if number < stats.len() { 0 } else { frames - film.pictures.len() });
            let least = if run.contains("crystal") || run.contains("glass") { 26.0 } else { f64::INFINITY };
            prop_assert!(film.pictures.iter().enumerate().all(|(number, shown)| psnr(shown, &frame(number)) >= least));
        }

        let (last_row, grid) = (&stats[stats.len() - 1], sandbox.text("a.txt"));
        let population = told.get("ice").or(told.get("population")).unwrap();
        prop_assert_eq!([&told["ticks"], population], [last_row[0] as u64, last_row[1] as u64]);
        prop_assert_eq!(population, grid.matches('*').count());

        let text = text_frames(&sandbox.run("remake a.png -o b.gif -o - --threads 3").stdout);
        prop_assert!(sandbox.read("a.gif") == sandbox.read("b.gif"));
        let ticks = stats.chunk_by(|one, next| one[0] == next[0]).count();
        prop_assert!(text.len() == ticks && text[text.len() - 1].1 == decode::rows(&grid));
    }

    #[test]
    fn an_output_never_changes_another((run, outputs) in prop_oneof![
        (flags("frost", FROST), subsequence([ANY_OUTPUTS, FROST_OUTPUTS].concat(), 2..5)),
        (flags("frost", DIRECTED), subsequence([ANY_OUTPUTS, FROST_OUTPUTS].concat(), 2..5)),
        (flags("life", LIFE), subsequence([ANY_OUTPUTS, LIFE_OUTPUTS].concat(), 2..5)),
        (flags("life --view fit", LIFE).prop_filter("a view has no scale", |run| !run.contains("--scale")),
            subsequence(vec!["-o a.gif", "-o a.png", "-o b.png --stats a.csv"], 2..4)),
    ]) {
        prop_assume!(!(run.contains("--clear") && outputs.contains(&"-o a.svg")));
        assert_independent(with_logo, &run, &outputs);
    }
}
