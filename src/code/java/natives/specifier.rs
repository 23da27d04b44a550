//! What follows a `%` in a format, and the combinations that Java refuses.

use crate::code::java::machine::LONGEST_STRING;
use crate::code::java::thrown::{Exception, Thrown, Throws};

/// In the order in which Java's messages list them.
const FLAGS: &str = "-#+ 0,(<";
const CONVERSIONS: &str = "bBhHsScCdoxXeEfgGaAtT%n";

#[derive(Clone)]
pub(super) struct Specifier {
    /// From 1.
    pub index: Option<usize>,
    pub flags: String,
    pub width: Option<usize>,
    pub precision: Option<usize>,
    pub conversion: char,
}

fn unknown(conversion: char) -> Box<Thrown> {
    Exception::UnknownFormatConversionException.with(format!("Conversion = '{conversion}'"))
}

fn number(text: &mut &str) -> Option<usize> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    *text = rest;
    let number = digits.parse().unwrap_or(usize::MAX);
    (!digits.is_empty()).then_some(number.min(LONGEST_STRING + 1))
}

impl Specifier {
    /// Also returns the rest of the format.
    pub fn read(after: &str) -> Throws<(Self, &str)> {
        let malformed = || unknown(after.chars().next().unwrap_or('%'));
        let mut rest = after;
        let index = number(&mut rest).zip(rest.strip_prefix('$'));
        rest = index.map_or(after, |(_, rest)| rest);
        let (flags, mut rest) =
            rest.split_at(rest.len() - rest.trim_start_matches(|it| FLAGS.contains(it)).len());
        let width = number(&mut rest);
        let mut precision = None;
        if let Some(digits) = rest.strip_prefix('.') {
            rest = digits;
            precision = Some(number(&mut rest).ok_or_else(malformed)?);
        }
        let conversion = rest.chars().next();
        let conversion = conversion
            .filter(|letter| letter.is_ascii_alphabetic() || *letter == '%')
            .ok_or_else(malformed)?;
        let is_repeated = |(at, flag): &(usize, char)| flags[..*at].contains(*flag);
        if let Some((_, flag)) = flags.char_indices().find(is_repeated) {
            return Err(Exception::DuplicateFormatFlagsException.with(format!("Flags = '{flag}'")));
        }
        if !CONVERSIONS.contains(conversion) {
            return Err(unknown(conversion));
        }
        let specifier = Self {
            index: index.map(|(index, _)| index),
            flags: FLAGS.chars().filter(|flag| flags.contains(*flag)).collect(),
            width,
            precision,
            conversion,
        };
        specifier.check().map(|()| (specifier, &rest[1..]))
    }

    pub fn kind(&self) -> char {
        self.conversion.to_ascii_lowercase()
    }

    pub fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn check(&self) -> Throws<()> {
        match self.kind() {
            'b' | 'h' | 's' => {
                self.refuse_flags(if self.kind() == 's' { "" } else { "#" })?;
                self.need_width_for("-")?;
                self.refuse_flags("+ 0,(")
            }
            'c' => {
                self.refuse_precision()?;
                self.refuse_flags("#+ 0,(")?;
                self.need_width_for("-")
            }
            '%' => {
                self.refuse_precision()?;
                self.refuse_all_flags_if(!["", "-"].contains(&self.flags.as_str()))?;
                self.need_width_for("-")
            }
            'n' => {
                self.refuse_precision()?;
                match self.width {
                    Some(width) => Err(Exception::IllegalFormatWidthException.with(width)),
                    None => self.refuse_all_flags_if(!self.flags.is_empty()),
                }
            }
            _ => self.check_for_number(),
        }
    }

    fn check_for_number(&self) -> Throws<()> {
        self.need_width_for("-0")?;
        let has_both = |a, b| self.has(a) && self.has(b);
        self.refuse_all_flags_if(has_both('+', ' ') || has_both('-', '0'))?;
        if "dox".contains(self.kind()) {
            self.refuse_precision()?;
        }
        self.refuse_flags(match self.kind() {
            'd' | 'g' => "#",
            'o' | 'x' | 'e' => ",",
            _ => "",
        })
    }

    pub fn refuse_flags(&self, flags: &str) -> Throws<()> {
        match flags.chars().find(|flag| self.has(*flag)) {
            Some(flag) => Err(Exception::FormatFlagsConversionMismatchException
                .with(format!("Conversion = {}, Flags = {flag}", self.kind()))),
            None => Ok(()),
        }
    }

    fn refuse_all_flags_if(&self, are_wrong: bool) -> Throws<()> {
        if !are_wrong {
            return Ok(());
        }
        // Java counts a capital letter as the flag `^`.
        let mut flags = self.flags.clone();
        if self.conversion.is_ascii_uppercase() {
            flags.insert(usize::from(self.has('-')), '^');
        }
        Err(Exception::IllegalFormatFlagsException.with(format!("Flags = '{flags}'")))
    }

    fn refuse_precision(&self) -> Throws<()> {
        match self.precision {
            Some(precision) => Err(Exception::IllegalFormatPrecisionException.with(precision)),
            None => Ok(()),
        }
    }

    fn need_width_for(&self, flags: &str) -> Throws<()> {
        match self.width.is_none() && flags.chars().any(|flag| self.has(flag)) {
            true => Err(Exception::MissingFormatWidthException.with(self)),
            false => Ok(()),
        }
    }
}

impl std::fmt::Display for Specifier {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let shown = |number: Option<usize>, before: &str, after: &str| {
            number.map_or(String::new(), |number| format!("{before}{number}{after}"))
        };
        let index = self.index.filter(|_| !self.has('<') && self.kind() != '%');
        write!(
            formatter,
            "%{}{}{}{}{}",
            self.flags,
            shown(index, "", "$"),
            shown(self.width, "", ""),
            shown(self.precision, ".", ""),
            self.conversion
        )
    }
}
