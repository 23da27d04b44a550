//! A brain's work for the coming tick, done off the main thread when it is heavy.

use super::{Deadline, Job, JobControl};
use bevy::prelude::*;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Workload {
    /// Done sooner than a thread could be started.
    Light,
    Heavy,
}

/// Not part of the state: removing it cancels the work, and thinking again gives the same result.
#[derive(Resource)]
pub(crate) enum PlanTask<T: Send + Sync + 'static> {
    None,
    Pending(Job<T>),
    Ready(T),
}

/// The progress of the latest heavy thought, for the window.
#[derive(Resource)]
pub(crate) struct PlanProgress(pub Arc<JobControl>);

impl<T: Send + Sync + 'static> PlanTask<T> {
    /// Begins the work that `prepare` returns unless it is under way, and says whether its result is there.
    pub fn pursue<W>(world: &mut World, deadline: Deadline, prepare: impl FnOnce(&mut World) -> (Workload, W)) -> bool
    where
        W: FnOnce(&JobControl) -> T + Send + 'static,
    {
        if matches!(world.get_resource::<Self>(), None | Some(Self::None)) {
            let (effort, work) = prepare(world);
            let task = if effort == Workload::Light || matches!(deadline, Deadline::Never) {
                Self::Ready(work(&JobControl::default()))
            } else {
                let job = Job::start(work);
                world.insert_resource(PlanProgress(job.control.clone()));
                Self::Pending(job)
            };
            world.insert_resource(task);
        }
        let task = world.resource_mut::<Self>().into_inner();
        if let Self::Pending(job) = task {
            match job.wait(deadline) {
                None => return false,
                // Without advice nobody moves, which ends the run.
                Some(result) => *task = result.map_or(Self::None, Self::Ready),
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
