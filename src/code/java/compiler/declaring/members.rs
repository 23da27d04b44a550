//! Declares the fields and methods of a class.

use super::model::{
    Access, Body, CONSTRUCTOR, ClassKind, Constant, Field, Finality, Method, Storage,
};
use super::types::{TEXT, Type, Typed};
use super::{Checked, Declarer};
use crate::code::java::bytecode::{ClassId, Variable};
use crate::code::java::syntax::Node;
use crate::text::text;

const MAX_OVERLOADS: usize = 64;
pub const MAX_ARGUMENTS: usize = 200;

pub struct Parameter<'a> {
    pub name: Node<'a>,
    pub of: Type,
    pub is_variadic: bool,
    pub is_final: bool,
}

pub fn is_field(node: &Node) -> bool {
    matches!(
        node.kind(),
        "field_declaration" | "local_variable_declaration" | "constant_declaration"
    )
}

pub fn is_method(node: &Node) -> bool {
    matches!(
        node.kind(),
        "method_declaration" | "constructor_declaration" | "compact_constructor_declaration"
    )
}

impl<'a> Declarer<'_, 'a> {
    pub fn declare_members(&mut self, class: ClassId) -> Checked<()> {
        if std::mem::replace(&mut self.symbols.class_mut(class).is_declared, true) {
            return Ok(());
        }
        for ancestor in self.symbols.ancestors(class) {
            self.declare_members(ancestor)?;
        }
        let inherited = self.symbols.superclass(class).map_or(Vec::new(), |parent| {
            self.symbols.class(parent).slots.clone()
        });
        self.work.add(inherited.len());
        self.symbols.class_mut(class).slots = inherited;
        if self.symbols.class(class).is_inner {
            self.symbols.class_mut(class).outer_slot =
                Some(self.symbols.add_slot(class, "", &Type::Null));
        }
        self.inside(class).declare_own_members(class)
    }

    fn declare_own_members(&mut self, class: ClassId) -> Checked<()> {
        self.declare_components(class)?;
        for member in self.symbols.class(class).members.clone() {
            match member.kind() {
                "enum_constant" => self.add_field(
                    member.part("name")?,
                    Type::raw(class),
                    true,
                    Access::Public,
                    Finality::Fixed,
                    None,
                )?,
                "compact_constructor_declaration" => {}
                _ if is_field(&member) => self.declare_fields(member)?,
                _ if is_method(&member) => self.declare_method(member)?,
                _ => {}
            }
        }
        self.declare_implied(class)
    }

    /// Unless the class has a field of that name.
    pub fn add_capture(&mut self, class: ClassId, name: &'a str, typed: Typed, finality: Finality) {
        if self.symbols.find_field(self.class, class, name).is_none() {
            let storage = Storage::Field(self.symbols.add_slot(class, name, &typed.of));
            self.symbols.class_mut(class).fields.push(Field {
                name,
                of: typed.of,
                storage,
                access: Access::Private,
                finality,
                constant: Constant::Known(typed.constant),
            });
        }
    }

    fn add_field(
        &mut self,
        name: Node<'a>,
        of: Type,
        is_static: bool,
        access: Access,
        finality: Finality,
        value: Option<Node<'a>>,
    ) -> Checked<()> {
        let class = self.class;
        self.spend(name, self.symbols.class(class).slots.len())?;
        if self
            .symbols
            .class(class)
            .fields
            .iter()
            .any(|field| field.name == name.text())
        {
            return Err(name.fault(text!(
                "There is a field `{}` already.",
                "Es gibt schon ein Feld `{}`.",
                name.text()
            )));
        }
        let storage = if is_static {
            let is_shown = !self.symbols.is_library(class) && of != Type::raw(class);
            self.symbols.globals.push(Variable {
                name: if is_shown {
                    name.text().into()
                } else {
                    String::new()
                },
                of: of.primitive(),
            });
            Storage::Global(self.symbols.globals.len() as u32 - 1, class)
        } else {
            Storage::Field(self.symbols.add_slot(class, name.text(), &of))
        };
        let may_be_constant =
            finality == Finality::Fixed && (of == TEXT || of.primitive().is_some());
        let constant = value
            .filter(|_| may_be_constant)
            .map_or(Constant::Known(None), Constant::Unasked);
        self.symbols.class_mut(class).fields.push(Field {
            name: name.text(),
            of,
            storage,
            access,
            finality,
            constant,
        });
        Ok(())
    }

    fn access_of(&self, member: Node) -> Access {
        match () {
            () if member.has_modifier("private") => Access::Private,
            () if member.has_modifier("public") || self.symbols.is_interface(self.class) => {
                Access::Public
            }
            () if member.has_modifier("protected") => Access::Protected,
            () => Access::Package,
        }
    }

    fn declare_fields(&mut self, node: Node<'a>) -> Checked<()> {
        let is_final = node.has_modifier("final") || node.kind() == "constant_declaration";
        for declarator in node.parts("declarator") {
            let of = self.resolve(node.part("type")?, declarator.child("dimensions"))?;
            let value = declarator.child("value");
            let finality = match (is_final, value) {
                (false, _) => Finality::Variable,
                (true, None) => Finality::Blank,
                (true, Some(_)) => Finality::Fixed,
            };
            self.add_field(
                declarator.part("name")?,
                of,
                self.symbols.is_static(node),
                self.access_of(node),
                finality,
                value,
            )?;
        }
        Ok(())
    }

    pub fn parameters(&mut self, owner: Node<'a>) -> Checked<Vec<Parameter<'a>>> {
        let list = owner.part("parameters")?;
        if list.children().len() > MAX_ARGUMENTS {
            return Err(list.unsupported());
        }
        let parameter = |node: Node<'a>| {
            let is_final = node.has_modifier("final");
            let Some(declarator) = node.of_kind("variable_declarator") else {
                return Ok(Parameter {
                    name: node.part("name")?,
                    of: self.resolve(node.part("type")?, node.child("dimensions"))?,
                    is_variadic: false,
                    is_final,
                });
            };
            let element = node
                .children()
                .into_iter()
                .find(|child| child.kind() != "modifiers")
                .unwrap_or(node);
            Ok(Parameter {
                name: declarator.part("name")?,
                of: self.resolve(element, None)?.array(),
                is_variadic: true,
                is_final,
            })
        };
        list.children().into_iter().map(parameter).collect()
    }

    fn declare_method(&mut self, node: Node<'a>) -> Checked<()> {
        let owner = self.class;
        let written = node.part("name")?;
        let variables = self.declare_variables(node)?;
        self.scope.variables = variables.clone();
        self.bound_variables(node, &variables)?;
        let (name, result) = match node.child("type") {
            Some(result) => (
                written.text(),
                self.resolve(result, node.child("dimensions"))?,
            ),
            None if written.text() == self.symbols.class(owner).name => (CONSTRUCTOR, Type::Void),
            None => {
                return Err(written.fault(text!(
                    "A method needs a result type before its name, such as `void`.",
                    "Eine Methode braucht vor dem Namen einen Ergebnistyp, etwa `void`."
                )));
            }
        };
        let parameters = self.parameters(node)?;
        let throws = node
            .of_kind("throws")
            .map_or(Vec::new(), |list| list.children());
        let body = match node.child("body") {
            Some(body) => Body::Written(body),
            None if self.symbols.is_library(owner) && node.has_modifier("native") => Body::Native,
            None if node.has_modifier("abstract") || self.symbols.is_interface(owner) => {
                Body::Abstract
            }
            None => {
                return Err(written.fault(text!(
                    "This method has no body in `{{ }}`. Is the `;` after it one too many?",
                    "Dieser Methode fehlt der Rumpf in `{{ }}`. Ist das `;` dahinter zu viel?"
                )));
            }
        };
        let method = Method {
            name,
            owner,
            node: Some(node),
            variables,
            is_variadic: parameters.last().is_some_and(|last| last.is_variadic),
            parameters: parameters
                .into_iter()
                .map(|parameter| parameter.of)
                .collect(),
            result,
            // An exception that is unknown here is never thrown.
            throws: throws
                .into_iter()
                .filter_map(|written| self.resolve(written, None).ok())
                .collect(),
            is_static: node.has_modifier("static"),
            access: self.access_of(node),
            body,
            function: None,
        };
        self.scope.variables.clear();
        let overloads = self.symbols.own_methods(owner, name).count();
        self.spend(written, 0)?;
        match () {
            () if self.symbols.has_signature(&method) => Err(written.fault(text!(
                "There is a method `{}` with these parameters already.",
                "Es gibt schon eine Methode `{}` mit diesen Parametern.",
                written.text()
            ))),
            () if overloads >= MAX_OVERLOADS => Err(written.fault(text!(
                "More than {MAX_OVERLOADS} methods have this name.",
                "Mehr als {MAX_OVERLOADS} Methoden haben diesen Namen."
            ))),
            () => {
                self.symbols.add_method(method);
                Ok(())
            }
        }
    }

    fn components(&mut self, class: ClassId) -> Checked<Vec<Parameter<'a>>> {
        let record = self
            .symbols
            .class(class)
            .node
            .filter(|_| self.symbols.class(class).kind == ClassKind::Record);
        record.map_or(Ok(Vec::new()), |record| self.parameters(record))
    }

    fn declare_components(&mut self, class: ClassId) -> Checked<()> {
        self.components(class)?
            .into_iter()
            .try_for_each(|component| {
                self.add_field(
                    component.name,
                    component.of,
                    false,
                    Access::Private,
                    Finality::Blank,
                    None,
                )
            })
    }

    /// The methods that Java adds unless they are written.
    fn declare_implied(&mut self, class: ClassId) -> Checked<()> {
        let mut implied = Vec::new();
        let kind = self.symbols.class(class).kind;
        let has_constructor = self
            .symbols
            .own_methods(class, CONSTRUCTOR)
            .next()
            .is_some();
        if kind == ClassKind::Record {
            let components = self.components(class)?;
            let compact = self
                .symbols
                .class(class)
                .members
                .iter()
                .find(|member| member.kind() == "compact_constructor_declaration");
            implied.push(Method {
                parameters: components
                    .iter()
                    .map(|component| component.of.clone())
                    .collect(),
                is_variadic: components.last().is_some_and(|last| last.is_variadic),
                ..Method::implied(
                    CONSTRUCTOR,
                    class,
                    Body::Canonical(compact.and_then(|compact| compact.child("body"))),
                )
            });
            for (component, slot) in components.into_iter().zip(0..) {
                implied.push(Method {
                    result: component.of,
                    ..Method::implied(component.name.text(), class, Body::Getter(slot))
                });
            }
        } else if class == self.unit.program_class
            || (!has_constructor && matches!(kind, ClassKind::Class | ClassKind::Enum))
        {
            implied.push(Method::implied(CONSTRUCTOR, class, Body::Default));
        }
        if kind == ClassKind::Enum {
            implied.push(Method {
                is_static: true,
                result: Type::raw(class).array(),
                ..Method::implied("values", class, Body::EnumValues)
            });
            implied.push(Method {
                is_static: true,
                parameters: vec![TEXT],
                result: Type::raw(class),
                ..Method::implied("valueOf", class, Body::EnumValueOf)
            });
        }
        for method in implied {
            if !self.symbols.has_signature(&method) {
                self.symbols.add_method(method);
            }
        }
        Ok(())
    }
}
