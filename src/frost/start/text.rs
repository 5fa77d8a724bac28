//! A whole first grid as text: a space for vacuum, `.` for vapor and `*` for ice.

use super::{BITMAPS, even};
use crate::error::{Error, Result};
use crate::frost::Field;
use crate::grid::{Bitmap, Size};
use crate::input::Text;

/// Short lines are padded with vacuum, and so is the whole, up to `size` if there is one.
///
/// It also gives anything that the user should be warned of.
pub(crate) fn read(text: &Text, name: &str, size: Option<Size>) -> Result<(Field, Option<String>)> {
    let blame = |error: Error| error.in_input(name);
    let (width, height) = (text.lines().map(|line| line.bytes.len()).max(), text.lines().count());
    let width = width.ok_or_else(|| {
        blame(Error::input("it is empty; a start is rows of spaces, '.' and '*'"))
    })?;
    // Vacuum at the right and at the bottom need not fit.
    let (mut drawn_width, mut drawn_height) = (0, 0);
    for line in text.lines() {
        if let Some(index) = line.bytes.iter().position(|character| !b" .*".contains(character)) {
            return Err(blame(
                line.unexpected(index, "a cell is a space, '.' for vapor or '*' for ice"),
            ));
        } else if let drawn @ 1.. = line.bytes.trim_ascii_end().len() {
            (drawn_width, drawn_height) = (drawn_width.max(drawn), line.number);
        }
    }
    let is_guessed = size.is_none() && text.lines().any(|line| line.bytes.len() < width);
    let size = match size {
        Some(size) if drawn_width <= size.width && drawn_height <= size.height => size,
        Some(size) => {
            let fault = format!("is smaller than {name}, which is {width}x{height}");
            return Err(Error::options(format!("--size {size} {fault}; use that size or more")));
        }
        None => own_size(width, height).map_err(blame)?,
    };

    Bitmap::ensure_room(size, BITMAPS)?;
    let mut field = Field { ice: Bitmap::new(size), vapor: Bitmap::new(size) };
    for (y, line) in text.lines().enumerate() {
        for (x, character) in line.bytes.iter().enumerate() {
            match character {
                b'*' => field.ice.set(x, y, true),
                b'.' => field.vapor.set(x, y, true),
                _ => {}
            }
        }
    }
    if field.ice.count() == 0 && field.vapor.count() > 0 {
        return Err(blame(Error::input("it has vapor and no ice, so it would never end; add a *")));
    }
    let warning = is_guessed.then(|| {
        format!(
            "{name}: short lines were padded with vacuum to {size}; \
             give --size if an editor trimmed a larger grid"
        )
    });
    Ok((field, warning))
}

fn own_size(width: usize, height: usize) -> Result<Size> {
    let size = Size::new(width, height)?;
    if size == even(size) {
        return Ok(size);
    }
    let (even_width, even_height) = (width.next_multiple_of(2), height.next_multiple_of(2));
    Err(Error::input(format!(
        "it is {size}, counting blank lines and trailing spaces, and frost needs even sides; \
         give --size {even_width}x{even_height} to pad it"
    )))
}
