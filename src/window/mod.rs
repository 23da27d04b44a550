//! Puts the app together, and opens its window.

mod alert;
mod blending;
mod crash;
mod detail;
mod diorama;
mod frame;
mod graphics;
mod input;
#[cfg(target_os = "macos")]
mod mac_quit;
pub mod preflight;
mod remembered;
pub mod remote;
mod shell;
pub mod sleep;
mod system_theme;
#[cfg(test)]
mod tests;
mod watcher;

use crate::document::opening::open_first_document;
use crate::document::scene::Scene;
use crate::files::Failure;
use crate::files::stored::Stored;
use crate::jobs::start_task_pools;
use crate::text::Text;
use crate::ui::home::Home;
use crate::ui::screen::Screen;
use crate::view::diorama::driver::Driver;
use crate::{document, files, lessons, playback, ui, worlds};
use crate::{film, programming, study};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy_egui::EguiPlugin;
use graphics::GraphicsPlugin;
use remembered::Remembered;
use remote::Remote;
use std::path::Path;

pub(crate) use alert::alert;
pub(crate) use crash::open_under_watch;

/// Runs until the window is closed. `scene` is what `source` holds, perhaps with other settings.
pub(crate) fn open(scene: Scene, source: &Path, screen: Screen) -> Result<(), Failure> {
    let home = Home::of_user();
    crash::guarded(
        &home,
        || Ok(app(scene, source, screen, home.clone())?.run()),
    )
}

/// For measuring, so a fault ends it. `prepare` comes just before the first frame.
pub(crate) fn run(
    scene: Scene,
    source: &Path,
    screen: Screen,
    home: Home,
    prepare: impl FnOnce(Remote),
) -> Result<(), Failure> {
    let mut app = app(scene, source, screen, home)?;
    prepare(app.world().resource::<Remote>().clone());
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Failure::Surroundings(graphics::none_works())),
    }
}

fn app(scene: Scene, source: &Path, screen: Screen, home: Home) -> Result<App, Failure> {
    let mut app = match engine(&home) {
        Ok(app) => app,
        Err(failure) => {
            // Bad input is the more useful thing to hear of.
            scene
                .build()
                .map_err(|problem| files::about(source, problem))?;
            return Err(failure);
        }
    };
    app.add_plugins(EguiPlugin {
        bindless_mode_array_size: None,
    })
    .add_plugins((
        remote::plugin,
        blending::plugin,
        diorama::plugin,
        frame::plugin,
        input::plugin,
        remembered::plugin,
        shell::plugin,
        sleep::plugin,
        system_theme::plugin,
    ));
    #[cfg(target_os = "macos")]
    app.add_plugins(mac_quit::plugin);
    add_product(&mut app, scene, source, screen, home)?;
    Ok(app)
}

/// Bevy, with a display and a graphics driver.
fn engine(home: &Home) -> Result<App, Failure> {
    preflight::check()?;
    let remembered = Stored::<Remembered>::read_or_default(&home.window);
    let graphics = GraphicsPlugin::new(remembered.driver);
    start_task_pools();
    // Under OpenGL, wgpu complains in each frame of shadow maps for lamps, which nothing reads.
    let log = LogPlugin {
        level: Level::WARN,
        filter: "wgpu=error,wgpu_hal::gles=off,naga=error,bevy_render=error,bevy_pbr=error,winit=error,sctk_adwaita=off".into(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(remembered.place(shell::window())),
            // `ui/quitting.rs` decides, since something may not be written yet.
            close_when_requested: false,
            ..default()
        })
        .set(log)
        .disable::<RenderPlugin>()
        .add_after::<RenderPlugin>(graphics)
        // `diorama.rs` adds it, unless the driver has failed on it.
        .disable::<bevy::pbr::PbrPlugin>()
        // Bevy's own handler would not wake a sleeping window.
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let mut app = App::new();
    app.add_plugins(plugins).insert_resource(home.clone());
    if !app.world().contains_resource::<Driver>() {
        let failure = preflight::without_window(graphics::none_works());
        return Err(Failure::Surroundings(
            failure.words().join("\n\n", crash::whereabouts(home)),
        ));
    }
    Ok(app)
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
        programming::plugin,
        study::plugin,
        film::plugin,
        lessons::plugin,
        worlds::plugin,
    ));
    open_first_document(app.world_mut(), scene, source)
}
