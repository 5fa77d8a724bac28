//! Keeps a small SVG from taking all the memory, the stack or the time.

use resvg::usvg::{Group, Node, Tree, roxmltree};
use svgtypes::{Length, PathParser, PathSegment};

use crate::error::{Error, Result};
use crate::media::artwork::decode::guarded;

pub(super) const MAX_BYTES: usize = 16 << 20;
/// Each level may take a picture's worth of memory while it is drawn.
pub(super) const MAX_DEPTH: u32 = 64;
const MAX_ELEMENTS: usize = 100_000;

pub(super) fn too_complex() -> Error {
    Error::input(
        "the SVG is past the limit: at most 16 MiB and 100,000 elements, nested 64 deep; \
         simplify it, or save it as a PNG",
    )
}

pub(super) fn too_large() -> Error {
    Error::input(
        "the SVG is past the limit: a shape, a pattern's tile or a filter is far larger than the \
         picture; make it smaller, or save the SVG as a PNG",
    )
}

/// The parser cuts an arc into more curves the larger it is, without end.
pub(super) fn check_arcs(document: &roxmltree::Document) -> Result<()> {
    const MAX_RADIUS: f64 = 1e13;
    let radius = |attribute: roxmltree::Attribute| match attribute.name() {
        "d" => largest_radius(attribute.value()),
        "r" | "rx" | "ry" => attribute.value().parse().map_or(0.0, |radius: Length| radius.number),
        _ => 0.0,
    };
    let mut radii = document.descendants().flat_map(|node| node.attributes()).map(radius);
    if radii.any(|radius| radius > MAX_RADIUS) { Err(too_large()) } else { Ok(()) }
}

/// An upper bound, since an arc is enlarged until it reaches its end.
fn largest_radius(path: &str) -> f64 {
    use PathSegment::*;
    /// With a smaller one, an arc is a line.
    const LEAST_RADIUS: f64 = 1e-5;
    let (mut largest, mut span) = (0f64, 0f64);
    for segment in PathParser::from(path).map_while(Result::ok) {
        let step = match segment {
            MoveTo { x, y, .. }
            | LineTo { x, y, .. }
            | CurveTo { x, y, .. }
            | SmoothCurveTo { x, y, .. }
            | Quadratic { x, y, .. }
            | SmoothQuadratic { x, y, .. }
            | EllipticalArc { x, y, .. } => x.abs() + y.abs(),
            HorizontalLineTo { x: step, .. } | VerticalLineTo { y: step, .. } => step.abs(),
            ClosePath { .. } => 0.0,
        };
        span = if segment.is_abs() { span.max(step) } else { span + step };
        if let EllipticalArc { rx, ry, .. } = segment {
            let (short, long) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
            if short > LEAST_RADIUS {
                largest = largest.max(long * (span / short).max(1.0));
            }
        }
    }
    largest
}

/// References can multiply and deepen what the text holds, so the limits apply to what is drawn too.
pub(super) fn check_tree(tree: &Tree) -> Result<()> {
    fn fits(group: &Group, depth: u32, elements: &mut usize) -> bool {
        *elements += group.children().len();
        let child_fits = |child: &Node| {
            let mut all_fit = true;
            child.subroots(|root| all_fit = all_fit && fits(root, depth + 1, elements));
            all_fit && !matches!(child, Node::Group(group) if !fits(group, depth + 1, elements))
        };
        depth <= MAX_DEPTH && group.children().iter().all(child_fits) && *elements <= MAX_ELEMENTS
    }
    if fits(tree.root(), 0, &mut 0) { Ok(()) } else { Err(too_complex()) }
}

/// Nesting and chains of references are followed by recursion, so the stack grows with the tags.
pub(super) fn with_stack_for<T: Send>(
    text: &str,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let count = |pattern| text.matches(pattern).count();
    let tags = count("<") - count("</") - count("<!") - count("<?");
    if tags > MAX_ELEMENTS || text.len() > MAX_BYTES {
        return Err(too_complex());
    }
    let stack_bytes = ((4 << 20) + tags * (8 << 10)).min(256 << 20);
    let work = || guarded("the SVG cannot be drawn; save it as a PNG", work);
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, work);
        let thread =
            thread.map_err(|cause| Error::run("no memory to read an SVG").because(cause))?;
        thread.join().expect("its panics are caught")
    })
}
