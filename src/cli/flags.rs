//! The commands, and their flags for clap. Those that shape a film are declared with their options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};
use simfrost::{Flag, FrostOptions, LifeOptions, Options};

pub const PROGRAM: &str = "simfrost-render";

const FIRST_EXAMPLES: &str = "\
Examples:
  simfrost-render --out frost.gif
  simfrost-render --look glass --ice-text Winter --out winter.gif";

const FROST_EXAMPLES: &str = "\
Examples:
  simfrost-render --out frost.gif
  simfrost-render --look glass --out glass.gif
  simfrost-render --look crystal --ice-text Winter --theme aurora --out winter.mp4
  simfrost-render --ice edges --max-size 1MB --out pane.gif
  simfrost-render --look crystal --resolution 4k --out poster.png --out poster.svg
  simfrost-render remake frost.gif --theme ember --out ember.gif
  simfrost-render --look glass --vary seed=1..6 --out sheet.png
  simfrost-render --vapor 10 --stats growth.svg --json
  simfrost-render life --out soup.gif";

const LIFE_EXAMPLES: &str = "\
Examples:
  simfrost-render life --out soup.gif
  simfrost-render life --pattern acorn --until settled --duration 10 -o a.gif
  simfrost-render life --rule B36/S23 --ticks 1000 --out last.rle";

/// The defaults of `frost` or `life`.
pub fn defaults_of(model: &str) -> Options {
    match model {
        "life" => Options::new(LifeOptions::default()),
        _ => Options::new(FrostOptions::default()),
    }
}

pub fn command() -> Command {
    let frost = |command: Command| {
        let ends = "x.svg for its branches; x.txt for the last grid; x.csv for the crystal's tree";
        with_flags(command, "Frost", ends)
            .after_help(FIRST_EXAMPLES)
            .after_long_help(FROST_EXAMPLES)
    };
    let life = with_flags(Command::new("life"), "Life", "x.rle, x.mc or x.txt for the last grid");
    let remake = [
        Arg::new("FILM")
            .help("A GIF, WebP, PNG, SVG or movie from simfrost-render")
            .required(true)
            .value_parser(value_parser!(PathBuf))
            .value_hint(ValueHint::FilePath),
        Arg::new("FLAGS")
            .help("The outputs, and any flags to change. With no output, the recipe is printed")
            .num_args(1..)
            .value_parser(value_parser!(OsString))
            .trailing_var_arg(true)
            .allow_hyphen_values(true),
    ];
    let batch = [
        Arg::new("LIST")
            .help("A text file with a command on each line, or - for stdin. Its paths start from its own folder")
            .required(true)
            .value_parser(value_parser!(PathBuf))
            .value_hint(ValueHint::FilePath),
        named("--check", "Write nothing, and exit with 1 unless every output is the same").action(ArgAction::SetTrue),
        named("--quiet", "Show no progress and no closing line").short('q').action(ArgAction::SetTrue),
        named("--threads", "How many cores to use [default: all]").value_name("N").value_parser(value_parser!(u16).range(1..=1024)),
    ];
    let shell = Arg::new("SHELL")
        .help("The shell to print them for")
        .required(true)
        .value_parser(value_parser!(clap_complete::Shell));
    frost(Command::new(PROGRAM))
        .about("Grows frost from one ice crystal, or runs Conway's Life, and films it")
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .help_template("{about}\n{usage-heading} {usage}\n\n{all-args}{after-help}")
        .override_usage("simfrost-render [COMMAND] [OPTIONS]")
        .args_conflicts_with_subcommands(true)
        .disable_help_subcommand(true)
        .subcommands([
            frost(Command::new("frost")).about("Grow frost (the default)"),
            life.about("Run Conway's Life, or another B/S rule")
                .after_help(LIFE_EXAMPLES)
                .mut_arg("--maps", |maps| maps.hide(true)),
            Command::new("remake")
                .about("Make a film again from the recipe inside it")
                .args(remake),
            Command::new("batch")
                .about("Make every film of a list, and say which changed")
                .args(batch.map(|arg| arg.hide_short_help(false))),
            Command::new("completions").about("Print shell completions").arg(shell),
        ])
}

/// `ends` are the formats of the model's last tick.
fn with_flags(command: Command, model: &'static str, ends: &str) -> Command {
    let defaults = defaults_of(&model.to_lowercase());
    let [own, shared] = defaults.flags();
    let first_of_run = shared.iter().position(|flag| flag.name == "--size").unwrap_or_default();
    let (frames, run) = shared.split_at(first_of_run);
    let outputs = command.next_help_heading("Outputs").args(output_flags(ends));
    let add = |command: Command, (heading, flags): (&'static str, &[Flag])| {
        command.next_help_heading(heading).args(flags.iter().map(|flag| declared(flag, &defaults)))
    };
    [(model, &own[..]), ("Frames", frames), ("Run", run)].into_iter().fold(outputs, add)
}

fn output_flags(ends: &str) -> [Arg; 5] {
    let path = |name, value_name, hint, help| {
        named(name, help)
            .value_name(value_name)
            .value_hint(hint)
            .value_parser(value_parser!(PathBuf))
    };
    let formats = format!(
        "x.gif, x.mp4, x.png, dir/ and more [default: play it here]\n\n\
         May be repeated. The name picks the format: x.gif or x.webp; x.mov, x.mp4 or x.webm, through ffmpeg; \
         dir/ or x_%04d.png for numbered PNGs; x.png for the last frame; {ends}; - for text frames."
    );
    let maps = "Write the arrival, height and normal maps of the glass look into this folder";
    [
        path("--out", "PATH", ValueHint::AnyPath, &*formats)
            .short('o')
            .action(ArgAction::Append)
            .hide_short_help(false),
        path(
            "--stats",
            "FILE",
            ValueHint::FilePath,
            "Write a CSV row of measures for each frame, or plot them if the name is an SVG's",
        ),
        path("--maps", "DIR", ValueHint::DirPath, maps),
        named("--json", "Print a summary as JSON on stdout").action(ArgAction::SetTrue),
        named("--quiet", "Print only warnings and errors").short('q').action(ArgAction::SetTrue),
    ]
}

fn named(name: &'static str, help: &str) -> Arg {
    let first_paragraph = help.split("\n\n").next().unwrap_or_default().to_owned();
    Arg::new(name)
        .long(&name[2..])
        .help(first_paragraph)
        .long_help(help.to_owned())
        .hide_short_help(true)
}

/// clap keeps the value as it was typed, for the recipe, once the library has accepted it.
fn declared(flag: &Flag, defaults: &Options) -> Arg {
    let (name, defaults) = (flag.name, defaults.clone());
    let arg = named(name, &flag.help).hide_short_help(!flag.is_common);
    let Some(value_name) = flag.value_name else { return arg.action(ArgAction::SetTrue) };
    let accepted = move |word: OsString| defaults.clone().set(name, &word).map(|()| word);
    arg.value_name(value_name)
        .value_parser(OsStringValueParser::new().try_map(accepted))
        .value_hint(match value_name {
            "FILE" => ValueHint::FilePath,
            // Left alone, a shell offers files.
            _ if flag.choices.is_empty() => ValueHint::Other,
            _ => ValueHint::Unknown,
        })
        .action(if flag.may_repeat { ArgAction::Append } else { ArgAction::Set })
        .allow_negative_numbers(true)
        .allow_hyphen_values(
            ["TEXT", "WHERE", "L,T,W,H", "VIEW", "WxH", "SIZE"].contains(&value_name),
        )
        .conflicts_with_all((name == "--every").then_some("--duration"))
}
