//! Where the drawing leads and lags the history, so that frost never closes in as an even frame.
//!
//! A window is coldest in its corners and along its sill, so the rest of its border lags, and so do
//! some regions of the pane. In a run that stops early, the trees that lead are drawn taller too.

use crate::frost::IceCell;
use crate::looks::Subject;
use crate::looks::branches::Branches;
use crate::looks::easing::smoothstep;
use crate::looks::glass::vec2::Vec2;

pub(super) struct Weather {
    places: Vec<Place>,
    /// From 0 to 1. A run that freezes all its vapor has caught up by its end.
    pub catching_up: f32,
}

/// What a cell takes from its root, and how far it has grown in from that.
#[derive(Clone, Copy)]
struct Place {
    /// How many times longer its tree takes than the history did.
    slowness: f32,
    /// Square to the root's side of the pane, and towards the middle. Both are 0 off the border.
    inwards: Vec2,
    towards_middle: Vec2,
    depth: f32,
}

impl Weather {
    pub fn new(subject: &Subject, branches: &Branches) -> Self {
        let cells = branches.tree.cells();
        let size = Vec2::from(subject.start.size().sides().map(|side| side as f32));
        let on_border = |cell: &IceCell| {
            subject.is_on_border(cell.x(), cell.y()).then(|| Place::on_border(cell, size))
        };
        let roots = cells[..branches.roots].iter().filter_map(on_border);
        let least = roots.map(|root| root.slowness).fold(f32::MAX, f32::min);
        let mut places = Vec::<Place>::with_capacity(cells.len());
        for (number, cell) in cells.iter().enumerate() {
            places.push(match cell.parent().map(|parent| places[parent]) {
                Some(parent) => Place {
                    depth: parent.depth - parent.inwards.dot(branches.to_parent(number).into()),
                    ..parent
                },
                None => on_border(cell).map_or(Place::INSIDE, |root| Place {
                    slowness: root.slowness / least,
                    ..root
                }),
            });
        }
        let frozen =
            subject.recorded().history.len() as f32 / subject.start.vapor.count().max(1) as f32;
        Self { places, catching_up: frozen * frozen }
    }

    pub fn slowness(&self, cell: usize) -> f32 {
        self.places[cell].slowness
    }

    /// When a cell that froze at `time` is drawn, where the climate has this lag.
    pub fn delayed(&self, cell: usize, time: f32, lag: f32) -> f32 {
        let slowness = self.slowness(cell) * (1.0 + 0.5 * smoothstep([-1.2, 1.8], lag));
        time * slowness / (1.0 + (slowness - 1.0) * self.catching_up * time)
    }

    /// How many cells further in it is drawn.
    pub fn lead(&self, cell: usize) -> Vec2 {
        let Place { slowness, towards_middle, depth, .. } = self.places[cell];
        let stretch = 1.5 * smoothstep([0.85, 0.1], self.catching_up) / slowness;
        towards_middle * (stretch * depth.max(0.0))
    }
}

impl Place {
    const INSIDE: Self =
        Self { slowness: 1.0, inwards: Vec2::ZERO, towards_middle: Vec2::ZERO, depth: 0.0 };

    fn on_border(root: &IceCell, size: Vec2) -> Self {
        let point = Vec2 { x: root.x() as f32, y: root.y() as f32 };
        let [across, down] =
            [point.x.min(size.x - 1.0 - point.x), point.y.min(size.y - 1.0 - point.y)];
        let up = 1.0 - point.y / size.y;
        let far_from_corner = smoothstep([0.0, 0.55 * size.x.min(size.y)], across.max(down));
        let to_middle = size * 0.5 - point;
        let inwards =
            if across < down { Vec2 { y: 0.0, ..to_middle } } else { Vec2 { x: 0.0, ..to_middle } };
        Self {
            // The top lags the sill, and the middle of a side lags its corners.
            slowness: (1.0 + 0.7 * up) * (1.0 + far_from_corner * (0.45 + 1.1 * up)),
            inwards: inwards.unit(),
            towards_middle: to_middle.unit(),
            depth: 0.0,
        }
    }
}
