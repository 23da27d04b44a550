//! Each world's events against what can be seen to change from tick to tick.

use crate::sim::testing::{cells_of, checked_tick, drawn, spec, world_of};
use crate::sim::{Cell, Id, Piece, events_as_json, pieces};
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::pieces::ANT;
use crate::worlds::kara::rules::KARA_WORLD;
use crate::worlds::robots::rules::ROBOT_WORLD;
use crate::worlds::robots::rules::pieces::{ROBOT, TARGET};
use bevy::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

fn named(world: &World, name: &str) -> Vec<serde_json::Value> {
    events_as_json(world)
        .into_iter()
        .filter(|event| event["event"] == name)
        .collect()
}

fn cells(events: &[serde_json::Value]) -> Vec<Cell> {
    events
        .iter()
        .map(|event| serde_json::from_value(event["cell"].clone()).unwrap())
        .collect()
}

#[test]
fn a_robot_arrives_when_it_steps_onto_its_target() {
    for strategy in ["classic", "sidestep", "shortest", "cooperative"] {
        let mut world = world_of(spec(
            &ROBOT_WORLD,
            3,
            &[("strategy", &strategy), ("robots", &40)],
        ));
        let targets = cells_of(&world, &TARGET);
        let mut before = cells_of(&world, &ROBOT);
        let mut arrivals = 0;
        while checked_tick(&mut world) {
            let now = cells_of(&world, &ROBOT);
            let arrived = (0..now.len())
                .filter(|&robot| now[robot] == targets[robot] && now[robot] != before[robot]);
            let arrived: Vec<Cell> = arrived.map(|robot| now[robot]).collect();
            assert_eq!(cells(&named(&world, "arrived")), arrived, "{strategy}");
            arrivals += arrived.len();
            before = now;
        }
        assert!(arrivals > 10, "{strategy}");
    }
}

#[test]
fn a_robot_before_a_wall_is_blocked() {
    let mut world = drawn(&ROBOT_WORLD, "A#a", &[("strategy", &"sidestep")]);
    let mut blocked = Vec::new();
    while checked_tick(&mut world) {
        blocked.extend(named(&world, "blocked"));
    }
    assert!(
        !blocked.is_empty() && blocked.iter().all(|event| event["wanted"]["x"] == 1),
        "{blocked:?}"
    );
}

#[test]
fn kara_reports_each_action() {
    let code = "kara.move(); kara.removeLeaf(); kara.move(); kara.putLeaf(); kara.turnRight(); kara.move();";
    let mut world = drawn(&KARA_WORLD, ">*o../..#..", &[("source", &code)]);
    let mut story = Vec::new();
    while checked_tick(&mut world) {
        let events = events_as_json(&world);
        let mut names: Vec<_> = events
            .iter()
            .map(|event| event["event"].as_str().unwrap())
            .collect();
        names.sort();
        story.push(names.join(" "));
    }
    assert_eq!(
        story,
        [
            "walked",
            "took_leaf",
            "pushed walked",
            "put_leaf",
            "turned",
            "blocked failed"
        ]
    );
}

#[test]
fn the_ants_events_account_for_ants_and_their_loads() {
    let mut world = world_of(spec(
        &ANT_WORLD,
        1,
        &[("rounds", &300), ("bot_red", &"raider")],
    ));
    let ants = |world: &World| -> BTreeMap<Id, Piece> {
        pieces::<()>(world)
            .into_iter()
            .filter(|(_, piece)| piece.kind == &ANT)
            .collect()
    };
    let mut before = ants(&world);
    let mut seen = BTreeSet::new();
    while checked_tick(&mut world) {
        let now = ants(&world);
        let ids = |names: &[&str]| -> BTreeSet<Id> {
            let events = names.iter().flat_map(|name| named(&world, name));
            events
                .map(|event| Id(event["ant"].as_u64().unwrap() as u32))
                .collect()
        };
        let fallen: BTreeSet<Id> = before
            .keys()
            .filter(|id| !now.contains_key(id))
            .copied()
            .collect();
        assert_eq!(ids(&["fought"]), fallen);
        let hatched: u64 = named(&world, "hatched")
            .iter()
            .map(|event| event["count"].as_u64().unwrap())
            .sum();
        assert_eq!(
            hatched as usize,
            now.keys().filter(|id| !before.contains_key(id)).count()
        );
        let loaded = ids(&["took", "stole"]);
        let unloaded = ids(&["delivered"]);
        for (id, ant) in now.iter().filter(|(id, _)| before.contains_key(id)) {
            assert_eq!(
                ant.amount + u8::from(unloaded.contains(id)),
                before[id].amount + u8::from(loaded.contains(id))
            );
        }
        seen.extend(
            events_as_json(&world)
                .iter()
                .map(|event| event["event"].as_str().unwrap().to_owned()),
        );
        before = now;
    }
    assert!(
        ["took", "delivered", "fought", "hatched"]
            .iter()
            .all(|name| seen.contains(*name)),
        "{seen:?}"
    );
}
