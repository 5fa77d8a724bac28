//! The numbers that set how glass looks. Those of each form of crystal are in `growth/habit.rs`.
//!
//! | For | Change |
//! | --- | --- |
//! | Whiter rime, which is the fog and the crust between the feathers | [`RIME_WHITENESS`] |
//! | Whiter feathers, crust and specks | [`DEPTH_GAIN`] |
//! | Longer needles | [`NEEDLE_LENGTH`] |
//! | Longer feathers, or fewer | [`FEATHER_LENGTH`], [`STEM_MASS`] |
//!
//! Lengths are in units, times in shares of the growth, angles in radians and light in shares of
//! white. A pair is a range. A `_SPREAD` that is a pair is where in some noise an effect begins,
//! and where it is whole.

// The pane. Noise is in octaves, each a size and a weight.
pub const CLIMATE_OCTAVES: [(f32, f32); 2] = [(20.0, 1.0), (8.0, 0.4)];
pub const FINISH_OCTAVES: [(f32, f32); 4] = [(55.0, 1.0), (20.0, 0.45), (6.0, 0.25), (2.0, 0.15)];
/// How far the drawing may fall behind the history, as a share of the time so far.
pub const MOST_LAG: f32 = 0.5;
pub const LAG_SPREAD: [f32; 2] = [-1.2, 1.8];

// Stems.
/// The ice that must grow from a branch to make it a stem, in square units.
pub const STEM_MASS: f32 = 80.0;
/// Past this much crowding, stems are rare and stars are small, which leaves room for rime.
pub const CROWDED: f32 = 0.8;
/// A stem is cut into feathers of about this length.
pub const FEATHER_LENGTH: f32 = 38.0;
/// How much the climate and chance vary that, as logarithms.
pub const FEATHER_BY_CLIMATE: f32 = 0.6;
pub const FEATHER_SPREAD: f32 = 0.4;
/// How far a feather's middle follows the bends of its branch, from 0 to 1.
pub const STEM_SWEEP: f32 = 0.5;
/// The share of its branch that a feather's middle takes. The rest is a gap before the next.
pub const STEM_SHARE: [f32; 2] = [0.9, 1.0];
/// How much thicker a stem is than its needles.
pub const STEM_RADIUS: f32 = 1.15;

// Needles.
/// What the length of every needle on a stem is multiplied by. Other ice may stop it sooner.
pub const NEEDLE_LENGTH: f32 = 1.0;
/// They reach this far, and further for each unit of the square root of their stem's mass.
pub const LEAST_REACH: f32 = 3.0;
pub const REACH_BY_MASS: f32 = 4.0;
pub const MOST_REACH: f32 = 50.0;
/// Crowding shortens them, down to this share.
pub const ROOM_BY_CROWDING: [f32; 2] = [2.4, 0.8];
pub const LEAST_ROOM: f32 = 0.2;
/// The share of that reach that a needle has, and one that leads a feather of its own.
pub const NEEDLE_VIGOR: [f32; 2] = [0.6, 0.95];
pub const LEADER_VIGOR: [f32; 2] = [1.0, 1.6];
/// How much their lengths rise and fall along a stem, and the share that are missing.
pub const FEATHER_WAVE: f32 = 0.3;
pub const MISSING_NEEDLES: f32 = 0.06;
pub const LONGEST_TOOTH: f32 = 4.0;
/// How likely a needle is to kink at each step, and by about how much.
pub const KINK_CHANCE: f32 = 0.012;
pub const KINK: f32 = 0.13;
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
/// How much feathers, needles and ridges differ in shine, as logarithms.
pub const FEATHER_SHINE: f32 = 0.06;
pub const NEEDLE_SHINE: f32 = 0.12;
pub const RIDGE_SHINE: f32 = 0.18;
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
/// Satellites are small stars that start by themselves, ahead of the front of an unfinished pane:
/// how many for each seed, how far they scatter as a share of the fog's reach, when, and how large.
pub const SATELLITE_SHARE: f32 = 0.2;
pub const SATELLITE_SCATTER: f32 = 0.6;
pub const SATELLITE_TIMES: [f32; 2] = [0.65, 1.0];
pub const SATELLITE_SIZE: f32 = 0.22;
/// Seeds that lag further than this have none, or they would fill in for the lag.
pub const LATEST_SATELLITE_SEED: f32 = 1.25;
/// The share of the stars that are fans of flat blades.
pub const FAN_SHARE: f32 = 0.05;
/// The share of the stars with a bright knot in their middle.
pub const KNOT_SHARE: f32 = 0.1;
pub const KNOT_RADIUS: f32 = 0.4;

