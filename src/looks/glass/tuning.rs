//! The numbers that most change how glass looks. Those of each form of crystal are in `growth/habit.rs`.
//!
//! Lengths are in units, times in shares of the growth, and light in shares of white.

/// The ice that must grow from a branch to make it a stem, in square units. More gives fewer feathers.
pub const STEM_MASS: f32 = 80.0;
/// A stem is cut into feathers of about this length.
pub const FEATHER_LENGTH: f32 = 38.0;
/// What the length of every needle is multiplied by, and the furthest that one reaches.
pub const NEEDLE_LENGTH: f32 = 1.0;
pub const MOST_REACH: f32 = 50.0;
/// The clear glass between two crystals.
pub const GAP: f32 = 0.9;
/// Of the small crystals on ice that no feather has reached.
pub const STAR_SIZE: f32 = 10.0;
/// The most that a pane has.
pub const FRONDS: usize = 9;
/// How white feathers, crust and specks are, where the frost is thinnest and deepest.
pub const DEPTH_GAIN: [f32; 2] = [0.75, 2.6];
/// How white the fog and the crust between the feathers are, and how far from ice they reach.
pub const RIME_WHITENESS: f32 = 1.0;
pub const MIST_REACH: f32 = 11.0;
pub const TOWARDS_LIGHT: [f32; 2] = [-0.53, -0.85];
/// The light that there is even on the darkest night.
pub const SKY: [f32; 3] = [0.38, 0.5, 0.64];
/// The colour of light that has passed through ice, at a luminance of 1.
pub const ICE: [f32; 4] = [0.9, 1.01, 1.16, 1.0];
/// How much more of each channel a shadow in the ice takes, which makes it blue.
pub const SHADOW: [f32; 3] = [0.86, 0.52, 0.04];
/// How brightly a dim scene lights the ice.
pub const GLOW_GAIN: f32 = 4.5;
/// Of the scene through ice, and how far a slope of 1 displaces it.
pub const SCENE_BLUR: f32 = 4.5;
pub const REFRACTION: f32 = 55.0;
/// The glow round bright ice.
pub const BLOOM: f32 = 0.14;
pub const GLINT_COLOR: [f32; 4] = [0.9, 0.95, 1.0, 1.0];
/// How much of the frost beside a title is dimmed away.
pub const TITLE_DIMMING: f32 = 0.15;
/// How long ice takes to appear and then to whiten, and how long a title takes to freeze.
pub const APPEARING: f32 = 0.01;
pub const WHITENING: f32 = 0.35;
pub const TITLE_TIME: f32 = 0.25;
