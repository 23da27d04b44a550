//! What `random` draws from.

use super::conversions::big;
use crate::code::python::interruption::{Throws, error, out_of_memory};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{Native, native};
use crate::code::python::numbers::{MAX_BITS, Number};
use crate::code::python::object::Object;
use crate::code::python::twister::Twister;
use crate::code::python::value::Value;
use num_bigint::{BigInt, BigUint};

pub(super) const FUNCTIONS: &[Native] = &[
    native("_seeded", [1, 1], |machine, given| {
        let key = big(machine, given[0])?.magnitude().to_u32_digits();
        machine.spend(1000 + key.len())?;
        Ok(
            machine.add(Object::Twister(Box::new(Twister::new(if key.is_empty() {
                &[0]
            } else {
                &key
            })))),
        )
    }),
    native("_copied", [1, 1], |machine, given| {
        let copy = twister(machine, given[0])?.clone();
        Ok(machine.add(Object::Twister(Box::new(copy))))
    }),
    native("_fraction", [1, 1], |machine, given| {
        Ok(twister(machine, given[0])?.fraction().into())
    }),
    native("_bits", [2, 2], |machine, given| {
        match u64::try_from(machine.index(given[1])?) {
            Ok(count @ ..=MAX_BITS) => {
                machine.spend(count as usize / 16)?;
                let drawn = bits(twister(machine, given[0])?, count);
                machine.new_number(Number::Big(drawn))
            }
            Ok(_) => Err(out_of_memory()),
            Err(_) => error!(ValueError, "number of bits must be non-negative"),
        }
    }),
    native("_below", [2, 2], below),
];

fn twister(machine: &mut Machine, state: Value) -> Throws<&mut Twister> {
    match machine.object_mut(state)? {
        Object::Twister(twister) => Ok(twister),
        _ => error!(TypeError, "this is not the state of a generator"),
    }
}

/// The first word is the lowest, and the last gives its highest bits.
fn bits(twister: &mut Twister, count: u64) -> BigInt {
    let words = (0..count)
        .step_by(32)
        .map(|drawn| twister.word() >> 32_u64.saturating_sub(count - drawn));
    BigUint::new(words.collect()).into()
}

/// Draws as many bits as the limit has, until they lie below it.
fn below(machine: &mut Machine, given: &[Value]) -> Throws {
    if let Value::Int(limit @ 1..=0xffff_ffff) = given[1] {
        let twister = twister(machine, given[0])?;
        let mut draws =
            std::iter::repeat_with(|| i64::from(twister.word() >> (limit as u32).leading_zeros()));
        return Ok(Value::Int(draws.find(|drawn| *drawn < limit).unwrap_or(0)));
    }
    let limit = big(machine, given[1])?.max(1.into());
    let twister = twister(machine, given[0])?;
    let drawn = std::iter::repeat_with(|| bits(twister, limit.bits())).find(|drawn| *drawn < limit);
    machine.new_number(Number::Big(drawn.unwrap_or_default()))
}
