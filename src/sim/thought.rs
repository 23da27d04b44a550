//! A brain's work for the coming tick, done off the main thread when it is heavy.

use super::{Control, Job, Patience};
use bevy::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// Done sooner than a thread could be started.
    Slight,
    Heavy,
}

/// Not part of the state: removing it cancels the work, and thinking again gives the same result.
#[derive(Resource)]
pub(crate) enum Thought<T: Send + Sync + 'static> {
    None,
    Pending(Job<T>),
    Ready(T),
}

/// The progress of the latest heavy thought, for the window.
#[derive(Resource)]
pub(crate) struct Pondering(pub Arc<Control>);

impl<T: Send + Sync + 'static> Thought<T> {
    /// Begins the work that `prepare` returns unless it is under way, and says whether its result is there.
    pub fn pursue<W>(world: &mut World, patience: Patience, prepare: impl FnOnce(&mut World) -> (Effort, W)) -> bool
    where
        W: FnOnce(&Control) -> T + Send + 'static,
    {
        if matches!(world.get_resource::<Self>(), None | Some(Self::None)) {
            let (effort, work) = prepare(world);
            let thought = if effort == Effort::Slight || matches!(patience, Patience::Endless) {
                Self::Ready(work(&Control::default()))
            } else {
                let job = Job::start(work);
                world.insert_resource(Pondering(job.control.clone()));
                Self::Pending(job)
            };
            world.insert_resource(thought);
        }
        let thought = world.resource_mut::<Self>().into_inner();
        if let Self::Pending(job) = thought {
            match job.wait(patience) {
                None => return false,
                // Without advice nobody moves, which ends the run.
                Some(result) => *thought = result.map_or(Self::None, Self::Ready),
            }
        }
        true
    }

    pub fn take(&mut self) -> Option<T> {
        match std::mem::replace(self, Self::None) {
            Self::Ready(result) => Some(result),
            _ => None,
        }
    }
}
