//! Turns flags into the library's options.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, FromArgMatches, Parser};
use simfrost::{FrostOptions, Ice, Input, LifeOptions, ModelOptions, Options, Output, Pace};

use super::completions::completions;
use super::flags::{Cli, Command, FrameFlags, FrostFlags, LifeFlags, OutputFlags, RunFlags};
use super::recipe::Recipe;
use super::remake::Remake;
use super::{Failure, report, terminal, tips};

pub enum Request {
    Render(Box<Job>),
    Remake(Box<Job>, Remake),
    Print(String),
}

pub struct Job {
    pub options: Options,
    pub json: bool,
    pub quiet: bool,
    pub plays_in_terminal: bool,
    /// Whether the seed matters.
    pub is_random: bool,
    /// In a remake, the flags that the user did not give, and so need not be told are idle.
    pub recipe_flags: Vec<String>,
    pub former_grid: Option<(u64, u64)>,
}

impl Request {
    pub fn new(matches: &ArgMatches) -> Result<Self, Failure> {
        let (model, common) = match command(matches) {
            Command::Frost(flags) => frost(flags),
            Command::Life(flags) => life(flags),
            Command::Remake { film, flags } => return Self::again(Remake::new(film, flags)?),
            Command::Completions { shell } => return Ok(Self::Print(completions(shell))),
        };
        let flags = matches.subcommand().map_or(matches, |(_, matches)| matches);
        tips::warn_of_fractions(flags);
        tips::refuse_start_in_seconds(flags)?;
        let mut job = job(model, common)?;
        let recipe = Recipe::of(matches);
        if let Some(name) = recipe.shared_name() {
            report::warn(&format!(
                "two inputs are called {name:?}, so remake will not tell them apart; rename one"
            ));
        }
        job.options.comment = Some(recipe.comment(job.options.seed));
        Ok(Self::Render(Box::new(job)))
    }

    fn again(mut remake: Remake) -> Result<Self, Failure> {
        while conflict(&remake)?.is_some_and(|flags| remake.give_way(&flags)) {}
        let matches = remake.matches()?;
        Ok(match Self::new(&matches)? {
            Self::Render(mut job) if remake.has_output() => {
                job.former_grid = former_grid(&remake);
                job.recipe_flags = remake.kept_flags();
                Self::Remake(job, remake)
            }
            Self::Render(job) => {
                Self::Print(Recipe::of(&matches).printable(job.options.seed) + "\n")
            }
            other => other,
        })
    }
}

fn command(matches: &ArgMatches) -> Command {
    let cli = Cli::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    cli.command.unwrap_or(Command::Frost(cli.frost))
}

/// The flags of the first rule that a remade film would break.
fn conflict(remake: &Remake) -> Result<Option<Vec<&'static str>>, Failure> {
    let (model, common) = match command(&remake.matches()?) {
        Command::Frost(flags) => frost(flags),
        Command::Life(flags) => life(flags),
        _ => return Ok(None),
    };
    let mut options = job(model, common)?.options;
    if !remake.has_output() {
        // A recipe that is only printed loses nothing for want of an output.
        options.outputs = vec![Output::frames(drop), Output::maps("maps")];
    }
    Ok(options.conflict().map(|conflict| conflict.flags))
}

/// The grid of the film that is being remade, if the user's flags may change it.
fn former_grid(remake: &Remake) -> Option<(u64, u64)> {
    let (model, flags) = frost(Cli::try_parse_from(remake.before_reshaping()?).ok()?.frost);
    let mut options = job(model, flags).ok()?.options;
    (options.ticks, options.from, options.max_size, options.counter) = (Some(0), 0, None, false);
    options.render().ok().map(|summary| (summary.width, summary.height))
}

/// Those that both models take.
type CommonFlags = (OutputFlags, FrameFlags, RunFlags);

