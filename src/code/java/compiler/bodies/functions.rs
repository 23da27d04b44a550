//! Compiles methods and constructors.

use super::context::{Context, Origin, THIS};
use super::linker::{Job, JobBody};
use super::model::{Body, CONSTRUCTOR, Finality, MethodId, Storage};
use super::types::{TEXT, Type};
use super::{BodyCompiler, Checked, definite_assignment};
use crate::code::java::bytecode::{ClassId, OBJECT, Op};
use crate::code::java::natives;
use crate::code::java::syntax::Node;
use crate::text::text;

impl<'a> BodyCompiler<'a> {
    pub(super) fn compile_job(&mut self, Job { function, body }: Job) -> Checked<()> {
        match body {
            JobBody::Method(method) => self.method(function, method),
            JobBody::StaticInitialiser(class) => self.compile_initialiser(function, class, true),
            JobBody::InstanceInitialiser(class) => self.compile_initialiser(function, class, false),
        }
    }

    /// `body` declares the parameters. If it does not return, the function gives null.
    pub(super) fn function<T>(
        &mut self,
        index: u32,
        context: Context<'a>,
        body: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        self.within(context, |compiler| {
            // An op without a line before each function keeps "the line of the op before" from reaching
            // into the last one.
            compiler.code.emit(Op::Nothing);
            let start = compiler.code.here();
            let result = compiler.scoped(|compiler| {
                let result = body(compiler)?;
                compiler.code.push_null();
                compiler.code.emit(Op::Return);
                Ok(result)
            })?;
            let function = &mut compiler.linker.functions[index as usize];
            function.start = start;
            function.slots = function.arguments.max(compiler.context.most_locals as u32);
            function.locals = std::mem::take(&mut compiler.context.finished);
            Ok(result)
        })
    }

    pub(super) fn bind_this(&mut self) {
        self.bind(
            THIS,
            self.symbols.own_type(self.context.class).into(),
            Finality::Fixed,
        );
    }

    fn method(&mut self, function: u32, id: MethodId) -> Checked<()> {
        let method = self.symbols.methods[id].clone();
        let class = method.owner;
        let mut context = Context {
            result: Some(method.result.clone()).filter(|result| *result != Type::Void),
            throws: method.throws.clone(),
            is_initialising: method.name == CONSTRUCTOR,
            ..self.context_of(class)
        };
        context.scope.variables = method.variables.clone();
        self.linker
            .set_arguments(function, !method.is_static, method.parameters.len());
        self.function(function, context, |compiler| {
            if method.is_static {
                compiler.initialise_class(class);
            } else {
                compiler.bind_this();
            }
            match (method.body, method.node) {
                (Body::Written(body), Some(node)) => return compiler.written_body(id, node, body),
                (Body::Canonical(compact), _) => {
                    return compiler.canonical_constructor(class, compact);
                }
                (Body::Default, _) => {
                    return compiler.begin_constructor(
                        class,
                        compiler
                            .symbols
                            .class(class)
                            .node
                            .and_then(|node| node.child("name")),
                        None,
                    );
                }
                (Body::Getter(slot), _) => {
                    compiler.code.emit_all([Op::Load(0), Op::LoadField(slot)])
                }
                (Body::EnumValues, _) => compiler.enum_values(class),
                (Body::EnumValueOf, _) => compiler.enum_value_of(class)?,
                _ => {
                    compiler.code.emit_all(
                        (0..compiler.linker.functions[function as usize].arguments).map(Op::Load),
                    );
                    compiler.native(id);
                }
            }
            compiler.code.emit(Op::Return);
            Ok(())
        })
    }

    /// Calls it on the arguments on the stack.
    pub(super) fn native(&mut self, method: MethodId) {
        let method = &self.symbols.methods[method];
        let count = method.parameters.len() as u8 + u8::from(!method.is_static);
        let (class, name) = (self.symbols.class(method.owner).name, method.name);
        let native = natives::all()
            .find(|(known, _)| known.split_once('.') == Some((class, name)))
            .copied()
            .or_else(|| self.dialect.native(class, name))
            .expect("each native method is in a table");
        self.code.call_native(native, count);
    }

    pub(super) fn declare_parameters(&mut self, owner: Node<'a>) -> Checked<()> {
        for parameter in self.declarer().parameters(owner)? {
            let finality = if parameter.is_final {
                Finality::Blank
            } else {
                Finality::Variable
            };
            self.declare(
                parameter.name,
                parameter.of.into(),
                finality,
                Origin::Declared,
            )?;
        }
        Ok(())
    }

