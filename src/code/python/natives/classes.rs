//! Makes classes, and looks into them and their objects.

use crate::code::python::interruption::{Exception, Throws, error, refuse};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{Native, native};
use crate::code::python::names::Name;
use crate::code::python::object::{Class, ClassAttributes, Object, find};
use crate::code::python::value::{Kind, Ref, Value};

const MAX_ANCESTORS: usize = 200;

pub(super) const FUNCTIONS: &[Native] = &[
    native("isinstance", [2, 2], |machine, given| {
        is_subclass(machine, machine.class_of(given[0]), given[1], "isinstance").map(Value::from)
    }),
    native("issubclass", [2, 2], |machine, given| {
        match machine.as_class(given[0]) {
            Some(class) => is_subclass(machine, class, given[1], "issubclass").map(Value::from),
            None => error!(TypeError, "issubclass() arg 1 must be a class"),
        }
    }),
    native("_catches", [2, 2], |machine, given| {
        match is_subclass(machine, machine.class_of(given[0]), given[1], "") {
            Ok(catches) => Ok(catches.into()),
            Err(_) => error!(
                TypeError,
                "catching classes that do not inherit from BaseException is not allowed"
            ),
        }
    }),
    native("_latest_exception", [0, 0], |machine, _| {
        Ok(machine.latest_exception())
    }),
    native("_get_attribute", [2, 2], |machine, given| {
        name(machine, given[1]).and_then(|name| machine.get_attribute(given[0], name))
    }),
    native("setattr", [3, 3], |machine, given| {
        name(machine, given[1]).and_then(|name| machine.set_attribute(given[0], name, given[2]))
    }),
    native("delattr", [2, 2], |machine, given| {
        name(machine, given[1]).and_then(|name| machine.delete_attribute(given[0], name))
    }),
    native("_special", [2, 2], |machine, given| {
        let name = name(machine, given[1])?;
        Ok(machine.special(given[0], name).unwrap_or(Value::None))
    }),
    native("_has_member", [2, 2], |machine, given| {
        let name = name(machine, given[1])?;
        Ok(
            matches!(given[0], Value::Module(module) if machine.member(module, name).is_some())
                .into(),
        )
    }),
    native("_own_attributes", [1, 1], own_attributes),
    native("_new_class", [3, 3], new_class),
    native("_new_instance", [2, 2], new_instance),
    native("_lineage", [1, 1], |machine, given| {
        classes(machine, given[0], |class| &class.lineage)
    }),
    native("_bases", [1, 1], |machine, given| {
        classes(machine, given[0], |class| &class.bases)
    }),
];

pub(super) fn name(machine: &mut Machine, spelling: Value) -> Throws<Name> {
    if machine.chars(spelling).is_none() {
        return error!(
            TypeError,
            "attribute name must be string, not '{}'",
            machine.class_name(spelling)
        );
    }
    let spelling = machine.text(spelling)?;
    Ok(machine.intern(&spelling))
}

pub(super) fn class(machine: &Machine, value: Value) -> Throws<Ref> {
    machine.as_class(value).ok_or_else(|| {
        Exception::TypeError.with(format!(
            "a class is needed, not '{}'",
            machine.class_name(value)
        ))
    })
}

