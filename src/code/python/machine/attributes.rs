//! Finds, sets and deletes attributes.

use super::helper::Helper;
use super::{Machine, Returns};
use crate::code::python::interruption::{Throws, call, error, failure, refuse};
use crate::code::python::names::Name;
use crate::code::python::object::{self, Object, put};
use crate::code::python::refusal;
use crate::code::python::value::{Kind, Ref, Value};

/// What CPython's built-in classes have and these do not.
const LEFT_OUT: &str = "encode to_bytes from_bytes hex fromhex __annotations__ __code__ __defaults__ __traceback__ \
    __subclasses__ __closure__ __globals__ __sizeof__ __getattribute__ with_traceback add_note gi_frame";

enum Found {
    Value(Value),
    Method { function: Value, receiver: Value },
}

impl Machine {
    /// With the class that has it.
    #[inline]
    pub fn inherited(&self, class: Ref, name: Name) -> Option<(Ref, Value)> {
        self.first_among(&self.class(class).lineage, name)
    }

    #[inline(always)]
    fn first_among(&self, classes: &[Ref], name: Name) -> Option<(Ref, Value)> {
        classes
            .iter()
            .find_map(|class| Some((*class, self.class(*class).attributes.get(name)?)))
    }

    /// A special method, unless a built-in class provides it.
    #[inline(always)]
    pub fn special(&self, value: Value, name: Name) -> Option<Value> {
        let (owner, method) = self.inherited(self.instance(value)?.class, name)?;
        Kind::of_class(owner).is_none().then_some(method)
    }

    /// What it wraps, if it is an object of this class.
    fn wrapped(&self, attribute: Value, wrapper: Helper, name: Name) -> Option<Value> {
        let instance = self.instance(attribute)?;
        let is_one = Value::Object(instance.class) == self.helper(wrapper);
        is_one.then(|| object::find(&instance.attributes, name))?
    }

    /// An attribute of a class, as it is seen from `receiver`, or else from the class itself.
    #[inline]
    fn bound(&self, attribute: Value, receiver: Option<Value>, class: Ref) -> Throws<Found> {
        let is_method = match attribute {
            Value::Native(number) => self.linked.natives[number].1.is_some(),
            _ => matches!(self.object(attribute), Some(Object::Function(_))),
        };
        Ok(match receiver {
            Some(receiver) if is_method => Found::Method {
                function: attribute,
                receiver,
            },
            Some(receiver)
                if let Some(getter) = self.wrapped(attribute, Helper::Property, Name::GETTER) =>
            {
                return call(getter, &[receiver]);
            }
            _ if let Some(function) = self.wrapped(attribute, Helper::ClassMethod, Name::FUNC) => {
                Found::Method {
                    function,
                    receiver: Value::Object(class),
                }
            }
            _ => Found::Value(
                self.wrapped(attribute, Helper::StaticMethod, Name::FUNC)
                    .unwrap_or(attribute),
            ),
        })
    }

    #[inline]
    fn find_attribute(&mut self, owner: Value, name: Name) -> Throws<Found> {
        let own = match (owner, self.object(owner)) {
            (_, Some(Object::Instance(instance))) => object::find(&instance.attributes, name),
            (_, Some(Object::Function(function))) => object::find(&function.attributes, name),
            (Value::Module(module), _) => self.member(module, name),
            (Value::Object(class), Some(Object::Class(_)))
                if let Some((_, attribute)) = self.inherited(class, name) =>
            {
                return self.bound(attribute, None, class);
            }
            (_, Some(&Object::Super { class, receiver })) => {
                return self.attribute_after(class, receiver, name);
            }
            _ => None,
        };
        if let Some(value) = own {
            return Ok(Found::Value(value));
        }
        let class = self.class_of(owner);
        match self.inherited(class, name) {
            Some((_, attribute)) => {
                self.bound(attribute, Some(owner).filter(|_| name != Name::NEW), class)
            }
            None => self.implicit_attribute(owner, name).map(Found::Value),
        }
    }

