//! The main numbers that set how glass looks. Those of each form of crystal are in `growth/habit.rs`.
//!
//! Lengths are in units, times in shares of the growth,
//! angles in radians and light in shares of white. A pair is a range.

// The pane. Noise is in octaves, each a size and a weight.
pub const CLIMATE_OCTAVES: [(f32, f32); 2] = [(20.0, 1.0), (8.0, 0.4)];
pub const FINISH_OCTAVES: [(f32, f32); 4] = [(55.0, 1.0), (20.0, 0.45), (6.0, 0.25), (2.0, 0.15)];
/// How far the drawing may fall behind the history, as a share of the time so far.
pub const MOST_LAG: f32 = 0.5;

// Stems.
/// The ice that must grow from a branch to make it a stem, in square units.
pub const STEM_MASS: f32 = 80.0;
/// Past this much crowding, stems are rare and stars are small, which leaves room for rime.
pub const CROWDED: f32 = 0.8;
/// A stem is cut into feathers of about this length.
pub const FEATHER_LENGTH: f32 = 38.0;
/// How far a feather's middle follows the bends of its branch, from 0 to 1.
pub const STEM_SWEEP: f32 = 0.5;
/// The share of its branch that a feather's middle takes. The rest is a gap before the next.
pub const STEM_SHARE: [f32; 2] = [0.9, 1.0];
/// How much thicker a stem is than its needles.
pub const STEM_RADIUS: f32 = 1.15;
/// Needles reach this far for each unit of the square root of their stem's mass.
pub const REACH_BY_MASS: f32 = 4.0;
pub const MOST_REACH: f32 = 50.0;

// Needles.
/// The clear glass between two crystals.
pub const GAP: f32 = 0.9;
/// How much a needle strays, in radians a unit.
pub const WANDER: f32 = 0.03;
/// How far a stem zigzags from its line.
pub const STEM_JITTER: f32 = 0.08;
/// The spread of the slopes of a feather's two sides, and of its needles round those.
pub const FEATHER_TILT: f32 = 0.2;
pub const NEEDLE_TILT: f32 = 0.07;
/// The same for each ridge of a needle, which makes it a string of small facets.
pub const RIDGE_TILT: f32 = 0.07;
/// The spread of the shine of feathers, of needles and of ridges, as logarithms.
pub const SHINE_SPREADS: [f32; 3] = [0.06, 0.12, 0.18];
/// The same for the radii of ridges.
pub const BEADING: f32 = 0.33;
/// How far a needle slopes down towards its tip.
pub const DROOP: f32 = 0.15;
/// How much thicker crystals are where the frost is deep, as a logarithm.
pub const DEEP_RADIUS: f32 = 0.25;
/// How far a web may spread past its own edge to meet its neighbour.
pub const MOST_FILL: f32 = 1.5;
/// How much brighter the tip of a needle is.
pub const TIP_SHINE: f32 = 0.5;

// Stars: the small crystals on ice that no feather has reached.
pub const STAR_SIZE: f32 = 10.0;
/// The share of the free cells that become stars.
pub const STAR_SHARE: f32 = 0.5;
/// The same inside a starting shape, where few stars leave each other room to be feathers.
pub const INNER_STAR_SHARE: f32 = 0.008;
/// How long a star waits for a feather to take its place.
pub const STAR_DELAY: [f32; 2] = [0.03, 0.1];
/// The share of the stars that are fans of flat blades.
pub const FAN_SHARE: f32 = 0.05;
/// The share of the stars with a bright bead in their middle.
pub const BEAD_SHARE: f32 = 0.1;
pub const BEAD_RADIUS: f32 = 0.4;

// Relief.
/// The seam where two feathers meet.
pub const SEAM: [f32; 2] = [0.15, 0.8];
/// The height of a web's ribs, and its slope down from the core, for a relief of 1.
pub const RIB_HEIGHT: f32 = 0.16;
pub const WEB_SLOPE: f32 = 0.16;
/// How far ribs run sideways for each unit forwards, and how far from the core they set in.
pub const RIB_SLANT: f32 = 0.6;
pub const RIB_START: [f32; 2] = [0.2, 0.9];
/// How much ribs differ in shine.
pub const RIB_SHINE: f32 = 0.6;
/// How much fainter the edge of a fern's web is than its middle.
pub const WEB_FADE: f32 = 0.7;
/// How much of a unit the lumps shift all ice by, so that no edge is smooth.
pub const ROUGHNESS: f32 = 0.05;
/// How much the lumps vary all heights.
pub const LUMPINESS: f32 = 0.15;
/// The height of the grain on a web and on a core.
pub const GRAIN_HEIGHTS: [f32; 2] = [0.015, 0.035];
/// How much steeper slopes look than they are.
pub const STEEPNESS: f32 = 2.2;

// What ice scatters.
pub const TOWARDS_LIGHT: [f32; 2] = [-0.53, -0.85];
pub const BODY_SCATTER: f32 = 0.08;
/// More where needles lie across the light, and where the surface is steep.
pub const SHEEN_SCATTER: f32 = 0.1;
pub const SLOPE_SCATTER: f32 = 0.2;
pub const CORE_SCATTER: f32 = 0.2;
/// More where a whole facet faces the light, and where the fine relief does.
pub const FACET_SCATTER: f32 = 0.1;
pub const LIT_SCATTER: f32 = 0.7;
pub const GLINT_SCATTER: f32 = 4.0;
/// How much the grain and the lumps vary all that.
pub const SPECKLE: [f32; 2] = [0.25, 0.08];
/// What all scattering is multiplied by, where the frost is thinnest and deepest.
pub const DEPTH_GAIN: [f32; 2] = [0.75, 2.6];
/// How evenly that rises, from 0 for late to 1.
pub const DEPTH_CURVE: f32 = 0.6;
/// The light that ice takes from the scene, and how much more it takes facing away from the light.
pub const BODY_SHADE: f32 = 0.42;
pub const SLOPE_SHADE: f32 = 0.6;
/// How far the scene is displaced by a slope of 1.
pub const REFRACTION: f32 = 55.0;

