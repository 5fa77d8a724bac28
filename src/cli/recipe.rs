//! The command that remakes a film, for the comment inside it.

use std::ffi::OsStr;
use std::path::Path;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, ValueHint};

use super::Cli;

/// These change where the bytes go or how fast, never what they are. The seed is added last.
const LEFT_OUT: [&str; 7] = ["out", "stats", "json", "quiet", "threads", "simd", "seed"];

/// The flags that were given, in the order of `--help`, quoted for a POSIX shell.
pub fn recipe(matches: &ArgMatches, seed: u64) -> String {
    let (name, matches) = matches.subcommand().unwrap_or(("frost", matches));
    let cli = Cli::command();
    let mut words = vec![cli.get_name().to_owned()];
    words.extend((name != "frost").then(|| name.to_owned()));

    for flag in cli.find_subcommand(name).into_iter().flat_map(|command| command.get_arguments()) {
        let (id, long) = (flag.get_id().as_str(), flag.get_long().unwrap_or_default());
        if LEFT_OUT.contains(&id) || matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        if !flag.get_action().takes_values() {
            words.push(format!("--{long}"));
            continue;
        }
        for value in matches.get_raw(id).into_iter().flatten() {
            let value =
                if flag.get_value_hint() == ValueHint::FilePath { base_name(value) } else { value };
            let value = value.to_string_lossy();
            // Only a NUL cannot be quoted, and no argument can hold one.
            let quoted = shlex::try_quote(&value).unwrap_or_default();
            let joint = if value.starts_with('-') && value != "-" { '=' } else { ' ' };
            words.push(format!("--{long}{joint}{quoted}"));
        }
    }
    // Nothing about a pattern is random, so a seed that nobody chose must not change the bytes.
    let is_given = |id| matches.try_contains_id(id).unwrap_or(false);
    if is_given("seed") || !is_given("pattern") {
        words.push(format!("--seed {seed}"));
    }
    words.join(" ")
}

fn base_name(path: &OsStr) -> &OsStr {
    match Path::new(path).file_name() {
        // A file that is really called `-` must not turn into stdin.
        Some(name) if name == "-" && path != "-" => OsStr::new("./-"),
        name => name.unwrap_or(path),
    }
}
