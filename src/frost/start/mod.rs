//! Tick 0: the first ice, and the vapor round it.

mod ice;
pub(crate) mod text;

pub use ice::Ice;

use super::Field;
use crate::error::{Error, Result};
use crate::grid::{Bitmap, Percent, Size, TitleBox, scatter};
use crate::input::Input;
use crate::random::{Purpose, Stream};

/// The start and the engine together take about this many bits a cell.
const BITMAPS: u64 = 5;

/// What the grid holds at tick 0. The default is one crystal in the centre and 15% vapor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Start {
    /// The share of the cells without ice that hold vapor.
    pub vapor: Percent,
    /// The ice, all of it together. If empty, one cell in the centre.
    pub ice: Vec<Ice>,
    /// A TTF, OTF, TTC, WOFF or WOFF2 file for [`Ice::Text`] and for the text in an SVG.
    pub font: Option<Input>,
    /// Where [`Ice::Text`] is fitted and centred. By default, in the middle of the grid, or below a logo.
    pub text_box: Option<TitleBox>,
    /// The same for [`Ice::Image`].
    pub image_box: Option<TitleBox>,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            vapor: Percent::whole(15),
            ice: Vec::new(),
            font: None,
            text_box: None,
            image_box: None,
        }
    }
}

impl Start {
    /// Tick 0. `stamp` draws each logo and each text on the ice, since the simulation reads no picture.
    pub(crate) fn field(
        &self,
        size: Size,
        seed: u64,
        stamp: impl FnMut(&Ice, &mut Bitmap) -> Result<()>,
    ) -> Result<Field> {
        check_even(size)?;
        Bitmap::ensure_room(size, BITMAPS)?;
        let random = |purpose| Stream::new(seed, purpose, size.width, size.height);
        let ice = first_ice(&self.ice, size, random(Purpose::Ice), stamp)?;
        let count = self.vapor.of(size.area() as u64 - ice.count());
        let vapor = scatter(count, &ice, random(Purpose::Vapor));
        Ok(Field { ice, vapor })
    }
}

pub(crate) fn check_even(size: Size) -> Result<()> {
    let fix = even(size);
    if size != fix {
        return Err(Error::options(format!(
            "--size {size}: frost needs even sides, such as {fix}"
        )));
    }
    Ok(())
}

/// The nearest even size, smaller if there is one.
pub(crate) fn even(size: Size) -> Size {
    Size { width: (size.width & !1).max(2), height: (size.height & !1).max(2) }
}

fn first_ice(
    seeds: &[Ice],
    size: Size,
    random: Stream,
    mut stamp: impl FnMut(&Ice, &mut Bitmap) -> Result<()>,
) -> Result<Bitmap> {
    let Size { width, height } = size;
    let seeds = if seeds.is_empty() { &[Ice::Center][..] } else { seeds };
    let mut ice = Bitmap::new(size);
    let (right, bottom) = (width - 1, height - 1);
    let row = |ice: &mut Bitmap, y| (0..width).for_each(|x| ice.set(x, y, true));
    let column = |ice: &mut Bitmap, x| (0..height).for_each(|y| ice.set(x, y, true));
    let corner = |ice: &mut Bitmap, x: usize, y: usize| {
        for along in 0..(width.min(height) / 3).max(1) {
            ice.set(x.abs_diff(along), y, true);
            ice.set(x, y.abs_diff(along), true);
        }
    };
    let mut random_cells: u64 = 0;
    for seed in seeds {
        match *seed {
            Ice::Center => ice.set(width / 2, height / 2, true),
            Ice::Edges => {
                [0, bottom].into_iter().for_each(|y| row(&mut ice, y));
                [0, right].into_iter().for_each(|x| column(&mut ice, x));
            }
            Ice::Top => row(&mut ice, 0),
            Ice::Bottom => row(&mut ice, bottom),
            Ice::Left => column(&mut ice, 0),
            Ice::Right => column(&mut ice, right),
            Ice::TopLeft => corner(&mut ice, 0, 0),
            Ice::TopRight => corner(&mut ice, right, 0),
            Ice::BottomLeft => corner(&mut ice, 0, bottom),
            Ice::BottomRight => corner(&mut ice, right, bottom),
            Ice::Point(x, y) if x < width && y < height => ice.set(x, y, true),
            Ice::Point(x, y) => {
                return Err(Error::options(format!(
                    "--ice {x},{y} is off the {size} grid, whose cells run from 0,0 to {right},{bottom}"
                )));
            }
            Ice::Random(count) => random_cells = random_cells.saturating_add(count),
            Ice::Image(_) | Ice::Text(_) => stamp(seed, &mut ice)?,
        }
    }

    // These come last, so that the order of the seeds does not matter.
    let free = size.area() as u64 - ice.count();
    if random_cells > free {
        let fix = format!("the {size} grid has room for at most random:{free}");
        return Err(Error::options(format!("--ice random:{random_cells}: {fix}")));
    }
    if random_cells > 0 {
        scatter(random_cells, &ice, random).ones().for_each(|(x, y)| ice.set(x, y, true));
    }
    if ice.count() == 0 {
        return Err(Error::options(
            "--ice random:0 gives no ice to grow from; use random:1 or more",
        ));
    }
    Ok(ice)
}
