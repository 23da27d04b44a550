//! The systems that run Kara's program, and what the panels may know of it.

use super::api::KARA_API;
use super::automaton::{Automaton, file};
use super::engine::Engine;
use super::goal::has_task;
use super::params::TASK;
use super::params::translations;
use super::params::{MAX_STEPS, PROGRAM, SOURCE, source};
use super::runner::{End, Halt, Runner, SINGLE_CHANGES, SLICE};
use crate::code::sketch::Sketch;

use super::tasks::TaskKind;
use super::world_calls;
use crate::code::{Api, Datum, Machine};
use crate::sim::Breakpoint;
use crate::sim::{Diagrams, Running, StopRule, debugger};
use crate::sim::{
    LatestEdit, Listing, Param, Params, Programmable, TickGate, UserCanStop, UserPresent,
};

use crate::text::Phrase;
use crate::text::{Text, text};
use bevy::prelude::*;
use std::borrow::Cow;

/// Lets the program run for one beat, up to Kara's next action.
///
/// It is exclusive because a program may change the world, and its very next statement has to see
/// that.
pub(super) fn run_program(world: &mut World) {
    let mut runner = std::mem::take(&mut *world.resource_mut::<Runner>());
    runner.lingers = false;
    // With nobody there to answer, a dialog is cancelled.
    runner.reply(None);
    run_slice(world, &mut runner);
    if runner.pending.is_some() || runner.lingers {
        runner.steps_at_action = runner.steps;
        runner.has_unshown_changes = false;
    }

    let millions = world.resource::<Params>().number(&MAX_STEPS);
    let is_over_limit = runner.steps - runner.steps_at_action > u64::from(millions) * 1_000_000;
    if is_over_limit && runner.end.is_none() && !world.contains_resource::<UserCanStop>() {
        runner.finish(End::Failed(text!(
"The program has computed for {millions} million steps, and Kara has done nothing. Is there a loop that never ends? If not, raise `max_steps`.",
"Das Programm hat {millions} Millionen Schritte gerechnet, und Kara hat nichts getan. Gibt es eine Schleife, die nie endet? Sonst erhöhe `max_steps`.")));
    }
    *world.resource_mut() = runner;
}

fn run_slice(world: &mut World, runner: &mut Runner) {
    let mut fuel = SLICE;
    while runner.can_run() {
        let Halt::Change(call, arguments) = runner.proceed(world, &mut fuel, false) else {
            break;
        };
        runner.has_cheated = true;
        match world_calls::change(world, call, &arguments) {
            Ok(work) => {
                runner.answer(Datum::Nothing);
                fuel -= work as i64;
                runner.steps += work;
                runner.has_unshown_changes |= work > 0;
                runner.changes = runner.changes.saturating_add(u32::from(work > 0));
                if work > 0 && runner.changes <= SINGLE_CHANGES {
                    break;
                }
            }
            Err(words) => {
                fuel -= 100;
                runner.refuse(words);
            }
        }
    }
}

/// A copy of the runner before each statement of the coming beat, up to the first that `stops`,
/// with its number from 1.
pub(super) fn look_ahead(
    world: &World,
    mut stops: impl FnMut(u32, &Runner) -> bool,
) -> Option<(u32, Runner)> {
    let mut runner = world.resource::<Runner>().clone();
    let mut fuel = SLICE;
    for statement in 1.. {
        if !runner.can_run() || !matches!(runner.proceed(world, &mut fuel, true), Halt::Statement) {
            break;
        }
        // The real run does not stop here, and so does not pay for it.
        fuel += 20;
        runner.steps -= 20;
        if stops(statement, &runner) {
            return Some((statement, runner));
        }
    }
    None
}

/// Starts the program afresh when another is chosen, or when it has ended and the user gives it a
/// new situation.
pub(super) fn restart_program(
    edit: Res<LatestEdit>,
    params: Res<Params>,
    mut runner: ResMut<Runner>,
) {
    if edit
        .0
        .as_ref()
        .is_some_and(|edit| edit.sets(&PROGRAM) || (edit.changes_map() && runner.end.is_some()))
    {
        *runner = Runner {
            has_cheated: runner.has_cheated,
            ..Runner::new(&params)
        };
    }
}

