//! The syntax tree: its errors in a beginner's words, and small helpers.

use super::parser::{self, DEEPEST_NESTING, fault_at, not_understood_at, too_deep};
use crate::code::{Fault, MAX_BYTES};
use crate::text::{Text, text};
use std::collections::HashSet;
use tree_sitter::Tree;

/// A long chain of `+` or `else if` is deep as a tree, though not nested for the reader.
const DEEPEST_TREE: usize = 10_000;
const LONGEST_NAME: usize = 1000;

/// A node of the tree, with the text that it is from.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    inner: tree_sitter::Node<'a>,
    file: &'a File,
}

pub struct File {
    source: String,
    tree: Tree,
    is_library: bool,
}

impl File {
    /// `explain` puts a syntax error into better words.
    pub fn parse(source: &str, explain: impl FnOnce(&str, Fault) -> Fault) -> Result<Self, Fault> {
        if source.len() > MAX_BYTES {
            return Err(fault_at(
                source,
                0,
                crate::files::too_large(MAX_BYTES as u64),
            ));
        }
        let source = plain_class_names(&plain_spaces(source));
        let file = Self {
            tree: parser::parse(&source)?,
            source,
            is_library: false,
        };
        file.check().map_err(|fault| explain(&file.source, fault))?;
        Ok(file)
    }

    pub fn of_library(source: String) -> Option<Self> {
        Some(Self {
            tree: parser::parse_trusted(&source)?,
            source,
            is_library: true,
        })
    }

    pub fn root(&self) -> Node<'_> {
        Node {
            inner: self.tree.root_node(),
            file: self,
        }
    }

    /// Finds the first syntax error or too deep a nesting, without recursion.
    fn check(&self) -> Result<(), Fault> {
        let mut pending = vec![(self.root(), 0, 0)];
        let mut garbled = None;
        let mut brackets = Vec::new();
        while let Some((node, depth, nesting)) = pending.pop() {
            if nesting > DEEPEST_NESTING || depth > DEEPEST_TREE {
                return Err(node.fault(too_deep()));
            }
            if node.kind().ends_with("identifier") && node.text().len() > LONGEST_NAME {
                return Err(node.fault(text!("This name is too long.", "Dieser Name ist zu lang.")));
            }
            if node.inner.is_missing() && garbled.is_none() {
                let what = node.kind();
                return Err(node.fault(if node.inner.is_named() {
                    text!(
                        "A name or a value is missing here.",
                        "Hier fehlt ein Name oder ein Wert."
                    )
                } else {
                    text!("A `{what}` is missing here.", "Hier fehlt ein `{what}`.")
                }));
            }
            garbled = garbled.or(node.inner.is_error().then_some(node));
            match node.kind() {
                "{" | "(" | "[" | "}" | ")" | "]" if !node.inner.is_missing() => {
                    brackets.push(node)
                }
                _ => {}
            }
            let nests = matches!(
                node.kind(),
                "block"
                    | "parenthesized_expression"
                    | "array_initializer"
                    | "argument_list"
                    | "unary_expression"
                    | "class_body"
            );
            let children: Vec<_> = node.inner.children(&mut node.inner.walk()).collect();
            pending.extend(children.into_iter().rev().map(|inner| {
                (
                    Node { inner, file: self },
                    depth + 1,
                    nesting + usize::from(nests),
                )
            }));
        }
        garbled.map_or(Ok(()), |garbled| {
            Err(unmatched(&brackets).unwrap_or_else(|| not_understood(garbled)))
        })
    }
}

fn not_understood(garbled: Node) -> Fault {
    // A forgotten `;` only shows when the next line begins.
    let before = &garbled.file.source[..garbled.inner.start_byte()];
    let end = before.trim_end().len();
    let last_line = before.trim_end().lines().last().unwrap_or_default().trim();
    let is_statement = last_line.ends_with(')')
        && !last_line.contains("//")
        && !["if", "while", "for"]
            .iter()
            .any(|word| last_line.starts_with(word));
    if before[end..].contains('\n') && is_statement {
        let words = text!(
            "A `;` is missing at the end of this line.",
            "Am Ende dieser Zeile fehlt ein `;`."
        );
        return Fault {
            line: before[..end].lines().count() as u32,
            span: end - 1..end,
            words,
        };
    }
    garbled.fault(if garbled.text().matches('"').count() % 2 == 1 {
        text!(
            "A text begins with `\"` and never ends.",
            "Ein Text beginnt mit `\"` und endet nicht."
        )
    } else {
        not_understood_at(garbled.text())
    })
}

