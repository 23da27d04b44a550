//! Parses a module, and says in a pupil's words why it cannot be parsed.

use super::{Checked, Compiler};
use crate::code::python::notation::NOTATION;
use crate::code::python::refusal::shortened;
use crate::code::{Fault, Token};
use crate::text::{Text, text};
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Mod, Pattern, PythonVersion, Stmt};
use ruff_python_parser::{
    LexicalErrorType, Mode, ParseError, ParseErrorType, ParseOptions, parse_unchecked,
};
use ruff_text_size::{Ranged, TextRange, TextSize};

/// The compiler goes through the tree by recursion.
const DEEPEST_NESTING: usize = 1000;

impl Compiler<'_> {
    pub(super) fn parse(&self) -> Checked<Vec<Stmt>> {
        let options = ParseOptions::from(Mode::Module).with_target_version(PythonVersion::PY311);
        let parsed = parse_unchecked(self.file().unit.source, options);
        if let Some(error) = parsed
            .errors()
            .iter()
            .min_by_key(|error| error.location.start())
        {
            return Err(self.explain(error));
        }
        if let Some(newer) = parsed.unsupported_syntax_errors().first() {
            let words = text!(
                "This needs a later Python than 3.11. ({newer})",
                "Das braucht ein neueres Python als 3.11. ({newer})"
            );
            return Err(self.fault(newer.range, words));
        }
        let Mod::Module(module) = parsed.into_syntax() else {
            return Ok(Vec::new());
        };
        let mut nesting = Nesting::default();
        nesting.visit_body(&module.body);
        match nesting.too_deep {
            Some(place) => Err(self.too_large(place)),
            None => Ok(module.body.into_iter().collect()),
        }
    }

    fn explain(&self, error: &ParseError) -> Fault {
        let source = self.file().unit.source;
        let at = error
            .location
            .start()
            .to_usize()
            .min(source.trim_end().len());
        let start = source[..at].rfind('\n').map_or(0, |end| end + 1);
        let line = source[start..].lines().next().unwrap_or_default();
        let is_of_letters = matches!(error.error, ParseErrorType::Lexical(ref lexical) if *lexical != LexicalErrorType::Eof);
        if let Some(bracket) = open_bracket(source, at).filter(|_| !is_of_letters) {
            let sign = &source[bracket..=bracket];
            let place = TextRange::at(TextSize::new(bracket as u32), 1.into());
            return self.fault(
                place,
                text!(
                    "This `{sign}` is never closed.",
                    "Diese Klammer `{sign}` wird nie geschlossen."
                ),
            );
        }
        let words = of_indentation(&error.error, source)
            .or_else(|| of_habit(line.trim(), &source[at..]))
            .unwrap_or_else(|| of_error(&error.error));
        let end = error
            .location
            .end()
            .to_usize()
            .clamp(at, (start + line.len()).max(at));
        self.fault(
            TextRange::new(TextSize::new(at as u32), TextSize::new(end as u32)),
            words,
        )
    }
}

/// One before the error that nothing closes in the whole text.
fn open_bracket(source: &str, error: usize) -> Option<usize> {
    let mut open = Vec::new();
    for (place, token) in NOTATION.tokens(source) {
        let signs = source[place.clone()]
            .char_indices()
            .filter(|_| token == Token::Other);
        for (at, sign) in signs {
            match sign {
                '(' | '[' | '{' => open.push(place.start + at),
                ')' | ']' | '}' => _ = open.pop(),
                _ => {}
            }
        }
    }
    open.into_iter()
        .rfind(|bracket| *bracket < error && source[*bracket..].starts_with(['(', '[']))
}

fn of_indentation(error: &ParseErrorType, source: &str) -> Option<Text> {
    let words = match error {
        ParseErrorType::UnexpectedIndentation => text!(
            "This line is indented too far. Does the line before lack a `:`?",
            "Diese Zeile ist zu weit eingerückt. Fehlt in der Zeile davor ein `:`?"
        ),
        ParseErrorType::Lexical(LexicalErrorType::IndentationError) => text!(
            "The indentation of this line fits none of the blocks above it.",
            "Die Einrückung dieser Zeile passt zu keinem Block darüber."
        ),
        ParseErrorType::OtherError(words) if words.contains("indented block") => text!(
            "After a line that ends in `:`, the next has to be indented. An empty block needs `pass`.",
            "Nach einer Zeile mit `:` am Ende muss die nächste eingerückt sein. Ein leerer Block braucht `pass`."
        ),
        _ => return None,
    };
    let indents_with = |space: char| {
        let mut lines = source.lines().filter(|line| !line.trim().is_empty());
        lines.any(|line| {
            line.chars()
                .take_while(|letter| letter.is_whitespace())
                .any(|letter| letter == space)
        })
    };
    Some(match indents_with('\t') && indents_with(' ') {
        true => text!(
            "The indentation mixes tabs and spaces. Indent with spaces alone: four for each level.",
            "Die Einrückung mischt Tabulatoren und Leerzeichen. Rücke nur mit Leerzeichen ein: vier je Stufe."
        ),
        false => words,
    })
}

