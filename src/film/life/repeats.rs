//! Finds which parts of the open plane repeat, though the whole never does.

use super::reporting::progress;
use crate::error::Result;
use crate::grid::Rect;
use crate::life::World;
use crate::life::cycle::Fingerprint;
use crate::monitor::Monitor;

/// The area at tick `onset`, counted from the start, is the same `period` ticks later.
#[derive(Clone, Copy)]
pub(super) struct Repeat {
    pub onset: u64,
    pub period: u64,
}

impl Repeat {
    /// Whether it has gone on for too long to be a lull.
    pub fn has_lasted(self, ticks: u64) -> bool {
        ticks - self.onset - self.period >= self.period.max(ticks / 4)
    }
}

/// For each area, the repeat that it has after this many ticks, if any.
pub(super) fn repeats_in(
    areas: &[Rect],
    first: &World,
    ticks: u64,
    monitor: Monitor,
) -> Result<Vec<Option<Repeat>>> {
    let last_tick = first.tick().saturating_add(ticks);
    let progress = progress(monitor, first.tick(), last_tick);
    let mut histories =
        Vec::from_iter(areas.iter().map(|&area| vec![Fingerprint::of_area(first, area)]));
    let mut world = first.for_small_steps();
    while world.tick() < last_tick {
        world.step(1)?;
        progress(world.tick())?;
        for (history, &area) in histories.iter_mut().zip(areas) {
            history.push(Fingerprint::of_area(&world, area));
        }
    }
    Ok(histories.iter().map(|history| earliest_repeat(history)).collect())
}

/// Whether cells keep crossing the border of an area that repeats. A gun's do, and the debris that
/// a puffer has left does not.
pub(super) fn has_stream(area: Rect, first: &World, repeat: Repeat) -> Result<bool> {
    let count = |world: &World, area: Rect| {
        let mut count = 0;
        world.space.for_each_word_in(area, |_, _, cells| count += cells.count_ones());
        count
    };
    let mut world = first.clone();
    world.advance(repeat.onset)?;
    let mut on_border = std::collections::BTreeSet::new();
    for _ in 0..repeat.period {
        on_border.insert(count(&world, area) - count(&world, area.with_margin(-2)));
        world.advance(1)?;
    }
    // A blinker on the border gives two counts.
    Ok(on_border.len() > 2)
}

/// Of the periods that the last views have, the one that began first.
fn earliest_repeat(views: &[Fingerprint]) -> Option<Repeat> {
    let mut best: Option<Repeat> = None;
    for period in 1..views.len() {
        if best.is_some_and(|best| (period as u64).is_multiple_of(best.period)) {
            continue;
        }
        let pairs = views.iter().rev().zip(views.iter().rev().skip(period));
        let matched = pairs.take_while(|(later, earlier)| later == earlier).count();
        let onset = (views.len() - period - matched) as u64;
        if matched > 0 && best.is_none_or(|best| onset < best.onset) {
            best = Some(Repeat { onset, period: period as u64 });
        }
    }
    best
}
