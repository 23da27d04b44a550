//! The classes that every program finds. They are written in Java, in `assets/java/library/`.

use super::syntax::{File, Node};
use super::value::Primitive;
use crate::code::{Member, MemberKind};

macro_rules! sources {
    ($($path:literal),+ $(,)?) => {
        &[$(include_str!(concat!("../../../assets/java/library/", $path, ".java"))),+]
    };
}

const SOURCES: &[&str] = sources![
    "lang/Object",
    "lang/String",
    "lang/StringBuilder",
    "lang/Number",
    "lang/Character",
    "lang/Math",
    "lang/System",
    "lang/Throwable",
    "util/Arrays",
    "util/Collection",
    "util/Collections",
    "util/Comparator",
    "util/Exceptions",
    "util/List",
    "util/ArrayList",
    "util/Unmodifiable",
    "util/Queue",
    "util/Map",
    "util/HashMap",
    "util/BucketTree",
    "util/TreeMap",
    "util/Set",
    "util/Random",
    "util/Scanner",
    "Functions",
    "Regex",
    "Streams",
    "Point",
    "Dialogs"
];

/// A line with this word stands for one line for each primitive type.
const EACH_PRIMITIVE: &str = "$primitive";
/// `$exception A extends B;` stands for a class with the usual constructors.
const EXCEPTION: &str = "$exception ";

pub(crate) struct Library {
    files: Vec<File>,
}

#[derive(Clone, Copy)]
pub(super) struct LibraryClass {
    pub name: &'static str,
    /// Empty for one that needs no import.
    pub package: &'static str,
    pub node: Node<'static>,
}

fn exception(name: &str, parent: &str) -> String {
    format!(
        "public class {name} extends {parent} {{
            public {name}() {{}}
            public {name}(String message) {{ super(message); }}
            public {name}(Throwable cause) {{ super(cause); }}
            public {name}(String message, Throwable cause) {{ super(message, cause); }}
        }}"
    )
}

fn expanded(source: &str) -> String {
    let mut lines = Vec::new();
    for line in source.lines() {
        if line.contains(EACH_PRIMITIVE) {
            lines.extend(Primitive::ALL.map(|of| line.replace(EACH_PRIMITIVE, of.name())));
        } else if let Some((name, parent)) = line
            .strip_prefix(EXCEPTION)
            .and_then(|rest| rest.trim_end_matches(';').split_once(" extends "))
        {
            lines.push(exception(name, parent));
        } else {
            lines.push(line.to_owned());
        }
    }
    lines.join("\n")
}

impl Library {
    pub(super) fn parse(more: &[&str]) -> Self {
        let sources = SOURCES.iter().chain(more);
        Self {
            files: sources
                .filter_map(|source| File::of_library(expanded(source)))
                .collect(),
        }
    }

    pub(super) fn classes(&'static self) -> impl Iterator<Item = LibraryClass> {
        self.files.iter().flat_map(|file| {
            let package = file
                .root()
                .of_kind("package_declaration")
                .and_then(|node| node.first().ok());
            let package = package.map_or("", |name| name.text());
            let class = move |node: Node<'static>| {
                Some(LibraryClass {
                    name: node.child("name")?.text(),
                    package,
                    node,
                })
            };
            file.root().children().into_iter().filter_map(class)
        })
    }

    pub(super) fn members(&'static self, class: &str, only_static: bool) -> Vec<Member> {
        let body = self
            .classes()
            .find(|known| known.name == class)
            .and_then(|class| class.node.child("body"));
        let is_offered = |node: &Node| {
            node.has_modifier("public") && (!only_static || node.has_modifier("static"))
        };
        let mut members: Vec<Member> = Vec::new();
        for node in body.iter().flat_map(Node::children).filter(is_offered) {
            let kind = match (node.kind(), node.child("parameters")) {
                ("field_declaration", _) => MemberKind::Field,
                ("method_declaration", Some(list)) if list.children().is_empty() => {
                    MemberKind::Method
                }
                ("method_declaration", _) => MemberKind::MethodWithArguments,
                _ => continue,
            };
            let name = node
                .child("declarator")
                .unwrap_or(node)
                .child("name")
                .map_or("", |name| name.text());
            match members.iter_mut().find(|known| known.name == name) {
                Some(overload) => overload.kind = MemberKind::MethodWithArguments,
                None if name.starts_with('$') => {}
                None => members.push(Member { name, kind }),
            }
        }
        members
    }
}
