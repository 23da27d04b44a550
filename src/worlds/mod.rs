//! The worlds. Each is one folder that implements [`Rules`], and none knows another.

pub mod ants;
pub mod kara;
pub mod robots;

use crate::sim::Rules;
use crate::text::{Phrase, Text};

pub(crate) static ALL: &[&dyn Rules] = &[&robots::Robots, &kara::KaraWorld, &ants::Ants];

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|rules| rules.name())
}

pub(crate) fn named(name: &str) -> Result<&'static dyn Rules, Text> {
    ALL.iter()
        .copied()
        .find(|rules| rules.name().eq_ignore_ascii_case(name.trim()))
        .ok_or_else(|| Text::unknown(Phrase("the world", "die Welt"), name, names()))
}
