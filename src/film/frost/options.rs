//! What the user asks of frost.

use crate::frost::{Ice, Until};
use crate::grid::{Oval, Percent, TitleBox};
use crate::input::Input;
use crate::looks::Look;
use crate::picture::Color;

/// How frost starts, stops and looks. The default is one crystal in the centre, drawn as cells.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FrostOptions {
    /// The share of the cells without ice that start with vapor. By default 15%, or 24% for
    /// [`Look::Crystal`] and 22% for [`Look::Glass`].
    pub vapor: Option<Percent>,
    /// The starting ice, all of it together. If empty, one cell in the centre.
    pub ice: Vec<Ice>,
    /// Where lettering is fitted and centred. By default, in the middle of the grid.
    pub text_box: Option<TitleBox>,
    /// The same for [`Ice::Image`].
    pub image_box: Option<TitleBox>,
    /// The whole first grid as text, in place of `vapor` and `ice`.
    pub start: Option<Input>,
    /// Stop before the last particle has frozen.
    pub until: Option<Until>,
    /// Draw ice only.
    pub hide_vapor: bool,
    /// By default cells, or a crystal if there is a backdrop.
    pub look: Option<Look>,
    /// From 25 to 400, and by default 100: the weight of a crystal's lines, or how white glass is.
    pub thickness: Option<f64>,
    /// Whether a branch that leaves the picture is drawn coming back in on the other side. By
    /// default it is, except in [`Look::Glass`] with a backdrop, a title, a clear part,
    /// [`Until::Edge`], or ice along a side or in a corner.
    pub wrap: Option<bool>,
    /// A picture to grow the frost over, or a movie in a file. The film then takes its rate and its
    /// length from the movie.
    pub backdrop: Option<Input>,
    /// The colour of the starting ice. Transparent hides it.
    pub ice_color: Option<Color>,
    /// A TTF, OTF, TTC, WOFF or WOFF2 file for lettering and for the text in an SVG.
    pub font: Option<Input>,
    /// Seconds of the bare scene before the growth. With any, even 0, a title freezes in.
    pub delay: Option<f64>,
    /// Seconds in which the ice goes, after the hold. Glass thaws, and a crystal runs backwards.
    pub melt: Option<f64>,
    /// Parts of the picture that [`Look::Glass`] keeps off, as if they were warm.
    pub clear: Vec<Oval>,
    /// The same for what is opaque in this picture, or white if it has no transparency.
    pub clear_image: Option<Input>,
    /// The same for lettering, which takes `font` and `text_box`.
    pub clear_text: Option<String>,
}

impl FrostOptions {
    pub(crate) fn look(&self) -> Look {
        self.look.unwrap_or(if self.backdrop.is_some() { Look::Crystal } else { Look::Cells })
    }

    pub(super) fn has_clear_part(&self) -> bool {
        !self.clear.is_empty() || self.clear_image.is_some() || self.clear_text.is_some()
    }

    pub(super) fn wraps_in(&self, look: Look) -> bool {
        let is_placed = |ice: &Ice| ice.is_side_or_corner() || ice.is_title();
        let is_a_window = self.has_clear_part()
            || self.backdrop.is_some()
            || self.until == Some(Until::Edge)
            || self.ice.iter().any(is_placed);
        self.wrap.unwrap_or(look != Look::Glass || !is_a_window)
    }

    /// Every file and stream that it reads.
    pub(crate) fn inputs(&self) -> Vec<&Input> {
        let pictures = self
            .ice
            .iter()
            .filter_map(|ice| if let Ice::Image(input) = ice { Some(input) } else { None });
        pictures
            .chain(&self.start)
            .chain(&self.backdrop)
            .chain(&self.font)
            .chain(&self.clear_image)
            .collect()
    }
}
