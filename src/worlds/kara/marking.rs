//! Tries a program on many worlds of a task.

use super::rules::KARA_WORLD;
use super::rules::engine::Engine;
use super::rules::params::TASK;
use super::rules::params::{CORRIDORS, WIDTH};
use super::rules::runner::Runner;
use super::rules::tasks::TaskKind;
use crate::jobs::{Deadline, JobControl};
use crate::sim::{
    BuiltWorld, Ending, Params, Seed, TickResult, WorldSpec, clock, empty_world, load, tick,
    verdict,
};
use crate::text::{Text, text};

pub(crate) const WORLDS: u64 = 100;
/// Far more than any sensible program needs on worlds of these sizes.
const MAX_TICKS: u64 = 20_000;
const MAX_STEPS: u64 = 10_000_000;

pub(crate) struct Marks {
    pub passed: u64,
    /// The smallest world on which the program fails, and why.
    pub failure: Option<(BuiltWorld, Text)>,
    /// The first thing that javac would refuse.
    pub warning: Option<Text>,
}

/// `params` give the program and the task. A fault that is found before any run is the error.
pub(crate) fn mark(params: &Params, control: &JobControl) -> Result<Marks, Text> {
    let engine = Engine::check(params)?;
    if params.choice::<TaskKind>(&TASK) == TaskKind::Blank {
        return Err(text!(
            "A blank world has no task to check.",
            "Eine leere Welt hat keine Aufgabe zum Prüfen."
        ));
    }
    let mut world = empty_world(&KARA_WORLD);
    let mut mark = Marks {
        passed: 0,
        failure: None,
        warning: engine.warnings().next(),
    };
    for number in (0..WORLDS).take_while(|_| !control.is_cancelled()) {
        control.report(number, WORLDS);
        let mut spec = WorldSpec {
            seed: Seed(number),
            params: params.clone(),
            ..WorldSpec::new(&KARA_WORLD)
        };
        spec.params.follow(&WIDTH, 3 + number as usize / 7);
        spec.params.follow(&CORRIDORS, 1 + number as usize % 5);
        let built = spec.build()?;
        load(&mut world, &built);
        while clock(&world).tick < MAX_TICKS
            && world.resource::<Runner>().steps < MAX_STEPS
            && tick(&mut world, Deadline::Never) == TickResult::Ticked
        {}
        let reason = match verdict(&world) {
            Some(verdict) if verdict.ending == Ending::Solved => {
                mark.passed += 1;
                continue;
            }
            Some(verdict) => verdict.words.clone(),
            None => text!(
                "The program does not come to an end.",
                "Das Programm kommt nicht zum Ende."
            ),
        };
        if mark
            .failure
            .as_ref()
            .is_none_or(|(smallest, _)| built.layout.size.area() < smallest.layout.size.area())
        {
            mark.failure = Some((built, reason));
        }
        // Each further world would take as long to give up on.
        if verdict(&world).is_none() {
            break;
        }
    }
    Ok(mark)
}
