//! Bots that are written in Java or Python and run on the built-in machine.
//!
//! Their time is counted in machine steps, so they play the same on every computer. What they
//! decide is an [`Answer`], as that of an outside bot.

pub mod api;
mod brain;
pub mod program;
pub mod seats;
#[cfg(test)]
mod tests;

use super::colonies::Colonies;
use super::expulsion::Expulsion;
use super::external_bots::messages::{AntMessage, MapAsSeen};
use super::external_bots::{Answer, WrittenAnswers};
use super::params::{BOTS, SOURCES, VIEW_RANGE};
use crate::code::{Fault, Program, Source};
use crate::jobs::JobControl;
use crate::sim::{
    ExternalBots, LatestEdit, Params, PlanTask, Saved, Seed, Settle, SnapshotAppExt, Start,
    TickGate, Workload, share_of,
};
use crate::text::Text;
use bevy::prelude::*;
use brain::{Brain, Round};
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(PlanTask::<Vec<Played>>::plugin)
        .init_state_resource::<Brains>()
        .init_resource::<WrittenAnswers>()
        .add_systems(Start, |mut brains: ResMut<Brains>| {
            *brains = Brains::default()
        })
        .add_systems(Settle, follow_edit);
}

/// A round of fewer machine steps is over before another thread could begin it.
const LIGHT_WORK: u64 = 100_000;
const MAX_OUTPUT_BYTES: usize = 1 << 20;

#[derive(Resource, Clone, Default)]
pub(crate) struct Brains {
    by_colony: BTreeMap<u32, Arc<Brain>>,
    /// Of the editor's program.
    pub output: Arc<String>,
    /// Machine steps: in all, and in the latest round.
    pub work: u64,
    latest_work: Option<u64>,
    /// Why a program that is being written has failed in the latest round.
    pub fault: Option<Text>,
}

impl Hash for Brains {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.output, self.work, &self.fault).hash(hasher);
    }
}

impl Saved for Brains {
    fn heap_bytes(&self) -> usize {
        let brains = self
            .by_colony
            .values()
            .map(|brain| share_of(brain, brain.bytes()));
        brains.sum::<usize>() + share_of(&self.output, self.output.len())
    }
}

/// What a colony needs for its round.
struct Question {
    colony: u32,
    name: Option<String>,
    program: Result<Arc<dyn Program>, Fault>,
    brain: Option<Arc<Brain>>,
    ants: Vec<AntMessage>,
}

pub(super) struct Played {
    answer: Answer,
    brain: Option<Brain>,
    work: u64,
}

impl Question {
    fn new(colony: u32, source: &Source, brains: &Brains, ants: Vec<AntMessage>) -> Self {
        Self {
            colony,
            name: seats::name_in(source).map(String::from),
            program: source.compile(&api::BOT_API),
            brain: brains.by_colony.get(&colony).cloned(),
            ants,
        }
    }

    fn brain(&self) -> Result<Brain, Fault> {
        self.brain
            .as_deref()
            .cloned()
            .map_or_else(|| self.program.clone().map(Brain::new), Ok)
    }

    fn play(self, seed: Seed) -> Played {
        let (mut brain, mut work) = (self.brain(), 0);
        let moves = brain
            .as_mut()
            .map_err(|fault| Text::from(fault.clone()))
            .and_then(|brain| {
                let mut round = Round::new(brain, self.colony, seed);
                let moves = round.play(&self.ants, None);
                work = round.work;
                moves.map(Option::unwrap_or_default).map_err(|words| {
                    Fault {
                        line: brain.line,
                        span: 0..0,
                        words,
                    }
                    .into()
                })
            });
        let printed = brain
            .as_mut()
            .map(|brain| std::mem::take(&mut brain.printed))
            .unwrap_or_default();
        let answer = Answer::of_program(
            self.colony,
            self.name.unwrap_or_default(),
            moves.map_err(Expulsion::for_reason),
            printed,
        );
        Played {
            answer,
            brain: brain.ok(),
            work,
        }
    }
}

/// Has each such colony's round ready, or holds the tick until it is.
pub(super) fn think(
    (params, seed, outside): (Res<Params>, Res<Seed>, Res<ExternalBots>),
    (colonies, brains): (Res<Colonies>, Res<Brains>),
    map: MapAsSeen,
    mut task: ResMut<PlanTask<Vec<Played>>>,
    mut gate: ResMut<TickGate>,
) {
    let playing = colonies
        .all
        .iter()
        .zip(0..)
        .filter(|(colony, tag)| colony.expulsion.is_none() && outside.of(*tag).is_none());
    let seated: Vec<_> = playing
        .filter_map(|(_, tag)| Some((tag, seats::source_of(&params, tag)?)))
        .collect();
    if seated.is_empty() {
        return;
    }
    task.pursue(&mut gate, || {
        let positions = map.positions(params.number(&VIEW_RANGE) as i32);
        // Compiling is looked up here, where it is remembered.
        let question = |(tag, source): &(u32, Source)| {
            Question::new(*tag, source, &brains, map.ants_of(&positions, *tag))
        };
        let (questions, seed): (Vec<_>, _) = (seated.iter().map(question).collect(), *seed);
        let is_light = brains.latest_work.is_some_and(|work| work < LIGHT_WORK);
        let workload = if is_light {
            Workload::Light
        } else {
            Workload::Heavy
        };
        (workload, move |control: &JobControl| {
            let wanted = questions
                .into_iter()
                .take_while(|_| !control.is_cancelled());
            wanted.map(|question| question.play(seed)).collect()
        })
    });
}

pub(super) fn take_answers(
    params: Res<Params>,
    mut task: ResMut<PlanTask<Vec<Played>>>,
    mut brains: ResMut<Brains>,
    mut answers: ResMut<WrittenAnswers>,
) {
    answers.0.clear();
    let Some(all) = task.take() else {
        return;
    };
    let work = all.iter().map(|played| played.work).sum();
    (brains.work, brains.latest_work) = (brains.work + work, Some(work));
    for Played {
        mut answer, brain, ..
    } in all
    {
        brains
            .by_colony
            .extend(brain.map(|brain| (answer.colony, Arc::new(brain))));
        if seats::runs_edited(&params, answer.colony) {
            brains.print(&answer.printed);
        }
        // A program that is being written stops the game, so that its author sees where it went wrong.
        if answer.name().is_empty()
            && let Err(expulsion) = &answer.moves
        {
            brains.fault.get_or_insert_with(|| expulsion.reason.clone());
            answer.moves = Ok(String::new());
        }
        answers.0.push(answer);
    }
}

impl Brains {
    fn print(&mut self, words: &str) {
        if !words.is_empty() {
            let output = Arc::make_mut(&mut self.output);
            output.push_str(words);
            if output.len() > MAX_OUTPUT_BYTES {
                output.drain(..output.ceil_char_boundary(output.len() - MAX_OUTPUT_BYTES / 2));
            }
        }
    }
}

/// A colony with another bot starts afresh, and a fault is tried again.
fn follow_edit(edit: Res<LatestEdit>, mut brains: ResMut<Brains>) {
    brains.fault = None;
    if let Some(edit) = &edit.0 {
        let is_replaced = |colony: u32| {
            edit.sets(&BOTS[colony as usize]) || SOURCES.iter().any(|source| edit.sets(source))
        };
        brains.by_colony.retain(|colony, _| !is_replaced(*colony));
    }
}
