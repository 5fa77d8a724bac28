//! Rewrites the newer CSS that usvg would draw as black, or not at all, into plain values.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use resvg::usvg::roxmltree::{Document, Node};

use crate::error::excerpt;

const COLOR_PROPERTIES: [&str; 6] =
    ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];
const KEYWORDS: [&str; 5] = ["none", "currentcolor", "inherit", "context-fill", "context-stroke"];

/// Custom properties by name, such as `--brand`.
type Variables = BTreeMap<String, String>;

struct Rewriter<'a> {
    edits: Vec<(Range<usize>, String)>,
    /// All of the style sheets.
    rules: String,
    warnings: &'a mut Vec<String>,
}

pub(super) fn with_plain_values(document: &Document, warnings: &mut Vec<String>) -> String {
    let sheets = Vec::from_iter(
        document
            .descendants()
            .filter(|node| node.has_tag_name("style"))
            .map(|node| (node, sheet_of(node))),
    );
    let mut rewriter = Rewriter {
        edits: Vec::new(),
        rules: sheets.iter().map(|(_, sheet)| &**sheet).collect(),
        warnings,
    };
    let root = document.root_element();
    let rules = sheets.iter().flat_map(|(_, sheet)| {
        blocks(sheet).into_iter().map(|block| (selector(sheet, block.start), &sheet[block]))
    });
    let root_style = without_comments(root.attribute("style").unwrap_or_default());
    let mut variables = Variables::new();
    for (selector, block) in rules.chain([(":root", &*root_style)]) {
        for (name, value) in declarations(block).filter(|(name, _)| name.starts_with("--")) {
            variables.insert(name.into(), value.into());
            if !selector.split(',').any(|one| [":root", "svg", "*", ":host"].contains(&one.trim()))
            {
                rewriter.warn(format!(
                    "it sets {} for some elements only, and here that counts for all",
                    excerpt(name)
                ));
            }
        }
    }
    for (node, sheet) in &sheets {
        let mut plain = sheet.clone();
        for block in self::blocks(sheet).into_iter().rev() {
            plain.replace_range(block.clone(), &rewriter.declarations(&sheet[block], &variables));
        }
        let tag = &document.input_text()[node.range()];
        if let Some((start, end)) = tag.find('>').zip(tag.rfind("</")).filter(|_| plain != *sheet) {
            rewriter.edits.push((node.range().start + start + 1..node.range().start + end, plain));
        }
    }
    rewriter.element(root, &variables);

    let (mut text, mut end) = (String::new(), 0);
    rewriter.edits.sort_by_key(|(range, _)| range.start);
    for (range, value) in rewriter.edits {
        // What an entity holds is met each time that it is used.
        if range.start >= end {
            text += &document.input_text()[std::mem::replace(&mut end, range.end)..range.start];
            text += &value
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('"', "&quot;")
                .replace('\'', "&apos;");
        }
    }
    text + &document.input_text()[end..]
}

fn sheet_of(style: Node) -> String {
    without_comments(&String::from_iter(style.children().filter_map(|child| child.text())))
}

/// That of the rule whose block starts here.
fn selector(sheet: &str, start: usize) -> &str {
    sheet[..start - 1].rsplit(['}', ';']).next().unwrap_or_default()
}

fn without_comments(text: &str) -> String {
    let mut parts = text.split("/*");
    parts
        .next()
        .into_iter()
        .chain(parts.filter_map(|part| Some(part.split_once("*/")?.1)))
        .collect()
}

/// What lies between each rule's braces. Rules within others, such as those for a dark scheme, are
/// left out, as usvg leaves them.
fn blocks(sheet: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut depth = 0usize;
    let mut start = None;
    for (at, brace) in sheet.match_indices(['{', '}']) {
        depth = if brace == "{" { depth + 1 } else { depth.saturating_sub(1) };
        found.extend(start.take().filter(|_| brace == "}").map(|start| start..at));
        start = (brace == "{" && depth == 1).then_some(at + 1);
    }
    found
}

/// Splits where `separator` is in no brackets.
fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == separator && depth == 0
    })
}

fn declarations(block: &str) -> impl Iterator<Item = (&str, &str)> {
    split(block, ';')
        .filter_map(|declaration| declaration.split_once(':'))
        .map(|(name, value)| (name.trim(), value.trim()))
}

/// The range of the first call of a function, such as `var(`, and its arguments.
fn call<'a>(value: &'a str, function: &str) -> Option<(Range<usize>, &'a str)> {
    let start = value.find(function)?;
    let mut depth = 0;
    let length = value[start..].find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ')' && depth == 0
    })?;
    Some((start..start + length + 1, &value[start + function.len()..start + length]))
}