fn unmatched(brackets: &[Node]) -> Option<Fault> {
    let mut open: Vec<Node> = Vec::new();
    let never_closed = |opening: &Node| {
        opening.fault(text!(
            "This `{}` is never closed.",
            "Diese Klammer `{}` wird nie geschlossen.",
            opening.kind()
        ))
    };
    for bracket in brackets {
        match (open.last().map(Node::kind), bracket.kind()) {
            (_, "{" | "(" | "[") => open.push(*bracket),
            (Some("{"), "}") | (Some("("), ")") | (Some("["), "]") => _ = open.pop(),
            (Some("(" | "["), _) => return open.last().map(never_closed),
            (_, closing) => {
                return Some(bracket.fault(text!(
                    "This `{closing}` closes nothing.",
                    "Diese Klammer `{closing}` schließt nichts."
                )));
            }
        }
    }
    open.last().map(never_closed)
}

/// Word processors and web pages put in no-break spaces. Outside texts they become as many spaces as
/// they have bytes, so positions stay.
fn plain_spaces(source: &str) -> String {
    let mut plain = String::with_capacity(source.len());
    let mut quote = None;
    let mut is_escaped = false;
    for letter in source.chars() {
        match quote {
            None if !letter.is_ascii()
                && (letter.is_whitespace() || "\u{200b}\u{feff}".contains(letter)) =>
            {
                plain.extend(std::iter::repeat_n(' ', letter.len_utf8()));
                continue;
            }
            None => quote = matches!(letter, '"' | '\'').then_some(letter),
            Some(open) => {
                quote = Some(open).filter(|_| letter != '\n' && (letter != open || is_escaped))
            }
        }
        is_escaped = letter == '\\' && !is_escaped;
        plain.push(letter);
    }
    plain
}

/// Some teaching tools let a class be named like its file, dots and all. The length stays, so
/// positions do.
fn plain_class_names(source: &str) -> String {
    let mut plain = source.to_owned();
    for (at, keyword) in source.match_indices("class ") {
        let rest = source[at + keyword.len()..].trim_start();
        let name = &rest[..rest
            .find(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter))
            .unwrap_or(rest.len())];
        let after = rest[name.len()..].trim_start();
        if name.contains('.') && (after.starts_with("extends") || after.starts_with('{')) {
            let start = source.len() - rest.len();
            plain.replace_range(start..start + name.len(), &name.replace('.', "_"));
        }
    }
    plain
}

