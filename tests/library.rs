//! The library, as a program would use it.

use std::error::Error as _;
use std::io::{self, Cursor};

use simfrost::frost::{Cell, Simulation, Start};
use simfrost::life::{Grid, World};
use simfrost::{
    Cancel, Color, Edges, ErrorKind, Event, FrostOptions, Ice, Input, LifeOptions, Options, Output,
    Pace, Percent, Scale, Simd, Size, Theme, Until,
};

fn saved_as(name: &str, mut options: Options) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    options.outputs.push(Output::path(folder.path().join(name)));
    options.render().unwrap();
    std::fs::read(folder.path().join(name)).unwrap()
}

fn small_frost(seed: u64) -> Options {
    let mut options = Options::new(FrostOptions::default());
    (options.size, options.seed) = (Size::new(40, 30).ok(), seed);
    options
}

#[test]
fn a_simulation_has_the_history_of_a_film_however_it_is_stepped() {
    let start = || Simulation::new(Size::new(40, 30).unwrap(), &Start::default(), 3).unwrap();
    let (mut by_one, mut at_once) = (start(), start());
    for ticks in [1, 30, 269] {
        (0..ticks).for_each(|_| by_one.advance(1));
        at_once.advance(ticks);
        let mut options = small_frost(3);
        options.ticks = Some(at_once.tick());
        let saved = String::from_utf8(saved_as("a.txt", options)).unwrap();
        assert_eq!([by_one.to_string(), at_once.to_string()], [&*saved; 2]);

        let row = |y| (0..40).map(|x| at_once.cell(x, y).to_string()).collect::<String>() + "\n";
        assert_eq!((0..30).map(row).collect::<String>(), saved);
        assert_eq!(at_once.vapor(), saved.matches('.').count() as u64);
        assert_eq!(at_once.ice(), saved.matches('*').count() as u64);
    }
    at_once.advance(u64::MAX);
    assert_eq!(at_once.tick(), small_frost(3).render().unwrap().ticks);
    assert_eq!(at_once.cell(40 + 20, 30 + 15), Cell::Ice);
}

#[test]
fn a_clone_goes_on_as_its_simulation_does() {
    let start = || Simulation::new(Size::new(200, 120).unwrap(), &Start::default(), 3).unwrap();
    let (mut original, mut whole) = (start(), start());
    whole.advance(u64::MAX);
    // Early the grid is swept, and late the last particles are followed one by one.
    for tick in [5, whole.tick() - 50] {
        original.advance(tick - original.tick());
        let mut clone = original.clone();
        clone.advance(u64::MAX);
        assert_eq!((clone.to_string(), original.tick()), (whole.to_string(), tick));
    }
}

#[test]
fn a_simulation_refuses_a_start_that_cannot_run() {
    assert!(Simulation::new(Size::new(3, 4).unwrap(), &Start::default(), 0).is_err());
    assert!(Simulation::from_text("*.\n.x\n", 0).unwrap_err().to_string().contains("line 2"));
}

#[test]
fn a_world_runs_a_pattern_on_any_edges() {
    for (edges, population, is_back) in
        [(Edges::Wrap, 5, true), (Edges::Dead, 4, false), (Edges::Open, 5, false)]
    {
        let mut life = LifeOptions::default();
        life.pattern = Some(Input::reader("a glider", &b"bo$2bo$3o!"[..]));
        life.edges = Some(edges);
        let mut world = World::new(&life, Size::new(10, 10).ok(), 0).unwrap();
        let start = world.cells();
        world.advance(40).unwrap();
        assert_eq!((world.tick(), world.population()), (40, population));
        assert_eq!(world.cells() == start, is_back, "{edges}");
        let around = (-70..70).flat_map(|y| (-70..70).map(move |x| (x, y)));
        assert_eq!(Vec::from_iter(around.filter(|&(x, y)| world.is_alive(x, y))), world.cells());
        assert!(!world.is_alive(i64::MAX, i64::MIN));
    }
}

