//! Words such as `private` and `abstract` in places where Java does not take them.

use super::Checked;
use crate::code::java::syntax::Node;
use crate::text::text;

const ACCESS: [&str; 3] = ["public", "protected", "private"];
const WORDS: [&str; 7] = [
    "public",
    "protected",
    "private",
    "static",
    "final",
    "abstract",
    "default",
];
const RIVALS: [(&str, &str); 3] = [
    ("abstract", "final"),
    ("abstract", "private"),
    ("abstract", "static"),
];

pub fn check(root: Node) -> Checked<()> {
    let is_bare = root
        .children()
        .iter()
        .any(|node| node.kind() == "method_declaration");
    for parent in root.descendants() {
        for node in parent.children() {
            // What stands beside methods without a class is a member of their class.
            let place = if is_bare && parent.kind() == "program" {
                "class_body"
            } else {
                parent.kind()
            };
            if let Some(modifiers) = node.of_kind("modifiers") {
                check_words(node, modifiers, allowed(node.kind(), place))?;
            }
            if node.kind() == "method_declaration" {
                check_body(node, place)?;
            }
        }
    }
    Ok(())
}

fn allowed(kind: &str, place: &str) -> &'static [&'static str] {
    const OF_FIELDS: &[&str] = &["public", "protected", "private", "static", "final"];
    let is_class = ["class", "interface", "enum", "record"]
        .iter()
        .any(|word| kind.starts_with(word));
    match (kind, place) {
        ("field_declaration", _) | ("local_variable_declaration", "program" | "class_body") => {
            OF_FIELDS
        }
        ("constant_declaration", _) => &["public", "static", "final"],
        ("constructor_declaration", "enum_body_declarations") => &["private"],
        ("constructor_declaration" | "compact_constructor_declaration", _) => &ACCESS,
        ("method_declaration", "interface_body") => {
            &["public", "private", "static", "abstract", "default"]
        }
        ("method_declaration", _) => &[
            "public",
            "protected",
            "private",
            "static",
            "final",
            "abstract",
        ],
        (_, "program") if is_class => &["public", "final", "abstract"],
        (_, "block" | "constructor_body") if is_class => &["final", "abstract"],
        _ if is_class => &WORDS,
        _ => &["final"],
    }
}

fn check_words(node: Node, modifiers: Node, allowed: &[&str]) -> Checked<()> {
    let written: Vec<&str> = modifiers
        .keywords()
        .filter(|word| WORDS.contains(word))
        .collect();
    for (number, word) in written.iter().enumerate() {
        if !allowed.contains(word) {
            return Err(modifiers.fault(text!(
                "`{word}` is not allowed here.",
                "`{word}` ist hier nicht erlaubt."
            )));
        }
        let clashes = |other: &&&str| {
            let are_rivals =
                RIVALS.contains(&(*word, **other)) || RIVALS.contains(&(**other, *word));
            let is_final = [*word, **other].contains(&"final");
            *other == word
                || (ACCESS.contains(word) && ACCESS.contains(other))
                || (are_rivals && (is_final || node.kind() == "method_declaration"))
        };
        if let Some(other) = written[..number].iter().find(clashes) {
            return Err(modifiers.fault(text!(
                "`{other}` and `{word}` do not go together.",
                "`{other}` und `{word}` passen nicht zusammen."
            )));
        }
    }
    Ok(())
}

fn check_body(method: Node, place: &str) -> Checked<()> {
    let is_abstract = method.has_modifier("abstract")
        || (place == "interface_body"
            && !["default", "static", "private"]
                .iter()
                .any(|word| method.has_modifier(word)));
    let name = method.part("name")?;
    match (is_abstract, method.child("body")) {
        (true, Some(_)) => Err(name.fault(text!(
            "`{}` is abstract, so it ends with `;` and has no body.",
            "`{}` ist abstrakt, endet also mit `;` und hat keinen Rumpf.",
            name.text()
        ))),
        _ => Ok(()),
    }
}
