//! The library's `native` methods. Overloads share one body, which goes by the values.

mod arrays;
mod decimal;
mod format;
mod numbers;
mod objects;
mod regex;
mod regex_notation;
mod specifier;
mod strings;

use super::machine::native::{Body, Native};
use crate::code::Call;
use crate::code::DatumKind::{Int, Long, Text};

const SYSTEM: &[Native] = &[
    ("System.$print", Body::Ask(Call::Print, &[Text])),
    ("System.$readLine", Body::Ask(Call::ReadLine, &[Text])),
    ("System.nanoTime", Body::Ask(Call::Nanoseconds, &[])),
    ("System.exit", Body::Ask(Call::Exit, &[Int])),
    ("Thread.sleep", Body::Ask(Call::Sleep, &[Long])),
    ("Math.random", Body::Ask(Call::RandomFraction, &[])),
    ("String.$formatted", Body::OnHeap(format::format)),
    ("Pattern.$search", Body::OnHeap(regex::search)),
    ("Pattern.$groupCount", Body::Pure(regex::group_count)),
    ("Pattern.$groupNumber", Body::Pure(regex::group_number)),
];

pub(super) fn all() -> impl Iterator<Item = &'static Native> {
    [
        SYSTEM,
        objects::NATIVES,
        arrays::NATIVES,
        numbers::NATIVES,
        strings::NATIVES,
    ]
    .into_iter()
    .flatten()
}
