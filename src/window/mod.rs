//! Puts the app together, and opens its window.

mod blending;
mod frame;
mod input;
pub mod preflight;
pub mod remote;
mod shell;
pub mod sleep;
#[cfg(test)]
mod tests;

use crate::document::opening::open_first_document;
use crate::document::scene::Scene;
use crate::files::Failure;
use crate::jobs::start_task_pools;
use crate::text::{Text, text};
use crate::ui::screen::Screen;
use crate::ui::settings::Home;
use crate::{document, files, playback, ui, worlds};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy_egui::EguiPlugin;
use remote::Remote;
use std::path::Path;

/// Runs until the window is closed. `scene` is what `source` holds, perhaps with other settings.
pub(crate) fn open(scene: Scene, source: &Path, screen: Screen) -> Result<(), Failure> {
    run(scene, source, screen, Home::of_user(), |_| {})
}

/// `prepare` comes just before the first frame.
pub(crate) fn run(
    scene: Scene,
    source: &Path,
    screen: Screen,
    home: Home,
    prepare: impl FnOnce(Remote),
) -> Result<(), Failure> {
    if let Err(failure) = preflight::check() {
        // Bad input is the more useful thing to hear of.
        scene
            .build()
            .map_err(|problem| files::about(source, problem))?;
        return Err(failure);
    }
    start_task_pools();
    let mut app = App::new();
    app.add_plugins(engine())
        .add_plugins(EguiPlugin {
            bindless_mode_array_size: None,
        })
        .add_plugins((
            remote::plugin,
            blending::plugin,
            frame::plugin,
            input::plugin,
            shell::plugin,
            sleep::plugin,
        ));
    add_product(&mut app, scene, source, screen, home)?;
    prepare(app.world().resource::<Remote>().clone());
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Failure::Surroundings(text!(
            "the window ended on a fault of the graphics system",
            "das Fenster endete mit einem Fehler des Grafiksystems"
        ))),
    }
}

fn engine() -> impl PluginGroup {
    let log = LogPlugin {
        level: Level::WARN,
        filter: "wgpu=error,naga=error,bevy_render=error,winit=error".into(),
        ..default()
    };
    let graphics = WgpuSettings {
        backends: Some(preflight::backends()),
        ..default()
    };
    DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(shell::window()),
            ..default()
        })
        .set(RenderPlugin {
            render_creation: graphics.into(),
            ..default()
        })
        .set(log)
        // Bevy's own handler would not wake a sleeping window.
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
}

/// All that needs no display, with the first document.
fn add_product(
    app: &mut App,
    scene: Scene,
    source: &Path,
    screen: Screen,
    home: Home,
) -> Result<(), Text> {
    app.insert_resource(home).insert_state(screen).add_plugins((
        document::plugin,
        playback::plugin,
        ui::plugin,
        worlds::plugin,
    ));
    open_first_document(app.world_mut(), scene, source)
}