#[test]
fn frames_and_a_writer_get_what_files_would_hold() {
    let (sender, frames) = std::sync::mpsc::channel();
    let (mut options, mut gif) = (small_frost(1), Vec::new());
    options.background = Some(Color::TRANSPARENT);
    options.scale = Scale::new(3, 1).ok();
    let (png, file) = (saved_as("a.png", options.clone()), saved_as("a.gif", options.clone()));
    options.outputs.push(Output::frames(move |frame| sender.send(frame).unwrap()));
    let summary = options.render_gif(&mut gif).unwrap();

    let frames: Vec<_> = frames.iter().collect();
    assert!(gif == file && frames.len() == 200 && frames.is_sorted_by_key(|frame| frame.tick()));
    assert_eq!(
        (frames[199].tick(), frames[199].size()),
        (summary.ticks, "120x90".parse().unwrap())
    );
    assert!(frames[199].rgba() == image::load_from_memory(&png).unwrap().to_rgba8().as_raw());
}

#[test]
fn clones_of_the_options_share_a_stream() {
    let mut frost = FrostOptions::default();
    frost.start = Some(Input::reader("the start", Cursor::new("*.\n  \n")));
    let options = Options::new(frost);
    for _ in 0..2 {
        assert_eq!(saved_as("a.txt", options.clone()), b"**\n  \n");
    }
}

#[test]
fn a_failed_write_is_the_source_of_its_error() {
    let error = small_frost(1).render_gif(&mut [0; 1000][..]).unwrap_err();
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    assert_eq!(cause.map(io::Error::kind), Some(io::ErrorKind::WriteZero));
}

#[test]
fn values_display_as_they_parse() {
    fn round_trip<T: std::str::FromStr + ToString>(texts: &[&str]) {
        for text in texts {
            assert_eq!(text.parse::<T>().ok().unwrap().to_string(), *text);
        }
    }
    round_trip::<Theme>(Theme::NAMES);
    round_trip::<Simd>(Simd::NAMES);
    round_trip::<Edges>(Edges::NAMES);
    round_trip::<Ice>(&[Ice::NAMES, &["3,4", "random:5"]].concat());
    round_trip::<Until>(&["edge", "60%"]);
    round_trip::<Percent>(&["12.5%"]);
    round_trip::<Color>(&["#00aaff", "transparent"]);
    round_trip::<Scale>(&["3", "1/4"]);
    assert_eq!("#0af".parse::<Color>().unwrap(), Color::new(0, 170, 255));
    assert!(Scale::new(2, 3).is_err());
}

#[test]
fn neighbors_come_in_their_order_and_stop_at_the_edges() {
    let around = [(1, 0), (1, 2), (0, 0), (0, 1), (0, 2), (2, 0), (2, 1), (2, 2)];
    assert_eq!(Grid::new(3, 3).unwrap().neighbors(1, 1), around);
    assert_eq!(Grid::new(1, 5).unwrap().neighbors(0, 2), [(0, 1), (0, 3)]);
    assert_eq!(Grid::new(1, 1).unwrap().neighbors(0, 0), []);
}

#[test]
#[should_panic(expected = "cell (0, 3) is off a grid of 2 rows and 3 columns")]
fn a_cell_off_the_grid_is_never_answered_for() {
    Grid::new(2, 3).unwrap().should_live(0, 3);
}

#[test]
fn a_grid_needs_cells_and_the_right_characters() {
    assert!(Grid::new(0, 3).is_err() && Grid::new(usize::MAX, 2).is_err());
    assert!("".parse::<Grid>().is_err());
    assert!("--\n*x".parse::<Grid>().unwrap_err().to_string().contains("line 2"));
}

#[test]
fn numbers_that_no_flag_could_give_are_refused() {
    let spoilers: [fn(&mut Options); 3] = [
        |options| options.fps = Some(f64::NAN),
        |options| options.hold = Some(f64::INFINITY),
        |options| options.pace = Some(Pace::Duration(f64::NAN)),
    ];
    for spoil in spoilers {
        let mut options = Options::new(FrostOptions::default());
        spoil(&mut options);
        assert_eq!(options.render().unwrap_err().kind(), ErrorKind::Options);
    }
}