// Relief.
/// The seam where two feathers meet.
pub const SEAM: [f32; 2] = [0.15, 0.8];
/// The height of a web's ribs, and its slope down from the core, for a relief of 1.
pub const RIB_HEIGHT: f32 = 0.16;
pub const WEB_SLOPE: f32 = 0.16;
/// How far ribs run sideways for each unit forwards, and how far from the core they set in.
pub const RIB_SLANT: f32 = 0.6;
pub const RIB_START: [f32; 2] = [0.2, 0.9];
/// The share of its web that a rib spans, and that the web spans between two ribs and at one.
pub const RIB_LENGTHS: [f32; 2] = [0.35, 1.0];
pub const WEB_SCALLOPS: [f32; 2] = [0.6, 1.0];
/// Where, from a rib to the next gap, an open web has its holes.
pub const WEB_HOLES: [f32; 2] = [0.75, 0.15];
pub const WEB_HEIGHT: f32 = 0.04;
/// Above 1, a core's edge is a step.
pub const CORE_FULLNESS: f32 = 1.15;
/// How much ribs differ in shine.
pub const RIB_SHINE: f32 = 0.6;
/// How much fainter the edge of a fern's web is than its middle.
pub const WEB_FADE: f32 = 0.7;
/// How much of a unit the lumps shift all ice by, so that no edge is smooth.
pub const ROUGHNESS: f32 = 0.05;
/// How much the lumps vary all heights.
pub const LUMPINESS: f32 = 0.15;
pub const LOWEST_LUMP: f32 = 0.2;
/// The height of the grain on a web and on a core.
pub const WEB_GRAIN: f32 = 0.015;
pub const CORE_GRAIN: f32 = 0.035;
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
/// How squarely each of those must face the light, and a slope in shadow face away.
pub const FACET_FACING: [f32; 2] = [0.0, 0.55];
pub const LIT_FACING: [f32; 2] = [-0.05, 0.75];
pub const SHADOW_FACING: [f32; 2] = [0.0, 0.7];
/// A core glints where the grain is this high.
pub const GLINT_RARITY: f32 = 1.3;
pub const GLINT_SCATTER: f32 = 4.0;
/// How much the grain and the lumps vary all that.
pub const FINE_SPECKLE: f32 = 0.25;
pub const COARSE_SPECKLE: f32 = 0.08;
pub const DARKEST_SPECKLE: f32 = 0.1;
/// What all scattering is multiplied by, where the frost is thinnest and deepest.
pub const DEPTH_GAIN: [f32; 2] = [0.75, 2.6];
pub const DEPTH_SPREAD: [f32; 2] = [-2.0, 3.0];
/// How evenly that rises, from 0 for late to 1.
pub const DEPTH_CURVE: f32 = 0.6;
/// The light that ice takes from the scene, and how much more it takes facing away from the light.
pub const BODY_SHADE: f32 = 0.42;
pub const SLOPE_SHADE: f32 = 0.6;
/// How far the scene is displaced by a slope of 1.
pub const REFRACTION: f32 = 55.0;
/// How much of that slope is the fine relief's, and how much the whole facet's.
pub const BENDING_BY_RELIEF: f32 = 0.4;
pub const BENDING_BY_FACET: f32 = 0.6;
/// The noise in it, in samples of the blurred scene.
pub const BEND_DITHER: f32 = 1.5;

