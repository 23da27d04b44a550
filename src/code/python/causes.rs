//! The likely cause of an exception that nothing has caught, in a pupil's words.

use super::refusal::{shortened, unknown_name, with_suggestion};
use crate::text::{Phrase, Text, text};

/// The class, a part of the message, and the cause. The first that fits counts.
const CAUSES: &[(&str, &str, Phrase)] = &[
    (
        "TypeError",
        "'float' object cannot be interpreted",
        WHOLE_NUMBER,
    ),
    ("TypeError", "integers or slices, not float", WHOLE_NUMBER),
    ("TypeError", "non-int of type 'float'", WHOLE_NUMBER),
    ("TypeError", "'NoneType'", NOTHING),
    ("AttributeError", "'NoneType'", NOTHING),
    (
        "AttributeError",
        "'dict' object",
        Phrase(
            "A dict has no such method. Its entries are read with brackets, as in `entries[\"name\"]`.",
            "Ein Dict hat keine solche Methode. Seine Einträge liest man mit eckigen Klammern, etwa `daten[\"name\"]`.",
        ),
    ),
    ("TypeError", "can only concatenate str", TEXT_AND_NUMBER),
    ("TypeError", "' and 'str'", TEXT_AND_NUMBER),
    ("TypeError", "'str' and '", TEXT_AND_NUMBER),
    (
        "TypeError",
        "'str' object cannot be interpreted",
        TEXT_AND_NUMBER,
    ),
    ("TypeError", "function", NOT_CALLED),
    ("TypeError", "'method'", NOT_CALLED),
    (
        "TypeError",
        "not callable",
        Phrase(
            "This is no function. Are the brackets too many, or does a variable have the function's name?",
            "Das ist keine Funktion. Sind die Klammern zu viel, oder heißt eine Variable wie die Funktion?",
        ),
    ),
    (
        "TypeError",
        "argument",
        Phrase(
            "The call does not fit the function's parameters. A method needs `self` as its first.",
            "Der Aufruf passt nicht zu den Parametern der Funktion. Eine Methode braucht `self` als ersten.",
        ),
    ),
    (
        "TypeError",
        "not subscriptable",
        Phrase(
            "Square brackets need a list, a text or a dict. A function is called with round ones.",
            "Eckige Klammern brauchen eine Liste, einen Text oder ein Dict. Eine Funktion ruft man mit runden auf.",
        ),
    ),
    (
        "TypeError",
        "iterable",
        Phrase(
            "This has no items to go through. To count, write `range(n)`.",
            "Das hat keine Elemente zum Durchgehen. Zum Zählen schreibe `range(n)`.",
        ),
    ),
    (
        "TypeError",
        "unhashable",
        Phrase(
            "A key, or an item of a set, must not be able to change. Use a tuple in place of a list.",
            "Ein Schlüssel oder ein Element einer Menge darf nicht veränderbar sein. Nimm ein Tupel statt einer Liste.",
        ),
    ),
    (
        "TypeError",
        "item assignment",
        Phrase(
            "A text or a tuple cannot be changed. Make a new one, or use a list.",
            "Ein Text oder ein Tupel lässt sich nicht ändern. Erzeuge einen neuen Wert, oder nimm eine Liste.",
        ),
    ),
    (
        "TypeError",
        "",
        Phrase(
            "A value has the wrong type here.",
            "Ein Wert hat hier den falschen Typ.",
        ),
    ),
    (
        "UnboundLocalError",
        "",
        Phrase(
            "The function assigns to this variable, so it is the function's own and has no value yet. For the variable outside, write `global` and its name at the function's start.",
            "Die Funktion weist dieser Variablen etwas zu, also ist es ihre eigene, und die hat noch keinen Wert. Für die Variable außerhalb schreibe `global` und ihren Namen an den Anfang der Funktion.",
        ),
    ),
    (
        "ZeroDivisionError",
        "",
        Phrase("This divides by zero.", "Hier wird durch null geteilt."),
    ),
    (
        "IndexError",
        "empty",
        Phrase(
            "There is nothing left to take.",
            "Es ist nichts mehr da, was sich nehmen ließe.",
        ),
    ),
    (
        "IndexError",
        "",
        Phrase(
            "There is no item at this position. The first is at 0, and the last at the length less 1.",
            "An dieser Stelle gibt es kein Element. Das erste steht bei 0, das letzte bei der Länge minus 1.",
        ),
    ),
    (
        "KeyError",
        "",
        Phrase(
            "The dict or set does not have this key. Ask with `in` first.",
            "Diesen Schlüssel gibt es im Dict oder in der Menge nicht. Frage zuerst mit `in`.",
        ),
    ),
    ("ValueError", "invalid literal", NO_NUMBER),
    ("ValueError", "could not convert", NO_NUMBER),
    (
        "ValueError",
        "values to unpack",
        Phrase(
            "There have to be as many values as variables.",
            "Es müssen so viele Werte sein wie Variablen.",
        ),
    ),
    (
        "ValueError",
        "empty",
        Phrase(
            "This needs something that is not empty.",
            "Das braucht etwas, das nicht leer ist.",
        ),
    ),
    (
        "ValueError",
        "",
        Phrase(
            "This value does not do here.",
            "Dieser Wert passt hier nicht.",
        ),
    ),
    (
        "RecursionError",
        "",
        Phrase(
            "The calls go too deep. Does a function call itself without end?",
            "Die Aufrufe gehen zu tief. Ruft sich eine Funktion endlos selbst auf?",
        ),
    ),
    (
        "RuntimeError",
        "changed size",
        Phrase(
            "A loop must not add to, or take from, what it goes through. Go through a copy: `list(…)`.",
            "Eine Schleife darf dem, was sie durchgeht, nichts hinzufügen oder wegnehmen. Geh eine Kopie durch: `list(…)`.",
        ),
    ),
    (
        "AssertionError",
        "",
        Phrase(
            "The condition of an `assert` is false.",
            "Die Bedingung eines `assert` ist falsch.",
        ),
    ),
    (
        "OverflowError",
        "",
        Phrase("A number is too large.", "Eine Zahl ist zu groß."),
    ),
    (
        "EOFError",
        "",
        Phrase(
            "The program has asked for input, and got none.",
            "Das Programm hat nach einer Eingabe gefragt und keine erhalten.",
        ),
    ),
];

