//! The engine against the plain rule, and the coins against chance.

use proptest::prelude::*;

use super::vicinity::{SAFE_TICKS, Vicinity};
use super::{Engine, Tuning};
use crate::frost::Field;
use crate::frost::coins::Coins;
use crate::frost::rule::{self, Cell};
use crate::grid::{Bitmap, Size, scatter};
use crate::random::{Purpose, Stream};
use crate::simd::Simd;
use crate::testing::{on_threads, seeded};

fn random_field(size: Size, percent: u64, crystals: u64, seed: u64) -> Field {
    let random = Stream::new(seed, Purpose::Vapor, size.width, size.height);
    let ice = scatter(crystals, &Bitmap::new(size), random.branch(7));
    let vapor = scatter((size.area() as u64 - crystals) * percent / 100, &ice, random);
    Field { ice, vapor }
}

fn cells_of(field: &Field) -> Vec<Cell> {
    let width = field.size().width;
    let mut cells = vec![Cell::Vacuum; field.size().area()];
    field.vapor.ones().for_each(|(x, y)| cells[y * width + x] = Cell::Vapor);
    field.ice.ones().for_each(|(x, y)| cells[y * width + x] = Cell::Ice);
    cells
}

/// After each batch the grids must agree, and so must the tick on which each cell froze.
fn assert_follows_the_rule(
    start: &Field,
    seed: u64,
    bands: usize,
    sparse_from: u64,
    batches: &[u32],
) {
    let Size { width, height } = start.size();
    let coins = Coins::new(seed, width, height);
    let tunings = Simd::levels().into_iter().map(|level| Tuning { level, bands, sparse_from });
    let mut engines: Vec<_> =
        tunings.map(|tuning| (Engine::new(start, seed, tuning), tuning)).collect();
    let mut cells = cells_of(start);
    let mut tick = 0;
    for &batch in batches {
        let mut wanted = Vec::new();
        for index in 0..batch {
            let before = cells.clone();
            tick += 1;
            rule::tick(&mut cells, width, tick, &coins);
            let froze =
                (0..cells.len()).filter(|&at| cells[at] == Cell::Ice && before[at] != Cell::Ice);
            wanted.extend(froze.map(|at| (index, at)));
        }
        for (engine, tuning) in &mut engines {
            let freezes = engine.run(batch).into_iter();
            let mut got: Vec<_> =
                freezes.map(|f| (f.tick, f.y as usize * width + f.x as usize)).collect();
            got.sort_unstable();
            assert!(got == wanted, "freezes differ by tick {tick} with {tuning:?}");
            let field = Field { ice: engine.ice().clone(), vapor: engine.vapor() };
            assert!(cells_of(&field) == cells, "grids differ at tick {tick} with {tuning:?}");
            assert_eq!(
                field.ice.count() + field.vapor.count(),
                start.ice.count() + start.vapor.count()
            );
        }
    }
}

fn even_size(max_width: usize, max_height: usize) -> impl Strategy<Value = Size> {
    (1..=max_width / 2, 1..=max_height / 2).prop_map(|(w, h)| Size::new(2 * w, 2 * h).unwrap())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn sweeping_follows_the_rule_tick_by_tick(
        size in even_size(300, 120), percent in 0..=100u64, seed: u64, threads in 1..5usize,
    ) {
        let start = random_field(size, percent, 3, seed);
        on_threads(threads, || assert_follows_the_rule(&start, seed, threads, 0, &[1; 20]));
    }

    #[test]
    fn many_ticks_between_joins_follow_the_rule(
        size in even_size(140, 1400), percent in 1..60u64, seed: u64, bands in 1..7usize,
        batches in prop::collection::vec(1..80u32, 3),
    ) {
        let start = random_field(size, percent, 1 + size.area() as u64 / 2000, seed);
        on_threads(bands, || assert_follows_the_rule(&start, seed, bands, 0, &batches));
    }

    #[test]
    fn following_particles_keeps_the_history_whenever_it_takes_over(
        size in even_size(90, 70), percent in 1..70u64, seed: u64, switch_at in 50..=100u64,
        batches in prop::collection::vec(1..24u32, 16),
    ) {
        let start = random_field(size, percent, 3, seed);
        assert_follows_the_rule(&start, seed, 1, start.vapor.count() * switch_at / 100, &batches);
    }

    #[test]
    fn a_cell_that_is_not_near_ice_cannot_walk_to_it_in_time(size in even_size(200, 200), seed: u64) {
        let ice = random_field(size, 0, 3, seed).ice;
        let mut vicinity = Vicinity::new(size);
        ice.ones().for_each(|cell| _ = vicinity.add_ice(cell));
        let apart = |a: usize, b: usize, side: usize| a.abs_diff(b).min(side - a.abs_diff(b));
        for (x, y) in (0..size.area()).map(|at| (at % size.width, at / size.width)) {
            let steps = |(ix, iy)| apart(x, ix, size.width).max(apart(y, iy, size.height));
            prop_assert!(vicinity.is_near((x, y)) || ice.ones().all(|ice| steps(ice) > SAFE_TICKS));
        }
    }
}

