//! Fitting a GIF to an upload limit.

use crate::decode;
use crate::sandbox::Sandbox;

const RUN: &str = "--size 120x80 --seed 1 --scale 3 --duration 4";

#[test]
fn it_gives_up_frames_then_vapor_then_scale_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{RUN} -o whole.gif"));
    let (whole, whole_bytes) =
        (decode::gif(&sandbox.read("whole.gif")), sandbox.read("whole.gif").len());
    for (percent, lost) in [(70, [true, false, false]), (25, [true, true, false]), (5, [true; 3])] {
        let limit = whole_bytes * percent / 100;
        let said = sandbox.run(&format!("{RUN} --max-size {limit} -o a.gif -o a.png -q")).stderr;
        assert_eq!(["frames", "vapor", "scale"].map(|loss| said.contains(loss)), lost, "{said}");

        let (bytes, film) = (sandbox.read("a.gif").len(), decode::gif(&sandbox.read("a.gif")));
        assert!((limit * 85 / 100..=limit).contains(&bytes), "{bytes} of {limit}");
        assert_eq!(film.hundredths(), whole.hundredths());
        assert!(film.pictures.len() >= 40);
        assert!(decode::png(&sandbox.read("a.png")) == *whole.last());
        sandbox.run(&format!(
            "--size 120x80 --seed 1 --scale {} -o end.png",
            film.last().width() / 120
        ));
        assert!(decode::png(&sandbox.read("end.png")) == *film.last());
    }
}

#[test]
fn a_film_that_fits_loses_nothing() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{RUN} -o whole.gif"));
    assert_eq!(sandbox.run(&format!("{RUN} --max-size 8MiB -o a.gif -q")).stderr, "");
    let [whole, film] = ["whole.gif", "a.gif"].map(|name| decode::gif(&sandbox.read(name)));
    assert!(whole.pictures == film.pictures);
}

#[test]
fn if_nothing_fits_it_writes_nothing_and_names_a_size_that_would() {
    let sandbox = Sandbox::new();
    let refusal =
        sandbox.assert_unchanged_by(|| sandbox.attempt(&format!("{RUN} --max-size 300 -o a.gif")));
    refusal.assert_failed(2, &["--max-size", "nothing fits"]);
    let enough = refusal.stderr.split(' ').find(|word| word.ends_with("KB")).unwrap();
    sandbox.run(&format!("{RUN} --max-size {enough} -o a.gif"));
}

#[test]
fn every_kind_of_film_fits_and_keeps_its_length_and_its_ending() {
    let sandbox = Sandbox::new();
    for run in [
        "life --size 60x40 --ticks 90 --scale 3",
        "life --size 60x40 --ticks 90 --scale 3 --background transparent",
        "--size 120x80 --scale 3 --every 5",
        "--size 120x80 --scale 3 --duration 4 --background transparent",
        "--size 120x80 --scale 3 --duration 4 --hide-vapor",
    ] {
        sandbox.run(&format!("{run} --seed 1 -o whole.gif"));
        let limit = sandbox.read("whole.gif").len() * 9 / 10;
        sandbox.run(&format!("{run} --seed 1 --max-size {limit} -o a.gif"));
        let [whole, film] = ["whole.gif", "a.gif"].map(|name| decode::gif(&sandbox.read(name)));
        assert!((limit * 9 / 10..=limit).contains(&sandbox.read("a.gif").len()), "{run}");
        assert!(film.hundredths() == whole.hundredths() && film.last() == whole.last(), "{run}");
    }
}

#[test]
fn a_very_thin_picture_that_cannot_fit_is_refused() {
    for flags in [
        "--size 2x2 --resolution 900x2",
        "--size 600x2 --resolution 40x1",
        "life --size 4x1 --resolution 900x1",
    ] {
        Sandbox::new().assert_refuses(
            &format!("{flags} --seed 1 --max-size 10 -o a.gif"),
            2,
            &["nothing fits"],
        );
    }
}

#[test]
fn with_a_resolution_it_gives_up_frames_and_colours_before_pixels() {
    let sandbox = Sandbox::new();
    for look in ["--look crystal", "--hide-vapor"] {
        let run = format!(
            "{look} --size 160x40 --resolution 320x80 --seed 1 --duration 4 --hold 0 -q -o a.gif"
        );
        sandbox.run(&run);
        let (mut limit, mut had_fewer_colors) = (sandbox.read("a.gif").len(), false);
        loop {
            limit = limit * 5 / 6;
            let said = sandbox.run(&format!("{run} --max-size {limit}")).stderr;
            let film = decode::gif(&sandbox.read("a.gif"));
            assert!(
                sandbox.read("a.gif").len() <= limit
                    && film.pictures.len() >= 16
                    && film.hundredths() == 400
            );
            if film.last().dimensions() != (320, 80) {
                assert!(said.contains("colours (now 16"), "{said}");
                break;
            }
            had_fewer_colors |= said.contains("colours");
        }
        assert!(had_fewer_colors, "{look}");
    }
}