// Rime: fog, crust and specks. They lie within the mist, which is the glass near any ice.
/// What the light of all three is multiplied by, and that of the halo of a logo. So is `--thickness`.
pub const RIME_WHITENESS: f32 = 1.0;
/// How far the mist reaches, how much the lumps vary that, and the light that it takes.
pub const MIST_REACH: f32 = 11.0;
pub const MIST_RAGGEDNESS: f32 = 0.5;
pub const MIST_SHADE: f32 = 0.16;
/// How much nearer ice seems on foggy glass, down to this share of its distance.
pub const FOG_SPREADING: f32 = 0.25;
pub const WIDEST_FOG: f32 = 0.7;
/// What fog scatters, where it is thinnest and densest.
pub const FOG_SCATTER: [f32; 2] = [0.015, 0.11];
pub const FOG_SPREAD: [f32; 2] = [-1.0, 1.8];
/// How much each follows its own noise.
pub const FOG_PATCHINESS: f32 = 0.7;
pub const CRUST_PATCHINESS: f32 = 0.15;
pub const SPECK_PATCHINESS: f32 = 0.3;
pub const FOG_SHUNS_DEPTH: f32 = 0.7;
pub const RIME_SHUNS_ICE: f32 = 2.0;
pub const FOG_GRAIN: f32 = 0.12;
pub const CRUST_SPREAD: [f32; 2] = [-0.4, 1.4];
pub const SPECK_SPREAD: [f32; 2] = [-1.5, 0.5];
pub const CRUST_SCATTER: f32 = 0.3;
pub const SPECK_SCATTER: f32 = 0.25;
/// The shadow that a crust casts, the most that all rime does, and how much that dims the scene.
pub const CRUST_SHADOW: f32 = 0.8;
pub const DARKEST_RIME_SHADOW: f32 = 0.8;
pub const RIME_SHADE: f32 = 0.5;
/// How much of the rime a crystal clears from round itself, and from its own face.
pub const CLEARING: f32 = 0.3;
pub const CLEARING_SPREAD: [f32; 2] = [0.0, 0.3];
pub const CLEARING_ON_ICE: f32 = 0.7;
/// How far apart the grain, the lumps and the crust repeat.
pub const GRAIN_REPEAT: f32 = 52.0;
pub const LUMP_REPEAT: f32 = 170.0;
pub const CRUST_REPEAT: f32 = 160.0;
/// How many of each there are in one repeat of the crust, and how many crystals a scratch has.
pub const CRUST_CRYSTALS: f32 = 30_000.0;
pub const LONE_SPECKS: f32 = 2_000.0;
pub const SCRATCHES: f32 = 90.0;
pub const SCRATCH_CRYSTALS: f32 = 130.0;

// The camera.
pub const LENS_BLUR: f32 = 0.25;
/// How much of that blur shows, where the focus is best and worst.
pub const DEFOCUS: [f32; 2] = [0.15, 0.45];
pub const DEFOCUS_SPREAD: [f32; 2] = [-1.0, 1.5];
/// The glow round bright ice, and the scattering past which that grows more slowly.
pub const BLOOM: f32 = 0.14;
pub const MOST_BLOOM: f32 = 1.5;
pub const BLOOM_BLUR: f32 = 0.9;
/// In samples. Wider blurs would not fit in a tile's margin.
pub const MOST_LENS_SAMPLES: f32 = 4.0;
pub const MOST_BLOOM_SAMPLES: f32 = 6.0;
pub const SENSOR_NOISE: f32 = 0.02;
/// How much stronger that is in the scene behind the ice.
pub const SHADE_NOISE: f32 = 3.0;
/// Light above this is compressed, so that highlights roll off instead of clipping.
pub const SHOULDER: f32 = 0.6;
pub const CEILING: f32 = 1.1;

