//! Classes, fields and methods, and the code that starts a program.

use super::code::{Function, Op, Program, Value, Variable};
use super::compiler::{Binding, Checked, Class, Compiler, Method, Storage};
use super::syntax::{File, Node};
use super::types::Type;
use super::{Dialect, Fault};
use crate::text::text;

const MAX_OVERLOADS: usize = 64;

macro_rules! library {
    ($name:literal) => {
        include_str!(concat!("../../../assets/java/library/", $name, ".java"))
    };
}

/// The parts of the library that a program has a word for. A class named `$Name` adds to the
/// namespace `Name`.
fn library_for(source: &str, dialect: &Dialect) -> String {
    let for_each_type = |template: &str| {
        let methods = template
            .split_once('{')
            .map_or("", |(_, rest)| rest.trim_end().trim_end_matches('}'));
        let copies = ["int", "long", "double", "char", "boolean", "String"].map(|of| {
            methods
                .replace("T[", &format!("{of}["))
                .replace("T ", &format!("{of} "))
        });
        format!("class $Arrays {{{}}}{}", copies.concat(), library!("Order"))
    };
    let methods = dialect
        .library
        .iter()
        .filter(|method| source.contains(method.name));
    let methods: String = methods.map(|method| method.source).collect();
    let is_mentioned = |word: &&str| source.contains(word) || methods.contains(word);
    let parts: [(&[&str], String); 6] = [
        (&["currentThread"], library!("Thread").into()),
        (&["Point"], library!("Point").into()),
        (&["Random"], library!("Random").into()),
        (&["StringBuilder"], library!("StringBuilder").into()),
        (
            &["Arrays", "arraycopy", "clone"],
            for_each_type(library!("Arrays")),
        ),
        (
            &["toCharArray", "split", "join", "new String", "valueOf"],
            library!("Strings").into(),
        ),
    ];
    parts
        .into_iter()
        .filter(|(words, _)| words.iter().any(is_mentioned))
        .map(|(_, text)| text)
        .chain([methods.clone()])
        .collect()
}

/// A class and what is written in it. The program's own class also gets all that stands outside any
/// class.
struct Body<'a> {
    name: &'a str,
    members: Vec<Node<'a>>,
}

fn is_field(node: &Node) -> bool {
    matches!(
        node.kind(),
        "field_declaration" | "local_variable_declaration"
    )
}

fn is_method(node: &Node) -> bool {
    matches!(
        node.kind(),
        "method_declaration" | "constructor_declaration"
    )
}

fn is_named(node: &Node, names: &[&str]) -> bool {
    node.kind() == "method_declaration"
        && node
            .child("name")
            .is_some_and(|name| names.contains(&name.text()))
}

fn gather<'a>(
    nodes: Vec<Node<'a>>,
    owner: usize,
    bodies: &mut Vec<Body<'a>>,
    dialect: &Dialect,
) -> Checked<()> {
    for node in nodes {
        match node.kind() {
            "package_declaration" | "import_declaration" => {}
            // `main` only starts the original app.
            _ if is_named(&node, &["main"]) && node.has_modifier("static") => {}
            "class_declaration" => {
                let name = node.part("name")?.text();
                let members = node.part("body")?.children();
                let is_program = bodies[0].name.is_empty()
                    && members
                        .iter()
                        .any(|member| is_named(member, dialect.entries));
                let beyond = ["type_parameters", "interfaces", "superclass"]
                    .into_iter()
                    .filter_map(|part| node.child(part));
                if let Some(part) = beyond
                    .into_iter()
                    .find(|part| !part.text().contains(dialect.base_class))
                {
                    return Err(part.unsupported());
                }
                if is_program {
                    bodies[0].name = name;
                    gather(members, 0, bodies, dialect)?;
                } else if node.line() != 0 || bodies.iter().all(|body| body.name != name) {
                    bodies.push(Body {
                        name,
                        members: Vec::new(),
                    });
                    gather(members, bodies.len() - 1, bodies, dialect)?;
                }
            }
            _ => bodies[owner].members.push(node),
        }
    }
    Ok(())
}

