//! The engine against the rule in its plain form.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use proptest::prelude::*;

use super::LifeKernel;
use super::bounded::Bounded;
use super::hashlife::{HashLife, Quadtree};
use super::plane::Plane;
use crate::grid::{Bitmap, Rect, Size, scatter};
use crate::life::Grid;
use crate::life::rule::{Rule, hensel};
use crate::life::space::Space;
use crate::life::world::World;
use crate::random::{Purpose, Stream};
use crate::simd::Simd;
use crate::testing::{on_threads, seeded};

type Cells = BTreeSet<(i64, i64)>;

/// Clockwise from above.
const OFFSETS: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

fn soup(size: Size, percent: u64, seed: u64) -> Bitmap {
    let random = Stream::new(seed, Purpose::Soup, size.width, size.height);
    scatter(size.area() as u64 * percent / 100, &Bitmap::new(size), random)
}

fn soup_at((left, top): (i64, i64), side: usize, percent: u64, seed: u64) -> Cells {
    let cells = soup(Size { width: side, height: side }, percent, seed);
    cells.ones().map(|(x, y)| (left + x as i64, top + y as i64)).collect()
}

fn tick_on_grid(cells: &Bitmap, rule: Rule, wraps: bool) -> Bitmap {
    let (width, height) = (cells.size().width as i64, cells.size().height as i64);
    let is_alive = |x: i64, y: i64| {
        (wraps || (0..width).contains(&x) && (0..height).contains(&y))
            && cells.get(x.rem_euclid(width) as usize, y.rem_euclid(height) as usize)
    };
    let mut next = Bitmap::new(cells.size());
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let add = |bits: u8, (right, down): &(i64, i64)| {
            bits << 1 | u8::from(is_alive(x + right, y + down))
        };
        next.set(x as usize, y as usize, rule.lives(is_alive(x, y), OFFSETS.iter().rfold(0, add)));
    }
    next
}

fn tick_on_plane(cells: &Cells, rule: Rule) -> Cells {
    let mut neighbors: HashMap<_, u8> = cells.iter().map(|&cell| (cell, 0)).collect();
    for (x, y) in cells {
        for (bit, (right, down)) in OFFSETS.into_iter().enumerate() {
            *neighbors.entry((x - right, y - down)).or_default() |= 1 << bit;
        }
    }
    neighbors.retain(|cell, neighbors| rule.lives(cells.contains(cell), *neighbors));
    neighbors.into_keys().collect()
}

fn assert_grid_follows_the_rule(start: &Bitmap, rule: Rule, wraps: bool, batches: &[usize]) {
    let mut wanted = start.clone();
    for &ticks in batches {
        let before = wanted.clone();
        (0..ticks).for_each(|_| wanted = tick_on_grid(&wanted, rule, wraps));
        for (level, is_flat) in Simd::levels().into_iter().flat_map(|l| [(l, false), (l, true)]) {
            let lay_out = |cells| Bounded::laid_out(cells, wraps, is_flat, level);
            let mut bounded = lay_out(&before);
            let mut left = ticks as u64;
            while left > 0 {
                left -= bounded.advance_some(LifeKernel { rule, level }, left);
            }
            assert!(
                *bounded.cells() == wanted && bounded == lay_out(&wanted),
                "{} after {ticks} ticks, {level:?}, flat: {is_flat}",
                start.size()
            );
        }
    }
}

fn any_rule() -> impl Strategy<Value = Rule> {
    let random =
        (0..512u16, 0..512u16).prop_map(|(born, survives)| Rule::totalistic(born, survives));
    let conditions =
        || any::<[u16; 9]>().prop_map(|bits| std::array::from_fn(|n| bits[n] & hensel::all(n)));
    let isotropic =
        (conditions(), conditions()).prop_map(|(born, survives)| Rule { born, survives });
    prop_oneof![Just(Rule::CONWAY), random, isotropic]
}

fn rule_without_b0() -> impl Strategy<Value = Rule> {
    any_rule().prop_map(|mut rule| {
        rule.born[0] = 0;
        rule
    })
}

fn size_up_to(width: usize, height: usize) -> impl Strategy<Value = Size> {
    (1..=width, 1..=height).prop_map(|(width, height)| Size { width, height })
}

