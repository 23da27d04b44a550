//! Literals, names, fields, elements and assignment. Every expression leaves exactly one value on
//! the stack.

use super::code::{Op, Value};
use super::compiler::{Binding, Checked, Compiler, Storage, Typed, hint};
use super::natives::type_of;
use super::syntax::Node;
use super::types::{CHAR, EXCEPTIONS, INT, Type};
use crate::text::text;

/// What a name, a field or an element refers to.
pub enum Referent {
    /// Its object, or array and index, are on the stack.
    Variable(Binding),
    /// It is on the stack, and cannot be assigned to.
    Value(Typed),
}

fn unescaped(literal: &str) -> Option<Vec<u16>> {
    let mut units = Vec::new();
    let mut rest = literal.get(1..literal.len() - 1)?;
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let octal = after
            .bytes()
            .take(3)
            .take_while(|digit| (b'0'..=b'7').contains(digit))
            .count();
        let (unit, length) = match after.chars().next()? {
            'u' => (u16::from_str_radix(after.get(1..5)?, 16).ok()?, 5),
            '0'..='7' => (u16::from_str_radix(&after[..octal], 8).ok()?, octal),
            letter => (
                b"\n\t\r\x08\x0c \\'\""["ntrbfs\\'\"".find(letter)?].into(),
                1,
            ),
        };
        units.push(unit);
        rest = &after[length..];
    }
    units.extend(rest.encode_utf16());
    (!literal.contains('\n')).then_some(units)
}

/// `negated` lets the most negative number be written.
pub fn literal(node: Node, negated: bool) -> Option<(Type, Value)> {
    let digits = node.text().replace('_', "").to_lowercase();
    let whole = |radix: u32, prefix: usize| {
        let number = u64::from_str_radix(digits[prefix..].trim_end_matches('l'), radix).ok()?;
        let bits = if digits.ends_with('l') { 64 } else { 32 };
        let most = if radix == 10 {
            (1 << (bits - 1)) - u64::from(!negated)
        } else {
            u64::MAX >> (64 - bits)
        };
        (number <= most).then_some(if bits == 64 {
            (type_of('J'), Value::Long(number as i64))
        } else {
            (INT, Value::Int(number as i32))
        })
    };
    match node.kind() {
        "decimal_integer_literal" => whole(10, 0),
        "hex_integer_literal" => whole(16, 2),
        "binary_integer_literal" => whole(2, 2),
        "octal_integer_literal" => whole(8, 1),
        "decimal_floating_point_literal" => match digits.strip_suffix('f') {
            Some(digits) => Some((type_of('F'), Value::Float(digits.parse().ok()?))),
            None => Some((
                type_of('D'),
                Value::Double(digits.trim_end_matches('d').parse().ok()?),
            )),
        },
        "character_literal" => unescaped(node.text())
            .filter(|units| units.len() == 1)
            .map(|units| (CHAR, Value::Int(units[0].into()))),
        "string_literal" => Some((Type::String, Value::String(unescaped(node.text())?.into()))),
        "true" | "false" => Some((Type::Boolean, (node.kind() == "true").into())),
        "null_literal" => Some((Type::Null, Value::Null)),
        _ => None,
    }
}

impl<'a> Compiler<'a> {
    pub fn expression(&mut self, node: Node<'a>) -> Checked<Typed> {
        self.spend(node, 0)?;
        match node.kind() {
            "parenthesized_expression" => self.expression(node.first()?),
            "identifier" | "field_access" | "array_access" | "this" => {
                let start = self.here();
                Ok(match self.referent(node)? {
                    Referent::Value(typed) => typed,
                    Referent::Variable(Binding { typed, storage, .. }) => {
                        self.load(storage);
                        self.folded(start, typed.of, typed.constant)
                    }
                })
            }
            "assignment_expression" | "update_expression" => self.assignment(node),
            "binary_expression" => self.binary(node),
            "unary_expression" => self.unary(node),
            "cast_expression" => self.cast(node),
            "ternary_expression" => self.choice(node),
            "instanceof_expression" => {
                let class = self.resolve(node.part("right")?, None)?;
                let index = EXCEPTIONS
                    .iter()
                    .position(|(name, _)| {
                        class == Type::Exception(name) && node.child("name").is_none()
                    })
                    .ok_or_else(|| node.unsupported())?;
                self.value(node.part("left")?, &Type::Exception("Throwable"))?;
                self.emit(Op::IsA(index as u8));
                Ok(Type::Boolean.into())
            }
            "method_invocation" => self.call(node).map(Typed::from),
            "object_creation_expression" => self.new_object(node).map(Typed::from),
            "array_creation_expression" => self.new_array(node),
            kind => match literal(node, false) {
                Some((of, value)) => Ok(self.constant(of, value)),
                None if kind.ends_with("integer_literal") => Err(node.fault(text!(
                    "This number is too large. A long ends in L.",
                    "Diese Zahl ist zu groß. Ein long endet auf L."
                ))),
                None if kind == "character_literal" => Err(node.fault(text!(
                    "Single quotes hold one character. A text needs double quotes.",
                    "In einfachen Anführungszeichen steht ein Zeichen. Ein Text braucht doppelte."
                ))),
                None => Err(node.unsupported()),
            },
        }
    }

