//! Parses a command line, and adds what clap's own errors leave unsaid.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use clap::{ArgMatches, CommandFactory};
use simfrost::{Look, printable};

use super::Cli;

/// On an error, or for `--help`, it prints and exits.
pub fn parse_or_exit(words: impl IntoIterator<Item = OsString>) -> ArgMatches {
    let words: Vec<OsString> = words.into_iter().collect();
    let error = match Cli::command().try_get_matches_from(&words) {
        Ok(matches) => return matches,
        Err(error) => with_tip(error, &words),
    };
    // clap quotes the user's words raw, between its own colour codes.
    if error.use_stderr()
        && words.iter().any(|word| word.to_string_lossy().contains(char::is_control))
    {
        let escaped = words.iter().map(|word| printable(&word.to_string_lossy()));
        let harmless =
            Cli::command().try_get_matches_from(escaped).err().map(|error| with_tip(error, &words));
        harmless.unwrap_or_else(|| Error::new(error.kind()).with_cmd(&Cli::command())).exit();
    }
    error.exit()
}

fn with_tip(mut error: Error, words: &[OsString]) -> Error {
    let named = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let flag = named(ContextKind::InvalidArg);
    let subcommand = named(ContextKind::InvalidSubcommand);
    let suggested = named(ContextKind::SuggestedArg);
    let cli = Cli::command();
    let is_flag_of = |model: &str, flag: &str| {
        let flags = cli.find_subcommand(model).into_iter().flat_map(|model| model.get_arguments());
        flags.filter_map(|flag| flag.get_long()).any(|long| flag == format!("--{long}"))
    };
    let command = words.get(1).and_then(|word| word.to_str());
    let ice_flag = flag.replacen("--", "--ice-", 1);
    let tip = match error.kind() {
        ErrorKind::UnknownArgument if command == Some("remake") => {
            "put the film before the flags".into()
        }
        ErrorKind::UnknownArgument if is_flag_of("life", &flag) => {
            format!("for Life, use 'simfrost-render life {flag}'")
        }
        ErrorKind::UnknownArgument if is_flag_of("frost", &flag) => {
            format!("'{flag}' is for frost, and not for Life")
        }
        ErrorKind::UnknownArgument if command == Some("life") && !flag.starts_with('-') => {
            "give a file with '--pattern'".into()
        }
        ErrorKind::UnknownArgument if command != Some("life") && is_flag_of("frost", &ice_flag) => {
            format!("use '{ice_flag}'")
        }
        ErrorKind::UnknownArgument if !suggested.is_empty() && !is_slip_for(&flag, &suggested) => {
            "'--help' lists every flag".into()
        }
        ErrorKind::ArgumentConflict if cli.find_subcommand(&subcommand).is_some() => {
            format!("put '{subcommand}' before the flags")
        }
        ErrorKind::ArgumentConflict if !subcommand.is_empty() => {
            "put quotes round a value that has spaces".into()
        }
        ErrorKind::InvalidSubcommand if Look::NAMES.contains(&&*subcommand) => {
            format!("use '--look {subcommand}'")
        }
        ErrorKind::ValueValidation
            if flag.starts_with("--background")
                && Path::new(&named(ContextKind::InvalidValue)).is_file() =>
        {
            "for a picture, use '--backdrop'".into()
        }
        _ => return error,
    };
    error.remove(ContextKind::SuggestedArg);
    error.remove(ContextKind::Usage);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}

/// clap suggests any flag that shares a few letters, such as `--ticks` for `--stickiness`.
fn is_slip_for(typed: &str, flag: &str) -> bool {
    flag.starts_with(typed)
        || typed.starts_with(flag)
        || strsim::damerau_levenshtein(typed, flag) <= 2
}
