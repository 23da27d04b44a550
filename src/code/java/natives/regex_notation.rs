//! Java's notation of regular expressions, put into that of `fancy_regex`.
//!
//! Flags are worked in here, since Java's `.`, `$` and case-insensitivity are not the library's.

use crate::code::java::thrown::{Exception, Thrown, Throws, unsupported};
use std::fmt::Write;

/// `Pattern`'s constants.
const CASE_INSENSITIVE: i32 = 2;
const MULTILINE: i32 = 8;
const DOTALL: i32 = 32;
const UNICODE_CASE: i32 = 64;

const LINE_END: &str = r"\n\r\x{85}\x{2028}\x{2029}";
/// The ends of the text, or of its last line.
const LAST_END: &str = r"(?:\z|(?=\r\n\z)|(?<!\r)(?=\n\z)|(?=[\r\x{85}\x{2028}\x{2029}]\z))";
const ANY_END: &str = r"(?:\z|(?<!\r)(?=\n)|(?=[\r\x{85}\x{2028}\x{2029}]))";
const ANY_START: &str = r"(?:\A|(?<=[\n\x{85}\x{2028}\x{2029}])|(?<=\r)(?!\n))(?!\z)";
const NOTHING: &str = r"[^\s\S]";

/// What `\p{…}` names, as the inside of a class. Most know only ASCII.
const PROPERTIES: [(&str, &str); 18] = [
    ("Alpha", "A-Za-z"),
    ("Upper", "A-Z"),
    ("Lower", "a-z"),
    ("Digit", "0-9"),
    ("XDigit", "0-9A-Fa-f"),
    ("Alnum", "0-9A-Za-z"),
    ("Punct", "[:punct:]"),
    ("Space", "[:space:]"),
    ("Blank", "[:blank:]"),
    ("Graph", "[:graph:]"),
    ("Print", "[:print:]"),
    ("Cntrl", "[:cntrl:]"),
    ("ASCII", "[:ascii:]"),
    ("IsAlphabetic", r"\p{Alphabetic}"),
    ("IsLetter", r"\p{L}"),
    ("javaUpperCase", r"\p{Uppercase}"),
    ("javaLowerCase", r"\p{Lowercase}"),
    (
        "javaWhitespace",
        r"\t-\r\x1c-\x20\x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{2028}\x{2029}\x{205f}\x{3000}",
    ),
];

enum Item {
    Letter(char),
    /// In the library's notation, and fit to stand in a class.
    Class(String),
}

struct Reader<'a> {
    written: &'a str,
    /// Each with whether it stands between `\Q` and `\E`.
    letters: Vec<(char, bool)>,
    at: usize,
    flags: i32,
    groups: usize,
}

pub(super) fn translated(written: &str, flags: i32) -> Throws<String> {
    if flags & !(CASE_INSENSITIVE | MULTILINE | DOTALL | UNICODE_CASE) != 0 {
        return Err(unsupported(format!("Pattern.compile(…, {flags})")));
    }
    let mut reader = Reader {
        written,
        letters: without_quoting(written),
        at: 0,
        flags,
        groups: 0,
    };
    let result = reader.alternatives()?;
    match reader.peek() {
        Some(_) => Err(reader.fault("Unmatched closing ')'", reader.at as isize - 1)),
        None => Ok(result),
    }
}

fn without_quoting(written: &str) -> Vec<(char, bool)> {
    let mut letters = Vec::new();
    let mut is_quoted = false;
    let mut rest = written.chars().peekable();
    while let Some(letter) = rest.next() {
        let switch = if is_quoted { 'E' } else { 'Q' };
        if letter == '\\' && rest.next_if_eq(&switch).is_some() {
            is_quoted = !is_quoted;
            continue;
        }
        letters.push((letter, is_quoted));
        if letter == '\\' && !is_quoted {
            letters.extend(rest.next().map(|escaped| (escaped, false)));
        }
    }
    letters
}

fn code(letter: char) -> String {
    format!(r"\x{{{:x}}}", u32::from(letter))
}