// Lettering.
/// What a slab scatters in its middle and at its rim, and how brightly the crystals in it show.
pub const LETTER_SCATTER: [f32; 2] = [0.6, 1.15];
pub const LETTER_CRYSTALS: f32 = 1.4;
pub const LETTER_WEBS: f32 = 0.2;
/// How much it clouds where the rime is crusty, and the least that it does.
pub const LETTER_CLOUDING: f32 = 0.3;
pub const CLEAREST_LETTER: f32 = 0.5;
/// The light that it takes from its own shaded side, and from the scene.
pub const LETTER_SHADOW: f32 = 0.7;
pub const LETTER_OPACITY: f32 = 0.75;
/// The cover at which its edge lies, how much the lumps move that, and how high it is.
pub const LETTER_EDGE: [f32; 2] = [0.4, 0.6];
pub const LETTER_ROUGHNESS: f32 = 0.2;
pub const LETTER_EDGE_HEIGHT: f32 = 0.1;
/// Its height, the width of its bevel, and where on that it rises and its rim ends.
pub const LETTER_HEIGHT: f32 = 1.6;
pub const LETTER_BEVEL: f32 = 1.6;
pub const LETTER_DOME: [f32; 2] = [0.3, 1.0];
pub const LETTER_RIM: [f32; 2] = [0.5, 0.95];
/// The light of a slab that has a colour of its own.
pub const SLAB_LIGHT: f32 = 1.3;
/// How far white letters are tinted to the middle of the ramp.
pub const PALE_SLAB_TINT: f32 = 0.45;
/// They would be lost on a brighter scene than this, so there they take a dim colour of the ramp.
pub const BRIGHT_SCENE: f32 = 0.4;
pub const DARK_SLAB_HUE: f64 = 0.75;
pub const DARK_SLAB_LIGHT: f32 = 0.55;
pub const TITLE_EDGE_BLUR: f32 = 0.3;
/// The rime on a logo is thick within this distance of its edge. Where in that it thins, and how raggedly.
pub const LOGO_RIM_WIDTH: f32 = 7.0;
pub const LOGO_RIM: [f32; 2] = [0.5, 0.95];
pub const LOGO_RIM_RAGGEDNESS: f32 = 0.1;
/// How brightly crystals show at its edge and in its middle, and the share of other rime that does there.
pub const LOGO_CRYSTALS: [f32; 2] = [3.2, 0.025];
pub const LOGO_RIME: f32 = 0.03;
/// Rime that scatters this much hides half of its colour.
pub const LOGO_HALF_RIMED: f32 = 0.7;
/// Before it has its colour: how opaque it is between its crystals and on them, and their heights.
pub const LOGO_ICE: [f32; 2] = [0.07, 0.8];
pub const LOGO_ICE_HEIGHTS: [f32; 2] = [0.42, 0.85];
pub const LOGO_ICE_COLOR: [f32; 4] = [0.62, 0.78, 0.98, 1.0];
pub const LOGO_SHADOW: f32 = 0.3;
pub const LOGO_HEIGHT: f32 = 0.25;
/// How much less is dimmed beside a logo than beside lettering, and how soon.
pub const LOGO_JOINING: f32 = 0.7;
pub const LOGO_JOINING_GAIN: f32 = 30.0;
/// How much of the frost beside a title is dimmed away, and about how far out.
pub const TITLE_DIMMING: f32 = 0.85;
pub const TITLE_ROOM: f32 = 4.0;
pub const TITLE_ROOM_GAIN: f32 = 1.5;
/// How much of the scene is dimmed there, so that a title stands out from a pale one.
pub const TITLE_SHADE: f32 = 0.55;
/// The rime round the dark parts of a logo.
pub const TITLE_HALO: f32 = 0.5;

