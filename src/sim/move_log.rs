//! What the movers did, beat by beat, so that a stored run plays the same under other brains.

use super::grid::Step;
use super::intent::Intent;
use super::outcome::Verdict;
use serde::{Deserialize, Serialize, de};
use std::collections::BTreeMap;

/// The moves of one beat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TickMoves {
    /// A character a mover, in the roster's order: `a` to `y` for the 25 steps, a digit for an
    /// action.
    pub moves: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
}

impl TickMoves {
    pub(super) fn code(intent: Intent) -> char {
        char::from(if intent.action == 0 {
            b'a' + intent.steps[0].code()
        } else {
            b'0' + intent.action
        })
    }

    pub fn of_intents(intents: impl IntoIterator<Item = Intent>) -> Self {
        Self {
            moves: intents.into_iter().map(Self::code).collect(),
            verdict: None,
        }
    }

    pub fn of_steps(steps: impl IntoIterator<Item = Step>) -> Self {
        Self::of_intents(steps.into_iter().map(Intent::step))
    }
}

/// In a file it is a list of [`TickMoves`]s. Here it is flat, because a beat may be a single byte
/// and there may be millions.
#[derive(Clone, Default)]
pub(crate) struct MoveLog {
    moves: String,
    /// Where the moves of each beat end.
    ends: Vec<usize>,
    verdicts: BTreeMap<u64, Verdict>,
}

impl MoveLog {
    /// A run only goes on after its end if it is edited.
    const MAX_VERDICTS: usize = 1_000_000;

    pub fn beats(&self) -> u64 {
        self.ends.len() as u64
    }

    /// Roughly what it takes in a file.
    pub fn bytes(&self) -> usize {
        self.moves.len() + self.ends.len() * r#"{"moves":""},"#.len()
    }

    pub fn push(&mut self, tick: TickMoves) {
        self.push_parts(&tick.moves, tick.verdict);
    }

    pub(super) fn push_parts(&mut self, moves: &str, verdict: Option<Verdict>) {
        self.verdicts
            .extend(verdict.map(|verdict| (self.beats(), verdict)));
        self.moves += moves;
        self.ends.push(self.moves.len());
    }

    fn moves(&self, beat: u64) -> &str {
        let start = beat
            .checked_sub(1)
            .and_then(|before| self.ends.get(before as usize))
            .map_or(0, |end| *end);
        self.ends
            .get(beat as usize)
            .map_or("", |end| &self.moves[start..*end])
    }

    pub(super) fn intents(&self, beat: u64) -> impl Iterator<Item = Intent> {
        self.moves(beat).bytes().map(|code| match code {
            b'a'..=b'y' => Intent::step(Step::from_code(code - b'a')),
            b'1'..=b'9' => Intent::act(code - b'0'),
            _ => Intent::default(),
        })
    }

    pub(super) fn verdict(&self, beat: u64) -> Option<Verdict> {
        self.verdicts.get(&beat).cloned()
    }

    /// Whether anybody moves or acts in this beat, or the run ends with it.
    pub fn is_eventful(&self, beat: u64) -> bool {
        self.verdicts.contains_key(&beat)
            || self.intents(beat).any(|intent| intent != Intent::default())
    }

    pub fn beat(&self, beat: u64) -> TickMoves {
        TickMoves {
            moves: self.moves(beat).into(),
            verdict: self.verdict(beat),
        }
    }

    pub fn ticks(&self) -> impl Iterator<Item = TickMoves> {
        (0..self.beats()).map(|beat| self.beat(beat))
    }
}

impl FromIterator<TickMoves> for MoveLog {
    fn from_iter<I: IntoIterator<Item = TickMoves>>(ticks: I) -> Self {
        let mut log = Self::default();
        for tick in ticks {
            log.push(tick);
        }
        log
    }
}

impl Serialize for MoveLog {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.ticks())
    }
}

impl<'de> Deserialize<'de> for MoveLog {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> de::Visitor<'de> for MoveLog {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of moves")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut ticks: A) -> Result<Self, A::Error> {
        while let Some(tick) = ticks.next_element()? {
            self.push(tick);
            if self.verdicts.len() > Self::MAX_VERDICTS {
                return Err(de::Error::custom("it has too many endings"));
            }
        }
        Ok(self)
    }
}
