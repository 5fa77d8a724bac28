//! The command that makes a film again, as the comment inside the film holds it.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, CommandFactory, ValueHint};

use super::Cli;

pub const PROGRAM: &str = "simfrost-render";
/// These change where the bytes go or how fast, never what they are.
const LEFT_OUT: [&str; 7] = ["out", "stats", "maps", "json", "quiet", "threads", "simd"];

/// A model, and the flags that were given to it, in the order of `--help`.
pub struct Recipe {
    pub model: String,
    pub flags: Vec<GivenFlag>,
}

/// One use of a flag.
pub struct GivenFlag {
    pub flag: Arg,
    pub value: Option<OsString>,
}

impl GivenFlag {
    pub fn name(&self) -> &str {
        self.flag.get_long().unwrap_or_default()
    }

    pub fn shapes_the_film(&self) -> bool {
        !LEFT_OUT.contains(&self.name())
    }

    pub fn names_a_file(&self) -> bool {
        let is_rle = |text: &OsString| {
            text.to_string_lossy().trim_end().ends_with('!') && !Path::new(text).exists()
        };
        self.flag.get_value_hint() == ValueHint::FilePath
            && !(self.name() == "pattern" && self.value.iter().any(is_rle))
    }

    pub fn is_stdin(&self) -> bool {
        self.names_a_file() && self.value.as_ref().is_some_and(|name| name == "-")
    }

    /// As one word, in which no value can be taken for a flag.
    pub fn argument(&self) -> OsString {
        let mut word = OsString::from(format!("--{}", self.name()));
        self.value.iter().for_each(|value| word.extend([OsStr::new("="), value]));
        word
    }

    fn quoted(&self, quote: fn(&str) -> String) -> String {
        let Some(value) = &self.value else { return format!("--{}", self.name()) };
        let value = if self.names_a_file() { base_name(value) } else { value }.to_string_lossy();
        let joint = if value.starts_with('-') && value != "-" { '=' } else { ' ' };
        format!("--{}{joint}{}", self.name(), quote(&value))
    }
}

impl Recipe {
    pub fn of(matches: &ArgMatches) -> Self {
        let (model, matches) = matches.subcommand().unwrap_or(("frost", matches));
        let (cli, mut flags) = (Cli::command(), Vec::new());
        for flag in
            cli.find_subcommand(model).into_iter().flat_map(|command| command.get_arguments())
        {
            let id = flag.get_id().as_str();
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                flags.extend(matches.get_raw(id).into_iter().flatten().map(|value| GivenFlag {
                    flag: flag.clone(),
                    value: flag.get_action().takes_values().then(|| value.to_owned()),
                }));
            }
        }
        Self { model: model.into(), flags }
    }

    pub fn has(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag.name() == name)
    }

    /// A base name that two different inputs have, so that the recipe cannot tell them apart.
    pub fn shared_name(&self) -> Option<&OsStr> {
        let inputs = self.flags.iter().filter(|flag| flag.shapes_the_film() && flag.names_a_file());
        let paths = inputs.filter_map(|flag| flag.value.as_deref());
        let is_shared = |path: &&OsStr| {
            paths.clone().any(|other| other != *path && base_name(other) == base_name(path))
        };
        paths.clone().find(is_shared).map(base_name)
    }

    /// Quoted for a POSIX shell.
    pub fn comment(&self, seed: u64) -> String {
        self.command(seed, posix_quoted)
    }

    /// The same, but with nothing in it that a terminal would obey.
    pub fn printable(&self, seed: u64) -> String {
        self.command(seed, |value| match value.contains(|c: char| c.is_control() && c != '\n') {
            true => format!("$'{}'", value.as_bytes().escape_ascii()),
            false => posix_quoted(value),
        })
    }

    fn command(&self, seed: u64, quote: fn(&str) -> String) -> String {
        let mut words = vec![PROGRAM.to_owned()];
        words.extend((self.model != "frost").then(|| self.model.clone()));
        let flags =
            self.flags.iter().filter(|flag| flag.shapes_the_film() && flag.name() != "seed");
        words.extend(flags.map(|flag| flag.quoted(quote)));
        // Nothing about a pattern is random, so it needs no seed.
        if self.has("seed") || !self.has("pattern") {
            words.push(format!("--seed {seed}"));
        }
        words.join(" ")
    }
}

fn posix_quoted(value: &str) -> String {
    // Only a NUL cannot be quoted, and no argument can hold one.
    shlex::try_quote(value).unwrap_or_default().into_owned()
}

pub fn base_name(path: &OsStr) -> &OsStr {
    match Path::new(path).file_name() {
        // A file that is really called `-` must not turn into stdin.
        Some(name) if name == "-" && path != "-" => OsStr::new("./-"),
        name => name.unwrap_or(path),
    }
}
