//! Frost: vapor wanders on a torus, and freezes where it touches ice.
//!
//! `rule.rs` is the rule in its plain form. `engine.rs` gives the same history quickly.

mod bands;
mod coins;
mod contacts;
mod engine;
mod field;
mod growth;
mod kernel;
mod model;
mod planes;
#[cfg(test)]
mod rule;
mod run;
mod seam;
mod shades;
mod sparse;
mod start;
mod strips;
mod tally;
#[cfg(test)]
mod tests;
mod tick;
mod vicinity;

pub(crate) use field::Field;
pub(crate) use model::Frost;
