//! Writes an SVG again with no CSS, and lists its *faults*: the parts that cannot be drawn.
//!
//! Each fault is either left out or *marked*, in a way that changes the picture wherever the real
//! thing would. So a fault whose mark changes no pixel is harmless.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use image::RgbaImage;
use resvg::usvg::roxmltree::{Document, Node};
use svgtypes::FontShorthand;

use super::css::{self, Sheet};
use super::limits::{MAX_BYTES, MAX_DEPTH, too_complex};
use super::values::{self, GEOMETRY, NOT_DRAWN_IN_TEXT, Properties};
use crate::error::{Result, excerpt};

const SVG: &str = "http://www.w3.org/2000/svg";
/// The mark of an element that could be anywhere.
const FLOOD: &str = r#"<filter id="simfrost-flood" filterUnits="userSpaceOnUse" x="-100%" y="-100%" width="300%" height="300%"><feFlood flood-color="magenta"/></filter>"#;
const PAINTS: [&str; 5] = ["meshgradient", "meshGradient", "hatch", "solidcolor", "solidColor"];
/// usvg reads these only in a `style`.
const STYLES: [&str; 4] = ["mix-blend-mode", "isolation", "font-kerning", "image-rendering"];

#[derive(Default)]
pub(super) struct Plain {
    pub text: String,
    faults: BTreeSet<String>,
    /// Where an attribute could go in each filter that names no colour space.
    pub linear_filters: Vec<usize>,
}

struct Writer<'a> {
    plain: Plain,
    /// Faults are marked up to this one, in their order as text.
    last_marked: &'a str,
    sheet: Sheet<'a>,
    /// What a `use` can show. It is empty if there are no variables to make one copy differ from another.
    by_id: HashMap<&'a str, Node<'a, 'a>>,
}

impl Plain {
    pub fn of(document: &Document, last_marked: &str) -> Result<Self> {
        let (rules, mut by_id) = (css::text_of(document), HashMap::new());
        if document.input_text().contains("var(") {
            by_id.extend(
                document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))),
            );
        }
        let mut writer =
            Writer { plain: Self::default(), last_marked, sheet: Sheet::parse(&rules)?, by_id };
        writer.write(document.root_element(), &[], None)?;
        Ok(writer.plain)
    }

    /// None of its own faults is marked. `draw` makes a picture of a plain text.
    pub fn first_visible_fault(
        &self,
        document: &Document,
        draw: &dyn Fn(&str) -> Option<RgbaImage>,
    ) -> Option<&String> {
        let faults = Vec::from_iter(&self.faults);
        let unmarked = LazyCell::new(|| draw(&self.text));
        let harmless = faults.partition_point(|last| {
            Self::of(document, last).is_ok_and(|marked| draw(&marked.text) == *unmarked)
        });
        faults.get(harmless).copied()
    }
}

impl<'a> Writer<'a> {
    /// Notes a fault, and says whether to mark it.
    fn marks(&mut self, fault: String) -> bool {
        let is_marked = *fault <= *self.last_marked;
        self.plain.faults.insert(fault);
        is_marked
    }

