//! Guesses which flag would give a better ending to a run that was cut off.

use super::LifeSetup;
use super::looping::repeat_in_view;
use super::span::DEFAULT_TICKS;
use crate::error::Result;
use crate::life::World;
use crate::monitor::Monitor;

const LOOP: &str = "--loop films one whole period";
const SETTLE: &str = "--until settled runs it to its end";
const LONGER: &str = "--ticks N runs it for longer";

/// `populations` are those of the ticks after `first`.
pub(super) fn after_cut_off(
    first: &World,
    populations: &[u64],
    setup: &LifeSetup,
    monitor: Monitor,
) -> Result<&'static str> {
    let (early, late) = populations.split_at(populations.len() / 3);
    let change = |at: usize, period: usize| late[at + period].wrapping_sub(late[at]);
    let is_regular = |&period: &usize| {
        (0..late.len() - period).all(|at| change(at, period) == change(0, period))
    };
    Ok(match (1..=late.len() / 2).find(is_regular).map(|period| change(0, period)) {
        Some(0) => LOOP,
        // A gun stays where it is, and a puffer does not.
        Some(_) if repeat_in_view(setup, first, DEFAULT_TICKS, false, monitor)?.is_some() => LOOP,
        Some(_) => LONGER,
        None => {
            let mean = |part: &[u64]| part.iter().sum::<u64>() as f64 / part.len().max(1) as f64;
            // A methuselah starts small, and a soup shrinks. What is neither was probably built.
            match mean(late) / mean(early) {
                _ if first.population() < 50 || first.grid().is_some() => SETTLE,
                ..0.9 => SETTLE,
                ..1.02 => LOOP,
                _ => LONGER,
            }
        }
    })
}