// Light.
/// The blur of the scene seen through ice, and of the two glows that it lights the ice with.
pub const SCENE_BLUR: f32 = 4.5;
pub const GLOW_BLURS: [f32; 2] = [7.0, 30.0];
pub const FAR_GLOW_SHARE: f32 = 0.6;
/// How brightly a dim scene lights the ice, and how much of its colour that light keeps.
pub const GLOW_GAIN: f32 = 4.5;
pub const GLOW_COLOR: f32 = 0.5;
/// The light that there is even on the darkest night.
pub const SKY: [f32; 3] = [0.38, 0.5, 0.64];
/// How much of it a white scene takes the place of.
pub const SKY_YIELDING: f32 = 0.8;
/// How much warmer a facet's light is for each unit of its slope.
pub const FACET_WARMTH: f32 = 0.05;
pub const WARM_SHIFT: [f32; 3] = [1.0, 0.2, -1.0];
/// How much of the hue of a theme, or of the user's own colours, the light takes.
pub const THEME_TINT: f32 = 0.75;
pub const OWN_TINT: f32 = 0.85;
/// The part of a theme's ramp that does so.
pub const THEME_HUES: [f32; 2] = [0.05, 0.62];
/// On clear film, ice that scatters this much is half opaque.
pub const HALF_OPAQUE: f32 = 0.22;
/// What that opacity is multiplied by, and how opaque a slab and a shadow are.
pub const CLEAR_GAIN: f32 = 1.15;
pub const CLEAR_SLAB_OPACITY: f32 = 0.97;
pub const CLEAR_SHADOW: f32 = 0.3;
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
/// How long ice takes to appear, and then to whiten from this share of its final light.
pub const APPEARING: f32 = 0.01;
pub const WHITENING: f32 = 0.35;
pub const FIRST_WHITENESS: f32 = 0.5;
/// How long the clock runs on after the last ice has come.
pub const SETTLING: f32 = 0.08;
/// Mist comes between these times, counted from when the nearest ice does.
pub const MISTING: [f32; 2] = [-0.015, 0.06];
/// How long a title takes to freeze, and the share of that by which its crystals lead its slab.
pub const TITLE_TIME: f32 = 0.25;
pub const TITLE_CRYSTAL_LEAD: f32 = 0.3;
/// How long its shade and a logo's colour take to follow.
pub const TITLE_COLORING: f32 = 0.13;
/// How many units from their start crystals still lead, and how much grain the front has.
pub const TITLE_CRYSTAL_REACH: f32 = 60.0;
pub const TITLE_FRONT_GRAIN: f32 = 0.12;

// Weather.
/// How much longer the top of the border takes than the sill, and how much longer the middle of
/// the sill and of the other sides than a corner. A corner reaches this share of the shorter side.
pub const TOP_LAG: f32 = 0.7;
pub const SILL_LAG: f32 = 0.45;
pub const SIDE_LAG: f32 = 1.1;
pub const CORNER_REACH: f32 = 0.55;
/// How much taller the trees that lead are drawn, and how far a run must catch up to undo that.
pub const MOST_STRETCH: f32 = 1.5;
pub const STRETCH_BY_CATCHING_UP: [f32; 2] = [0.85, 0.1];
/// The bank of rime on old ice: the times over which it builds, and what its fog and crust scatter.
pub const BANK_TIMES: [f32; 2] = [0.85, 0.1];
pub const BANK_PATCHINESS: f32 = 0.1;
pub const BANK_FOG: f32 = 0.1;
pub const BANK_CRUST: f32 = 0.3;
/// A breath of fog comes this long before the ice, and takes this long to gather.
pub const BREATH_LEAD: f32 = 0.16;
pub const BREATH_RISE: f32 = 0.16;
/// It reaches this share of the frost's depth ahead, and at most this share of the shorter side.
pub const BREATH_BY_DEPTH: f32 = 0.5;
pub const BREATH_REACH: f32 = 0.08;
pub const BREATH_SMOOTHING: f32 = 5.0;
pub const BREATH_GAIN: f32 = 1.4;
pub const BREATH_PATCHINESS: f32 = 0.45;
pub const BREATH_RAGGEDNESS: f32 = 0.008;
/// How much of the sharp scene it hides, and what it scatters.
pub const BREATH_BLUR: f32 = 0.55;
pub const BREATH_SCATTER: f32 = 0.02;

