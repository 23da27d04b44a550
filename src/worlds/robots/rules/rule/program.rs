//! What the editor and the debugger may know of the rule.

use super::api::RULE_API;
use super::board::Board;
use super::brain::{Brain, Turn};
use super::{Round, RuleState, outside};
use crate::code::sketch::Sketch;
use crate::code::{Api, Source};
use crate::jobs::JobControl;
use crate::sim::debugger::Debugger;
use crate::sim::{
    Cell, Id, Identity, Listing, Param, Params, Programmable, Roster, Running, StopRule, debugger,
};
use crate::text::Text;
use crate::worlds::robots::rules::params::FieldTask;
use crate::worlds::robots::rules::params::{SOURCE, STRATEGY, TASK, rule_source, translations};
use crate::worlds::robots::rules::pieces::Robot;
use bevy::prelude::*;

pub(crate) struct RuleProgram;

/// The selected robot, else the one whose rule has failed, else the first that is under way.
fn followed(world: &World) -> Option<Id> {
    let roster = world.resource::<Roster>();
    let selected = world
        .resource::<Debugger>()
        .followed()
        .filter(|robot| roster.find(*robot).is_some());
    let under_way = roster.entities().filter_map(|entity| {
        let (identity, cell, robot) = world
            .entity(entity)
            .get_components::<(&Identity, &Cell, &Robot)>()
            .ok()?;
        (*cell != robot.target).then_some(identity.id)
    });
    let failed = world
        .resource::<RuleState>()
        .fault
        .as_ref()
        .and_then(|fault| fault.robot);
    selected
        .map(|robot| robot.id)
        .into_iter()
        .chain(failed)
        .chain(under_way)
        .next()
}

/// `None` also while an outside program stands in for it.
fn running_source(world: &World) -> Option<Source> {
    rule_source(world.resource())
        .filter(|_| outside::seated(world.resource(), world.resource()).is_none())
}

impl Programmable for RuleProgram {
    fn own_code(&self) -> &'static Param {
        &SOURCE
    }

    fn chooser(&self) -> &'static Param {
        &STRATEGY
    }

    fn api(&self) -> &'static Api {
        &RULE_API
    }

    fn check(&self, params: &Params) -> Result<Option<Text>, Text> {
        let program = rule_source(params)
            .map(|source| source.compile(&RULE_API))
            .transpose()?;
        Ok(program
            .and_then(|program| program.warnings().first().cloned())
            .map(Text::from))
    }

    fn listing(&self, world: &World) -> Option<Listing> {
        let params = world.resource::<Params>();
        Some(Listing {
            source: running_source(world)?,
            api: &RULE_API,
            line: debugger::shown(world).map_or(0, Running::line),
            task: Some(params.choice::<FieldTask>(&TASK).words()),

            translations: translations(params),
        })
    }

    fn sketches<'a>(&self, world: &'a World) -> Vec<&'a Sketch> {
        let brains = world.resource::<RuleState>().brains.values();
        brains.map(|brain| &*brain.sketch).collect()
    }

    fn output<'a>(&self, world: &'a World) -> &'a str {
        &world.resource::<RuleState>().output
    }

    fn at_rest<'a>(&self, world: &'a World) -> Option<&'a dyn Running> {
        running_source(world)?;
        Some(
            world
                .resource::<RuleState>()
                .brains
                .get(&followed(world)?)?,
        )
    }

    fn look_ahead(&self, world: &World, stops: StopRule) -> Option<(u32, Box<dyn Running>)> {
        let program = running_source(world)?.compile(&RULE_API).ok()?;
        let id = followed(world)?;
        let mut board = Board::of(world);
        let number = board
            .robots
            .iter()
            .position(|robot| robot.identity.id == id && !robot.is_home())?;
        let brains = &world.resource::<RuleState>().brains;
        let seed = *world.resource();
        let before = Round::play(
            &mut board,
            number,
            brains,
            (&program, seed),
            &JobControl::default(),
        );
        if before.fault.is_some() {
            return None;
        }
        let robot = board.robots[number];
        let mut brain = brains
            .get(&id)
            .cloned()
            .unwrap_or_else(|| Brain::new(program, robot.identity));
        brain.printed = before.printed;
        let mut turn = Turn::new(&mut brain, &board, robot, seed);
        let mut statement = 0;
        while turn.proceed(true) == Ok(None) {
            statement += 1;
            if stops(statement, &*turn.brain) {
                return Some((statement, Box::new(brain)));
            }
        }
        None
    }
}
