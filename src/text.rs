//! Words for people, in English and German.
//!
//! Both wordings stand side by side where they are used, so the compiler sees to it that neither is
//! missing.

use serde::{Deserialize, Serialize, de};
use std::fmt;

/// Of a longer name only the start is shown and compared, since comparing takes the square of the
/// length.
const LONGEST_NAME: usize = 60;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum,
)]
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Text {
    pub en: String,
    pub de: String,
}

/// In a file, one string may serve both languages. An untagged enum would first copy whatever
/// stands there, however large.
impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Both {
            en: String,
            de: Option<String>,
        }

        struct OneOrBoth;

        impl<'de> de::Visitor<'de> for OneOrBoth {
            type Value = Text;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a text, or { en = \"…\", de = \"…\" }")
            }

            fn visit_str<E>(self, words: &str) -> Result<Text, E> {
                Ok(Text::same(words))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Text, A::Error> {
                let Both { en, de } =
                    Both::deserialize(de::value::MapAccessDeserializer::new(table))?;
                Ok(Text {
                    de: de.unwrap_or_else(|| en.clone()),
                    en,
                })
            }
        }

        deserializer.deserialize_any(OneOrBoth)
    }
}

impl Text {
    /// For what needs no translation: names, numbers, the user's own words.
    pub fn same(words: impl fmt::Display) -> Self {
        Self {
            en: words.to_string(),
            de: words.to_string(),
        }
    }

    /// Digits, with a decimal comma in German.
    pub fn number(digits: impl fmt::Display) -> Self {
        let en = digits.to_string();
        Self {
            de: en.replace('.', ","),
            en,
        }
    }

    /// Seconds as "1:05.3", with so many decimals.
    pub fn clock(seconds: f64, decimals: usize) -> Self {
        let steps = 10f64.powi(decimals as i32);
        let seconds = (seconds.max(0.0) * steps).round() / steps;
        let width = if decimals == 0 { 2 } else { 3 + decimals };
        Self::number(format!(
            "{}:{:0width$.decimals$}",
            (seconds / 60.0).floor(),
            seconds % 60.0
        ))
    }

    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.en, &self.de)
    }

    pub fn join(self, separator: &str, next: impl Into<Text>) -> Self {
        let next = next.into();
        Self {
            en: self.en + separator + &next.en,
            de: self.de + separator + &next.de,
        }
    }

    pub fn on_line(self, line: usize) -> Self {
        text!("line {line}", "Zeile {line}").join(": ", self)
    }

    /// For a message that quotes a file, which may hold megabytes in one word. Its start and end
    /// say what is wrong.
    pub fn abridged(self) -> Self {
        const KEPT_BYTES: usize = 300;
        let abridge = |words: String| match words
            .len()
            .checked_sub(KEPT_BYTES)
            .filter(|tail| *tail > 2 * KEPT_BYTES)
        {
            Some(tail) => {
                format!(
                    "{} … {}",
                    &words[..words.floor_char_boundary(KEPT_BYTES)],
                    &words[words.ceil_char_boundary(tail)..]
                )
            }
            None => words,
        };
        Self {
            en: abridge(self.en),
            de: abridge(self.de),
        }
    }

    /// "1 step", "2 steps".
    pub fn count(count: u64, one: Phrase, many: Phrase) -> Self {
        Self::same(count).join(" ", if count == 1 { one } else { many })
    }

    /// Says that `name` is not among `known`, and offers the nearest.
    pub fn unknown<'a>(what: Phrase, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let name: String = name.chars().take(LONGEST_NAME).collect();
        let mut message = Self::from(what).join(
            " ",
            text!("`{name}` is unknown.", "`{name}` ist unbekannt."),
        );
        if let Some(nearest) = nearest(&name, known.iter().copied()) {
            message = message.join(
                " ",
                text!("Did you mean `{nearest}`?", "War `{nearest}` gemeint?"),
            );
        }
        if (2..=10).contains(&known.len()) {
            let all = known.join(", ");
            message = message.join(" ", text!("Known: {all}.", "Bekannt: {all}."));
        }
        message
    }
}

/// From 0 to 1, whatever the case.
pub(crate) fn likeness(a: &str, b: &str) -> f64 {
    let [a, b] = [a, b].map(|name| name[..name.floor_char_boundary(LONGEST_NAME)].to_lowercase());
    strsim::jaro_winkler(&a, &b)
}

pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known
        .into_iter()
        .max_by(|a, b| likeness(name, a).total_cmp(&likeness(name, b)))
}

impl From<Phrase> for Text {
    fn from(phrase: Phrase) -> Self {
        Self {
            en: phrase.0.into(),
            de: phrase.1.into(),
        }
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
