//! Python's arithmetic, on whole numbers of any size and on floats.

use super::bytecode::Operator;
use super::interruption::{Exception, Throws, error, out_of_memory, refuse};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, Pow, Signed, ToPrimitive, Zero};
use std::cmp::Ordering;

/// Of a whole number. Dividing two of them takes a few hundredths of a second.
pub(super) const MAX_BITS: u64 = 1 << 19;
/// Up to here every whole number is a float.
const EXACT: u64 = 1 << 53;

#[derive(Clone)]
pub(super) enum Number {
    Small(i64),
    Big(BigInt),
    Float(f64),
}

/// `None` if the result is no small whole number, or is an error.
#[inline(always)]
pub(super) fn of_small(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Subtract => left.checked_sub(right),
        Operator::Multiply => left.checked_mul(right),
        Operator::FloorDivide if right > 0 => Some(left.div_euclid(right)),
        Operator::Modulo if right > 0 => Some(left.rem_euclid(right)),
        Operator::Power => left.checked_pow(right.try_into().ok()?),
        Operator::ShiftRight if (0..64).contains(&right) => Some(left >> right),
        Operator::ShiftLeft if (0..63).contains(&right) => left.checked_mul(1 << right),
        Operator::And => Some(left & right),
        Operator::Or => Some(left | right),
        Operator::Xor => Some(left ^ right),
        _ => None,
    }
}

/// `None` for what needs a closer look.
#[inline(always)]
pub(super) fn of_plain_floats(operator: Operator, left: f64, right: f64) -> Option<f64> {
    match operator {
        Operator::Add => Some(left + right),
        Operator::Subtract => Some(left - right),
        Operator::Multiply => Some(left * right),
        Operator::Divide if right != 0.0 => Some(left / right),
        _ => None,
    }
}

impl Number {
    /// `None` for a float.
    pub fn whole(&self) -> Option<BigInt> {
        match self {
            Self::Small(number) => Some((*number).into()),
            Self::Big(number) => Some(number.clone()),
            Self::Float(_) => None,
        }
    }

    pub fn real(&self) -> Throws<f64> {
        match self {
            Self::Small(number) => Ok(*number as f64),
            Self::Float(real) => Ok(*real),
            Self::Big(number) => {
                let real = number.to_f64().filter(|real| real.is_finite());
                real.ok_or_else(|| {
                    Exception::OverflowError.with("int too large to convert to float")
                })
            }
        }
    }

    /// In machine words, which is what the work on it goes by.
    pub fn words(&self) -> usize {
        match self {
            Self::Big(number) => number.bits() as usize / 64 + 1,
            _ => 1,
        }
    }

    pub fn truncated(real: f64) -> Throws<Self> {
        match BigInt::from_f64(real.trunc()) {
            Some(whole) => Ok(Self::Big(whole)),
            None if real.is_nan() => error!(ValueError, "cannot convert float NaN to integer"),
            None => error!(OverflowError, "cannot convert float infinity to integer"),
        }
    }

    /// Exact, also between a large whole number and a float.
    pub fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Small(left), Self::Small(right)) => Some(left.cmp(right)),
            (Self::Float(left), Self::Float(right)) => left.partial_cmp(right),
            (Self::Float(_), _) => other.order(self).map(Ordering::reverse),
            (Self::Small(left), Self::Float(right)) if left.unsigned_abs() <= EXACT => {
                (*left as f64).partial_cmp(right)
            }
            (_, Self::Float(right)) => match BigInt::from_f64(right.trunc()) {
                Some(whole) => Some(
                    self.whole()?
                        .cmp(&whole)
                        .then(0.0.partial_cmp(&right.fract())?),
                ),
                None => 0.0.partial_cmp(right),
            },
            _ => Some(self.whole()?.cmp(&other.whole()?)),
        }
    }

    /// `None` if these two do not have the operator.
    pub fn combine(&self, operator: Operator, other: &Self) -> Throws<Option<Self>> {
        if let (Self::Small(left), Self::Small(right)) = (self, other) {
            if let Some(result) = of_small(operator, *left, *right) {
                return Ok(Some(Self::Small(result)));
            }
            if operator == Operator::Divide
                && *right != 0
                && left.unsigned_abs().max(right.unsigned_abs()) <= EXACT
            {
                return Ok(Some(Self::Float(*left as f64 / *right as f64)));
            }
        }
        let is_real = matches!(self, Self::Float(_)) || matches!(other, Self::Float(_));
        if !is_real
            && let (Some(left), Some(right)) = (self.whole(), other.whole())
            && !(operator == Operator::Power && right.is_negative())
        {
            return of_whole(operator, left, right);
        }
        Ok(of_floats(operator, self.real()?, other.real()?)?.map(Self::Float))
    }
}

