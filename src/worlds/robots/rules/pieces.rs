//! The kinds of entity: barriers, targets and robots.

use super::floor::Obstacle;
use super::robot_memory::Dodge;
use super::robot_memory::Headway;
use super::robot_memory::Route;
use crate::sim::{Cell, Handling, Kind, Role, Saved, spawn_with};
use crate::text::Phrase;
use bevy::prelude::*;

/// A rectangle of cells.
#[derive(Component, Default)]
pub(crate) struct Barrier;

pub(crate) static BARRIER: Kind = Kind {
    name: "barrier",
    label: Phrase("Barrier", "Hindernis"),
    role: Role::Terrain,
    handling: Handling::Paint,
    spawn: spawn_with::<Barrier>,
};

/// It belongs to the robot with the same tag.
#[derive(Component, Default)]
pub(crate) struct Target;

pub(crate) static TARGET: Kind = Kind {
    name: "target",
    label: Phrase("Target", "Ziel"),
    role: Role::Ground,
    handling: Handling::Drag,
    spawn: spawn_with::<Target>,
};

pub(crate) static ROBOT: Kind = Kind {
    name: "robot",
    label: Phrase("Robot", "Roboter"),
    role: Role::Mover,
    handling: Handling::PaintAndDrag,
    spawn: spawn_with::<(Robot, Journey, Dodge, Route)>,
};

#[derive(Component, Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Robot {
    /// Where the target entity with this robot's tag lies.
    pub target: Cell,
    /// The tick of its latest move.
    pub moved_at: u64,
}

impl Saved for Robot {}

/// What is seldom read. It is apart from [`Robot`], which every tick goes through twice.
#[derive(Component, Clone, Copy, Debug, Default, Hash)]
pub(super) struct Journey {
    /// Where it started from, for the lower bound; `None` until it has been given its target.
    pub origin: Option<Cell>,
    /// The tick at which it got its target.
    pub sent_at: u64,
    /// What a planner has found to keep it from its target for good.
    pub obstacle: Option<Obstacle>,
    pub headway: Headway,
}

impl Saved for Journey {}
