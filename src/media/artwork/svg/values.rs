//! The values of properties, in the older forms that usvg reads.

use std::collections::BTreeMap;

use svgtypes::{FilterValueListParser, LengthListParser, Paint, Transform, TransformOrigin};

use super::css::split;
use crate::light::css_color;

/// By name.
pub(super) type Properties<'a> = BTreeMap<&'a str, String>;

pub(super) const GEOMETRY: [&str; 10] =
    ["x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d"];
/// Browsers draw these and usvg does not. The second kind is inherited, and changes only text.
const NOT_DRAWN: [&str; 8] = [
    "translate",
    "rotate",
    "scale",
    "zoom",
    "offset-path",
    "mask-image",
    "vector-effect",
    "transform-box",
];
pub(super) const NOT_DRAWN_IN_TEXT: [&str; 6] = [
    "text-transform",
    "text-shadow",
    "text-decoration-line",
    "font-feature-settings",
    "font-variant-caps",
    "direction",
];

pub(super) fn is_color(name: &str) -> bool {
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"]
        .contains(&name)
}

pub(super) fn is_default(value: &str) -> bool {
    ["none", "normal", "ltr", "view-box", "auto", "0", "initial", "inherit"].contains(&value)
}

/// `scopes` are the properties of an element's ancestors, and then its own.
pub(super) fn inherited<'a>(name: &str, scopes: &[&'a Properties]) -> Option<&'a str> {
    scopes.iter().rev().find_map(|scope| scope.get(name)).map(String::as_str)
}

/// With its variables filled in, and the light scheme chosen. None if a variable is not set.
pub(super) fn resolved(value: &str, scopes: &[&Properties]) -> Option<String> {
    // Variables may refer to one another without end.
    const MOST_STEPS: usize = 16;
    const LONGEST: usize = 1 << 12;
    let mut value = value.to_owned();
    for _ in 0..MOST_STEPS {
        let Some(start) = value.find("var(").or_else(|| value.find("light-dark(")) else {
            return Some(value);
        };
        let call = split(&value[start..], ')').next()?;
        let replacement = match call.split_once('(')? {
            ("var", arguments) => {
                let mut parts = arguments.splitn(2, ',');
                inherited(parts.next()?.trim(), scopes).or(parts.next())?
            }
            (_, arguments) => split(arguments, ',').next()?,
        };
        let replacement = Some(replacement.trim()).filter(|text| text.len() < LONGEST)?;
        value = [&value[..start], replacement, value.get(start + call.len() + 1..)?].concat();
    }
    None
}

/// None if it cannot be drawn.
pub(super) fn plain(name: &str, value: &str, element: &str) -> Option<String> {
    let link = value.strip_prefix("url(").map(|link| link.trim_start_matches(['"', '\'', ' ']));
    let is_number = GEOMETRY.contains(&name)
        || name.ends_with("opacity")
        || name.starts_with("stroke-")
        || ["font-size", "letter-spacing", "word-spacing"].contains(&name);
    let is_drawn = match name {
        _ if value == "inherit" || ["set", "animate", "animateTransform"].contains(&element) => {
            true
        }
        _ if is_color(name) && link.is_none() => return plain_color(value),
        "transform" => return plain_transform(value),
        "transform-origin" => value.parse::<TransformOrigin>().is_ok() || is_default(value),
        "filter" => {
            FilterValueListParser::from(value).all(|filter| filter.is_ok()) || is_default(value)
        }
        "fill" | "stroke" | "clip-path" | "mask" | "d" => {
            link.map_or(!value.contains('('), |link| link.starts_with('#'))
        }
        // These elements have attributes of their own by such names.
        "rotate" | "scale" if ["text", "tspan", "feDisplacementMap"].contains(&element) => true,
        _ if NOT_DRAWN.contains(&name) => is_default(value),
        _ if is_number && value.contains(|letter: char| letter.is_ascii_digit()) => {
            LengthListParser::from(value).all(|length| length.is_ok())
        }
        _ => true,
    };
    is_drawn.then(|| value.into())
}

fn plain_color(value: &str) -> Option<String> {
    // Inkscape follows a colour with its ink.
    let value = value.split(" icc-color(").next()?.to_ascii_lowercase();
    let value = value.replace("currentcolor", "currentColor");
    if !value.contains('(') && Paint::from_str(&value).is_ok() {
        return Some(value);
    }
    let [red, green, blue, alpha] = css_color(&value)?.clamp().to_rgba8();
    Some(format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"))
}

/// CSS has units, and more functions than SVG.
fn plain_transform(value: &str) -> Option<String> {
    let value = value.replace("px", "").replace("deg", "");
    let steps = value.split(')').filter_map(|step| step.split_once('(')).map(|(name, numbers)| {
        match (name.trim(), &Vec::from_iter(numbers.split(','))[..]) {
            ("translateX", [x]) => format!("translate({x})"),
            ("translateY", [y]) => format!("translate(0,{y})"),
            ("translate3d", [x, y, _]) => format!("translate({x},{y})"),
            ("translateZ", _) => String::new(),
            ("scaleX", [x]) => format!("scale({x},1)"),
            ("scaleY", [y]) => format!("scale(1,{y})"),
            _ => format!("{name}({numbers})"),
        }
    });
    Some(String::from_iter(steps)).filter(|steps| steps.parse::<Transform>().is_ok())
}
