//! The three endings: all are home, nobody can get on, or a state comes round again.

use super::cooperative::Plan;
use super::fleet::Fleet;
use super::jams::Jam;
use super::params::{Strategy, strategy};
use super::pieces::{Journey, Robot};
use super::report;
use super::robot_memory::Dodge;
use super::robot_memory::Route;
use super::rule::RuleState;
use crate::digest::Digest;
use crate::sim::SetTask;
use crate::sim::{Cell, Clock, Ending, Identity, Outcome, Params, Roster, SeenStates, TickReport};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;

type RobotStates<'w, 's> = Query<
    'w,
    's,
    (
        &'static Identity,
        &'static Cell,
        &'static Dodge,
        &'static Route,
    ),
>;

/// Everything that decides the next moves. A sum, so the order of the query does not matter.
fn state_digest(states: &RobotStates, params: &Params, rule: &RuleState) -> Option<u64> {
    let memory = rule.memory()?;
    let has_routes = strategy(params) == Strategy::Shortest;
    let digests = states.iter().map(|(identity, cell, dodge, route)| {
        let packed = u64::from(identity.tag) << 32
            | (cell.x as u64) << 16
            | (cell.y as u64) << 2
            | dodge.code();
        // The second word mixes the first one thoroughly.
        if has_routes {
            Digest::of(&(packed, route))
        } else {
            Digest::of(&(packed, 0u64))
        }
    });
    Some(digests.fold(memory, u64::wrapping_add))
}

fn steps(count: u64) -> Text {
    Text::count(count, Phrase("step", "Takt"), Phrase("steps", "Takten"))
}

fn all_home(outcome: &mut Outcome, tick: u64) {
    let words = text!(
        "Every robot is home after",
        "Alle Roboter sind im Ziel, nach"
    )
    .join(" ", steps(tick));
    outcome.end(Ending::Solved, words.join("", Text::same('.')));
}

pub(super) fn judge(
    (clock, fleet, roster): (Res<Clock>, Res<Fleet>, Res<Roster>),
    (params, plan, jam): (Res<Params>, Res<Plan>, Res<Jam>),
    (rule, task): (Res<RuleState>, Res<SetTask>),
    robots: Query<(&Identity, &Journey)>,
    mut report: ResMut<TickReport>,
    mut outcome: ResMut<Outcome>,
    mut seen: ResMut<SeenStates>,
    states: RobotStates,
) {
    report.idle = report.moved == 0;
    let tick = clock.tick + u64::from(!report.idle);
    let home = fleet.arrived;
    let all = roster.count();
    let tally = || match (home, all) {
        (_, 1) => text!("The robot is not home.", "Der Roboter ist nicht im Ziel."),
        (1, _) => text!(
            "1 of {all} robots is home.",
            "1 von {all} Robotern ist im Ziel."
        ),
        _ => text!(
            "{home} of {all} robots are home.",
            "{home} von {all} Robotern sind im Ziel."
        ),
    };
    if home as usize == all {
        match task.0.as_ref().and_then(|task| task.too_many_steps(tick)) {
            Some(words) => outcome.end(
                Ending::Failed,
                text!("Not solved.", "Nicht gelöst.").join(" ", words),
            ),
            None => all_home(&mut outcome, tick),
        }
    } else if report.idle || (jam.is_total && strategy(&params).plans()) {
        let words = text!("Stuck after", "Festgefahren nach").join(" ", steps(tick));
        let reasons = report::obstacles(robots.iter())
            .into_iter()
            .chain(plan.failure())
            .chain(jam.words());
        outcome.end(
            Ending::Stuck,
            reasons.fold(words.join(": ", tally()), |words, reason| {
                words.join(" ", reason)
            }),
        );
    } else if strategy(&params) != Strategy::Cooperative
        && state_digest(&states, &params, &rule).is_some_and(|state| seen.repeats(state))
    {
        let words = text!("Only repeating itself after", "Nur noch Wiederholung nach")
            .join(" ", steps(tick));
        outcome.end(Ending::Looping, words.join(": ", tally()));
    }
}

/// After the start or an edit: counts who is home, and notes the state as the first one seen.
pub(super) fn judge_afresh(
    clock: Res<Clock>,
    params: Res<Params>,
    rule: Res<RuleState>,
    robots: Query<(&Cell, &Robot)>,
    states: RobotStates,
    mut fleet: ResMut<Fleet>,
    mut seen: ResMut<SeenStates>,
    mut outcome: ResMut<Outcome>,
) {
    fleet.arrived = robots
        .iter()
        .filter(|(cell, robot)| **cell == robot.target)
        .count() as u32;
    if let Some(state) = state_digest(&states, &params, &rule) {
        seen.repeats(state);
    }
    if fleet.arrived as usize == robots.count() {
        all_home(&mut outcome, clock.tick);
    }
}
