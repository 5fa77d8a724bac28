//! Well-known patterns, by name. Recipes hold these names, so their cells must never change.

/// Each has its name, who found it if that is known, and its RLE.
const PATTERNS: [(&str, &str, &str); 22] = [
    ("block", "John Conway", "2o$2o!"),
    ("beehive", "Conway's group", "b2o$o2bo$b2o!"),
    ("loaf", "Conway's group", "b2o$o2bo$bobo$2bo!"),
    ("boat", "Conway's group", "2o$obo$bo!"),
    ("blinker", "John Conway", "3o!"),
    ("toad", "Simon Norton", "b3o$3o!"),
    ("beacon", "John Conway", "2o$o$3bo$2b2o!"),
    (
        "pulsar",
        "John Conway",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    ("pentadecathlon", "John Conway", "2bo4bo$2ob4ob2o$2bo4bo!"),
    ("galaxy", "Jan Kok", "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"),
    ("glider", "Richard Guy", "bo$2bo$3o!"),
    ("lwss", "John Conway", "o2bo$4bo$o3bo$b4o!"),
    ("mwss", "John Conway", "2bo$o3bo$5bo$o4bo$b5o!"),
    ("hwss", "John Conway", "2b2o$o4bo$6bo$o5bo$b6o!"),
    ("copperhead", "zdr", "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"),
    (
        "gun",
        "Bill Gosper",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
    ("r-pentomino", "John Conway", "b2o$2o$bo!"),
    ("b-heptomino", "John Conway", "ob2o$3o$bo!"),
    ("pi-heptomino", "John Conway", "3o$obo$obo!"),
    ("diehard", "", "6bo$2o$bo3b3o!"),
    ("acorn", "Charles Corderman", "bo$3bo$2o2b3o!"),
    ("rabbits", "Andrew Trevorrow", "o3b3o$3o2bo$bo!"),
];

const OTHER_NAMES: [(&str, &str); 6] = [
    ("gosperglidergun", "gun"),
    ("glidergun", "gun"),
    ("koksgalaxy", "galaxy"),
    ("lightweightspaceship", "lwss"),
    ("middleweightspaceship", "mwss"),
    ("heavyweightspaceship", "hwss"),
];

/// The name of each pattern that `--pattern` knows, and who found it.
pub fn named_patterns() -> impl Iterator<Item = (&'static str, Option<&'static str>)> {
    PATTERNS.iter().map(|&(name, finder, _)| (name, (!finder.is_empty()).then_some(finder)))
}

fn key(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '\''], "")
}

pub(super) fn rle_of(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    let wanted =
        OTHER_NAMES.iter().find(|other| other.0 == wanted).map_or(&*wanted, |other| other.1);
    PATTERNS.iter().find(|pattern| key(pattern.0) == wanted).map(|pattern| pattern.2)
}

/// None unless it could be a slip for one.
pub(super) fn nearest(name: &str) -> Option<&'static str> {
    let distances = named_patterns()
        .map(|(known, _)| (strsim::damerau_levenshtein(&key(known), &key(name)), known));
    distances
        .min()
        .filter(|&(distance, _)| distance <= name.len().div_ceil(4))
        .map(|(_, known)| known)
}
