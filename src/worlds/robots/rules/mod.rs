//! The robots' rules: what is on the field, how the strategies decide, and when a run ends.

pub mod arrivals;
mod cooperative;
pub mod depot;
mod dodge;
mod edits;
pub mod events;
pub mod field;
pub mod fleet;
mod floor;
mod floor_cache;
pub mod inspect;
mod jams;
mod judge;
mod lower_bound;
pub mod notation;
pub mod params;
pub mod pieces;
mod report;
pub mod robot_memory;
pub mod rule;
mod search;
mod shortest;
mod targets;
pub mod tasks;
pub mod terrain;
#[cfg(test)]
mod tests;

use crate::sim::debugger::{self, Debugging};
use crate::sim::{
    Movement, Params, Phase, PlanTask, Policy, Settle, SnapshotAppExt, Think, Tick, WorldType,
};
use crate::text::Phrase;
use bevy::prelude::*;
use edits::NEW_TARGETS;
use field::FieldGenerator;
use floor_cache::FloorCache;
use inspect::RobotInspector;
use notation::RobotNotation;
use params::{DIAGONAL, JUMPS, PASS_THROUGH, Strategy, strategy};
use pieces::{BARRIER, Journey, ROBOT, Robot, TARGET};
use report::FleetReport;
use robot_memory::Dodge;
use robot_memory::Route;
use rule::RuleSettles;
use rule::program::RuleProgram;
use shortest::PlannedSteps;

pub(crate) static ROBOT_WORLD: WorldType = WorldType {
    name: "robots",
    title: Phrase("Robots", "Roboter"),
    pace: 10.0,
    wraps: false,
    can_turn: false,
    has_new_brains: true,
    kinds: &[&BARRIER, &TARGET, &ROBOT],
    params: || Params::defaults(params::ALL.iter().copied()),
    actions: &NEW_TARGETS,
    rules: plugin,
    generator: &FieldGenerator,
    notation: &RobotNotation,
    inspector: &RobotInspector,
    report: &FleetReport,
    program: Some(&RuleProgram),
};

fn plugin(app: &mut App) {
    app.add_plugins((
        events::plugin,
        arrivals::plugin,
        edits::plugin,
        jams::plugin,
        cooperative::plugin,
        rule::plugin,
        debugger::plugin,
    ))
    .add_plugins(PlanTask::<PlannedSteps>::plugin)
    .init_resource::<FloorCache>()
    .snapshot_mover_component::<Robot>()
    .snapshot_mover_component::<Journey>()
    .snapshot_mover_component::<Dodge>()
    .snapshot_mover_component::<Route>();

    app.add_systems(
        Think,
        (
            shortest::think,
            cooperative::think,
            (rule::ask_outside_rule, rule::think)
                .chain()
                .run_if(follows_rule),
        )
            .chain()
            .before(Debugging),
    );
    app.add_systems(
        Tick,
        (
            (
                dodge::decide,
                rule::decide.run_if(follows_rule),
                shortest::decide,
                cooperative::follow_plan,
                cooperative::take_endless_step,
                jams::look,
            )
                .chain()
                .in_set(Phase::Decide),
            (judge::judge, rule::end_rule).chain().in_set(Phase::Judge),
        ),
    );
    app.add_systems(
        Settle,
        (
            choose_movement,
            targets::pair_with_targets,
            shortest::forget_routes,
            jams::forget,
            targets::send_on_those_at_home,
            judge::judge_afresh,
        )
            .chain()
            .after(RuleSettles),
    );
}

fn follows_rule(params: Res<Params>) -> bool {
    strategy(&params).is_rule()
}

fn choose_movement(params: Res<Params>, mut movement: ResMut<Movement>) {
    if params.flag(&PASS_THROUGH) {
        *movement = Movement {
            policy: Policy::Stacking,
            diagonal: true,
            reach: 2,
        };
        return;
    }
    let strategy = strategy(&params);
    *movement = Movement {
        policy: if strategy == Strategy::Cooperative {
            Policy::AtOnce
        } else {
            Policy::InTurn
        },
        diagonal: params.flag(&DIAGONAL) || !strategy.plans(),
        reach: if strategy.may_jump() && params.flag(&JUMPS) {
            2
        } else {
            1
        },
    };
}