/// A program that asks waits for the answer, if somebody is there to give one.
pub(super) fn wait_for_answer(
    runner: Res<Runner>,
    user: Option<Res<UserPresent>>,
    mut gate: ResMut<TickGate>,
) {
    gate.is_held |= runner.question.is_some() && user.is_some();
}

static STATE_MACHINES: Diagrams = Diagrams {
    extension: file::EXTENSION,
    blank: |language| {
        let first_state = Phrase("State 1", "Zustand 1").get(language);
        file::write(&Automaton::blank(first_state.into()))
    },
    fault: |xml| file::read(xml).err(),
};

pub(super) struct KaraProgram;

impl Programmable for KaraProgram {
    fn own_code(&self) -> &'static Param {
        &SOURCE
    }

    fn chooser(&self) -> &'static Param {
        &PROGRAM
    }

    fn api(&self) -> &'static Api {
        &KARA_API
    }

    fn diagrams(&self) -> Option<&'static Diagrams> {
        Some(&STATE_MACHINES)
    }

    fn check(&self, params: &Params) -> Result<Option<Text>, Text> {
        Ok(Engine::start(params)?.warnings().next())
    }

    fn at_rest<'a>(&self, world: &'a World) -> Option<&'a dyn Running> {
        Some(world.resource::<Runner>())
    }

    fn look_ahead(&self, world: &World, stops: StopRule) -> Option<(u32, Box<dyn Running>)> {
        let (statement, runner) = look_ahead(world, |statement, runner| stops(statement, runner))?;
        Some((statement, Box::new(runner)))
    }

    fn has_task(&self, params: &Params) -> bool {
        params.choice::<TaskKind>(&TASK) != TaskKind::Blank
    }

    fn listing(&self, world: &World) -> Option<Listing> {
        Some(Listing {
            source: source(world.resource()),
            api: &KARA_API,

            translations: translations(world.resource()),
            line: debugger::shown(world).map_or(0, Running::line),
            task: has_task(world)
                .then(|| world.resource::<Params>().choice::<TaskKind>(&TASK).words()),
        })
    }

    fn sketches<'a>(&self, world: &'a World) -> Vec<&'a Sketch> {
        Runner::shown(world)
            .map(|runner| &*runner.sketch)
            .into_iter()
            .collect()
    }

    fn output<'a>(&self, world: &'a World) -> &'a str {
        &world.resource::<Runner>().output
    }

    fn question<'a>(&self, world: &'a World) -> Option<&'a str> {
        world
            .resource::<Runner>()
            .question
            .as_ref()
            .map(|(_, words)| &words[..])
    }
}

/// The depth of a row's start, which stepping over goes to. Its later commands lie deeper.
const ROW_DEPTH: usize = 1;

impl Running for Runner {
    fn machine(&self) -> Option<&dyn Machine> {
        self.engine.machine()
    }

    fn line(&self) -> u32 {
        self.line
    }

    fn depth(&self) -> usize {
        match self.engine.automaton() {
            Some(run) => ROW_DEPTH + run.lit.map_or(0, |spot| spot.command),
            None => self.machine().map_or(0, Machine::depth),
        }
    }

    fn depth_after_step(&self) -> usize {
        match self.engine.automaton() {
            Some(_) => ROW_DEPTH,
            None => self.machine().map_or(0, Machine::depth_after_step),
        }
    }

    fn breakpoint(&self) -> Option<Breakpoint> {
        match self.engine.automaton() {
            Some(run) => run
                .lit
                .filter(|spot| spot.command == 0)
                .map(|spot| spot.row.breakpoint()),
            None => Some(Breakpoint::Line(self.line)),
        }
    }

    fn output<'a>(&'a self, _: &'a str) -> Cow<'a, str> {
        self.output.as_str().into()
    }
}