// Fronds.
/// How many there may be, and how far apart, as a share of the shorter side.
pub const FRONDS: usize = 9;
pub const FROND_SPACING: f32 = 0.2;
/// How many times further than the longest stem they run, from the border and from other ice.
pub const BORDER_FROND_LEAD: f32 = 1.65;
pub const INNER_FROND_LEAD: f32 = 1.15;
/// The most that is, as a share of the shorter side, and the share of it that each has.
pub const LONGEST_FROND: f32 = 0.9;
pub const FROND_LENGTHS: [f32; 2] = [0.5, 1.0];
/// The reach of their branches, as a share of their length, from the first frond on.
pub const FROND_WIDTHS: [f32; 3] = [0.3, 0.22, 0.12];
/// Within this share of that, no other feather stands.
pub const FROND_ROOM: f32 = 0.6;
pub const FROND_START: [f32; 2] = [0.02, 0.15];
pub const LAST_FROND_TIME: f32 = 0.92;
/// About how far one starts off course, and how far it curls.
pub const FROND_SLANT: f32 = 0.35;
pub const FROND_CURL: f32 = 0.55;
pub const FROND_LEANS: [f32; 2] = [0.42, 0.7];
/// Between its branches, for each unit of the square root of their reach.
pub const FROND_BRANCH_SPACING: f32 = 1.05;
pub const FROND_BRANCH_SPEED: f32 = 2.2;
pub const FROND_TIP: f32 = 3.0;
pub const FROND_RADIUS: f32 = 0.19;
pub const FROND_SHINE: f32 = 1.35;

// Warm ovals. Distances are from the middle, with the oval at 1.
/// Where warmth begins and is whole, and the same for the part that is always bare.
pub const WARM_SPREAD: [f32; 2] = [1.2, 0.72];
pub const BARE_SPREAD: [f32; 2] = [0.76, 0.68];
/// The heights of the waves in the outline, from two crests upwards.
pub const WARM_WAVES: [f32; 7] = [0.02, 0.05, 0.04, 0.04, 0.03, 0.03, 0.02];
/// The warmth at which a stem ends, at which there are no stars, and over which fog fades.
pub const STEM_HARDINESS: [f32; 2] = [0.1, 0.55];
pub const STAR_WARMTH: f32 = 0.35;
pub const WARM_FOG_SPREAD: [f32; 2] = [0.05, 0.95];
/// How likely a needle is to stop at each step, where the warmth is whole.
pub const WARM_STOPPING: f32 = 0.07;