    /// For `super()`. In a class method the receiver is a class.
    fn attribute_after(&self, class: Ref, receiver: Value, name: Name) -> Throws<Found> {
        let own_class = self
            .as_class(receiver)
            .unwrap_or_else(|| self.class_of(receiver));
        let lineage = &self.class(own_class).lineage;
        let later = lineage
            .iter()
            .position(|known| *known == class)
            .map_or(&[][..], |position| &lineage[position + 1..]);
        match self.first_among(later, name) {
            Some((_, attribute)) => self.bound(
                attribute,
                Some(receiver).filter(|_| self.as_class(receiver).is_none()),
                own_class,
            ),
            None => error!(
                AttributeError,
                "'super' object has no attribute '{}'",
                self.spelling(name)
            ),
        }
    }

    /// With the classes and functions round it.
    pub fn qualified_name(&self, value: Value) -> Option<&str> {
        Some(match (value, self.object(value)) {
            (Value::Native(number), _) => self.linked.natives[number].0.name,
            (Value::Command(number), _) => self.linked.api.commands[number].name,
            (Value::Module(module), _) => &self.linked.code.modules[module].name,
            (_, Some(Object::Class(class))) => &class.qualified_name,
            (_, Some(Object::Function(function))) => {
                &self.linked.code.functions[function.code as usize].qualified_name
            }
            (_, Some(Object::Generator(generator))) => {
                &self.linked.code.functions[generator.code as usize].qualified_name
            }
            _ => return None,
        })
    }

    #[cold]
    fn implicit_attribute(&mut self, owner: Value, name: Name) -> Throws {
        let words = match (name, self.object(owner)) {
            (Name::CLASS, _) => return Ok(Value::Object(self.class_of(owner))),
            (Name::DICT, Some(Object::Instance(_) | Object::Class(_) | Object::Function(_))) => {
                return call(self.helper(Helper::Namespace), &[owner]);
            }
            (Name::DOC, Some(Object::Function(function))) => self.linked.code.functions
                [function.code as usize]
                .documentation
                .clone(),
            (_, Some(&Object::Method { function, .. })) => {
                return self.nested(|this| this.get_attribute(function, name));
            }
            (Name::QUALNAME, _) if let Some(whole) = self.qualified_name(owner) => {
                Some(whole.into())
            }
            (Name::NAME, _) if let Some(whole) = self.qualified_name(owner) => {
                whole.rsplit('.').next().map(String::from)
            }
            _ if let Some(method) = self.special(owner, Name::GETATTR) => {
                return call(method, &[owner, self.name_text(name)]);
            }
            _ => return self.no_attribute(owner, name),
        };
        Ok(words.map_or(Value::None, |words| self.short_text(&words)))
    }

    fn no_attribute<T>(&self, owner: Value, name: Name) -> Throws<T> {
        let name = self.spelling(name);
        let is_built_in = self.instance(owner).is_none() || name.starts_with("__");
        match (owner, self.as_class(owner)) {
            (Value::Module(module), _) => {
                let module = &self.linked.code.modules[module];
                let members = module.members.keys().map(|member| self.spelling(*member));
                match module.is_users {
                    true => error!(
                        AttributeError,
                        "module '{}' has no attribute '{name}'", module.name
                    ),
                    false => Err(failure(refusal::no_member(
                        &module.name,
                        name,
                        members.filter(|member| !member.starts_with('_')),
                    ))),
                }
            }
            _ if is_built_in && LEFT_OUT.split(' ').any(|known| known == name) => {
                refuse(&format!("{}.{name}", self.class_name(owner)))
            }
            (_, Some(class)) => error!(
                AttributeError,
                "type object '{}' has no attribute '{name}'",
                self.class(class).name()
            ),
            _ => error!(
                AttributeError,
                "'{}' object has no attribute '{name}'",
                self.class_name(owner)
            ),
        }
    }

    pub fn get_attribute(&mut self, owner: Value, name: Name) -> Throws {
        Ok(match self.find_attribute(owner, name)? {
            Found::Value(value) => value,
            Found::Method { function, receiver } => self.add(Object::Method { function, receiver }),
        })
    }

