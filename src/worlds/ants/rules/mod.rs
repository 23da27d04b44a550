//! The ant game's rules: a fair map, the bots, and what follows from their moves in a round.

pub mod bots;
mod carrying;
pub mod code_bots;
pub mod colonies;
pub mod colony_map;
mod edits;
pub mod events;
pub mod expulsion;
pub mod external_bots;
mod fights;
mod food;
mod generate;
mod hatching;
mod hills;
mod inspect;
mod judge;
pub mod map;
pub mod names;
mod notation;
pub mod params;
pub mod pieces;
mod report;
mod ring;
pub mod roads;
pub mod seating;
mod tactics;
pub mod territory;
#[cfg(test)]
mod tests;
mod turning_points;
mod visibility;

use crate::sim::debugger::{self, Debugging};
use crate::sim::{
    Movement, Params, Phase, PlanTask, Policy, Settle, SnapshotAppExt, Start, Think, Tick,
    WorldType,
};
use crate::text::Phrase;
use bevy::prelude::*;
use bots::ColonyMaps;
use code_bots::program::BotProgram;
use colonies::Colonies;
use external_bots::Answer;
use external_bots::exchanges::{self, Exchanges};
use generate::FairMapGenerator;
use inspect::AntInspector;
use notation::AntNotation;
use pieces::{ANT, FOOD, HILL, WATER};
use report::ColonyReport;
use territory::TerritoryCache;
use turning_points::Story;

pub(crate) static ANT_WORLD: WorldType = WorldType {
    name: "ants",
    title: Phrase("Ants", "Ameisen"),
    pace: 10.0,
    wraps: false,
    can_turn: false,
    has_new_brains: false,
    kinds: &[&WATER, &HILL, &FOOD, &ANT],
    params: || Params::defaults(params::all()),
    actions: &[],
    rules: plugin,
    generator: &FairMapGenerator,
    notation: &AntNotation,
    inspector: &AntInspector,
    report: &ColonyReport,
    program: Some(&BotProgram),
};

fn plugin(app: &mut App) {
    app.add_plugins((
        events::plugin,
        edits::plugin,
        debugger::plugin,
        code_bots::plugin,
        PlanTask::<Vec<Answer>>::plugin,
    ))
    .insert_resource(Movement {
        policy: Policy::Stacking,
        diagonal: true,
        reach: 1,
    })
    .init_state_resource::<Colonies>()
    .init_state_resource::<ColonyMaps>()
    .init_state_resource::<roads::RoadMemories>()
    .init_state_resource::<Exchanges>()
    .init_state_resource::<Story>()
    .init_resource::<TerritoryCache>();

    app.add_systems(
        Start,
        (
            hills::found_colonies,
            roads::forget_roads,
            turning_points::begin_story,
            exchanges::forget_exchanges,
        )
            .chain(),
    );
    app.add_systems(
        Settle,
        (territory::survey_territory, judge::judge_after_edit).chain(),
    );

    app.add_systems(
        Think,
        (external_bots::ask_external_bots, code_bots::think)
            .chain()
            .before(Debugging),
    );
    app.add_systems(
        Tick,
        (
            (
                code_bots::take_answers,
                exchanges::note_exchanges,
                bots::decide,
            )
                .chain()
                .in_set(Phase::Decide),
            (
                external_bots::expel,
                fights::fight,
                food::spill_dropped_food,
                carrying::deliver_food,
                carrying::take_food,
                hatching::hatch,
                food::grow_food,
            )
                .chain()
                .in_set(Phase::Interact),
            (
                turning_points::notice_lead,
                turning_points::notice_raids,
                turning_points::notice_wipe_outs,
                judge::judge_round,
            )
                .chain()
                .in_set(Phase::Judge),
        ),
    );
}
