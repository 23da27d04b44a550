//! How Kara's run ends: in an error, with the program's end, or going round in circles.

use super::automaton::run::AutomatonRun;
use super::engine::Engine;
use super::events::Failed;
use super::goal::Goal;
use super::labyrinth::Labyrinth;
use super::runner::{COMPARED_VALUES, COMPARED_VALUES_AT_REST};
use super::runner::{End, Runner};
use super::shortfall::Meadow;
use super::shortfall::Shortfall;
use super::stats::KaraStats;
use crate::digest::Digest;
use crate::sim::Verdict;
use crate::sim::{Clock, Replay, SetTask, Task};
use crate::sim::{Ending, Outcome, SeenStates, TickReport};
use crate::text::{Text, text};
use bevy::prelude::*;

pub(super) fn judge(
    runner: Res<Runner>,
    report: Res<TickReport>,
    stats: Res<KaraStats>,
    goal: Res<Goal>,
    labyrinth: Res<Labyrinth>,
    task: Res<SetTask>,
    clock: Res<Clock>,
    replay: Res<Replay>,
    meadow: Meadow,
    mut seen: ResMut<SeenStates>,
    mut outcome: ResMut<Outcome>,
    mut failed: MessageWriter<Failed>,
) {
    if replay.moves.is_some() && matches!(runner.engine, Engine::None) {
        // A stored run whose program does not compile is played from its log, verdict and all.
        return;
    }
    let end = runner
        .end
        .as_ref()
        .filter(|_| report.idle || runner.lingers);
    match (&stats.mistake, end) {
        (Some(words), _) | (None, Some(End::Failed(words))) => {
            outcome.end(Ending::Error, runner.error_prefix().join("", words.clone()));
            failed.write(Failed {
                cell: meadow.kara().unwrap_or_default().0,
            });
        }
        (None, Some(End::Finished)) => {
            let faults = goal
                .faults(&meadow)
                .or_else(|| labyrinth.faults(&meadow, &stats));
            let cells = faults
                .iter()
                .flatten()
                .filter_map(|(_, cell)| *cell)
                .collect();
            let ticks = clock.tick + u64::from(!report.idle);
            let (ending, words) = finished(faults, broken_rules(&runner, task.0.as_deref(), ticks));
            outcome.0 = Some(Verdict {
                ending,
                words,
                cells,
            });
        }
        (None, None) => {
            let most = if report.idle {
                COMPARED_VALUES_AT_REST
            } else {
                COMPARED_VALUES
            };
            if state_digest(&runner, &stats, &meadow, most).is_some_and(|state| seen.repeats(state))
            {
                outcome.end(Ending::Looping, looping(report.idle, &runner));
            }
        }
    }
}

/// After the start or an edit: forgets a mistake, and notes the state as the first one seen.
pub(super) fn judge_afresh(
    runner: Res<Runner>,
    meadow: Meadow,
    mut stats: ResMut<KaraStats>,
    mut seen: ResMut<SeenStates>,
) {
    stats.mistake = None;
    if let Some(state) = state_digest(&runner, &stats, &meadow, COMPARED_VALUES) {
        seen.repeats(state);
    }
}

/// All that decides what happens next; `None` if that is too much to compare.
fn state_digest(runner: &Runner, stats: &KaraStats, meadow: &Meadow, most: usize) -> Option<u64> {
    Some(Digest::of(&(
        meadow.kara(),
        stats.things,
        runner.digest(most)?,
    )))
}

/// For a program that has come to its end. `faults` is `None` in a world without a task.
fn finished(faults: Option<Vec<Shortfall>>, broken_rules: Vec<Text>) -> (Ending, Text) {
    let Some(faults) = faults else {
        return (
            Ending::Finished,
            text!("The program has finished.", "Das Programm ist fertig."),
        );
    };
    let faults: Vec<Text> = faults
        .into_iter()
        .map(|(words, _)| words)
        .chain(broken_rules)
        .collect();
    if faults.is_empty() {
        return (
            Ending::Solved,
            text!(
                "Solved: Kara has done the task.",
                "Gelöst: Kara hat die Aufgabe erfüllt."
            ),
        );
    }
    let words = faults
        .into_iter()
        .fold(text!("Not solved.", "Nicht gelöst."), |words, fault| {
            words.join(" ", fault)
        });
    (Ending::Failed, words)
}

/// How a program may reach the goal and still not solve the task.
fn broken_rules(runner: &Runner, task: Option<&Task>, ticks: u64) -> Vec<Text> {
    let has_cheated = runner.has_cheated && !task.is_some_and(|task| task.may_change_world);
    let cheating = has_cheated.then(|| {
        text!(
            "Changing the world or placing Kara by a call does not count.",
            "Die Welt zu ändern oder Kara per Aufruf zu versetzen, zählt nicht."
        )
    });
    let states = task.and_then(|task| task.max_states).and_then(|most| {
        match runner.engine.automaton().map(AutomatonRun::state_count) {
            None => Some(text!(
                "The task asks for a state machine.",
                "Die Aufgabe verlangt einen Automaten."
            )),
            Some(count) => (count > most).then(|| {
                text!(
                    "The machine has {count} states beside Stop, and the task allows {most}.",
                    "Der Automat hat {count} Zustände außer Stop, und die Aufgabe erlaubt {most}."
                )
            }),
        }
    });
    [
        cheating,
        states,
        task.and_then(|task| task.too_many_steps(ticks)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn looping(is_at_rest: bool, runner: &Runner) -> Text {
    match is_at_rest {
        true if runner.engine.automaton().is_some() => runner.error_prefix().join(
            "",
            text!(
                "Kara does nothing, again and again. Does this row lack a command?",
                "Kara tut immer wieder nichts. Fehlt in dieser Zeile ein Befehl?"
            ),
        ),
        true => runner.error_prefix().join(
            "",
            text!(
                "This loop never ends: nothing changes in it, and Kara does nothing.",
                "Diese Schleife endet nie: In ihr ändert sich nichts, und Kara tut nichts."
            ),
        ),
        false => text!(
            "Kara goes round in circles: she has been here before, just like this.",
            "Kara läuft im Kreis: Genau so stand sie schon einmal hier."
        ),
    }
}