    fn written_body(&mut self, id: MethodId, node: Node<'a>, body: Node<'a>) -> Checked<()> {
        let class = self.context.class;
        let name = node.part("name")?;
        self.declare_parameters(node)?;
        definite_assignment::check(body)?;
        let mut statements = body.children();
        if self.symbols.methods[id].name == CONSTRUCTOR {
            let is_explicit = statements
                .first()
                .is_some_and(|first| first.kind() == "explicit_constructor_invocation");
            let explicit = is_explicit.then(|| statements.remove(0));
            self.begin_constructor(class, Some(name), explicit)?;
        }
        self.spend(body, body.text().len() / 4)?;
        if let (true, Some(result)) = (self.sequence(statements)?, &self.context.result) {
            let result = self.symbols.name_of(result);
            return Err(name.fault(text!(
                "`{}` can end without a `return` that gives its `{result}`.",
                "`{}` kann enden, ohne mit `return` sein `{result}` zu liefern.",
                name.text()
            )));
        }
        Ok(())
    }

    /// Calls another constructor and, unless that is one of the same class, the initialiser.
    fn begin_constructor(
        &mut self,
        class: ClassId,
        name: Option<Node<'a>>,
        explicit: Option<Node<'a>>,
    ) -> Checked<()> {
        let is_own = explicit
            .and_then(|call| call.child("constructor"))
            .is_some_and(|word| word.kind() == "this");
        let target = if is_own {
            Some(self.symbols.own_type(class))
        } else {
            self.symbols.class(class).supertypes.first().cloned()
        };
        let place = explicit
            .or(name)
            .or_else(|| self.symbols.class(self.symbols.superclass(class)?).node);
        if let Some((target, place)) = target
            .zip(place)
            .filter(|(target, _)| explicit.is_some() || target.class() != Some(OBJECT))
        {
            if let Some(explicit) = explicit {
                self.begin_statement(explicit);
            }
            self.code.emit(Op::Load(0));
            let arguments = explicit
                .and_then(|call| call.child("arguments"))
                .map_or(Vec::new(), |list| list.children());
            self.construct(place, &target, &arguments, None)?;
            self.code.emit(Op::Pop);
        }
        if let Some(initialiser) = self.instance_initialiser(class).filter(|_| !is_own) {
            self.code
                .emit_all([Op::Load(0), Op::Call(initialiser), Op::Pop]);
        }
        Ok(())
    }

    fn canonical_constructor(&mut self, class: ClassId, compact: Option<Node<'a>>) -> Checked<()> {
        self.symbols
            .class(class)
            .node
            .map(|record| self.declare_parameters(record))
            .transpose()?;
        let count = self.context.locals.len() as u32 - 1;
        compact.map(|block| self.block(block)).transpose()?;
        self.code.emit_all((0..count).flat_map(|slot| {
            [
                Op::Load(0),
                Op::Load(slot + 1),
                Op::StoreField(slot),
                Op::Pop,
            ]
        }));
        Ok(())
    }

    fn enum_values(&mut self, class: ClassId) {
        let count = self.symbols.enum_constants(class).len();
        for number in 0..count {
            if let Storage::Global(slot, _) = self.symbols.class(class).fields[number].storage {
                self.code.emit(Op::LoadGlobal(slot));
            }
        }
        let array = self.symbols.runtime_class(&Type::raw(class).array());
        self.code.emit(Op::Gather(array, count as u32));
    }

    fn enum_value_of(&mut self, class: ClassId) -> Checked<()> {
        let Some(node) = self.symbols.class(class).node else {
            return Ok(());
        };
        self.code.push_null();
        self.enum_values(class);
        self.code.emit(Op::Load(0));
        let path: Vec<&str> = self
            .symbols
            .enclosing(class)
            .map(|class| self.symbols.class(class).name)
            .filter(|name| !name.is_empty())
            .collect();
        self.code.constant(
            TEXT,
            path.into_iter()
                .rev()
                .collect::<Vec<_>>()
                .join(".")
                .as_str()
                .into(),
        );
        self.call_named(
            node,
            &self.symbols.library_type("Enum"),
            "$find",
            &[Type::raw(class).array(), TEXT, TEXT],
        )
        .map(drop)
    }
}
