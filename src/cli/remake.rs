//! `remake`: the recipe in a film, with the user's flags laid over it.
//!
//! A recipe is untrusted. It may only hold flags that shape a film, and name files by their base
//! names.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, CommandFactory};
use simfrost::Summary;

use super::recipe::{GivenFlag, PROGRAM, Recipe, base_name};
use super::{Cli, Failure, parse_or_exit, report};

pub struct Remake {
    film: PathBuf,
    /// What is left of the film's recipe.
    kept: Recipe,
    given: Recipe,
    /// The whole of that recipe, as a command that draws nothing. An input may be missing.
    original: Vec<OsString>,
}

impl Remake {
    pub fn new(film: PathBuf, flags: Vec<OsString>) -> Result<Self, Failure> {
        let comment = simfrost::read_comment(&film)?.filter(|comment| comment.starts_with(PROGRAM));
        let comment = comment.ok_or_else(|| {
            let fix = "only a GIF, WebP, PNG, SVG or movie straight from simfrost-render has one";
            Failure::new(format!("{}: it has no recipe; {fix}", film.display()))
        })?;
        let mut kept = parse_recipe(&comment).map_err(|fault| bad_recipe(&film, &fault))?;
        let words = [PROGRAM.into(), kept.model.clone().into()].into_iter().chain(flags);
        let given = Recipe::of(&parse_or_exit(words));
        let is_film = |path: &OsString| {
            Path::new(path).is_file() && same_file::is_same_file(path, &film).unwrap_or(false)
        };
        if let Some(flag) = given
            .flags
            .iter()
            .find(|flag| !flag.shapes_the_film() && flag.value.iter().any(is_film))
        {
            let (film, flag) = (film.display(), flag.name());
            return Err(Failure::usage(&format!(
                "the output would overwrite the input {film}; give --{flag} another name"
            )));
        }
        for flag in kept.flags.iter_mut().filter(|flag| flag.names_a_file()) {
            let beside_film = flag
                .value
                .as_ref()
                .filter(|&name| name != "-")
                .map(|name| film.with_file_name(name));
            flag.value =
                beside_film.filter(|path| path.exists()).map(OsString::from).or(flag.value.take());
        }
        let flags = kept.flags.iter().filter(|flag| !flag.is_stdin()).map(GivenFlag::argument);
        let original = [PROGRAM.into(), "--json".into()].into_iter().chain(flags).collect();
        kept.flags.retain(|old| !given.flags.iter().any(|new| replaces(new, old)));
        Ok(Self { film, kept, given, original })
    }

    pub fn has_output(&self) -> bool {
        ["out", "stats", "maps", "json"].iter().any(|name| self.given.has(name))
    }

    /// The flags that come from the film, and not from the user.
    pub fn kept_flags(&self) -> Vec<String> {
        self.kept.flags.iter().map(|flag| format!("--{}", flag.name())).collect()
    }

    /// The film's own command, if the user's flags may change the shape of its frost's picture.
    pub fn before_reshaping(&self) -> Option<&[OsString]> {
        let reshapes = ["resolution", "backdrop", "scale"].iter().any(|name| self.given.has(name));
        let is_meant = ["size", "start", "look"].iter().any(|name| self.given.has(name));
        (self.kept.model == "frost" && reshapes && !is_meant).then_some(&self.original)
    }

    /// The whole command, parsed.
    pub fn matches(&self) -> Result<ArgMatches, Failure> {
        if let Some(flag) = self.kept.flags.iter().find(|flag| flag.is_stdin() && self.has_output())
        {
            let film = self.film.display();
            let flag = flag.name();
            let fix = format!("give --{flag} FILE, or --{flag} - again");
            return Err(Failure::new(format!("{film}: it was made from stdin; {fix}")));
        }
        let flags = self.kept.flags.iter().chain(&self.given.flags).map(GivenFlag::argument);
        Ok(parse_or_exit([PROGRAM.into(), self.kept.model.clone().into()].into_iter().chain(flags)))
    }