fn plane_of(cells: &Cells) -> Space {
    let mut plane = Plane::default();
    cells.iter().for_each(|&(x, y)| plane.insert_word(x & !63, y, 1 << (x & 63)).unwrap());
    Space::Open(plane)
}

fn tree_of(space: &Space) -> Arc<Quadtree> {
    space.to_tree(Rect::EVERYWHERE).unwrap()
}

/// It is stopped again and again, and must carry on. Gives the later pattern, and the work that it took.
fn hashed_step(
    hashlife: &mut HashLife,
    tree: &Arc<Quadtree>,
    step: u32,
    allowance: u64,
) -> (Arc<Quadtree>, u64) {
    let mut work = 0;
    for _ in 0..1_000_000 {
        let attempt = hashlife.attempt(tree, step, allowance).unwrap();
        work += attempt.work;
        if let Ok(later) = attempt.outcome {
            return (later, work);
        }
    }
    panic!("the step never ends");
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn next_generation_is_should_live_for_every_cell(size in size_up_to(1000, 12), seed: u64) {
        let mut grid = Grid::new(size.height, size.width).unwrap();
        soup(size, 40, seed).ones().for_each(|(x, y)| grid.set_alive(y, x, true));
        let next = grid.next_generation();
        for (row, column) in (0..size.area()).map(|cell| (cell / size.width, cell % size.width)) {
            prop_assert_eq!(next.is_alive(row, column), grid.should_live(row, column));
        }
    }

    #[test]
    fn hashlife_follows_the_rule_in_steps_of_any_size(
        left in -300..200i64, top in -90..70i64, rule in rule_without_b0(), seed: u64,
        steps in prop::collection::vec(0..5u32, 3), allowance in 20..200u64,
    ) {
        let mut wanted = soup_at((left, top), 20, 40, seed);
        let mut engines = Vec::from_iter(Simd::levels().into_iter().map(|level| HashLife::new(LifeKernel { rule, level })));
        for step in steps {
            let before = tree_of(&plane_of(&wanted));
            (0..1 << step).for_each(|_| wanted = tick_on_plane(&wanted, rule));
            for hashlife in &mut engines {
                let after = Space::Tree(hashed_step(hashlife, &before, step, allowance).0);
                prop_assert!(*after.listable().unwrap() == plane_of(&wanted));
                prop_assert!(tree_of(&after) == tree_of(&plane_of(&wanted)), "equal patterns have equal trees");
                prop_assert_eq!((after.population(fearless_simd::Level::new()), after.live_box()), (wanted.len() as u64, plane_of(&wanted).live_box()));
            }
        }
    }

    #[test]
    fn a_tree_can_be_moved_anywhere(right in -1i64 << 59..1 << 59, down in -200..200i64, bits in 0..60u32, seed: u64) {
        let right = right >> bits;
        let at = |right, down| plane_of(&soup_at((right, down), 70, 20, seed));
        prop_assert!(tree_of(&at(-9, 0)).moved((right, down)) == *tree_of(&at(right - 9, down)));
    }

    #[test]
    fn a_rule_reads_back_from_its_name(rule in any_rule()) {
        prop_assert_eq!(Rule::parse(&rule.to_string())?, rule);
    }

    #[test]
    fn many_ticks_at_once_follow_the_rule_across_windows_and_bands(
        size in prop_oneof![size_up_to(1400, 20), size_up_to(70, 900), size_up_to(300, 300)], rule in any_rule(),
        wraps: bool, seed: u64, threads in 1..5usize, ticks in 2..=64usize,
    ) {
        let start = soup(size, 35, seed);
        on_threads(threads, || assert_grid_follows_the_rule(&start, rule, wraps, &[ticks, 1]));
    }

    #[test]
    fn settled_rows_sleep_until_something_reaches_them(
        left in -70..10i64, top in -70..10i64, seed: u64, ticks in 1..=super::plane::MAX_TICKS,
        rule in prop::sample::select(&["B3/S23", "B3/S2-i34q", "B3-j/S23", "B2-a/S12"]),
    ) {
        let kernel = LifeKernel { rule: Rule::parse(rule)?, level: Simd::levels()[0] };
        let mut wanted = soup_at((left, top), 60, 14, seed);
        let Space::Open(mut plane) = plane_of(&wanted) else { unreachable!() };
        for batch in 0..160 / ticks {
            if batch == 120 / ticks && let Some(&(x, y)) = wanted.first() {
                wanted.remove(&(x, y));
                plane.clear(x, y);
            }
            (0..ticks).for_each(|_| wanted = tick_on_plane(&wanted, kernel.rule));
            plane.advance(kernel, ticks)?;
            prop_assert!(Space::Open(plane.clone()) == plane_of(&wanted), "batch {}", batch);
        }
    }

    #[test]
    fn the_open_plane_follows_the_rule_as_cells_spread_between_tiles(
        left in -40..20i64, top in -40..20i64, rule in rule_without_b0(), seed: u64, threads in 1..4usize,
        batches in prop::collection::vec(1..=super::plane::MAX_TICKS as u64, 3),
    ) {
        let mut wanted = soup_at((left, top), 20, 40, seed);
        let world = |level| World::from_parts(LifeKernel { rule, level }, plane_of(&wanted));
        let mut worlds: Vec<_> = Simd::levels().into_iter().map(world).collect();

        for ticks in batches {
            (0..ticks).for_each(|_| wanted = tick_on_plane(&wanted, rule));
            for world in &mut worlds {
                on_threads(threads, || world.advance(ticks)).unwrap();
                let mut got = Cells::new();
                world.space.for_each_cell(|x, y| assert!(got.insert((x, y))));
                prop_assert!(got == wanted, "{:?}", world.kernel.level);
            }
        }
    }
}