/// With its variables filled in, and the light scheme chosen. None if a variable is not set.
fn resolved(value: &str, variables: &Variables) -> Option<String> {
    /// Variables may refer to one another without end.
    const MOST_STEPS: usize = 16;
    const LONGEST: usize = 1 << 12;
    let mut value = value.to_owned();
    for _ in 0..MOST_STEPS {
        let (range, replacement) = if let Some((range, arguments)) = call(&value, "var(") {
            let (name, fallback) = arguments
                .split_once(',')
                .map_or((arguments, None), |(name, fallback)| (name, Some(fallback)));
            (range, variables.get(name.trim()).map(String::as_str).or(fallback)?)
        } else if let Some((range, arguments)) = call(&value, "light-dark(") {
            (range, split(arguments, ',').next()?)
        } else {
            return Some(value);
        };
        let replacement =
            Some(replacement.trim().to_owned()).filter(|text| text.len() < LONGEST)?;
        value.replace_range(range, &replacement);
    }
    None
}

/// A paint in a form that usvg reads. None if it is unknown.
fn plain_paint(value: String) -> Option<String> {
    let lower = value.to_ascii_lowercase();
    // Inkscape follows a colour with its ink.
    if lower.starts_with("url(") || KEYWORDS.contains(&&*lower) || lower.contains("icc-color(") {
        return Some(value);
    }
    let [red, green, blue, alpha] = csscolorparser::parse(&value).ok()?.clamp().to_rgba8();
    Some(if lower.contains('(') {
        format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
    } else {
        value
    })
}

impl Rewriter<'_> {
    fn warn(&mut self, fault: String) {
        const MOST_WARNINGS: usize = 5;
        let warning = format!("{fault}; save it as a PNG if it looks wrong");
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// None, with a warning, if it cannot be drawn.
    fn value(&mut self, name: &str, value: &str, variables: &Variables) -> Option<String> {
        let (value, priority) = value.split_at(value.rfind("!important").unwrap_or(value.len()));
        let is_paint = COLOR_PROPERTIES.contains(&name) && !value.trim().is_empty();
        let plain = resolved(value, variables).and_then(|value| {
            if is_paint { plain_paint(value.trim().into()) } else { Some(value) }
        });
        if plain.is_none() {
            self.warn(format!("its {name} of {} cannot be drawn", excerpt(value.trim())));
        }
        Some(plain? + priority)
    }

    /// One that cannot be drawn is dropped, so that any fallback before it counts.
    fn declarations(&mut self, block: &str, variables: &Variables) -> String {
        let drawn = declarations(block).filter(|(name, _)| !name.starts_with("--"));
        drawn
            .filter_map(|(name, value)| {
                Some(format!("{name}:{};", self.value(name, value, variables)?))
            })
            .collect()
    }

    fn element(&mut self, node: Node, inherited: &Variables) {
        let style = without_comments(node.attribute("style").unwrap_or_default());
        let mut variables = Cow::Borrowed(inherited);
        for (name, value) in declarations(&style).filter(|(name, _)| name.starts_with("--")) {
            variables.to_mut().insert(name.into(), value.into());
            // A rule, or what a `use` copies, is rewritten once for all the places where it counts.
            let is_read_elsewhere = self.rules.contains(name)
                || node.descendants().any(|inner| inner.has_tag_name("use"));
            if is_read_elsewhere && node.parent_element().is_some() {
                self.warn(format!(
                    "it sets {} on one element, which a style sheet or a use does not see here",
                    excerpt(name)
                ));
            }
        }
        // On an animation `fill` is no paint.
        let is_drawn = !node.tag_name().name().starts_with("animate") && !node.has_tag_name("set");
        for attribute in
            node.attributes().filter(|attribute| is_drawn && attribute.namespace().is_none())
        {
            let plain = match (attribute.name(), attribute.value()) {
                ("style", _) => self.declarations(&style, &variables),
                (name, value) if COLOR_PROPERTIES.contains(&name) || value.starts_with("var(") => {
                    self.value(name, &without_comments(value), &variables)
                        .unwrap_or_else(|| "inherit".into())
                }
                _ => continue,
            };
            self.edits
                .extend((plain != attribute.value()).then(|| (attribute.range_value(), plain)));
        }
        if node.has_tag_name("foreignObject") {
            let has_fallback = node.parent().is_some_and(|parent| parent.has_tag_name("switch"))
                && node.next_sibling_element().is_some();
            if !has_fallback
                && node.descendants().any(|inner| {
                    inner.has_tag_name("img")
                        || inner.is_text() && !inner.text().unwrap_or_default().trim().is_empty()
                })
            {
                self.warn("what is in its foreignObject cannot be drawn".into());
            }
        } else {
            node.children()
                .filter(Node::is_element)
                .for_each(|child| self.element(child, &variables));
        }
    }
}
