//! The functions of `math` on floats. They are rounded correctly, and so the same on every computer.

use super::conversions::big;
use crate::code::python::interruption::{Throws, error};
use crate::code::python::machine::Machine;
use crate::code::python::machine::native::{Native, native};
use crate::code::python::numbers::Number;
use crate::code::python::value::Value;
use num_traits::{Signed, ToPrimitive};

macro_rules! of_one {
    ($name:literal, $function:expr) => {
        native($name, [1, 1], |machine, given| {
            let argument = machine.real(given[0])?;
            checked(machine, &[argument], $function(argument))
        })
    };
}

macro_rules! of_two {
    ($name:literal, $function:expr) => {
        native($name, [2, 2], |machine, given| {
            let arguments = [machine.real(given[0])?, machine.real(given[1])?];
            checked(machine, &arguments, $function(arguments[0], arguments[1]))
        })
    };
}

pub(super) const FUNCTIONS: &[Native] = &[
    of_one!("sqrt", f64::sqrt),
    of_one!("fabs", f64::abs),
    of_one!("cbrt", pxfm::f_cbrt),
    of_one!("exp", pxfm::f_exp),
    of_one!("expm1", pxfm::f_expm1),
    of_one!("log1p", pxfm::f_log1p),
    of_one!("sin", pxfm::f_sin),
    of_one!("cos", pxfm::f_cos),
    of_one!("tan", pxfm::f_tan),
    of_one!("asin", pxfm::f_asin),
    of_one!("acos", pxfm::f_acos),
    of_one!("atan", pxfm::f_atan),
    of_one!("sinh", pxfm::f_sinh),
    of_one!("cosh", pxfm::f_cosh),
    of_one!("tanh", pxfm::f_tanh),
    of_two!("atan2", pxfm::f_atan2),
    of_two!("pow", pxfm::f_pow),
    of_two!("_hypot", pxfm::f_hypot),
    of_two!("copysign", f64::copysign),
    of_two!("fmod", std::ops::Rem::rem),
    native("_log", [1, 1], |machine, given| {
        logarithm(machine, given[0], pxfm::f_log)
    }),
    native("log2", [1, 1], |machine, given| {
        logarithm(machine, given[0], pxfm::f_log2)
    }),
    native("log10", [1, 1], |machine, given| {
        logarithm(machine, given[0], pxfm::f_log10)
    }),
    native("floor", [1, 1], |machine, given| {
        whole(machine, given[0], f64::floor)
    }),
    native("ceil", [1, 1], |machine, given| {
        whole(machine, given[0], f64::ceil)
    }),
    native("trunc", [1, 1], |machine, given| {
        whole(machine, given[0], f64::trunc)
    }),
    native("_real", [1, 1], |machine, given| {
        machine.real(given[0]).map(Value::from)
    }),
    native("isqrt", [1, 1], |machine, given| {
        match big(machine, given[0])? {
            number if number.is_negative() => {
                error!(ValueError, "isqrt() argument must be nonnegative")
            }
            number => {
                machine.spend((number.bits() as usize / 64).pow(2))?;
                machine.new_number(Number::Big(number.sqrt()))
            }
        }
    }),
];

fn checked(machine: &mut Machine, arguments: &[f64], result: f64) -> Throws {
    machine.spend(3)?;
    let is_pole = result.is_infinite() && [0.0, -1.0].contains(&arguments[0]);
    if is_pole || (result.is_nan() && !arguments.iter().any(|argument| argument.is_nan())) {
        return error!(ValueError, "math domain error");
    }
    if result.is_infinite() && arguments.iter().all(|argument| argument.is_finite()) {
        return error!(OverflowError, "math range error");
    }
    Ok(result.into())
}

/// Also of a whole number that is too large for a float.
fn logarithm(machine: &mut Machine, value: Value, function: fn(f64) -> f64) -> Throws {
    const KEPT_BITS: u64 = 64;
    if let Some(Number::Big(number)) = machine
        .number(value)
        .filter(|number| number.real().is_err())
    {
        let mantissa = (&number >> (number.bits() - KEPT_BITS))
            .to_f64()
            .unwrap_or(0.0)
            / (1_u128 << KEPT_BITS) as f64;
        return checked(
            machine,
            &[mantissa],
            function(mantissa) + function(2.0) * number.bits() as f64,
        );
    }
    let argument = machine.real(value)?;
    checked(machine, &[argument], function(argument))
}

fn whole(machine: &mut Machine, value: Value, round: fn(f64) -> f64) -> Throws {
    let number = match machine.number(value) {
        None | Some(Number::Float(_)) => Number::truncated(round(machine.real(value)?))?,
        Some(whole) => whole,
    };
    machine.new_number(number)
}
