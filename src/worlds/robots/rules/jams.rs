//! Notices robots that keep moving, or waiting, without ever coming nearer to their targets.

use super::params::{Strategy, strategy};
use super::pieces::{Journey, Robot};
use super::robot_memory::Headway;
use super::robot_memory::Route;
use crate::sim::{Cell, Clock, Params, Saved, SnapshotAppExt};
use crate::text::{Text, text};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state_resource::<Jam>();
}

/// The ticks between two looks.
const INTERVAL: u64 = 20;

pub(super) fn is_time_to_look(clock: &Clock) -> bool {
    clock.tick.is_multiple_of(INTERVAL)
}

/// As of the latest look.
#[derive(Resource, Clone, Default, Hash)]
pub(super) struct Jam {
    robots: u32,
    /// The last headway of any of them.
    since: u64,
    /// Every robot that could still get home is in it.
    pub is_total: bool,
}

impl Saved for Jam {}

impl Jam {
    pub fn words(&self) -> Option<Text> {
        let Self { robots, since, .. } = self;
        match robots {
            0 => None,
            1 => Some(text!(
                "One robot is in a jam: it has come no nearer to its target since tick {since}.",
                "Ein Roboter steht im Stau: Er ist seinem Ziel seit Takt {since} nicht näher gekommen."
            )),
            _ => Some(text!(
                "{robots} robots are in a jam: none has come nearer to its target since tick {since}.",
                "{robots} Roboter stehen im Stau: Keiner ist seinem Ziel seit Takt {since} näher gekommen."
            )),
        }
    }
}

/// The cooperative strategy notes its robots' headway itself, and needs none with a whole plan.
pub(super) fn look(
    clock: Res<Clock>,
    params: Res<Params>,
    mut jam: ResMut<Jam>,
    mut robots: Query<(&Cell, &Robot, &Route, &mut Journey)>,
) {
    if !is_time_to_look(&clock) {
        return;
    }
    let strategy = strategy(&params);
    let mut some_get_on = false;
    *jam = Jam::default();
    for (cell, robot, route, mut journey) in &mut robots {
        if *cell == robot.target || journey.obstacle.is_some() {
            journey.headway.is_jammed = false;
            continue;
        }
        match strategy {
            Strategy::Classic
            | Strategy::Sidestep
            | Strategy::ClassicJava
            | Strategy::Explorer
            | Strategy::Own => journey
                .headway
                .note(cell.distance(robot.target) as u32, clock.tick),
            Strategy::Shortest => journey.headway.note(route.steps_left(), clock.tick),
            Strategy::Cooperative => {}
        }
        match journey.headway.jammed_since() {
            Some(since) => {
                jam.robots += 1;
                jam.since = jam.since.max(since);
            }
            None => some_get_on = true,
        }
    }
    jam.is_total = jam.robots > 0 && !some_get_on;
}

pub(super) fn forget(mut jam: ResMut<Jam>, mut journeys: Query<&mut Journey>) {
    *jam = Jam::default();
    for mut journey in &mut journeys {
        journey.headway = Headway::default();
    }
}
