//! Rules by name. `names.txt` has a rule and its names on each line, as LifeWiki lists them.
//!
//! A name that LifeViewer gives to another rule is listed under both. Bugs and Majority are left
//! out, since Larger than Life has other rules of those names.

/// The notation of each rule that goes by this name.
pub(super) fn rules_named(name: &str) -> Vec<&'static str> {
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
            assert_eq!(super::Rule::parse(name).unwrap().to_string(), notation, "{name}");
        }
    }
}
