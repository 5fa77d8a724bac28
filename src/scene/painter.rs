//! The seam between a run and its looks.

use super::counter::add_counter;
use super::shot::{Parts, Shot};
use super::snapshot::{Characters, Snapshot};
use crate::error::Result;
use crate::picture::{Picture, View};

/// Draws the shots of a run in one look. `State` is the run: frost's `Run`, or Life's `World`.
pub(super) trait Painter<State, Output = Picture>: Send {
    /// `state` has reached the shot's tick. In a melt it is past it.
    fn paint(&mut self, state: &State, shot: &Shot) -> Result<Output>;

    /// Is shown the run on its way from one shot to the next.
    fn observe(&mut self, _state: &State, _view: View) {}

    /// How many ticks in a row it must observe before a shot.
    fn memory(&self) -> u64 {
        0
    }

    /// Moves what it remembers to the first view, so that a loop starts with the ages and the trails
    /// that it ends with, and has no seam.
    fn close_loop(&mut self, _first: View) {}

    /// Whether it is known that all its pictures so far were empty.
    fn has_shown_nothing(&self) -> bool {
        false
    }
}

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
    pub fn paint(&mut self, state: &State, shot: Shot) -> Result<Snapshot> {
        let picture = self.picture.as_mut().filter(|_| shot.parts.contains(Parts::PICTURE));
        let terminal = self.terminal.as_mut().filter(|_| shot.parts.contains(Parts::CHARACTERS));
        let mut picture = picture.map(|painter| painter.paint(state, &shot)).transpose()?;
        if let Some((picture, counts)) = picture.as_mut().zip(self.counts) {
            add_counter(picture, &[vec![(shot.tick, "ticks")], counts(state)].concat());
        }
        let characters = terminal.map(|painter| painter.paint(state, &shot)).transpose()?;
        Ok(Snapshot {
            shot,
            picture,
            characters,
            grid: None,
            measures: None,
            tree: None,
            drawing: None,
            maps: None,
        })
    }

    pub fn observe(&mut self, state: &State, view: View) {
        self.picture.iter_mut().for_each(|painter| painter.observe(state, view));
        self.terminal.iter_mut().for_each(|painter| painter.observe(state, view));
    }

    pub fn memory(&self) -> u64 {
        let terminal = self.terminal.as_ref().map_or(0, |painter| painter.memory());
        self.picture.as_ref().map_or(0, |painter| painter.memory()).max(terminal)
    }

    pub fn close_loop(&mut self, first: View) {
        self.picture.iter_mut().for_each(|painter| painter.close_loop(first));
        self.terminal.iter_mut().for_each(|painter| painter.close_loop(first));
    }
}
