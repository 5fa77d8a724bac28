//! The flags and their help. Those that `-h` leaves out are marked `hide_short_help`.

use std::ffi::OsString;
use std::num::{NonZeroU16, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint};
use simfrost::{
    Color, Edges, Ice, Look, Oval, Percent, Resolution, Scale, Simd, Size, Theme, TitleBox, Until,
    Viewpoint,
};

use super::values::{self, ColorList, one_of};

const FIRST_EXAMPLES: &str = "\
Examples:
  simfrost-render --out frost.gif
  simfrost-render --look glass --ice edges --out glass.gif
  simfrost-render --look crystal --ice-text Winter --out winter.gif";

const FROST_EXAMPLES: &str = "\
Examples:
  simfrost-render --out frost.gif
  simfrost-render --look glass --out glass.gif
  simfrost-render --look crystal --ice-text Winter --theme aurora --out winter.mp4
  simfrost-render --ice edges --max-size 1MB --out pane.gif
  simfrost-render --look crystal --resolution 4k --out poster.png --out poster.svg
  simfrost-render remake frost.gif --theme ember --out ember.gif
  simfrost-render --vapor 10 --stats growth.csv --json
  simfrost-render life --out soup.gif";

const LIFE_EXAMPLES: &str = "\
Examples:
  simfrost-render life --out soup.gif
  simfrost-render life --pattern acorn --until settled --duration 10 -o a.gif
  simfrost-render life --rule B36/S23 --ticks 1000 --out last.rle";

const LIFE_OUTPUTS: &str = "\
x.gif, x.mp4, x.png, dir/ and more [default: play it here]

May be repeated. The name picks the format: x.gif or x.webp; x.mov, x.mp4 or x.webm, through ffmpeg; \
dir/ or x_%04d.png for numbered PNGs; x.png for the last frame; x.rle, x.mc or x.txt for the last grid; \
- for text frames.";

/// Grows frost from one ice crystal, or runs Conway's Life, and films it
#[derive(Parser)]
#[command(name = "simfrost-render", version, max_term_width = 100)]
#[command(help_template = "{about}\n{usage-heading} {usage}\n\n{all-args}{after-help}")]
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
#[command(override_usage = "simfrost-render [COMMAND] [OPTIONS]")]
#[command(after_help = FIRST_EXAMPLES, after_long_help = FROST_EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub frost: FrostFlags,
}

