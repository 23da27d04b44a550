//! A brain's work for the coming tick, done off the main thread when it is heavy.

use super::schedules::Interrupt;
use super::tick::TickGate;
use crate::jobs::{Deadline, Job, JobControl};
use bevy::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Workload {
    /// Done sooner than it could be handed to another thread.
    Light,
    Heavy,
    /// It waits for pipes or sockets.
    Blocking,
}

/// Not part of the state: an edit cancels it, and planning again gives the same result.
#[derive(Resource, Default)]
pub(crate) enum PlanTask<T: Send + Sync + 'static> {
    #[default]
    None,
    Pending {
        job: Job<T>,
        is_computing: bool,
    },
    Ready(T),
}

impl<T: Send + Sync + 'static> PlanTask<T> {
    pub fn plugin(app: &mut App) {
        app.insert_resource(Self::None)
            .add_systems(Interrupt, |mut task: ResMut<Self>| *task = Self::None);
    }

    /// Begins the work that `prepare` returns unless it is under way, and holds the gate until its
    /// result is there.
    pub fn pursue<W>(&mut self, gate: &mut TickGate, prepare: impl FnOnce() -> (Workload, W))
    where
        W: FnOnce(&JobControl) -> T + Send + 'static,
    {
        if matches!(self, Self::None) {
            let (workload, work) = prepare();
            *self = match (workload, gate.deadline) {
                (Workload::Light, _) | (_, Deadline::Never) => {
                    Self::Ready(work(&JobControl::default()))
                }
                (Workload::Heavy, _) => Self::Pending {
                    job: Job::start(work),
                    is_computing: true,
                },
                (Workload::Blocking, _) => Self::Pending {
                    job: Job::start_blocking(work),
                    is_computing: false,
                },
            };
        }
        let Self::Pending { job, is_computing } = self else {
            return;
        };
        match job.wait(gate.deadline) {
            // Without a plan nobody moves, which ends the run.
            Some(result) => *self = result.map_or(Self::None, Self::Ready),
            None => {
                gate.is_held = true;
                gate.planning = is_computing.then(|| job.control.clone());
            }
        }
    }

    /// The result, if it is there.
    pub fn take(&mut self) -> Option<T> {
        match std::mem::replace(self, Self::None) {
            Self::Ready(result) => return Some(result),
            other => *self = other,
        }
        None
    }
}
