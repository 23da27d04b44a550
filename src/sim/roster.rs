//! Whose turn comes when.

use super::{Id, Identity};
use bevy::prelude::*;

/// The movers in the order of their turns: by tag, then by id.
#[derive(Resource, Default)]
pub(crate) struct Roster(Vec<((u32, Id), Entity)>);

impl Roster {
    pub fn entities(&self) -> impl DoubleEndedIterator<Item = Entity> + ExactSizeIterator {
        self.0.iter().map(|(_, entity)| *entity)
    }

    pub fn tagged(&self, tag: u32) -> impl ExactSizeIterator<Item = Entity> {
        let start = self.0.partition_point(|((other, _), _)| *other < tag);
        let end = self.0.partition_point(|((other, _), _)| *other <= tag);
        self.0[start..end].iter().map(|(_, entity)| *entity)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether the movers are stored in one run, turn by turn.
    pub(super) fn is_in_order<'a>(&self, stored: impl Iterator<Item = &'a [Entity]>) -> bool {
        let mut runs = stored.filter(|run| !run.is_empty());
        let is_same = |run: &[Entity]| run.iter().zip(&self.0).all(|(stored, (_, entity))| stored == entity);
        runs.next().is_none_or(is_same) && runs.next().is_none()
    }

    pub fn find(&self, identity: Identity) -> Option<Entity> {
        let at = self.0.binary_search_by_key(&(identity.tag, identity.id), |(key, _)| *key).ok()?;
        Some(self.0[at].1)
    }

    /// For `&mut World` code that changes the world while it goes through the movers.
    pub fn of(world: &World) -> Vec<Entity> {
        world.resource::<Self>().entities().collect()
    }

    pub(super) fn enrol(&mut self, identity: Identity, entity: Entity) {
        let turn = (identity.tag, identity.id);
        match self.0.last() {
            Some((last, _)) if *last > turn => {
                self.0.insert(self.0.partition_point(|(other, _)| *other < turn), (turn, entity))
            }
            _ => self.0.push((turn, entity)),
        }
    }

    /// Lets `enrol` take on many movers, and then merges them in at once.
    pub(super) fn in_bulk(world: &mut World, enrol: impl FnOnce(&mut World)) {
        let mut all = std::mem::take(&mut world.resource_mut::<Self>().0);
        enrol(world);
        let newcomers = std::mem::take(&mut world.resource_mut::<Self>().0);
        let mut end = all.len();
        all.extend(&newcomers);
        for (before, newcomer) in newcomers.into_iter().enumerate().rev() {
            let at = all[..end].partition_point(|(turn, _)| *turn < newcomer.0);
            all.copy_within(at..end, at + before + 1);
            (all[at + before], end) = (newcomer, at);
        }
        world.resource_mut::<Self>().0 = all;
    }

    pub(super) fn strike_off(&mut self, mut turns: Vec<(u32, Id)>) {
        if turns.is_empty() {
            return;
        }
        turns.sort_unstable();
        let mut leaving = turns.into_iter().peekable();
        self.0.retain(|(turn, _)| leaving.next_if_eq(turn).is_none());
    }
}
