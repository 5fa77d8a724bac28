//! Parses a command line, and says what a slip in it was probably meant as.

use std::ffi::OsString;
use std::path::Path;

use clap::ArgMatches;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use simfrost::life::named_patterns;
use simfrost::{Ice, Look, ModelOptions, Options, Resolution, Size, Summary, printable};

use super::recipe::Recipe;
use super::{Failure, flags};

/// Flags that people guess, and the one that they mean. Each model takes those that it has.
const GUESSES: [(&[&str], &str); 10] = [
    (&["--steps", "--generations", "--gens", "--iterations"], "--ticks"),
    (&["--density"], "--vapor"),
    (&["--vapor"], "--density"),
    (&["--start", "--file", "--input"], "--pattern"),
    (&["--start", "--skip"], "--from"),
    (&["--title"], "--ice-text"),
    (&["--logo"], "--ice-image"),
    (&["--width", "--height"], "--resolution"),
    (&["--seconds", "--length"], "--duration"),
    (&["--framerate", "--rate"], "--fps"),
];

/// The error may also be the help, or the version.
pub fn parse(words: impl IntoIterator<Item = OsString>) -> Result<ArgMatches, Error> {
    let mut words: Vec<OsString> = words.into_iter().collect();
    if words.get(1).is_some_and(|word| word == "help") {
        words.remove(1);
        words.push("--help".into());
    }
    let error = match flags::command().try_get_matches_from(&words) {
        Ok(matches) => return Ok(matches),
        Err(error) => with_tip(error, &words),
    };
    // clap quotes the user's words raw, between its own colour codes.
    if error.use_stderr()
        && words.iter().any(|word| word.to_string_lossy().contains(char::is_control))
    {
        let escaped = words.iter().map(|word| printable(&word.to_string_lossy()));
        let harmless = flags::command()
            .try_get_matches_from(escaped)
            .err()
            .map(|error| with_tip(error, &words));
        return Err(
            harmless.unwrap_or_else(|| Error::new(error.kind()).with_cmd(&flags::command()))
        );
    }
    Err(error)
}

