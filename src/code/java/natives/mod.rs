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

use super::machine::native::{Body, Call, Native};

const SYSTEM: &[Native] = &[
    ("System.$print", Body::Ask(Call::Print)),
    ("System.$readLine", Body::Ask(Call::ReadLine)),
    ("System.nanoTime", Body::Ask(Call::Nanoseconds)),
    ("System.exit", Body::Ask(Call::Exit)),
    ("Thread.sleep", Body::Ask(Call::Sleep)),
    ("Math.random", Body::Ask(Call::RandomFraction)),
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