const WHOLE_NUMBER: Phrase = Phrase(
    "This needs a whole number. In Python 3, `/` always gives a float: write `//` to divide whole numbers.",
    "Das braucht eine ganze Zahl. In Python 3 ergibt `/` immer eine Kommazahl: Schreibe `//`, um ganzzahlig zu teilen.",
);
const NOTHING: Phrase = Phrase(
    "This value is `None`. Does a function lack its `return`?",
    "Dieser Wert ist `None`. Fehlt einer Funktion das `return`?",
);
const TEXT_AND_NUMBER: Phrase = Phrase(
    "A text and a number do not go together here. `str(number)` makes a text, and `int(text)` a number.",
    "Ein Text und eine Zahl passen hier nicht zusammen. `str(zahl)` macht einen Text daraus, `int(text)` eine Zahl.",
);
const NOT_CALLED: Phrase = Phrase(
    "A function stands where its value is needed. Are the brackets `()` missing?",
    "Eine Funktion steht da, wo ihr Wert gebraucht wird. Fehlen die Klammern `()`?",
);
const NO_NUMBER: Phrase = Phrase(
    "This text is not a number of that kind.",
    "Dieser Text ist keine solche Zahl.",
);

/// `names` are those that a misspelt one may stand for.
pub(super) fn explain<'a>(
    class: &str,
    message: &str,
    names: impl Iterator<Item = &'a str>,
) -> Text {
    let quoted = message.rsplit('\'').nth(1).unwrap_or_default();
    let others = names.filter(|name| *name != quoted);
    let listed = CAUSES
        .iter()
        .find(|(known, part, _)| *known == class && message.contains(part));
    let cause = match (class, listed) {
        (_, Some((.., cause))) => Text::from(*cause),
        ("NameError", _) => unknown_name(quoted, others).join(
            " ",
            text!(
                "A name needs its value before it is used.",
                "Ein Name braucht seinen Wert, bevor er benutzt wird."
            ),
        ),
        ("AttributeError", _) => with_suggestion(
            text!(
                "The value has no such attribute.",
                "Der Wert hat kein solches Attribut."
            ),
            quoted,
            others,
        ),
        _ => text!(
            "Nothing has caught this exception.",
            "Diese Ausnahme wurde nicht abgefangen."
        ),
    };
    let separator = if message.is_empty() { "" } else { ": " };
    cause.join(
        " ",
        Text::same(format!("({class}{separator}{})", shortened(message))),
    )
}
