//! The library, as a program would use it.

use simfrost::life::Grid;
use simfrost::{Cancel, ErrorKind, Event, FrostOptions, LifeOptions, Options, Output, Pace, Size};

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
