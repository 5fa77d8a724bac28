//! The one shape that all ice is made of.
//!
//! ```text
//!      ╱╱╱╱╱╱╱╱╱╱╱     a thin web on either side, with ribs that lean forwards
//!     ═════════════    a rounded core
//!      ╲╲╲╲╲╲╲╲╲╲╲
//! ```

use crate::looks::vec2::Vec2;

/// A short, straight piece of a stem or a needle. Pairs are for its two ends.
#[derive(Clone, Copy, Default)]
pub struct Ridge {
    pub ends: [Vec2; 2],
    pub times: [f32; 2],
    /// How far the core and the web reach from its middle.
    pub radii: [f32; 2],
    pub webs: [f32; 2],
    /// How far along its needle it starts, so that the ribs run on from one ridge to the next.
    pub offset: f32,
    /// Webs of one feather fuse, and those of two leave a seam.
    pub feather: u32,
    /// Its slope as a facet.
    pub tilt: Vec2,
    pub texture: Texture,
}

#[derive(Clone, Copy, Default)]
pub struct Texture {
    /// The core's height over its radius.
    pub relief: f32,
    /// The distance between ribs, and how much of the web is missing between them, from 0 to 1.
    pub pitch: f32,
    pub openness: f32,
    /// How much light it scatters, round 1.
    pub shine: f32,
    /// How much it thins towards its edges and its tip, from 0 to 1.
    pub fade: f32,
}

impl Ridge {
    /// How far from its middle it has ice, at each end.
    #[inline]
    pub fn outer(&self) -> [f32; 2] {
        [self.radii[0].max(self.webs[0]), self.radii[1].max(self.webs[1])]
    }
}