// Mattes and clear lettering.
/// The mask at which ice starts to go, and is gone.
pub const CLEAR_SPREAD: [f32; 2] = [0.1, 0.9];
pub const CLEAR_EDGE_BLUR: f32 = 0.6;
/// How much noise roughens the edge, and how much further ice reaches for each unit over this height.
pub const CLEAR_ROUGHNESS: f32 = 0.55;
pub const CLEAR_STEMS: f32 = 6.0;
pub const CLEAR_STEM_HEIGHT: f32 = 0.14;
/// The bright rim of ice that a finger pushes aside.
pub const CLEAR_RIM_WIDTH: f32 = 1.2;
pub const CLEAR_RIM_SPREAD: [f32; 2] = [0.02, 0.35];
pub const CLEAR_RIM_GRAIN: f32 = 0.4;
pub const CLEAR_RIM_SCATTER: f32 = 0.18;
/// Its shadow inside a letter, and where that falls.
pub const CLEAR_RIM_SHADOW: f32 = 0.5;
pub const CLEAR_SHADOW_SPREAD: [f32; 2] = [1.0, 0.55];
/// The drips below written lettering. Their lengths are shares of its height.
pub const DRIPS: usize = 4;
pub const DRIP_LENGTHS: [f32; 2] = [0.12, 0.55];
pub const LONGEST_DRIP: f32 = 45.0;
pub const DRIP_RADIUS: f32 = 1.15;
pub const DRIP_WANDER: f32 = 0.16;
/// The backing is the dense frost round written lettering, and round a title that is transparent.
pub const WRITTEN_BACKING_WIDTH: f32 = 34.0;
/// How near to written lettering all the rest of the pane counts as, and how round its corners are.
pub const WRITTEN_BACKING_EVERYWHERE: f32 = 0.09;
pub const WRITTEN_ROUNDING: f32 = 0.016;
pub const HOLLOW_BACKING_WIDTH: f32 = 4.0;
pub const BACKING_SPREAD: [f32; 2] = [0.0, 0.3];
pub const BACKING_PATCHINESS: f32 = 0.22;
/// How much it takes the place of the usual frost, and how much of the scene shows in it.
pub const BACKING_OPACITY: f32 = 0.85;
pub const BACKING_THROUGH: f32 = 0.22;
/// Its light, on most scenes and on one that is brighter than this.
pub const PALE_BACKING: [f32; 4] = [0.56, 0.64, 0.72, 1.0];
pub const DARK_BACKING: [f32; 4] = [0.1, 0.15, 0.23, 1.0];
pub const BRIGHT_BEHIND_WRITING: f32 = 0.5;
/// What that is multiplied by where the ice scatters least and most, and what scatters half way.
pub const BACKING_GRAIN: [f32; 2] = [0.3, 2.3];
pub const BACKING_HALF_LIT: f32 = 0.6;

// A pane so thick that it hides a cut.
pub const OPAQUE_THICKNESS: [f32; 2] = [2.0, 4.0];
/// How much denser its fog is, and what more that scatters.
pub const OPAQUE_FOG: f32 = 8.0;
pub const OPAQUE_SCATTER: f32 = 0.42;
/// Its ice is lit as by a scene of this brightness, and this evenly.
pub const OPAQUE_GLOW: f32 = 0.06;
pub const OPAQUE_EVENNESS: f32 = 0.96;

// Glints in a hold. Times are in seconds.
pub const GLINTS_A_SECOND: f32 = 9.0;
pub const GLINT_LIFE: f32 = 1.6;
pub const GLINT_FADE: f32 = 0.35;
/// The least that ice must scatter to have one.
pub const LEAST_GLINTING: f32 = 0.3;
/// How far one reaches, as a share of the picture's mean side, and the widths of its core and its
/// rays as shares of that.
pub const GLINT_SIZE: f32 = 0.023;
pub const GLINT_CORE: f32 = 0.08;
pub const GLINT_RAY: f32 = 0.022;
pub const GLINT_GLOW: f32 = 2.5;
pub const GLINT_COLOR: [f32; 4] = [0.9, 0.95, 1.0, 1.0];

