//! Seeking, snapshots and events against a run that only goes forward.

use super::yard::{PickedUp, YARD, picture, simulation, yards};
use crate::jobs::Deadline;
use crate::sim::edit::Edit;
use crate::sim::events::events;
use crate::sim::grid::Cell;
use crate::sim::layout::Layout;
use crate::sim::occupancy::Occupancy;
use crate::sim::snapshot::Snapshot;
use crate::sim::testing::{checked_tick, digest, drawn, seeded};
use bevy::prelude::*;
use proptest::prelude::*;

fn picked_up(world: &World) -> Vec<PickedUp> {
    events(world).cloned().collect()
}

#[test]
fn events_last_for_their_tick() {
    let mut simulation = simulation(">$.$");
    for (tick, coin) in [
        (1, Some(1)),
        (2, None),
        (3, Some(3)),
        (1, Some(1)),
        (0, None),
    ] {
        simulation.seek(tick, Deadline::Never);
        let expected = coin.map(|x| PickedUp {
            cell: Cell::new(x, 0),
        });
        assert_eq!(
            picked_up(simulation.world()),
            Vec::from_iter(expected),
            "tick {tick}"
        );
    }
}

#[test]
fn an_edit_in_the_past_replaces_the_future() {
    let mut simulation = simulation(">......");
    simulation.seek(5, Deadline::Never);
    simulation
        .edit(Edit::Paint {
            kind: "coin".into(),
            tag: 0,
            cell: Cell::new(0, 0),
        })
        .unwrap();
    simulation.seek(1, Deadline::Never);
    simulation
        .edit(Edit::Paint {
            kind: "wall".into(),
            tag: 0,
            cell: Cell::new(3, 0),
        })
        .unwrap();
    assert_eq!(simulation.log().end.tick, 1);
    simulation.seek(5, Deadline::Never);
    assert_eq!(picture(&Layout::of(simulation.world())), ".<.#...");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_way_to_a_tick_gives_its_state_and_events(rows in yards(), ticks in prop::collection::vec(0..300usize, 8)) {
        let mut forward = drawn(&YARD, &rows, &[]);
        let mut states = Vec::new();
        for _ in 0..300 {
            states.push((Layout::of(&forward), picked_up(&forward)));
            checked_tick(&mut forward);
        }
        let mut simulation = simulation(&rows);
        for tick in ticks {
            simulation.seek(tick as u64, Deadline::Never);
            Occupancy::validate(simulation.world()).unwrap();
            prop_assert_eq!(
                &(
                    Layout::of(simulation.world()),
                    picked_up(simulation.world())
                ),
                &states[tick]
            );
        }
    }

    #[test]
    fn a_snapshot_runs_on_in_another_world(rows in yards(), ticks in 0..20) {
        let mut original = drawn(&YARD, &rows, &[]);
        for _ in 0..ticks {
            checked_tick(&mut original);
        }
        let mut copy = drawn(&YARD, "#>/$o", &[]);
        Snapshot::take(&mut original).restore(&mut copy);
        for _ in 0..10 {
            prop_assert_eq!(digest(&mut copy), digest(&mut original));
            checked_tick(&mut original);
            checked_tick(&mut copy);
        }
    }
}
