//! Kara's rules: her program asks for an action, she does it or makes a mistake, and a task checks
//! the result.

mod actions;
pub mod automaton;
pub mod shortfall;

pub mod api;
mod edits;
pub mod engine;
pub mod events;
pub mod goal;
mod help;
mod judge;
pub mod kara_action;
pub(super) mod labyrinth;
mod notation;
pub mod params;
pub mod pieces;
mod program;
pub mod report;
pub mod runner;
pub mod sensors;
pub mod stats;
mod task_worlds;
pub mod tasks;
#[cfg(test)]
mod tests;
mod world_calls;

use crate::sim::debugger::{self, Debugging};
use crate::sim::{
    Clock, LatestEdit, Movement, Params, Phase, Policy, Settle, SnapshotAppExt, Start, Think, Tick,
    WorldType,
};
use crate::text::Phrase;
use bevy::prelude::*;
use goal::Goal;
use kara_action::BY_HAND;
use labyrinth::Labyrinth;
use notation::KaraNotation;
use params::{CORRIDORS, PROGRAM, SOURCE, TASK, WIDTH};
use params::{DRAW_LOTS, HEIGHT, MAX_STEPS};
use pieces::{KARA, LEAF, MUSHROOM, TREE};
use program::KaraProgram;
use report::KaraReport;
use runner::Runner;
use sensors::KaraInspector;
use stats::KaraStats;
use task_worlds::TaskWorldGenerator;

pub(crate) static KARA_WORLD: WorldType = WorldType {
    name: "kara",
    title: Phrase("Kara", "Kara"),
    pace: 4.0,
    wraps: true,
    can_turn: true,
    has_new_brains: false,
    kinds: &[&TREE, &LEAF, &MUSHROOM, &KARA],
    params: || {
        Params::defaults([
            &PROGRAM, &TASK, &WIDTH, &CORRIDORS, &HEIGHT, &SOURCE, &MAX_STEPS, &DRAW_LOTS,
        ])
    },
    actions: &BY_HAND,
    rules: plugin,
    generator: &TaskWorldGenerator,
    notation: &KaraNotation,
    inspector: &KaraInspector,
    report: &KaraReport,
    program: Some(&KaraProgram),
};

fn plugin(app: &mut App) {
    app.add_plugins((
        events::plugin,
        actions::plugin,
        edits::plugin,
        debugger::plugin,
    ))
    .insert_resource(Movement {
        policy: Policy::InTurn,
        diagonal: false,
        reach: 1,
    })
    .init_state_resource::<KaraStats>()
    .init_state_resource::<Labyrinth>()
    .init_state_resource::<Goal>()
    .init_state_resource::<Runner>();

    app.add_systems(
        Start,
        (start_afresh, goal::find_goal.pipe(goal::set_goal)).chain(),
    );
    app.add_systems(
        Settle,
        (
            labyrinth::recognise_labyrinth,
            program::restart_program,
            goal::find_goal
                .pipe(goal::set_goal)
                .run_if(is_edit_of_start),
            judge::judge_afresh,
        )
            .chain(),
    );
    app.add_systems(Think, program::wait_for_answer.before(Debugging));
    app.add_systems(
        Tick,
        (
            program::run_program.in_set(Phase::Decide),
            judge::judge.in_set(Phase::Judge),
        ),
    );
}

fn start_afresh(
    params: Res<Params>,
    mut stats: ResMut<KaraStats>,
    mut labyrinth: ResMut<Labyrinth>,
    mut runner: ResMut<Runner>,
) {
    *stats = KaraStats::default();
    *labyrinth = Labyrinth::default();
    *runner = Runner::new(&params);
}

fn is_edit_of_start(edit: Res<LatestEdit>, clock: Res<Clock>) -> bool {
    edit.0.is_some() && clock.beat == 0
}
