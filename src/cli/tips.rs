//! What clap's own errors leave unsaid.

use clap::CommandFactory;
use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use super::Cli;

/// Points to the right command when `life` is missing or comes after a flag.
pub fn with_tip(mut error: Error) -> Error {
    let named = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (flag, subcommand) =
        (named(ContextKind::InvalidArg), named(ContextKind::InvalidSubcommand));
    let cli = Cli::command();
    let life_flags = cli.find_subcommand("life").into_iter().flat_map(|life| life.get_arguments());
    let is_for_life =
        life_flags.filter_map(|flag| flag.get_long()).any(|long| flag == format!("--{long}"));
    let tip = match error.kind() {
        ErrorKind::UnknownArgument if is_for_life => {
            format!("for Life, use 'simfrost-render life {flag}'")
        }
        ErrorKind::ArgumentConflict if cli.find_subcommand(&subcommand).is_some() => {
            format!("put '{subcommand}' before the flags")
        }
        _ => return error,
    };
    error.remove(ContextKind::SuggestedArg);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    error
}
