//! Kara's actions: from the one that her program asks for to its result.
//!
//! A step is an [`Intent`] like any actor's, and the movement system of `sim` takes or refuses it.

use super::events::{Blocked, PassedExit, Pushed, PutLeaf, TookLeaf, Turned, Walked};
use super::kara_action::KaraAction;
use super::labyrinth::Labyrinth;
use super::pieces::{Kara, LEAF, MUSHROOM, Mushroom};
use super::program::run_program;
use super::runner::Runner;
use super::sensors::{Senses, Sensor};
use super::stats::KaraStats;
use crate::sim::Replay;
use crate::sim::{
    Cell, Clock, Intent, Layer, Occupancy, Phase, Piece, PieceCommands, Pose, Step, Tick,
    TickReport,
};
use crate::text::{Text, text};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            write_intent.after(run_program).in_set(Phase::Decide),
            (finish_move, turn, handle_leaf, finish_action)
                .chain()
                .in_set(Phase::Interact),
        ),
    );
}

fn write_intent(runner: Res<Runner>, kara: Single<(&Pose, &mut Intent), With<Kara>>) {
    let (pose, mut intent) = kara.into_inner();
    *intent = runner
        .pending
        .map_or_else(Intent::default, |action| action.intent(pose.facing));
}

/// Counts a step that the movement system has taken, or says why it has not.
fn finish_move(
    kara: Single<(&Cell, &Pose, &Intent), With<Kara>>,
    mushrooms: Query<&Pose, With<Mushroom>>,
    occupancy: Res<Occupancy>,
    labyrinth: Res<Labyrinth>,
    clock: Res<Clock>,
    mut stats: ResMut<KaraStats>,
    mut walked: MessageWriter<Walked>,
    mut blocked: MessageWriter<Blocked>,
    mut pushed: MessageWriter<Pushed>,
    mut passed: MessageWriter<PassedExit>,
) {
    let (&cell, pose, intent) = *kara;
    if KaraAction::of(intent) != Some(KaraAction::Move) {
        return;
    }
    let senses = Senses {
        occupancy: &occupancy,
        cell,
        facing: pose.facing,
    };
    let ahead = senses.cell(Sensor::MushroomFront);
    if !intent.granted {
        stats.mistake = Some(why_blocked(&senses));
        blocked.write(Blocked {
            cell,
            wanted: ahead,
        });
        return;
    }
    stats.moves += 1;
    walked.write(Walked { cell });

    let mushroom = occupancy
        .at(Layer::Actors, ahead)
        .and_then(|thing| mushrooms.get(thing.entity).ok());
    if mushroom.is_some_and(|pose| pose.is_from(clock.tick + 1)) {
        stats.note_change(&MUSHROOM, cell);
        stats.note_change(&MUSHROOM, ahead);
        pushed.write(Pushed { cell: ahead });
    }

    let step = intent.steps[0];
    let from = occupancy.destination(cell, step.reversed()).unwrap_or(cell);
    if let Some(exit) = labyrinth.exit_above(from).filter(|_| step.x != 0) {
        stats.exits_passed += 1;
        if !stats.passed.contains(&exit) {
            stats.passed.push(exit);
        }
        passed.write(PassedExit { cell: exit });
    }
}

fn why_blocked(senses: &Senses) -> Text {
    if senses.read(Sensor::TreeFront) {
        text!(
            "Kara cannot move: there is a tree in front of her.",
            "Kara kann nicht weiter: Vor ihr steht ein Baum."
        )
    } else if is_in_her_own_way(senses) {
        text!(
            "Kara cannot move: the world is so narrow that she is in her own way.",
            "Kara kann nicht weiter: Die Welt ist so schmal, dass sie sich selbst im Weg steht."
        )
    } else {
        text!(
            "Kara cannot push the mushroom: a tree or another mushroom is behind it.",
            "Kara kann den Pilz nicht schieben: Dahinter steht ein Baum oder noch ein Pilz."
        )
    }
}

fn is_in_her_own_way(senses: &Senses) -> bool {
    let ahead = senses.cell(Sensor::MushroomFront);
    senses.occupancy.destination(ahead, senses.facing.step()) == Some(senses.cell)
}

fn turn(
    kara: Single<(&Cell, &mut Pose, &Intent), With<Kara>>,
    clock: Res<Clock>,
    mut stats: ResMut<KaraStats>,
    mut turned: MessageWriter<Turned>,
) {
    let (&cell, mut pose, intent) = kara.into_inner();
    let facing = match KaraAction::of(intent) {
        Some(KaraAction::TurnLeft) => pose.facing.left(),
        Some(KaraAction::TurnRight) => pose.facing.right(),
        _ => return,
    };
    pose.change(facing, Step::STAY, &clock);
    stats.turns += 1;
    turned.write(Turned { cell, facing });
}

fn handle_leaf(
    kara: Single<(&Cell, &Intent), With<Kara>>,
    occupancy: Res<Occupancy>,
    mut stats: ResMut<KaraStats>,
    mut put: MessageWriter<PutLeaf>,
    mut took: MessageWriter<TookLeaf>,
    mut commands: Commands,
) {
    let (&cell, intent) = *kara;
    match (KaraAction::of(intent), occupancy.find(&LEAF, cell)) {
        (Some(KaraAction::PutLeaf), None) => {
            commands.spawn_pieces(vec![Piece::new(&LEAF, cell)]);
            stats.note_change(&LEAF, cell);
            put.write(PutLeaf { cell });
        }
        (Some(KaraAction::RemoveLeaf), Some(leaf)) => {
            commands.despawn_pieces(vec![leaf.entity]);
            stats.note_change(&LEAF, cell);
            stats.leaves_taken += 1;
            stats.reached_leaf = true;
            took.write(TookLeaf { cell });
        }
        (Some(KaraAction::PutLeaf), Some(_)) => {
            stats.mistake = Some(text!(
                "Kara cannot put down a leaf: there is one here already.",
                "Kara kann kein Kleeblatt legen: Hier liegt schon eines."
            ));
        }
        (Some(KaraAction::RemoveLeaf), None) => {
            stats.mistake = Some(text!(
                "Kara cannot pick up a leaf: there is none here.",
                "Kara kann kein Kleeblatt aufnehmen: Hier liegt keines."
            ));
        }
        _ => {}
    }
}

/// Lets the program go on. A beat without an action, or with a mistake that it does not catch, is
/// no tick.
fn finish_action(
    kara: Option<Single<(&Cell, &Intent), With<Kara>>>,
    occupancy: Res<Occupancy>,
    replay: Res<Replay>,
    mut runner: ResMut<Runner>,
    mut stats: ResMut<KaraStats>,
    mut report: ResMut<TickReport>,
) {
    let Some(kara) = kara.filter(|kara| KaraAction::of(kara.1).is_some()) else {
        report.idle = !(runner.lingers || replay.is_tick);
        return;
    };
    stats.reached_leaf |= occupancy.has(Layer::Ground, *kara.0);
    let is_programs = runner.awaits_action;
    stats
        .mistake
        .take_if(|words| is_programs && runner.throw_into_program(words));
    if stats.mistake.is_some() {
        report.idle = true;
    } else {
        runner.action_done();
    }
}
