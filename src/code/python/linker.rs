//! Puts a program together with the library and the world's objects, as a machine at its start.

use super::bytecode::{Bytecode, Constant};
use super::compiler::{self, BUILTINS, Unit};
use super::dialect::{DRIVER, Dialect, snake_case};
use super::heap::Heap;
use super::interruption::Exception;
use super::machine::Machine;
use super::machine::helper::Helper;
use super::machine::native::Native;
use super::machine::program::Linked;
use super::names::Name;
use super::object::Object;
use super::value::{Kind, Value};
use super::{files, library, natives};
use crate::code::{Api, Fault};
use crate::text::text;
use std::sync::Arc;

/// What the machine puts into a module before its code runs.
enum Given {
    Native(Native),
    Command(usize),
    Class(Kind),
    Object,
}

fn given_to(module: &str, api: &Api, dialect: &Dialect) -> Vec<(String, Given)> {
    let natives = natives::OF_MODULES
        .iter()
        .filter(|(owner, _)| *owner == module)
        .flat_map(|(_, natives)| *natives);
    let mut given: Vec<_> = natives
        .map(|native| (native.name.into(), Given::Native(*native)))
        .collect();
    for (number, command) in api
        .commands
        .iter()
        .enumerate()
        .filter(|(_, command)| command.object() == module.trim_start_matches('_'))
    {
        let method = command.method().replace('$', "_");
        given.extend(
            [method.clone(), snake_case(&method)]
                .map(|spelling| (spelling, Given::Command(number))),
        );
    }
    if module == "builtins" {
        given.extend(
            Kind::ALL
                .iter()
                .filter(|kind| kind.is_named())
                .map(|kind| (kind.name().into(), Given::Class(*kind))),
        );
        given.extend(
            dialect
                .objects
                .iter()
                .map(|(name, _)| ((*name).into(), Given::Object)),
        );
    }
    given
}

/// The number of one that is not the user's.
fn library_module(code: &Bytecode, name: &str) -> Option<u32> {
    code.modules
        .iter()
        .position(|module| !module.is_users && module.name == name)
        .map(|module| module as u32)
}

pub(super) fn link(text: &str, api: &'static Api, dialect: &Dialect) -> Result<Machine, Fault> {
    let unit = |(name, source), is_object| Unit {
        name,
        source,
        offset: None,
        given: given_to(name, api, dialect)
            .into_iter()
            .map(|(name, _)| name)
            .collect(),
        is_object,
    };
    let mut units: Vec<Unit> = library::modules()
        .map(|module| unit(module, false))
        .collect();
    units.extend(dialect.objects.iter().map(|object| unit(*object, true)));
    let main = units.len();
    units.extend(files::modules(text).into_iter().map(|(name, place)| Unit {
        name,
        offset: Some(place.start),
        source: &text[place],
        given: Vec::new(),
        is_object: false,
    }));
    let code = compiler::compile(text, &units, main)?;

    let objects: Vec<u32> = dialect
        .objects
        .iter()
        .filter_map(|(name, _)| library_module(&code, name))
        .collect();
    let built_in = |name: &&str| {
        code.member(BUILTINS, name)
            .expect("the library has what the machine calls")
    };
    let driver = objects
        .iter()
        .find_map(|object| code.member(*object, DRIVER))
        .unwrap_or_else(|| built_in(&"_apply"));
    let mut linked = Linked {
        api,
        constants: Vec::new(),
        natives: Vec::new(),
        helpers: Helper::NAMES.iter().map(built_in).collect(),
        exceptions: Exception::NAMES.iter().map(built_in).collect(),
        turn: turn(&code, api)?.map(|turn| [turn, driver]),
        code,
    };
    let mut heap = Heap::with_basics();
    linked.constants = linked
        .code
        .constants
        .iter()
        .map(|constant| value_of(constant, &mut heap))
        .collect();
    add_methods(&mut linked, &mut heap);
    let globals = first_globals(&mut linked, dialect);
    Machine::new(Arc::new(linked), heap, globals)
        .prepare([BUILTINS].into_iter().chain(objects))
        .map_err(Fault::without_line)
}

/// Its place among the globals.
fn turn(code: &Bytecode, api: &Api) -> Result<Option<u32>, Fault> {
    let missing = |name| {
        Fault::without_line(text!(
            "The program needs a function `{name}`, which is called for each turn.",
            "Das Programm braucht eine Funktion `{name}`, die für jeden Zug aufgerufen wird."
        ))
    };
    api.turn
        .map(|name| code.member(code.main, name).ok_or_else(|| missing(name)))
        .transpose()
}

fn value_of(constant: &Constant, heap: &mut Heap) -> Value {
    match constant {
        Constant::None => Value::None,
        Constant::Flag(flag) => (*flag).into(),
        Constant::Int(number) => heap.whole(number.clone()),
        Constant::Float(bits) => f64::from_bits(*bits).into(),
        Constant::Text(text) => heap.text(text),
        Constant::Tuple(items) => {
            let items = items.iter().map(|item| value_of(item, heap)).collect();
            Value::Object(heap.add(Object::Tuple(items)))
        }
        Constant::Module(module) => Value::Module(*module as usize),
    }
}

fn add_native(linked: &mut Linked, native: Native, class: Option<Kind>) -> Value {
    linked.natives.push((native, class));
    Value::Native(linked.natives.len() - 1)
}

fn add_methods(linked: &mut Linked, heap: &mut Heap) {
    let mut put = |kind: Kind, name, value| {
        if let Some(Object::Class(class)) = heap.get_mut(kind.class()) {
            class.attributes.put(name, value);
        }
    };
    for (kind, maker) in natives::MAKERS {
        put(*kind, Name::MAKE, add_native(linked, *maker, None));
    }
    for (kinds, methods) in natives::OF_CLASSES {
        for (kind, method) in kinds
            .iter()
            .flat_map(|kind| methods.iter().map(|method| (*kind, *method)))
        {
            let (name, _) = linked.code.names.insert_full(method.name.into());
            put(
                kind,
                Name(name as u32),
                add_native(linked, method, Some(kind)),
            );
        }
    }
}

fn first_globals(linked: &mut Linked, dialect: &Dialect) -> Vec<Value> {
    let mut globals = vec![Value::Unset; linked.code.globals.len()];
    let modules = linked
        .code
        .modules
        .iter()
        .zip(0..)
        .filter(|(module, _)| !module.is_users);
    let modules: Vec<_> = modules
        .map(|(module, number)| (given_to(&module.name, linked.api, dialect), number))
        .collect();
    for (all_given, module) in modules {
        for (name, given) in all_given {
            let value = match given {
                Given::Native(native) => add_native(linked, native, None),
                Given::Command(number) => Value::Command(number),
                Given::Class(kind) => Value::Object(kind.class()),
                Given::Object => library_module(&linked.code, &name)
                    .map_or(Value::Unset, |object| Value::Module(object as usize)),
            };
            linked
                .code
                .member(module, &name)
                .into_iter()
                .for_each(|global| globals[global as usize] = value);
        }
    }
    globals
}
