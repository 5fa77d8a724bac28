//! What the user asks of frost.

use crate::flag::Effect::{self, *};
use crate::flag::options;
use crate::flag::values::*;
use crate::frost::{Ice, Until};
use crate::grid::{Oval, Percent, TitleBox};
use crate::input::Input;
use crate::looks::Look;
use crate::picture::Color;

const GLASS: &[&str] = &["--look glass"];
/// These also set the default look and the default ice.
const OF_A_WINDOW: &[Effect] = &[Drawing, DefaultStart, DefaultIce];
const NOT_CELLS: &[&str] = &["--look glass", "--look crystal"];

options! {
    /// How frost starts, stops and looks. The default is one crystal in the centre, drawn as cells.
    pub struct FrostOptions {
        /// cells, crystal or glass
        ///
        /// A crystal has smooth, glowing branches. Glass is frost on a pane, as in a photograph.
        /// Neither shows vapor [default: glass with `--backdrop` or a clear part, else crystal for a snowflake, else cells]
        look: Option<Look> = "--look"("LOOK", parsed) if (|&look| look != Look::Cells)
            .common().choices(Look::NAMES).affects(&[DefaultStart, Drawing]);

        /// Draw a six-pointed snowflake
        ///
        /// Each seed gives another. It changes the defaults to `--size 200x200 --vapor 13 --until edge`, and takes no
        /// other starting ice.
        snowflake: bool = "--snowflake"
            .common().needs(NOT_CELLS).excludes(&["--ice", "--ice-image", "--ice-text", "--clear-text", "--start"]);

        /// How far the scene goes out of focus and cold as the frost grows, from 0 to 100 [default: 0]
        ///
        /// In glass. It comes back with the thaw, and a clear part stays sharp and warm.
        chill: Option<Percent> = "--chill"("P", parsed).needs(GLASS).excludes(&["--background transparent"]).affects(&[Picture]);

        /// How heavily the frost is drawn, in percent from 25 to 400 [default: 100]
        thickness: Option<f64> = "--thickness"("P", percent).needs(NOT_CELLS).affects(&[Picture, Svg]);

        /// Draw a branch that leaves the picture coming back in on the other side [default: on, except
        /// for glass with a backdrop, a title, a clear part, `--until edge`, or an `--ice` that is a side
        /// or a corner]
        wrap: Option<bool> = "--wrap"("on|off", switch)
            .choices(SWITCH).needs(&["--look glass", "--look crystal", "--maps"]).affects(&[Drawing]);

        /// A picture or a movie to grow the frost over
        ///
        /// The film takes its rate and its length from a movie.
        backdrop: Option<Input> = "--backdrop"("FILE", file)
            .common().excludes(&["--look cells", "--background transparent"]).affects(OF_A_WINDOW);

        /// Percent of the cells that hold vapor [default: 15; crystal 24, glass 22]
        vapor: Option<Percent> = "--vapor"("P", parsed);

        /// The starting ice, all of it together. If empty, one cell in the centre, or the edges for glass
        /// with a backdrop or a clear part.
        ice: Vec<Ice> =
            "--ice"("WHERE", parsed) if (|ice| !ice.is_title())
                .common().repeated().choices(Ice::NAMES).help(format!(
                    "Where it starts, such as edges or bottom\n\nUse {}, X,Y or random:N. May be repeated [default: none beside a title; edges for glass with a backdrop or a clear part, but for a snowflake; else center]",
                    Ice::NAMES.join(", ")
                )),
            "--ice-image"("FILE", |path| file(path).map(Ice::Image)) if (|ice| matches!(ice, Ice::Image(_)))
                .common().help("Start from a logo: SVG, PNG, JPEG, WebP or GIF"),
            "--ice-text"("TEXT", |word| text(word).map(Ice::Text)) if (|ice| matches!(ice, Ice::Text(_)))
                .common().help("Start from lettering");

        /// Where the logo goes: left, top, width and height in percent, or middle [default: the
        /// middle, or above any lettering]
        image_box: Option<TitleBox> = "--image-box"("L,T,W,H", parsed).needs(&["--ice-image"]);

        /// The same for the lettering
        text_box: Option<TitleBox> = "--text-box"("L,T,W,H", parsed).needs(&["--ice-text", "--clear-text"]);

        /// A TTF, OTF, TTC, WOFF or WOFF2 font for lettering, and for the text in an SVG [default:
        /// DejaVu Sans Bold]
        font: Option<Input> = "--font"("FILE", file)
            .needs(&["--ice-text", "--clear-text", "--ice-image", "--clear-image", "--backdrop"]);

        /// The colour of the starting ice; transparent hides it
        ice_color: Option<Color> = "--ice-color"("C", parsed).affects(&[Drawing, Terminal]);

        /// The whole first grid as text; - is stdin
        start: Option<Input> = "--start"("FILE", file).excludes(&["--vapor", "--ice", "--ice-image", "--ice-text"]);

        /// Stop early, such as at 50%
        ///
        /// That is the share of the vapor that has frozen. edge stops when ice touches the border.
        until: Option<Until> = "--until"("P%|edge", parsed).common().choices(Until::NAMES);

        /// Seconds of the bare scene before the frost
        ///
        /// In glass and crystal. With any delay, even 0, the starting ice freezes in.
        delay: Option<f64> = "--delay"("S", number)
            .common().needs(NOT_CELLS).excludes(&["--from"]).affects(&[Times]);

        /// Seconds in which the ice goes, at the end
        ///
        /// Glass thaws, and a crystal runs backwards. The last frame is bare, except with `--loop`.
        melt: Option<f64> = "--melt"("S", number).common().needs(NOT_CELLS).affects(&[Times]);

        /// Keep an oval of the glass clear
        ///
        /// Its box is left, top, width and height in percent, and may reach outside the picture. May be
        /// repeated.
        clear: Vec<Oval> = "--clear"("L,T,W,H", parsed).common().repeated().needs(GLASS).affects(OF_A_WINDOW);

        /// Keep the glass clear where this picture is opaque, or white if it has no transparency
        clear_image: Option<Input> = "--clear-image"("FILE", file).needs(GLASS).affects(OF_A_WINDOW);

        /// Write on the glass, as with a finger
        clear_text: Option<String> = "--clear-text"("TEXT", text)
            .needs(GLASS).excludes(&["--ice-text"]).affects(OF_A_WINDOW);

        /// Draw ice only
        hide_vapor: bool = "--hide-vapor".affects(&[Vapor]);
    }
}

