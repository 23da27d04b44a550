//! What each outside bot was sent in the latest round, and what came back.
//!
//! The requests follow from the state, so a saved game needs only the answers to show them all.

use super::messages::{AntMessage, MapAsSeen};
use super::{Answer, Answers};
use crate::code::sketch::Sketch;
use crate::sim::{Clock, Direction, Params, Saved};
use crate::worlds::ants::rules::params::VIEW_RANGE;
use bevy::prelude::*;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) struct Exchange {
    /// From 1.
    pub round: u64,
    pub ants: Vec<AntMessage>,
    pub answer: Answer,
    sketch: Sketch,
}

impl Exchange {
    /// In the bot's words. Empty if it was put out.
    pub fn moves(&self) -> Vec<&'static str> {
        let digits = self.answer.moves.as_deref().unwrap_or_default().bytes();
        let name = |digit: u8| {
            Direction::MOVE_NAMES
                .get(usize::from(digit.wrapping_sub(b'0')))
                .copied()
        };
        digits.map(|digit| name(digit).unwrap_or("H")).collect()
    }
}

/// The latest of each colony that has had one. For one that was put out, that is why.
#[derive(Resource, Clone, Default)]
pub(crate) struct Exchanges(Vec<Arc<Exchange>>);

impl Exchanges {
    pub fn sketches(&self) -> impl Iterator<Item = &Sketch> {
        self.0.iter().map(|exchange| &exchange.sketch)
    }

    pub fn of(&self, colony: u32) -> Option<&Exchange> {
        self.0
            .iter()
            .map(Arc::as_ref)
            .find(|exchange| exchange.answer.colony == colony)
    }
}

impl Hash for Exchanges {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.len().hash(hasher);
    }
}

impl Saved for Exchanges {
    #[cfg(test)]
    const IS_STATE: bool = false;

    fn heap_bytes(&self) -> usize {
        let bytes = |exchange: &Arc<Exchange>| {
            let ants = exchange
                .ants
                .iter()
                .map(|ant| size_of_val(ant) + ant.area.len());
            ants.sum::<usize>() + exchange.answer.printed.len() + 2 * exchange.sketch.bytes()
        };
        self.0.iter().map(bytes).sum()
    }
}

pub(crate) fn forget_exchanges(mut exchanges: ResMut<Exchanges>) {
    exchanges.0.clear();
}

pub(crate) fn note_exchanges(
    answers: Answers,
    clock: Res<Clock>,
    params: Res<Params>,
    map: MapAsSeen,
    mut exchanges: ResMut<Exchanges>,
) {
    let answers = answers.all();
    if answers.is_empty() {
        return;
    }
    let positions = map.positions(params.number(&VIEW_RANGE) as i32);
    // A reply from a file may name any colony.
    for answer in answers
        .into_iter()
        .filter(|answer| map.has_colony(answer.colony))
    {
        exchanges
            .0
            .retain(|exchange| exchange.answer.colony != answer.colony);
        let (ants, mut sketch) = (map.ants_of(&positions, answer.colony), Sketch::default());
        for mark in &answer.marks {
            mark.draw(&mut sketch, |position| Some(ants.get(position)?.ant.id));
        }
        exchanges.0.push(Arc::new(Exchange {
            round: clock.tick + 1,
            ants,
            answer,
            sketch,
        }));
    }
}