pub fn compile(source: &str, dialect: &'static Dialect) -> Checked<Program> {
    let files = [
        File::parse(source, false)?,
        File::parse(&library_for(source, dialect), true)?,
    ];
    let mut bodies = vec![Body {
        name: "",
        members: Vec::new(),
    }];
    for file in files.iter() {
        gather(file.root().children(), 0, &mut bodies, dialect)?;
    }

    let mut compiler = Compiler::default();
    compiler.program.dialect = dialect;
    compiler.classes = bodies
        .iter()
        .map(|body| Class {
            name: body.name.into(),
            ..Class::default()
        })
        .collect();
    compiler.new_function("");
    let mut methods = Vec::new();
    for (class, body) in bodies.iter().enumerate() {
        compiler.classes[class].initialiser = compiler.new_function(body.name);
        compiler.program.members.push(Vec::new());
        body.members
            .iter()
            .filter(|member| is_field(member))
            .try_for_each(|field| compiler.declare_field(class, *field))?;
        for node in body.members.iter().filter(|member| is_method(member)) {
            methods.push((class, *node, compiler.declare_method(class, *node)?));
        }
    }
    compiler.start(&bodies)?;
    for (class, body) in bodies.iter().enumerate().skip(1) {
        compiler.function(
            compiler.classes[class].initialiser,
            class,
            true,
            None,
            |compiler| compiler.initialise(body, false),
        )?;
    }
    for (class, node, method) in methods {
        compiler.method(class, node, method)?;
    }
    Ok(compiler.program)
}

impl<'a> Compiler<'a> {
    fn new_function(&mut self, name: &str) -> u32 {
        self.program.functions.push(Function {
            name: name.into(),
            ..Function::default()
        });
        self.program.functions.len() as u32 - 1
    }

    fn declare_field(&mut self, class: usize, node: Node<'a>) -> Checked<()> {
        let is_global = class == 0 || node.has_modifier("static");
        let is_final = node.has_modifier("final");
        for declarator in node.parts("declarator") {
            self.spend(declarator, 0)?;
            self.members += 1;
            let name = declarator.part("name")?;
            let of = self.resolve(node.part("type")?, declarator.child("dimensions"))?;
            if self.classes[class]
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
            let list = if is_global {
                &mut self.program.globals
            } else {
                &mut self.program.members[class]
            };
            let slot = list.len() as u32;
            list.push(Variable {
                name: name.text().into(),
                of: of.clone(),
                slot,
                life: 0..u32::MAX,
            });
            let storage = if is_global {
                Storage::Global(slot)
            } else {
                Storage::Field(slot)
            };
            let is_fixed = is_final && declarator.child("value").is_some();
            self.classes[class].fields.push(Binding {
                name: name.text().into(),
                typed: of.into(),
                storage,
                is_fixed,
                born: 0,
            });
        }
        Ok(())
    }

