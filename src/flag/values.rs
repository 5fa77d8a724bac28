//! Parsers for the values of flags, each of which says what would do.

use std::ffi::OsStr;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::input::Input;

pub(crate) const SWITCH: &[&str] = &["on", "off"];

/// To what a parser takes: text, or a path, which need not be UTF-8.
pub(crate) fn convert<'a, T: TryFrom<&'a OsStr>>(word: &'a OsStr) -> Result<T> {
    word.try_into().map_err(|_| Error::options("use text in UTF-8"))
}

pub(crate) fn parsed<T: FromStr<Err = Error>>(text: &str) -> Result<T> {
    text.parse()
}

pub(crate) fn text(text: &str) -> Result<String> {
    Ok(text.into())
}

pub(crate) fn file(path: PathBuf) -> Result<Input> {
    let is_stdin = path.as_os_str() == "-";
    Ok(if is_stdin { Input::reader("stdin", std::io::stdin()) } else { Input::path(path) })
}

fn or_advise<T>(value: Option<T>, advice: &str) -> Result<T> {
    value.ok_or_else(|| Error::options(format!("use {advice}")))
}

pub(crate) fn switch(text: &str) -> Result<bool> {
    let position = SWITCH.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
    or_advise(position.map(|position| position == 0), "on or off")
}

pub(crate) fn whole(text: &str) -> Result<u64> {
    or_advise(in_digits(text).parse().ok(), "a whole number from 0 to 2^64 - 1, such as 100 or 1e6")
}

pub(crate) fn count<T: FromStr>(text: &str) -> Result<T> {
    or_advise(in_digits(text).parse().ok(), "a whole number from 1 up, such as 3")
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

pub(crate) fn plays(text: &str) -> Result<NonZeroU16> {
    or_advise(text.parse().ok(), "a whole number from 1 to 65535, such as 3")
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

pub(crate) fn number(text: &str) -> Result<f64> {
    or_advise(finite(text), "a number, such as 10 or 2.5")
}

pub(crate) fn percent(text: &str) -> Result<f64> {
    or_advise(finite(text.trim().trim_end_matches('%')), "a percent, such as 150")
}

pub(crate) fn rate(text: &str) -> Result<f64> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let ratio = finite(frames).zip(finite(seconds).filter(|&seconds| seconds > 0.0));
    let rate = ratio.map(|(frames, seconds)| frames / seconds);
    or_advise(rate, "a number or a ratio, such as 25 or 30000/1001")
}

pub(crate) fn bytes(text: &str) -> Result<u64> {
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
    let bytes = number.trim().parse().map(|number: f64| (number * unit as f64).round() as u64);
    or_advise(bytes.ok().filter(|&bytes| bytes > 0), "a size such as 500KB, 5MB or 8MiB")
}

/// The commas inside `rgb(0, 170, 255)` do not part colours.
pub(crate) fn split_colors(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    })
}