    /// Drops from the recipe the one of these flags that the user did not give, if there is just one.
    pub fn give_way(&mut self, conflicting: &[&str]) -> bool {
        let names = conflicting.iter().map(|flag| flag.trim_start_matches('-'));
        let [name] = Vec::from_iter(names.filter(|name| self.kept.has(name)))[..] else {
            return false;
        };
        self.kept.flags.retain(|flag| flag.name() != name);
        // Some flags need the look that a backdrop implied.
        let has_look = self.kept.has("look") || self.given.has("look");
        if name == "backdrop"
            && !has_look
            && ["thickness", "wrap", "delay", "melt"].iter().any(|name| self.kept.has(name))
        {
            self.kept.flags.extend(
                Recipe::of(&parse_or_exit([PROGRAM.into(), "--look=crystal".into()])).flags,
            );
        }
        true
    }

    /// Names the film in a failure that is its recipe's fault, and not the user's.
    pub fn blame(&self, failure: Failure) -> Failure {
        let is_unreadable = |flag: &&GivenFlag| {
            let starts_message =
                |file: &OsString| failure.message.starts_with(&format!("{}:", file.display()));
            flag.names_a_file() && flag.value.iter().any(starts_message)
        };
        let names = |flag: &GivenFlag| failure.message.contains(&format!("--{}", flag.name()));
        let may_be_users =
            self.given.flags.iter().any(|flag| flag.shapes_the_film() || names(flag));
        match self.kept.flags.iter().find(is_unreadable) {
            Some(flag) => {
                let fix = format!("put it beside the film, or give --{} FILE", flag.name());
                bad_recipe(&self.film, &format!("{}; {fix}", failure.message))
            }
            None if failure.code == 2 && !may_be_users => bad_recipe(&self.film, &failure.message),
            None if self.kept.flags.iter().any(names) => Failure {
                message: format!(
                    "{}\n  To change a flag of the recipe, give it again. To drop one, edit the command that remake prints with no output.",
                    failure.message
                ),
                ..failure
            },
            None => failure,
        }
    }
}

/// A seed's history depends on its grid, and the grid takes the shape of the picture.
pub fn warn_of_new_grid(former: (u64, u64), summary: &Summary) {
    let [old, new] = [former, (summary.width, summary.height)]
        .map(|(width, height)| format!("{width}x{height}"));
    if old != new {
        report::warn(&format!(
            "the grid went from {old} to {new} with the picture, so this is another frost; add --size {old} to keep it"
        ));
    }
}

fn bad_recipe(film: &Path, fault: &str) -> Failure {
    Failure::new(format!("{}: its recipe cannot be run: {fault}", film.display()))
}

fn parse_recipe(comment: &str) -> Result<Recipe, String> {
    let words = shlex::split(comment).ok_or("a quote is never closed")?;
    if words.first().is_none_or(|program| program != PROGRAM) {
        return Err(format!("it does not start with {PROGRAM} and a plain space"));
    }
    let matches =
        Cli::command().try_get_matches_from(words).map_err(|error| match error.use_stderr() {
            true => error.to_string().lines().next().unwrap_or_default().replacen("error: ", "", 1),
            false => "it asks for help, and not for a film".into(),
        })?;
    if let Some(other) = matches.subcommand_name().filter(|name| !["frost", "life"].contains(name))
    {
        return Err(format!("it runs {other}, and not a model"));
    }
    let recipe = Recipe::of(&matches);
    for flag in &recipe.flags {
        let is_base_name =
            |name: &OsString| base_name(name) == name && Path::new(name).file_name().is_some();
        if !flag.shapes_the_film() {
            return Err(format!("a recipe may not hold --{}", flag.name()));
        } else if flag.names_a_file() && !flag.value.iter().all(is_base_name) {
            return Err(format!("its --{} names a folder, which a recipe may not", flag.name()));
        }
    }
    Ok(recipe)
}

/// `--every` and `--duration` are two ways to give one option.
fn replaces(new: &GivenFlag, old: &GivenFlag) -> bool {
    let is_pace = |flag: &GivenFlag| ["every", "duration"].contains(&flag.name());
    new.name() == old.name() || (is_pace(new) && is_pace(old))
}
