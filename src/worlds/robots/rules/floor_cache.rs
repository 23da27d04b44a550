//! Keeps the [`Floor`] for as long as the terrain stays as it is.

use super::floor::Floor;
use crate::sim::{Movement, Occupancy, TerrainStamp};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use std::sync::Arc;

/// The floor of the present terrain. Not part of the state.
#[derive(Resource, Default)]
pub(super) struct FloorCache(Option<(TerrainStamp, Arc<Floor>)>);

impl FloorCache {
    pub fn get(&mut self, occupancy: &Occupancy, movement: &Movement) -> Arc<Floor> {
        let floor = self.known_or_new(occupancy, movement);
        self.0 = Some((occupancy.stamp(), floor.clone()));
        floor
    }

    fn known_or_new(&self, occupancy: &Occupancy, movement: &Movement) -> Arc<Floor> {
        match &self.0 {
            Some((stamp, floor))
                if *stamp == occupancy.stamp() && floor.diagonal == movement.diagonal =>
            {
                floor.clone()
            }
            _ => Arc::new(Floor::new(
                occupancy.size(),
                |cell| occupancy.is_walkable(cell),
                movement.diagonal,
            )),
        }
    }
}

/// For systems that plan.
#[derive(SystemParam)]
pub(super) struct PresentFloor<'w> {
    cache: ResMut<'w, FloorCache>,
    occupancy: Res<'w, Occupancy>,
    movement: Res<'w, Movement>,
}

impl PresentFloor<'_> {
    pub fn get(&mut self) -> Arc<Floor> {
        self.cache.get(&self.occupancy, &self.movement)
    }
}

impl Floor {
    pub fn of(world: &World) -> Arc<Self> {
        world
            .resource::<FloorCache>()
            .known_or_new(world.resource(), world.resource())
    }
}
