//! What drawing an SVG would take. A few bytes can ask for a shape, a tile or a filter of any size.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::{FontStyle, Group, Node, Paint, Path, Tree};

use crate::error::{Error, Result};
use crate::grid::Size;
use crate::media::artwork::font::{BOLD, Style};

/// The most pixels in one tile or filter, unless the picture itself is larger, and how many times
/// that all of them together may have.
const MOST_PIXELS: f64 = 20e6;
const MOST_TIMES: f64 = 30.0;
/// resvg cuts a filter's region down to this many times the picture's area.
const WIDEST_FILTER: f64 = 25.0;
/// In pixels from the picture. The rasteriser counts quarters of them in 32 bits, and then panics.
const MOST_DISTANCE: f64 = 5e8;
const MOST_DASHES: f64 = 100_000.0;

/// Areas are in the SVG's own square pixels.
#[derive(Default)]
pub(super) struct Cost {
    tiles: Vec<f64>,
    filters: Vec<f64>,
    dashes: f64,
    /// How far from the origin any shape lies.
    reach: f64,
    /// Of each span of letters that shows.
    pub text_styles: Vec<Style>,
    /// Whether any of them could not be decoded.
    pub has_garbled_text: bool,
}

impl Cost {
    pub fn of(tree: &Tree) -> Result<Self> {
        let mut cost = Self::default();
        cost.add_group(tree.root(), Transform::identity());
        if cost.dashes > MOST_DASHES {
            return Err(Error::input(
                "the SVG is past the limit of 100,000 dashes; make them longer, or save it as a PNG",
            ));
        }
        Ok(cost)
    }

    /// How much smaller than `size` it must be drawn, when a square pixel of its own becomes `zoom` of those.
    pub fn share_of_sides(&self, zoom: f64, size: Size) -> f64 {
        let pixels = size.area() as f64;
        let filters = self.filters.iter().map(|area| (area * zoom).min(WIDEST_FILTER * pixels));
        let areas = self.tiles.iter().map(|area| area * zoom).chain(filters);
        let needed = areas.clone().fold(0.0, f64::max).max(areas.sum::<f64>() / MOST_TIMES);
        (MOST_PIXELS.max(2.0 * pixels) / needed).sqrt().min(self.share_within_reach(zoom)).min(1.0)
    }

    /// The same for its farthest shape alone.
    pub fn share_within_reach(&self, zoom: f64) -> f64 {
        MOST_DISTANCE / (self.reach * zoom.sqrt())
    }

    fn add_group(&mut self, group: &Group, outer: Transform) {
        let transform = outer.pre_concat(group.transform());
        if let Some(region) = group.layer_bounding_box().filter(|_| !group.filters().is_empty()) {
            self.filters.push(area(region.width(), region.height(), transform));
        }
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            self.add_group(clip.root(), transform.pre_concat(clip.transform()));
        }
        for child in group.children() {
            match child {
                Node::Group(inner) if inner.opacity().get() == 0.0 => {}
                Node::Group(inner) => {
                    self.add_group(inner, transform);
                    child.subroots(|root| {
                        self.add_group(root, transform.pre_concat(inner.transform()))
                    });
                }
                Node::Path(path) if !path.is_visible() => {}
                Node::Path(path) => self.add_path(path, transform),
                Node::Image(image) => {
                    self.add_bounds(image.size().to_rect(0.0, 0.0), transform);
                    child.subroots(|root| self.add_group(root, transform));
                }
                Node::Text(text) => {
                    let spans = text
                        .chunks()
                        .iter()
                        .flat_map(|chunk| chunk.spans().iter().map(move |span| (chunk, span)));
                    for (chunk, span) in spans.filter(|(_, span)| {
                        span.is_visible() && (span.fill().is_some() || span.stroke().is_some())
                    }) {
                        let letters =
                            chunk.text().get(span.start()..span.end()).unwrap_or_default();
                        let style = Style {
                            is_bold: span.font().weight() >= BOLD,
                            is_italic: span.font().style() != FontStyle::Normal,
                        };
                        self.text_styles.extend((!letters.trim().is_empty()).then_some(style));
                        self.has_garbled_text |= letters.contains(char::REPLACEMENT_CHARACTER);
                    }
                    self.add_group(text.flattened(), transform);
                }
            }
        }
    }

    /// Bounds are None once they overflow.
    fn add_bounds(&mut self, bounds: Option<Rect>, transform: Transform) {
        let reach = bounds.and_then(|bounds| bounds.transform(transform)).map(|bounds| {
            (-bounds.left()).max(-bounds.top()).max(bounds.right()).max(bounds.bottom())
        });
        self.reach = self.reach.max(reach.unwrap_or(f32::INFINITY).into());
    }

    fn add_path(&mut self, path: &Path, transform: Transform) {
        let stroke = path.stroke().map_or(0.0, |stroke| stroke.width().get());
        self.add_bounds(path.data().bounds().outset(stroke, stroke), transform);
        for paint in path
            .fill()
            .map(|fill| fill.paint())
            .into_iter()
            .chain(path.stroke().map(|stroke| stroke.paint()))
        {
            if let Paint::Pattern(pattern) = paint {
                let transform = transform.pre_concat(pattern.transform());
                self.tiles.push(area(pattern.rect().width(), pattern.rect().height(), transform));
                self.add_group(pattern.root(), transform);
            }
        }
        if let Some(dashes) = path.stroke().and_then(|stroke| stroke.dasharray()) {
            let length: f32 =
                path.data().points().windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            self.dashes +=
                f64::from(length / dashes.iter().sum::<f32>()) * (dashes.len() / 2) as f64;
        }
    }
}

fn area(width: f32, height: f32, transform: Transform) -> f64 {
    let (across, down) = transform.get_scale();
    f64::from(width * across) * f64::from(height * down)
}
