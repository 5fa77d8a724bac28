//! The painters that a pass needs, and the frames that they make.

use super::{Products, Snapshot};
use crate::error::Result;
use crate::looks::counter::add_counter;
use crate::looks::{Characters, Painter, Shot};
use crate::picture::View;

/// Numbers, each with what it counts.
type Counts<State> = fn(&State) -> Vec<(u64, &'static str)>;

/// Each is there if an output needs it.
pub(super) struct Painters<'a, State> {
    pub picture: Option<Box<dyn Painter<State> + 'a>>,
    pub terminal: Option<Box<dyn Painter<State, Characters> + 'a>>,
    /// What `--counter` writes beside the tick, if it is on.
    pub counts: Option<Counts<State>>,
}

impl<State> Painters<'_, State> {
    pub fn paint(&mut self, state: &State, shot: Shot, products: Products) -> Result<Snapshot> {
        let picture = self.picture.as_mut().filter(|_| products.contains(Products::PICTURE));
        let terminal = self.terminal.as_mut().filter(|_| products.contains(Products::CHARACTERS));
        let mut picture = picture.map(|painter| painter.paint(state, &shot)).transpose()?;
        if let Some((picture, counts)) = picture.as_mut().zip(self.counts) {
            add_counter(picture, &[vec![(shot.tick, "ticks")], counts(state)].concat());
        }
        let characters = terminal.map(|painter| painter.paint(state, &shot)).transpose()?;
        Ok(Snapshot { picture, characters, ..Snapshot::of(shot) })
    }

    pub fn observe(&mut self, state: &State, view: View) {
        self.picture.iter_mut().for_each(|painter| painter.observe(state, view));
        self.terminal.iter_mut().for_each(|painter| painter.observe(state, view));
    }

    pub fn memory(&self, shot: &Shot) -> u64 {
        let terminal = self.terminal.as_ref().map_or(0, |painter| painter.memory(shot));
        self.picture.as_ref().map_or(0, |painter| painter.memory(shot)).max(terminal)
    }

    pub fn close_loop(&mut self, first: View) {
        self.picture.iter_mut().for_each(|painter| painter.close_loop(first));
        self.terminal.iter_mut().for_each(|painter| painter.close_loop(first));
    }
}
