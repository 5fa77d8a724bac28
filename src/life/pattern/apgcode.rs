//! An apgcode, such as `xq4_153`: Catagolue's name for a still life, an oscillator or a spaceship.
//!
//! After the underscore each character is a column of five cells, with the lowest bit at the top.
//! `w`, `x` and `y` skip columns, and `z` starts the next five rows.

use super::Pattern;
use super::builder::Builder;
use crate::error::{Error, Result};

pub(crate) fn is_apgcode(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text).to_ascii_lowercase();
    text.split_once('_').is_some_and(|(kind, code)| {
        let is_number =
            |prefix| kind.strip_prefix(prefix).is_some_and(|number| number.parse::<u64>().is_ok());
        (["xs", "xp", "xq", "yl"].into_iter().any(is_number) || ["ov", "zz"].contains(&kind))
            && code.bytes().all(|character| character.is_ascii_alphanumeric() || character == b'_')
    })
}

pub(super) fn read(text: &[u8]) -> Result<Pattern> {
    let text = String::from_utf8_lossy(text).to_ascii_lowercase();
    let Some((kind, code)) = text.split_once('_').filter(|(kind, _)| kind.starts_with('x')) else {
        return Err(Error::input(
            "only an apgcode that starts with xs, xp or xq holds cells; use the RLE",
        ));
    };
    let mut values = code.chars().map(|character| character.to_digit(36).map(i64::from));
    let damaged = || Error::input("the apgcode is damaged or cut short; copy it again");
    let mut cells = Builder::default();
    let mut population = 0;
    let mut x = 0;
    let mut y = 0;
    while let Some(value) = values.next() {
        match value.ok_or_else(damaged)? {
            column @ 0..32 => {
                (0..5)
                    .try_for_each(|row| cells.add_cells(x, y + row, (column >> row & 1) as u64))?;
                population += u64::from(column.count_ones());
                x += 1;
            }
            w_or_x @ (32 | 33) => x += w_or_x - 30,
            34 => x += 4 + values.next().flatten().ok_or_else(damaged)?,
            _ => (x, y) = (0, y + 5),
        }
    }
    // A still life's number is its population.
    if population == 0
        || kind.strip_prefix("xs").is_some_and(|number| number.parse() != Ok(population))
    {
        return Err(damaged());
    }
    Ok(Pattern { cells: cells.finish()?, ..Pattern::default() })
}
