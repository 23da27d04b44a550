//! The scenes that are there to be tuned do what their cards say.

use super::{catalog, read_scene};
use crate::document::scene::Scene;
use crate::jobs::Deadline;
use crate::sim::testing::{cells_of, checked_tick, stat, world_of};
use crate::sim::{Cell, Layer, Occupancy, Seed, Simulation, Value, despawn, pieces};
use crate::worlds::ants::rules::pieces::{ANT, Food, HILL};
use crate::worlds::ants::rules::roads::{RoadMemories, Scent};
use crate::worlds::robots::rules::pieces::ROBOT;
use bevy::prelude::*;

fn preset(name: &str, settings: &[(&str, i64)]) -> Scene {
    let catalog = catalog();
    let preset = catalog.presets().iter().find(|preset| preset.name == name);
    let mut scene = read_scene(preset.unwrap().text).unwrap();
    for (key, number) in settings {
        scene.spec.set(key, &Value::Number(*number)).unwrap();
    }
    scene
}

fn play(scene: Scene) -> Simulation {
    Simulation::start(scene.build().unwrap().log, None)
}

fn figure_at(simulation: &mut Simulation, tick: u64, figure: &str) -> f64 {
    simulation.seek(tick, Deadline::Never);
    stat(simulation.world(), figure).as_f64().unwrap()
}

#[test]
fn each_slider_of_the_roads_is_worth_a_quarter_and_scent_is_best_inside_its_range() {
    let score_on = |seed, key, value| {
        let mut scene = preset("ants-roads", &[(key, value)]);
        scene.spec.seed = Seed(seed);
        figure_at(&mut play(scene), 1200, "total_score")
    };
    let score = |key, value| score_on(1, key, value);
    for (key, good, poor) in [
        ("view_range", 5, &[1][..]),
        ("scouts", 15, &[100]),
        ("evaporation", 40, &[0, 100]),
        ("spread", 5, &[100]),
    ] {
        let best = score(key, good);
        for value in poor {
            assert!(best > 1.25 * score(key, *value), "{key} = {value}");
        }
    }
    let on_seeds = |spread| {
        (1..=6)
            .map(|seed| score_on(seed, "spread", spread))
            .sum::<f64>()
    };
    assert!(on_seeds(5) > on_seeds(0));
}

#[test]
fn the_colony_takes_the_shorter_bridge() {
    let mut simulation = play(preset("ants-bridge", &[]));
    simulation.seek(700, Deadline::Never);
    let world = simulation.world();
    let occupancy = world.resource::<Occupancy>();
    let middle = occupancy.size().width / 2;
    let is_dry = |y: &i32| occupancy.is_walkable(Cell::new(middle, *y));
    let dry: Vec<i32> = (0..occupancy.size().height).filter(is_dry).collect();
    let hill = cells_of(world, &HILL)[0];
    let mut bridges: Vec<_> = dry.chunk_by(|above, below| above + 1 == *below).collect();
    bridges.sort_by_key(|rows| rows[rows.len() / 2].abs_diff(hill.y));
    let ants = cells_of(world, &ANT);
    let on = |rows: &[i32]| {
        let is_on = |ant: &&Cell| ant.x.abs_diff(middle) < 10 && rows.contains(&ant.y);
        ants.iter().filter(is_on).count()
    };
    assert_eq!(bridges.len(), 2);
    assert!(
        on(bridges[0]) > 3 * on(bridges[1]).max(5),
        "{} {}",
        on(bridges[0]),
        on(bridges[1])
    );
}

#[test]
fn a_cut_road_is_rebuilt_round_the_wall() {
    let mut simulation = play(preset("ants-wall", &[]));
    let [early, before, cut, cut_later, late, later] = [400, 500, 550, 610, 1200, 1400]
        .map(|tick| figure_at(&mut simulation, tick, "total_score"));
    let occupancy = simulation.world().resource::<Occupancy>();
    let mut wall = (14..=37).flat_map(|y| [Cell::new(44, y), Cell::new(45, y)]);
    assert!(wall.all(|cell| !occupancy.is_walkable(cell)));
    let rates = [
        (before - early) / 100.0,
        (cut_later - cut) / 60.0,
        (later - late) / 200.0,
    ];
    assert!(
        rates[1] < 0.5 * rates[0] && rates[2] > 0.5 * rates[0],
        "{rates:?}"
    );
}

#[test]
fn a_road_fades_when_its_food_is_gone() {
    let mut world = world_of(preset("ants-wall", &[]).spec);
    let food_scent = |world: &World| -> u64 {
        let memory = &world.resource::<RoadMemories>().0[0];
        let cells = world.resource::<Occupancy>().size().cells();
        cells
            .map(|cell| u64::from(memory.scent(cell, Scent::Food)))
            .sum()
    };
    for _ in 0..450 {
        checked_tick(&mut world);
    }
    let busy = food_scent(&world);
    let mut piles = world.query_filtered::<Entity, With<Food>>();
    let piles: Vec<_> = piles.iter(&world).collect();
    despawn(&mut world, &piles);
    for _ in 0..450 {
        checked_tick(&mut world);
    }
    assert!(busy > 0 && 20 * food_scent(&world) < busy);
}

#[test]
fn a_parcel_is_taken_at_a_shelf_and_counts_at_a_station() {
    let mut world = world_of(preset("robots-warehouse", &[]).spec);
    let loads = |world: &World| -> Vec<(Cell, u8)> {
        let robots = pieces::<()>(world)
            .into_iter()
            .filter(|(_, piece)| piece.kind == &ROBOT);
        robots
            .map(|(_, piece)| (piece.cell, piece.amount))
            .collect()
    };
    let mut delivered = 0;
    for _ in 0..150 {
        let before = loads(&world);
        checked_tick(&mut world);
        let occupancy = world.resource::<Occupancy>();
        let edges = [0, occupancy.size().width - 1];
        for ((_, had), (cell, has)) in before.into_iter().zip(loads(&world)) {
            let beside =
                [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| Cell::new(cell.x + x, cell.y + y));
            let mut barriers = beside
                .iter()
                .filter(|near| occupancy.has(Layer::Terrain, **near));
            if had != has {
                assert!(
                    barriers.any(|near| edges.contains(&near.x) == (has == 0)),
                    "{cell}"
                );
            }
            delivered += u64::from(had > has);
        }
    }
    assert!(
        delivered > 50 && stat(&world, "deliveries") == delivered,
        "{delivered}"
    );
}

#[test]
fn the_warehouse_has_a_best_number_of_robots() {
    let [few, good, jammed] = [20, 90, 250].map(|robots| {
        figure_at(
            &mut play(preset("robots-warehouse", &[("robots", robots)])),
            400,
            "deliveries",
        )
    });
    assert!(good > 1.5 * few.max(jammed), "{few} {good} {jammed}");
}
