//! Keeps the ink up to date from tick to tick, and makes each picture from its layers.

use image::RgbaImage;

use super::CrystalArt;
use super::blend::{Blender, LayerRows};
use super::haze::Haze;
use super::ink::{Ink, Mark};
use super::strokes::{Strokes, Weights};
use super::style::Weight;
use crate::error::Result;
use crate::frost::Run;
use crate::grid::Size;
use crate::looks::backdrop::Backdrop;
use crate::looks::branches::masses;
use crate::looks::easing::smoothstep;
use crate::looks::layer::{Border, Layer};
use crate::looks::overlay::Overlay;
use crate::looks::spreading::freezing_order;
use crate::looks::surround::{Surround, wants_pale};
use crate::looks::{Painter, Progress, Quality, Shot, Subject};
use crate::media::artwork::for_each_row;
use crate::picture::{Picture, View};
use crate::random::mix;

pub(super) struct CrystalPainter<'a> {
    art: CrystalArt<'a>,
    view: View,
    progress: Progress<'a>,
    backdrop: Option<Backdrop<'a>>,
    haze: Haze,
    ink: Ink,
    overlays: Vec<Overlay>,
    /// If there are overlays.
    surround: Option<Surround>,
    /// When the starting ice freezes, if the film starts or ends bare.
    order: Option<Layer<1>>,
    /// How each cell so far is drawn in `ink`.
    drawn: Vec<Weights>,
    /// How many of those have frozen. The others have no weight.
    count: usize,
}

impl<'a> CrystalPainter<'a> {
    pub fn new(subject: &'a Subject, view: View, quality: Quality, progress: Progress<'a>) -> Self {
        let art = CrystalArt::new(subject);
        let size = view.picture;
        let backdrop = subject.backdrop_at(size, quality);
        let haze = Haze::new(&art, view, backdrop.as_ref().map(Backdrop::picture));
        let overlays = art.overlays(view);
        let titles = Vec::from_iter(&overlays);
        let surround = (!titles.is_empty()).then(|| {
            Surround::new(
                &titles,
                wants_pale(&titles, !art.style.is_luminous),
                subject.colors.along_ramp(0.88),
                view,
            )
        });
        let (ink, drawn) = (Ink::new(size), Vec::new());
        Self {
            art,
            view,
            progress,
            backdrop,
            haze,
            ink,
            overlays,
            surround,
            order: subject.timing.is_directed().then(|| freezing_order(subject)),
            drawn,
            count: 0,
        }
    }

    /// Drawing from nothing may be slow, so that reports its progress.
    fn draw_changes(&mut self, weights: &[Weights]) -> Result<()> {
        /// Strokes are listed this many at a time, which bounds their memory.
        const BATCH: usize = 1 << 15;
        let maker = Strokes { art: &self.art, view: self.view };
        let (mut strokes, count) = (Vec::new(), weights.len());
        for (number, &weights) in weights.iter().enumerate() {
            let before = self.drawn.get(number);
            if number < self.art.branches.roots {
                if before.is_none_or(|before| before[0] == Weight::of(0))
                    && weights[0] > Weight::of(0)
                {
                    maker.of_root(number, &mut strokes);
                }
            } else if before != Some(&weights) && weights[0] > Weight::of(0) {
                maker.of_branch(number, weights, &mut strokes);
            }
            if strokes.len() >= BATCH {
                self.ink.draw(&std::mem::take(&mut strokes));
                if self.drawn.is_empty() {
                    (self.progress)(number as f64 / count as f64)?;
                }
            }
        }
        self.ink.draw(&strokes);
        Ok(())
    }

    /// How much of the starting ice is there at a place, which is given as shares of the sides.
    fn frozen_at(&self, place: [f64; 2], growth: f64) -> f32 {
        const FRONT: f32 = 0.04;
        let Some(order) = self.order.as_ref().filter(|_| growth < 0.0) else { return 1.0 };
        let [time] = order.at(place, Border::Repeat);
        smoothstep([0.0, FRONT], (1.0 + growth as f32) * (1.0 + FRONT) - time)
    }

    fn blend(&self, growth: f64) -> RgbaImage {
        let Size { width, height } = self.view.picture;
        let haze = self.haze.layer(&self.art, &self.drawn);
        let blender = Blender::new(&self.art.style, self.art.branches.share_frozen(self.count));
        // A backdrop's colours are in the haze, and must not come round from its other side.
        let border = if self.backdrop.is_some() { Border::Repeat } else { self.art.subject.border };
        let [columns, rows] = haze.places(self.view, width, border);

        let frozen = |pixel: [usize; 2]| {
            self.frozen_at(
                [0, 1].map(|axis| self.view.share_of_area(axis, pixel[axis] as isize)),
                growth,
            )
        };
        let mut picture = RgbaImage::new(width as u32, height as u32);
        for_each_row(&mut picture, &|y, pixels| {
            let row = LayerRows {
                y,
                backdrop: self
                    .backdrop
                    .as_ref()
                    .map(|backdrop| &backdrop.picture().as_chunks().0[y * width..][..width]),
                marks: &self.ink.marks[y * width..][..width],
                columns: &columns,
                haze: haze.row_between(rows[y]),
                surround: self.surround.as_ref(),
                overlays: &self.overlays,
                frozen: (growth < 0.0).then_some(&frozen),
            };
            blender.blend(&row, pixels);
        });
        picture
    }
}

impl Painter<Run<'_>> for CrystalPainter<'_> {
    /// The picture depends on the shot alone. It is quickest when the frost grows.
    fn paint(&mut self, _: &Run, shot: &Shot) -> Result<Picture> {
        if let Some(backdrop) = &mut self.backdrop
            && backdrop.advance_to(shot)?
        {
            self.haze.look_through(backdrop.picture(), self.view);
        }
        let (tree, recording) = (&self.art.branches.tree, self.art.subject.recorded());
        let growth = self.art.subject.growth_in(shot);
        let (tick, fraction) = match growth == recording.progress_within(shot.tick, shot.fraction) {
            true => (shot.tick, shot.fraction),
            false => recording.moment_at(growth.max(0.0), 0),
        };
        // The cells of one tick appear in a random order, so that the film moves between ticks.
        let older = tree.count_at(tick.saturating_sub(1));
        let last_chance = (fraction * u64::MAX as f64) as u64;
        let has_frozen = |number: usize| match growth < 0.0 {
            true => {
                let (point, sides) = (self.art.branches.point(number), tree.size().sides());
                self.frozen_at([point[0] / sides[0], point[1] / sides[1]], growth) > 0.5
            }
            false => {
                number < older || mix(self.art.branches.original(number) as u64) <= last_chance
            }
        };
        let masses = masses(&tree.cells()[..tree.count_at(tick)], has_frozen);
        let count = masses.iter().filter(|&&mass| mass > 0).count();
        let weights = Vec::from_iter(
            masses.into_iter().map(|mass| [mass, mass.saturating_sub(1)].map(Weight::of)),
        );
        if count < std::mem::replace(&mut self.count, count) {
            self.ink.marks.fill(Mark::default());
            self.drawn.clear();
        }
        self.draw_changes(&weights)?;
        self.drawn = weights;
        Ok(Picture::TrueColor(self.blend(growth)))
    }
}
