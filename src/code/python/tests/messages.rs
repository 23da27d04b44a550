//! What a pupil is told.

use super::{NO_WORLD, run};
use crate::code::Source;
use crate::code::python::LANGUAGE;

#[test]
fn a_mistake_is_told_with_its_line_and_its_cause_in_both_languages() {
    for (code, line, english, german) in [
        ("x = 1\nprint x", 2, "`print(x)`", "`print(x)`"),
        (
            "n = 4\nfor i in range(n / 2):\n    pass",
            2,
            "write `//`",
            "Schreibe `//`",
        ),
        (
            "if True:\n\tx = 1\n    y = 2",
            3,
            "tabs and spaces",
            "Tabulatoren",
        ),
        (
            "n = 3\nprint('n is ' + n)",
            2,
            "`str(number)`",
            "`str(zahl)`",
        ),
        ("if True\n    pass", 1, "`:` is missing", "fehlt ein `:`"),
        (
            "if True:\nprint(1)",
            2,
            "has to be indented",
            "eingerückt sein",
        ),
        ("x = 1\n  y = 2", 2, "too far", "zu weit"),
        ("print((1 + 2)\nx = 1", 1, "never closed", "nie geschlossen"),
        ("print('a)\nx = 1", 1, "quotation mark", "Anführungszeichen"),
        ("x = 1\nif x = 1:\n    pass", 2, "`==`", "`==`"),
        ("if 1 && 2:\n    pass", 1, "`and`", "`and`"),
        (
            "if 1:\n    pass\nelse if 2:\n    pass",
            3,
            "`elif`",
            "`elif`",
        ),
        (
            "count = 1\nprint(cuont)",
            2,
            "Did you mean `count`",
            "War `count`",
        ),
        ("while true:\n    pass", 1, "`True`", "`True`"),
        (
            "n = 0\ndef f():\n    n += 1\nf()",
            3,
            "`global`",
            "`global`",
        ),
        (
            "def f(a):\n    return a[3]\n\nf([1])",
            2,
            "no item",
            "kein Element",
        ),
        (
            "def f():\n    try:\n        1 / 0\n    finally:\n        pass\nf()",
            3,
            "by zero",
            "durch null",
        ),
        (
            "print(sorted([1, 2], key=lambda n:\n    n.size))",
            2,
            "attribute",
            "Attribut",
        ),
        ("[].apend(1)", 1, "`append`", "`append`"),
        ("x = 1\nreturn x", 2, "in a function", "in einer Funktion"),
    ] {
        let words = run(code).unwrap_err();
        assert!(
            words.en.starts_with(&format!("line {line}:")) && words.en.contains(english),
            "{code}: {words}"
        );
        assert!(words.de.contains(german), "{code}: {}", words.de);
    }
}

#[test]
fn what_is_left_out_is_refused_by_name_and_cannot_be_caught() {
    for (code, name) in [
        ("import os", "`os`"),
        ("import socket", "`socket`"),
        ("from math import gamma", "`math.gamma`"),
        ("open('x')", "`open`"),
        ("exec('1')", "`exec`"),
        ("__import__('os')", "`__import__`"),
        ("async def f(): pass", "`async`"),
        ("class A(metaclass=type): pass", "`metaclass`"),
        ("class A:\n    def __del__(self): pass", "`__del__`"),
        ("b'a'", "`bytes`"),
        ("(-8) ** 0.5", "`complex`"),
        (
            "import math\ntry:\n    math.gamma(1)\nexcept Exception:\n    pass",
            "`math.gamma`",
        ),
        (
            "try:\n    'a'.encode()\nexcept Exception:\n    pass",
            "`str.encode`",
        ),
    ] {
        assert!(run(code).unwrap_err().en.contains(name), "{code}");
    }
    assert!(run("_refuse('x')").unwrap_err().en.contains("NameError"));
}

#[test]
fn a_likely_slip_gets_a_warning_and_its_correction_none() {
    let warnings = |code: &str| {
        Source::code(&LANGUAGE, code)
            .compile(&NO_WORLD)
            .unwrap()
            .warnings()
            .to_vec()
    };
    for (slip, correction, words) in [
        (
            "def f(): return 1\nif f: pass",
            "def f(): return 1\nif f(): pass",
            "always true",
        ),
        (
            "def f(): 1\nwhile not f(): pass",
            "def f(): return 1\nwhile not f(): pass",
            "lack a `return`",
        ),
        ("def f(): pass\nf", "def f(): pass\nf()", "does nothing"),
        ("x = 1\nx == 2", "x = 1\nx = 2", "only compares"),
    ] {
        assert!(
            matches!(&warnings(slip)[..], [warning] if warning.line == 2 && warning.words.en.contains(words)),
            "{slip}"
        );
        assert_eq!(warnings(correction), [], "{correction}");
    }
}
