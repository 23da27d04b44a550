//! What the grammar takes and Java does not, as far as it shows without knowing any type.

use super::Checked;
use crate::code::java::syntax::Node;
use crate::text::text;
use std::collections::HashSet;

pub fn check(root: Node) -> Checked<()> {
    for node in root.descendants() {
        match node.kind() {
            "program" | "class_body" | "interface_body" | "enum_body_declarations" | "block" => {
                let classes = node.children().into_iter().filter(is_class);
                check_once(classes.filter_map(|class| class.child("name")))?;
            }
            "type_list" => check_once(node.children())?,
            "formal_parameters" => check_parameters(node)?,
            "switch_block" => check_defaults(node)?,
            "labeled_statement" => check_label(node)?,
            "explicit_constructor_invocation" => check_early_this(node)?,
            "constructor_declaration" => check_recursion(node)?,
            "record_declaration" => check_record(node)?,
            _ => {}
        }
        if is_class(&node) {
            check_static_members(node)?;
        }
        if node.kind() == "class_body" {
            check_initialisers(node)?;
        }
    }
    Ok(())
}

fn is_class(node: &Node) -> bool {
    matches!(
        node.kind(),
        "class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration"
    )
}

/// What is below it, outside classes and lambdas.
fn own_code(node: Node) -> impl Iterator<Item = Node> {
    let mut pending = node.children();
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        if !matches!(node.kind(), "class_body" | "lambda_expression") {
            pending.extend(node.children());
        }
        Some(node)
    })
}

fn members_of(class: Node) -> Vec<Node> {
    class
        .child("body")
        .map_or(Vec::new(), |body| body.children())
}

fn check_once<'a>(names: impl IntoIterator<Item = Node<'a>>) -> Checked<()> {
    let mut seen = HashSet::new();
    match names.into_iter().find(|name| !seen.insert(name.text())) {
        Some(name) => Err(name.fault(text!(
            "`{}` stands here twice.",
            "`{}` steht hier zweimal.",
            name.text()
        ))),
        None => Ok(()),
    }
}

fn check_parameters(list: Node) -> Checked<()> {
    let mut earlier = list.children().into_iter().rev().skip(1);
    match earlier.find(|parameter| parameter.kind() == "spread_parameter") {
        Some(parameter) => Err(parameter.fault(text!(
            "Only the last parameter can have `...`.",
            "Nur der letzte Parameter kann `...` haben."
        ))),
        None => Ok(()),
    }
}

fn check_defaults(block: Node) -> Checked<()> {
    let labels = block
        .children()
        .into_iter()
        .flat_map(|group| group.children());
    check_once(labels.filter(|label| label.kind() == "switch_label" && label.children().is_empty()))
}

fn check_label(statement: Node) -> Checked<()> {
    let label = statement.first()?;
    let inner = own_code(statement).filter(|node| node.kind() == "labeled_statement");
    let mut labels = inner.filter_map(|inner| inner.first().ok());
    check_once(
        [label]
            .into_iter()
            .chain(labels.find(|other| other.text() == label.text())),
    )
}

fn check_early_this(call: Node) -> Checked<()> {
    let arguments = call.part("arguments")?;
    // `Outer.this` is there already.
    let qualified: HashSet<usize> = own_code(arguments)
        .filter_map(|node| Some(node.child("field")?.start()))
        .collect();
    let is_own = |node: &Node| node.kind() == "this" && !qualified.contains(&node.start());
    match own_code(arguments).find(is_own) {
        Some(this) => Err(this.fault(text!(
            "`this` can only be used after this call.",
            "`this` lässt sich erst nach diesem Aufruf benutzen."
        ))),
        None => Ok(()),
    }
}

fn check_recursion(constructor: Node) -> Checked<()> {
    let Some(call) = constructor
        .part("body")?
        .of_kind("explicit_constructor_invocation")
    else {
        return Ok(());
    };
    let parameters = constructor.part("parameters")?.children();
    let names = parameters
        .iter()
        .map(|parameter| parameter.child("name").map(|name| name.text()));
    let arguments = call.part("arguments")?.children();
    let passes_on_all = names.eq(arguments.iter().map(|argument| Some(argument.text())));
    match passes_on_all && call.part("constructor")?.kind() == "this" {
        true => Err(call.fault(text!(
            "This constructor calls itself.",
            "Dieser Konstruktor ruft sich selbst auf."
        ))),
        false => Ok(()),
    }
}

fn check_record(record: Node) -> Checked<()> {
    let is_field =
        |member: &Node| member.kind() == "field_declaration" && !member.has_modifier("static");
    match members_of(record).into_iter().find(is_field) {
        Some(field) => Err(field.fault(text!(
            "The fields of a record stand in its brackets.",
            "Die Attribute eines Records stehen in seinen Klammern."
        ))),
        None => Ok(()),
    }
}

fn check_initialisers(body: Node) -> Checked<()> {
    let blocks = body
        .children()
        .into_iter()
        .filter(|member| matches!(member.kind(), "block" | "static_initializer"));
    match blocks
        .flat_map(own_code)
        .find(|node| node.kind() == "return_statement")
    {
        Some(statement) => Err(statement.fault(text!(
            "`return` can only stand in a method.",
            "`return` kann nur in einer Methode stehen."
        ))),
        None => Ok(()),
    }
}

fn variables_of<'a>(owner: Node<'a>) -> impl Iterator<Item = &'a str> {
    let parameters = owner
        .child("type_parameters")
        .map_or(Vec::new(), |list| list.children());
    parameters
        .into_iter()
        .filter_map(|parameter| Some(parameter.of_kind("type_identifier")?.text()))
}

fn check_static_members(class: Node) -> Checked<()> {
    let variables: HashSet<&str> = variables_of(class).collect();
    if variables.is_empty() {
        return Ok(());
    }
    for member in members_of(class)
        .into_iter()
        .filter(|member| member.has_modifier("static"))
    {
        let own: HashSet<&str> = member.descendants().flat_map(variables_of).collect();
        let mut types = member
            .descendants()
            .filter(|node| node.kind() == "type_identifier");
        if let Some(name) =
            types.find(|name| variables.contains(name.text()) && !own.contains(name.text()))
        {
            return Err(name.fault(text!(
                "`{}` belongs to an object, so nothing static can use it.",
                "`{}` gehört zu einem Objekt, darum kann nichts Statisches es benutzen.",
                name.text()
            )));
        }
    }
    Ok(())
}