fn is_subclass(machine: &mut Machine, class: Ref, wanted: Value, asker: &str) -> Throws<bool> {
    if let Some(base) = machine.as_class(wanted) {
        return Ok(machine.extends(class, base));
    }
    if !matches!(machine.object(wanted), Some(Object::Tuple(_))) {
        return error!(
            TypeError,
            "{asker}() arg 2 must be a type, a tuple of types, or a union"
        );
    }
    for wanted in machine.items(wanted)? {
        if machine.nested(|machine| is_subclass(machine, class, wanted, asker))? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn classes(machine: &mut Machine, value: Value, which: fn(&Class) -> &[Ref]) -> Throws {
    let classes: Vec<Value> = which(machine.class(class(machine, value)?))
        .iter()
        .copied()
        .map(Value::Object)
        .collect();
    Ok(machine.new_tuple(&classes))
}

fn own_attributes(machine: &mut Machine, given: &[Value]) -> Throws {
    let attributes = match machine.object(given[0]) {
        Some(Object::Instance(instance)) => instance.attributes.clone(),
        Some(Object::Function(function)) => function.attributes.clone(),
        Some(Object::Class(class)) => class.attributes.all().clone(),
        _ => return error!(TypeError, "vars() argument must have __dict__ attribute"),
    };
    let dict = machine.add(Object::Dict(Box::default()));
    for (name, value) in attributes {
        let key = machine.name_text(name);
        machine.insert(dict, key, value)?;
    }
    Ok(dict)
}

/// With `None` for an object that is nothing built-in.
pub(super) fn new_instance(machine: &mut Machine, given: &[Value]) -> Throws {
    let (class, plain) = (
        class(machine, given[0])?,
        given.get(1).and_then(|plain| plain.given()),
    );
    match Kind::of_class(class) {
        None | Some(Kind::Object) => Ok(machine.new_instance(class, plain.unwrap_or_default())),
        Some(kind) => plain.ok_or_else(|| {
            Exception::TypeError.with(format!("object.__new__({}) is not safe", kind.name()))
        }),
    }
}

/// C3: each class comes before its bases, and those keep their order.
fn merged(mut lists: Vec<&[Ref]>) -> Option<Vec<Ref>> {
    let mut merged = Vec::new();
    while lists.iter().any(|list| !list.is_empty()) {
        let is_free = |head: &Ref| {
            lists
                .iter()
                .all(|list| !list.iter().skip(1).any(|later| later == head))
        };
        let next = lists
            .iter()
            .filter_map(|list| list.first().copied())
            .find(is_free)?;
        lists
            .iter_mut()
            .for_each(|list| *list = list.strip_prefix(&[next]).unwrap_or(list));
        merged.push(next);
    }
    Some(merged)
}

fn ancestors(machine: &Machine, bases: &[Ref]) -> Throws<Vec<Ref>> {
    if let Some(kind) = bases
        .iter()
        .filter_map(|base| Kind::of_class(*base))
        .find(|kind| !kind.can_be_base())
    {
        return refuse(&format!("class …({})", kind.name()));
    }
    let lists: Vec<&[Ref]> = bases
        .iter()
        .map(|base| &machine.class(*base).lineage[..])
        .chain([bases])
        .collect();
    if lists.iter().map(|list| list.len()).sum::<usize>() > MAX_ANCESTORS {
        return error!(RecursionError, "a class has too many ancestors");
    }
    merged(lists).ok_or_else(|| {
        let names: Vec<&str> = bases
            .iter()
            .map(|base| machine.class(*base).name())
            .collect();
        Exception::TypeError.with(format!(
            "Cannot create a consistent method resolution\norder (MRO) for bases {}",
            names.join(", ")
        ))
    })
}

/// From a qualified name, the bases, and a dict of attributes.
fn new_class(machine: &mut Machine, given: &[Value]) -> Throws {
    let mut bases = machine
        .items(given[1])?
        .into_iter()
        .map(|base| class(machine, base))
        .collect::<Throws<Vec<_>>>()?;
    if bases.is_empty() {
        bases.push(Kind::Object.class());
    }
    let mut attributes = Vec::new();
    for entry in machine.entries(given[2])? {
        attributes.push((name(machine, entry.key)?, entry.value));
    }
    if find(&attributes, Name::EQ).is_some() && find(&attributes, Name::HASH).is_none() {
        attributes.push((Name::HASH, Value::None));
    }
    let made = Class {
        qualified_name: machine.text(given[0])?,
        lineage: ancestors(machine, &bases)?,
        bases,
        attributes: ClassAttributes::new(attributes),
    };
    machine.spend(made.lineage.len().pow(2))?;
    let class = machine.heap.add(Object::Class(Box::new(made)));
    if let Some(Object::Class(made)) = machine.heap.get_mut(class) {
        made.lineage.insert(0, class);
    }
    Ok(Value::Object(class))
}
