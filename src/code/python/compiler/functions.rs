//! Functions, classes and comprehensions, each of which has a scope of its own.

use super::bindings::Bindings;
use super::{ANNOTATED, Checked, Compiler, Scope, ScopeKind};
use crate::code::Fault;
use crate::code::python::bytecode::{self, Code, Constant, Op, Slot};
use crate::code::python::refusal;
use crate::text::text;
use ruff_python_ast::{
    Comprehension, Decorator, Expr, ExprLambda, Identifier, Parameters, Stmt, StmtClassDef,
    StmtFunctionDef,
};
use ruff_text_size::{Ranged, TextRange};

/// What a comprehension makes of each of its values.
#[derive(Clone, Copy)]
pub(super) enum Gathering<'b> {
    List(&'b Expr),
    Set(&'b Expr),
    Dict(&'b Expr, &'b Expr),
    Generator(&'b Expr),
}

fn documentation(body: &[Stmt]) -> Option<String> {
    let first = body.first()?.as_expr_stmt()?;
    Some(first.value.as_string_literal_expr()?.value.to_str().into())
}

impl Compiler<'_> {
    fn begin_scope(&mut self, kind: ScopeKind, name: &str) {
        let outer = self.scope();
        let qualified_name = match outer.kind {
            ScopeKind::Module => name.into(),
            ScopeKind::Class => format!("{}.{name}", outer.code.qualified_name),
            ScopeKind::Function => format!("{}.<locals>.{name}", outer.code.qualified_name),
        };
        let class = if kind == ScopeKind::Class {
            Some(name.into())
        } else {
            outer.class.clone()
        };
        let code = Code {
            qualified_name,
            ..Code::default()
        };
        self.scopes.push(Scope {
            kind,
            code,
            class,
            ..Scope::default()
        });
    }

    /// The value on top is what the function returns.
    fn end_scope(&mut self, place: TextRange) {
        self.emit(Op::Return);
        let function = self.finish_scope();
        self.line = self.line_of(place);
        self.emit(Op::MakeFunction(function));
    }

    pub(super) fn no_outer_variable(&self, name: &Identifier) -> Fault {
        self.fault(
            name.range,
            text!(
                "No function round this one has a variable `{name}`. Is `global` meant?",
                "Keine Funktion um diese herum hat eine Variable `{name}`. Ist `global` gemeint?"
            ),
        )
    }

    fn declare_all(&mut self, bindings: &Bindings, place: TextRange) -> Checked {
        for spelling in &bindings.globals {
            let name = self.name(spelling);
            self.scope().globals.insert(name);
        }
        for spelling in &bindings.nonlocals {
            let name = self.name(spelling);
            self.captured(self.scopes.len() - 1, name)
                .ok_or_else(|| self.no_outer_variable(spelling))?;
        }
        for spelling in bindings.bound.difference(&bindings.globals) {
            if bindings
                .nonlocals
                .iter()
                .all(|other| other.as_str() != *spelling)
            {
                self.declare(spelling);
                self.check_size(place)?;
            }
        }
        Ok(())
    }

    /// Pushes the defaults, and begins the function's scope.
    fn begin_function(&mut self, name: &str, parameters: Option<&Parameters>) -> Checked {
        let Some(parameters) = parameters else {
            self.begin_scope(ScopeKind::Function, name);
            return Ok(());
        };
        let mut with_default = Vec::new();
        for (slot, parameter) in parameters.iter_non_variadic_params().enumerate() {
            if let Some(default) = &parameter.default {
                self.expression(default)?;
                with_default.push(slot as Slot);
            }
        }
        self.begin_scope(ScopeKind::Function, name);
        let plain = parameters
            .iter_non_variadic_params()
            .map(|plain| &plain.parameter);
        for (number, parameter) in plain
            .chain(parameters.vararg.as_deref())
            .chain(parameters.kwarg.as_deref())
            .enumerate()
        {
            self.declare(&parameter.name);
            self.check_size(parameter.range)?;
            if self.scope().code.variables.len() == number {
                let name = &parameter.name;
                return Err(self.fault(
                    name.range,
                    text!(
                        "There are two parameters `{name}`.",
                        "Es gibt zwei Parameter `{name}`."
                    ),
                ));
            }
        }
        self.scope().code.parameters = bytecode::Parameters {
            positional_only: parameters.posonlyargs.len(),
            positional: parameters.posonlyargs.len() + parameters.args.len(),
            keyword_only: parameters.kwonlyargs.len(),
            has_rest: parameters.vararg.is_some(),
            has_named_rest: parameters.kwarg.is_some(),
            with_default,
        };
        Ok(())
    }

    fn decorated(
        &mut self,
        name: &Identifier,
        decorators: &[Decorator],
        define: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        decorators
            .iter()
            .try_for_each(|decorator| self.expression(&decorator.expression))?;
        define(self)?;
        self.emit_all(decorators.iter().map(|_| Op::Call(1)));
        self.store(name, name.range)
    }

    pub(super) fn function_definition(&mut self, function: &StmtFunctionDef) -> Checked {
        if self.scope().kind == ScopeKind::Class && refusal::is_unheeded_method(&function.name) {
            return self.refuse(function.name.range, &function.name);
        }
        self.decorated(&function.name, &function.decorator_list, |this| {
            this.begin_function(&function.name, Some(&function.parameters))?;
            this.scope().code.documentation = documentation(&function.body);
            this.declare_all(&Bindings::of(&function.body), function.range)?;
            this.body(&function.body, &mut Vec::new())?;
            this.constant(Constant::None);
            this.end_scope(function.name.range);
            Ok(())
        })
    }

    pub(super) fn lambda(&mut self, lambda: &ExprLambda) -> Checked {
        self.begin_function("<lambda>", lambda.parameters.as_deref())?;
        self.declare_all(&Bindings::of_expression(&lambda.body), lambda.range)?;
        self.expression(&lambda.body)?;
        self.end_scope(lambda.range);
        Ok(())
    }

    /// Its body is a function, which takes the bases and returns the class.
    pub(super) fn class_definition(&mut self, class: &StmtClassDef) -> Checked {
        let arguments = class.arguments.as_deref();
        let keywords = arguments.map_or(&[][..], |arguments| &arguments.keywords);
        if let Some(keyword) = keywords
            .iter()
            .find(|keyword| keyword.arg.as_deref() == Some("metaclass"))
        {
            return self.refuse(keyword.range, "metaclass");
        }
        self.decorated(&class.name, &class.decorator_list, |this| {
            this.built_in("_derived");
            this.class_body(class)?;
            this.list(arguments.iter().flat_map(|arguments| &arguments.args))?;
            this.emit(Op::Call(1));
            this.keyword_dict(keywords)?;
            this.emit(Op::Call(2));
            Ok(())
        })
    }

    fn class_body(&mut self, class: &StmtClassDef) -> Checked {
        let place = class.name.range;
        self.begin_scope(ScopeKind::Class, &class.name);
        let bases = self.scope().add_variable(None);
        self.scope().code.parameters.positional = 1;
        ["__class__", "__doc__", "__module__"]
            .into_iter()
            .for_each(|name| self.declare(name));
        self.declare_all(&Bindings::of(&class.body), place)?;
        self.constant(
            documentation(&class.body).map_or(Constant::None, |words| Constant::Text(words.into())),
        );
        self.store("__doc__", place)?;
        self.string(self.file().unit.name);
        self.store("__module__", place)?;
        self.declare(ANNOTATED);
        self.emit(Op::BuildDict);
        self.store(ANNOTATED, place)?;
        self.body(&class.body, &mut Vec::new())?;

        self.line = self.line_of(place);
        self.built_in("_new_class");
        let name = self.scope().code.qualified_name.clone();
        self.string(&name);
        self.load_slot(bases);
        self.emit_all([Op::Namespace, Op::Call(3), Op::Copy(0)]);
        self.store("__class__", place)?;
        self.end_scope(place);
        Ok(())
    }

    /// It is a function, which takes the first iterator.
    pub(super) fn comprehension(
        &mut self,
        gathering: Gathering,
        clauses: &[Comprehension],
        place: TextRange,
    ) -> Checked {
        let (name, start) = match gathering {
            Gathering::List(_) => ("<listcomp>", Some(Op::BuildList(0))),
            Gathering::Set(_) => ("<setcomp>", Some(Op::BuildSet)),
            Gathering::Dict(..) => ("<dictcomp>", Some(Op::BuildDict)),
            Gathering::Generator(_) => ("<genexpr>", None),
        };
        self.begin_scope(ScopeKind::Function, name);
        let iterator = self.scope().add_variable(None);
        self.scope().code.parameters.positional = 1;
        self.scope().code.is_generator = start.is_none();
        for clause in clauses {
            self.declare_all(&Bindings::of_expression(&clause.target), place)?;
        }
        self.emit_all(start);
        self.gather(gathering, clauses, iterator)?;
        if start.is_none() {
            self.constant(Constant::None);
        }
        self.end_scope(place);
        clauses
            .iter()
            .take(1)
            .try_for_each(|first| self.expression(&first.iter))?;
        self.emit_all([Op::Iterate, Op::Call(1)]);
        Ok(())
    }

    fn gather(
        &mut self,
        gathering: Gathering,
        clauses: &[Comprehension],
        iterator: Slot,
    ) -> Checked {
        let Some((clause, inner)) = clauses.split_first() else {
            return Ok(());
        };
        if clause.is_async {
            return self.refuse(clause.range(), "async");
        }
        self.check_size(clause.range())?;
        let (next, done) = (self.label(), self.label());
        self.place(next);
        self.emit(Op::Next(iterator, done.0));
        self.assign(&clause.target)?;
        clause
            .ifs
            .iter()
            .try_for_each(|condition| self.condition(condition, false, next))?;
        match inner.first() {
            Some(following) => {
                self.expression(&following.iter)?;
                self.emit(Op::Iterate);
                let iterator = self.set_aside();
                self.gather(gathering, inner, iterator)?;
            }
            None => self.gather_one(gathering)?,
        }
        self.jump(next);
        self.place(done);
        Ok(())
    }

    fn gather_one(&mut self, gathering: Gathering) -> Checked {
        let (value, ops) = match gathering {
            Gathering::List(value) => (value, &[Op::Append][..]),
            Gathering::Set(value) => (value, &[Op::AddToSet][..]),
            Gathering::Generator(value) => (value, &[Op::Yield, Op::Pop][..]),
            Gathering::Dict(key, value) => {
                self.expression(key)?;
                (value, &[Op::Insert][..])
            }
        };
        self.expression(value)?;
        self.emit_all(ops.iter().copied());
        Ok(())
    }
}