/// Of Python 2, or of Java. `rest` begins at the error.
fn of_habit(line: &str, rest: &str) -> Option<Text> {
    let is_condition = ["if ", "elif ", "while "]
        .iter()
        .any(|word| line.starts_with(word));
    Some(
        if let Some(printed) = line
            .strip_prefix("print ")
            .filter(|printed| !printed.starts_with('('))
        {
            let printed = shortened(printed);
            text!(
                "In Python 3, `print` needs brackets: `print({printed})`.",
                "In Python 3 braucht `print` Klammern: `print({printed})`."
            )
        } else if line.starts_with("else if") {
            text!(
                "Write `elif` in place of `else if`.",
                "Schreibe `elif` statt `else if`."
            )
        } else if rest.starts_with("elif ") || rest.starts_with("else:") {
            text!(
                "`elif` and `else` have to be indented exactly as far as their `if`.",
                "`elif` und `else` müssen genau so weit eingerückt sein wie ihr `if`."
            )
        } else if line.contains("&&") || line.contains("||") || rest.starts_with('!') {
            text!(
                "Python writes `and`, `or` and `not` in place of `&&`, `||` and `!`.",
                "Python schreibt `and`, `or` und `not` statt `&&`, `||` und `!`."
            )
        } else if line.contains("<>") {
            text!("Write `!=` in place of `<>`.", "Schreibe `!=` statt `<>`.")
        } else if line.ends_with("++") || line.ends_with("--") {
            text!(
                "Python has no `++` or `--`. Write `+= 1` or `-= 1`.",
                "Python hat kein `++` oder `--`. Schreibe `+= 1` oder `-= 1`."
            )
        } else if line.starts_with("//") {
            text!(
                "In Python a comment begins with `#`.",
                "In Python beginnt ein Kommentar mit `#`."
            )
        } else if line.ends_with('{') && !line.contains('=') {
            text!(
                "In Python a block begins with `:` and is indented. It has no `{{`.",
                "In Python beginnt ein Block mit `:` und wird eingerückt. Er hat kein `{{`."
            )
        } else if is_condition && rest.starts_with('=') {
            text!(
                "Compare with `==`. A single `=` assigns.",
                "Vergleiche mit `==`. Ein einzelnes `=` weist zu."
            )
        } else {
            return None;
        },
    )
}

fn of_error(error: &ParseErrorType) -> Text {
    match error {
        ParseErrorType::ExpectedToken {
            expected: TokenKind::Colon,
            ..
        } => text!("A `:` is missing here.", "Hier fehlt ein `:`."),
        ParseErrorType::ExpectedToken {
            expected: TokenKind::Comma,
            ..
        } => {
            text!(
                "A comma or an operator is missing here.",
                "Hier fehlt ein Komma oder ein Operator."
            )
        }
        ParseErrorType::ExpectedToken {
            expected: TokenKind::Lpar,
            ..
        } => text!("A `(` is missing here.", "Hier fehlt eine Klammer `(`."),
        ParseErrorType::Lexical(
            LexicalErrorType::UnclosedStringError | LexicalErrorType::StringError,
        ) => text!(
            "This text lacks its closing quotation mark.",
            "Diesem Text fehlt das schließende Anführungszeichen."
        ),
        ParseErrorType::Lexical(LexicalErrorType::UnrecognizedToken { tok }) => {
            let code = u32::from(*tok);
            text!(
                "The character `{tok}` (U+{code:04X}) does not belong in a program. Was it copied from a document?",
                "Das Zeichen `{tok}` (U+{code:04X}) gehört nicht in ein Programm. Wurde es aus einem Dokument kopiert?"
            )
        }
        ParseErrorType::ExpectedExpression => {
            text!("A value is missing here.", "Hier fehlt ein Wert.")
        }
        ParseErrorType::InvalidAssignmentTarget
        | ParseErrorType::InvalidAugmentedAssignmentTarget => text!(
            "Nothing can be assigned to this. A variable has to stand on the left of `=`.",
            "Hier lässt sich nichts zuweisen. Links von `=` muss eine Variable stehen."
        ),
        ParseErrorType::SimpleStatementsOnSameLine
        | ParseErrorType::SimpleAndCompoundStatementOnSameLine => text!(
            "The statement ends before this. Is a word misspelt, or is a bracket or an operator missing?",
            "Die Anweisung endet schon davor. Ist ein Wort falsch geschrieben, oder fehlt eine Klammer oder ein Operator?"
        ),
        other => text!(
            "This is not valid Python. ({other})",
            "Das ist kein gültiges Python. ({other})"
        ),
    }
}

#[derive(Default)]
struct Nesting {
    depth: usize,
    too_deep: Option<TextRange>,
}

impl Nesting {
    fn within(&mut self, place: TextRange, walk: impl FnOnce(&mut Self)) {
        if self.depth == DEEPEST_NESTING {
            self.too_deep.get_or_insert(place);
            return;
        }
        self.depth += 1;
        walk(self);
        self.depth -= 1;
    }
}

impl<'a> Visitor<'a> for Nesting {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        self.within(statement.range(), |this| {
            visitor::walk_stmt(this, statement)
        });
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        self.within(expression.range(), |this| {
            visitor::walk_expr(this, expression)
        });
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        self.within(pattern.range(), |this| visitor::walk_pattern(this, pattern));
    }
}
