//! A run as the command line asks for it: a recipe, and where it goes.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use simfrost::{Event, Options, Output, Summary};

use super::recipe::Recipe;
use super::report::{Reporter, json};
use super::signals::Signals;
use super::{Failure, print, terminal, tips};

/// The flags that say where a run goes.
#[derive(Clone, Default)]
pub struct Outputs {
    /// Each with its flag.
    pub paths: Vec<(&'static str, PathBuf)>,
    pub json: bool,
    pub quiet: bool,
}

impl Outputs {
    pub fn of(matches: &ArgMatches) -> Self {
        let matches = matches.subcommand().map_or(matches, |(_, matches)| matches);
        let paths = ["--out", "--stats", "--maps"].into_iter().flat_map(|flag| {
            matches
                .get_many::<PathBuf>(flag)
                .into_iter()
                .flatten()
                .map(move |path| (flag, path.clone()))
        });
        Self {
            paths: paths.collect(),
            json: matches.get_flag("--json"),
            quiet: matches.get_flag("--quiet"),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && !self.json
    }

    fn refuse_sharing_stdout(&self) -> Result<(), Failure> {
        let count = |name| {
            let paths = self.paths.iter().filter(|(flag, _)| *flag == name);
            paths.filter(|(_, path)| is_dash(path) || simfrost::is_stdout(path)).count()
        };
        let writers = usize::from(self.json) + count("--out");
        Err(Failure::usage(if writers > 1 {
            "--out cannot share stdout with --json or another --out; use a file such as last.txt"
        } else if self.paths.iter().any(|(flag, path)| *flag == "--stats" && is_dash(path)) {
            "--stats needs a file, such as stats.csv or /dev/stdout"
        } else if writers + count("--stats") > 1 {
            "--stats cannot share stdout with --json or --out -; use a file such as stats.csv"
        } else {
            return Ok(());
        }))
    }
}

pub struct Job {
    pub recipe: Recipe,
    pub options: Options,
    pub outputs: Outputs,
    pub plays_in_terminal: bool,
    /// Whether its seed was drawn for it.
    pub is_random: bool,
    /// In a remake, the flags that the user did not give, and so need not be told are idle.
    pub stored_flags: Vec<&'static str>,
}

impl Job {
    pub fn new(mut recipe: Recipe, mut outputs: Outputs) -> Result<Self, Failure> {
        if let Some(flag) = recipe.varied().filter(|flag| recipe.has(flag)) {
            return Err(Failure::usage(&format!(
                "--vary sets {flag} for each run; drop one of them"
            )));
        }
        let is_random = recipe.lacks_seed();
        if is_random {
            // Below 2⁵³, so that readers of JSON keep it whole.
            recipe.add("--seed", (RandomState::new().hash_one(()) >> 11).to_string());
        }
        if outputs.is_empty() {
            outputs.paths.push(("--out", "-".into()));
        }
        outputs.refuse_sharing_stdout()?;
        let is_played = |(flag, path): &(&str, PathBuf)| *flag == "--out" && is_dash(path);
        let window = outputs.paths.iter().any(is_played).then(terminal::window).flatten();
        let recipe = recipe.sorted();
        let mut options = recipe.options()?;
        options.outputs.extend(outputs.paths.iter().map(|(flag, path)| match (*flag, window) {
            ("--stats", _) => Output::stats(path),
            ("--maps", _) => Output::maps(path),
            _ if !is_dash(path) => Output::path(path),
            (_, Some(window)) => Output::terminal(io::stdout(), window, terminal::color_depth()),
            (_, None) => Output::text(io::stdout()),
        }));
        Ok(Self {
            recipe,
            options,
            outputs,
            plays_in_terminal: window.is_some(),
            is_random,
            stored_flags: Vec::new(),
        })
    }

    /// The options with their recipe in them, which takes reading the inputs.
    pub fn final_options(&self, warn: &dyn Fn(String)) -> Result<Options, Failure> {
        tips::warn_of_fractions(&self.recipe, warn);
        tips::refuse_start_in_seconds(&self.recipe)?;
        let mut options = self.options.clone();
        options.comment = Some(self.recipe.comment());
        Ok(options)
    }

    /// The event's message, if it is a warning that the user should see.
    pub fn warning(&self, event: Event) -> Option<String> {
        let Event::Warning { message, idle_flag, .. } = event else { return None };
        idle_flag.is_none_or(|flag| !self.stored_flags.contains(&flag)).then_some(message)
    }

    /// `review` may warn of the result, before the closing line.
    pub fn run(&self, review: impl FnOnce(&Summary) -> Option<String>) -> Result<(), Failure> {
        let reporter = Reporter::new(self.outputs.quiet, self.plays_in_terminal);
        let warn = |message| reporter.say(&format!("warning: {message}"));
        let options = self.final_options(&warn)?;
        let signals = Signals::watch(self.plays_in_terminal)?;
        let outcome = options.render_with(signals.cancel(), |event| match event {
            Event::Progress { stage, share, frames, .. } => {
                reporter.progress(stage, share, frames, "frame")
            }
            _ => self.warning(event).into_iter().for_each(warn),
        });
        outcome.iter().next().and_then(review).into_iter().for_each(warn);
        reporter.finish();
        if outcome.is_err() && signals.received().is_some() {
            Failure::new("interrupted; no file was changed".into()).report();
        }
        signals.exit_if_received();
        let (summary, seed) = (outcome?, self.options.seed);
        let tip = tips::tip_after_run(&self.options, &summary);
        reporter.conclude(&summary, self.recipe.has("--seed").then_some(seed), tip.as_deref());
        if self.outputs.json { print(&json(&summary, seed)) } else { Ok(()) }
    }
}

fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}
