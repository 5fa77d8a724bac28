//! Parsers for flag values, each of which says what would do.

use std::num::NonZeroU16;
use std::str::FromStr;

use simfrost::Color;

type Parsed<T> = Result<T, &'static str>;

/// Such as "dead, wrap or open", for the help.
pub fn one_of(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

pub fn credited_patterns() -> String {
    let credited = |(name, finder): (&str, Option<&str>)| {
        finder.map_or(name.to_owned(), |finder| format!("{name} ({finder})"))
    };
    Vec::from_iter(simfrost::life::named_patterns().map(credited)).join(", ")
}

pub const SWITCH: [&str; 2] = ["on", "off"];

pub fn switch(text: &str) -> Parsed<bool> {
    let position = SWITCH.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
    position.map(|position| position == 0).ok_or("use on or off")
}

pub fn whole(text: &str) -> Parsed<u64> {
    in_digits(text).parse().map_err(|_| "use a whole number from 0 to 2^64 - 1, such as 100 or 1e6")
}

pub fn count<T: FromStr>(text: &str) -> Parsed<T> {
    in_digits(text).parse().map_err(|_| "use a whole number from 1 up, such as 3")
}

/// Spells out a whole number such as `2.5e6` or `1_000`, exactly. Other text stays as it is.
fn in_digits(text: &str) -> String {
    let spelled = || {
        let (number, exponent) = text.split_once(['e', 'E'])?;
        let (units, fraction) = number.split_once('.').unwrap_or((number, ""));
        let zeros = usize::from(exponent.parse::<u8>().ok()?).checked_sub(fraction.len())?;
        units.ends_with(char::is_numeric).then(|| [units, fraction, &"0".repeat(zeros)].concat())
    };
    spelled().unwrap_or_else(|| text.replace('_', ""))
}

pub fn plays(text: &str) -> Parsed<NonZeroU16> {
    text.parse().map_err(|_| "use a whole number from 1 to 65535, such as 3")
}

pub fn number(text: &str) -> Parsed<f64> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or("use a number, such as 10 or 2.5")
}

pub fn percent(text: &str) -> Parsed<f64> {
    number(text.trim().trim_end_matches('%')).map_err(|_| "use a percent, such as 150")
}

pub fn rate(text: &str) -> Parsed<f64> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let rate = number(frames).ok().zip(number(seconds).ok().filter(|&seconds| seconds > 0.0));
    rate.map(|(frames, seconds)| frames / seconds)
        .ok_or("use a number or a ratio, such as 25 or 30000/1001")
}

pub fn bytes(text: &str) -> Parsed<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.trim().to_ascii_lowercase().as_str() {
        "" | "b" => 1u64,
        "k" | "kb" => 1_000,
        "m" | "mb" => 1_000_000,
        "g" | "gb" => 1_000_000_000,
        "kib" => 1 << 10,
        "mib" => 1 << 20,
        "gib" => 1 << 30,
        _ => 0,
    };
    let bytes =
        number.trim().parse().map_or(0, |number: f64| (number * unit as f64).round() as u64);
    Some(bytes).filter(|&bytes| bytes > 0).ok_or("use a size such as 500KB, 5MB or 8MiB")
}

#[derive(Clone)]
pub struct ColorList(pub Vec<Color>);

impl FromStr for ColorList {
    type Err = simfrost::Error;

    /// The commas inside `rgb(0, 170, 255)` do not part colours.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut depth = 0;
        let parts_colors = |character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        };
        text.split(parts_colors).map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}
