//! A seek in a world that takes long to restore builds a second one in the background, and swaps it in.

use super::playhead::{Goal, Playback};
use crate::document::background::Progress;
use crate::document::change_queue::ChangeQueue;
use crate::document::comparison::Comparison;
use crate::document::entity::Shown;
use crate::document::memory::HistoryBudget;
use crate::document::rebuild::{attended, retire};
use crate::document::{HandleRequests, RequestSystems};
use crate::jobs::{Job, JobControl, drop_in_background};
use crate::sim::{MemoryMeter, Simulation, Timeline, Version};
use crate::text::Phrase;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        HandleRequests,
        (finish, begin).chain().in_set(RequestSystems::React),
    );
}

#[derive(Component)]
struct FarSeek {
    /// The run, and that of a comparison.
    job: Job<(Simulation, Option<Simulation>)>,
    /// Of the simulation whose timeline it has taken. After an edit the result is of no use.
    version: Version,
}

fn sought(timeline: Timeline, tick: u64, meter: &MemoryMeter, control: &JobControl) -> Simulation {
    let mut simulation = Simulation::resume(timeline, tick, meter.clone());
    simulation.run_until_cancelled(tick, control);
    simulation
}

fn begin(
    shown: Single<
        (Entity, &Simulation, &Comparison, &Playback),
        (With<Shown>, Without<Progress>, Without<FarSeek>),
    >,
    budget: Res<HistoryBudget>,
    mut commands: Commands,
) {
    let (document, simulation, comparison, playback) = *shown;
    let Some(Goal::Seek(tick)) = playback.goal else {
        return;
    };
    // Outside bots are connected to the world that is there.
    let has_bots = !simulation.log().start.spec.external_bots.0.is_empty();
    if has_bots || !simulation.is_slow_to_seek(tick) {
        return;
    }
    let tick = tick.max(simulation.first_tick());
    let timeline = simulation.timeline().clone();
    let second = comparison
        .0
        .as_ref()
        .map(|second| second.timeline().clone());
    let meter = budget.meter.clone();
    let job = Job::start(move |control| {
        let seek = |timeline| sought(timeline, tick, &meter, control);
        (seek(timeline), second.map(seek))
    });
    let progress = Progress::of(Phrase("Going to that tick", "Zu diesem Takt gehen"), &job);
    let version = simulation.version();
    commands
        .entity(document)
        .insert((progress, FarSeek { job, version }));
}

fn finish(
    mut documents: Query<(
        Entity,
        &mut FarSeek,
        &mut Simulation,
        &mut Comparison,
        &mut Playback,
        &ChangeQueue,
    )>,
    mut commands: Commands,
) {
    for (document, mut seek, mut simulation, mut comparison, mut playback, changes) in
        &mut documents
    {
        if seek.job.control.is_cancelled() {
            playback.seek(simulation.clock().tick);
        } else {
            match seek.job.poll() {
                None => continue,
                Some(Ok((first, second)))
                    if seek.version == simulation.version() && changes.is_empty() =>
                {
                    retire(std::mem::replace(&mut *simulation, attended(first)));
                    std::mem::replace(&mut comparison.0, second)
                        .into_iter()
                        .for_each(retire);
                }
                Some(Ok(outdated)) => drop_in_background(outdated),
                Some(Err(_)) => playback.seek(simulation.clock().tick),
            }
        }
        commands.entity(document).remove::<FarSeek>();
        if changes.is_empty() {
            commands.entity(document).remove::<Progress>();
        }
    }
}
