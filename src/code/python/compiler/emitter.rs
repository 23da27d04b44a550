//! Collects the ops of a function, and joins the finished function to the program.

use super::{BUILTINS, Checked, Compiler, Label, Scope};
use crate::code::python::bytecode::{Address, Constant, Guard, Op, Place, Slot};
use crate::code::python::names::Name;
use ruff_text_size::TextRange;

/// A `finally` is copied to each way out, so nested ones can multiply.
const MAX_OPS: usize = 4_000_000;

impl Compiler<'_> {
    pub(super) fn emit(&mut self, op: Op) {
        let line = self.line;
        let scope = self.scope();
        scope.ops.push((op, line, scope.guard));
    }

    pub(super) fn emit_all(&mut self, ops: impl IntoIterator<Item = Op>) {
        ops.into_iter().for_each(|op| self.emit(op));
    }

    pub(super) fn check_size(&mut self, place: TextRange) -> Checked {
        let is_full = self.scope().code.variables.len() >= usize::from(Slot::MAX / 2);
        match is_full || self.scope().ops.len() + self.made.ops.len() > MAX_OPS {
            true => Err(self.too_large(place)),
            false => Ok(()),
        }
    }

    pub(super) fn label(&mut self) -> Label {
        let labels = &mut self.scope().labels;
        labels.push(0);
        Label(labels.len() as Address - 1)
    }

    pub(super) fn place(&mut self, label: Label) {
        let scope = self.scope();
        scope.labels[label.0 as usize] = scope.ops.len() as Address;
    }

    pub(super) fn jump(&mut self, label: Label) {
        self.emit(Op::Jump(label.0));
    }

    pub(super) fn jump_if(&mut self, truth: bool, label: Label) {
        self.emit(Op::JumpIf(truth, label.0));
    }

    pub(super) fn constant(&mut self, constant: Constant) {
        let (number, _) = self.made.constants.insert_full(constant);
        self.emit(Op::Constant(number as u32));
    }

    pub(super) fn string(&mut self, text: &str) {
        self.constant(Constant::Text(text.into()));
    }

    pub(super) fn number(&mut self, number: usize) {
        self.constant(Constant::Int(number.into()));
    }

    pub(super) fn intern(&mut self, spelling: &str) -> Name {
        let known = self.made.name(spelling);
        known.unwrap_or_else(|| Name(self.made.names.insert_full(spelling.into()).0 as u32))
    }

    /// Pushes one of the built-in names, whatever the program has bound to it.
    pub(super) fn built_in(&mut self, spelling: &str) {
        let global = self.made.member(BUILTINS, spelling);
        self.emit(Op::Load(Place::Global(
            global.expect("the library has what the compiler calls"),
        )));
    }

    /// Calls a built-in function with the value on top.
    pub(super) fn apply(&mut self, spelling: &str) {
        self.built_in(spelling);
        self.emit_all([Op::Swap(1), Op::Call(1)]);
    }

    pub(super) fn load_slot(&mut self, slot: Slot) {
        self.emit(Op::Load(Place::Local(slot)));
    }

    /// Moves the value on top into a variable without a name.
    pub(super) fn set_aside(&mut self) -> Slot {
        let scope = self.scope();
        let slot = scope
            .spare
            .pop()
            .unwrap_or_else(|| scope.add_variable(None));
        self.emit(Op::Store(Place::Local(slot)));
        slot
    }

    pub(super) fn release(&mut self, slot: Slot) {
        self.scope().spare.push(slot);
    }

    /// Sends the exceptions of what follows to `handler`. Returns the guard that was in force.
    pub(super) fn guard(&mut self, handler: Label, heeds_the_world: bool) -> Option<Guard> {
        let guard = &mut self.scope().guard;
        let heeds_the_world = heeds_the_world || guard.is_some_and(|outer| outer.heeds_the_world);
        guard.replace(Guard {
            handler: handler.0,
            heeds_the_world,
        })
    }

    /// Returns the function's number.
    pub(super) fn finish_scope(&mut self) -> u32 {
        let Scope {
            mut code,
            ops,
            labels,
            ..
        } = self.scopes.pop().unwrap_or_default();
        code.start = self.made.ops.len() as Address;
        let address = |label: Address| code.start + labels[label as usize];
        let mut is_shared = vec![false; code.variables.len()];
        for slot in code
            .cells
            .iter()
            .chain(code.captures.iter().map(|(_, here)| here))
        {
            is_shared[usize::from(*slot)] = true;
        }
        let shared = |place| match place {
            Place::Local(slot) if is_shared[usize::from(slot)] => Place::Cell(slot),
            other => other,
        };
        for (op, line, guard) in ops {
            self.made.ops.push(match op {
                Op::Load(place) => Op::Load(shared(place)),
                Op::Store(place) => Op::Store(shared(place)),
                Op::Delete(place) => Op::Delete(shared(place)),
                Op::Jump(label) => Op::Jump(address(label)),
                Op::JumpIf(truth, label) => Op::JumpIf(truth, address(label)),
                Op::JumpIfSet(slot, label) => Op::JumpIfSet(slot, address(label)),
                Op::Next(slot, label) => Op::Next(slot, address(label)),
                other => other,
            });
            self.made.lines.push(line);
            self.made.guards.push(guard.map(|guard| Guard {
                handler: address(guard.handler),
                ..guard
            }));
        }
        self.made.functions.push(code);
        self.made.functions.len() as u32 - 1
    }
}

impl Scope {
    pub(super) fn add_variable(&mut self, name: Option<Name>) -> Slot {
        self.code.variables.push(name);
        (self.code.variables.len() - 1) as Slot
    }
}
