//! Where the camera looks in each frame of a film that has `--view`.

use super::framing::action_in;
use super::reporting::{outgrown, progress};
use crate::error::Result;
use crate::grid::{Rect, Size};
use crate::life::viewpoint::{Aim, PARTS_OF_A_CELL};
use crate::life::{Viewpoint, World};
use crate::memory;
use crate::monitor::Monitor;
use crate::picture::View;

/// How much wider than the live cells a fitted picture is, and the cells that it has to spare beside.
const MARGIN: f64 = 1.08;
const SPARE_CELLS: f64 = 3.0;
/// The share of a move that is spent speeding up, and as much again slowing down.
const EASING: f64 = 0.15;

pub(super) enum Camera {
    /// From the first frame to the last.
    Moving([Aim; 2]),
    Following(Vec<Aim>),
}

impl Camera {
    /// `ticks` are those of the frames. A following camera is smoothed over `smoothing` frames each way.
    pub fn new(
        viewpoints: &[Viewpoint],
        first: &World,
        ticks: impl Iterator<Item = u64>,
        last_tick: u64,
        picture: Size,
        smoothing: usize,
        monitor: Monitor,
    ) -> Result<Self> {
        let mut world = first.clone();
        let progress = progress(monitor, first.tick(), last_tick);
        let start = first.extent();
        let mut live = start;
        let mut box_at = |viewpoint: Viewpoint, tick: u64| -> Result<Rect> {
            world.advance_to(tick.min(last_tick), &progress).map_err(outgrown(&world))?;
            let seen = if viewpoint == Viewpoint::ACTION {
                action_in(&world, start)
            } else {
                world.live_box()
            };
            live = seen.unwrap_or(live);
            Ok(live)
        };
        if let Some(viewpoint) = followed(viewpoints) {
            const BYTES_PER_FRAME: u64 = 200;
            let bytes = BYTES_PER_FRAME.saturating_mul(ticks.size_hint().0 as u64);
            memory::ensure(
                bytes,
                "following so many frames",
                "use a larger --every, or --duration 10",
            )?;
            let boxes = ticks.map(|tick| box_at(viewpoint, tick)).collect::<Result<Vec<_>>>()?;
            return Ok(Self::Following(follow(&boxes, picture, smoothing)));
        }
        let mut aim = |viewpoint: Viewpoint, tick: u64| -> Result<Aim> {
            Ok(match viewpoint.aim() {
                Some(aim) => in_world(aim, first),
                None => fitted(box_at(viewpoint, tick)?, picture),
            })
        };
        Ok(Self::Moving([
            aim(viewpoints[0], first.tick())?,
            aim(viewpoints[viewpoints.len() - 1], last_tick)?,
        ]))
    }

    /// `share` is how far through the film the frame is.
    pub fn view(&self, share: f64, picture: Size) -> View {
        view_of(
            match self {
                Self::Moving(ends) => between(*ends, eased(share)),
                Self::Following(aims) => aims[(share * (aims.len() - 1) as f64).round() as usize],
            },
            picture,
        )
    }
}

/// The one viewpoint, if it moves with the cells.
pub(super) fn followed(viewpoints: &[Viewpoint]) -> Option<Viewpoint> {
    Some(*viewpoints.first()?).filter(|only| viewpoints.len() == 1 && only.aim().is_none())
}

/// What is in view at the start, before any looking ahead.
pub(super) fn first_view(viewpoint: Viewpoint, world: &World, picture: Option<Size>) -> View {
    let picture = picture.unwrap_or(Size { width: 800, height: 450 });
    let aim = viewpoint.aim().map(|aim| in_world(aim, world));
    view_of(aim.unwrap_or_else(|| fitted(world.extent(), picture)), picture)
}

/// From Golly's coordinates to the world's own.
fn in_world(Aim { middle: [x, y], width }: Aim, world: &World) -> Aim {
    let (right, down) = world.place();
    Aim { middle: [x - (i128::from(right) << 32), y - (i128::from(down) << 32)], width }
}

fn view_of(Aim { middle, width }: Aim, picture: Size) -> View {
    View::aimed(
        middle.map(|at| (at >> 32) as i64),
        middle.map(|at| f64::from(at as u32) / PARTS_OF_A_CELL),
        width,
        picture,
    )
}

