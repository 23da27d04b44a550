//! Calls of methods and constructors, and the choice among overloads.

use super::code::{Op, Value};
use super::compiler::{Checked, Compiler, Method, hint};
use super::natives::{NATIVES, type_of};
use super::syntax::Node;
use super::types::{EXCEPTIONS, Number, Type};
use crate::text::text;

const MAX_ARGUMENTS: usize = 200;

/// The call of a native that has one signature.
pub fn native(owner: &str, name: &str) -> Op {
    let (index, found) = NATIVES
        .iter()
        .enumerate()
        .find(|(_, native)| (native.owner, native.name) == (owner, name))
        .expect("the native is in the table");
    Op::Native(
        index as u16,
        found.signature.find(':').unwrap_or(0) as u8 + u8::from(owner.is_empty()),
    )
}

/// One overload. [`Type::Void`] as a parameter takes anything, put into words.
#[derive(Clone)]
struct Candidate {
    parameters: Vec<Type>,
    result: Type,
    /// A native gets its number of arguments when it is emitted.
    op: Op,
    /// What stands before the dot is passed, too.
    takes_receiver: bool,
    is_variadic: bool,
}

impl Candidate {
    fn of_method(method: &Method) -> Self {
        let Method {
            parameters,
            result,
            has_this,
            function,
            ..
        } = method.clone();
        Self {
            parameters,
            result,
            op: Op::Call(function),
            takes_receiver: has_this,
            is_variadic: false,
        }
    }

    fn accepts(&self, arguments: &[Type]) -> bool {
        let count_fits = arguments.len() == self.parameters.len()
            || (self.is_variadic && arguments.len() > self.parameters.len());
        count_fits
            && arguments
                .iter()
                .zip(&self.parameters)
                .all(|(given, wanted)| *wanted == Type::Void || given.widens_to(wanted))
    }
}

fn listed(types: &[Type]) -> String {
    types
        .iter()
        .map(|of| {
            if *of == Type::Void {
                "…".into()
            } else {
                of.to_string()
            }
        })
        .collect::<Vec<_>>()
        .join(", ")
}

impl<'a> Compiler<'a> {
    fn methods(&self, class: usize, name: &str) -> Vec<Candidate> {
        self.classes[class]
            .methods
            .iter()
            .filter(|method| method.name == name)
            .map(Candidate::of_method)
            .collect()
    }

    /// The static methods of a library class.
    fn library(&self, class: &str, name: &str) -> Vec<Candidate> {
        self.classes
            .iter()
            .position(|known| known.name.strip_prefix('$') == Some(class))
            .map_or(Vec::new(), |class| self.methods(class, name))
    }

    /// Library methods whose first parameter is what stands before the dot.
    fn extensions(&self, class: &str, name: &str, receiver: &Type) -> Vec<Candidate> {
        let own = self
            .library(class, name)
            .into_iter()
            .filter(|candidate| candidate.parameters.first() == Some(receiver));
        own.map(|candidate| Candidate {
            parameters: candidate.parameters[1..].to_vec(),
            takes_receiver: true,
            ..candidate
        })
        .collect()
    }

    fn natives(&self, owner: &str, name: &str) -> Vec<Candidate> {
        let found = self
            .program
            .dialect
            .natives()
            .zip(0..)
            .filter(|(native, _)| (native.owner, native.name) == (owner, name));
        let candidate = |(native, index): (&super::natives::Native, u16)| {
            let (parameters, result) = native.signature.split_once(':').unwrap_or_default();
            Candidate {
                parameters: parameters
                    .trim_end_matches('*')
                    .chars()
                    .map(type_of)
                    .collect(),
                result: result.chars().next().map_or(Type::Void, type_of),
                op: Op::Native(index, 0),
                takes_receiver: owner.is_empty(),
                is_variadic: parameters.ends_with('*'),
            }
        };
        found.map(candidate).collect()
    }

