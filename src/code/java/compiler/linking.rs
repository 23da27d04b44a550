//! Compiles what the program can reach, and builds the tables for calls by class.

use super::model::{ClassKind, MethodId};
use super::types::ANY_OBJECT;
use super::{Checked, Compiler};
use crate::code::java::Program;
use crate::code::java::bytecode;
use crate::code::java::bytecode::{ClassId, Function, Op, STRING};
use crate::code::java::syntax::Node;
use crate::code::java::thrown::Exception;

/// A function that is needed, and not compiled yet.
#[derive(Clone, Copy)]
pub struct Job {
    pub function: u32,
    pub source: Source,
}

#[derive(Clone, Copy)]
pub enum Source {
    Method(MethodId),
    StaticInitialiser(ClassId),
    InstanceInitialiser(ClassId),
}

impl<'a> Compiler<'a> {
    pub(super) fn new_function(&mut self, name: &str) -> u32 {
        self.program.functions.push(Function {
            name: name.into(),
            ..Function::default()
        });
        self.program.functions.len() as u32 - 1
    }

    pub(super) fn enqueue(&mut self, name: &str, source: Source) -> u32 {
        let function = self.new_function(name);
        self.pending.push_back(Job { function, source });
        function
    }

    pub(super) fn function_of(&mut self, id: MethodId) -> u32 {
        let method = &self.symbols.methods[id];
        let name = method
            .node
            .and_then(|node| node.child("name"))
            .map_or(method.name, |name| name.text());
        let function = method
            .function
            .unwrap_or_else(|| self.enqueue(name, Source::Method(id)));
        *self.symbols.methods[id].function.insert(function)
    }

    pub(super) fn dispatch_key(&mut self, method: MethodId) -> u32 {
        let known = self.virtuals.iter().position(|known| *known == method);
        known.unwrap_or_else(|| {
            self.virtuals.push(method);
            self.virtuals.len() - 1
        }) as u32
    }

    pub(super) fn note_instantiated(&mut self, class: ClassId) -> Checked<()> {
        self.symbols
            .class_mut(class)
            .dispatch
            .get_or_insert_default();
        self.declare_members(class)
    }

    /// The user's code is checked whether it is called or not.
    pub(super) fn require_whole(&mut self, class: ClassId) -> Checked<()> {
        self.declare_members(class)?;
        self.check_inheritance(class)?;
        self.static_initialiser(class);
        self.instance_initialiser(class);
        for method in self.symbols.class(class).methods.clone() {
            if !self.symbols.methods[method].is_abstract() {
                self.function_of(method);
            }
        }
        Ok(())
    }

    pub(super) fn link(mut self, root: Node<'a>) -> Checked<Program> {
        self.program.exceptions = Exception::NAMES
            .iter()
            .map(|name| self.symbols.library[name])
            .collect();
        for class in Self::value_classes().chain(self.program.exceptions.clone()) {
            self.note_instantiated(class)?;
        }
        self.program.value_of = self.value_of()?;
        while !self.pending.is_empty() {
            while let Some(job) = self.pending.pop_front() {
                self.compile_job(job)?;
            }
            for class in 0..self.symbols.classes.len() as ClassId {
                self.link_class(class, root)?;
            }
        }
        self.check_written_bounds()?;
        // The machine looks at the op after the last that has run.
        self.emit(Op::Nothing);
        self.program.classes = (0..self.symbols.classes.len() as ClassId)
            .map(|class| self.finished_class(class))
            .collect();
        self.program
            .warnings
            .sort_by_key(|warning| warning.span.start);
        Ok(Program {
            code: self.program,
            natives: self.natives,
        })
    }

    /// The function of `String.valueOf(Object)`.
    pub(super) fn value_of(&mut self) -> Checked<u32> {
        self.declare_members(STRING)?;
        let method = self
            .symbols
            .own_methods(STRING, "valueOf")
            .find(|method| self.symbols.methods[*method].parameters == [ANY_OBJECT]);
        Ok(self.function_of(method.expect("the library has it")))
    }

    fn link_class(&mut self, class: ClassId, root: Node) -> Checked<()> {
        let Some(mut dispatch) = self.symbols.class_mut(class).dispatch.take() else {
            return Ok(());
        };
        for key in dispatch.linked..self.virtuals.len() {
            let method = self.virtuals[key];
            self.work += self.symbols.class(class).ancestors.len();
            if self
                .symbols
                .is_subclass(class, self.symbols.methods[method].owner)
            {
                self.spend(root, 0)?;
                let function = self
                    .symbols
                    .implementation(class, method)
                    .map(|found| self.function_of(found));
                dispatch
                    .functions
                    .extend(function.map(|function| (key as u32, function)));
            }
        }
        dispatch.linked = self.virtuals.len();
        self.symbols.class_mut(class).dispatch = Some(dispatch);
        Ok(())
    }

    fn finished_class(&mut self, id: ClassId) -> bytecode::Class {
        let (name, simple_name) = self.symbols.runtime_names(id);
        let ancestors = self.symbols.ancestors(id);
        let describes_itself = self.symbols.is_library(id)
            || ["Enum", "Throwable"]
                .iter()
                .any(|name| ancestors.contains(&self.symbols.library[name]));
        let class = self.symbols.class_mut(id);
        bytecode::Class {
            name,
            simple_name,
            ancestors,
            methods: class.dispatch.take().unwrap_or_default().functions,
            fields: std::mem::take(&mut class.slots),
            static_initialiser: class.static_initialiser.unwrap_or(0),
            element: match class.kind {
                ClassKind::Array(element) => Some(element),
                _ => None,
            },
            describes_itself,
        }
    }
}
