//! Rules in the spellings that pattern files use.

use std::fmt::{self, Display};

use super::{Conditions, Rule, hensel};
use crate::error::{Error, Result, excerpt};

/// Keyed by their letters and digits in lower case.
const NAMED_RULES: [(&str, &str); 46] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("conwaysgameoflife", "b3/s23"),
    ("gameoflife", "b3/s23"),
    ("highlife", "b36/s23"),
    ("tlife", "b3/s2-i34q"),
    ("seeds", "b2/s"),
    ("daynight", "b3678/s34678"),
    ("dayandnight", "b3678/s34678"),
    ("lifewithoutdeath", "b3/s012345678"),
    ("replicator", "b1357/s1357"),
    ("maze", "b3/s12345"),
    ("diamoeba", "b35678/s5678"),
    ("2x2", "b36/s125"),
    ("34life", "b34/s34"),
    ("morley", "b368/s245"),
    ("move", "b368/s245"),
    ("pedestrianlife", "b38/s23"),
    ("drylife", "b37/s23"),
    ("eightlife", "b3/s238"),
    ("honeylife", "b38/s238"),
    ("lowlife", "b3/s13"),
    ("lowdeath", "b368/s238"),
    ("dotlife", "b3/s023"),
    ("flock", "b3/s12"),
    ("pseudolife", "b357/s238"),
    ("amoeba", "b357/s1358"),
    ("anneal", "b4678/s35678"),
    ("assimilation", "b345/s4567"),
    ("bacteria", "b34/s456"),
    ("coagulations", "b378/s235678"),
    ("coral", "b3/s45678"),
    ("fredkin", "b1357/s02468"),
    ("gnarl", "b1/s1"),
    ("htrees", "b1/s012345678"),
    ("livefreeordie", "b2/s0"),
    ("longlife", "b345/s5"),
    ("mazectric", "b3/s1234"),
    ("mazewithmice", "b37/s12345"),
    ("serviettes", "b234/s"),
    ("stains", "b3678/s235678"),
    ("vote", "b5678/s45678"),
    ("walledcities", "b45678/s2345"),
    ("antilife", "b0123478/s01234678"),
    ("justfriends", "b2-a/s12"),
];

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
        // Marks inside a name are only spelling, but `Conway--` and `Life+` are other rules.
        let name = rule.trim_matches(['"', '\'', '.', ',', ';']);
        let is_whole =
            name.starts_with(char::is_alphanumeric) && name.ends_with(char::is_alphanumeric);
        let key = name.replace(['\'', '’', '&', '-', '_'], "");
        let named = NAMED_RULES.iter().find(|(name, _)| *name == key).filter(|_| is_whole);
        from_halves(named.map_or(rule, |(_, halves)| halves)).map_err(|fault| {
            let name = excerpt(text.split(':').next().unwrap_or_default().trim());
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
