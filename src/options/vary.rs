//! Several runs that differ in one option.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::Options;
use crate::error::{Error, Result};
use crate::flag::values::whole;

const FLAGS: [&str; 8] =
    ["--seed", "--vapor", "--until", "--look", "--theme", "--thickness", "--density", "--rule"];
const MOST_RUNS: usize = 64;

/// An option, and its value in each of 2 to 64 runs. It parses from `vapor=5,15,30` or `seed=1..12`.
///
/// The option is seed, vapor, until, look, theme, thickness, density or rule. Its own field is not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vary {
    flag: &'static str,
    values: Vec<String>,
}

impl Vary {
    /// The flag that varies, such as `--seed`.
    pub fn flag(&self) -> &'static str {
        self.flag
    }

    /// Its value in each run.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// Names the run in an error that is its own.
    pub(crate) fn blame(&self, value: &str, error: Error) -> Error {
        error.with_tip(format_args!("that is for {value} in --vary {}", &self.flag[2..]))
    }

    /// The options of each run.
    pub(crate) fn runs(&self, options: &Options) -> Result<Vec<Options>> {
        if !options.flags().concat().iter().any(|flag| flag.name == self.flag) {
            return Err(Error::options(format!(
                "--vary: {} is not a flag of this model; vary another",
                self.flag
            )));
        }
        let run = |value: &String| {
            let mut run = options.clone();
            run.set(self.flag, value.as_ref())
                .map(|()| run)
                .map_err(|error| self.blame(value, error))
        };
        self.values.iter().map(run).collect()
    }
}

impl FromStr for Vary {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, list) = text.split_once('=').unwrap_or((text, ""));
        let Some(flag) =
            FLAGS.into_iter().find(|flag| flag[2..] == *name.trim().trim_start_matches('-'))
        else {
            let names = FLAGS.map(|flag| &flag[2..]).join(", ");
            return Err(Error::options(format!("use FLAG=A,B,C, where FLAG is one of {names}")));
        };
        if flag == "--rule" && list.contains(':') {
            return Err(Error::options(
                "give the rules alone, and their grid by --size and --edges",
            ));
        }
        let mut values = Vec::new();
        for item in list.split(',').map(str::trim) {
            match item.split_once("..") {
                Some((first, last)) => values.extend(
                    (whole(first.trim_end_matches('%'))?..=whole(last.trim_end_matches('%'))?)
                        .take(MOST_RUNS + 1)
                        .map(|value| value.to_string()),
                ),
                None => values.push(item.to_owned()),
            }
        }
        // A value becomes a label and a field of CSV.
        let is_bad = |(at, value): (usize, &String)| {
            value.is_empty()
                || value.contains(|c: char| c == '"' || c.is_control())
                || values[..at].contains(value)
        };
        if !(2..=MOST_RUNS).contains(&values.len()) || values.iter().enumerate().any(is_bad) {
            return Err(Error::options(
                "use 2 to 64 different values, as in vapor=5,15,30 or seed=1..12",
            ));
        }
        Ok(Self { flag, values })
    }
}

impl Display for Vary {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}", &self.flag[2..], self.values.join(","))
    }
}