#[derive(Subcommand)]
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum Command {
    /// Grow frost (the default)
    #[command(after_help = FIRST_EXAMPLES, after_long_help = FROST_EXAMPLES)]
    Frost(FrostFlags),
    /// Run Conway's Life, or another B/S rule
    #[command(after_help = LIFE_EXAMPLES)]
    #[command(mut_arg("out", |out| out.long_help(LIFE_OUTPUTS)), mut_arg("maps", |maps| maps.hide(true)))]
    Life(LifeFlags),
    /// Make a film again from the recipe inside it
    Remake {
        /// A GIF, WebP, PNG, SVG or movie from simfrost-render
        #[arg(value_hint = ValueHint::FilePath)]
        film: PathBuf,
        /// The outputs, and any flags to change. With no output, the recipe is printed
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<OsString>,
    },
    /// Print shell completions
    Completions {
        /// The shell to print them for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct FrostFlags {
    #[command(flatten)]
    pub outputs: OutputFlags,

    #[arg(help = one_of(Look::NAMES), long_help = format!(
        "{} [default: cells; with --backdrop, crystal]\n\nA crystal has smooth, glowing branches. Glass is frost on a pane, as in a photograph. Neither shows vapor.",
        one_of(Look::NAMES)
    ))]
    #[arg(long, value_name = "LOOK", help_heading = "Frost")]
    pub look: Option<Look>,
    /// How heavily the frost is drawn, in percent from 25 to 400 [default: 100]
    #[arg(long, value_name = "P", help_heading = "Frost", hide_short_help = true)]
    #[arg(value_parser = values::percent, allow_negative_numbers = true)]
    pub thickness: Option<f64>,
    /// Draw a branch that leaves the picture coming back in on the other side [default: on, except
    /// for glass with a backdrop, a title, a clear part, --until edge, or an --ice that is a side or a corner]
    #[arg(long, value_name = "on|off", help_heading = "Frost", hide_short_help = true)]
    #[arg(value_parser = values::switch)]
    pub wrap: Option<bool>,
    /// A picture or a movie to grow the frost over
    #[arg(long, value_name = "FILE", help_heading = "Frost")]
    #[arg(value_hint = ValueHint::FilePath)]
    pub backdrop: Option<PathBuf>,
    /// Percent of the cells that hold vapor [default: 15; crystal 24, glass 22]
    #[arg(long, value_name = "P", help_heading = "Frost", hide_short_help = true)]
    #[arg(allow_negative_numbers = true)]
    pub vapor: Option<Percent>,
    #[arg(help = "Where it starts: center, edges, bottom...", long_help = format!(
        "Starting ice: {}, X,Y or random:N; may be repeated [default: center]",
        Ice::NAMES.join(", ")
    ))]
    #[arg(long, value_name = "WHERE", help_heading = "Frost")]
    #[arg(allow_hyphen_values = true)]
    pub ice: Vec<Ice>,
    /// Start from a logo: SVG, PNG, JPEG, WebP or GIF
    #[arg(long, value_name = "FILE", help_heading = "Frost")]
    #[arg(value_hint = ValueHint::FilePath)]
    pub ice_image: Option<PathBuf>,
    /// Start from lettering
    #[arg(long, value_name = "TEXT", help_heading = "Frost", allow_hyphen_values = true)]
    pub ice_text: Option<String>,
    /// Where the logo goes: left, top, width and height in percent [default: the middle]
    #[arg(long, value_name = "L,T,W,H", help_heading = "Frost", hide_short_help = true)]
    #[arg(allow_hyphen_values = true)]
    pub image_box: Option<TitleBox>,
    /// The same for the lettering
    #[arg(long, value_name = "L,T,W,H", help_heading = "Frost", hide_short_help = true)]
    #[arg(allow_hyphen_values = true)]
    pub text_box: Option<TitleBox>,
    /// A TTF, OTF, TTC, WOFF or WOFF2 font for lettering, and for the text in an SVG [default: DejaVu Sans Bold]
    #[arg(long, value_name = "FILE", help_heading = "Frost", hide_short_help = true)]
    #[arg(value_hint = ValueHint::FilePath)]
    pub font: Option<PathBuf>,
    /// The colour of the starting ice; transparent hides it
    #[arg(long, value_name = "C", help_heading = "Frost", hide_short_help = true)]
    pub ice_color: Option<Color>,
    /// The whole first grid as text; - is stdin
    #[arg(long, value_name = "FILE", help_heading = "Frost", hide_short_help = true)]
    #[arg(value_hint = ValueHint::FilePath)]
    pub start: Option<PathBuf>,
    /// Stop early, such as at 50%
    ///
    /// That is the share of the vapor that has frozen. edge stops when ice touches the border.
    #[arg(long, value_name = "P%|edge", help_heading = "Frost")]
    pub until: Option<Until>,
    /// Seconds of the bare scene before the frost
    ///
    /// In glass and crystal. With it, even at 0, the first frame is bare and a title freezes in.
    #[arg(long, value_name = "S", help_heading = "Frost")]
    #[arg(value_parser = values::number, allow_negative_numbers = true)]
    pub delay: Option<f64>,
    /// Seconds in which the ice goes, at the end
    ///
    /// Glass thaws, and a crystal runs backwards. The last frame is bare, except with --loop.
    #[arg(long, value_name = "S", help_heading = "Frost")]
    #[arg(value_parser = values::number, allow_negative_numbers = true)]
    pub melt: Option<f64>,
    /// Keep an oval of the glass clear
    ///
    /// Its box is left, top, width and height in percent, and may reach outside the picture. May be repeated.
    #[arg(long, value_name = "L,T,W,H", help_heading = "Frost", allow_hyphen_values = true)]
    pub clear: Vec<Oval>,
    /// Keep the glass clear where this picture is opaque, or white if it has no transparency
    #[arg(long, value_name = "FILE", help_heading = "Frost", hide_short_help = true)]
    #[arg(value_hint = ValueHint::FilePath)]
    pub clear_image: Option<PathBuf>,
    /// Write on the glass, as with a finger. Frost then starts from the edges unless told
    #[arg(
        long,
        value_name = "TEXT",
        help_heading = "Frost",
        hide_short_help = true,
        allow_hyphen_values = true
    )]
    pub clear_text: Option<String>,
    /// Draw ice only
    #[arg(long, help_heading = "Frost", hide_short_help = true)]
    pub hide_vapor: bool,

    #[command(flatten)]
    pub frames: FrameFlags,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(Args)]
