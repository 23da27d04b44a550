//! The field as a rule sees it: a copy, on which the moves of a tick are made one by one.

use crate::sim::{Cell, Identity, Movement, Occupancy, Roster, Size, Step, TerrainStamp};
use crate::text::{Text, text};
use crate::worlds::robots::rules::notation::name;
use crate::worlds::robots::rules::pieces::Robot;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Content {
    Free,
    /// Also the outside.
    Barrier,
    Robot,
}

#[derive(Clone, Copy)]
pub(super) struct Player {
    pub identity: Identity,
    pub cell: Cell,
    pub target: Cell,
}

impl Player {
    pub fn is_home(&self) -> bool {
        self.cell == self.target
    }

    pub fn name(&self) -> String {
        name(self.identity.tag)
    }

    pub fn label(&self) -> Text {
        text!("Robot {}", "Roboter {}", self.name())
    }
}

pub(super) struct Board {
    pub size: Size,
    pub movement: Movement,
    /// In the order of their turns.
    pub robots: Vec<Player>,
    barriers: Arc<[bool]>,
    taken: HashSet<Cell>,
}

impl Board {
    /// For the debugger, which cannot touch the cache.
    pub fn of(world: &World) -> Self {
        let player = |entity: Entity| {
            world
                .entity(entity)
                .get_components::<(&Identity, &Cell, &Robot)>()
                .ok()
        };
        let robots = world.resource::<Roster>().entities().filter_map(player);
        let occupancy = world.resource::<Occupancy>();
        Self::new(occupancy, barriers(occupancy), *world.resource(), robots)
    }

    fn new<'a>(
        occupancy: &Occupancy,
        barriers: Arc<[bool]>,
        movement: Movement,
        robots: impl Iterator<Item = (&'a Identity, &'a Cell, &'a Robot)>,
    ) -> Self {
        let robots: Vec<_> = robots
            .map(|(&identity, &cell, robot)| Player {
                identity,
                cell,
                target: robot.target,
            })
            .collect();
        Self {
            size: occupancy.size(),
            movement,
            taken: robots.iter().map(|robot| robot.cell).collect(),
            robots,
            barriers,
        }
    }

    pub fn content(&self, cell: Cell) -> Content {
        if !self.size.contains(cell) || self.barriers[self.size.index(cell)] {
            Content::Barrier
        } else if self.taken.contains(&cell) {
            Content::Robot
        } else {
            Content::Free
        }
    }

    /// As the movement system will: a refused step is a wait.
    pub fn take_step(&mut self, robot: usize, step: Step) {
        let from = self.robots[robot].cell;
        if self.movement.allows(step) && self.content(from + step) == Content::Free {
            self.taken.remove(&from);
            self.taken.insert(from + step);
            self.robots[robot].cell = from + step;
        }
    }
}

fn barriers(occupancy: &Occupancy) -> Arc<[bool]> {
    occupancy
        .size()
        .cells()
        .map(|cell| !occupancy.is_walkable(cell))
        .collect()
}

/// Not part of the state.
#[derive(Resource, Default)]
pub(crate) struct BarrierCache(Option<(TerrainStamp, Arc<[bool]>)>);

#[derive(SystemParam)]
pub(crate) struct Situation<'w, 's> {
    occupancy: Res<'w, Occupancy>,
    movement: Res<'w, Movement>,
    roster: Res<'w, Roster>,
    robots: Query<'w, 's, (&'static Identity, &'static Cell, &'static Robot)>,
}

impl Situation<'_, '_> {
    pub(super) fn board(&self, cache: &mut BarrierCache) -> Board {
        let stamp = self.occupancy.stamp();
        cache.0.take_if(|(known, _)| *known != stamp);
        let (_, barriers) = cache
            .0
            .get_or_insert_with(|| (stamp, barriers(&self.occupancy)));
        Board::new(
            &self.occupancy,
            barriers.clone(),
            *self.movement,
            self.robots.iter_many(self.roster.entities()),
        )
    }
}