    pub fn call(&mut self, node: Node<'a>) -> Checked<Type> {
        let start = self.here();
        let written = node.part("name")?;
        let arguments = node.part("arguments")?;
        let name = written.text();
        let owner = match node.child("object") {
            Some(object) => self.expression(object)?.of,
            None => {
                let class = if self.methods(self.class, name).is_empty() {
                    0
                } else {
                    self.class
                };
                if self
                    .methods(class, name)
                    .iter()
                    .any(|method| method.takes_receiver)
                {
                    self.load_this(written)?
                } else {
                    _ = self.constant(Type::Null, Value::Null)
                }
                Type::Class(class, "".into())
            }
        };
        let candidates = match (&owner, name) {
            (Type::Class(class, _), _) => self.methods(*class, name),
            (Type::Namespace("System.out"), "printf" | "format") => {
                self.retract(start);
                self.invoke(written, self.natives("String", "format"), arguments, false)?;
                self.emit(native("System.out", "print"));
                return Ok(Type::Void);
            }
            (Type::Namespace(space), _) => {
                self.retract(start);
                let library = self.library(if *space == "System" { "Arrays" } else { space }, name);
                [library, self.natives(space, name)].concat()
            }
            (Type::String, _) => [
                self.natives("", name),
                self.extensions("String", name, &owner),
            ]
            .concat(),
            (Type::Array(_), _) => self.extensions("Arrays", name, &owner),
            (Type::Exception(_), "getMessage" | "toString" | "printStackTrace") => {
                self.emit(Op::LoadField(if name == "getMessage" { 1 } else { 2 }));
                if name == "printStackTrace" {
                    self.emit(native("System.out", "println"));
                    return Ok(Type::Void);
                }
                return Ok(Type::String);
            }
            _ => Vec::new(),
        };
        if candidates.is_empty() {
            return Err(self.no_such_method(node, written, &owner));
        }
        self.invoke(
            written,
            candidates,
            arguments,
            !matches!(owner, Type::Namespace(_)),
        )
    }

    fn no_such_method(&self, node: Node, written: Node, owner: &Type) -> super::Fault {
        let name = written.text();
        let dialect = self.program.dialect;
        let names = |space: &str| {
            dialect
                .members(space)
                .into_iter()
                .map(|(name, _)| name)
                .collect::<Vec<_>>()
        };
        let known: Vec<&str> = match owner {
            Type::Class(class, _) => self.classes[*class]
                .methods
                .iter()
                .map(|method| &method.name[..])
                .collect(),
            Type::Namespace(space) => names(space),
            Type::String => names(""),
            _ => Vec::new(),
        };
        written.fault(match node.child("object") {
            None if let Some(object) = dialect
                .objects
                .iter()
                .find(|object| names(object).contains(&name)) =>
            {
                text!(
                    "There is no method `{name}`. Did you mean `{object}.{name}()`?",
                    "Es gibt keine Methode `{name}`. War `{object}.{name}()` gemeint?"
                )
            }
            None => hint(
                text!(
                    "There is no method `{name}`.",
                    "Es gibt keine Methode `{name}`."
                ),
                name,
                known,
            ),
            Some(object) => hint(
                text!(
                    "`{}` has no method `{name}`, or it is not supported.",
                    "`{}` hat keine Methode `{name}`, oder sie wird nicht unterstützt.",
                    object.text()
                ),
                name,
                known,
            ),
        })
    }

