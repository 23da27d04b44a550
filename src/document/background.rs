//! Work in the background, as entities. When one is done, its result goes out as a message.

use super::notice::Notice;
use super::{HandleRequests, RequestSystems};
use crate::files::Failure;
use crate::jobs::{Job, JobControl};
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use std::sync::Arc;
use std::time::Instant;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        HandleRequests,
        (
            stop_tasks.run_if(resource_exists::<ShuttingDown>),
            finish_tasks,
        )
            .chain()
            .in_set(RequestSystems::Tasks),
    );
}

/// The window is closing.
#[derive(Resource)]
pub(crate) struct ShuttingDown;

/// On any entity that the user is waiting for. The window shows it with a bar and Cancel.
#[derive(Component)]
pub(crate) struct Progress {
    pub label: Phrase,
    pub control: Arc<JobControl>,
    pub started: Instant,
}

impl Progress {
    pub fn of<T>(label: Phrase, job: &Job<T>) -> Self {
        Self {
            label,
            control: job.control.clone(),
            started: Instant::now(),
        }
    }
}

/// What a task's result is worth when the user cancels it or closes the window.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ResultWorth {
    /// Nothing, so nobody waits for it.
    Disposable,
    /// Closing keeps what is done so far.
    Partial,
    /// Closing waits for all of it.
    Essential,
}

type Delivery = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Component)]
pub(crate) struct BackgroundJob {
    job: Job<Result<Delivery, Failure>>,
    worth: ResultWorth,
}

impl BackgroundJob {
    /// The bundle to spawn. A failure becomes a [`Notice`].
    pub fn start<M, W>(label: Phrase, worth: ResultWorth, work: W) -> (Progress, Self)
    where
        M: Message,
        W: FnOnce(&JobControl) -> Result<M, Failure> + Send + 'static,
    {
        let job = Job::start(move |control| -> Result<Delivery, Failure> {
            let message = work(control)?;
            Ok(Box::new(move |world| _ = world.write_message(message)))
        });
        (Progress::of(label, &job), Self { job, worth })
    }
}

fn stop_tasks(tasks: Query<&BackgroundJob>) {
    for task in tasks
        .iter()
        .filter(|task| task.worth != ResultWorth::Essential && !task.job.control.is_cancelled())
    {
        task.job.control.stop_early();
    }
}

fn finish_tasks(
    mut tasks: Query<(Entity, &mut BackgroundJob)>,
    mut notices: MessageWriter<Notice>,
    mut commands: Commands,
) {
    for (entity, mut task) in &mut tasks {
        if task.worth == ResultWorth::Disposable && task.job.control.is_cancelled() {
            notices.write(Notice::cancelled());
        } else {
            let Some(result) = task.job.poll() else {
                continue;
            };
            match result
                .map_err(Text::from)
                .and_then(|result| result.map_err(Failure::words))
            {
                Ok(delivery) => commands.queue(delivery),
                Err(problem) => _ = notices.write(Notice::refusal(problem).lasting()),
            }
        }
        commands.entity(entity).despawn();
    }
}
