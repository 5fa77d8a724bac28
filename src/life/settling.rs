//! Finds when a pattern settles: from then on it only repeats, but for spaceships that escape.
//!
//! Now and then the spaceships are taken out, to see whether the rest comes back and whether any of
//! them can still hit something. If so, the onset is the first tick from which the population is
//! periodic.

use super::cycle::{Orbit, find_cycle};
use super::ships::{ShipSpotter, clusters};
use super::world::World;
use crate::error::Result;
use crate::grid::Rect;

/// The first tick from which `start` has settled, if that is found to be by tick `limit`.
///
/// `on_batch` is called often, with the tick reached.
pub(crate) fn settling_tick(
    start: &World,
    limit: u64,
    on_batch: &dyn Fn(u64) -> Result<()>,
) -> Result<Option<u64>> {
    /// A spaceship may need this long to get clear of what it left behind.
    const GRACE: u64 = 1024;
    const MAX_TICKS_ONE_BY_ONE: u64 = 10_000;
    let (mut world, mut population) = (start.clone(), start.population());
    while world.tick() < limit.saturating_add(GRACE) {
        let elapsed = world.tick() - start.tick();
        // An odd step catches spaceships in each of their phases.
        world.advance_to(world.tick().saturating_add((elapsed / 8).max(64) | 1), on_batch)?;
        let before = std::mem::replace(&mut population, world.population());
        let is_growing = population > before.saturating_add(before / 20 + 200);
        let tick = world.tick();
        let horizon = (elapsed / 4).max(512);
        if !is_growing && let Some(period) = settled_period(&world, horizon, &|_| on_batch(tick))? {
            let onset = population_repeats_from(start, tick, period, on_batch)?;
            return Ok(Some(onset).filter(|&onset| onset <= limit));
        }
    }
    // Grids were compared only between batches, which misses a long period in a short run.
    let ticks =
        if start.grid().is_some() { (limit - start.tick()).min(MAX_TICKS_ONE_BY_ONE) } else { 0 };
    Ok(find_cycle(start, ticks, |world| on_batch(world.tick()))?
        .onset()
        .map(|ticks| start.tick() + ticks))
}

/// Something that repeats, and the room that it takes as it does.
struct Body {
    area: Rect,
    orbit: Orbit,
}

/// A multiple of the period of everything in `world`, if it has settled.
fn settled_period(
    world: &World,
    horizon: u64,
    on_batch: &dyn Fn(u64) -> Result<()>,
) -> Result<Option<u64>> {
    /// The rest is sampled only between batches, so this margin allows for what it does in one.
    const UNSEEN_REACH: i64 = 10;
    /// What spreads this much further than its own size is taken never to come back.
    const ESCAPE: i64 = 256;
    let (rest, ships) = match world.is_vast() {
        true => (world.for_small_steps(), Vec::new()),
        false => without_ships(world)?,
    };
    let batch = if rest.grid().is_some() { 32 } else { 16 };
    let widest = 2 * rest.extent().longer_side() + ESCAPE;
    let (mut later, mut area) = (rest.clone(), rest.live_box());
    loop {
        later.step(batch)?;
        on_batch(later.tick())?;
        area = area.into_iter().chain(later.live_box()).reduce(Rect::union);
        if later.space == rest.space {
            break;
        } else if later.tick() - rest.tick() >= horizon
            || area.is_some_and(|area| area.longer_side() > widest)
        {
            return Ok(None);
        }
    }
    let orbit = Orbit { period: later.tick() - rest.tick(), shift: (0, 0) };
    let rest = area.map(|area| Body { area: area.with_margin(UNSEEN_REACH), orbit });
    let mut bodies: Vec<Body> = ships.into_iter().chain(rest).collect();
    // Bodies with one orbit keep pace, and a fleet may have a million of them.
    let key = |body: &Body| (body.orbit.period, body.orbit.shift);
    bodies.sort_by_key(key);
    for body in &bodies {
        on_batch(later.tick())?;
        let others = &bodies[..bodies.partition_point(|other| key(other) < key(body))];
        if !others.iter().all(|other| body.never_meets(other)) {
            return Ok(None);
        }
    }
    let periods = bodies.iter().map(|body| body.orbit.period);
    Ok(Some(periods.fold(1, |one, other| one / gcd(one, other) * other)))
}

pub(crate) fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}

fn without_ships(world: &World) -> Result<(World, Vec<Body>)> {
    /// A ship with a longer period is taken for part of the rest, which then never comes back.
    const MAX_SHIP_PERIOD: u64 = 48;
    if world.grid().is_some() {
        return Ok((world.clone(), Vec::new()));
    }
    let cells = world.cells();
    let mut spotter = ShipSpotter::new(world, MAX_SHIP_PERIOD);
    let (mut rest, mut ships) = (Vec::new(), Vec::new());
    for cluster in clusters(&cells, cells.iter().copied()) {
        match spotter.orbit_of(&cluster) {
            Some(orbit) => ships.push(Body { area: cluster.area.with_margin(3), orbit }),
            None => rest.extend(cluster.cells),
        }
    }
    Ok((world.with_only(&rest)?, ships))
}

impl Body {
    /// True if they keep pace, or if on some axis they are apart and not closing.
    fn never_meets(&self, other: &Self) -> bool {
        let gain = |own: i64, theirs: i64| {
            own * other.orbit.period as i64 - theirs * self.orbit.period as i64
        };
        let (own, theirs) = (self.orbit.shift, other.orbit.shift);
        let right = gain(own.0, theirs.0);
        let down = gain(own.1, theirs.1);
        let (own, theirs) = (self.area, other.area);
        (right, down) == (0, 0)
            || (own.left >= theirs.right && right >= 0)
            || (own.right <= theirs.left && right <= 0)
            || (own.top >= theirs.bottom && down >= 0)
            || (own.bottom <= theirs.top && down <= 0)
    }
}

/// The first tick from which the population has this period, given that it does from `known`.
fn population_repeats_from(
    start: &World,
    known: u64,
    period: u64,
    on_batch: &dyn Fn(u64) -> Result<()>,
) -> Result<u64> {
    let (mut world, mut onset) = (start.for_small_steps(), start.tick());
    let mut last_period = std::collections::VecDeque::new();
    while world.tick() < known.saturating_add(period) {
        last_period.push_back(world.population());
        if last_period.len() as u64 > period
            && last_period.pop_front() != last_period.back().copied()
        {
            onset = world.tick() - period + 1;
        }
        world.step(1)?;
        on_batch(world.tick())?;
    }
    Ok(onset)
}
