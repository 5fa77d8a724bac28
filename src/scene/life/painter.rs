//! Makes Life's pictures and characters from the ticks that it is shown.

use std::sync::Arc;

use super::ages::Ages;
use super::density::Density;
use super::span::Span;
use crate::grid::Rect;
use crate::life::World;
use crate::picture::{GridLines, Palette, Picture, Theme, View};
use crate::scene::{Characters, Parts, Settings};

/// Each is there if an output needs it.
pub(super) struct Painters<'a> {
    span: &'a Span,
    view: View,
    close_up: Option<CloseUp>,
    zoomed_out: Option<Density>,
    terminal: Option<Ages>,
}

/// Pictures with a square for each cell.
struct CloseUp {
    ages: Ages,
    palette: Arc<Palette>,
    /// The pitch and the palette index of each set of lines.
    lines: Vec<(usize, u8)>,
}

impl<'a> Painters<'a> {
    pub fn new(parts: Parts, settings: &Settings, span: &'a Span, view: View) -> Self {
        let (has_pictures, is_zoomed_out) =
            (parts.contains(Parts::PICTURE), view.scale().cells() > 1);
        Self {
            span,
            view,
            close_up: (has_pictures && !is_zoomed_out).then(|| CloseUp::new(settings, span, view)),
            zoomed_out: (has_pictures && is_zoomed_out)
                .then(|| Density::new(&settings.colors, view)),
            terminal: parts
                .contains(Parts::CHARACTERS)
                .then(|| Ages::new(&settings.colors, middle(view.area))),
        }
    }

    /// About the memory that painting pictures takes.
    pub fn bytes(view: View) -> u64 {
        (if view.scale().cells() > 1 {
            13 * view.picture.cells()
        } else {
            2 * view.cells().cells()
        }) as u64
    }

    /// How many ticks in a row must be recorded before a frame.
    pub fn memory(&self) -> u64 {
        let ages = self.close_up.iter().map(|close_up| &close_up.ages).chain(&self.terminal);
        ages.map(Ages::memory).chain(self.zoomed_out.iter().map(Density::memory)).max().unwrap_or(0)
    }

    pub fn record(&mut self, world: &World) {
        let area = self.span.view_at(world.tick(), self.view).area;
        if let Some(CloseUp { ages, lines, .. }) = &mut self.close_up {
            ages.record(world, with_room_to_scroll(area, lines));
        }
        self.zoomed_out.iter_mut().for_each(|density| density.record(world, area));
        self.terminal.iter_mut().for_each(|ages| ages.record(world, middle(area)));
    }

    /// Takes what was last recorded, at the end of a whole number of periods, for the first tick.
    pub fn close_loop(&mut self) {
        if let Some(CloseUp { ages, lines, .. }) = &mut self.close_up {
            ages.area = with_room_to_scroll(self.view.area, lines);
        }
        self.terminal.iter_mut().for_each(|ages| ages.area = middle(self.view.area));
    }

    pub fn picture(&self, tick: u64) -> Option<Picture> {
        if let Some(Density { pixels, palette, .. }) = &self.zoomed_out {
            return Some(self.view.draw_squares(pixels.clone(), &palette.clone().into(), &[]));
        }
        let CloseUp { ages, palette, lines } = self.close_up.as_ref()?;
        let within = |place: i64, pitch: usize| place.rem_euclid(pitch as i64) as usize;
        let placed = |&(pitch, color)| GridLines {
            pitch,
            through: (within(-ages.area.left, pitch), within(-ages.area.top, pitch)),
            color,
        };
        let lines = Vec::from_iter(lines.iter().map(placed));
        Some(self.span.view_at(tick, self.view).draw_squares(ages.cells.clone(), palette, &lines))
    }

    pub fn characters(&self) -> Option<Characters> {
        self.terminal.as_ref().map(Ages::characters)
    }
}

impl CloseUp {
    fn new(settings: &Settings, span: &Span, view: View) -> Self {
        const LEAST_PIXELS_FOR_LINES: usize = 8;
        let colors = &settings.colors;
        let by_default =
            view.scale().pixels() >= LEAST_PIXELS_FOR_LINES && colors.theme != Theme::Classic;
        let (mut line_colors, mut pitches) = (Vec::new(), Vec::new());
        if settings.grid.unwrap_or(by_default) && view.has_room_for_lines() {
            let strength = if colors.theme == Theme::Classic { 0.25 } else { 0.1 };
            line_colors.push(colors.line(strength));
            pitches.push(1);
            // At half a cell a tick, equal lines would seem to shake. Bolder ones show the way.
            if let Some(pitch) = span.orbit.and_then(|orbit| bold_pitch(orbit.shift)) {
                line_colors.push(colors.line(2.2 * strength));
                pitches.push(pitch);
            }
        }
        let ages = Ages::new(colors, with_room_to_scroll(view.area, &pitches));
        let mut palette = ages.palette.clone();
        // On clear film, lines that nobody asked for are only gaps between the cells.
        let are_gaps = colors.transparent && settings.grid.is_none();
        let indices =
            line_colors.into_iter().map(|color| if are_gaps { 0 } else { palette.push(color) });
        Self { ages, lines: pitches.into_iter().zip(indices).collect(), palette: Arc::new(palette) }
    }
}

/// It divides the shift, so that the lines loop when the ship does.
fn bold_pitch((right, down): (i64, i64)) -> Option<usize> {
    let pitch =
        (2..=10).rfind(|pitch| right % pitch == 0 && down % pitch == 0 && (right, down) != (0, 0));
    pitch.map(|pitch| pitch as usize)
}

fn with_room_to_scroll<T>(area: Rect, lines: &[T]) -> Rect {
    let room = i64::from(!lines.is_empty());
    Rect { right: area.right + room, bottom: area.bottom + room, ..area }
}

/// A terminal shows the middle of the view, and none is larger than this.
fn middle(area: Rect) -> Rect {
    let [across, down] = [area.width(), area.height()].map(|side| (side - 1024).max(0) / 2);
    Rect {
        left: area.left + across,
        top: area.top + down,
        right: area.right - across,
        bottom: area.bottom - down,
    }
}
