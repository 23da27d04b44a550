//! What belongs to this computer rather than to its user: the graphics driver, and the window's
//! size and place.

use super::Home;
use super::Text;
use crate::files::stored::Storable;
use crate::ui::stored::StoredAppExt;
use crate::view::diorama::driver::Driver;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryWindow, WindowMode};
use bevy::winit::WINIT_WINDOWS;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    let file = app.world().resource::<Home>().window.clone();
    app.add_stored::<Remembered>(file)
        .add_systems(Update, (keep_on_screen, note_placement).chain());
}

/// Room for a title bar and the desktop's own bar, in points.
const DECORATION: f32 = 80.0;
const SIDES: std::ops::RangeInclusive<u32> = 240..=8192;

#[derive(Resource, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Remembered {
    /// In points, while it is not maximised.
    size: [u32; 2],
    /// In pixels. Wayland does not tell it.
    position: Option<[i32; 2]>,
    maximized: bool,
    pub driver: Option<Driver>,
}

impl Default for Remembered {
    fn default() -> Self {
        Self {
            size: [1280, 720],
            position: None,
            maximized: false,
            driver: None,
        }
    }
}

impl Storable for Remembered {
    const WAITS_FOR_EXIT: bool = true;

    fn checked(self, _: &serde_json::Value) -> Result<Self, Text> {
        match self.size.iter().all(|side| SIDES.contains(side)) {
            true => Ok(self),
            false => Ok(Self::default()),
        }
    }
}

impl Remembered {
    pub fn place(&self, mut window: Window) -> Window {
        window.resolution = self.size.into();
        window.position = self.position.map_or(WindowPosition::Automatic, |corner| {
            WindowPosition::At(corner.into())
        });
        if self.maximized {
            window.set_maximized(true);
        }
        window
    }
}

/// The projector of last time may be gone, and a laptop's screen may be lower than the window.
fn keep_on_screen(
    monitors: Query<&Monitor>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut is_done: Local<bool>,
) {
    if monitors.is_empty() || std::mem::replace(&mut *is_done, true) {
        return;
    }
    let area = |monitor: &Monitor| {
        IRect::from_corners(
            monitor.physical_position,
            monitor.physical_position + monitor.physical_size().as_ivec2(),
        )
    };
    if let WindowPosition::At(corner) = window.position
        && !monitors
            .iter()
            .any(|monitor| area(monitor).contains(corner.saturating_add(IVec2::new(100, 20))))
    {
        window.position = WindowPosition::Centered(MonitorSelection::Primary);
    }
    let is_too_low = |monitor: &Monitor| {
        (monitor.physical_height as f32 / monitor.scale_factor as f32)
            < window.height() + DECORATION
    };
    if monitors.iter().all(is_too_low) {
        window.set_maximized(true);
    }
}

fn note_placement(
    window: Single<(Entity, &Window), (With<PrimaryWindow>, Changed<Window>)>,
    mut remembered: ResMut<Remembered>,
    _main_thread: NonSendMarker,
) {
    let (entity, window) = *window;
    let state = WINIT_WINDOWS.with_borrow(|windows| {
        windows.get_window(entity).map(|window| {
            (
                window.is_maximized(),
                window.is_minimized(),
                window.outer_position(),
            )
        })
    });
    let Some((maximized, None | Some(false), corner)) =
        state.filter(|_| window.mode == WindowMode::Windowed)
    else {
        return;
    };
    remembered.maximized = maximized;
    if !maximized {
        remembered.size = window
            .size()
            .round()
            .as_uvec2()
            .to_array()
            .map(|side| side.clamp(*SIDES.start(), *SIDES.end()));
        remembered.position = corner.ok().map(Into::into);
    }
}
