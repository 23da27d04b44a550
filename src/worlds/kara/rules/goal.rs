//! How the world has to look when a task is done, and the check of a finished run.

use super::labyrinth::Labyrinth;
use super::params::TASK;
use super::pieces::{KARA, LEAF, LONGEST_SIDE, MUSHROOM, TREE};
use super::shortfall::{Meadow, Shortfall};
use super::tasks::TaskKind;
use crate::sim::{Cell, Direction, Layout, Params, Saved, SetTask};
use crate::text::text;
use bevy::prelude::*;
use std::collections::BTreeSet;
use std::sync::Arc;

/// How the world has to look in the end, worked out from its start. The labyrinth has a check of
/// its own.
#[derive(Resource, Clone, Default, Hash)]
pub(super) struct Goal(Option<Arc<Wanted>>);

#[derive(Hash)]
struct Wanted {
    leaves: BTreeSet<Cell>,
    mushrooms: BTreeSet<Cell>,
    kara: Option<Cell>,
    /// Only an exercise asks for these.
    facing: Option<Direction>,
    trees: Option<BTreeSet<Cell>>,
}

impl Saved for Goal {}

/// An exercise's goal holds only for the start that it was set for.
pub(super) fn find_goal(world: &World, meadow: Meadow) -> Goal {
    let task = world
        .resource::<SetTask>()
        .0
        .as_ref()
        .filter(|task| !task.cases.is_empty());
    let Some(task) = task else {
        return Goal::of(world.resource::<Params>().choice(&TASK), &meadow);
    };
    let goal = task
        .case_of(&Layout::of(world))
        .and_then(|case| case.goal.as_ref());
    Goal(goal.map(|goal| Arc::new(Wanted::like(goal, task.may_change_world))))
}

pub(super) fn set_goal(In(found): In<Goal>, mut goal: ResMut<Goal>) {
    *goal = found;
}

impl Wanted {
    fn like(goal: &Layout, counts_trees: bool) -> Self {
        let cells = |kind| goal.all(kind).map(|piece| piece.cell).collect();
        let kara = goal.all(&KARA).next();
        Self {
            leaves: cells(&LEAF),
            mushrooms: cells(&MUSHROOM),
            kara: kara.map(|kara| kara.cell),
            facing: kara.map(|kara| kara.facing),
            trees: counts_trees.then(|| cells(&TREE)),
        }
    }
}

impl Goal {
    fn of(task: TaskKind, meadow: &Meadow) -> Self {
        let Some((start, facing)) = meadow.kara() else {
            return Self(None);
        };
        let occupancy = &*meadow.occupancy;
        let leaves = meadow.leaves();
        let has_tree = |cell: Cell, toward: Direction| {
            occupancy
                .destination(cell, toward.step())
                .is_some_and(|next| !occupancy.is_walkable(next))
        };
        let mut ahead = std::iter::successors(Some(start), |cell| {
            occupancy.destination(*cell, facing.step())
        })
        .take(LONGEST_SIDE as usize);
        let in_tunnel =
            |cell: &Cell| has_tree(*cell, facing.left()) && has_tree(*cell, facing.right());
        let mut wanted = Wanted {
            leaves: BTreeSet::new(),
            mushrooms: meadow.mushrooms(),
            kara: None,
            facing: None,
            trees: None,
        };
        match task {
            TaskKind::Labyrinth | TaskKind::Blank => return Self(None),
            TaskKind::Trees | TaskKind::Trail | TaskKind::Wall => {}
            TaskKind::Leaves => wanted.kara = ahead.find(|cell| has_tree(*cell, facing)),
            TaskKind::Tunnel => {
                wanted.kara = ahead
                    .skip_while(|cell| !in_tunnel(cell))
                    .find(|cell| !in_tunnel(cell));
                wanted.leaves = leaves;
            }
            TaskKind::Invert => {
                wanted.leaves = occupancy
                    .size()
                    .cells()
                    .filter(|cell| occupancy.is_walkable(*cell) && !leaves.contains(cell))
                    .collect()
            }
            TaskKind::Mushrooms => {
                wanted.mushrooms = leaves
                    .iter()
                    .map(|leaf| *leaf + Direction::East.step())
                    .collect();
                wanted.leaves = leaves;
            }
        }
        Self(Some(Arc::new(wanted)))
    }

    /// `None` if there is no such goal.
    pub fn faults(&self, meadow: &Meadow) -> Option<Vec<Shortfall>> {
        let wanted = self.0.as_ref()?;
        let leaves = meadow.leaves();
        let mushrooms = meadow.mushrooms();
        let elsewhere = wanted
            .kara
            .filter(|goal| meadow.kara().is_none_or(|(cell, _)| cell != *goal));
        let turned_away = meadow.kara().filter(|(_, facing)| {
            elsewhere.is_none() && wanted.facing.is_some_and(|goal| goal != *facing)
        });
        let spare_mushroom = mushrooms
            .difference(&wanted.mushrooms)
            .next()
            .filter(|_| wanted.mushrooms.is_subset(&mushrooms));
        let occupancy = &meadow.occupancy;
        let wrong_tree = wanted.trees.as_ref().and_then(|trees| {
            occupancy
                .size()
                .cells()
                .find(|cell| trees.contains(cell) == occupancy.is_walkable(*cell))
        });
        let faults = [
            leaves.difference(&wanted.leaves).next().map(|cell| {
                (
                    text!(
                        "A leaf is left on {cell}.",
                        "Auf {cell} liegt noch ein Kleeblatt."
                    ),
                    Some(*cell),
                )
            }),
            wanted.leaves.difference(&leaves).next().map(|cell| {
                (
                    text!(
                        "A leaf is missing on {cell}.",
                        "Auf {cell} fehlt ein Kleeblatt."
                    ),
                    Some(*cell),
                )
            }),
            wanted.mushrooms.difference(&mushrooms).next().map(|cell| {
                (
                    text!(
                        "A mushroom belongs on {cell}.",
                        "Auf {cell} gehört ein Pilz."
                    ),
                    Some(*cell),
                )
            }),
            elsewhere.map(|cell| {
                (
                    text!(
                        "Kara should stop on {cell}.",
                        "Kara soll auf {cell} stehen bleiben."
                    ),
                    Some(cell),
                )
            }),
            turned_away.map(|(cell, _)| {
                (
                    text!(
                        "Kara should face as in the goal.",
                        "Kara soll in dieselbe Richtung schauen wie im Ziel."
                    ),
                    Some(cell),
                )
            }),
            spare_mushroom.map(|cell| {
                (
                    text!(
                        "No mushroom belongs on {cell}.",
                        "Auf {cell} gehört kein Pilz."
                    ),
                    Some(*cell),
                )
            }),
            wrong_tree.map(|cell| {
                (
                    text!(
                        "The trees differ on {cell}.",
                        "Auf {cell} stimmen die Bäume nicht."
                    ),
                    Some(cell),
                )
            }),
        ];
        Some(faults.into_iter().flatten().collect())
    }
}

pub(crate) fn has_task(world: &World) -> bool {
    world.resource::<Goal>().0.is_some() || world.resource::<Labyrinth>().is_set()
}
