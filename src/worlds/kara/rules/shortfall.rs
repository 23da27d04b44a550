//! The meadow as a judge sees it, and the ways in which it can fall short of a goal.

use super::pieces::Kara;
use super::pieces::Leaf;
use super::pieces::Mushroom;
use crate::sim::Cell;
use crate::sim::Direction;
use crate::sim::Occupancy;
use crate::sim::Pose;
use crate::text::Text;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use std::collections::BTreeSet;

/// What is wrong at the end, and the cell to mark for it.
pub(super) type Shortfall = (Text, Option<Cell>);

/// What a task looks at.
#[derive(SystemParam)]
pub(super) struct Meadow<'w, 's> {
    pub occupancy: Res<'w, Occupancy>,
    kara: Query<'w, 's, (&'static Cell, &'static Pose), With<Kara>>,
    leaves: Query<'w, 's, &'static Cell, With<Leaf>>,
    mushrooms: Query<'w, 's, &'static Cell, With<Mushroom>>,
}

impl Meadow<'_, '_> {
    pub fn kara(&self) -> Option<(Cell, Direction)> {
        self.kara
            .iter()
            .next()
            .map(|(cell, pose)| (*cell, pose.facing))
    }

    pub fn leaves(&self) -> BTreeSet<Cell> {
        self.leaves.iter().copied().collect()
    }

    pub fn mushrooms(&self) -> BTreeSet<Cell> {
        self.mushrooms.iter().copied().collect()
    }
}
