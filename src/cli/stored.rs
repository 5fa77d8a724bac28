//! Reads the recipe that a film holds, and finds its inputs.
//!
//! A recipe is untrusted. It may hold only flags that shape a film, and can lead only to files
//! beside the film or in the current folder.

use std::path::{Path, PathBuf};

use super::Failure;
use super::fingerprint::Fingerprint;
use super::flags::{self, PROGRAM};
use super::job::Outputs;
use super::recipe::{Given, HEADING, Recipe, Stored};

pub fn read_recipe(film: &Path) -> Result<Recipe, Failure> {
    let comment = simfrost::read_comment(film)?.unwrap_or_default();
    let command = comment.strip_prefix(HEADING).unwrap_or(&comment);
    if !command.starts_with(PROGRAM) {
        let fix = "only a GIF, WebP, PNG, SVG or movie straight from this or an earlier simfrost-render has one";
        return Err(Failure::new(format!("{}: it has no recipe; {fix}", film.display())));
    }
    let recipe = parse(command).and_then(|mut recipe| {
        match comment.starts_with(HEADING) {
            true => recipe.flags.iter_mut().try_for_each(|given| find_input(given, film))?,
            false => upgrade(&mut recipe, film)?,
        }
        Ok(recipe)
    });
    recipe.map_err(|fault| bad_recipe(film, &fault))
}

pub fn bad_recipe(film: &Path, fault: &str) -> Failure {
    Failure::new(format!("{}: its recipe cannot be run: {fault}", film.display()))
}

fn parse(command: &str) -> Result<Recipe, String> {
    let words = shlex::split(command).ok_or("a quote is never closed")?;
    if words.first().is_none_or(|program| program != PROGRAM) {
        return Err(format!("it does not start with {PROGRAM} and a plain space"));
    }
    let matches =
        flags::command().try_get_matches_from(words).map_err(|error| match error.use_stderr() {
            true => error.to_string().lines().next().unwrap_or_default().replacen("error: ", "", 1),
            false => "it asks for help, and not for a film".into(),
        })?;
    if let Some(other) = matches.subcommand_name().filter(|name| !["frost", "life"].contains(name))
    {
        return Err(format!("it runs {other}, and not a model"));
    }
    let (recipe, outputs) = (Recipe::of(&matches), Outputs::of(&matches));
    if !outputs.is_empty() || outputs.quiet || recipe.flags.iter().any(|given| given.flag.is_tuning)
    {
        return Err(
            "a recipe may not hold --out, --stats, --maps, --json, --quiet, --threads or --simd"
                .into(),
        );
    }
    Ok(recipe)
}

fn find_input(given: &mut Given, film: &Path) -> Result<(), String> {
    match given.value.to_str().and_then(Fingerprint::parse) {
        _ if !given.is_input() || given.is_stdin() => {}
        Some(fingerprint) => {
            let folders = [film.parent().unwrap_or(film), Path::new("")];
            let found = folders.into_iter().flat_map(|folder| fingerprint.find_in(folder)).next();
            // A file that is really called `-` must not turn into stdin.
            let found = found.map(|path| if path == Path::new("-") { "./-".into() } else { path });
            given.value = found.unwrap_or_default().into();
            given.stored = Some(Stored::File(fingerprint));
        }
        None if given.flag.name == "--pattern" => given.stored = Some(Stored::Pattern),
        None => return Err(format!("its {} is not a fingerprint", given.flag.name)),
    }
    Ok(())
}

/// Brings a recipe with no heading up to date, so that it gives the same history in the same look.
fn upgrade(recipe: &mut Recipe, film: &Path) -> Result<(), String> {
    recipe
        .spell_out_defaults("crystal", if recipe.has("--clear-text") { "edges" } else { "center" });
    let is_paced = recipe.has_any(&["--fps", "--duration", "--until"]);
    if recipe.model == "life" && !is_paced && (recipe.has("--loop") || !recipe.has("--ticks")) {
        recipe.add("--fps", "15");
    }
    if recipe.has("--ice-image")
        && recipe.has_any(&["--ice-text", "--clear-text"])
        && !recipe.has_any(&["--image-box", "--text-box"])
    {
        recipe.add("--image-box", "middle");
        recipe.add("--text-box", "middle");
    }
    recipe
        .flags
        .iter_mut()
        .filter(|given| !given.is_stdin())
        .try_for_each(|given| upgrade_flag(given, film))
}

fn upgrade_flag(given: &mut Given, film: &Path) -> Result<(), String> {
    let (value, path) = (given.value.to_string_lossy(), Path::new(&given.value));
    if given.flag.name == "--rule" {
        // These two names are now refused as ambiguous.
        let (name, grid) = value.split_at(value.find(':').unwrap_or(value.len()));
        let notation = match &*name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "") {
            "landrush" => "B35/S234578",
            "inverselife" => "B0123478/S34678",
            _ => name,
        };
        given.value = format!("{notation}{grid}").into();
    } else if ["--ice-text", "--clear-text"].contains(&given.flag.name) {
        // It was never broken into lines.
        given.value = value.replace(' ', "\u{A0}").into();
    } else if given.flag.name == "--pattern" && value.trim_end().ends_with('!') && !path.exists() {
        given.stored = Some(Stored::Pattern);
    } else if given.is_input() {
        let is_well_known = given.flag.choices.contains(&&*value.to_lowercase());
        // It held each input's base name.
        if path.file_name() != Some(&given.value) && value != "./-" {
            return Err(format!("its {} names a folder, which a recipe may not", given.flag.name));
        } else if film.with_file_name(path).is_file() {
            given.value = film.with_file_name(path).into();
        }
        if is_well_known && Path::new(&given.value).is_file() {
            given.stored = Some(Stored::PatternOrFile);
        }
    }
    Ok(())
}

/// Every file that is one of a stored recipe's inputs, wherever these outputs could reach it.
pub fn inputs_at_risk(recipe: &Recipe, outputs: &Outputs) -> Vec<PathBuf> {
    let folders = outputs
        .paths
        .iter()
        .filter_map(|(_, path)| if path.is_dir() { Some(&**path) } else { path.parent() });
    let copies = |input: &Given| match input.stored {
        Some(Stored::File(fingerprint)) => {
            folders.clone().flat_map(|folder| fingerprint.find_in(folder)).collect()
        }
        Some(Stored::Pattern) => Vec::new(),
        Some(Stored::PatternOrFile) | None => {
            let path = Path::new(&input.value);
            let namesakes =
                folders.clone().filter_map(|folder| Some(folder.join(path.file_name()?)));
            namesakes.chain([path.into()]).collect()
        }
    };
    recipe
        .flags
        .iter()
        .filter(|given| given.is_input())
        .flat_map(copies)
        .filter(|path| path.is_file())
        .collect()
}
