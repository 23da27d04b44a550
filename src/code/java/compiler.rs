//! The compiler's state: what has been declared, what is in scope, and the code so far.

use super::Fault;
use super::code::{Op, Program, Value, Variable, Wording};
use super::syntax::Node;
use super::types::{EXCEPTIONS, NUMBERS, Number, Type};
use crate::text::{Text, likeness, nearest, text};
use std::collections::HashMap;

/// A `finally` is copied to each way out, so nested ones can multiply.
const MAX_OPS: u32 = 4_000_000;
/// In names compared, roughly. It is a second's work, and thousands of times what a real program
/// needs.
const MAX_WORK: usize = 200_000_000;

pub type Checked<T> = Result<T, Fault>;

/// What compiling an expression has left on the stack.
#[derive(Clone)]
pub struct Typed {
    pub of: Type,
    /// Known if it is a constant expression.
    pub constant: Option<Value>,
}

impl From<Type> for Typed {
    fn from(of: Type) -> Self {
        Self { of, constant: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Local(u32),
    Global(u32),
    /// Of the object on the stack.
    Field(u32),
    /// Of the array and index on the stack.
    Element,
}

#[derive(Clone)]
pub struct Binding {
    pub name: String,
    pub typed: Typed,
    pub storage: Storage,
    /// It is `final` and has its value.
    pub is_fixed: bool,
    /// The address from which it exists.
    pub born: u32,
}

#[derive(Clone)]
pub struct Method {
    /// A constructor is called `new`.
    pub name: String,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub has_this: bool,
    pub function: u32,
}

#[derive(Default)]
pub struct Class {
    pub name: String,
    pub fields: Vec<Binding>,
    pub methods: Vec<Method>,
    /// The function that gives a new object's fields their first values.
    pub initialiser: u32,
}

/// A statement that a jump may leave or go to.
pub enum Enclosure<'a> {
    Target {
        label: Option<&'a str>,
        is_loop: bool,
        takes_break: bool,
        breaks: Vec<usize>,
        continues: Vec<usize>,
    },
    /// The block, and how many variables it can see.
    Try { finally: Option<(Node<'a>, usize)> },
}

#[derive(Default)]
pub struct Compiler<'a> {
    pub program: Program,
    pub classes: Vec<Class>,
    pub class: usize,
    pub has_this: bool,
    pub result: Option<Type>,
    pub locals: Vec<Binding>,
    pub most_locals: usize,
    pub variables: Vec<Variable>,
    pub enclosures: Vec<Enclosure<'a>>,
    pub line: u32,
    /// Fields and methods so far, and the work that has gone into compiling.
    pub members: usize,
    work: usize,
    /// Equal literals are one string, as in Java.
    strings: HashMap<Vec<u16>, Value>,
}

/// "Did you mean", if one of the names is near enough.
pub fn hint<'a>(words: Text, name: &str, known: impl IntoIterator<Item = &'a str>) -> Text {
    match nearest(name, known).filter(|near| likeness(near, name) > 0.75) {
        Some(near) => words.join(
            " ",
            text!("Did you mean `{near}`?", "War `{near}` gemeint?"),
        ),
        None => words,
    }
}

impl<'a> Compiler<'a> {
    pub fn here(&self) -> u32 {
        self.program.ops.len() as u32
    }

    /// Counts a search through all names and `more` on top, so that no program keeps the compiler
    /// busy for long.
    pub fn spend(&mut self, node: Node, more: usize) -> Checked<()> {
        self.work +=
            more + self.members + self.classes.len() + self.locals.len() + self.enclosures.len();
        if self.work > MAX_WORK || self.here() > MAX_OPS {
            return Err(node.fault(text!(
                "The program is too large.",
                "Das Programm ist zu groß."
            )));
        }
        Ok(())
    }

    pub fn emit(&mut self, op: Op) -> usize {
        self.program.ops.push(op);
        self.program.lines.push(self.line);
        self.program.ops.len() - 1
    }

    /// Takes back the code from `start` on.
    pub fn retract(&mut self, start: u32) {
        self.program.ops.truncate(start as usize);
        self.program.lines.truncate(start as usize);
    }

