//! Runs ops until the fuel ends, and frees memory between them.

use super::Machine;
use crate::code::Stop;
use crate::code::python::bytecode::{Bytecode, Op};
use crate::code::python::heap::MAX_CELLS;
use crate::code::python::interruption::{Interruption, Throws, failure, out_of_memory};

use crate::code::python::object;
use crate::code::python::value::Value;
use crate::text::text;

/// Beyond its fuel a slice goes on for this long at most, to end where a loop starts over. Its
/// state there is the same each time if the loop gets nowhere.
const OVERDRAFT: i64 = 2000;
/// Of one op, with all that it calls at once.
pub(super) const LONGEST_OP: i64 = 100_000_000;

impl Machine {
    /// Runs until the calls above the floor have returned.
    pub(super) fn proceed(&mut self, is_watched: bool) -> Throws<()> {
        let linked = self.linked.clone();
        loop {
            match self.run_ops(&linked.code, &linked.constants, is_watched) {
                Ok(()) => return Ok(()),
                Err(interruption) => self.handle(interruption)?,
            }
        }
    }

    fn run_ops(&mut self, code: &Bytecode, constants: &[Value], is_watched: bool) -> Throws<()> {
        let floor = self.floor.unwrap_or(0);
        while let Some(frame) = self.frames[floor..].last() {
            let base = frame.base as usize;
            let Some(op) = self.run_quick_ops(&code.ops, constants, base, is_watched) else {
                self.stack.make_room(1);
                continue;
            };
            if self.fuel <= 0 {
                self.end_slice_before(op)?;
            }
            self.step(op, base, code)?;
            if self.heap.wants_collection() {
                self.collect()?;
            }
        }
        Ok(())
    }

    #[cold]
    fn end_slice_before(&mut self, op: Op) -> Throws<()> {
        let ends = match op {
            _ if self.floor.is_some() => return self.spend(0),
            Op::Jump(address) | Op::JumpIf(_, address) if address < self.next => true,
            // A stop just before a statement would have no line of its own to show.
            Op::Statement => false,
            _ => self.fuel < -OVERDRAFT,
        };
        if !ends {
            return Ok(());
        }
        self.next -= 1;

        Err(Box::new(Interruption::Stop(Stop::OutOfFuel)))
    }

    /// For work that grows with the data.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Throws<()> {
        self.fuel -= work.min(LONGEST_OP as usize) as i64;
        if self.fuel > -LONGEST_OP && work < LONGEST_OP as usize {
            return Ok(());
        }
        Err(failure(text!(
            "This one operation takes far too long. Is its data very large, or does a special method such as `__eq__` never end?",
            "Diese eine Operation dauert viel zu lange. Sind ihre Daten sehr groß, oder endet eine spezielle Methode wie `__eq__` nie?"
        )))
    }

    /// While a call is made at once, natives hold values that the stack does not, so nothing is freed.
    #[cold]
    pub(super) fn collect(&mut self) -> Throws<()> {
        let limit = if self.floor.is_some() {
            2 * MAX_CELLS
        } else {
            MAX_CELLS
        };
        if self.floor.is_none() {
            self.fuel -= self.heap.cells() as i64 / 4;
            self.heap.collect(
                self.stack
                    .iter()
                    .chain(&self.globals)
                    .chain([&self.latest_raised.0])
                    .copied(),
            );
        }
        match self.heap.cells() + self.made_names.len() * object::OBJECT_CELLS > limit {
            true => Err(out_of_memory()),
            false => Ok(()),
        }
    }
}
