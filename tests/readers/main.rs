//! Every reader gives a grid or an error for any bytes, and reads back what was written.

use std::io::{Cursor, Write};
use std::num::NonZeroUsize;

use proptest::prelude::*;
use simfrost::life::Grid;
use simfrost::{Error, ErrorKind, FrostOptions, Input, LifeOptions, Options, Output};

#[path = "../../src/testing.rs"]
#[expect(dead_code)]
mod testing;

mod damage;

fn input(bytes: &[u8]) -> Input {
    Input::reader("the input", Cursor::new(bytes.to_vec()))
}

fn pattern(bytes: &[u8]) -> Options {
    let mut life = LifeOptions::default();
    life.pattern = Some(input(bytes));
    Options::new(life)
}

fn start(bytes: &[u8]) -> Options {
    let mut frost = FrostOptions::default();
    frost.start = Some(input(bytes));
    Options::new(frost)
}

fn first_tick(mut options: Options) -> Result<(), Error> {
    (options.ticks, options.threads) = (Some(0), Some(NonZeroUsize::MIN));
    options.render().map(drop)
}

fn saved_as(name: &str, mut options: Options) -> String {
    let folder = tempfile::tempdir().unwrap();
    options.outputs.push(Output::path(folder.path().join(name)));
    first_tick(options).unwrap();
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

#[track_caller]
fn assert_grid_or_named_error(options: Options) {
    if let Err(error) = first_tick(options) {
        assert_eq!(error.kind(), ErrorKind::Input, "{error}");
        assert!(error.to_string().starts_with("the input"), "{error}");
    }
}

/// Pieces of every format, and stray bytes, in any order.
fn scraps() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &str = "x = 3, y = 2|, rule = |B3/S23|:T|:P4,4|#CXRLE Pos=|#Life 1.06|#P |#R |\
                          !|$|b|o|A|O|.|*|-|,| |\n|\n|\r|0|7|12|-3|99999999999999999999|\u{feff}";
    let piece = prop::sample::select(PIECES.split('|').map(Vec::from).collect::<Vec<_>>());
    let scrap = prop_oneof![20 => piece, 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(scrap, 0..16).prop_map(|scraps| scraps.concat())
}

/// Rows of `characters`, in runs that are mostly short and sometimes longer than a word.
fn grid_text(characters: &'static str, step: usize) -> impl Strategy<Value = String> {
    let run = (0..characters.len(), prop_oneof![9 => 1..4usize, 2 => 1..12usize, 1 => 1..150usize]);
    (1..200usize, 1..6usize, prop::collection::vec(run, 1..200)).prop_map(move |(w, h, runs)| {
        let cells: String =
            runs.iter().map(|&(at, length)| characters[at..=at].repeat(length)).collect();
        let mut cells = "*".chars().chain(cells.chars().cycle());
        (0..h * step).map(|_| cells.by_ref().take(w * step).collect::<String>() + "\n").collect()
    })
}

/// The ways in which editors and Windows save the same text.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    vec![
        text.trim_end_matches('\n').into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        text.replace(' ', "\u{a0}").into(),
        format!("{text}\x1a").into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        gzip.finish().unwrap(),
    ]
}

proptest! {
    #![proptest_config(testing::seeded(2000))]

    #[test]
    fn any_text_gives_a_grid_or_an_error(bytes in scraps()) {
        assert_grid_or_named_error(pattern(&bytes));
        assert_grid_or_named_error(start(&bytes));
        if let Ok(grid) = String::from_utf8_lossy(&bytes).parse::<Grid>() {
            prop_assert_eq!(grid.to_string().parse::<Grid>()?, grid);
        }
    }
}

proptest! {
    #![proptest_config(testing::seeded(60))]

    #[test]
    fn a_frost_grid_reads_back_however_it_is_saved(text in grid_text(" .*", 2)) {
        for file in resaved(&text) {
            prop_assert_eq!(&saved_as("a.txt", start(&file)), &text);
        }
    }

    #[test]
    fn a_life_grid_reads_back_in_every_format_however_it_is_saved(text in grid_text("-*", 1)) {
        let rle = saved_as("a.rle", pattern(text.as_bytes()));
        prop_assert!(rle.lines().all(|line| line.len() <= 70));
        for file in [resaved(&text), resaved(&rle)].concat() {
            prop_assert_eq!(&saved_as("a.txt", pattern(&file)), &text);
        }

        // These formats have no grid of their own, so only their live cells can be compared.
        let runs = String::from_iter(rle.lines().filter(|line| !line.starts_with(['#', 'x'])));
        let live = saved_as("a.txt", pattern(runs.as_bytes()));
        let cells = format!("!Name: x\n{}", text.replace('-', ".").replace('*', "O"));
        let points: String = (text.lines().enumerate())
            .flat_map(|(y, row)| row.match_indices('*').map(move |(x, _)| format!("{x} {y}\n")))
            .collect();
        for file in [resaved(&cells), resaved(&format!("#Life 1.06\n{points}"))].concat() {
            prop_assert_eq!(&saved_as("a.txt", pattern(&file)), &live);
        }
    }
}
