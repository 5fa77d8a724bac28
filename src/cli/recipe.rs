//! The command that makes a film again, as the comment inside the film holds it.
//!
//! It names no file: an input is given by its fingerprint, or by `-` if it was a stream.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use clap::ArgMatches;
use clap::parser::ValueSource;
use simfrost::{Flag, Input, ModelOptions, Options, Vary};

use super::fingerprint::Fingerprint;
use super::flags::{PROGRAM, defaults_of};

/// The first line, which is a comment to a shell. Recipes without it named their files.
pub const HEADING: &str = "# SimFrost recipe 5\n";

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
    pub stored: Option<Stored>,
}

/// What a stored recipe says of an input.
#[derive(Clone, Copy)]
pub enum Stored {
    /// The value is the file that was found, or is empty.
    File(Fingerprint),
    /// The value is a pattern's name or its cells, even if some file has that name.
    Pattern,
    /// The value is a file with a pattern's name, and an older recipe does not say which it means.
    PatternOrFile,
}

impl Given {
    pub fn is_input(&self) -> bool {
        self.flag.value_name == Some("FILE")
    }

    pub fn is_stdin(&self) -> bool {
        self.is_input() && self.value == "-"
    }

    fn value_to_store(&self) -> OsString {
        let path = Path::new(&self.value);
        let is_pattern = || self.flag.name == "--pattern" && (!path.exists() || path.is_dir());
        match self.stored {
            Some(Stored::File(fingerprint)) => fingerprint.to_string().into(),
            None if self.is_input() && !self.is_stdin() && !is_pattern() => Fingerprint::of(path)
                .map_or("-".into(), |fingerprint| fingerprint.to_string().into()),
            _ => self.value.clone(),
        }
    }
}

impl Recipe {
    pub fn of(matches: &ArgMatches) -> Self {
        let (model, matches) = matches.subcommand().unwrap_or(("frost", matches));
        let mut flags = defaults_of(model).flags().concat();
        flags.retain(|flag| matches.value_source(flag.name) == Some(ValueSource::CommandLine));
        let uses = flags.iter().flat_map(|flag| {
            let values = matches.get_raw(flag.name).into_iter().flatten();
            values.map(|value| Given { flag: flag.clone(), value: value.into(), stored: None })
        });
        Self { model: model.into(), flags: uses.collect() }
    }

    pub fn get(&self, name: &str) -> Option<&OsStr> {
        self.flags.iter().find(|given| given.flag.name == name).map(|given| &*given.value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.has(name))
    }

    /// The flag that `--vary` sets.
    pub fn varied(&self) -> Option<&'static str> {
        Some(self.get("--vary")?.to_str()?.parse::<Vary>().ok()?.flag())
    }

    /// Gives it these values for the look and the starting ice, if it leaves them to a backdrop or a clear part.
    pub fn spell_out_defaults(&mut self, look: &str, ice: &str) {
        if !self.has_any(&["--backdrop", "--clear", "--clear-image", "--clear-text"]) {
            return;
        } else if !self.has("--look") && self.varied() != Some("--look") {
            self.add("--look", look);
        }
        if !self.has("--snowflake")
            && self.get("--look").is_some_and(|look| look.eq_ignore_ascii_case("glass"))
            && !self.has_any(&["--ice", "--ice-image", "--ice-text", "--start"])
        {
            self.add("--ice", ice);
        }
    }

    /// Whether nothing in it chooses a seed, though the seed matters. A pattern is not random.
    pub fn lacks_seed(&self) -> bool {
        !self.has("--seed") && !self.has("--pattern") && self.varied() != Some("--seed")
    }

    /// Adds a flag of its model.
    pub fn add(&mut self, name: &str, value: impl Into<OsString>) {
        let flag =
            defaults_of(&self.model).flags().concat().into_iter().find(|flag| flag.name == name);
        self.flags.extend(flag.map(|flag| Given { flag, value: value.into(), stored: None }));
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
        for Given { flag, value, stored } in &self.flags {
            options.set(flag.name, value)?;
            if let (Some(Stored::Pattern), ModelOptions::Life(life)) = (stored, &mut options.model)
            {
                let words = io::Cursor::new(value.clone().into_encoded_bytes());
                life.pattern = Some(Input::reader(value.to_string_lossy(), words));
            }
        }
        Ok(options)
    }

    /// As a film holds it, quoted for a POSIX shell.
    pub fn comment(&self) -> String {
        HEADING.to_owned() + &self.command(|given| posix_quoted(&given.value_to_store()))
    }

    /// With its files' names, and with nothing in it that a terminal would obey.
    pub fn printable(&self) -> String {
        let is_plain = |text: &str| !text.contains(|c: char| c.is_control() && c != '\n');
        self.command(|Given { value, .. }| match value.to_str().is_some_and(is_plain) {
            true => posix_quoted(value),
            false => format!("$'{}'", value.as_encoded_bytes().escape_ascii()),
        })
    }

    fn command(&self, quoted_value: impl Fn(&Given) -> String) -> String {
        let mut words = vec![PROGRAM.to_owned()];
        words.extend((self.model != "frost").then(|| self.model.clone()));
        words.extend(self.flags.iter().filter(|given| !given.flag.is_tuning).map(|given| {
            let Flag { name, value_name: Some(_), .. } = given.flag else {
                return given.flag.name.into();
            };
            let value = quoted_value(given);
            let looks_like_flag =
                value.trim_start_matches(['$', '\'', '"']).starts_with('-') && value != "-";
            format!("{name}{}{value}", if looks_like_flag { '=' } else { ' ' })
        }));
        words.join(" ")
    }
}

fn posix_quoted(value: &OsStr) -> String {
    // Only a NUL cannot be quoted, and no argument can hold one.
    shlex::try_quote(&value.to_string_lossy()).unwrap_or_default().into_owned()
}
