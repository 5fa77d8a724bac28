//! Rules in the spellings that pattern files use.

use std::fmt::{self, Display};

use super::{Conditions, Rule, hensel};
use crate::error::{Error, Result, excerpt};

/// Golly's variants of a rule whose extra states only mark cells, and do not change their fate.
const MARKER_SUFFIXES: [&str; 2] = ["history", "super"];

/// The best known of the rules that have more than two states.
const MANY_STATES: [&str; 4] = ["briansbrain", "starwars", "wireworld", "langtonsloops"];

/// In lower case, without spaces or a `:` suffix.
fn plain(text: &str) -> String {
    text.split(':').next().unwrap_or_default().to_ascii_lowercase().replace([' ', '\t'], "")
}

pub(crate) fn has_marker_states(rule: &str) -> bool {
    MARKER_SUFFIXES.iter().any(|suffix| plain(rule).ends_with(suffix))
}

impl Rule {
    /// Reads `B36/S23`, `S23/B36`, `b36s23`, `23/36`, `B2-a/S12` or a name. It passes over a `:`
    /// suffix.
    pub fn parse(text: &str) -> Result<Self> {
        let plain = plain(text);
        let rule =
            MARKER_SUFFIXES.iter().find_map(|suffix| plain.strip_suffix(suffix)).unwrap_or(&plain);
        let name = excerpt(text.split(':').next().unwrap_or_default().trim());
        let notation = match rules_named(rule)[..] {
            [] => rule,
            [only] => only,
            [one, other, ..] => {
                return Err(Error::options(format!(
                    "the rule {name} is ambiguous; give --rule {one} or --rule {other}"
                )));
            }
        };
        from_halves(&notation.to_lowercase()).ok_or_else(|| {
            let is_generations = rule.split('/').nth(2).is_some_and(|states| states.trim_start_matches(['c', 'g']).parse::<u8>().is_ok());
            Error::options(match is_generations || MANY_STATES.contains(&&*rule.replace(['\'', '’', '-', '_'], "")) {
                true => format!("the rule {name} has more than two states, which cannot run here; use a B/S rule such as B3/S23, or Golly"),
                false => format!(
                    "the rule {name} is unknown here; use B/S notation with counts from 0 to 8, such as \
                     B3/S23 or B2-a/S12, since no rule table, other neighborhood or third state can run"
                ),
            })
        })
    }
}

fn from_halves(text: &str) -> Option<Rule> {
    // A Generations rule with two states is an ordinary one.
    let two_states = ["/2", "/c2", "/g2"].iter().find_map(|suffix| text.strip_suffix(suffix));
    let text = two_states.filter(|rest| rest.contains('/')).unwrap_or(text);
    // With no slash the last B or S starts the second half, and `B234` is a whole rule.
    let halves =
        text.split_once(['/', '_']).or_else(|| text.rfind(['b', 's']).map(|at| text.split_at(at)));
    let (first, second) = halves?;
    let (born, survives) = match first.starts_with('b') || second.starts_with('s') {
        true => (first, second),
        false => (second, first),
    };
    let born = conditions(born.strip_prefix('b').unwrap_or(born))?;
    Some(Rule { born, survives: conditions(survives.strip_prefix('s').unwrap_or(survives))? })
}

/// Counts, each perhaps followed by the only letters that it has, or by `-` and those it lacks.
fn conditions(mut text: &str) -> Option<Conditions> {
    let mut conditions = Conditions::default();
    while let Some(first) = text.chars().next() {
        let count = first.to_digit(9)? as usize;
        let (given, rest) =
            text[1..].split_at(text[1..].find(char::is_numeric).unwrap_or(text.len() - 1));
        let (is_excluding, given) = (given.strip_prefix('-').filter(|rest| !rest.is_empty()))
            .map_or((given.is_empty(), given), |rest| (true, rest));
        let known = letters(count, u16::MAX);
        let named =
            given.chars().try_fold(0, |named, letter| Some(named | 1 << known.find(letter)?))?;
        conditions[count] |= if is_excluding { hensel::all(count) ^ named } else { named };
        text = rest;
    }
    Some(conditions)
}

fn letters(count: usize, chosen: u16) -> String {
    let letters = hensel::arrangements(count).iter().enumerate();
    letters
        .filter(|(at, (letter, _))| chosen >> at & 1 == 1 && *letter != ' ')
        .map(|(_, (letter, _))| letter)
        .collect()
}

impl Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let condition = |(count, chosen): (usize, u16)| match [chosen, !chosen]
            .map(|bits| letters(count, bits))
        {
            _ if chosen == 0 => String::new(),
            [_, lacked] if lacked.is_empty() => count.to_string(),
            [had, lacked] if lacked.len() + 1 < had.len() => format!("{count}-{lacked}"),
            [had, _] => format!("{count}{had}"),
        };
        let half = |conditions: Conditions| {
            String::from_iter(conditions.into_iter().enumerate().map(condition))
        };
        write!(formatter, "B{}/S{}", half(self.born), half(self.survives))
    }
}

/// `names.txt` has a rule and its names on each line, as LifeWiki lists them. A name that LifeViewer
/// gives to another rule is under both. Bugs and Majority are left out, since Larger than Life has them.
fn rules_named(name: &str) -> Vec<&'static str> {
    // Marks inside a name are only spelling, but `Conway--` and `Life+` are other rules.
    let name = name.trim_matches(['"', '\'', '.', ',', ';']);
    let is_whole = name.starts_with(char::is_alphanumeric) && name.ends_with(char::is_alphanumeric);
    let key = |name: &str| name.to_lowercase().replace([' ', '\'', '’', '&', '-', '_'], "");
    let rules = include_str!("names.txt").lines().filter_map(|line| line.split_once(' '));
    rules
        .filter(|(_, names)| is_whole && names.split(',').any(|known| key(known) == key(name)))
        .map(|(notation, _)| notation)
        .collect()
}

#[test]
fn every_name_but_two_is_one_rule_that_can_run() {
    for (notation, names) in include_str!("names.txt").lines().flat_map(|line| line.split_once(' '))
    {
        for name in names.split(", ").filter(|name| !["Land Rush", "InverseLife"].contains(name)) {
            assert_eq!(Rule::parse(name).unwrap().to_string(), notation, "{name}");
        }
    }
}
