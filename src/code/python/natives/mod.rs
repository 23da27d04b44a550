//! The part of the library that is written in Rust. The rest is in `assets/python/library/`.

mod classes;
mod collections;
mod conversions;
mod functions;
mod heaps;
mod lists;
mod math;
mod protocols;
mod random;
mod texts;

use super::machine::native::Native;
use super::value::Kind;

pub(super) const OF_MODULES: &[(&str, &[Native])] = &[
    ("builtins", functions::FUNCTIONS),
    ("builtins", classes::FUNCTIONS),
    ("builtins", conversions::FUNCTIONS),
    ("builtins", protocols::FUNCTIONS),
    ("builtins", lists::FUNCTIONS),
    ("heapq", heaps::FUNCTIONS),
    ("math", math::FUNCTIONS),
    ("random", random::FUNCTIONS),
];

/// What calling a built-in class does.
pub(super) const MAKERS: &[(Kind, Native)] = conversions::MAKERS;

const SIZED: &[Kind] = &[
    Kind::Text,
    Kind::Tuple,
    Kind::List,
    Kind::Dict,
    Kind::Set,
    Kind::FrozenSet,
    Kind::Range,
    Kind::Keys,
    Kind::Values,
    Kind::Items,
];

pub(super) const OF_CLASSES: &[(&[Kind], &[Native])] = &[
    (&[Kind::Object], protocols::OF_OBJECT),
    (SIZED, protocols::OF_CONTAINERS),
    (
        &[Kind::Text, Kind::Tuple, Kind::List, Kind::Dict, Kind::Range],
        protocols::OF_SUBSCRIPTABLE,
    ),
    (&[Kind::List, Kind::Dict], protocols::OF_ASSIGNABLE),
    (&[Kind::Iterator, Kind::Generator], protocols::OF_ITERATORS),
    (&[Kind::Generator], protocols::OF_GENERATOR),
    (&[Kind::Int], conversions::OF_INT),
    (&[Kind::Text], texts::METHODS),
    (&[Kind::Tuple, Kind::List], lists::OF_SEQUENCES),
    (&[Kind::List], lists::METHODS),
    (
        &[Kind::Dict, Kind::Set, Kind::FrozenSet],
        collections::OF_TABLES,
    ),
    (&[Kind::Dict], collections::OF_DICT),
    (&[Kind::Set], collections::OF_SET),
];
