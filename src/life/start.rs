//! Tick 0: chooses the rule, the size and the edges, and lays a soup or a pattern on them.

use fearless_simd::Level;

use super::b0::{complement, is_inverted};
use super::engine::LifeKernel;
use super::engine::bounded::Bounded;
use super::engine::plane::Plane;
use super::limits::check_limits;
use super::options::{Edges, LifeOptions};
use super::pattern::{self, Pattern};
use super::rule::{Rule, parse_grid};
use super::space::Space;
use super::world::World;
use crate::error::{Error, Result};
use crate::grid::{Bitmap, Percent, Rect, Size, scatter};
use crate::random::{Purpose, Stream};

const DEFAULT_SIZE: Size = Size { width: 160, height: 90 };
const DEFAULT_DENSITY: Percent = Percent::whole(35);

#[derive(Clone, Copy)]
pub(crate) struct StartContext {
    pub size: Option<Size>,
    /// A soup's size if nothing else gives one.
    pub soup_size: Option<Size>,
    pub seed: u64,
    pub level: Level,
}

pub(crate) struct FirstWorld {
    pub world: World,
    /// What the film shows, unless it is left to frame the action.
    pub view: Option<Rect>,
    /// Whether the pattern has dead edges only because it was given a size.
    pub has_implied_edges: bool,
}

/// What the flags say, each of which beats the file.
struct Flags {
    rule: Option<Rule>,
    size: Option<Size>,
    edges: Option<Edges>,
}

impl World {
    /// Tick 0, as `simfrost-render life` would make it with this `--size` and `--seed`.
    ///
    /// The seed matters only for a soup. It fails if the pattern or the rule cannot be read or run.
    pub fn new(options: &LifeOptions, size: Option<Size>, seed: u64) -> Result<Self> {
        let context = StartContext { size, soup_size: None, seed, level: Level::new() };
        build(options, &context).map(|start| start.world)
    }
}

pub(crate) fn build(options: &LifeOptions, context: &StartContext) -> Result<FirstWorld> {
    let from_flag = |error: Error| Error::options(format!("--rule: {error}"));
    let rule = options.rule.as_deref();
    let grid = rule.map(parse_grid).transpose().map_err(from_flag)?.flatten();
    let flags = Flags {
        rule: rule.map(Rule::parse).transpose().map_err(from_flag)?,
        size: context.size.or(grid.map(|(size, _)| size)),
        edges: options.edges.or(grid.map(|(_, edges)| edges)),
    };
    match (&options.pattern, options.density) {
        (None, density) => soup(density.unwrap_or(DEFAULT_DENSITY), flags, context),
        (Some(_), Some(_)) => Err(Error::options("--density is for a soup; drop it or --pattern")),
        (Some(input), None) => place(pattern::open(input)?, &input.name(), flags, context),
    }
}

fn soup(density: Percent, flags: Flags, context: &StartContext) -> Result<FirstWorld> {
    let size = flags.size.or(context.soup_size).unwrap_or(DEFAULT_SIZE);
    let kernel = LifeKernel { rule: flags.rule.unwrap_or(Rule::CONWAY), level: context.level };
    Bounded::ensure_room(size)?;
    let random = Stream::new(context.seed, Purpose::Soup, size.width, size.height);
    let cells = scatter(density.of(size.area() as u64), &Bitmap::new(size), random);
    let (space, view) = match flags.edges.unwrap_or(Edges::Dead) {
        Edges::Open => {
            check_open_plane(kernel.rule)?;
            let mut plane = Plane::default();
            cells
                .occupied_words()
                .try_for_each(|(x, y, word)| plane.insert_word(x as i64, y as i64, word))?;
            (Space::Open(plane), None)
        }
        edges => (
            Space::Bounded(Bounded::new(&cells, edges == Edges::Wrap, context.level)),
            Some(size.into()),
        ),
    };
    Ok(FirstWorld { world: World::from_parts(kernel, space), view, has_implied_edges: false })
}

