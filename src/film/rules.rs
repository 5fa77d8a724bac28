//! Finds the options that break their declared rules, for a refusal and for `remake`.

use super::Products;
use crate::flag::PICTURE;
use crate::looks::Look;
use crate::options::{FrostOptions, Options};
use crate::picture::Color;

/// A rule that some options break.
pub struct Conflict {
    /// Dropping any one of these flags would mend it.
    pub flags: Vec<&'static str>,
    pub(crate) message: String,
}

pub(crate) fn first_conflict(options: &Options, wanted: Products) -> Option<Conflict> {
    let holds = |fact: &&str| holds(fact, options, wanted);
    options.flags().concat().into_iter().find_map(|flag| {
        let (name, one) = (flag.name, Some(flag.subject.unwrap_or(flag.name)).filter(holds)?);
        if let Some(other) = flag.excludes.iter().copied().find(holds) {
            let message = format!("{one} cannot go with {other}; drop one of them");
            return Some(Conflict { flags: vec![name, other.split(' ').next()?], message });
        }
        let others = flag.needs.iter().find(|others| !others.iter().any(holds))?.join(" or ");
        let message = format!("{one} needs {others}; give that, or drop {name}");
        Some(Conflict { flags: vec![name], message })
    })
}

/// A fact is worded as messages speak of it.
fn holds(fact: &str, options: &Options, wanted: Products) -> bool {
    let (frost, life) = (options.model.frost(), options.model.life());
    match fact {
        PICTURE => wanted.contains(Products::PICTURE),
        "--maps" => wanted.contains(Products::MAPS),
        "--look cells" => frost.is_some_and(|frost| frost.look == Some(Look::Cells)),
        "--look crystal" => frost.map(FrostOptions::look) == Some(Look::Crystal),
        "--look glass" => frost.map(FrostOptions::look) == Some(Look::Glass),
        "--grid on" => options.grid == Some(true),
        "--background transparent" => options.background == Some(Color::TRANSPARENT),
        "--until settled" => life.is_some_and(|life| life.until_settled),
        "--view given twice" => life.is_some_and(|life| life.view.len() > 1),
        flag => options.has(flag),
    }
}