/// Under the replicator's rule every cell affects all its neighbors, so no mistake can hide.
fn assert_size_follows_the_rule(width: usize, height: usize, batches: &[usize]) {
    let start = soup(Size { width, height }, 50, 3);
    for wraps in [false, true] {
        assert_grid_follows_the_rule(&start, Rule::parse("Replicator").unwrap(), wraps, batches);
    }
}

#[test]
fn tiny_grids_and_the_heights_round_a_line_follow_the_rule() {
    for height in [1, 2, 3, 63, 64, 65, 126, 127, 128, 129, 130, 255, 256, 257, 383, 384] {
        for width in [1, 2, 3, 9, 64, 65] {
            assert_size_follows_the_rule(width, height, &[1, 2, 32]);
            let start = soup(Size { width, height }, 60, 3);
            for wraps in [false, true] {
                assert_grid_follows_the_rule(&start, Rule::CONWAY, wraps, &[1, 2, 32]);
            }
        }
    }
}

#[test]
fn a_last_band_that_is_narrower_than_a_halo_keeps_its_edge() {
    // With two threads, bands of this grid are 512 columns wide.
    on_threads(2, || (513..=546).for_each(|width| assert_size_follows_the_rule(width, 8, &[32])));
}

#[test]
fn a_flat_grid_of_several_bands_follows_the_rule() {
    // A band is 2,944 columns wide, and a stack has four of six rows.
    for (width, height) in [(2943, 1), (2944, 2), (2945, 3), (3008, 35), (6000, 1), (12_000, 6)] {
        assert_size_follows_the_rule(width, height, &[65]);
    }
}

#[test]
fn a_band_of_many_strips_follows_the_rule() {
    // The strips of this grid are 128 columns wide, and move back further than that.
    on_threads(1, || assert_size_follows_the_rule(333, 1000, &[64]));
}

#[test]
fn long_steps_agree_with_tiles_though_garbage_is_collected_again_and_again() {
    let kernel = LifeKernel { rule: Rule::CONWAY, level: Simd::levels()[0] };
    let start = plane_of(&soup_at((0, 0), 150, 35, 7));
    let mut tiles = World::from_parts(kernel, start.clone());
    let mut tree = tree_of(&start);
    let mut chosen = tiles.clone();
    let mut cramped = HashLife::with_budget(kernel, 300_000);
    let mut roomy = HashLife::new(kernel);
    let mut repeated_work = 0;
    for step in [9, 6, 11] {
        tiles.step(1 << step).unwrap();
        chosen.advance(1 << step).unwrap();
        let (later, work) = hashed_step(&mut cramped, &tree, step, 10_000);
        repeated_work += work.saturating_sub(hashed_step(&mut roomy, &tree, step, 10_000).1);
        tree = later;
        assert!(tree == tree_of(&tiles.space) && tree == tree_of(&chosen.space), "2^{step} ticks");
    }
    assert!(repeated_work > 0, "no future was forgotten, so nothing was collected");
}