impl Reader<'_> {
    fn fault(&self, problem: &str, index: isize) -> Box<Thrown> {
        let mut message = problem.to_owned();
        if index >= 0 {
            write!(message, " near index {index}").ok();
        }
        write!(message, "\n{}", self.written).ok();
        if let Ok(index) = usize::try_from(index)
            && index < self.letters.len()
        {
            write!(message, "\n{}^", " ".repeat(index)).ok();
        }
        Exception::PatternSyntaxException.with(message)
    }

    /// At the letter that has been read last.
    fn fault_here(&self, problem: &str) -> Box<Thrown> {
        self.fault(problem, self.at as isize - 1)
    }

    fn peek(&self) -> Option<char> {
        self.letters.get(self.at).map(|(letter, _)| *letter)
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|_| self.at += 1)
    }

    fn comes(&self, signs: &str) -> bool {
        let mut places = signs.chars().zip(self.at..);
        places.all(|(sign, at)| self.letters.get(at) == Some(&(sign, false)))
    }

    fn eat(&mut self, signs: &str) -> bool {
        let comes = self.comes(signs);
        self.at += if comes { signs.len() } else { 0 };
        comes
    }

    fn take_while(&mut self, most: usize, is_wanted: impl Fn(char) -> bool) -> String {
        let rest = self.letters[self.at..].iter().take(most);
        let taken: String = rest
            .map_while(|(letter, is_quoted)| (!is_quoted && is_wanted(*letter)).then_some(letter))
            .collect();
        self.at += taken.chars().count();
        taken
    }

    fn has(&self, flag: i32) -> bool {
        self.flags & flag != 0
    }

    fn alternatives(&mut self) -> Throws<String> {
        let mut result = String::new();
        while self.peek().is_some() && !self.comes(")") {
            if self.eat("|") {
                result.push('|');
            } else if let Some(atom) = self.atom()? {
                result += &self.repeated(atom)?;
            }
        }
        Ok(result)
    }

    /// `None` for what only sets flags.
    fn atom(&mut self) -> Throws<Option<String>> {
        let (letter, is_quoted) = self.letters[self.at];
        if self.comes("{") {
            return Ok(Some(String::new()));
        }
        self.at += 1;
        Ok(Some(match letter {
            _ if is_quoted => self.in_any_case(self.range(letter, letter)),
            '(' => return self.group(),
            '[' => {
                let class = self.class()?;
                self.in_any_case(class)
            }
            '.' if self.has(DOTALL) => "(?s:.)".into(),
            '.' => format!("[^{LINE_END}]"),
            '^' if self.has(MULTILINE) => ANY_START.into(),
            '^' => r"\A".into(),
            '$' if self.has(MULTILINE) => ANY_END.into(),
            '$' => LAST_END.into(),
            '*' | '+' | '?' => {
                return Err(self.fault_here(&format!("Dangling meta character '{letter}'")));
            }
            '\\' => self.escaped_atom()?,
            _ => self.in_any_case(self.range(letter, letter)),
        }))
    }

    fn repeated(&mut self, atom: String) -> Throws<String> {
        let mut count = self.take_while(1, |letter| "*+?".contains(letter));
        if count.is_empty() && self.eat("{") {
            count = self.counts()?;
        }
        if count.is_empty() {
            return Ok(atom);
        }
        let manner = self.take_while(1, |letter| "+?".contains(letter));
        // The library repeats nothing that has no length.
        let is_place = [r"\A", r"\z", r"\b", r"\B", LAST_END, ANY_END, ANY_START, ""]
            .contains(&atom.as_str())
            || ["(?=", "(?!", "(?<=", "(?<!"]
                .iter()
                .any(|look| atom.starts_with(look));
        let may_lack = ["*", "?", "{0,", "{0}"]
            .iter()
            .any(|none| count.starts_with(none));
        Ok(match (is_place, manner.as_str()) {
            (true, _) if may_lack => format!("(?:{atom}|)"),
            (true, _) => atom,
            (_, "+") => format!("(?>{atom}{count})"),
            _ => format!("{atom}{count}{manner}"),
        })
    }

    fn counts(&mut self) -> Throws<String> {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let Ok(least) = self.take_while(9, is_digit).parse::<u32>() else {
            return Err(self.fault("Illegal repetition", self.at as isize));
        };
        let most = match self.eat(",") {
            true => self.take_while(9, is_digit).parse().ok(),
            false => Some(least),
        };
        if !self.eat("}") {
            return Err(self.fault("Unclosed counted closure", self.at as isize));
        }
        match most {
            Some(most) if most < least => Err(self.fault_here("Illegal repetition range")),
            Some(most) => Ok(format!("{{{least},{most}}}")),
            None => Ok(format!("{{{least},}}")),
        }
    }

    fn group(&mut self) -> Throws<Option<String>> {
        let outer_flags = self.flags;
        let kinds = ["?:", "?=", "?!", "?>", "?<=", "?<!"];
        let opening = if let Some(kind) = kinds.into_iter().find(|kind| self.eat(kind)) {
            kind.to_owned()
        } else if self.eat("?<") {
            self.groups += 1;
            format!("?<{}>", self.name()?)
        } else if self.eat("?") {
            self.read_flags()?;
            if self.eat(")") {
                return Ok(None);
            } else if !self.eat(":") {
                return Err(self.fault("Unknown inline modifier", self.at as isize));
            }
            "?:".into()
        } else {
            self.groups += 1;
            String::new()
        };
        let inner = self.alternatives()?;
        self.flags = outer_flags;
        match self.eat(")") {
            true if inner.is_empty() && opening == "?:" => Ok(Some(inner)),
            true => Ok(Some(format!("({opening}{inner})"))),
            false => Err(self.fault("Unclosed group", self.at as isize)),
        }
    }

    fn name(&mut self) -> Throws<String> {
        let name = self.take_while(usize::MAX, |letter| letter.is_ascii_alphanumeric());
        match name.starts_with(char::is_alphabetic) && self.eat(">") {
            true => Ok(name),
            false => Err(self.fault(
                "named capturing group is missing trailing '>'",
                self.at as isize,
            )),
        }
    }

    fn read_flags(&mut self) -> Throws<()> {
        let mut sets = true;
        for letter in self
            .take_while(usize::MAX, |letter| "imsudxUc-".contains(letter))
            .chars()
        {
            let flag = match letter {
                'i' => CASE_INSENSITIVE,
                'm' => MULTILINE,
                's' => DOTALL,
                'u' => UNICODE_CASE,
                '-' => {
                    sets = false;
                    continue;
                }
                _ => return Err(unsupported(format!("(?{letter})"))),
            };
            self.flags = if sets {
                self.flags | flag
            } else {
                self.flags & !flag
            };
        }
        Ok(())
    }

    fn escaped_atom(&mut self) -> Throws<String> {
        let place = match self.peek() {
            Some(letter @ ('b' | 'B' | 'A' | 'z')) => format!("\\{letter}"),
            Some('Z') => LAST_END.into(),
            Some('R') => format!(r"(?:\r\n|[\x0b\x0c{LINE_END}])"),
            Some(letter @ ('G' | 'X')) => return Err(unsupported(format!("\\{letter}"))),
            Some('1'..='9' | 'k') => return self.reference(),
            _ => {
                return Ok(match self.escaped_item()? {
                    Item::Letter(letter) => self.in_any_case(self.range(letter, letter)),
                    Item::Class(class) => class,
                });
            }
        };
        self.at += 1;
        Ok(place)
    }

    fn reference(&mut self) -> Throws<String> {
        let group = if self.eat("k<") {
            self.name()?
        } else {
            let digit = |letter: Option<char>| Some(letter?.to_digit(10)? as usize);
            let mut number = digit(self.next()).ok_or_else(|| self.bad_escape())?;
            while let Some(longer) = digit(self.peek()).map(|digit| 10 * number + digit)
                && longer <= self.groups
            {
                number = longer;
                self.at += 1;
            }
            if number > self.groups {
                return Ok(NOTHING.into());
            }
            number.to_string()
        };
        let flags = if self.has(CASE_INSENSITIVE) { "i" } else { "" };
        Ok(format!(r"(?{flags}:\k<{group}>)"))
    }

    fn bad_escape(&self) -> Box<Thrown> {
        self.fault_here("Illegal/unsupported escape sequence")
    }

    /// What follows a backslash, also within a class.
    fn escaped_item(&mut self) -> Throws<Item> {
        let Some(letter) = self.next() else {
            return Err(self.fault("Unexpected internal error", self.at as isize));
        };
        let inside = match letter.to_ascii_lowercase() {
            'd' => "0-9".into(),
            'w' => "0-9A-Za-z_".into(),
            's' => "[:space:]".into(),
            'h' => r" \t\xa0\x{1680}\x{180e}\x{2000}-\x{200a}\x{202f}\x{205f}\x{3000}".into(),
            'v' => format!(r"\x0b\x0c{LINE_END}"),
            'p' => self.property()?,
            _ => return self.escaped_letter(letter).map(Item::Letter),
        };
        let negation = if letter.is_uppercase() { "^" } else { "" };
        Ok(Item::Class(format!("[{negation}{inside}]")))
    }

    fn escaped_letter(&mut self, letter: char) -> Throws<char> {
        let (digits, radix) = match letter {
            't' => return Ok('\t'),
            'n' => return Ok('\n'),
            'r' => return Ok('\r'),
            'f' => return Ok('\x0c'),
            'a' => return Ok('\x07'),
            'e' => return Ok('\x1b'),
            'c' | 'N' => return Err(unsupported(format!("\\{letter}"))),
            '0' => (self.take_while(3, |digit| digit.is_digit(8)), 8),
            'u' => (self.take_while(4, |digit| digit.is_ascii_hexdigit()), 16),
            'x' if self.eat("{") => {
                let digits = self.take_while(6, |digit| digit.is_ascii_hexdigit());
                self.eat("}");
                (digits, 16)
            }
            'x' => (self.take_while(2, |digit| digit.is_ascii_hexdigit()), 16),
            _ if letter.is_ascii_alphanumeric() => return Err(self.bad_escape()),
            _ => return Ok(letter),
        };
        let number = u32::from_str_radix(&digits, radix).map_err(|_| self.bad_escape())?;
        char::from_u32(number).ok_or_else(|| unsupported(format!("\\{letter}{digits}")))
    }

    fn property(&mut self) -> Throws<String> {
        let is_long = self.eat("{");
        let name = self.take_while(if is_long { usize::MAX } else { 1 }, |letter| letter != '}');
        if is_long && !self.eat("}") {
            return Err(self.fault("Unclosed character family", self.at as isize));
        }
        let is_category = name.len() <= 2 && name.starts_with(['L', 'M', 'N', 'P', 'S', 'Z', 'C']);
        let is_any_case = self.has(CASE_INSENSITIVE);
        match PROPERTIES.iter().find(|(known, _)| *known == name) {
            _ if is_any_case && ["Upper", "Lower"].contains(&name.as_str()) => Ok("A-Za-z".into()),
            _ if is_any_case && ["Lu", "Ll", "Lt"].contains(&name.as_str()) => Ok(r"\p{LC}".into()),
            Some((_, inside)) => Ok((*inside).into()),
            None if is_category => Ok(format!(r"\p{{{name}}}")),
            None => Err(unsupported(format!("\\p{{{name}}}"))),
        }
    }

    /// Unless told otherwise, Java knows the other case of ASCII letters only.
    fn range(&self, first: char, last: char) -> String {
        let mut inside = format!("{}-{}", code(first), code(last));
        if self.has(CASE_INSENSITIVE) {
            for letter in (first..=last.min('z')).filter(char::is_ascii_alphabetic) {
                inside.extend([letter.to_ascii_lowercase(), letter.to_ascii_uppercase()]);
            }
        }
        format!("[{inside}]")
    }

    fn in_any_case(&self, class: String) -> String {
        match self.has(CASE_INSENSITIVE) && self.has(UNICODE_CASE) {
            true => format!("(?i:{class})"),
            false => class,
        }
    }

    /// After its opening bracket.
    fn class(&mut self) -> Throws<String> {
        let mut class = String::from(if self.eat("^") { "[^" } else { "[" });
        let start = self.at;
        while self.at == start || !self.eat("]") {
            if self.eat("[") {
                class += &self.class()?;
            } else if self.eat("&&") {
                class += "&&";
            } else {
                class += &self.class_member()?;
            }
        }
        Ok(class + "]")
    }

    fn class_member(&mut self) -> Throws<String> {
        let first = match self.class_item()? {
            Item::Letter(letter) => letter,
            Item::Class(class) => return Ok(class),
        };
        if self.comes("-]") || self.comes("-[") || !self.eat("-") {
            return Ok(self.range(first, first));
        }
        match self.class_item() {
            Ok(Item::Letter(last)) if first <= last => Ok(self.range(first, last)),
            _ => Err(self.fault_here("Illegal character range")),
        }
    }

    fn class_item(&mut self) -> Throws<Item> {
        if self.eat("\\") {
            return self.escaped_item();
        }
        let letter = self.next().map(Item::Letter);
        letter.ok_or_else(|| self.fault_here("Unclosed character class"))
    }
}
