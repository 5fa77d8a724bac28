//! `remake`: the recipe in a film, with the user's flags laid over it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use simfrost::{Output, Summary};

use super::flags::PROGRAM;
use super::job::{Job, Outputs};
use super::recipe::{Given, Recipe, Stored};
use super::stored::{bad_recipe, inputs_at_risk, read_recipe};
use super::{Failure, REQUIRED, print, tips};

pub struct Remake {
    pub film: PathBuf,
    pub job: Job,
    /// The film's whole recipe, what is left of it, and the user's own flags.
    stored: Recipe,
    kept: Recipe,
    given: Recipe,
    pub outputs: Outputs,
}

impl Remake {
    pub fn new(matches: &ArgMatches) -> Result<Self, Failure> {
        let film: PathBuf = matches.get_one("FILM").cloned().expect(REQUIRED);
        let stored = read_recipe(&film)?;
        let words = matches.get_many::<OsString>("FLAGS").into_iter().flatten().cloned();
        let matches =
            tips::parse([PROGRAM.into(), stored.model.clone().into()].into_iter().chain(words))?;
        let (given, outputs, name) = (Recipe::of(&matches), Outputs::of(&matches), film.display());
        let is_film =
            |path: &Path| path.is_file() && same_file::is_same_file(path, &film).unwrap_or(false);
        if let Some((flag, _)) = outputs.paths.iter().find(|(_, path)| is_film(path)) {
            return Err(Failure::usage(&format!(
                "the output would overwrite the input {name}; give {flag} another name"
            )));
        }

        let (kept, mut job) = overlay(&stored, &given, &outputs)?;
        job.options.refuse_overwriting(&inputs_at_risk(&stored, &outputs))?;
        job.stored_flags = kept.flags.iter().map(|kept| kept.flag.name).collect();
        for input in kept.flags.iter().filter(|kept| kept.is_input()) {
            let (flag, file) = (input.flag.name, input.value.display());
            let fault = if input.value.is_empty() {
                format!(
                    "no file beside it or in this folder has the content of its {flag}; put it there, or give {flag} FILE"
                )
            } else if matches!(input.stored, Some(Stored::PatternOrFile)) {
                format!(
                    "its {flag} may be the file {file} or the well-known pattern; give {flag} {file}, or move that file"
                )
            } else if input.is_stdin() && !outputs.is_empty() {
                format!("it was made from stdin or a pipe; give {flag} FILE, or {flag} - again")
            } else {
                continue;
            };
            return Err(Failure::new(format!("{name}: {fault}")));
        }
        Ok(Self { film, job, stored, kept, given, outputs })
    }

    pub fn run(self) -> Result<(), Failure> {
        if self.outputs.is_empty() {
            return print(&(self.job.recipe.printable() + "\n"));
        }
        let former = former_grid(self.stored.clone(), &self.given);
        self.job
            .run(|summary| new_grid_warning(former, summary))
            .map_err(|failure| self.blame(failure))
    }

    /// Names the film in a failure that is its recipe's fault, and not the user's.
    fn blame(&self, failure: Failure) -> Failure {
        let (Self { film, kept, given, outputs, .. }, Failure::Error(code, message)) =
            (self, &failure)
        else {
            return failure;
        };
        let is_unreadable = |input: &&Given| {
            input.is_input() && message.starts_with(&format!("{}:", input.value.display()))
        };
        let may_be_users = given
            .flags
            .iter()
            .any(|given| !given.flag.is_tuning || message.contains(given.flag.name))
            || outputs.paths.iter().any(|(flag, _)| message.contains(flag));
        if let Some(input) = kept.flags.iter().find(is_unreadable) {
            bad_recipe(
                film,
                &format!("{message}; put it beside the film, or give {} FILE", input.flag.name),
            )
        } else if *code == 2 && !may_be_users {
            bad_recipe(film, message)
        } else if kept.flags.iter().any(|kept| message.contains(kept.flag.name)) {
            let fix = "To change a flag of the recipe, give it again. To drop one, edit the command that remake prints with no output.";
            Failure::Error(*code, format!("{message}\n  {fix}"))
        } else {
            failure
        }
    }
}

/// The stored flags that the user's neither replace nor conflict with, and the run of them all.
fn overlay(stored: &Recipe, given: &Recipe, outputs: &Outputs) -> Result<(Recipe, Job), Failure> {
    const PACE: [&str; 2] = ["--every", "--duration"];
    let is_replaced = |name| {
        given.has(name)
            || (PACE.contains(&name) && given.has_any(&PACE))
            || given.varied() == Some(name)
            || (name == "--vary" && stored.varied().is_some_and(|flag| given.has(flag)))
    };
    let mut kept = stored.clone();
    kept.flags.retain(|old| !is_replaced(old.flag.name));
    loop {
        let flags = [kept.flags.clone(), given.flags.clone()].concat();
        let mut job = Job::new(Recipe { flags, ..given.clone() }, outputs.clone())?;
        if outputs.is_empty() {
            // A recipe that is only printed loses nothing for want of an output.
            job.options.outputs = vec![Output::frames(drop), Output::maps("maps")];
        }
        let mut culprits = job.options.conflict().map_or(Vec::new(), |conflict| conflict.flags);
        culprits.retain(|name| kept.has(name));
        let [culprit] = culprits[..] else { return Ok((kept, job)) };
        if culprit == "--backdrop" && !given.has("--look") {
            kept.spell_out_defaults("glass", "edges");
            kept.flags.retain(|old| !is_replaced(old.flag.name));
        }
        kept.flags.retain(|old| old.flag.name != culprit);
    }
}

/// The grid of the film that is being remade, if the user's flags may change it unawares.
fn former_grid(mut stored: Recipe, given: &Recipe) -> Option<String> {
    let reshapes = given.has_any(&["--resolution", "--backdrop", "--scale"]);
    if stored.model != "frost" || !reshapes || given.has_any(&["--size", "--start", "--look"]) {
        return None;
    }
    stored.flags.retain(|flag| !flag.is_stdin());
    let mut options = stored.options().ok()?;
    (options.ticks, options.from, options.max_size, options.counter) = (Some(0), 0, None, false);
    options.render().ok().map(|summary| format!("{}x{}", summary.width, summary.height))
}

/// A seed's history depends on its grid, and the grid takes the shape of the picture.
fn new_grid_warning(former: Option<String>, summary: &Summary) -> Option<String> {
    let new = format!("{}x{}", summary.width, summary.height);
    let old = former.filter(|old| *old != new)?;
    Some(format!(
        "the grid went from {old} to {new} with the picture, so this is another frost; add --size {old} to keep it"
    ))
}
