//! Words for what a program names and does not find.

use crate::text::{Text, likeness, nearest, text};

/// The built-in names of CPython that are left out here, and those of Python 2.
const LEFT_OUT: &str = "open exec eval compile globals locals dir help breakpoint __import__ __file__ __doc__ __builtins__ \
    __debug__ bytes bytearray memoryview complex aiter anext ExceptionGroup BaseExceptionGroup";

/// Special methods that CPython would call and this machine would not.
const UNHEEDED_METHODS: [&str; 7] = [
    "__del__",
    "__get__",
    "__set__",
    "__delete__",
    "__set_name__",
    "__getattribute__",
    "__instancecheck__",
];

/// From which [`likeness`] on a name is taken for a slip of the pen.
const ALIKE: f64 = 0.82;

pub(super) fn is_left_out(name: &str) -> bool {
    LEFT_OUT.split(' ').any(|known| known == name)
}

pub(super) fn is_unheeded_method(name: &str) -> bool {
    UNHEEDED_METHODS.contains(&name)
}

pub(super) fn shortened(words: &str) -> String {
    const LONGEST: usize = 200;
    match words.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.into(),
    }
}

pub(super) fn not_here(what: &str) -> Text {
    let what = shortened(what);
    text!(
        "Gridarium's Python does not have `{what}`.",
        "Das Python von Gridarium hat kein `{what}`."
    )
}

pub(super) fn no_module(name: &str) -> Text {
    let name = shortened(name);
    text!(
        "Gridarium's Python does not have the module `{name}`. A file of your own has to lie beside the program when you open that.",
        "Das Python von Gridarium hat kein Modul `{name}`. Eine eigene Datei muss beim Öffnen neben dem Programm liegen."
    )
}

pub(super) fn with_suggestion<'a>(
    words: Text,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Text {
    match nearest(name, known)
        .filter(|nearest| *nearest != name && likeness(name, nearest) >= ALIKE)
    {
        Some(nearest) => words.join(
            " ",
            text!("Did you mean `{nearest}`?", "War `{nearest}` gemeint?"),
        ),
        None => words,
    }
}

pub(super) fn no_member<'a>(
    owner: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Text {
    let shown = shortened(name);
    let words = text!(
        "There is no `{owner}.{shown}` here.",
        "`{owner}.{shown}` gibt es hier nicht."
    );
    with_suggestion(words, name, known)
}

pub(super) fn unknown_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Text {
    let shown = shortened(name);
    let words = text!(
        "The name `{shown}` is unknown.",
        "Der Name `{shown}` ist unbekannt."
    );
    let replacement = match name {
        "xrange" => "range",
        "raw_input" => "input",
        "true" => "True",
        "false" => "False",
        "null" | "none" => "None",
        "this" => "self",
        _ => return with_suggestion(words, name, known),
    };
    words.join(
        " ",
        text!(
            "Python 3 writes `{replacement}`.",
            "Python 3 schreibt `{replacement}`."
        ),
    )
}
