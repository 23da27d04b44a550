//! The worlds. Each is one folder that implements [`Rules`], and none knows another.

pub mod ants;
pub mod kara;
pub mod robots;

use crate::sim::Rules;
use crate::text::{Phrase, Text};

pub(crate) static ALL: [&dyn Rules; 3] = [&robots::Robots, &kara::KaraWorld, &ants::Ants];

pub(crate) fn named(name: &str) -> Result<&'static dyn Rules, Text> {
    ALL.into_iter()
        .find(|rules| rules.name().eq_ignore_ascii_case(name.trim()))
        .ok_or_else(|| Text::unknown(Phrase("the world", "die Welt"), name, ALL.map(Rules::name)))
}
