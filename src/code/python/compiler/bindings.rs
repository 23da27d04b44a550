//! The names that a body binds, which are its variables from its first line on.

use indexmap::IndexSet;
use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{
    Comprehension, ExceptHandler, Expr, Identifier, Pattern, Stmt, StmtImportFrom,
};

#[derive(Default)]
pub(super) struct Bindings<'a> {
    /// In the order of the text, and a name that is bound twice is also in `rebound`.
    pub bound: IndexSet<&'a str>,
    pub rebound: IndexSet<&'a str>,
    pub globals: IndexSet<&'a str>,
    pub nonlocals: Vec<&'a Identifier>,
    pub star_imports: Vec<&'a StmtImportFrom>,
    /// With `return` or `yield`.
    pub gives_value: bool,
}

impl<'a> Bindings<'a> {
    pub fn of(body: &'a [Stmt]) -> Self {
        let mut bindings = Self::default();
        bindings.visit_body(body);
        bindings
    }

    pub fn of_expression(expression: &'a Expr) -> Self {
        let mut bindings = Self::default();
        bindings.visit_expr(expression);
        bindings
    }

    /// With what its functions declare as `global`.
    pub fn of_module(body: &'a [Stmt]) -> Self {
        let mut bindings = Self::of(body);
        let mut declared = Globals(Vec::new());
        declared.visit_body(body);
        declared.0.into_iter().for_each(|name| bindings.bind(name));
        bindings
    }

    fn bind(&mut self, name: &'a str) {
        if !self.bound.insert(name) {
            self.rebound.insert(name);
        }
    }
}

impl<'a> Visitor<'a> for Bindings<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::FunctionDef(function) => return self.bind(&function.name),
            Stmt::ClassDef(class) => return self.bind(&class.name),
            Stmt::Global(global) => self
                .globals
                .extend(global.names.iter().map(Identifier::as_str)),
            Stmt::Nonlocal(nonlocal) => self.nonlocals.extend(&nonlocal.names),
            Stmt::Return(exit) => self.gives_value |= exit.value.is_some(),
            Stmt::ImportFrom(import) if import.names.iter().any(|alias| &alias.name == "*") => {
                return self.star_imports.push(import);
            }
            _ => {}
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        match expression {
            Expr::Name(name) if !name.ctx.is_load() => self.bind(&name.id),
            Expr::Lambda(_) => return,
            Expr::Yield(_) | Expr::YieldFrom(_) => self.gives_value = true,
            _ => {}
        }
        visitor::walk_expr(self, expression);
    }

    /// Its targets are its own, but `:=` in it binds here.
    fn visit_comprehension(&mut self, comprehension: &'a Comprehension) {
        comprehension
            .ifs
            .iter()
            .for_each(|condition| self.visit_expr(condition));
    }

    fn visit_alias(&mut self, alias: &'a ruff_python_ast::Alias) {
        self.bind(alias.asname.as_ref().unwrap_or(&alias.name));
    }

    fn visit_except_handler(&mut self, handler: &'a ExceptHandler) {
        let ExceptHandler::ExceptHandler(clause) = handler;
        clause.name.iter().for_each(|name| self.bind(name));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        let name = match pattern {
            Pattern::MatchAs(capture) => &capture.name,
            Pattern::MatchStar(star) => &star.name,
            Pattern::MatchMapping(mapping) => &mapping.rest,
            _ => &None,
        };
        name.iter().for_each(|name| self.bind(name));
        visitor::walk_pattern(self, pattern);
    }
}

struct Globals<'a>(Vec<&'a str>);

impl<'a> StatementVisitor<'a> for Globals<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        if let Stmt::Global(global) = statement {
            self.0.extend(global.names.iter().map(Identifier::as_str));
        }
        statement_visitor::walk_stmt(self, statement);
    }
}
