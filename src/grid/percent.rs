//! A share from 0% to 100%.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{Error, Result};

const STEPS_PER_PERCENT: u64 = 1_000_000_000;
const WHOLE: u128 = 100 * STEPS_PER_PERCENT as u128;

/// A share from 0% to 100%, exact to nine decimals. It parses from `15`, `15%` or `12.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(u64);

impl Percent {
    /// Fails unless `percent` is from 0 to 100.
    pub fn new(percent: f64) -> Result<Self> {
        if !(0.0..=100.0).contains(&percent) {
            return Err(Error::options("use a percent from 0 to 100, such as 15 or 12.5%"));
        }
        Ok(Self((percent * STEPS_PER_PERCENT as f64).round() as u64))
    }

    /// The share, from 0 to 100.
    pub fn get(self) -> f64 {
        self.0 as f64 / STEPS_PER_PERCENT as f64
    }

    pub(crate) const fn whole(percent: u64) -> Self {
        Self(percent * STEPS_PER_PERCENT)
    }

    /// This share of `count`, with halves rounding up.
    pub(crate) fn of(self, count: u64) -> u64 {
        ((u128::from(count) * u128::from(self.0) + WHOLE / 2) / WHOLE) as u64
    }

    /// The least whole number that is at least this share of `count`.
    pub(crate) fn at_least_of(self, count: u64) -> u64 {
        (u128::from(count) * u128::from(self.0)).div_ceil(WHOLE) as u64
    }
}

impl Display for Percent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}%", self.get())
    }
}

impl FromStr for Percent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.trim().strip_suffix('%').unwrap_or(text);
        Self::new(number.trim().parse().unwrap_or(f64::NAN))
    }
}
