//! Finds a graphics driver that works, and remembers it.

use super::remembered::Remembered;
use super::watcher::Report;
use crate::files::stored::Stored;
use crate::text::{Text, text};
use crate::ui::settings::GraphicsInUse;
use crate::view::diorama::driver::Driver;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use std::time::Duration;
use wgpu::Backends;

/// A driver that has lasted this long has compiled the shaders and shown pictures.
pub(super) const PROBATION: (Duration, u32) = (Duration::from_secs(2), 10);

/// Takes the place of Bevy's `RenderPlugin`. The [`Driver`] is a resource only if one has opened.
pub(super) struct GraphicsPlugin {
    candidates: Vec<Driver>,
}

impl GraphicsPlugin {
    /// To be called before any other thread runs.
    pub fn new(remembered: Option<Driver>) -> Self {
        let failed = Report::read().drivers_tried;
        let allowed = Backends::from_env().unwrap_or(Backends::all());
        let candidates = Driver::candidates(remembered, &failed, allowed);
        if candidates.first().is_some_and(|driver| driver.software) {
            // SAFETY: there is no other thread yet. Mesa offers OpenGL in software only instead of the card's.
            unsafe { std::env::set_var("LIBGL_ALWAYS_SOFTWARE", "1") };
        }
        Self { candidates }
    }
}

impl Plugin for GraphicsPlugin {
    fn build(&self, app: &mut App) {
        let demanded = Backends::from_env();

        let mut render_creation = WgpuSettings {
            backends: None,
            ..default()
        }
        .into();
        for &driver in &self.candidates {
            Report::update(|report| report.drivers_tried.push(driver));
            if let Some(opened) = driver.open(app.world().get_resource()) {
                render_creation = opened;
                app.insert_resource(driver).insert_resource(GraphicsInUse {
                    name: driver.name(),
                    is_remembered: demanded.is_none(),
                });
                break;
            }
        }
        app.add_plugins(RenderPlugin {
            render_creation,
            // Or a picture that is drawn once and then kept would lack what was not ready.
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .add_systems(Update, keep_proven_driver);
    }
}

fn keep_proven_driver(
    time: Res<Time<Real>>,
    frames: Res<FrameCount>,
    driver: Res<Driver>,
    in_use: Res<GraphicsInUse>,
    mut is_proven: Local<bool>,
    mut remembered: ResMut<Remembered>,
    mut stored: ResMut<Stored<Remembered>>,
) {
    let passes_now = !*is_proven && time.elapsed() >= PROBATION.0 && frames.0 >= PROBATION.1;
    if passes_now {
        *is_proven = true;
        Report::update(|report| report.is_driver_proven = true);
    }
    if (passes_now && in_use.is_remembered) || (*is_proven && in_use.is_changed()) {
        remembered.driver = in_use.is_remembered.then_some(*driver);
        // The next start only takes longer if this fails.
        stored.store(&remembered).ok();
    }
}

pub(super) fn none_works() -> Text {
    let advice = match cfg!(target_os = "linux") {
        true => text!(
            "Install the one for your graphics card; on Debian: apt install mesa-vulkan-drivers libvulkan1.",
            "Installiere den deiner Grafikkarte; unter Debian: apt install mesa-vulkan-drivers libvulkan1."
        ),
        false => text!(
            "Have the one for your graphics card installed or updated.",
            "Lass den deiner Grafikkarte installieren oder aktualisieren."
        ),
    };
    text!(
        "no graphics driver was found that works.",
        "es wurde kein Grafiktreiber gefunden, der funktioniert."
    )
    .join(" ", advice)
}
