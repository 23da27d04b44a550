//! Whose turn comes when.

use super::piece::{Id, Identity};
use bevy::prelude::*;

/// The movers in the order of their turns: by tag, then by id.
#[derive(Resource, Default)]
pub(crate) struct Roster {
    turns: Vec<(u32, Id)>,
    /// One for each turn.
    entities: Vec<Entity>,
}

impl Roster {
    pub fn entities(&self) -> impl DoubleEndedIterator<Item = Entity> + ExactSizeIterator {
        self.entities.iter().copied()
    }

    pub fn tagged(&self, tag: u32) -> impl ExactSizeIterator<Item = Entity> {
        let start = self.turns.partition_point(|(other, _)| *other < tag);
        let end = self.turns.partition_point(|(other, _)| *other <= tag);
        self.entities[start..end].iter().copied()
    }

    pub fn count(&self) -> usize {
        self.turns.len()
    }

    /// Whether the movers are stored in one run, turn by turn.
    pub(super) fn is_in_order<'a>(&self, stored: impl Iterator<Item = &'a [Entity]>) -> bool {
        stored
            .filter(|run| !run.is_empty())
            .all(|run| run == self.entities)
    }

    pub fn find(&self, identity: Identity) -> Option<Entity> {
        Some(
            self.entities[self
                .turns
                .binary_search(&(identity.tag, identity.id))
                .ok()?],
        )
    }

    /// For `&mut World` code that changes the world while it goes through the movers.
    pub fn of(world: &World) -> Vec<Entity> {
        world.resource::<Self>().entities.clone()
    }

    pub(super) fn enrol(&mut self, identity: Identity, entity: Entity) {
        let turn = (identity.tag, identity.id);
        let is_last = self.turns.last().is_none_or(|last| *last < turn);
        let at = if is_last {
            self.count()
        } else {
            self.turns.partition_point(|other| *other < turn)
        };
        self.turns.insert(at, turn);
        self.entities.insert(at, entity);
    }

    /// Lets `enrol` take on many movers, and then merges them in at once.
    pub(super) fn in_bulk(world: &mut World, enrol: impl FnOnce(&mut World)) {
        let Self {
            mut turns,
            mut entities,
        } = std::mem::take(&mut *world.resource_mut::<Self>());
        enrol(world);
        let newcomers = world.resource_mut::<Self>().into_inner();
        let mut end = turns.len();
        turns.extend(&newcomers.turns);
        entities.extend(&newcomers.entities);
        for (before, (turn, entity)) in newcomers
            .turns
            .iter()
            .zip(&newcomers.entities)
            .enumerate()
            .rev()
        {
            let at = turns[..end].partition_point(|other| other < turn);
            turns.copy_within(at..end, at + before + 1);
            entities.copy_within(at..end, at + before + 1);
            turns[at + before] = *turn;
            entities[at + before] = *entity;
            end = at;
        }
        *newcomers = Self { turns, entities };
    }

    pub(super) fn strike_off(&mut self, mut turns: Vec<(u32, Id)>) {
        if turns.is_empty() {
            return;
        }
        turns.sort_unstable();
        let mut leaving = turns.into_iter().peekable();
        let mut kept = 0;
        for at in 0..self.count() {
            self.turns[kept] = self.turns[at];
            self.entities[kept] = self.entities[at];
            kept += usize::from(leaving.next_if_eq(&self.turns[at]).is_none());
        }
        self.turns.truncate(kept);
        self.entities.truncate(kept);
    }
}