    fn load(&mut self, storage: Storage) {
        self.emit(match storage {
            Storage::Local(slot) => Op::Load(slot),
            Storage::Global(slot) => Op::LoadGlobal(slot),
            Storage::Field(slot) => Op::LoadField(slot),
            Storage::Element => Op::LoadElement,
        });
    }

    pub fn store(&mut self, storage: Storage) {
        self.emit(match storage {
            Storage::Local(slot) => Op::Store(slot),
            Storage::Global(slot) => Op::StoreGlobal(slot),
            Storage::Field(slot) => Op::StoreField(slot),
            Storage::Element => Op::StoreElement,
        });
    }

    fn referent(&mut self, node: Node<'a>) -> Checked<Referent> {
        match node.kind() {
            "parenthesized_expression" => self.referent(node.first()?),
            "identifier" | "this" => self.name(node),
            "field_access" => self.field(node),
            "array_access" => {
                let array = node.part("array")?;
                let Type::Array(element) = self.expression(array)?.of else {
                    return Err(array.fault(text!(
                        "Only an array can be followed by `[ ]`.",
                        "Nur hinter einem Array kann `[ ]` stehen."
                    )));
                };
                self.value(node.part("index")?, &INT)?;
                Ok(Referent::Variable(Binding {
                    name: String::new(),
                    typed: Type::clone(&element).into(),
                    storage: Storage::Element,
                    is_fixed: false,
                    born: 0,
                }))
            }
            _ => self.expression(node).map(Referent::Value),
        }
    }

    /// Something that only has members. A null stands in for it on the stack.
    fn placeholder(&mut self, of: Type) -> Checked<Referent> {
        Ok(Referent::Value(self.constant(of, Value::Null)))
    }

    fn name(&mut self, node: Node<'a>) -> Checked<Referent> {
        let name = node.text();
        let visible = || {
            self.locals
                .iter()
                .rev()
                .chain(&self.classes[self.class].fields)
                .chain(&self.classes[0].fields)
        };
        if let Some(binding) = visible().find(|binding| binding.name == name).cloned() {
            if matches!(binding.storage, Storage::Field(_)) {
                self.load_this(node)?;
            }
            return Ok(Referent::Variable(binding));
        }
        let namespace = self
            .program
            .dialect
            .namespaces()
            .find(|known| *known == name)
            .map(Type::Namespace);
        let program =
            (name == "this").then(|| Type::Class(0, self.classes[0].name.as_str().into()));
        match program.or_else(|| self.class_type(name)).or(namespace) {
            Some(of) => self.placeholder(of),
            None => {
                let words = text!(
                    "`{name}` is unknown: no such variable has been declared.",
                    "`{name}` ist unbekannt: So eine Variable wurde nicht deklariert."
                );
                Err(node.fault(hint(
                    words,
                    name,
                    visible()
                        .map(|binding| &binding.name[..])
                        .chain(
                            self.program
                                .dialect
                                .namespaces()
                                .map(|name| -> &str { name }),
                        )
                        .chain(["true", "false"]),
                )))
            }
        }
    }

    pub fn load_this(&mut self, node: Node) -> Checked<()> {
        self.emit(Op::Load(0));
        let words = || {
            text!(
                "`{}` belongs to an object, and a static method has none.",
                "`{}` gehört zu einem Objekt, und eine statische Methode hat keines.",
                node.text()
            )
        };
        if self.has_this {
            Ok(())
        } else {
            Err(node.fault(words()))
        }
    }