    /// Compiles the arguments and calls the overload that fits them best.
    fn invoke(
        &mut self,
        written: Node<'a>,
        candidates: Vec<Candidate>,
        arguments: Node<'a>,
        has_receiver: bool,
    ) -> Checked<Type> {
        let nodes = arguments.children();
        let mut given = Vec::new();
        if nodes.len() > MAX_ARGUMENTS {
            return Err(arguments.unsupported());
        }
        for (index, argument) in nodes.iter().enumerate() {
            let mut of = self.expression(*argument)?.of;
            // Where no overload wants the value itself, it is put into words while it is on top.
            let wants_it = |candidate: &Candidate| match candidate.parameters.get(index) {
                Some(Type::Void) => false,
                Some(wanted) => of.widens_to(wanted),
                None => {
                    candidate.is_variadic
                        && of.number().is_some_and(|number| number != Number::Char)
                }
            };
            let wants_words = |candidate: &Candidate| {
                candidate
                    .parameters
                    .get(index)
                    .map_or(candidate.is_variadic, |wanted| *wanted == Type::Void)
            };
            if !candidates.iter().any(wants_it) && candidates.iter().any(wants_words) {
                self.stringify(*argument, &of)?;
                of = Type::String;
            }
            given.push(of);
        }
        let fitting: Vec<_> = candidates
            .iter()
            .filter(|candidate| candidate.accepts(&given))
            .collect();
        let Some(best) = fitting.iter().find(|best| {
            fitting
                .iter()
                .all(|other| other.parameters == best.parameters || other.accepts(&best.parameters))
        }) else {
            let name = written.text();
            let given = listed(&given);
            let wanted = candidates
                .iter()
                .map(|candidate| format!("({})", listed(&candidate.parameters)))
                .collect::<Vec<_>>()
                .join(" / ");
            return Err(written.fault(match fitting.len() {
                0 => text!(
                    "`{name}` takes {wanted}, but gets ({given}).",
                    "`{name}` braucht {wanted}, bekommt aber ({given})."
                ),
                _ => text!(
                    "It is unclear which `{name}` is meant for ({given}).",
                    "Es ist unklar, welches `{name}` für ({given}) gemeint ist."
                ),
            }));
        };
        for (index, (from, to)) in given.iter().zip(&best.parameters).enumerate() {
            self.convert(from, to, (given.len() - 1 - index) as u8);
        }
        let statement_line = std::mem::replace(&mut self.line, written.line());
        self.emit(match best.op {
            Op::Native(index, _) => {
                Op::Native(index, given.len() as u8 + u8::from(best.takes_receiver))
            }
            call => call,
        });
        self.line = statement_line;
        if has_receiver && !best.takes_receiver {
            self.emit(Op::DropUnder);
        }
        Ok(best.result.clone())
    }

    pub fn new_object(&mut self, node: Node<'a>) -> Checked<Type> {
        if let Some(body) = node.of_kind("class_body") {
            return Err(body.unsupported());
        }
        let written = node.part("type")?;
        let arguments = node.part("arguments")?;
        let of = self.resolve(written, None)?;
        match &of {
            Type::String if arguments.children().is_empty() => {
                _ = self.constant(Type::String, "".into())
            }
            Type::String => {
                _ = self.invoke(
                    written,
                    [
                        self.natives("String", "$new"),
                        self.library("String", "valueOf"),
                    ]
                    .concat(),
                    arguments,
                    false,
                )?
            }
            Type::Exception(name) => {
                match arguments.children()[..] {
                    [] => self.constant(Type::Null, Value::Null),
                    [message] => self.value(message, &Type::String)?,
                    _ => return Err(arguments.unsupported()),
                };
                self.emit(Op::NewException(
                    EXCEPTIONS
                        .iter()
                        .position(|(known, _)| known == name)
                        .unwrap_or(0) as u8,
                ));
            }
            Type::Class(class @ 1.., _) => {
                let fields = self.program.members[*class].clone();
                for field in fields.iter() {
                    self.constant(field.of.clone(), field.of.zero());
                }
                for op in [
                    Op::Gather(fields.len() as u32),
                    Op::Copy(1),
                    Op::Call(self.classes[*class].initialiser),
                    Op::Pop,
                ] {
                    self.emit(op);
                }
                let constructors = self.methods(*class, "new");
                if !constructors.is_empty() || !arguments.children().is_empty() {
                    self.emit(Op::Copy(1));
                    self.invoke(written, constructors, arguments, true)?;
                    self.emit(Op::Pop);
                }
            }
            _ => return Err(node.unsupported()),
        }
        Ok(of)
    }

    /// `this(…)` or `super()` at the start of a constructor.
    pub fn other_constructor(&mut self, node: Node<'a>) -> Checked<()> {
        let written = node.part("constructor")?;
        let arguments = node.part("arguments")?;
        if written.kind() == "super" {
            return if arguments.children().is_empty() {
                Ok(())
            } else {
                Err(written.unsupported())
            };
        }
        if self.has_this {
            self.load_this(written)?
        } else {
            _ = self.constant(Type::Null, Value::Null)
        }
        self.invoke(written, self.methods(self.class, "new"), arguments, true)?;
        self.emit(Op::Pop);
        Ok(())
    }
}
