//! What a painter is asked for.

use crate::grid::Size;
use crate::picture::View;
use crate::timeline::Slot;

/// What one frame shows.
#[derive(Clone, Copy)]
pub(crate) struct Shot {
    /// Its phase and its time in the film.
    pub slot: Slot,
    /// The run may end before it, and its last tick is then shown.
    pub tick: u64,
    /// How much of what that tick froze is shown. Below 1, the shot lies between two ticks.
    pub fraction: f64,
    pub view: View,
    /// About how many ticks lie between frames here.
    pub pace: f32,
    /// Whether the next frame only adds to this one, and takes nothing away.
    pub only_grows: bool,
}

/// How one pass of a film differs from another. Outputs that agree in it share a pass.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Quality {
    pub fps: f64,
    /// Whether footage keeps its own primaries and transfer. Otherwise they are sRGB's.
    pub keeps_colors: bool,
    /// Whether the delay and the hold have a picture for each of their frames.
    pub plays_pauses: bool,

    // `--max-size` lowers the rest.
    /// How many of the scene's frames are kept, unless it is all of them.
    pub frames: Option<u64>,
    /// How much is kept of the vapor, or of the fine shading.
    pub detail_percent: u64,
    /// Palette bits for each frame.
    pub color_bits: u8,
    /// How many steps smaller than asked the picture is.
    pub reductions: u32,
    /// The room that it has instead: that of a tile of a sheet, or its backdrop's own size.
    pub room: Option<Size>,
}

impl Quality {
    pub fn full(fps: f64) -> Self {
        Self {
            fps,
            keeps_colors: false,
            plays_pauses: false,
            frames: None,
            detail_percent: 100,
            color_bits: 8,
            reductions: 0,
            room: None,
        }
    }

    /// The scene's own view, at this quality's size.
    pub fn sized(self, view: View) -> View {
        self.room.map_or_else(|| view.reduced(self.reductions), |room| view.within(room))
    }
}