    /// Points a jump at the next op.
    pub fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Op::Jump(address) | Op::JumpIf(_, address) | Op::Try(address) =
            &mut self.program.ops[jump]
        {
            *address = here;
        }
    }

    pub fn constant(&mut self, of: Type, mut value: Value) -> Typed {
        if let Value::String(text) = &value {
            self.work += text.len();
            value = self
                .strings
                .entry(text.to_vec())
                .or_insert_with(|| value.clone())
                .clone();
        }
        self.program.constants.push(value.clone());
        self.emit(Op::Constant(self.program.constants.len() as u32 - 1));
        Typed {
            constant: (!matches!(value, Value::Null)).then_some(value),
            of,
        }
    }

    /// Replaces the code from `start` on by its value, if that is known.
    pub fn folded(&mut self, start: u32, of: Type, value: Option<Value>) -> Typed {
        let Some(value) = value else { return of.into() };
        self.retract(start);
        self.constant(of, value)
    }

    pub fn declare(&mut self, name: Node, typed: Typed, is_fixed: bool) -> Checked<u32> {
        self.spend(name, 0)?;
        if self.locals.iter().any(|local| local.name == name.text()) {
            return Err(name.fault(text!(
                "There is a variable `{}` here already.",
                "Hier gibt es schon eine Variable `{}`.",
                name.text()
            )));
        }
        Ok(self.bind(name.text(), typed, is_fixed))
    }

    /// A variable without a name serves the compiler.
    pub fn bind(&mut self, name: &str, typed: Typed, is_fixed: bool) -> u32 {
        let slot = self.locals.len() as u32;
        self.locals.push(Binding {
            name: name.into(),
            typed,
            storage: Storage::Local(slot),
            is_fixed,
            born: self.here(),
        });
        self.most_locals = self.most_locals.max(self.locals.len());
        slot
    }

    /// Stores the top of the stack in a variable, and drops it.
    pub fn put(&mut self, slot: u32) {
        self.emit(Op::Store(slot));
        self.emit(Op::Pop);
    }

