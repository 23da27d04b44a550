//! What the tests of all worlds share.

use super::clock::clock;
use super::grid::{Cell, Size};
use super::layout::Layout;
use super::move_log::{MoveLog, TickMoves};
use super::occupancy::Occupancy;
use super::outcome::{Ending, verdict};
use super::piece::{Kind, pieces};
use super::replay::Replay;
use super::rng::Seed;
use super::simulation::DEFAULT_TICK_LIMIT;
use super::snapshot::Snapshot;
use super::spec::WorldSpec;
use super::tick::{TickResult, tick};
use super::value::Value;
use super::world_type::{WorldType, world_type};
use crate::jobs::Deadline;
use bevy::prelude::*;

pub fn spec(
    world_type: &'static WorldType,
    seed: u64,
    settings: &[(&str, &dyn ToString)],
) -> WorldSpec {
    let mut spec = WorldSpec {
        seed: Seed(seed),
        ..WorldSpec::new(world_type)
    };
    for (key, value) in settings.iter() {
        spec.set(key, &Value::Name(value.to_string())).unwrap();
    }
    spec
}

/// Rows as in a scene file, with `/` between them.
pub fn map(world_type: &'static WorldType, rows: &str) -> Layout {
    let rows: Vec<&str> = rows.split('/').collect();
    let size = Size::new(rows[0].len() as i32, rows.len() as i32);
    let piece = |cell: Cell| {
        world_type.notation.piece_for(
            rows[cell.y as usize].as_bytes()[cell.x as usize].into(),
            cell,
        )
    };
    Layout::new(size, size.cells().filter_map(piece).collect())
}

pub fn world_of(spec: WorldSpec) -> World {
    spec.build().unwrap().spawn()
}

pub fn drawn(
    world_type: &'static WorldType,
    rows: &str,
    settings: &[(&str, &dyn ToString)],
) -> World {
    world_of(spec(world_type, 0, settings).with_map(map(world_type, rows)))
}

/// One tick, after which the occupancy has to match the entities. False once the run has ended.
pub fn checked_tick(world: &mut World) -> bool {
    let progress = tick(world, Deadline::Never);
    Occupancy::validate(world).unwrap();
    progress == TickResult::Ticked
}

pub fn finish(world: &mut World) -> Ending {
    while tick(world, Deadline::Never) == TickResult::Ticked {
        assert!(
            clock(world).tick < DEFAULT_TICK_LIMIT,
            "the run does not end"
        );
    }
    verdict(world).unwrap().ending
}

/// Where the pieces of a kind are, by tag and id.
pub fn cells_of(world: &World, kind: &Kind) -> Vec<Cell> {
    let mut found: Vec<_> = pieces::<()>(world)
        .into_iter()
        .map(|(_, piece)| piece)
        .filter(|piece| piece.kind == kind)
        .collect();
    found.sort_by_key(|piece| piece.tag);
    found.iter().map(|piece| piece.cell).collect()
}

pub fn stat(world: &World, key: &str) -> serde_json::Value {
    world_type(world).report.stats(world)[key].clone()
}

pub fn digest(world: &mut World) -> u64 {
    Snapshot::take(world).digest()
}

/// Walking distances by a plain breadth-first search, which shares no code with the product's.
pub fn walks(
    size: Size,
    from: Cell,
    diagonal: bool,
    is_open: impl Fn(Cell) -> bool,
) -> std::collections::HashMap<Cell, u32> {
    let mut walks = std::collections::HashMap::from([(from, 0)]);
    let mut queue = std::collections::VecDeque::from([from]);
    while let Some(here) = queue.pop_front() {
        for next in here
            .around(1)
            .filter(|next| diagonal || next.x == here.x || next.y == here.y)
        {
            if size.contains(next) && is_open(next) && !walks.contains_key(&next) {
                walks.insert(next, walks[&here] + 1);
                queue.push_back(next);
            }
        }
    }
    walks
}

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// Makes the next tick follow these moves, whatever the brains say. Once their beats are past, the
/// brains are back.
pub fn replay(world: &mut World, ticks: impl IntoIterator<Item = TickMoves>) {
    world.insert_resource(Replay {
        moves: Some(MoveLog::from_iter(ticks).into()),
        ..default()
    });
}
