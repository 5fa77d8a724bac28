//! Finds the CSS declarations of each element.
//!
//! usvg would try every rule on every element, and passes over what it does not know.

use std::cell::Cell;
use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, Selector, SelectorToken, SelectorTokenizer};

use crate::error::{Error, Result};

/// Each element that is tried against a selector is a step.
const MOST_STEPS: usize = 20_000_000;
/// simplecss lacks `:root`, so that is rewritten as this attribute.
const ROOT: &str = "is-root";

pub(super) struct Rule<'a> {
    selector: Selector<'a>,
    pub block: &'a str,
    /// A selector or a condition that cannot be judged here, so that the rule may not apply.
    pub doubt: Option<&'a str>,
}

#[derive(Default)]
pub(super) struct Sheet<'a> {
    rules: Vec<Rule<'a>>,
    /// By a class or an id that an element must have to match them, or else by "".
    index: HashMap<&'a str, Vec<usize>>,
    steps: Cell<usize>,
}

/// All of a document's style sheets.
pub(super) fn text_of(document: &Document) -> String {
    let is_css = |node: &Node| {
        node.has_tag_name("style")
            && node
                .attribute("type")
                .is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
    };
    let sheets = document.descendants().filter(is_css).map(|style| {
        let rules = String::from_iter(style.children().filter_map(|child| child.text()));
        let media = style.attribute("media").unwrap_or_default();
        format!("@media {media} {{{}}}", without_comments(&rules))
    });
    let root = format!("[{ROOT}]");
    String::from_iter(sheets).replace(":root", &root).replace(":host", &root)
}

impl<'a> Sheet<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let mut sheet = Self::default();
        sheet.add_rules(text, None, 0)?;
        Ok(sheet)
    }

    fn add_rules(&mut self, text: &'a str, doubt: Option<&'a str>, depth: u32) -> Result<()> {
        const GROUPS: [&str; 5] = ["media", "supports", "layer", "container", "scope"];
        const ALWAYS: [&str; 8] =
            ["", "media", "all", "only", "screen", "and", "prefers-color-scheme", "light"];
        const NEVER: [&str; 4] = ["dark", "print", "reduce", "active"];
        if depth > 16 {
            return Err(super::limits::too_complex());
        }
        for (head, block) in split(text, '}').filter_map(|rule| rule.split_once('{')) {
            let head = head.rsplit(';').next().unwrap_or(head).trim();
            let Some(condition) = head.strip_prefix('@') else {
                split(head, ',').for_each(|selector| self.add_rule(selector.trim(), block, doubt));
                self.add_rules(block, Some(head), depth + 1)?;
                continue;
            };
            let words = Vec::from_iter(condition.split([' ', '(', ')', ':']));
            let is_off = NEVER.iter().any(|word| words.contains(word))
                && !words.contains(&"not")
                && !condition.contains(',');
            if GROUPS.contains(&words[0]) && !is_off {
                let is_on = words.iter().all(|word| ALWAYS.contains(word));
                self.add_rules(block, if is_on { doubt } else { Some(head) }, depth + 1)?;
            }
        }
        Ok(())
    }

    fn add_rule(&mut self, text: &'a str, block: &'a str, doubt: Option<&'a str>) {
        let text = text.trim_start_matches(['&', ' ']);
        // A still picture has no focus, and a shape has no `::before`.
        if ["::", ":focus", ":target"].iter().any(|state| text.contains(state)) {
            return;
        }
        // Of a selector that is too new, the last name says which elements it may match.
        let last = split(text, ' ').last().and_then(|last| last.split([':', '[']).next());
        let last = last.and_then(|last| last.rsplit(['>', '+', '~']).next()).unwrap_or_default();
        let choices = [(text, doubt), (last, Some(text)), ("*", Some(text))];
        let known = choices.into_iter().find_map(|(text, doubt)| {
            Some((text, Rule { selector: Selector::parse(text)?, block, doubt }))
        });
        let Some((text, rule)) = known else { return };
        let key = SelectorTokenizer::from(text).flatten().fold("", |key, token| match token {
            SelectorToken::ClassSelector(name) | SelectorToken::IdSelector(name) => name,
            SelectorToken::DescendantCombinator
            | SelectorToken::ChildCombinator
            | SelectorToken::AdjacentCombinator => "",
            _ => key,
        });
        self.index.entry(key).or_default().push(self.rules.len());
        self.rules.push(rule);
    }

    /// Those that match, with the strongest last.
    pub fn rules_of(&self, node: Node) -> Result<Vec<&Rule<'a>>> {
        let element = Element { node, steps: &self.steps };
        let classes = node.attribute("class").unwrap_or_default().split_ascii_whitespace();
        let mut found = Vec::new();
        for key in classes.chain(node.attribute("id")).chain([""]) {
            for &at in self.index.get(key).into_iter().flatten() {
                let element = element.step_to(Some(node)).ok_or_else(too_complex)?;
                if self.rules[at].selector.matches(&element) {
                    self.steps.set(self.steps.get() + self.rules[at].block.len() / 4);
                    found.push(at);
                }
            }
        }
        found.sort_by_key(|&at| (self.rules[at].selector.specificity(), at));
        let rules = found.into_iter().map(|at| &self.rules[at]).collect();
        (self.steps.get() < MOST_STEPS).then_some(rules).ok_or_else(too_complex)
    }
}

fn too_complex() -> Error {
    Error::input(
        "the SVG is past the limit: its CSS takes over 20 million steps to apply; simplify it, or save it as a PNG",
    )
}

struct Element<'a, 'input> {
    node: Node<'a, 'input>,
    steps: &'a Cell<usize>,
}

impl<'a, 'input> Element<'a, 'input> {
    fn step_to(&self, node: Option<Node<'a, 'input>>) -> Option<Self> {
        self.steps.set(self.steps.get() + 1);
        node.filter(|_| self.steps.get() < MOST_STEPS).map(|node| Self { node, ..*self })
    }
}

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.node.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.node.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        name == ROOT && self.node.parent_element().is_none()
            || self.node.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.node.prev_sibling_element().is_none()
    }
}

pub(super) fn without_comments(text: &str) -> String {
    let mut parts = text.split("/*");
    let first = parts.next();
    first.into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

/// Splits where `separator` is in no brackets, or closes the last of them.
pub(super) fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0u32;
    text.split(move |character| {
        match character {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == separator && depth == 0
    })
}

/// Names and values.
pub(super) fn declarations(block: &str) -> impl Iterator<Item = (&str, &str)> {
    split(block, ';')
        .filter_map(|declaration| declaration.rsplit('}').next()?.split_once(':'))
        .map(|(name, value)| (name.trim(), value.trim()))
}
