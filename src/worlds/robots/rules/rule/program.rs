//! What the editor and the debugger may know of the rule.

use super::board::Board;
use super::brain::{Brain, Turn};
use super::dialect::{self, RULE};
use super::{Round, RuleState, outside};
use crate::code::java::Dialect;
use crate::code::source::Source;
use crate::jobs::JobControl;
use crate::sim::debugger::Debugger;
use crate::sim::{
    Cell, Id, Identity, Listing, Param, Params, Programmable, Roster, Running, StopRule, Template,
    debugger,
};
use crate::text::{Phrase, Text};
use crate::worlds::robots::rules::params::FieldTask;
use crate::worlds::robots::rules::params::{
    EMPTY_RULE, SOURCE, STRATEGY, TASK, rule_source, translations,
};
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
fn java_source(world: &World) -> Option<&str> {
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

    fn templates(&self) -> &'static [Template] {
        &[Template {
            label: Phrase("New rule", "Neue Regel"),
            extension: "java",
            code: |_| EMPTY_RULE.into(),
        }]
    }

    fn dialect(&self) -> &'static Dialect {
        &RULE
    }

    fn check(&self, params: &Params) -> Result<Option<Text>, Text> {
        let program = rule_source(params).map(dialect::compile).transpose()?;
        Ok(program
            .and_then(|program| program.warnings.first().cloned())
            .map(Text::from))
    }

    fn listing<'a>(&self, world: &'a World) -> Option<Listing<'a>> {
        let params = world.resource::<Params>();
        Some(Listing {
            source: Source::Java(java_source(world)?),
            dialect: &RULE,
            line: debugger::shown(world).map_or(0, Running::line),
            task: Some(params.choice::<FieldTask>(&TASK).words()),

            translations: translations(params),
        })
    }

    fn output<'a>(&self, world: &'a World) -> &'a str {
        &world.resource::<RuleState>().output
    }

    fn at_rest<'a>(&self, world: &'a World) -> Option<&'a dyn Running> {
        java_source(world)?;
        Some(
            world
                .resource::<RuleState>()
                .brains
                .get(&followed(world)?)?,
        )
    }

    fn look_ahead(&self, world: &World, stops: StopRule) -> Option<(u32, Box<dyn Running>)> {
        let program = dialect::compile(java_source(world)?).ok()?;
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