pub struct LifeFlags {
    #[command(flatten)]
    pub outputs: OutputFlags,

    #[arg(help = "A name such as acorn, or a file [default: a soup]", long_help = format!(
        "A pattern's name, or a file of cells [default: a random soup]\n\n\
         RLE, macrocell, .cells, Life 1.05, Life 1.06 or *- text, gzipped or not; - is stdin. In place of a file, \
         give RLE that ends in !, an apgcode such as xq4_153, or one of these, each with who found it: {}.",
        values::credited_patterns()
    ))]
    #[arg(long, value_name = "FILE", help_heading = "Life", value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,
    /// Percent of a soup that is alive [default: 35]
    #[arg(long, value_name = "P", help_heading = "Life", allow_negative_numbers = true)]
    #[arg(hide_short_help = true)]
    pub density: Option<Percent>,
    /// Such as B36/S23 [default: the file's, else Life]
    #[arg(long, value_name = "R", help_heading = "Life")]
    pub rule: Option<String>,
    #[arg(help = one_of(Edges::NAMES), long_help = format!(
        "{}\n\nBy default the file's; else dead for a soup, for *- text and with --size; else open.",
        one_of(Edges::NAMES)
    ))]
    #[arg(long, value_name = "E", help_heading = "Life")]
    pub edges: Option<Edges>,
    /// Stop once it only repeats, escaping ships aside
    #[arg(long, value_name = "settled", help_heading = "Life")]
    #[arg(value_parser = ["settled"], ignore_case = true, hide_possible_values = true)]
    pub until: Option<String>,
    /// Aim the camera: X,Y,W, fit or action
    ///
    /// X,Y is the middle, as Golly and --json count, and W the width in cells. fit follows the live
    /// cells, and action lets small ships escape. Give it twice to zoom from one view to another.
    #[arg(long, value_name = "VIEW", help_heading = "Life", allow_hyphen_values = true)]
    pub view: Vec<Viewpoint>,
    /// Begin at one tick a frame and speed up, so that the film reaches --ticks, or settles, in --duration seconds
    #[arg(long, help_heading = "Life", hide_short_help = true)]
    pub accelerate: bool,

    #[command(flatten)]
    pub frames: FrameFlags,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Outputs")]
