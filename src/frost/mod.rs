//! Frost: vapor wanders on a torus, and freezes where it touches ice.
//!
//! `rule.rs` is the rule in its plain form. `engine/` gives the same history quickly.

mod coins;
mod engine;
mod field;
mod growth;
mod model;
#[cfg(test)]
mod rule;
mod run;
mod shades;
mod start;
mod strips;
mod tally;

pub(crate) use field::Field;
pub(crate) use model::Frost;