fn middle_of(area: Rect) -> [i128; 2] {
    [area.left + area.right, area.top + area.bottom].map(|twice| i128::from(twice) << 31)
}

pub(super) fn fitted(area: Rect, picture: Size) -> Aim {
    Aim { middle: middle_of(area), width: width_to_hold(area, middle_of(area), picture) }
}

fn width_to_hold(area: Rect, middle: [i128; 2], picture: Size) -> f64 {
    let side = |axis: usize, cells: i64| {
        let off_center = (middle_of(area)[axis] - middle[axis]).abs() as f64 / PARTS_OF_A_CELL;
        MARGIN * (cells as f64 + 2.0 * off_center) + SPARE_CELLS
    };
    side(0, area.width()).max(side(1, area.height()) * picture.width as f64 / picture.height as f64)
}

/// Steady in the middle, with a constant acceleration at each end.
fn eased(share: f64) -> f64 {
    let from_rest = |share: f64| {
        let distance =
            if share < EASING { share * share / (2.0 * EASING) } else { share - EASING / 2.0 };
        distance / (1.0 - EASING)
    };
    if share <= 0.5 { from_rest(share) } else { 1.0 - from_rest(1.0 - share) }
}

/// The middle moves in step with the width, so that the zoom is about one fixed point.
fn between([from, to]: [Aim; 2], share: f64) -> Aim {
    // From the narrower end, where a small error would show.
    let (near, far, share) =
        if from.width <= to.width { (from, to, share) } else { (to, from, 1.0 - share) };
    let growth = libm::log(far.width / near.width);
    let moved =
        if growth < 1e-9 { share } else { libm::expm1(growth * share) / libm::expm1(growth) };
    let middle = [0, 1].map(|axis| {
        near.middle[axis] + ((far.middle[axis] - near.middle[axis]) as f64 * moved) as i128
    });
    Aim { middle, width: near.width * libm::exp(growth * share) }
}

/// How many frames, its own included, the last aim depends on. [`follow`] smooths four times.
pub(super) fn frames_of_influence(smoothing: usize) -> u64 {
    4 * smoothing as u64 + 1
}

/// Smooths the middle and the width, and then widens, as smoothly, wherever that would crop.
fn follow(boxes: &[Rect], picture: Size, smoothing: usize) -> Vec<Aim> {
    let frames = 0..boxes.len();
    let near =
        |frame: usize| frame.saturating_sub(smoothing)..boxes.len().min(frame + smoothing + 1);
    let weight = |frame: usize, other: usize| (smoothing + 1 - frame.abs_diff(other)) as f64;
    // The value here of the best straight line, which unlike a mean does not lag at the ends.
    let trend = |frame: usize, value: &dyn Fn(usize) -> f64| {
        let sum = |term: &dyn Fn(f64, usize) -> f64| {
            near(frame)
                .map(|other| weight(frame, other) * term(other as f64 - frame as f64, other))
                .sum::<f64>()
        };
        let count = sum(&|_, _| 1.0);
        let times = sum(&|time, _| time);
        let squares = sum(&|time, _| time * time) + 1e-9;
        (sum(&|_, other| value(other)) * squares - sum(&|time, other| time * value(other)) * times)
            / (count * squares - times * times)
    };
    let middles = Vec::from_iter(frames.clone().map(|frame| {
        let own = middle_of(boxes[frame]);
        [0, 1].map(|axis| {
            own[axis]
                + trend(frame, &|other| (middle_of(boxes[other])[axis] - own[axis]) as f64) as i128
        })
    }));
    let needed = Vec::from_iter(
        frames.clone().map(|frame| libm::log(width_to_hold(boxes[frame], middles[frame], picture))),
    );
    let smooth = Vec::from_iter(frames.clone().map(|frame| trend(frame, &|other| needed[other])));
    let lacking =
        Vec::from_iter(frames.clone().map(|frame| {
            near(frame).map(|other| needed[other] - smooth[other]).fold(0.0, f64::max)
        }));
    let aim = |frame: usize| {
        let total: f64 = near(frame).map(|other| weight(frame, other)).sum();
        let widening: f64 =
            near(frame).map(|other| weight(frame, other) * lacking[other] / total).sum();
        Aim { middle: middles[frame], width: libm::exp(smooth[frame] + widening) }
    };
    frames.map(aim).collect()
}