    /// Its attributes and its CSS, each with the value that wins.
    fn declared<'b>(&mut self, node: Node<'b, 'b>, style: &'b str) -> Result<Properties<'b>>
    where
        'a: 'b,
    {
        let mut properties = Properties::new();
        for attribute in
            node.attributes().filter(|attribute| !STYLES[..3].contains(&attribute.name()))
        {
            let name = match (attribute.namespace(), attribute.name()) {
                (None, name) => name,
                (_, "href") if !properties.contains_key("href") => "href",
                (_, "space") => "xml:space",
                _ => continue,
            };
            properties.insert(name, attribute.value().into());
        }
        let rules =
            Vec::from_iter(self.sheet.rules_of(node)?.iter().map(|rule| (rule.block, rule.doubt)));
        let mut declared = Vec::new();
        for (block, doubt) in rules.into_iter().chain([(style, None)]) {
            if doubt.is_none_or(|doubt| self.marks(format!("CSS for {}", excerpt(doubt)))) {
                declared.extend(css::declarations(block));
            }
        }
        declared.sort_by_key(|(_, value)| value.ends_with("!important"));
        let is_shape =
            ["rect", "circle", "ellipse", "path", "image"].contains(&node.tag_name().name());
        for (name, value) in declared {
            let value = value.trim_end_matches("!important");
            let mut set = |name, value: &str| drop(properties.insert(name, value.into()));
            match name {
                "font" => {
                    let Ok(font) = FontShorthand::from_str(value) else { continue };
                    set("font-size", font.font_size);
                    set("font-weight", font.font_weight.unwrap_or("normal"));
                    set("font-style", font.font_style.unwrap_or("normal"));
                    set("font-variant", font.font_variant.unwrap_or("normal"));
                }
                "marker" => ["marker-start", "marker-mid", "marker-end"]
                    .into_iter()
                    .for_each(|end| set(end, value)),
                "background" => set("background-color", value),
                _ if GEOMETRY.contains(&name) && !is_shape => {}
                _ => set(name, value),
            }
        }
        Ok(properties)
    }

    /// `outer` are the properties of its ancestors. A copy for a `use` has an `id` of its own.
    fn write(&mut self, node: Node, outer: &[&Properties], id: Option<String>) -> Result<()> {
        let mut tag = node.tag_name().name();
        if outer.len() > 2 * MAX_DEPTH as usize || self.plain.text.len() > 4 * MAX_BYTES {
            return Err(too_complex());
        } else if node.is_text() {
            self.plain.text += &escaped(node.text().unwrap_or_default());
        }
        if ["", "style"].contains(&tag)
            || node.tag_name().namespace().is_some_and(|space| space != SVG)
        {
            return Ok(());
        }
        let style = css::without_comments(node.attribute("style").unwrap_or_default());
        let declared = self.declared(node, &style)?;
        let (mut properties, bad_value) = self.plain_values(node, &[outer, &[&declared]].concat());
        let scopes = [outer, &[&properties]].concat();
        let (part, fault) = (foreign_part(node), bad_value.or_else(|| text_fault(node, &scopes)));
        let mut content = "";
        if let Some(fault) = part.clone().or(fault) {
            if !self.marks(fault) {
                return Ok(());
            }
            (tag, content) = mark(node, part.is_some(), &mut properties);
        }
        let link = properties.get("href").and_then(|link| link.trim().strip_prefix('#'));
        let copied = link.and_then(|link| self.by_id.get(link).copied()).filter(|_| tag == "use");
        let copy_id = copied.map(|_| format!("simfrost-{}", self.plain.text.len()));
        properties.extend(copy_id.iter().map(|id| ("href", format!("#{id}"))));
        properties.extend(id.map(|id| ("id", id)));

        properties.extend(outer.is_empty().then(|| ("xmlns", SVG.into())));
        let scopes = [outer, &[&properties]].concat();
        if tag == "filter" && values::inherited("color-interpolation-filters", &scopes).is_none() {
            self.plain.linear_filters.push(self.plain.text.len() + "<filter".len());
        }
        self.plain.text += &format!("<{tag}{}>{content}", attributes(&properties));
        let children = node.children().filter(|_| copied.is_none() && part.is_none());
        for child in copied.into_iter().chain(children) {
            self.write(child, &scopes, copy_id.clone())?;
        }
        self.plain.text += &format!("{}</{tag}>", if outer.is_empty() { FLOOD } else { "" });
        Ok(())
    }

    /// Those of the last scope, and the first fault that is not marked by a value alone.
    fn plain_values<'b>(
        &mut self,
        node: Node,
        scopes: &[&Properties<'b>],
    ) -> (Properties<'b>, Option<String>) {
        let (mut properties, mut first_fault) = (Properties::new(), None);
        let declared = scopes[scopes.len() - 1];
        for (&name, value) in declared {
            let (value, tag) = (value.trim(), node.tag_name().name());
            let resolved = values::resolved(value, scopes);
            let fault = || format!("{name} of {}", excerpt(value));
            match resolved.as_deref().and_then(|value| values::plain(name, value, tag)) {
                // Editors write these for a property that is not set.
                _ if ["", "null", "undefined", "unset"].contains(&value) => {}
                _ if name == "transform-box" && !is_turned(declared) => {}
                Some(value) => drop(properties.insert(name, value)),
                None if values::is_color(name) => {
                    properties
                        .insert(name, if self.marks(fault()) { "magenta" } else { "lime" }.into());
                }
                None if name == "vector-effect" => {
                    properties.insert(
                        "stroke-opacity",
                        if self.marks(fault()) { "1" } else { "0" }.into(),
                    );
                }
                None if name.starts_with("--") || name == "font-family" => {}
                None => first_fault = first_fault.or(Some(fault())),
            }
        }
        (properties, first_fault)
    }
}