impl FrostOptions {
    pub(crate) fn look(&self) -> Look {
        let plain = if self.snowflake { Look::Crystal } else { Look::Cells };
        self.look.unwrap_or(if self.is_a_window() { Look::Glass } else { plain })
    }

    pub(crate) fn vapor(&self) -> Percent {
        self.vapor.unwrap_or(if self.snowflake {
            Percent::whole(13)
        } else {
            self.look().spec().vapor
        })
    }

    pub(crate) fn until(&self) -> Option<Until> {
        self.until.or(self.snowflake.then_some(Until::Edge))
    }

    /// Whether there is something to see through the frost.
    fn is_a_window(&self) -> bool {
        self.backdrop.is_some() || self.has_clear_part()
    }

    pub(crate) fn starting_ice(&self) -> Vec<Ice> {
        let is_from_edges = self.ice.is_empty()
            && !self.snowflake
            && self.look() == Look::Glass
            && self.is_a_window();
        if is_from_edges { vec![Ice::Edges] } else { self.ice.clone() }
    }

    /// Those of the logo and of the lettering. A logo stands above clear lettering too.
    pub(crate) fn boxes(&self) -> [Option<TitleBox>; 2] {
        let has_both = self.has_own("--ice-image") && self.clear_text.is_some();
        TitleBox::of_titles([self.image_box, self.text_box], has_both)
    }

    pub(crate) fn has_clear_part(&self) -> bool {
        !self.clear.is_empty() || self.clear_image.is_some() || self.clear_text.is_some()
    }

    pub(crate) fn wraps_in(&self, look: Look) -> bool {
        let is_placed = |ice: &Ice| ice.is_side_or_corner() || ice.is_title();
        let is_bounded =
            self.is_a_window() || self.until == Some(Until::Edge) || self.ice.iter().any(is_placed);
        self.wrap.unwrap_or(!self.snowflake && (look != Look::Glass || !is_bounded))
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
