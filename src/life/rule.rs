//! B/S rules and bounded grids, in the spellings that pattern files use.

use std::fmt::{self, Display};

use super::options::Edges;
use crate::error::{Error, Result, excerpt};
use crate::grid::Size;

/// Bit `n` is set if a cell with `n` live neighbors is born, or survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub born: u16,
    pub survives: u16,
}

/// Keyed by their letters and digits in lower case.
const NAMED_RULES: [(&str, &str); 16] = [
    ("life", "b3/s23"),
    ("conway", "b3/s23"),
    ("conwayslife", "b3/s23"),
    ("conwaysgameoflife", "b3/s23"),
    ("gameoflife", "b3/s23"),
    ("highlife", "b36/s23"),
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
];

impl Rule {
    pub const CONWAY: Self = Self { born: 1 << 3, survives: 1 << 2 | 1 << 3 };

    /// Reads `B36/S23`, `S23/B36`, `b36s23`, `23/36` or a name, and passes over a `:` suffix.
    pub fn parse(text: &str) -> Result<Self> {
        let rule = text.split(':').next().unwrap_or_default();
        let plain = rule.to_ascii_lowercase().replace([' ', '\t'], "");
        let key = plain.replace(|character: char| !character.is_ascii_alphanumeric(), "");
        let named = NAMED_RULES.iter().find(|(name, _)| *name == key);
        Self::from_counts(named.map_or(&plain, |(_, counts)| counts)).ok_or_else(|| {
            let (rule, kind) = (excerpt(rule.trim()), what_is(&plain));
            Error::options(format!("the rule {rule} {kind}; only B/S rules such as B3/S23 can run"))
        })
    }

    fn from_counts(text: &str) -> Option<Self> {
        // A Generations rule with two states is an ordinary one.
        let two_states = ["/2", "/c2", "/g2"].iter().find_map(|suffix| text.strip_suffix(suffix));
        let text = two_states.filter(|rest| rest.contains('/')).unwrap_or(text);
        // With no slash the last letter starts the second half, and `B234` is a whole rule.
        let (first, second) = text
            .split_once(['/', '_'])
            .or_else(|| text.rfind(['b', 's']).map(|at| text.split_at(at)))?;
        let (born, survives) = match first.starts_with('b') || second.starts_with('s') {
            true => (first, second),
            false => (second, first),
        };
        let counts = |half: &str, letter: char| {
            let mut digits = half.strip_prefix(letter).unwrap_or(half).chars();
            digits.try_fold(0, |bits, digit| Some(bits | 1 << digit.to_digit(9)?))
        };
        Some(Self { born: counts(born, 'b')?, survives: counts(survives, 's')? })
    }

    /// B0 fills the empty plane in one tick.
    pub fn is_born_from_nothing(self) -> bool {
        self.born & 1 == 1
    }
}

/// Names the family of a rule that cannot run.
fn what_is(rule: &str) -> &'static str {
    let without = |suffix: char| rule.strip_suffix(suffix).and_then(Rule::from_counts).is_some();
    let is_hensel = |character: char| "bs/_-012345678cekainyqjrtwz".contains(character);
    if without('h') {
        "is hexagonal"
    } else if without('v') {
        "uses the von Neumann neighborhood"
    } else if rule.matches('/').count() > 1 || rule.ends_with("history") || rule.ends_with("super")
    {
        "has more than two states"
    } else if rule.starts_with('r') && rule.contains(",c") {
        "is a Larger than Life rule"
    } else if rule.starts_with("map")
        || (rule.contains(char::is_numeric)
            && rule.chars().all(is_hensel)
            && rule.contains(|c: char| "cekainyqjrtwz".contains(c)))
    {
        "is non-totalistic"
    } else {
        "is unknown here, or has more than two states"
    }
}

impl Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |bits: u16| {
            (0..9).filter(|n| bits >> n & 1 == 1).map(|n| n.to_string()).collect::<String>()
        };
        write!(formatter, "B{}/S{}", digits(self.born), digits(self.survives))
    }
}

/// The grid that a rule's suffix asks for: `:P40,30` has dead edges and `:T40,30` wraps.
pub(super) fn parse_grid(rule: &str) -> Result<Option<(Size, Edges)>> {
    let suffix = rule.split_once(':').map_or("", |(_, suffix)| suffix.trim());
    let refuse = |fault: &str| {
        let suffix = excerpt(suffix);
        Error::options(format!(
            "the grid :{suffix} {fault}; only grids such as :P40,30 and :T40,30 can run"
        ))
    };
    let edges = match suffix.chars().next().map(|letter| letter.to_ascii_uppercase()) {
        None => return Ok(None),
        Some('P') => Edges::Dead,
        Some('T') => Edges::Wrap,
        Some('K') => return Err(refuse("is a Klein bottle, which is twisted")),
        Some('C') => return Err(refuse("is a cross-surface, which is twisted")),
        Some('S') => return Err(refuse("is a sphere")),
        Some(_) => return Err(refuse("is unknown")),
    };
    let sides = &suffix[1..];
    if sides.contains(['+', '-', '*']) {
        return Err(refuse("has a shifted or twisted edge"));
    }
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => {
            Err(refuse("has a side of 0, which means an endless one"))
        }
        (Ok(width), Ok(height)) => Ok(Some((Size::checked(width, height)?, edges))),
        _ => Err(refuse("has no size within the limit")),
    }
}