impl<'a> Node<'a> {
    pub fn kind(&self) -> &'a str {
        self.inner.kind()
    }

    pub fn text(&self) -> &'a str {
        &self.file.source[self.inner.byte_range()]
    }

    /// Library code has no lines.
    pub fn line(&self) -> u32 {
        if self.file.is_library {
            0
        } else {
            self.inner.start_position().row as u32 + 1
        }
    }

    pub fn fault(&self, words: Text) -> Fault {
        Fault {
            line: self.line().max(1),
            span: if self.file.is_library {
                0..0
            } else {
                self.inner.byte_range()
            },
            words,
        }
    }

    pub fn child(&self, field: &str) -> Option<Self> {
        self.inner
            .child_by_field_name(field)
            .map(|inner| Self { inner, ..*self })
    }

    /// A part that the grammar guarantees.
    pub fn part(&self, field: &str) -> Result<Self, Fault> {
        self.child(field).ok_or_else(|| self.unsupported())
    }

    pub fn parts(&self, field: &str) -> Vec<Self> {
        self.inner
            .children_by_field_name(field, &mut self.inner.walk())
            .map(|inner| Self { inner, ..*self })
            .collect()
    }

    /// Without punctuation and comments.
    pub fn children(&self) -> Vec<Self> {
        self.inner
            .named_children(&mut self.inner.walk())
            .filter(|child| !child.is_extra())
            .map(|inner| Self { inner, ..*self })
            .collect()
    }

    pub fn first(&self) -> Result<Self, Fault> {
        self.children()
            .first()
            .copied()
            .ok_or_else(|| self.unsupported())
    }

    pub fn of_kind(&self, kind: &str) -> Option<Self> {
        self.children()
            .into_iter()
            .find(|child| child.kind() == kind)
    }

    /// Annotations count too.
    pub fn has_modifier(&self, word: &str) -> bool {
        let first = self
            .inner
            .named_child(0)
            .filter(|first| first.kind() == "modifiers");
        first.is_some_and(|inner| {
            Self { inner, ..*self }
                .text()
                .split_whitespace()
                .any(|modifier| modifier == word)
        })
    }

    /// The words among its children.
    pub fn keywords(&self) -> impl Iterator<Item = &'a str> {
        let children: Vec<_> = self.inner.children(&mut self.inner.walk()).collect();
        children.into_iter().map(|child| child.kind())
    }

    /// The names of the variables that are declared in it, outside its classes.
    pub fn locals_declared(&self) -> Vec<Self> {
        let mut names = Vec::new();
        let mut pending = vec![*self];
        while let Some(node) = pending.pop() {
            match node.kind() {
                "class_body" => continue,
                "variable_declarator" | "enhanced_for_statement" => {
                    names.extend(node.child("name"))
                }
                _ => {}
            }
            pending.extend(node.children());
        }
        names
    }

    pub fn start(&self) -> usize {
        self.inner.start_byte()
    }

    /// The statement after this one.
    pub fn next(&self) -> Option<Self> {
        let mut later = std::iter::successors(
            self.inner.next_named_sibling(),
            tree_sitter::Node::next_named_sibling,
        );
        later
            .find(|node| !node.is_extra())
            .map(|inner| Self { inner, ..*self })
    }

    /// For a `switch`, which the grammar knows only as an expression.
    pub fn is_statement(&self) -> bool {
        let is_holder = |kind: &str| {
            matches!(
                kind,
                "block" | "program" | "constructor_body" | "switch_block_statement_group"
            ) || (kind.ends_with("_statement")
                && !matches!(
                    kind,
                    "return_statement" | "yield_statement" | "throw_statement"
                ))
        };
        self.inner
            .parent()
            .is_some_and(|parent| is_holder(parent.kind()))
    }

    pub fn is_function(&self) -> bool {
        matches!(self.kind(), "lambda_expression" | "method_reference")
    }

    pub fn is_method_named(&self, name: &str) -> bool {
        self.kind() == "method_declaration"
            && self
                .child("name")
                .is_some_and(|written| written.text() == name)
    }

    pub fn is_main(&self) -> bool {
        self.is_method_named("main") && self.has_modifier("static")
    }

    /// Itself and all below it.
    pub fn descendants(&self) -> impl Iterator<Item = Self> {
        let mut pending = vec![*self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children());
            Some(node)
        })
    }

    pub fn contains_kind(&self, kinds: &[&str]) -> bool {
        self.descendants().any(|node| kinds.contains(&node.kind()))
    }

    pub fn may_be_constant(&self) -> bool {
        !self.contains_kind(&[
            "method_invocation",
            "object_creation_expression",
            "array_creation_expression",
            "lambda_expression",
            "method_reference",
            "switch_expression",
        ])
    }

    /// The names in it that may be variables.
    pub fn names_mentioned(&self) -> HashSet<&'a str> {
        let mut members = HashSet::new();
        let mut names = HashSet::new();
        for node in self.descendants() {
            match node.kind() {
                "field_access" | "method_invocation" => members.extend(
                    node.child("field")
                        .or(node.child("name"))
                        .map(|name| name.start()),
                ),
                "identifier" if !members.contains(&node.start()) => _ = names.insert(node.text()),
                _ => {}
            }
        }
        names
    }

    /// Of the variables and fields on the left of an `=`.
    pub fn names_assigned(&self) -> HashSet<&'a str> {
        let assignments = self
            .descendants()
            .filter(|node| node.kind() == "assignment_expression");
        assignments
            .filter_map(|node| node.child("left"))
            .map(|left| left.child("field").unwrap_or(left).text())
            .collect()
    }

    pub fn unsupported(&self) -> Fault {
        let what = match self.kind() {
            "method_declaration" => {
                text!("A method in this place", "Eine Methode an dieser Stelle")
            }
            kind => Text::same(format!(
                "`{}` ({})",
                self.text()
                    .lines()
                    .next()
                    .unwrap_or_default()
                    .chars()
                    .take(30)
                    .collect::<String>(),
                kind.replace('_', " ")
            )),
        };
        self.fault(what.join(" ", text!("is not supported.", "wird nicht unterstützt.")))
    }
}