fn frost(flags: FrostFlags) -> (ModelOptions, CommonFlags) {
    let mut frost = FrostOptions::default();
    frost.vapor = flags.vapor;
    frost.ice = flags.ice;
    frost.ice.extend(flags.ice_image.map(input).map(Ice::Image));
    frost.ice.extend(flags.ice_text.map(Ice::Text));
    frost.text_box = flags.text_box;
    frost.image_box = flags.image_box;
    frost.start = flags.start.map(input);
    frost.look = flags.look;
    frost.thickness = flags.thickness;
    frost.wrap = flags.wrap;
    frost.backdrop = flags.backdrop.map(input);
    frost.ice_color = flags.ice_color;
    frost.font = flags.font.map(input);
    frost.delay = flags.delay;
    frost.melt = flags.melt;
    frost.clear = flags.clear;
    frost.clear_image = flags.clear_image.map(input);
    frost.clear_text = flags.clear_text;
    frost.until = flags.until;
    frost.hide_vapor = flags.hide_vapor;
    (frost.into(), (flags.outputs, flags.frames, flags.run))
}

fn life(flags: LifeFlags) -> (ModelOptions, CommonFlags) {
    let mut life = LifeOptions::default();
    life.pattern = flags.pattern.map(input);
    life.density = flags.density;
    life.rule = flags.rule;
    life.edges = flags.edges;
    life.view = flags.view;
    life.accelerate = flags.accelerate;
    life.until_settled = flags.until.is_some();
    (life.into(), (flags.outputs, flags.frames, flags.run))
}

fn job(model: ModelOptions, (outputs, frames, run): CommonFlags) -> Result<Job, Failure> {
    let OutputFlags { mut out, stats, maps, json, quiet } = outputs;
    if out.is_empty() && stats.is_none() && maps.is_none() && !json {
        out.push("-".into());
    }
    refuse_sharing_stdout(&out, stats.as_deref(), json)?;
    if stats.as_deref().is_some_and(is_dash) {
        return Err(Failure::usage("--stats needs a file, such as stats.csv or /dev/stdout"));
    }
    let window = out.iter().any(|path| is_dash(path)).then(terminal::window).flatten();
    let output = |path: PathBuf| match window {
        _ if !is_dash(&path) => Output::path(path),
        Some(window) => Output::terminal(io::stdout(), window, terminal::color_depth()),
        None => Output::text(io::stdout()),
    };

    let is_random = !matches!(&model, ModelOptions::Life(life) if life.pattern.is_some());
    let mut options = Options::new(model);
    options.outputs = out
        .into_iter()
        .map(output)
        .chain(stats.map(Output::stats))
        .chain(maps.map(Output::maps))
        .collect();
    options.size = run.size;
    options.seed = run.seed.or(is_random.then(random_seed)).unwrap_or(0);
    options.ticks = run.ticks;
    options.threads = run.threads;
    options.simd = run.simd;
    options.pace = frames.every.map(Pace::Every).or(frames.duration.map(Pace::Duration));
    options.fps = frames.fps;
    options.hold = frames.hold;
    options.plays = frames.plays;
    options.scale = frames.scale;
    options.resolution = frames.resolution;
    options.grid = frames.grid;
    options.counter = frames.counter;
    options.from = frames.from.unwrap_or(0);
    options.looping = frames.r#loop;
    options.theme = frames.theme;
    options.background = frames.background;
    options.colors = frames.colors.map(|colors| colors.0).unwrap_or_default();
    options.max_size = frames.max_size;
    Ok(Job {
        options,
        json,
        quiet,
        plays_in_terminal: window.is_some(),
        is_random,
        recipe_flags: Vec::new(),
        former_grid: None,
    })
}

fn refuse_sharing_stdout(out: &[PathBuf], stats: Option<&Path>, json: bool) -> Result<(), Failure> {
    let writers = usize::from(json)
        + out.iter().filter(|path| is_dash(path) || simfrost::is_stdout(path)).count();
    if writers > 1 {
        return Err(Failure::usage(
            "--out cannot share stdout with --json or another --out; use a file such as last.txt",
        ));
    }
    if writers > 0 && stats.is_some_and(simfrost::is_stdout) {
        return Err(Failure::usage(
            "--stats cannot share stdout with --json or --out -; use a file such as stats.csv",
        ));
    }
    Ok(())
}

fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn input(path: PathBuf) -> Input {
    if is_dash(&path) { Input::reader("stdin", io::stdin()) } else { Input::path(path) }
}

/// Below 2⁵³, so that readers of JSON keep it whole.
fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 11
}