    fn parameters(&self, method: Node<'a>) -> Checked<Vec<(Node<'a>, Type)>> {
        let parameter = |node: Node<'a>| {
            Ok((
                node.part("name")?,
                self.resolve(node.part("type")?, node.child("dimensions"))?,
            ))
        };
        method
            .part("parameters")?
            .children()
            .into_iter()
            .map(parameter)
            .collect()
    }

    fn declare_method(&mut self, class: usize, node: Node<'a>) -> Checked<Method> {
        let written = node.part("name")?;
        self.spend(written, 0)?;
        self.members += 1;
        if let Some(generic) = node.child("type_parameters") {
            return Err(generic.unsupported());
        }
        let (name, result) = match node.child("type") {
            Some(result) => (written.text(), self.resolve(result, None)?),
            None if written.text() == self.classes[class].name => ("new", Type::Void),
            None => {
                return Err(written.fault(text!(
                    "A method needs a result type before its name, such as `void`.",
                    "Eine Methode braucht vor dem Namen einen Ergebnistyp, etwa `void`."
                )));
            }
        };
        let parameters: Vec<Type> = self
            .parameters(node)?
            .into_iter()
            .map(|(_, of)| of)
            .collect();
        if self.classes[class]
            .methods
            .iter()
            .any(|method| method.name == name && method.parameters == parameters)
        {
            return Err(written.fault(text!(
                "There is a method `{}` with these parameters already.",
                "Es gibt schon eine Methode `{}` mit diesen Parametern.",
                written.text()
            )));
        }
        if self.classes[class]
            .methods
            .iter()
            .filter(|method| method.name == name)
            .count()
            >= MAX_OVERLOADS
        {
            return Err(written.fault(text!(
                "More than {MAX_OVERLOADS} methods have this name.",
                "Mehr als {MAX_OVERLOADS} Methoden haben diesen Namen."
            )));
        }
        let has_this = class != 0 && !node.has_modifier("static");
        let function = self.new_function(written.text());
        let method = Method {
            name: name.into(),
            parameters,
            result,
            has_this,
            function,
        };
        self.classes[class].methods.push(method.clone());
        Ok(method)
    }

    /// Compiles one function. `body` declares its parameters.
    fn function(
        &mut self,
        index: u32,
        class: usize,
        has_this: bool,
        method: Option<&Method>,
        body: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        self.class = class;
        self.has_this = has_this;
        self.most_locals = 0;
        self.line = 0;
        self.result = method
            .map(|method| method.result.clone())
            .filter(|result| *result != Type::Void);
        // An op without a line before each function keeps "the line of the op before" from reaching
        // into the last one.
        self.emit(Op::Nothing);
        let start = self.here();
        self.scoped(|compiler| {
            if has_this {
                compiler.bind(
                    "this",
                    Type::Class(class, compiler.classes[class].name.as_str().into()).into(),
                    true,
                );
            }
            body(compiler)?;
            compiler.constant(Type::Null, Value::Null);
            compiler.emit(Op::Return);
            Ok(())
        })?;
        let function = &mut self.program.functions[index as usize];
        function.arguments =
            u32::from(has_this) + method.map_or(0, |method| method.parameters.len() as u32);
        function.start = start;
        function.slots = self.most_locals as u32;
        function.variables = std::mem::take(&mut self.variables);
        Ok(())
    }

    fn method(&mut self, class: usize, node: Node<'a>, method: Method) -> Checked<()> {
        self.function(
            method.function,
            class,
            method.has_this,
            Some(&method),
            |compiler| {
                for (name, of) in compiler.parameters(node)? {
                    compiler.declare(name, of.into(), false)?;
                }
                if compiler.block(node.part("body")?)? && method.result != Type::Void {
                    let name = &method.name;
                    let result = &method.result;
                    return Err(node.part("name")?.fault(text!(
                        "`{name}` can end without a `return` that gives its `{result}`.",
                        "`{name}` kann enden, ohne mit `return` sein `{result}` zu liefern."
                    )));
                }
                Ok(())
            },
        )
    }

    /// The fields' first values and the statements outside any method, in their order: the `global`
    /// ones or an object's.
    fn initialise(&mut self, body: &Body<'a>, global: bool) -> Checked<()> {
        let is_program = self.class == 0;
        let is_due = |member: &&Node| {
            !is_method(member)
                && global
                    == (is_program
                        || member.has_modifier("static")
                        || member.kind() == "static_initializer")
        };
        for member in body.members.iter().filter(is_due) {
            if !is_field(member) {
                self.statement(if member.kind() == "static_initializer" {
                    member.first()?
                } else {
                    *member
                })?;
                continue;
            }
            self.begin_statement(*member);
            for declarator in member.parts("declarator") {
                let (Some(value), name) = (declarator.child("value"), declarator.part("name")?)
                else {
                    continue;
                };
                let Some(index) = self.classes[self.class]
                    .fields
                    .iter()
                    .position(|field| field.name == name.text())
                else {
                    continue;
                };
                let field = self.classes[self.class].fields[index].clone();
                if !global {
                    self.emit(Op::Load(0));
                }
                let typed = self.value(value, &field.typed.of)?;
                self.store(field.storage);
                self.emit(Op::Pop);
                self.classes[self.class].fields[index].typed.constant =
                    typed.constant.filter(|_| field.is_fixed);
            }
        }
        Ok(())
    }

    fn start(&mut self, bodies: &[Body<'a>]) -> Checked<()> {
        let without_parameters = |name: &str| {
            self.classes[0]
                .methods
                .iter()
                .find(|method| method.name == name && method.parameters.is_empty())
                .map(|method| method.function)
        };
        let entries = self.program.dialect.entries;
        let constructor = without_parameters("new");
        let entry = entries.iter().copied().find_map(without_parameters);
        let has_statements = bodies[0].members.iter().any(|member| !is_method(member));
        let declares = bodies
            .iter()
            .flat_map(|body| &body.members)
            .find(|member| is_method(member) && member.line() != 0);
        if let Some(method) = declares.filter(|_| entry.is_none() && !has_statements) {
            let words = text!(
                "The program needs a method `public void {}()` to start with.",
                "Das Programm braucht zum Starten eine Methode `public void {}()`.",
                entries[0]
            );
            return Err(Fault {
                words,
                ..method.part("name")?.unsupported()
            });
        }
        self.function(0, 0, false, None, |compiler| {
            for (class, body) in bodies.iter().enumerate().rev() {
                compiler.class = class;
                compiler.initialise(body, true)?;
            }
            compiler.line = 0;
            for function in constructor.into_iter().chain(entry) {
                compiler.emit(Op::Call(function));
                compiler.emit(Op::Pop);
            }
            Ok(())
        })
    }
}