// The thaw. Times are in shares of the melt.
/// When the water leaves the first place, and the last.
pub const WATER_TIMES: [f32; 2] = [0.24, 0.8];
/// How much later it leaves by chance, and for the ice's cover, height and age, and for lying low.
pub const THAW_BY_CHANCE: f32 = 0.25;
pub const THAW_BY_COVER: f32 = 0.5;
pub const THAW_BY_HEIGHT: f32 = 0.8;
pub const THAW_BY_AGE: f32 = 0.3;
pub const THAW_BY_LOWNESS: f32 = 0.35;
pub const THAW_OCTAVES: [(f32, f32); 3] = [(26.0, 1.0), (10.0, 0.5), (4.0, 0.14)];
/// Higher ice than this is no later, but has this much more of the time.
pub const THICKEST_ICE: f32 = 1.0;
pub const THICK_ICE_WEIGHT: f32 = 5.0;
/// The blur of the ice for that, and of the water's edge.
pub const THAW_BLUR: f32 = 7.0;
pub const WATER_SMOOTHING: f32 = 2.2;
/// Counted from when the water leaves: ice loses its white, fog clears, and thin ice goes.
pub const GREYING: [f32; 2] = [-0.24, -0.11];
pub const FOG_GOING: [f32; 2] = [-0.17, -0.08];
pub const ICE_GOING: [f32; 2] = [-0.14, -0.07];
/// A logo's colour goes just before its ice.
pub const COLOR_GOING: [f32; 2] = [-0.19, -0.13];
/// Stems are gone this long after it, if they are this high.
pub const STEM_LAG: f32 = 0.05;
pub const STEM_HEIGHTS: [f32; 2] = [0.12, 0.7];
pub const WET_WHITENESS: f32 = 0.3;
/// The cover of ice that leaves some water, and a whole sheet.
pub const WET_COVER: [f32; 2] = [0.1, 0.45];
/// How long the water's curved edge takes to pass, and its last film.
pub const MENISCUS: f32 = 0.04;
pub const WATER_GOING: f32 = 0.004;
pub const RIPPLE_SIZE: f32 = 2.4;
pub const RIPPLE_SLOPE: f32 = 0.3;
/// How far a slope of 1 displaces the scene.
pub const WATER_REFRACTION: f32 = 5.0;
/// The light that a sheet and its edge take, and that it gives back where flat and where it glints.
pub const WATER_SHADE: f32 = 0.1;
pub const EDGE_SHADE: f32 = 0.3;
pub const WATER_SHEEN: f32 = 0.006;
pub const WATER_GLINT: f32 = 0.28;
pub const WATER_GLINT_FACING: [f32; 2] = [0.3, 0.95];

// Beads of water.
pub const BEADS_PER_AREA: f32 = 0.03;
/// Where in the frost's depth they begin, and are thickest.
pub const BEAD_SPREAD: [f32; 2] = [-2.0, 1.5];
pub const BEAD_SIZE: f32 = 1.0;
pub const BEAD_SIZE_SPREAD: f32 = 0.5;
pub const LARGEST_BEAD: f32 = 3.4;
pub const BEAD_LIFE: f32 = 0.3;
pub const LAST_BEAD_TIME: f32 = 0.99;
/// One that is larger than this runs down, by up to this far.
pub const RUNNING_BEAD: f32 = 2.0;
pub const BEAD_RUN: f32 = 60.0;
/// How far it swerves, and how far apart and how large the beads that it leaves are, in its radii.
pub const BEAD_SWERVE: f32 = 0.5;
pub const TRAIL_SPACING: f32 = 1.3;
pub const TRAIL_SIZES: [f32; 5] = [0.3, 0.45, 0.25, 0.35, 0.2];
/// Their height over their width, and how much narrower their top is.
pub const BEAD_SHAPE: f32 = 1.05;
pub const RUNNING_BEAD_SHAPE: f32 = 1.35;
pub const BEAD_SAG: f32 = 0.12;
/// How many of its radii of the scene one shows.
pub const BEAD_FIELD: f32 = 7.0;
/// The darkness of its rim, the radius of its glint, and the light of that and of its crescent.
pub const BEAD_RIM: f32 = 0.8;
pub const BEAD_SPOT: f32 = 0.17;
pub const BEAD_GLINT: f32 = 0.9;
pub const BEAD_CRESCENT: f32 = 0.14;

// Habits.
/// Where in the climate plates give way to plumes, plumes to ferns, and ferns to spears.
pub const HABIT_LIMITS: [f32; 3] = [0.2, 0.35, 1.4];
/// How much feathers differ from their habit's curl.
pub const CURL_SPREAD: f32 = 0.004;
