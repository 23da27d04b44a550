//! Keeps track of the functions that the program can reach, and builds the tables for calls by class.

use super::Checked;
use super::model::{ClassKind, MethodId};
use super::symbols::Symbols;
use super::work::Work;
use crate::code::java::bytecode::{self, ClassId, Function};
use crate::code::java::syntax::Node;
use std::collections::VecDeque;

/// A function that is needed, and not compiled yet.
#[derive(Clone, Copy)]
pub struct Job {
    pub function: u32,
    pub body: JobBody,
}

#[derive(Clone, Copy)]
pub enum JobBody {
    Method(MethodId),
    StaticInitialiser(ClassId),
    InstanceInitialiser(ClassId),
}

#[derive(Default)]
pub struct Linker {
    pub functions: Vec<Function>,
    pending: VecDeque<Job>,
    /// The methods that are called by the class of their object. An index is a key for dispatch.
    virtuals: Vec<MethodId>,
}

impl Linker {
    pub fn new_function(&mut self, name: &str) -> u32 {
        self.functions.push(Function {
            name: name.into(),
            ..Function::default()
        });
        self.functions.len() as u32 - 1
    }

    pub fn set_arguments(&mut self, function: u32, has_this: bool, others: usize) {
        let function = &mut self.functions[function as usize];
        function.has_this = has_this;
        function.arguments = u32::from(has_this) + others as u32;
    }

    pub fn enqueue(&mut self, name: &str, body: JobBody) -> u32 {
        let function = self.new_function(name);
        self.pending.push_back(Job { function, body });
        function
    }

    pub fn function_of(&mut self, symbols: &mut Symbols, id: MethodId) -> u32 {
        let method = &mut symbols.methods[id];
        let written = method.node.and_then(|node| node.child("name"));
        let name = written.map_or(method.name, |name| name.text());
        *method
            .function
            .get_or_insert_with(|| self.enqueue(name, JobBody::Method(id)))
    }

    pub fn dispatch_key(&mut self, method: MethodId) -> u32 {
        let known = self.virtuals.iter().position(|known| *known == method);
        known.unwrap_or_else(|| {
            self.virtuals.push(method);
            self.virtuals.len() - 1
        }) as u32
    }

    /// When all known ones are done, calls by class may bring more within reach.
    pub fn next_job(
        &mut self,
        symbols: &mut Symbols,
        work: &mut Work,
        root: Node,
    ) -> Checked<Option<Job>> {
        if self.pending.is_empty() {
            for class in 0..symbols.classes.len() as ClassId {
                self.link_class(class, symbols, work, root)?;
            }
        }
        Ok(self.pending.pop_front())
    }

    fn link_class(
        &mut self,
        class: ClassId,
        symbols: &mut Symbols,
        work: &mut Work,
        root: Node,
    ) -> Checked<()> {
        let Some(mut dispatch) = symbols.class_mut(class).dispatch.take() else {
            return Ok(());
        };
        for key in dispatch.linked..self.virtuals.len() {
            let method = self.virtuals[key];
            work.add(symbols.class(class).ancestors.len());
            if !symbols.is_subclass(class, symbols.methods[method].owner) {
                continue;
            }
            work.spend(root, symbols, 0)?;
            if let Some(found) = symbols.implementation(class, method) {
                dispatch
                    .functions
                    .push((key as u32, self.function_of(symbols, found)));
            }
        }
        dispatch.linked = self.virtuals.len();
        symbols.class_mut(class).dispatch = Some(dispatch);
        Ok(())
    }
}

/// As the machine needs them.
pub fn finished_classes(symbols: &mut Symbols) -> Vec<bytecode::Class> {
    let classes = 0..symbols.classes.len() as ClassId;
    classes
        .map(|class| finished_class(symbols, class))
        .collect()
}

fn finished_class(symbols: &mut Symbols, id: ClassId) -> bytecode::Class {
    let (name, simple_name) = symbols.runtime_names(id);
    let ancestors = symbols.ancestors(id);
    let describes_itself = symbols.is_library(id)
        || ["Enum", "Throwable"]
            .iter()
            .any(|name| ancestors.contains(&symbols.library[name]));
    let class = symbols.class_mut(id);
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
