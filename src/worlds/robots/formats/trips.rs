//! From a map and a start and a goal for each robot to a scene, whichever file they come from.

use crate::document::scene::Scene;
use crate::sim::{Cell, Layout, MAX_ACTORS, Piece, Value, WorldSpec};
use crate::text::{Text, text};
use crate::worlds::robots::rules::params::{DIAGONAL, PARKED, ROBOTS};
use crate::worlds::robots::rules::pieces::{ROBOT, TARGET};
use crate::worlds::robots::rules::{ROBOT_WORLD, field};
use std::collections::HashSet;

#[derive(Clone, Copy)]
pub(super) struct Trip {
    /// Of its file; 0 if that is not known.
    pub line: usize,
    /// Its start and its goal.
    pub ends: [Cell; 2],
}

pub(super) fn adopt_benchmark_rules(spec: &mut WorldSpec) {
    spec.params.store(&DIAGONAL, Value::Flag(false));
    spec.params.store(&PARKED, Value::Name("yield".into()));
}

/// The first `robots` take part, and the others wait in reserve.
pub(super) fn scene_of(
    mut map: Layout,
    mut trips: Vec<Trip>,
    robots: usize,
) -> Result<Scene, Text> {
    if trips.is_empty() || trips.len() > MAX_ACTORS as usize {
        return Err(text!(
            "a problem takes 1 to {MAX_ACTORS} robots",
            "ein Problem braucht 1 bis {MAX_ACTORS} Roboter"
        ));
    }
    let blocked = field::covered(&map);
    let is_taken = |cell: &&Cell| !map.size.contains(**cell) || blocked[map.size.index(**cell)];
    for Trip { line, ends } in &trips {
        if let Some(cell) = ends.iter().find(is_taken) {
            let problem = text!(
                "{cell} is not a free cell of the map",
                "{cell} ist kein freies Feld der Karte"
            );
            return Err(if *line == 0 {
                problem
            } else {
                problem.on_line(*line)
            });
        }
    }
    let note = leave_out_clashes(&mut trips);
    let pair = |(trip, tag): (&Trip, u32)| {
        [
            Piece::tagged(&ROBOT, trip.ends[0], tag),
            Piece::tagged(&TARGET, trip.ends[1], tag),
        ]
    };
    map.reserve = trips.iter().zip(0..).flat_map(pair).collect();
    let mut spec = WorldSpec::new(&ROBOT_WORLD).with_map(map);
    spec.params.follow(&ROBOTS, trips.len().min(robots));
    adopt_benchmark_rules(&mut spec);
    Ok(Scene {
        note,
        ..Scene::new(spec)
    })
}

/// The rows of a scenario for a single agent are tasks of their own, which may share their ends.
fn leave_out_clashes(trips: &mut Vec<Trip>) -> Option<Text> {
    let all = trips.len();
    let mut starts = HashSet::new();
    let mut goals = HashSet::new();
    let mut first_line = None;
    trips.retain(|trip| {
        let [start, goal] = trip.ends;
        if starts.contains(&start) || goals.contains(&goal) {
            first_line.get_or_insert(trip.line);
            return false;
        }
        starts.insert(start);
        goals.insert(goal);
        true
    });
    let count = all - trips.len();
    Some(match first_line? {
        0 => text!(
            "Robots that share a start or a target with an earlier one are left out: {count} of {all}.",
            "Roboter, die Start oder Ziel mit einem früheren teilen, sind ausgelassen: {count} von {all}."
        ),
        line => text!(
            "Rows that share a start or a target with an earlier one are left out: {count} of {all}, the first in line {line}.",
            "Zeilen, die Start oder Ziel mit einer früheren teilen, sind ausgelassen: {count} von {all}, zuerst Zeile {line}."
        ),
    })
}
