//! What the editor and the debugger may know of a bot.

use super::api::BOT_API;
use super::brain::{Brain, Round};
use super::{Brains, Question, seats};
use crate::code::Api;
use crate::code::sketch::Sketch;
use crate::sim::debugger::{self, Debugger};
use crate::sim::{ExternalBots, Listing, Param, Params, Programmable, Running, StopRule};
use crate::text::Text;
use crate::worlds::ants::rules::external_bots::exchanges::Exchanges;
use crate::worlds::ants::rules::external_bots::messages::ants_in;
use crate::worlds::ants::rules::params::{BOTS, COLONIES, SOURCES};
use bevy::prelude::*;

pub(crate) struct BotProgram;

/// Of those that run the editor's program, that of the selected ant, or else the first.
fn followed_colony(world: &World) -> Option<u32> {
    let (params, outside) = (world.resource::<Params>(), world.resource::<ExternalBots>());
    let selected = world.resource::<Debugger>().followed().map(|ant| ant.tag);
    let mut colonies = selected.into_iter().chain(0..params.number(&COLONIES));
    colonies.find(|colony| seats::runs_edited(params, *colony) && outside.of(*colony).is_none())
}

impl Programmable for BotProgram {
    fn own_code(&self) -> &'static Param {
        &SOURCES[0]
    }

    fn chooser(&self) -> &'static Param {
        &BOTS[0]
    }

    fn api(&self) -> &'static Api {
        &BOT_API
    }

    fn runs_own(&self, params: &Params) -> bool {
        (0..params.number(&COLONIES)).any(|colony| seats::runs_edited(params, colony))
    }

    fn has_task(&self, _: &Params) -> bool {
        false
    }

    /// A bot that has been entered under a name is put out for its fault, and the others play on.
    fn check(&self, params: &Params) -> Result<Option<Text>, Text> {
        let source = seats::edited(params);
        if !self.runs_own(params) || seats::name_in(&source).is_some() {
            return Ok(None);
        }
        Ok(source
            .compile(&BOT_API)?
            .warnings()
            .first()
            .cloned()
            .map(Text::from))
    }

    fn listing(&self, world: &World) -> Option<Listing> {
        followed_colony(world)?;
        let source = seats::edited(world.resource());
        // The audience of a tournament is there for the game.
        seats::name_in(&source).is_none().then(|| Listing {
            source: source.clone(),
            api: &BOT_API,
            line: debugger::shown(world).map_or(0, Running::line),
            task: None,
            translations: &[],
        })
    }

    fn sketches<'a>(&self, world: &'a World) -> Vec<&'a Sketch> {
        let own = world
            .resource::<Brains>()
            .by_colony
            .values()
            .map(|brain| &*brain.sketch);
        own.chain(world.resource::<Exchanges>().sketches())
            .collect()
    }

    fn output<'a>(&self, world: &'a World) -> &'a str {
        &world.resource::<Brains>().output
    }

    fn at_rest<'a>(&self, world: &'a World) -> Option<&'a dyn Running> {
        Some(
            &**world
                .resource::<Brains>()
                .by_colony
                .get(&followed_colony(world)?)?,
        )
    }

    /// It stops in the turn of any ant, unless one is selected.
    fn look_ahead(&self, world: &World, stops: StopRule) -> Option<(u32, Box<dyn Running>)> {
        let colony = followed_colony(world)?;
        let selected = world
            .resource::<Debugger>()
            .followed()
            .filter(|ant| ant.tag == colony);
        let question = Question::new(
            colony,
            &seats::edited(world.resource()),
            world.resource(),
            ants_in(world, colony),
        );
        let (mut brain, mut statement) = (question.brain().ok()?, 0);
        let mut watcher = |brain: &Brain, ant| {
            selected.is_none_or(|selected| selected.id == ant) && {
                statement += 1;
                stops(statement, brain)
            }
        };
        let moves = Round::new(&mut brain, colony, *world.resource())
            .play(&question.ants, Some(&mut watcher));
        (moves == Ok(None)).then(|| (statement, Box::new(brain) as _))
    }
}
