//! Words for people, in English and German.
//!
//! Both wordings stand side by side where they are used, so the compiler sees to it that neither is missing.

use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub(crate) enum Language {
    #[default]
    #[serde(rename = "en")]
    #[value(name = "en")]
    English,
    #[serde(rename = "de")]
    #[value(name = "de")]
    German,
}

impl Language {
    pub fn of_system() -> Self {
        match sys_locale::get_locale() {
            Some(locale) if locale.starts_with("de") => Self::German,
            _ => Self::English,
        }
    }

    pub fn pick<T>(self, english: T, german: T) -> T {
        match self {
            Self::English => english,
            Self::German => german,
        }
    }
}

/// A fixed wording: English, then German.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Phrase(pub &'static str, pub &'static str);

impl Phrase {
    pub fn get(self, language: Language) -> &'static str {
        language.pick(self.0, self.1)
    }
}

/// A wording made at run time, usually by [`text!`]. It displays in English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Typed")]
pub(crate) struct Text {
    pub en: String,
    pub de: String,
}

/// In a file, one string serves both languages.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a text, or { en = \"…\", de = \"…\" }")]
enum Typed {
    One(String),
    Both { en: String, de: Option<String> },
}

impl From<Typed> for Text {
    fn from(typed: Typed) -> Self {
        match typed {
            Typed::One(words) => Self::same(words),
            Typed::Both { en, de } => Self { de: de.unwrap_or_else(|| en.clone()), en },
        }
    }
}

impl Text {
    /// For what needs no translation: names, numbers, the user's own words.
    pub fn same(words: impl fmt::Display) -> Self {
        Self { en: words.to_string(), de: words.to_string() }
    }

    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.en, &self.de)
    }

    pub fn join(self, separator: &str, next: impl Into<Text>) -> Self {
        let next = next.into();
        Self { en: self.en + separator + &next.en, de: self.de + separator + &next.de }
    }

    pub fn on_line(self, line: usize) -> Self {
        text!("line {line}", "Zeile {line}").join(": ", self)
    }

    /// "1 step", "2 steps".
    pub fn count(count: u64, one: Phrase, many: Phrase) -> Self {
        Self::same(count).join(" ", if count == 1 { one } else { many })
    }

    /// Says that `name` is not among `known`, and offers the nearest.
    pub fn unknown<'a>(what: Phrase, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let name: String = name.chars().take(60).collect();
        let mut message = Self::from(what).join(" ", text!("`{name}` is unknown.", "`{name}` ist unbekannt."));
        if let Some(nearest) = nearest(&name, known.iter().copied()) {
            message = message.join(" ", text!("Did you mean `{nearest}`?", "War `{nearest}` gemeint?"));
        }
        if (2..=10).contains(&known.len()) {
            let all = known.join(", ");
            message = message.join(" ", text!("Known: {all}.", "Bekannt: {all}."));
        }
        message
    }
}

pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness = |other: &str| strsim::jaro_winkler(&name, &other.to_lowercase());
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

impl From<Phrase> for Text {
    fn from(phrase: Phrase) -> Self {
        Self { en: phrase.0.into(), de: phrase.1.into() }
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.en)
    }
}

/// Formats an English and a German wording into a [`Text`].
macro_rules! text {
    ($english:literal, $german:literal $(, $argument:expr)* $(,)?) => {
        $crate::text::Text { en: format!($english $(, $argument)*), de: format!($german $(, $argument)*) }
    };
}
pub(crate) use text;