fn place(
    mut pattern: Pattern,
    name: &str,
    flags: Flags,
    context: &StartContext,
) -> Result<FirstWorld> {
    let (line, text) = pattern.rule.take().unwrap_or((1, "Life".into()));
    let blame_file = |error: Error| error.at_line(line).in_input(name);
    let rule = flags.rule.map_or_else(|| Rule::parse(&text).map_err(blame_file), Ok)?;
    let (file_size, file_edges) = match flags.edges {
        Some(_) => parse_grid(&text).ok().flatten().unzip(),
        None => parse_grid(&text).map_err(blame_file)?.unzip(),
    };
    let chosen = flags.edges.or(file_edges).or(pattern.is_whole_grid.then_some(Edges::Dead));
    let edges = chosen.unwrap_or(if flags.size.is_some() { Edges::Dead } else { Edges::Open });
    if edges == Edges::Open {
        let is_files_fault = flags.rule.is_none() && flags.edges.is_none();
        check_open_plane(rule)
            .map_err(|error| if is_files_fault { blame_file(error) } else { error })?;
    }

    let are_edges_dead_unasked = edges == Edges::Dead && flags.edges.is_none();
    let is_inverted = rule.is_born_from_nothing()
        && is_inverted(&mut pattern, &text, are_edges_dead_unasked).map_err(blame_file)?;

    let kernel = LifeKernel { rule, level: context.level };
    let mut warnings = Vec::from_iter(pattern.warning.map(|warning| format!("{name}: {warning}")));
    let mut world =
        World::from_parts(kernel, pattern.tree.map_or(Space::Open(pattern.cells), Space::Tree));
    world.origin.generation = pattern.generation;
    let live = world.live_box();
    let holds_cells = |area: &Rect| live.is_none_or(|live| area.contains(live));
    let outline = pattern.outline.filter(holds_cells).or(live).unwrap_or(Rect::new(0, 0, 1, 1));
    if edges == Edges::Open {
        let view = flags.size.map(|size| live.unwrap_or(outline).centered_in(size));
        world.origin.place = pattern.position.unwrap_or_default();
        let is_within = live.is_none_or(|live| world.bounds().contains(live));
        check_limits(is_within, world.population())
            .map_err(|error| Error::input(error).in_input(name))?;
        world.warnings = warnings.into();
        return Ok(FirstWorld { world, view, has_implied_edges: false });
    }

    let given_size = flags.size.or(file_size);
    let size =
        given_size.map_or_else(|| outline.size().map_err(|error| error.in_input(name)), Ok)?;
    if given_size.is_none() && !pattern.is_whole_grid {
        warnings
            .push(format!("the grid is only the pattern's own {size}; give --size for more room"));
    }
    let area = match pattern.position.filter(|_| Some(size) == file_size) {
        Some((x, y)) => Some(Rect::default().centered_in(size).moved((-x, -y))).filter(holds_cells),
        None => {
            [outline].into_iter().chain(live).map(|area| area.centered_in(size)).find(holds_cells)
        }
    };
    let area = area.ok_or_else(|| {
        let live = live.unwrap_or(outline);
        let fault = format!(
            "{name} is {}x{} and does not fit a {size} grid; give a larger one with --size or --rule, or --edges open",
            live.width(),
            live.height()
        );
        if flags.size.is_some() { Error::options(fault) } else { Error::input(fault) }
    })?;

    Bounded::ensure_room(size)?;
    let cells = world.space.to_bitmap(area)?;
    let cells = if is_inverted { complement(&cells) } else { cells };
    let wraps = edges == Edges::Wrap;
    world.warnings = warnings.into();
    world.space = Space::Bounded(Bounded::new(&cells, wraps, context.level));
    Ok(FirstWorld { world, view: Some(size.into()), has_implied_edges: chosen.is_none() })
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
