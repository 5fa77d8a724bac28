//! Rules by name. `names.txt` has a rule and its names on each line, as LifeWiki lists them.
//!
//! Bugs and Majority are left out, since Larger than Life has other rules of those names.

/// The notation of the rule with this name, in lower case.
pub(super) fn notation_of(name: &str) -> Option<String> {
    // Marks inside a name are only spelling, but `Conway--` and `Life+` are other rules.
    let name = name.trim_matches(['"', '\'', '.', ',', ';']);
    let is_whole = name.starts_with(char::is_alphanumeric) && name.ends_with(char::is_alphanumeric);
    let key = |name: &str| name.to_lowercase().replace([' ', '\'', '’', '&', '-', '_'], "");
    let mut rules = include_str!("names.txt").lines().filter_map(|line| line.split_once(' '));
    let found = rules.find(|(_, names)| names.split(',').any(|known| key(known) == key(name)));
    found.filter(|_| is_whole).map(|(notation, _)| notation.to_lowercase())
}

#[test]
fn every_name_is_one_rule_that_can_run() {
    let lines = Vec::from_iter(include_str!("names.txt").lines());
    assert!(lines.len() > 80);
    for (notation, names) in lines.iter().map(|line| line.split_once(' ').unwrap()) {
        for name in names.split(", ") {
            assert!(super::Rule::parse(name).unwrap().to_string() == notation, "{name}");
        }
    }
}
