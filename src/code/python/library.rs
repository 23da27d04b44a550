//! The modules that a program can import.

macro_rules! source {
    ($($file:literal),+) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/python/library/", $file, ".py"))),+)
    };
}

macro_rules! modules {
    ($($name:literal),+ $(,)?) => { [$(($name, source!($name))),+] };
}

/// Each part builds on those before it.
const BUILTINS: &str = source!(
    "builtins/objects",
    "builtins/exceptions",
    "builtins/operators",
    "builtins/statements",
    "builtins/functions",
    "builtins/texts",
    "builtins/containers"
);

/// With their sources. The built-in names come first.
pub(super) fn modules() -> impl Iterator<Item = (&'static str, &'static str)> {
    [("builtins", BUILTINS)].into_iter().chain(modules![
        "__future__",
        "_records",
        "abc",
        "collections",
        "copy",
        "dataclasses",
        "enum",
        "functools",
        "heapq",
        "itertools",
        "json",
        "math",
        "random",
        "string",
        "sys",
        "time",
        "typing",
    ])
}