    fn field(&mut self, node: Node<'a>) -> Checked<Referent> {
        let start = self.here();
        let field = node.part("field")?;
        if let Some(known) = node
            .text()
            .strip_prefix("java.lang.")
            .or(node.text().strip_prefix("java.util."))
            .and_then(|name| {
                self.program
                    .dialect
                    .namespaces()
                    .find(|known| *known == name)
            })
        {
            return self.placeholder(Type::Namespace(known));
        }
        let owner = self.expression(node.part("object")?)?.of;
        let name = field.text();
        let mut known = Vec::new();
        match &owner {
            Type::Array(_) if name == "length" => {
                self.emit(Op::Length);
                return Ok(Referent::Value(INT.into()));
            }
            Type::Array(_) => known.push(("length", false)),
            Type::Class(class, _) => {
                if let Some(binding) = self.classes[*class]
                    .fields
                    .iter()
                    .find(|binding| binding.name == name)
                    .cloned()
                {
                    if matches!(binding.storage, Storage::Global(_)) {
                        self.emit(Op::Pop);
                    }
                    return Ok(Referent::Variable(binding));
                }
                if let Some(inherited) = self
                    .program
                    .dialect
                    .objects
                    .iter()
                    .find(|known| *class == 0 && **known == name)
                {
                    self.retract(start);
                    return self.placeholder(Type::Namespace(inherited));
                }
                known.extend(
                    self.classes[*class]
                        .fields
                        .iter()
                        .map(|field| (&field.name[..], false)),
                );
                known.extend(
                    self.classes[*class]
                        .methods
                        .iter()
                        .map(|method| (&method.name[..], true)),
                );
            }
            Type::Namespace("System") if matches!(name, "out" | "err") => {
                return Ok(Referent::Value(Type::Namespace("System.out").into()));
            }
            Type::Namespace(space) => {
                if let Some((.., letter, value)) = self
                    .program
                    .dialect
                    .all_constants()
                    .find(|constant| (constant.0, constant.1) == (*space, name))
                {
                    return Ok(Referent::Value(self.folded(
                        start,
                        type_of(*letter),
                        Some(value.clone()),
                    )));
                }
                known = self.program.dialect.members(space);
            }
            Type::String => known = self.program.dialect.members(""),
            _ => {}
        }
        Err(field.fault(if known.contains(&(name, true)) {
            text!(
                "`{name}` is a method, so it needs brackets: `{name}()`.",
                "`{name}` ist eine Methode und braucht Klammern: `{name}()`."
            )
        } else {
            hint(
                text!("`{owner}` has no `{name}`.", "`{owner}` hat kein `{name}`."),
                name,
                known.into_iter().map(|(name, _)| name),
            )
        }))
    }

    /// `=`, `+=` and its like, `++` and `--`.
    fn assignment(&mut self, node: Node<'a>) -> Checked<Typed> {
        let target = node.first()?;
        let right = node.child("right");
        let Referent::Variable(Binding {
            typed: Typed { of, .. },
            storage,
            is_fixed: false,
            ..
        }) = self.referent(target)?
        else {
            return Err(target.fault(text!(
                "`{}` cannot be changed: it is final, or no variable.",
                "`{}` lässt sich nicht ändern: Es ist final oder keine Variable.",
                target.text()
            )));
        };
        let is_prefix = node.text().starts_with("++") || node.text().starts_with("--");
        let symbol = match node.child("operator") {
            Some(operator) => operator.text().trim_end_matches('='),
            None if is_prefix => &node.text()[..1],
            None => &node.text()[node.text().len() - 1..],
        };
        if let ("", Some(right)) = (symbol, right) {
            self.value(right, &of)?;
            self.store(storage);
            return Ok(of.into());
        }
        let held = match storage {
            Storage::Local(_) | Storage::Global(_) => 0,
            Storage::Field(_) => 1,
            Storage::Element => 2,
        };
        self.emit(Op::Copy(held));
        self.load(storage);
        let gives_old_value = right.is_none() && !is_prefix;
        if gives_old_value {
            self.emit(Op::Tuck(held));
        }
        let operand = match right {
            Some(right) => self.expression(right)?,
            None => self.constant(INT, Value::Int(1)),
        };
        let result = self.operate(node, symbol, of.clone().into(), operand)?.of;
        if (result != of && result.number().zip(of.number()).is_none())
            || (right.is_none() && of.number().is_none())
        {
            return Err(node.fault(text!(
                "The result does not fit a variable of type `{of}`.",
                "Das Ergebnis passt nicht in eine Variable vom Typ `{of}`."
            )));
        }
        self.convert(&result, &of, 0);
        self.store(storage);
        if gives_old_value {
            self.emit(Op::Pop);
        }
        Ok(of.into())
    }

    fn new_array(&mut self, node: Node<'a>) -> Checked<Typed> {
        let (sized, open): (Vec<_>, Vec<_>) = node
            .parts("dimensions")
            .into_iter()
            .partition(|part| part.kind() == "dimensions_expr");
        let innermost = self.resolve(node.part("type")?, open.first().copied())?;
        if let Some(values) = node.child("value") {
            return self.value(values, &innermost);
        }
        let dimensions = u8::try_from(sized.len()).map_err(|_| node.unsupported())?;
        for length in sized.iter() {
            self.value(length.first()?, &INT)?;
        }
        self.constant(innermost.clone(), innermost.zero());
        self.emit(Op::NewArray(dimensions));
        Ok(sized
            .iter()
            .fold(innermost, |element, _| element.array())
            .into())
    }
}