pub struct OutputFlags {
    /// x.gif, x.mp4, x.png, dir/ and more [default: play it here]
    ///
    /// May be repeated. The name picks the format: x.gif or x.webp; x.mov, x.mp4 or x.webm, through ffmpeg;
    /// dir/ or x_%04d.png for numbered PNGs; x.png for the last frame; x.svg for its branches;
    /// x.txt for the last grid; x.csv for the crystal's tree; - for text frames.
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub out: Vec<PathBuf>,
    /// Write a CSV row of measures for each frame
    #[arg(long, value_name = "FILE", hide_short_help = true, value_hint = ValueHint::FilePath)]
    pub stats: Option<PathBuf>,
    /// Write the arrival, height and normal maps of the glass look into this folder
    #[arg(long, value_name = "DIR", hide_short_help = true, value_hint = ValueHint::DirPath)]
    pub maps: Option<PathBuf>,
    /// Print a summary as JSON on stdout
    #[arg(long, hide_short_help = true)]
    pub json: bool,
    /// Print only warnings and errors
    #[arg(short, long, hide_short_help = true)]
    pub quiet: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Frames")]
pub struct FrameFlags {
    /// A frame every N ticks from the first, and one at the last [default for Life: 1]
    #[arg(long, value_name = "N", hide_short_help = true, conflicts_with = "duration")]
    #[arg(value_parser = values::count::<NonZeroU64>, allow_negative_numbers = true)]
    pub every: Option<NonZeroU64>,
    /// Seconds that frost grows, or Life runs
    ///
    /// 8 for frost, and --delay, --hold and --melt add to that. By default Life shows every tick.
    #[arg(long, value_name = "S")]
    #[arg(value_parser = values::number, allow_negative_numbers = true)]
    pub duration: Option<f64>,
    /// Start the film at tick N
    #[arg(long, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = values::whole, allow_negative_numbers = true)]
    pub from: Option<u64>,
    /// Loop without a jump
    ///
    /// Frost melts, in a quarter of its growth unless --melt is given, and Life shows one period.
    #[arg(long)]
    pub r#loop: bool,
    /// Frames a second, such as 25 or 30000/1001; at most 50 for a GIF [default: frost 25, Life 15]
    #[arg(long, value_name = "F", hide_short_help = true)]
    #[arg(value_parser = values::rate, allow_negative_numbers = true)]
    pub fps: Option<f64>,
    /// Extra seconds on the last frame [default: frost 2, Life 0; in numbered PNGs, mostly 0]
    #[arg(long, value_name = "S", hide_short_help = true)]
    #[arg(value_parser = values::number, allow_negative_numbers = true)]
    pub hold: Option<f64>,
    /// How many times a GIF or WebP plays, up to 65535 [default: for ever]
    #[arg(long, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = values::plays, allow_negative_numbers = true)]
    pub plays: Option<NonZeroU16>,
    /// Pixels a cell; 1/N averages NxN cells [default: the most within 800 pixels]
    #[arg(long, value_name = "N|1/N", hide_short_help = true, allow_negative_numbers = true)]
    pub scale: Option<Scale>,
    #[arg(help = format!("In pixels: WxH, {}", one_of(Resolution::NAMES)))]
    #[arg(long, value_name = "WxH")]
    #[arg(allow_hyphen_values = true)]
    pub resolution: Option<Resolution>,
    /// Lines between Life's cells, or round frost's neighbourhoods [default: on for Life from 8
    /// pixels a cell, except in classic]
    #[arg(long, value_name = "on|off", hide_short_help = true, value_parser = values::switch)]
    pub grid: Option<bool>,
    /// Write the tick, and Life's population, in a corner
    #[arg(long, hide_short_help = true)]
    pub counter: bool,
    #[arg(help = one_of(Theme::NAMES))]
    #[arg(long, value_name = "NAME", default_value = "frost", hide_default_value = true)]
    pub theme: Theme,
    /// A CSS colour, or transparent
    #[arg(long, value_name = "C", hide_short_help = true)]
    pub background: Option<Color>,
    /// CSS colours: ice from old to new, or live cells from newborn to old
    #[arg(long, value_name = "C,C...", hide_short_help = true)]
    pub colors: Option<ColorList>,
    /// Fit a GIF or WebP to a size such as 500KB or 8MiB
    ///
    /// It gives up frames, vapor or shading, and last of all pixels.
    #[arg(long, value_name = "SIZE")]
    #[arg(value_parser = values::bytes, allow_hyphen_values = true)]
    pub max_size: Option<u64>,
}

#[derive(Args)]
#[command(next_help_heading = "Run")]
pub struct RunFlags {
    /// The grid, in cells
    ///
    /// By default frost has 320x180, a crystal 640x360, glass 512x288 and a soup 160x90.
    #[arg(long, value_name = "WxH", allow_hyphen_values = true)]
    pub size: Option<Size>,
    /// The same seed gives the same run [default: random]
    ///
    /// It may be any whole number below 2^64.
    #[arg(long, value_name = "N")]
    #[arg(value_parser = values::whole, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Stop at tick N
    ///
    /// By default frost runs to its end, and Life for 300 or until it dies or repeats.
    #[arg(long, value_name = "N")]
    #[arg(value_parser = values::whole, allow_negative_numbers = true)]
    pub ticks: Option<u64>,
    /// How many threads to use. Never changes the result [default: all cores]
    #[arg(long, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = values::count::<NonZeroUsize>, allow_negative_numbers = true)]
    pub threads: Option<NonZeroUsize>,
    #[arg(help = format!("{}. Never changes the result [default: auto]", one_of(Simd::NAMES)))]
    #[arg(long, value_name = "LEVEL", hide_short_help = true)]
    #[arg(default_value = "auto", hide_default_value = true)]
    pub simd: Simd,
}