#[test]
fn a_cancelled_run_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut options = Options::new(LifeOptions::default());
    (options.size, options.ticks) = (Size::new(20, 20).ok(), Some(u64::MAX));
    options.outputs =
        ["a.gif", "frames/"].map(|name| Output::path(folder.path().join(name))).into();

    let cancel = Cancel::default();
    let outcome = options.render_with(&cancel, |event| {
        if matches!(event, Event::Progress { frames: 100.., .. }) {
            cancel.cancel();
        }
    });
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_still_reports_its_drawing_and_its_writing() {
    let (folder, mut frost) = (tempfile::tempdir().unwrap(), FrostOptions::default());
    frost.look = Some(simfrost::Look::Glass);
    let mut options = Options::new(frost);
    (options.size, options.outputs) =
        (Size::new(64, 36).ok(), vec![Output::path(folder.path().join("a.png"))]);
    let halfway = std::sync::Mutex::new(Vec::new());
    let note = |event| {
        if let Event::Progress { stage, share: 0.4..0.6, .. } = event {
            halfway.lock().unwrap().push(stage.to_string());
        }
    };
    options.render_with(&Cancel::default(), note).unwrap();
    assert!(
        ["drawing", "writing"]
            .iter()
            .all(|stage| halfway.lock().unwrap().contains(&stage.to_string()))
    );
}

#[test]
fn a_gif_for_a_writer_can_warn_and_be_cancelled() {
    let (mut options, cancel) = (small_frost(1), Cancel::default());
    options.max_size = Some(20_000);
    let outcome = options.render_gif_with(io::sink(), &cancel, |event| {
        if matches!(event, Event::Warning { message, .. } if message.contains("gave up")) {
            cancel.cancel();
        }
    });
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_film_gives_the_frames_and_the_maps_that_a_render_writes() {
    let mut frost = simfrost::FrostOptions::default();
    frost.look = Some(simfrost::Look::Glass);
    let mut options = simfrost::Options::new(frost);
    options.size = Some(simfrost::Size::new(48, 28).unwrap());
    options.resolution = Some("96x56".parse().unwrap());
    options.pace = Some(simfrost::Pace::Duration(0.32));
    options.looping = true;
    let film = simfrost::Film::new(options.clone()).unwrap();
    let frames = film.frames().collect::<Result<Vec<_>, _>>().unwrap();
    let millis = |time: std::time::Duration| (time.as_secs_f64() * 1e3).round() as u64;
    let times = frames.iter().map(|frame| [frame.time(), frame.duration()].map(millis));
    assert_eq!(Vec::from_iter(times.skip(6)), [[240, 40], [280, 2040], [2320, 40], [2360, 40]]);

    let folder = tempfile::tempdir().unwrap();
    options.outputs =
        vec![simfrost::Output::path(folder.path()), simfrost::Output::maps(folder.path())];
    options.render().unwrap();
    let written = |name: &str| image::open(folder.path().join(name)).unwrap();
    for (number, frame) in frames.iter().enumerate() {
        assert!(frame.rgba() == written(&format!("frame_{number:06}.png")).to_rgba8().as_raw());
    }
    let maps = film.maps().unwrap();
    assert!(maps.arrival() == written("arrival.png").to_luma16().as_raw());
    assert!(maps.height() == written("height.png").to_luma16().as_raw());
    assert!(maps.normal().as_flattened() == written("normal.png").to_rgb8().as_raw());
}

#[test]
fn cells_that_are_set_run_as_the_same_pattern_read_from_a_file() {
    use simfrost::life::World;
    let world = |rle: &'static str, size: Option<(usize, usize)>| {
        let mut life = simfrost::LifeOptions::default();
        life.pattern = Some(simfrost::Input::reader("it", rle.as_bytes()));
        World::new(
            &life,
            size.map(|(width, height)| simfrost::Size::new(width, height).unwrap()),
            0,
        )
        .unwrap()
    };
    // The second grid is too flat to fold.
    for size in [None, Some((300, 300)), Some((5000, 9))] {
        let (mut edited, mut glider) = (world("2o$2o!", size), world("bo$2bo$3o!", size));
        // By now it knows that the block repeats, which it must forget.
        edited.advance(1_000_000).unwrap();
        edited.cells().into_iter().for_each(|(x, y)| edited.set(x, y, false).unwrap());
        assert_eq!(edited.bounding_box(), None);
        glider.cells().into_iter().for_each(|(x, y)| edited.set(x, y, true).unwrap());
        for world in [&mut edited, &mut glider] {
            world.advance(128).unwrap();
        }
        assert_eq!(edited.cells_in(i64::MIN..i64::MAX, i64::MIN..i64::MAX), glider.cells());
        assert_eq!(edited.set(-1, 0, true).is_ok(), size.is_none());
        assert!(edited.set(i64::MAX, 0, true).is_err());
    }
}