// Mist and rime.
pub const MIST_REACH: f32 = 11.0;
pub const MIST_SHADE: f32 = 0.16;
/// What fog scatters, where it is thinnest and densest.
pub const FOG_SCATTER: [f32; 2] = [0.015, 0.11];
/// How much the fog follows its own noise, and how much it shuns deep frost and nearby ice.
pub const FOG_MIX: [f32; 3] = [0.7, 0.7, 2.0];
pub const FOG_GRAIN: f32 = 0.12;
/// Where in the noise a crust begins, and where it is whole.
pub const CRUST_SPREAD: [f32; 2] = [-0.4, 1.4];
pub const CRUST_SCATTER: f32 = 0.3;
pub const SPECK_SCATTER: f32 = 0.25;
/// How much of the fog a crystal clears from round itself.
pub const CLEARING: f32 = 0.3;
/// How far apart the grain, the lumps and the crust repeat.
pub const TEXTURE_SIDES: [f32; 3] = [52.0, 170.0, 160.0];
/// How many of each there are in one repeat of the crust, and how many crystals a scratch has.
pub const CRUST_CRYSTALS: f32 = 30_000.0;
pub const LONE_SPECKS: f32 = 2_000.0;
pub const SCRATCHES: f32 = 90.0;
pub const SCRATCH_CRYSTALS: f32 = 130.0;

// The camera.
pub const LENS_BLUR: f32 = 0.25;
/// How much of that blur shows, where the focus is best and worst.
pub const DEFOCUS: [f32; 2] = [0.15, 0.45];
pub const BLOOM: f32 = 0.14;
pub const BLOOM_BLUR: f32 = 0.9;
pub const SENSOR_NOISE: f32 = 0.02;
/// Light above this is compressed, so that highlights roll off instead of clipping.
pub const SHOULDER: f32 = 0.6;

// Lettering.
/// What a slab scatters in its middle and at its rim, and how brightly the crystals in it show.
pub const LETTER_SCATTER: [f32; 2] = [0.6, 1.15];
pub const LETTER_CRYSTALS: f32 = 1.4;
pub const LETTER_HEIGHT: f32 = 1.6;
pub const LETTER_BEVEL: f32 = 1.6;
/// How much of the frost beside a title is dimmed away, and about how far out.
pub const TITLE_DIMMING: f32 = 0.85;
pub const TITLE_ROOM: f32 = 4.0;
/// How much of the scene is dimmed there, so that a title stands out from a pale one.
pub const TITLE_SHADE: f32 = 0.55;

// Light.
/// The blur of the scene seen through ice, and of the two glows that it lights the ice with.
pub const SCENE_BLUR: f32 = 4.5;
pub const GLOW_BLURS: [f32; 2] = [7.0, 30.0];
/// How brightly a dim scene lights the ice, and how much of its colour that light keeps.
pub const GLOW_GAIN: f32 = 4.5;
pub const GLOW_COLOR: f32 = 0.7;
/// The light that there is even on the darkest night.
pub const SKY: [f32; 3] = [0.38, 0.5, 0.64];
/// How much warmer a facet's light is for each unit of its slope.
pub const FACET_WARMTH: f32 = 0.05;
/// How much of the hue of a theme, or of the user's own colours, the light takes.
pub const THEME_TINT: f32 = 0.75;
pub const OWN_TINT: f32 = 0.85;
/// The part of a theme's ramp that does so.
pub const THEME_HUES: [f32; 2] = [0.05, 0.62];
/// On clear film, ice that scatters this much is half opaque.
pub const HALF_OPAQUE: f32 = 0.22;
/// How bright a slab is there, where it scatters nothing.
pub const CLEAR_SLAB: f32 = 0.25;

// The scenery, where there is no backdrop.
pub const SCENERY_OCTAVES: [(f32, f32); 2] = [(50.0, 1.0), (20.0, 0.35)];
/// How much of the theme's colour a dark sky has, where it is dimmest and brightest.
pub const SCENERY_GLOW: [f32; 2] = [0.006, 0.2];
/// The same for a light sky.
pub const SCENERY_SHADE: [f32; 2] = [0.12, 0.5];
/// The part of the ramp that its colours come from.
pub const SCENERY_HUES: [f32; 2] = [0.35, 0.65];
pub const SCENERY_ACCENT: f32 = 0.03;
/// Distant lamps, which are discs this far out of focus: how many, how large and how bright.
pub const LAMPS: f32 = 9.0;
pub const LAMP_RADIUS: f32 = 20.0;
pub const LAMP_LIGHT: f32 = 0.025;

// Time.
/// How long ice takes to appear, and then to thicken from this share of its final whiteness.
pub const APPEARING: f32 = 0.01;
pub const THICKENING: f32 = 0.08;
pub const FIRST_WHITENESS: f32 = 0.65;
/// Mist comes between these times, counted from when the nearest ice does.
pub const MISTING: [f32; 2] = [-0.015, 0.06];

// Habits.
/// Where in the climate plates give way to plumes, plumes to ferns, and ferns to spears.
pub const HABIT_LIMITS: [f32; 3] = [0.2, 0.35, 1.4];
/// How much feathers differ from their habit's curl.
pub const CURL_SPREAD: f32 = 0.004;