    pub fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let outer = self.locals.len();
        let result = work(self)?;
        let here = self.here();
        let inner = self.locals.split_off(outer);
        let variable = |(local, slot): (Binding, u32)| Variable {
            name: local.name,
            of: local.typed.of,
            slot,
            life: local.born..here,
        };
        self.variables.extend(
            inner
                .into_iter()
                .zip(outer as u32..)
                .filter(|(local, _)| !local.name.is_empty())
                .map(variable),
        );
        Ok(result)
    }

    pub fn class_type(&self, name: &str) -> Option<Type> {
        self.classes
            .iter()
            .position(|class| class.name == name)
            .map(|index| Type::Class(index, name.into()))
    }

    /// `dimensions` are brackets that stand after the variable's name.
    pub fn resolve(&self, node: Node, dimensions: Option<Node>) -> Checked<Type> {
        let base = match node.kind() {
            "array_type" => self.resolve(node.part("element")?, node.child("dimensions"))?,
            _ => self.named_type(node)?,
        };
        let depth = dimensions.map_or(0, |dimensions| dimensions.text().matches('[').count());
        if depth > 32 {
            return Err(node.unsupported());
        }
        Ok((0..depth).fold(base, |element, _| element.array()))
    }

    fn named_type(&self, node: Node) -> Checked<Type> {
        let name = node
            .text()
            .split('<')
            .next()
            .unwrap_or_default()
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .trim();
        let number = NUMBERS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, number)| Type::Number(*number));
        let exception = EXCEPTIONS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(known, _)| Type::Exception(known));
        let others = [
            ("void", Type::Void),
            ("boolean", Type::Boolean),
            ("String", Type::String),
        ];
        let other = others
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, of)| of.clone());
        number
            .or(other)
            .or_else(|| self.class_type(name))
            .or(exception)
            .ok_or_else(|| {
                let known = NUMBERS
                    .iter()
                    .map(|(name, _)| *name)
                    .chain(["void", "boolean", "String"])
                    .chain(self.classes.iter().map(|class| &class.name[..]));
                node.fault(hint(
                    text!(
                        "The type `{name}` is unknown or not supported.",
                        "Der Typ `{name}` ist unbekannt oder wird nicht unterstützt."
                    ),
                    name,
                    known,
                ))
            })
    }

    /// Converts the value at `depth` on the stack, if the two types are held differently.
    pub fn convert(&mut self, from: &Type, to: &Type, depth: u8) {
        if let Some((from, to)) = from
            .number()
            .zip(to.number())
            .filter(|(from, to)| from != to)
            && !(to == Number::Int && from < to)
        {
            self.emit(Op::Convert(to, depth));
        }
    }

    /// Whether Java assigns it without a cast: by widening, or as a small constant that fits.
    pub fn fits(typed: &Typed, wanted: &Type) -> bool {
        let is_small = |of: &Type| of.number().filter(|number| *number <= Number::Int);
        let as_constant = is_small(&typed.of)
            .and(is_small(wanted))
            .zip(typed.constant.as_ref());
        typed.of.widens_to(wanted)
            || as_constant.is_some_and(|(to, value)| value.converted(to) == *value)
    }

    /// Compiles an expression or an array's `{…}` into a value of the type `wanted`.
    pub fn value(&mut self, node: Node<'a>, wanted: &Type) -> Checked<Typed> {
        if let ("array_initializer", Type::Array(element)) = (node.kind(), wanted) {
            let elements = node.children();
            for value in elements.iter() {
                self.value(*value, element)?;
            }
            self.emit(Op::Gather(elements.len() as u32));
            return Ok(wanted.clone().into());
        }
        let typed = self.expression(node)?;
        if !Self::fits(&typed, wanted) {
            let found = &typed.of;
            let words = text!(
                "Here `{wanted}` is needed, but this is `{}`.",
                "Hier wird `{wanted}` gebraucht, das ist aber `{}`.",
                typed.of
            );
            return Err(node.fault(match (found, wanted) {
                (Type::Number(_), Type::Number(_)) => words.join(
                    " ",
                    text!(
                        "Write `({wanted})` before it to cut it down.",
                        "Schreibe `({wanted})` davor, um es zu kürzen."
                    ),
                ),
                (_, Type::Boolean) if node.text().contains(" = ") => words.join(
                    " ",
                    text!(
                        "To compare, write `==`.",
                        "Zum Vergleichen schreibt man `==`."
                    ),
                ),
                _ => words,
            }));
        }
        self.convert(&typed.of, wanted, 0);
        let constant = typed.constant.map(|value| {
            wanted
                .number()
                .map_or(value.clone(), |to| value.converted(to))
        });
        Ok(Typed {
            of: wanted.clone(),
            constant,
        })
    }

    /// Puts the value on top of the stack into words, as `+` and `println` do.
    pub fn stringify(&mut self, node: Node, of: &Type) -> Checked<()> {
        let own_way = match of {
            Type::Void | Type::Namespace(_) => {
                return Err(node.fault(text!("This gives no value.", "Das liefert keinen Wert.")));
            }
            Type::Exception(_) => Some(Op::LoadField(2)),
            Type::Class(class, _) => {
                let is_to_string = |method: &&Method| {
                    method.name == "toString"
                        && method.has_this
                        && method.parameters.is_empty()
                        && method.result == Type::String
                };
                self.classes[*class]
                    .methods
                    .iter()
                    .find(is_to_string)
                    .map(|method| Op::Call(method.function))
            }
            _ => None,
        };
        if let Some(op) = own_way {
            self.emit(Op::Copy(1));
            self.constant(Type::Null, Value::Null);
            self.emit(Op::Binary(super::arithmetic::Operator::Equal));
            let is_null = self.emit(Op::JumpIf(true, 0));
            self.emit(op);
            self.land(is_null);
        }
        self.emit(Op::Stringify(wording(of), 0));
        Ok(())
    }
}

pub fn wording(of: &Type) -> Wording {
    match of {
        Type::Boolean => Wording::Boolean,
        Type::Number(Number::Char) => Wording::Char,
        _ => Wording::Plain,
    }
}
