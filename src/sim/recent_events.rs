//! The events of the latest ticks, for effects that outlast their tick. No rule reads them, and a
//! run without a viewer does not keep them.

use super::saved::Saved;
use bevy::prelude::*;
use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// No effect may last longer.
pub(crate) const REMEMBERED_TICKS: u64 = 16;
/// Of more events of one sort in a tick an even sample is kept, so effects thin out in a crowd.
const MAX_EVENTS_A_TICK: usize = 256;

/// By the tick that they happened in, oldest first. A beat that is not counted, such as one with a
/// mistake, goes by the tick that it would have been.
#[derive(Resource, Clone)]
pub(super) struct RecentEvents<E: Send + Sync + 'static>(VecDeque<(u64, Arc<[E]>)>);

impl<E: Send + Sync> Default for RecentEvents<E> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<E: Send + Sync> Hash for RecentEvents<E> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<E: Message + Clone> Saved for RecentEvents<E> {
    #[cfg(test)]
    const IS_STATE: bool = false;

    fn heap_bytes(&self) -> usize {
        let bytes = |(_, events): &(u64, Arc<[E]>)| size_of_val(&events[..]) + 40;
        self.0.iter().map(bytes).sum()
    }
}

pub(super) fn remember<E: Message + Clone>(world: &mut World, tick: u64) {
    let events = world
        .resource::<Messages<E>>()
        .iter_current_update_messages();
    if events.len() == 0 {
        return;
    }
    let stride = events.len().div_ceil(MAX_EVENTS_A_TICK);
    let sample = events.step_by(stride).cloned().collect();
    let recent = &mut world.resource_mut::<RecentEvents<E>>().0;
    recent.retain(|(then, _)| then + REMEMBERED_TICKS >= tick);
    recent.push_back((tick, sample));
}

pub(super) fn forget_from<E: Message>(world: &mut World, tick: u64) {
    let recent = &mut world.resource_mut::<RecentEvents<E>>().0;
    recent.retain(|(then, _)| *then < tick);
}

/// Each with its tick, oldest first. Some may be older than [`REMEMBERED_TICKS`].
pub(crate) fn recent_events<E: Message>(world: &World) -> impl Iterator<Item = (u64, &E)> {
    let recent = world.resource::<RecentEvents<E>>().0.iter();
    recent.flat_map(|(tick, events)| events.iter().map(|event| (*tick, event)))
}
