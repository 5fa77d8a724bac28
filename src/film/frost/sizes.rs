//! Chooses the sizes of frost's grid and of its picture. A seed's history depends on its grid, so
//! these must never change.

use crate::error::Result;
use crate::film::{Products, Settings};
use crate::frost::start;
use crate::grid::{MAX_PICTURE_SIDE, Size};
use crate::looks::LookSpec;
use crate::picture::View;

/// The default for a look that draws the tree.
const PICTURE_SIDE: usize = 800;
const SNOWFLAKE_GRID: Size = Size { width: 200, height: 200 };
const MAX_BACKDROP_SIDE: usize = 1920;

/// The picture's size, if `--resolution` or a backdrop of this size fixes it.
pub(super) fn picture(settings: &Settings, backdrop: Option<Size>) -> Option<Size> {
    let reduced = |size: Size| size.with_longer_side(size.longer_side().min(MAX_BACKDROP_SIDE));
    settings.resolution().or(backdrop.map(reduced))
}

/// The size of a photograph or a clip, if `picture` reduces it and some output is to keep it.
pub(super) fn kept(settings: &Settings, backdrop: Size) -> Option<Size> {
    let Settings { options, needs, demands, footage, .. } = settings;
    let is_wanted = needs.last.contains(Products::PICTURE)
        || (footage.is_some() && (demands.has_movie || demands.has_sequence));
    let is_chosen =
        options.resolution.is_some() || options.scale.is_some() || options.vary.is_some();
    let side = backdrop.longer_side().min(MAX_PICTURE_SIDE);
    (is_wanted && !is_chosen && side > MAX_BACKDROP_SIDE).then(|| backdrop.with_longer_side(side))
}

/// Unless it is given, the grid takes the picture's shape and the look's area.
pub(super) fn grid(settings: &Settings, look: &LookSpec, picture: Option<Size>) -> Size {
    let side = |own: usize, other: usize| {
        let half = (look.grid.area() as f64 * own as f64 / other as f64).sqrt() / 2.0;
        2 * (half.round() as usize).max(1)
    };
    settings.options.size.unwrap_or(match picture {
        // It is the same flake in a picture of any shape.
        _ if settings.options.model.frost().is_some_and(|frost| frost.snowflake) => SNOWFLAKE_GRID,
        None => settings.demands.window.map_or(look.grid, start::even),
        Some(Size { width, height }) if look.draws_tree => {
            Size { width: side(width, height), height: side(height, width) }
        }
        Some(picture) => View::filling(picture, look.grid.area()).grid_size(),
    })
}

/// `is_given` is whether the user chose the grid.
pub(super) fn view(
    settings: &Settings,
    look: &LookSpec,
    grid: Size,
    is_given: bool,
    picture: Option<Size>,
) -> Result<View> {
    Ok(match (look.draws_tree, picture) {
        (true, _) if settings.options.scale.is_some() => {
            View::covering(grid, settings.view_of(grid)?.picture)
        }
        (true, _) => View::covering(grid, picture.unwrap_or(grid.with_longer_side(PICTURE_SIDE))),
        (false, Some(picture)) if !is_given => View::filling(picture, look.grid.area()),
        (false, _) => settings.view_of(grid)?,
    })
}
