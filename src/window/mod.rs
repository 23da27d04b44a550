//! The Bevy app round the panels.

mod blending;
mod frame;
mod input;
mod preflight;
mod remote;
mod shell;
mod sleep;

pub(crate) use {preflight::check, remote::Remote, sleep::Restless};

use crate::files::Failure;
use crate::scene::Run;
use crate::text::{Language, text};
use crate::ui::{Desk, settings::Home};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy_egui::EguiPlugin;
use std::path::Path;

/// Runs until the window is closed. Without a `source` it opens on the gallery.
pub(crate) fn open(document: Run, source: Option<&Path>, program: Option<&Path>) -> Result<(), Failure> {
    run(document, Home::of_user(), |desk, _| {
        desk.in_gallery = source.is_none();
        source.into_iter().filter(|source| source.is_file()).for_each(|file| desk.settings.remember(file));
        let is_program = |file: &&Path| crate::files::extension(file) == "java";
        program.or(source).filter(is_program).into_iter().for_each(|file| desk.watch_program(file.into()));
    })
}

/// `prepare` comes just before the first frame.
pub(crate) fn run(document: Run, home: Home, prepare: impl FnOnce(&mut Desk, Remote)) -> Result<(), Failure> {
    check()?;
    let mut app = App::new();
    let log = LogPlugin {
        level: Level::WARN,
        filter: "wgpu=error,naga=error,bevy_render=error,winit=error".into(),
        ..default()
    };
    let engine = DefaultPlugins.set(WindowPlugin { primary_window: Some(shell::window()), ..default() }).set(log);
    // Bevy's own handler would not wake a sleeping window.
    app.add_plugins(engine.disable::<bevy::app::TerminalCtrlCHandlerPlugin>())
        .add_plugins(EguiPlugin { bindless_mode_array_size: None })
        .add_plugins((remote::plugin, blending::plugin, frame::plugin, input::plugin, shell::plugin, sleep::plugin));
    // After the plugins: each resource takes memory for every entity that was spawned before it.
    let mut desk = Desk::new(app.world_mut(), document, home, Language::of_system())?;
    prepare(&mut desk, app.world().resource::<Remote>().clone());
    match app.insert_resource(desk).run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Failure::Surroundings(text!(
            "the window ended on a fault of the graphics system",
            "das Fenster endete mit einem Fehler des Grafiksystems"
        ))),
    }
}