fn with_tip(mut error: Error, words: &[OsString]) -> Error {
    let first_word = printable(&words.get(1).cloned().unwrap_or_default().to_string_lossy());
    if let Some(tip) = tip_for(&error, &first_word) {
        // clap takes any stray word for a subcommand.
        if let Some(word) = error.get(ContextKind::InvalidSubcommand).cloned()
            && flags::command().find_subcommand(word.to_string()).is_none()
        {
            error = Error::new(ErrorKind::UnknownArgument).with_cmd(&flags::command());
            error.insert(ContextKind::InvalidArg, word);
        }
        error.remove(ContextKind::SuggestedArg);
        error.remove(ContextKind::Usage);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn tip_for(error: &Error, first_word: &str) -> Option<String> {
    let named = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let flag = named(ContextKind::InvalidArg);
    let word = named(ContextKind::InvalidSubcommand);
    let value = named(ContextKind::InvalidValue);
    let model = if first_word == "life" { "life" } else { "frost" };
    Some(match error.kind() {
        ErrorKind::UnknownArgument if first_word == "remake" => {
            "put the film before the flags".into()
        }
        ErrorKind::UnknownArgument if first_word == "batch" => {
            "batch takes one list, and a film's flags go on its line there".into()
        }
        ErrorKind::InvalidValue if value.is_empty() && flag.contains(" <C") => {
            "put quotes round a colour that starts with #".into()
        }
        ErrorKind::UnknownArgument if !flag.starts_with('-') => tip_for_word(&flag, model)?,
        ErrorKind::UnknownArgument => {
            tip_for_flag(&flag, model, &named(ContextKind::SuggestedArg))?
        }
        ErrorKind::ArgumentConflict if flags::command().find_subcommand(&word).is_some() => {
            format!(
                "put '{word}' before the flags, as in 'simfrost-render {word} {first_word} ...'"
            )
        }
        ErrorKind::ArgumentConflict if !word.is_empty() => tip_for_word(&word, model)
            .unwrap_or_else(|| "put quotes round a value that has spaces".into()),
        ErrorKind::InvalidSubcommand => tip_for_word(&word, model)?,
        ErrorKind::ValueValidation
            if flag.starts_with("--background") && Path::new(&value).is_file() =>
        {
            "for a picture, use '--backdrop'".into()
        }
        ErrorKind::ValueValidation
            if flag.starts_with("--size")
                && Resolution::NAMES.contains(&&*value.to_lowercase()) =>
        {
            format!("'--size' is in cells; for pixels, use '--resolution {value}'")
        }
        _ => return None,
    })
}

/// For a flag that the model lacks. None leaves clap's own suggestion.
fn tip_for_flag(flag: &str, model: &str, suggested: &str) -> Option<String> {
    let is_flag_of = |model: &str, flag: &str| {
        flags::defaults_of(model).flags().concat().iter().any(|own| own.name == flag)
    };
    let ice_flag = flag.replacen("--", "--ice-", 1);
    let guessed = GUESSES.iter().filter(|(guesses, _)| guesses.contains(&flag));
    let meant = guessed.map(|&(_, meant)| meant).chain([&*ice_flag]);
    let meant = Vec::from_iter(meant.filter(|meant| is_flag_of(model, meant)));
    if !meant.is_empty() {
        Some(format!("use '{}'", meant.join("' or '")))
    } else if is_flag_of("life", flag) {
        Some(format!("for Life, use 'simfrost-render life {flag}'"))
    } else if is_flag_of("frost", flag) {
        Some(format!("'{flag}' is for frost, and not for Life"))
    } else {
        let is_far = !suggested.is_empty() && !is_slip_for(flag, suggested);
        is_far.then(|| "'--help' lists every flag".into())
    }
}

/// For a value that lacks its flag.
fn tip_for_word(word: &str, model: &str) -> Option<String> {
    let path = Path::new(word);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_output = ["gif", "webp", "png", "svg", "mov", "mp4", "webm"].contains(&&*extension);
    let is_pattern = ["rle", "mc", "cells", "lif"].contains(&&*extension)
        || named_patterns().any(|(name, _)| name == word)
        || (model == "life" && path.is_file());
    let flag = match &*extension {
        _ if word.trim().is_empty() => return Some("remove the space after a closing \\".into()),
        _ if word.starts_with(['>', '<', '|', '&', ';']) || word.starts_with("2>") => {
            return Some("no shell runs a list, so drop it".into());
        }
        _ if is_output && model == "frost" && path.exists() => {
            return Some(format!(
                "use '--out {word}' to write it, or '--backdrop {word}' to grow frost over it"
            ));
        }
        _ if is_output || word.ends_with('/') => "--out",
        _ if is_pattern && model == "life" => "--pattern",
        _ if is_pattern => "life --pattern",
        "jpg" | "jpeg" => "--backdrop",
        _ if Look::NAMES.contains(&word) => "--look",
        _ => return None,
    };
    Some(format!("use '{flag} {word}'"))
}

/// clap suggests any flag that shares a few letters, such as `--ticks` for `--stickiness`.
fn is_slip_for(typed: &str, flag: &str) -> bool {
    flag.starts_with(typed)
        || typed.starts_with(flag)
        || strsim::damerau_levenshtein(typed, flag) <= 2
}

/// `0.15` is far more often meant as 15% than as 0.15%.
pub fn warn_of_fractions(recipe: &Recipe, warn: &dyn Fn(String)) {
    for flag in ["--vapor", "--density", "--until"] {
        let number = recipe.get(flag).and_then(|word| word.to_str()?.parse::<f64>().ok());
        if let Some(share) = number.filter(|share| 0.0 < *share && *share < 1.0) {
            let meant = (share * 1e6).round() / 1e4;
            warn(format!(
                "{flag} is a percent, so this is {share}%; write {meant} for {meant}%, or {share}% to be sure"
            ));
        }
    }
}

/// `--start 1.5` is meant as seconds, unless there is such a file.
pub fn refuse_start_in_seconds(recipe: &Recipe) -> Result<(), Failure> {
    let missing = recipe.get("--start").filter(|path| !Path::new(path).exists());
    match missing.and_then(|word| word.to_str()?.trim_end_matches('s').parse::<f64>().ok()) {
        Some(number) => Err(Failure::usage(&format!(
            "--start takes a file of cells; to wait so many seconds use --delay {number}, and to begin at a tick use --from"
        ))),
        None => Ok(()),
    }
}

/// For the closing line of a run that may not be what the user had in mind.
pub fn tip_after_run(options: &Options, summary: &Summary) -> Option<String> {
    /// A grid at least this wide is more likely meant as a screen.
    const SCREEN_SIDE: usize = 1000;
    const LONG_FILM: u64 = 2000;
    let is_screen = |size: &Size| size.width().max(size.height()) >= SCREEN_SIDE;
    let has_pixels = options.resolution.is_some() || options.scale.is_some();
    let is_artwork = |ice: &Ice| matches!(ice, Ice::Text(_) | Ice::Image(_));
    summary.picture?;
    match (&options.model, options.size.filter(is_screen)) {
        (_, Some(size)) if !has_pixels => {
            Some(format!("--size is in cells, so for pixels use --resolution {size}"))
        }
        (ModelOptions::Life(_), _) if options.pace.is_none() && summary.frames > LONG_FILM => {
            Some("for a shorter film, add --duration 10".into())
        }
        (ModelOptions::Frost(frost), _)
            if frost.look.is_none()
                && frost.backdrop.is_none()
                && frost.clear.is_empty()
                && frost.clear_image.is_none()
                && frost.clear_text.is_none()
                && frost.ice.iter().any(is_artwork) =>
        {
            Some("for frost like a photograph's, add --look glass".into())
        }
        _ => None,
    }
}
