//! Tick 0: the first ice, and the vapor round it.

mod lettering;
mod picture;
mod stencil;
mod text;

use super::field::Field;
use crate::error::{Error, Result, ensure_memory};
use crate::grid::{Bitmap, Size, scatter};
use crate::input::Text;
use crate::model::Setting;
use crate::monitor::Monitor;
use crate::options::{FrostOptions, Ice, Percent};
use crate::random::{Purpose, Stream};

const DEFAULT_SIZE: Size = Size { width: 320, height: 180 };
const DEFAULT_VAPOR: Percent = Percent::whole(15);

pub(super) fn build(options: FrostOptions, setting: &Setting, monitor: Monitor) -> Result<Field> {
    if let Some(size) = setting.size.filter(|&size| size != even(size)) {
        let fix = even(size);
        return Err(Error::options(format!(
            "--size {size}: frost needs even sides, such as {fix}"
        )));
    }
    if let Some(input) = options.start {
        if options.vapor.is_some() || !options.ice.is_empty() {
            return Err(Error::options("--start is the whole first grid; drop --vapor and --ice"));
        }
        let name = input.name();
        let text = input.parse(Text::decode)?;
        return text::read(&text, &name, setting.size, monitor);
    }

    let size = setting.size.or(setting.window.map(even)).unwrap_or(DEFAULT_SIZE);
    ensure_room(size)?;
    let random = |purpose| Stream::new(setting.seed, purpose, size.width, size.height);
    let share = options.vapor.unwrap_or(DEFAULT_VAPOR);
    let ice = first_ice(options.ice, size, share, random(Purpose::Ice))?;
    let count = share.of(size.cells() as u64 - ice.count());
    let vapor = scatter(count, &ice, random(Purpose::Vapor));
    Ok(Field { ice, vapor })
}

/// The nearest even size, smaller if there is one.
fn even(size: Size) -> Size {
    Size { width: (size.width & !1).max(2), height: (size.height & !1).max(2) }
}

/// The start and the engine together take about five bits a cell.
fn ensure_room(size: Size) -> Result<()> {
    ensure_memory(size.cells() as u64 * 5 / 8, format_args!("a grid of {size}"))
}

fn first_ice(mut seeds: Vec<Ice>, size: Size, vapor: Percent, random: Stream) -> Result<Bitmap> {
    const FREEZES_PER_CRYSTAL: u64 = 1024;
    const BYTES_PER_FREEZE: u64 = 48;
    let Size { width, height } = size;
    if seeds.is_empty() {
        seeds.push(Ice::Center);
    }
    let mut ice = Bitmap::new(size);
    let row = |ice: &mut Bitmap, y| (0..width).for_each(|x| ice.set(x, y, true));
    let column = |ice: &mut Bitmap, x| (0..height).for_each(|y| ice.set(x, y, true));
    let mut random_cells: u64 = 0;
    for seed in seeds {
        match seed {
            Ice::Center => ice.set(width / 2, height / 2, true),
            Ice::Bottom => row(&mut ice, height - 1),
            Ice::Edges => {
                [0, height - 1].into_iter().for_each(|y| row(&mut ice, y));
                [0, width - 1].into_iter().for_each(|x| column(&mut ice, x));
            }
            Ice::Point(x, y) if x < width && y < height => ice.set(x, y, true),
            Ice::Point(x, y) => {
                let (right, bottom) = (width - 1, height - 1);
                let cells = format!("whose cells run from 0,0 to {right},{bottom}");
                return Err(Error::options(format!(
                    "--ice {x},{y} is off the {size} grid, {cells}"
                )));
            }
            Ice::Random(count) => random_cells = random_cells.saturating_add(count),
            Ice::Image(input) => input.parse(|bytes| picture::stamp(&bytes, &mut ice))?,
            Ice::Text(text) => lettering::stamp(&text, &mut ice)?,
        }
    }

    // These come last, so that the order of the seeds does not matter.
    let free = size.cells() as u64 - ice.count();
    if random_cells > free {
        let fix = format!("the {size} grid has room for at most random:{free}");
        return Err(Error::options(format!("--ice random:{random_cells}: {fix}")));
    }
    if random_cells > 0 {
        // Many crystals freeze much of the grid at once, and each freeze is listed.
        let freezes = random_cells.saturating_mul(FREEZES_PER_CRYSTAL).min(vapor.of(free));
        ensure_memory(freezes * BYTES_PER_FREEZE, format_args!("--ice random:{random_cells}"))?;
        scatter(random_cells, &ice, random).ones().for_each(|(x, y)| ice.set(x, y, true));
    }
    if ice.count() == 0 {
        return Err(Error::options(
            "--ice random:0 gives no ice to grow from; use random:1 or more",
        ));
    }
    Ok(ice)
}