/// Turns a faulty element into its mark, and gives that one's tag and content.
fn mark<'a>(
    node: Node<'a, 'a>,
    is_foreign: bool,
    properties: &mut Properties,
) -> (&'a str, &'a str) {
    let tag = node.tag_name().name();
    if PAINTS.contains(&tag) {
        return ("linearGradient", r#"<stop stop-color="magenta"/>"#);
    } else if !is_foreign {
        properties.insert("filter", "url(#simfrost-flood)".into());
        return (tag, "");
    }
    let area = node.descendants().find(|inner| inner.has_attribute("width"));
    for (name, otherwise) in [("x", "0"), ("y", "0"), ("width", "100%"), ("height", "100%")] {
        properties
            .insert(name, area.and_then(|area| area.attribute(name)).unwrap_or(otherwise).into());
    }
    properties.insert("fill", "magenta".into());
    ("rect", "")
}

/// Whether its transform does more than move it, so that its origin matters.
fn is_turned(declared: &Properties) -> bool {
    declared.get("transform").is_some_and(|steps| {
        steps
            .split_terminator(')')
            .any(|step| !step.trim().starts_with("translate") && step != "none")
    })
}

/// An element that usvg passes over, though it has something to show.
fn foreign_part(node: Node) -> Option<String> {
    let has_words = || node.descendants().any(has_words);
    let is_styled = |inner: Node| inner != node && inner.attributes().len() > 0;
    let link =
        node.attributes().find(|attribute| attribute.name() == "href").map(|link| link.value());
    let has_fallback = node.parent().is_some_and(|parent| parent.has_tag_name("switch"))
        && node.next_sibling_element().is_some();
    match node.tag_name().name() {
        "foreignObject" if !has_fallback && (has_words() || node.descendants().any(is_styled)) => {
            Some("foreignObject".into())
        }
        "flowRoot" if !has_fallback && has_words() => Some("flowed text".into()),
        "use" => link
            .filter(|link| !link.is_empty() && !link.trim().starts_with('#'))
            .map(|link| format!("link to {}", excerpt(link))),
        tag => PAINTS.contains(&tag).then(|| tag.into()),
    }
}

fn text_fault(node: Node, scopes: &[&Properties]) -> Option<String> {
    let tag = node.tag_name().name();
    if !["text", "tspan", "textPath"].contains(&tag) || !node.children().any(has_words) {
        return None;
    }
    // Inkscape also breaks its flowed text into lines, each in a `tspan` with its own place.
    let flows = ["shape-inside", "inline-size"].into_iter().filter(|_| tag == "text");
    NOT_DRAWN_IN_TEXT.into_iter().chain(flows).find_map(|name| {
        let value = values::inherited(name, scopes).filter(|value| !values::is_default(value))?;
        Some(format!("{name} of {}", excerpt(value)))
    })
}

fn has_words(node: Node) -> bool {
    node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
}

fn attributes(properties: &Properties) -> String {
    let is_name = |name: &str| {
        name.starts_with(|letter: char| letter.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
            && name != "style"
    };
    let style = STYLES.iter().filter_map(|name| Some(format!("{name}:{};", properties.get(name)?)));
    let style = String::from_iter(style);
    let named = properties.iter().filter(|(name, _)| is_name(name) || **name == "xml:space");
    let all = named.chain((!style.is_empty()).then_some((&"style", &style)));
    all.map(|(name, value)| format!(r#" {name}="{}""#, escaped(value))).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