    #[inline]
    pub(super) fn load_method(&mut self, name: Name) -> Throws<()> {
        let owner = self.pop();
        let (first, second) = match self.find_attribute(owner, name) {
            Ok(Found::Method { function, receiver }) => (function, Ok(receiver)),
            Ok(Found::Value(value)) => (Value::Unset, Ok(value)),
            Err(interruption) => (Value::Unset, Err(interruption)),
        };
        self.stack.push(first);
        self.deliver(second, Returns::Value)
    }

    pub fn set_attribute(&mut self, owner: Value, name: Name, value: Value) -> Throws {
        match self.special(owner, Name::SETATTR) {
            Some(method) => call(method, &[owner, self.name_text(name), value]),
            None => self.set_plain_attribute(owner, name, value),
        }
    }

    pub fn delete_attribute(&mut self, owner: Value, name: Name) -> Throws {
        match self.special(owner, Name::DELATTR) {
            Some(method) => call(method, &[owner, self.name_text(name)]),
            None => self.set_plain_attribute(owner, name, Value::Unset),
        }
    }

    /// `Unset` deletes it.
    pub fn set_plain_attribute(&mut self, owner: Value, name: Name, value: Value) -> Throws {
        if let Value::Object(object) = owner
            && let Some(Object::Instance(instance)) = self.heap.get_mut(object)
            && let Some((_, present)) = instance
                .attributes
                .iter_mut()
                .find(|(known, _)| *known == name)
            && value != Value::Unset
        {
            *present = value;
            return Ok(Value::None);
        }
        if let Some(class) = self.instance(owner).map(|instance| instance.class) {
            self.check_settable(owner, class, name, value)?;
        }
        if let Value::Module(module) = owner {
            return self.set_member(module, name, value);
        }
        self.heap.charge(2);
        let class = self.as_class(owner);
        let was_there = match self.object_mut(owner) {
            Ok(Object::Class(class)) => class.attributes.put(name, value),
            Ok(Object::Instance(instance)) => put(&mut instance.attributes, name, value),
            Ok(Object::Function(function)) => put(&mut function.attributes, name, value),
            _ if let Some(class) = class => {
                return error!(
                    TypeError,
                    "cannot set '{}' attribute of immutable type '{}'",
                    self.spelling(name),
                    self.class(class).name()
                );
            }
            _ => return self.no_attribute(owner, name),
        };
        self.spend(
            self.instance(owner)
                .map_or(0, |instance| instance.attributes.len() / 4),
        )?;
        match was_there || value != Value::Unset {
            true => Ok(Value::None),
            false => self.no_attribute(owner, name),
        }
    }

    /// A property takes the value by a call, and `__slots__` may have no room for it.
    fn check_settable(&mut self, owner: Value, class: Ref, name: Name, value: Value) -> Throws<()> {
        if let Some((_, property)) = self.inherited(class, name)
            && self
                .wrapped(property, Helper::Property, Name::GETTER)
                .is_some()
        {
            let changer = self.intern("_change");
            let changer = self.get_attribute(property, changer)?;
            let arguments = [owner, self.name_text(name), value];
            return call(
                changer,
                &arguments[..if value == Value::Unset { 2 } else { 3 }],
            );
        }
        if matches!(name, Name::CLASS | Name::DICT) {
            return refuse(&format!("{} = …", self.spelling(name)));
        }
        let own_classes = self
            .class(class)
            .lineage
            .iter()
            .filter(|class| Kind::of_class(**class).is_none());
        let slots: Option<Vec<&[Value]>> = own_classes
            .map(|class| self.sequence(self.class(*class).attributes.get(Name::SLOTS)?))
            .collect();
        let is_slot = |slot: &Value| {
            self.chars(*slot)
                .is_some_and(|slot| *slot.text == *self.spelling(name))
        };
        match slots {
            Some(slots) if !slots.concat().iter().any(is_slot) => self.no_attribute(owner, name),
            _ => Ok(()),
        }
    }

    fn set_member(&mut self, module: usize, name: Name, value: Value) -> Throws {
        let module = &self.linked.code.modules[module];
        match module.members.get(&name) {
            Some(global) if module.is_users => self.globals[*global as usize] = value,
            _ => return refuse(&format!("{}.{} = …", module.name, self.spelling(name))),
        }
        Ok(Value::None)
    }
}