/// In thick vapor ice spreads as fast as it can, towards particles and columns that were thought safe.
#[test]
fn both_engines_keep_up_with_ice_at_full_speed() {
    for (width, height) in [(700, 26), (26, 700), (150, 150)] {
        for (seed, percent) in (0..8).zip([100, 60].into_iter().cycle()) {
            let start = random_field(Size::new(width, height).unwrap(), percent, 1, seed);
            for sparse_from in [0, u64::MAX] {
                assert_follows_the_rule(&start, seed, 1, sparse_from, &[seed as u32 + 1, 64, 64]);
            }
        }
    }
}

#[test]
fn vapor_with_no_ice_only_wanders() {
    assert_follows_the_rule(
        &random_field(Size::new(700, 26).unwrap(), 30, 0, 1),
        1,
        1,
        0,
        &[1, 20],
    );
}

#[test]
fn every_small_size_and_the_widths_round_a_vector_follow_the_rule() {
    for width in [2, 4, 6, 30, 32, 34, 62, 64, 66, 126, 128, 130, 254, 256, 258, 4098] {
        for height in (2..=36).step_by(2) {
            let start = random_field(Size::new(width, height).unwrap(), 30, 1, 5);
            for sparse_from in [0, u64::MAX] {
                assert_follows_the_rule(&start, 5, 2, sparse_from, &[1, 2, 9]);
            }
        }
    }
}

/// A 128×128 grid's coins over 64 ticks, as `[tick][row]` with a bit for each column.
fn tossed(seed: u64) -> Vec<Vec<u64>> {
    let coins = Coins::new(seed, 128, 128);
    let coin = |tick, row: usize, column: usize| {
        rule::turns_clockwise(coins.toss(tick), coins.address(2 * column, 2 * row))
    };
    let row = |tick, row| (0..64).map(|column| u64::from(coin(tick, row, column)) << column).sum();
    (1..=64).map(|tick| (0..64).map(|y| row(tick, y)).collect()).collect()
}

/// How many standard deviations the number of ones is from half.
fn sigmas(words: impl Iterator<Item = u64>) -> f64 {
    let (ones, bits) =
        words.fold((0, 0.0), |(ones, bits), word| (ones + word.count_ones(), bits + 64.0));
    (2.0 * f64::from(ones) - bits).abs() / f64::sqrt(bits)
}

#[test]
fn coins_are_fair() {
    for seed in 0..8 {
        assert!(sigmas(tossed(seed).into_iter().flatten()) < 4.0, "seed {seed}");
    }
}

#[test]
fn no_coin_predicts_another_at_any_distance() {
    let coins = tossed(1);
    for (ticks, rows, columns) in (1..32 * 32 * 64).map(|lag| (lag / 2048, lag / 64 % 32, lag % 64))
    {
        let pairs = coins
            .iter()
            .zip(&coins[ticks..])
            .flat_map(|(now, later)| now.iter().zip(&later[rows..]));
        // Turning a row by half pairs its coins up twice, which widens the spread by √2.
        let limit = if (ticks, rows, columns) == (0, 0, 32) { 7.8 } else { 5.5 };
        let off = sigmas(pairs.map(|(now, later)| now ^ later.rotate_left(columns as u32)));
        assert!(off < limit, "{ticks} ticks, {rows} rows, {columns} columns apart: {off} sigma");
    }
}

#[test]
fn neighboring_seeds_have_unrelated_coins() {
    let (one, other) = (tossed(1).concat(), tossed(2).concat());
    assert!(sigmas(one.iter().zip(other).map(|(one, other)| one ^ other)) < 4.0);
}
