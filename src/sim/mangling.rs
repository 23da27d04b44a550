//! A seeded fuzzer for text. `GRIDARIUM_FUZZ=N` makes N times as many cases, under the seed N.

use super::rng::{Seed, SimRng, Stream};
use rand::RngExt;
use rand::seq::IndexedRandom;

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "2", "3", "7", "-1", "16", "26", "99", "100", "255", "256", "32768", "65536", "2147483647", "-2147483648",
    "4294967295", "4294967296", "9223372036854775807", "18446744073709551615", "1e308", "0.5", "nan", "inf",
];
const SIGNS: &[&str] = &[
    "", "\n", "\r", "\t", "\0", "\"", "'", "\\", "ü", "İ", "🐞", "\u{feff}", "\u{1b}", "[", "]",
    "{", "}", ",", "null", "true",
];

pub fn effort() -> u64 {
    std::env::var("GRIDARIUM_FUZZ").map_or(1, |times| times.parse().unwrap())
}

/// Words, numbers and single signs.
fn tokens(text: &str) -> Vec<&str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = if is_word(first) {
            rest.find(|letter| !is_word(letter)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        tokens.push(rest.split_at(length).0);
        rest = &rest[length..];
    }
    tokens
}

fn class(token: &str) -> (bool, bool, bool) {
    let first = token.chars().next().unwrap_or(' ');
    (
        first.is_ascii_digit(),
        first.is_alphabetic(),
        first.is_whitespace(),
    )
}

/// Most changes keep a token's class, so that many cases get past the syntax.
fn mangle<'a>(tokens: &mut Vec<&'a str>, donor: &[&'a str], rng: &mut SimRng) {
    let at = rng.random_range(0..tokens.len().max(1));
    let Some(&token) = tokens.get(at) else { return };
    let line = |tokens: &[&str], at: usize| {
        let start = tokens[..at]
            .iter()
            .rposition(|token| *token == "\n")
            .unwrap_or(0);
        start
            ..tokens[at..]
                .iter()
                .position(|token| *token == "\n")
                .map_or(tokens.len(), |length| at + length)
    };
    let mut like = |wanted, among: &[&'a str]| {
        let alike: Vec<usize> = (0..among.len())
            .filter(|at| class(among[*at]) == wanted)
            .collect();
        alike.choose(rng).copied()
    };
    let number = like(class("0"), tokens);
    let twin = like(class(token), donor);
    match rng.random_range(0..20) {
        0..6 if let Some(number) = number => tokens[number] = NUMBERS.choose(rng).unwrap(),
        0..12 if let Some(twin) = twin => tokens[at] = donor[twin],
        0..14 => {
            let here = line(tokens, at).start;
            let there = line(donor, rng.random_range(0..donor.len()));
            tokens.splice(here..here, donor[there].iter().copied());
        }
        14..16 => _ = tokens.drain(line(tokens, at)),
        16 => tokens[at] = SIGNS.choose(rng).unwrap(),
        17 => tokens.insert(at, SIGNS.choose(rng).unwrap()),
        18 => _ = tokens.splice(at..at, std::iter::repeat_n(token, rng.random_range(1..40))),
        _ => tokens.truncate(at),
    }
}

/// Tells the case on which a test has failed.
pub struct Case(String);

impl std::ops::Deref for Case {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Drop for Case {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the failing case:\n{}", self.0);
        }
    }
}

/// Each case is one of the samples with up to three changes.
pub fn mangled<'a>(samples: &'a [impl AsRef<str>], cases: u64) -> impl Iterator<Item = Case> + 'a {
    let samples: Vec<_> = samples
        .iter()
        .map(|sample| tokens(sample.as_ref()))
        .collect();
    let mut rng = Seed(effort()).rng(Stream::Edit, 0);
    (0..cases * effort()).map(move |_| {
        let mut tokens = samples.choose(&mut rng).unwrap().clone();
        for _ in 0..rng.random_range(1..=3) {
            mangle(&mut tokens, samples.choose(&mut rng).unwrap(), &mut rng);
        }
        Case(tokens.concat())
    })
}
