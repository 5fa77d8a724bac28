//! Rules in the spellings that pattern files use.

use std::fmt::{self, Display};

use super::{Conditions, Rule, hensel};
use crate::error::{Error, Result, excerpt};

/// Golly's variants of a rule whose extra states only mark cells, and do not change their fate.
const MARKER_SUFFIXES: [&str; 2] = ["history", "super"];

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
        let notation = match super::names::rules_named(rule)[..] {
            [] => rule,
            [only] => only,
            [one, other, ..] => {
                return Err(Error::options(format!(
                    "the rule {name} is ambiguous; give --rule {one} or --rule {other}"
                )));
            }
        };
        from_halves(&notation.to_lowercase()).map_err(|fault| {
            let only = "only B/S rules such as B3/S23 and B2-a/S12 can run";
            // A name such as Crab9 only looks like notation in part.
            let is_notation = rule
                .trim_start_matches(['b', 's', 'w', 'r'])
                .starts_with(|first: char| !first.is_alphabetic());
            Error::options(
                match (
                    family_of(rule).filter(|_| is_notation || rule.starts_with("map")),
                    fault.filter(|_| is_notation),
                ) {
                    (Some(family), _) => format!("the rule {name} {family}; {only}"),
                    (None, Some(fault)) => format!("the rule {name} is wrong: {fault}"),
                    (None, None) => {
                        format!("the rule {name} is unknown here, and may be a rule table; {only}")
                    }
                },
            )
        })
    }
}

/// The error is None if the text is not in B/S notation at all.
fn from_halves(text: &str) -> Result<Rule, Option<String>> {
    // A Generations rule with two states is an ordinary one.
    let two_states = ["/2", "/c2", "/g2"].iter().find_map(|suffix| text.strip_suffix(suffix));
    let text = two_states.filter(|rest| rest.contains('/')).unwrap_or(text);
    // With no slash the last B or S starts the second half, and `B234` is a whole rule.
    let halves =
        text.split_once(['/', '_']).or_else(|| text.rfind(['b', 's']).map(|at| text.split_at(at)));
    let (first, second) = halves.ok_or(None)?;
    let (born, survives) = match first.starts_with('b') || second.starts_with('s') {
        true => (first, second),
        false => (second, first),
    };
    let born = conditions(born.strip_prefix('b').unwrap_or(born))?;
    Ok(Rule { born, survives: conditions(survives.strip_prefix('s').unwrap_or(survives))? })
}

/// Counts, each perhaps followed by the only letters that it has, or by `-` and those it lacks.
fn conditions(mut text: &str) -> Result<Conditions, Option<String>> {
    let mut conditions = Conditions::default();
    while let Some(first) = text.chars().next() {
        let count = first.to_digit(10).ok_or(None)? as usize;
        if count > 8 {
            return Err(Some("neighbor counts run from 0 to 8".into()));
        }
        let (letters, rest) =
            text[1..].split_at(text[1..].find(char::is_numeric).unwrap_or(text.len() - 1));
        if letters == "-" {
            return Err(Some(format!("letters must follow {count}-")));
        }
        let (is_excluding, letters) =
            letters.strip_prefix('-').map_or((letters.is_empty(), letters), |rest| (true, rest));
        let named = letters
            .chars()
            .try_fold(0, |named, letter| letter_bit(count, letter).map(|bit| named | bit))?;
        conditions[count] |= if is_excluding { hensel::all(count) ^ named } else { named };
        text = rest;
    }
    Ok(conditions)
}

fn letter_bit(count: usize, letter: char) -> Result<u16, Option<String>> {
    let known = letters(count, u16::MAX);
    known.find(letter).map(|at| 1 << at).ok_or_else(|| {
        letter.is_ascii_alphabetic().then(|| match known.is_empty() {
            true => format!("{count} takes no letter"),
            false => format!("{count} takes only the letters {known}, and not {letter}"),
        })
    })
}

fn letters(count: usize, chosen: u16) -> String {
    let letters = hensel::arrangements(count).iter().enumerate();
    letters
        .filter(|(at, (letter, _))| chosen >> at & 1 == 1 && *letter != ' ')
        .map(|(_, (letter, _))| letter)
        .collect()
}

/// Names the family of a rule that cannot run.
fn family_of(rule: &str) -> Option<&'static str> {
    let ends_with = |suffix: char| {
        rule.strip_suffix(suffix).is_some_and(|rest| rest.contains(char::is_numeric))
    };
    Some(if rule.starts_with("map") && rule.len() > 8 {
        "is a MAP rule"
    } else if rule.starts_with('r') && rule.contains(",c") {
        "is a Larger than Life rule"
    } else if rule.matches('/').count() > 1 {
        "is a Generations rule, with more than two states"
    } else if ends_with('h') {
        "is hexagonal"
    } else if ends_with('v') {
        "uses the von Neumann neighborhood"
    } else if rule.strip_prefix('w').is_some_and(|number| number.parse::<u8>().is_ok()) {
        "is one of Wolfram's one-dimensional rules"
    } else {
        return None;
    })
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
