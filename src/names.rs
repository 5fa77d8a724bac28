//! Enums that users give by name.

use crate::error::{Error, Result};

/// Gives an enum `NAMES`, `FromStr` and `Display`, all from one list.
macro_rules! named_values {
    ($type:ty { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// The name of every value.
            pub const NAMES: &'static [&'static str] = &[$($name),+];
        }

        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<Self> {
                $crate::names::position(text, Self::NAMES).map(|at| [$(Self::$variant),+][at])
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(match self { $(Self::$variant => $name),+ })
            }
        }
    };
}

pub(crate) use named_values;

/// Which of `names` the text is, in either letter case.
pub(crate) fn position(text: &str, names: &[&str]) -> Result<usize> {
    let found = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| Error::options(format!("use one of {}", names.join(", "))))
}
