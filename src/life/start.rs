//! Tick 0: settles the rule, the size and the edges, and lays a soup or a pattern on them.

use super::bounded::Bounded;
use super::kernel::Kernel;
use super::pattern::{self, Pattern};
use super::plane::Plane;
use super::rule::{Rule, parse_grid};
use super::world::{Space, World};
use crate::error::{Error, Result, ensure_memory};
use crate::grid::{Bitmap, Rect, Size, scatter};
use crate::input::Text;
use crate::model::Setting;
use crate::monitor::Monitor;
use crate::options::{Edges, LifeOptions, Percent};
use crate::random::{Purpose, Stream};

const DEFAULT_SIZE: Size = Size { width: 160, height: 90 };
const DEFAULT_DENSITY: Percent = Percent::whole(35);

pub(super) struct Start {
    pub world: World,
    /// What the film shows, unless it is left to frame the action.
    pub view: Option<Rect>,
    /// Whether the pattern has dead edges only because it was given a size.
    pub is_fenced_by_size: bool,
}

/// What the flags say, each of which beats the file.
struct Flags {
    rule: Option<Rule>,
    size: Option<Size>,
    edges: Option<Edges>,
}

pub(super) fn build(options: LifeOptions, setting: &Setting, monitor: Monitor) -> Result<Start> {
    let from_flag = |error: Error| Error::options(format!("--rule: {error}"));
    let rule = options.rule.as_deref();
    let grid = rule.map(parse_grid).transpose().map_err(from_flag)?.flatten();
    let flags = Flags {
        rule: rule.map(Rule::parse).transpose().map_err(from_flag)?,
        size: setting.size.or(grid.map(|(size, _)| size)),
        edges: options.edges.or(grid.map(|(_, edges)| edges)),
    };
    match (options.pattern, options.density) {
        (None, density) => soup(density.unwrap_or(DEFAULT_DENSITY), flags, setting),
        (Some(_), Some(_)) => Err(Error::options("--density is for a soup; drop it or --pattern")),
        (Some(input), None) => {
            let name = input.name();
            let pattern = input.parse(|bytes| pattern::read(&Text::decode(bytes)?))?;
            if let Some(doubt) = pattern.doubt {
                monitor.warn(format!("{name}: {doubt}"));
            }
            place(pattern, &name, flags, setting)
        }
    }
}

fn soup(density: Percent, flags: Flags, setting: &Setting) -> Result<Start> {
    let size = flags.size.or(setting.window).unwrap_or(DEFAULT_SIZE);
    let kernel = Kernel { rule: flags.rule.unwrap_or(Rule::CONWAY), level: setting.level };
    ensure_room(size)?;
    let random = Stream::new(setting.seed, Purpose::Soup, size.width, size.height);
    let cells = scatter(density.of(size.cells() as u64), &Bitmap::new(size), random);
    let (space, view) = match flags.edges.unwrap_or(Edges::Dead) {
        Edges::Open => {
            check_open_plane(kernel.rule)?;
            let mut plane = Plane::default();
            cells
                .occupied_words()
                .try_for_each(|(x, y, word)| plane.insert_word(x as i64, y as i64, word))?;
            (Space::Open(plane), None)
        }
        edges => (Space::Bounded(Bounded::new(cells, edges == Edges::Wrap)), Some(size.into())),
    };
    Ok(Start { world: World { kernel, space }, view, is_fenced_by_size: false })
}

fn place(pattern: Pattern, name: &str, flags: Flags, setting: &Setting) -> Result<Start> {
    let (rule_line, rule_text) = pattern.rule.clone().unwrap_or((1, "Life".into()));
    let blame_rule = |error: Error| error.at_line(rule_line).in_input(name);
    let rule = flags.rule.map_or_else(|| Rule::parse(&rule_text).map_err(blame_rule), Ok)?;
    let own_grid = match flags.edges {
        Some(_) => parse_grid(&rule_text).ok().flatten(),
        None => parse_grid(&rule_text).map_err(blame_rule)?,
    };

    let whole_grid = pattern.frame.filter(|_| pattern.is_whole_grid);
    let chosen_edges =
        flags.edges.or(own_grid.map(|(_, edges)| edges)).or(whole_grid.map(|_| Edges::Dead));
    let edges =
        chosen_edges.unwrap_or(if flags.size.is_some() { Edges::Dead } else { Edges::Open });
    let kernel = Kernel { rule, level: setting.level };
    let space = Space::Open(pattern.cells);
    let live = space.live_box();
    let frame = pattern.frame.filter(|frame| live.is_none_or(|live| frame.contains(live)));
    let own_box = frame.or(live).unwrap_or(Rect::new(0, 0, 1, 1));

    if edges == Edges::Open {
        let is_files_fault = flags.rule.is_none() && flags.edges.is_none();
        check_open_plane(rule)
            .map_err(|error| if is_files_fault { blame_rule(error) } else { error })?;
        let view = flags.size.map(|size| live.unwrap_or(own_box).centered_in(size));
        return Ok(Start { world: World { kernel, space }, view, is_fenced_by_size: false });
    }

    let own_size = own_grid.map(|(size, _)| size);
    let size = flags
        .size
        .or(own_size)
        .map_or_else(|| own_box.size().map_err(|error| error.in_input(name)), Ok)?;
    let holds_cells = |area: &Rect| live.is_none_or(|live| area.contains(live));
    let area = match pattern.position.filter(|_| Some(size) == own_size) {
        Some((x, y)) => Some(Rect::default().centered_in(size).moved((-x, -y))).filter(holds_cells),
        None => [Some(own_box), live]
            .into_iter()
            .flatten()
            .map(|area| area.centered_in(size))
            .find(holds_cells),
    };
    let area = area.ok_or_else(|| {
        let (width, height) = live.map_or((0, 0), |live| (live.width(), live.height()));
        let fault = format!("is {width}x{height} and does not fit");
        match flags.size {
            Some(_) => Error::options(format!(
                "{name} {fault} --size {size}; use {width}x{height} or more"
            )),
            None => {
                Error::input(format!("{name} {fault} on its own {size} grid; give a larger --size"))
            }
        }
    })?;

    ensure_room(size)?;
    let space = Space::Bounded(Bounded::new(space.to_bitmap(area)?, edges == Edges::Wrap));
    Ok(Start {
        world: World { kernel, space },
        view: Some(size.into()),
        is_fenced_by_size: chosen_edges.is_none(),
    })
}

fn check_open_plane(rule: Rule) -> Result<()> {
    if rule.is_born_from_nothing() {
        let fix = "give --size with --edges dead or wrap";
        return Err(Error::options(format!(
            "the rule {rule} has B0, which would fill the open plane; {fix}"
        )));
    }
    Ok(())
}

/// The start, this generation and the next take a bit a cell each.
fn ensure_room(size: Size) -> Result<()> {
    ensure_memory(size.cells() as u64 / 2, format_args!("a grid of {size}"))
}