fn check_bits(bits: Option<u64>) -> Throws<()> {
    bits.filter(|bits| *bits <= MAX_BITS)
        .map(drop)
        .ok_or_else(out_of_memory)
}

fn of_whole(operator: Operator, left: BigInt, right: BigInt) -> Throws<Option<Number>> {
    Ok(Some(Number::Big(match operator {
        Operator::Divide if right.is_zero() => {
            return error!(ZeroDivisionError, "division by zero");
        }
        Operator::FloorDivide if right.is_zero() => {
            return error!(ZeroDivisionError, "integer division or modulo by zero");
        }
        Operator::Modulo if right.is_zero() => {
            return error!(ZeroDivisionError, "integer modulo by zero");
        }
        Operator::ShiftLeft | Operator::ShiftRight if right.is_negative() => {
            return error!(ValueError, "negative shift count");
        }
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => return quotient(&left, &right).map(|real| Some(Number::Float(real))),
        Operator::FloorDivide => left.div_floor(&right),
        Operator::Modulo => left.mod_floor(&right),
        Operator::Power => {
            if left.bits() > 1 {
                check_bits(
                    right
                        .to_u64()
                        .and_then(|times| times.checked_mul(left.bits() - 1)),
                )?;
            }
            Pow::pow(left, right.magnitude())
        }
        Operator::ShiftLeft if left.is_zero() => left,
        Operator::ShiftLeft => {
            check_bits(right.to_u64())?;
            left << right.to_u64().unwrap_or(0)
        }
        Operator::ShiftRight => left >> right.to_u64().unwrap_or(u64::MAX).min(2 * MAX_BITS),
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
        Operator::MatrixMultiply => return Ok(None),
    })))
}

/// Rounded once, however large the two are.
fn quotient(left: &BigInt, right: &BigInt) -> Throws<f64> {
    const KEPT_BITS: i64 = 64;
    let scale = KEPT_BITS + right.bits() as i64 - left.bits() as i64;
    let (whole, rest) =
        (left.magnitude() << scale.max(0)).div_rem(&(right.magnitude() << (-scale).max(0)));
    let sticky = whole.to_u128().unwrap_or(0) | u128::from(!rest.is_zero());
    let size = scaled(sticky as f64, -scale);
    match size.is_finite() {
        true if left.is_negative() != right.is_negative() => Ok(-size),
        true => Ok(size),
        false => error!(
            OverflowError,
            "integer division result too large for a float"
        ),
    }
}

/// Times a power of two, in parts that a float can hold.
fn scaled(real: f64, exponent: i64) -> f64 {
    let exponent = exponent.clamp(-2000, 2000);
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    real * power(exponent / 2) * power(exponent - exponent / 2)
}

/// The rest has the sign of the divisor.
fn floored(left: f64, right: f64) -> (f64, f64) {
    let mut rest = left % right;
    let mut times = (left - rest) / right;
    if rest == 0.0 {
        rest = 0_f64.copysign(right);
    } else if (right < 0.0) != (rest < 0.0) {
        rest += right;
        times -= 1.0;
    }
    let times = if times == 0.0 {
        0_f64.copysign(left / right)
    } else {
        times.floor() + f64::from(times - times.floor() > 0.5)
    };
    (times, rest)
}

fn of_floats(operator: Operator, left: f64, right: f64) -> Throws<Option<f64>> {
    Ok(match operator {
        Operator::Divide if right == 0.0 => {
            return error!(ZeroDivisionError, "float division by zero");
        }
        Operator::FloorDivide if right == 0.0 => {
            return error!(ZeroDivisionError, "float floor division by zero");
        }
        Operator::Modulo if right == 0.0 => return error!(ZeroDivisionError, "float modulo"),
        Operator::FloorDivide => Some(floored(left, right).0),
        Operator::Modulo => Some(floored(left, right).1),
        Operator::Power => Some(power(left, right)?),
        _ => of_plain_floats(operator, left, right),
    })
}

fn power(base: f64, exponent: f64) -> Throws<f64> {
    let result = if exponent == 2.0 {
        base * base
    } else {
        pxfm::f_pow(base, exponent)
    };
    match base.is_finite() && exponent.is_finite() {
        true if base == 0.0 && exponent < 0.0 => error!(
            ZeroDivisionError,
            "0.0 cannot be raised to a negative power"
        ),
        true if result.is_nan() => refuse("complex"),
        true if result.is_infinite() => {
            error!(OverflowError, "(34, 'Numerical result out of range')")
        }
        _ => Ok(result),
    }
}
