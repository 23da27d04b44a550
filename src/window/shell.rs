//! The window as the desktop sees it: size, icon, full screen and dropped files.

use crate::ui::Desk;
use crate::view::art::Sprite;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryMonitor, PrimaryWindow, WindowCreated, WindowMode, WindowResizeConstraints};
use bevy::winit::WINIT_WINDOWS;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (set_icon, fit_small_screen, open_dropped_files, follow_presentation_mode));
}

pub(super) fn window() -> Window {
    Window {
        title: "Gridarium".into(),
        name: Some("gridarium".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints { min_width: 320.0, min_height: 240.0, ..default() },
        ..default()
    }
}

fn fit_small_screen(
    monitors: Query<&Monitor, Added<PrimaryMonitor>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    /// Room for a title bar and the desktop's own bar.
    const DECORATION: f32 = 80.0;
    if monitors
        .iter()
        .any(|monitor| (monitor.physical_height as f32 / monitor.scale_factor as f32) < window.height() + DECORATION)
    {
        window.set_maximized(true);
    }
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut desk: ResMut<Desk>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            desk.open(path_buf);
        }
    }
}

fn follow_presentation_mode(desk: Res<Desk>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let mode = if desk.presenting {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if window.mode != mode {
        window.mode = mode;
    }
}

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    const SIDE: u32 = 128;
    for created in created.read() {
        let pixels =
            Sprite::AppIcon.render(SIDE).pixels.iter().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
        let icon = winit::window::Icon::from_rgba(pixels, SIDE, SIDE).ok();
        WINIT_WINDOWS
            .with_borrow(|windows| windows.get_window(created.window).map(|window| window.set_window_icon(icon)));
    }
}
