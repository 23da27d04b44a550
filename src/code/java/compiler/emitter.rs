//! The code as it grows: ops with their lines, constants and natives.

use super::types::{self, Type, Typed};
use crate::code::java::bytecode::Op;
use crate::code::java::machine::native::Native;
use crate::code::java::value::Value;
use std::collections::HashMap;

#[derive(Default)]
pub struct Emitter {
    pub ops: Vec<Op>,
    pub lines: Vec<u32>,
    pub constants: Vec<Value>,
    pub natives: Vec<Native>,
    /// Where the first function calls an entry that is repeated.
    pub entry_call: u32,
    /// That of the coming ops.
    pub line: u32,
    /// The letters that have been looked up since the compiler's work was last counted.
    pub unpaid_work: usize,
    /// Equal literals are one string, as in Java.
    strings: HashMap<Vec<u16>, Value>,
}

impl Emitter {
    pub fn here(&self) -> u32 {
        self.ops.len() as u32
    }

    pub fn emit(&mut self, op: Op) -> usize {
        self.ops.push(op);
        self.lines.push(self.line);
        self.ops.len() - 1
    }

    pub fn emit_all(&mut self, ops: impl IntoIterator<Item = Op>) {
        for op in ops {
            self.emit(op);
        }
    }

    /// Takes back the code from `start` on.
    pub fn retract(&mut self, start: u32) {
        self.ops.truncate(start as usize);
        self.lines.truncate(start as usize);
    }

    /// Points a jump at the next op.
    pub fn land(&mut self, jump: usize) {
        let here = self.here();
        if let Op::Jump(address) | Op::JumpIf(_, address) | Op::Try(address, _) =
            &mut self.ops[jump]
        {
            *address = here;
        }
    }

    pub fn land_all(&mut self, jumps: impl IntoIterator<Item = usize>) {
        for jump in jumps {
            self.land(jump);
        }
    }

    pub fn constant(&mut self, of: Type, mut value: Value) -> Typed {
        if let Value::String(text) = &value {
            self.unpaid_work += text.len();
            value = self
                .strings
                .entry(text.to_vec())
                .or_insert_with(|| value.clone())
                .clone();
        }
        self.constants.push(value.clone());
        self.emit(Op::Constant(self.constants.len() as u32 - 1));
        Typed {
            constant: (value != Value::Null).then_some(value),
            of,
        }
    }

    pub fn push_null(&mut self) {
        self.constant(Type::Null, Value::Null);
    }

    pub fn push_int(&mut self, number: i32) -> Typed {
        self.constant(types::INT, Value::Int(number))
    }

    /// Replaces the code from `start` on by its value, if that is known.
    pub fn folded(&mut self, start: u32, typed: Typed) -> Typed {
        let Some(value) = typed.constant else {
            return typed;
        };
        self.retract(start);
        self.constant(typed.of, value)
    }

    /// On so many arguments from the stack.
    pub fn call_native(&mut self, native: Native, count: u8) {
        let known = self.natives.iter().position(|known| known.0 == native.0);
        let index = known.unwrap_or_else(|| {
            self.natives.push(native);
            self.natives.len() - 1
        });
        self.emit(Op::Native(index as u16, count));
    }
}
