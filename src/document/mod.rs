//! The user's work. Each open document is an entity with its own [`Simulation`], undo stack, file
//! and backup.
//!
//! Everything that is done to a document comes as a message, and is carried out in
//! [`HandleRequests`].

pub mod background;
pub mod backup;
pub mod backup_folder;
pub mod catalog;
pub mod change;
pub mod change_queue;
pub mod comparison;
pub mod cue;
pub mod entity;
pub mod formats;
pub mod former_run;
pub mod late_files;
pub mod memory;
pub mod notice;
pub mod opening;
pub mod parameter_map;
pub mod presentation;
pub mod program;
pub mod rebuild;
pub mod recue;
pub mod refit;
pub mod requests;
mod retime;
pub mod saving;
pub mod scene;
pub mod scene_watch;
pub mod sequel;
pub mod tabs;
#[cfg(test)]
pub mod tests;
pub mod told;
pub mod typed_code;
pub mod undo;
pub mod viewing;
pub mod work;

use background::{BackgroundJob, ShuttingDown};
use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use entity::Document;
use notice::Notice;
use std::time::Duration;

pub(crate) fn plugin(app: &mut App) {
    app.world_mut()
        .resource_mut::<MainScheduleOrder>()
        .insert_after(First, HandleRequests);
    app.edit_schedule(HandleRequests, |schedule| {
        _ = schedule.set_executor(SingleThreadedExecutor::new())
    });
    app.configure_sets(
        HandleRequests,
        (
            RequestSystems::Commands,
            RequestSystems::Tasks,
            RequestSystems::Change,
            RequestSystems::Follow,
            RequestSystems::Save,
            RequestSystems::Switch,
            RequestSystems::React,
        )
            .chain(),
    );
    app.add_message::<Notice>().add_plugins((
        background::plugin,
        change::plugin,
        former_run::plugin,
        program::plugin,
        scene_watch::plugin,
        saving::plugin,
        backup::plugin,
        opening::plugin,
        tabs::plugin,
        memory::plugin,
        late_files::plugin,
    ));
}

/// Runs at the start of a frame, so that no tick comes between a click and its effect.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HandleRequests;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RequestSystems {
    /// Buttons and keys become requests.
    Commands,
    /// Work in the background reports its results.
    Tasks,
    /// Edits, rebuilds and undo.
    Change,
    /// Playback follows those changes, and takes its own requests.
    Follow,
    /// Files and backups are written.
    Save,
    /// Documents are opened, shown and closed.
    Switch,
    /// The window follows.
    React,
}

/// Lets every document finish its saves and its backup, and ends the work in the background.
///
/// Exclusive, because the app gets no further frame after this one.
pub(crate) fn shut_down(world: &mut World) {
    world.insert_resource(ShuttingDown);
    let mut unfinished = world.query_filtered::<(), Or<(With<Document>, With<BackgroundJob>)>>();
    while unfinished.iter(world).next().is_some() {
        world.run_schedule(HandleRequests);
        std::thread::sleep(Duration::from_millis(2));
    }
    world.resource_mut::<late_files::LateWriter>().finish();
}
