//! The baseline for ticks: bare entities that walk at random through an occupancy grid.

use crate::sim::{Cell, Direction, Size};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

#[derive(Resource)]
struct Grid {
    size: Size,
    taken: Vec<bool>,
    rng: SmallRng,
}

fn walk(mut grid: ResMut<Grid>, mut walkers: Query<&mut Cell>) {
    let Grid { size, taken, rng } = &mut *grid;
    for mut cell in &mut walkers {
        let to = *cell + Direction::ALL[rng.random::<u32>() as usize % 8].step();
        if size.contains(to) && !taken[size.index(to)] {
            taken[size.index(*cell)] = false;
            taken[size.index(to)] = true;
            *cell = to;
        }
    }
}

/// Each call of the result is one tick.
pub(super) fn walkers(count: u32, side: u32) -> impl FnMut() {
    let size = Size::new(side as i32, side as i32);
    let mut world = World::new();
    let mut grid = Grid {
        size,
        taken: vec![false; size.area()],
        rng: SmallRng::seed_from_u64(0),
    };
    let drawn = std::iter::repeat_with(|| {
        Cell::new(
            grid.rng.random_range(0..size.width),
            grid.rng.random_range(0..size.height),
        )
    });
    for cell in drawn
        .filter(|cell| !std::mem::replace(&mut grid.taken[size.index(*cell)], true))
        .take(count as usize)
    {
        world.spawn(cell);
    }
    world.insert_resource(grid);
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(walk);
    move || schedule.run(&mut world)
}
