//! The command that makes a film again, as the comment inside the film holds it.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::ArgMatches;
use clap::parser::ValueSource;
use simfrost::{Flag, Options};

use super::flags::{PROGRAM, defaults_of};

/// A model, and the flags that were given to it, but for the outputs.
#[derive(Clone)]
pub struct Recipe {
    pub model: String,
    pub flags: Vec<Given>,
}

/// One use of a flag.
#[derive(Clone)]
pub struct Given {
    pub flag: Flag,
    pub value: OsString,
}

impl Given {
    pub fn names_a_file(&self) -> bool {
        let is_rle = self.value.to_string_lossy().trim_end().ends_with('!')
            && !Path::new(&self.value).exists();
        self.flag.value_name == Some("FILE") && !(self.flag.name == "--pattern" && is_rle)
    }

    pub fn is_stdin(&self) -> bool {
        self.names_a_file() && self.value == "-"
    }

    fn quoted(&self, quote: fn(&str) -> String) -> String {
        let Flag { name, value_name: Some(_), .. } = self.flag else {
            return self.flag.name.into();
        };
        let value = if self.names_a_file() { base_name(&self.value) } else { &self.value }
            .to_string_lossy();
        let joint = if value.starts_with('-') && value != "-" { '=' } else { ' ' };
        format!("{name}{joint}{}", quote(&value))
    }
}

impl Recipe {
    pub fn of(matches: &ArgMatches) -> Self {
        let (model, matches) = matches.subcommand().unwrap_or(("frost", matches));
        let mut flags = defaults_of(model).flags().concat();
        flags.retain(|flag| matches.value_source(flag.name) == Some(ValueSource::CommandLine));
        let uses = flags.iter().flat_map(|flag| {
            let values = matches.get_raw(flag.name).into_iter().flatten();
            values.map(|value| Given { flag: flag.clone(), value: value.into() })
        });
        Self { model: model.into(), flags: uses.collect() }
    }

    pub fn get(&self, name: &str) -> Option<&OsStr> {
        self.flags.iter().find(|given| given.flag.name == name).map(|given| &*given.value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Adds a flag of its model.
    pub fn add(&mut self, name: &str, value: impl Into<OsString>) {
        let flag =
            defaults_of(&self.model).flags().concat().into_iter().find(|flag| flag.name == name);
        self.flags.extend(flag.map(|flag| Given { flag, value: value.into() }));
    }

    /// Puts the flags in the order of `--help`, with the seed last. The order of the starting ice matters.
    pub fn sorted(mut self) -> Self {
        let order = defaults_of(&self.model).flags().concat();
        let place = |name| order.iter().position(|flag| flag.name == name);
        self.flags.sort_by_key(|given| (given.flag.name == "--seed", place(given.flag.name)));
        self
    }

    pub fn options(&self) -> Result<Options, simfrost::Error> {
        let mut options = defaults_of(&self.model);
        self.flags.iter().try_for_each(|given| options.set(given.flag.name, &given.value))?;
        Ok(options)
    }

    /// Quoted for a POSIX shell.
    pub fn comment(&self) -> String {
        self.command(posix_quoted)
    }

    /// The same, but with nothing in it that a terminal would obey.
    pub fn printable(&self) -> String {
        self.command(|value| match value.contains(|c: char| c.is_control() && c != '\n') {
            true => format!("$'{}'", value.as_bytes().escape_ascii()),
            false => posix_quoted(value),
        })
    }

    fn command(&self, quote: fn(&str) -> String) -> String {
        let mut words = vec![PROGRAM.to_owned()];
        words.extend((self.model != "frost").then(|| self.model.clone()));
        let flags = self.flags.iter().filter(|given| !given.flag.is_tuning);
        words.extend(flags.map(|given| given.quoted(quote)));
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
