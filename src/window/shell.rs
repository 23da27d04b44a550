//! The window as the desktop sees it: title, size, icon, full screen and dropped files.

use crate::document::entity::ProgramFile;
use crate::document::entity::{Document, Shown};
use crate::document::requests::OpenRequest;
use crate::document::typed_code::TypedCode;
use crate::document::work::Work;
use crate::ui::activity::Activity;
use crate::ui::file_picker::{FilePicked, Purpose};
use crate::ui::screen::Screen;
use crate::view::Style;
use crate::view::art::Sprite;
use crate::{files, sound};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{
    Monitor, PrimaryMonitor, PrimaryWindow, WindowCreated, WindowMode, WindowResizeConstraints,
};
use bevy::winit::WINIT_WINDOWS;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (set_icon, fit_small_screen, open_dropped_files, show_title),
    )
    .add_systems(
        OnEnter(Screen::Presenting),
        set_mode(WindowMode::BorderlessFullscreen(MonitorSelection::Current)),
    )
    .add_systems(OnExit(Screen::Presenting), set_mode(WindowMode::Windowed));
}

pub(super) fn window() -> Window {
    Window {
        title: "Gridarium".into(),
        name: Some("gridarium".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 240.0,
            ..default()
        },
        ..default()
    }
}

fn fit_small_screen(
    monitors: Query<&Monitor, Added<PrimaryMonitor>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    /// Room for a title bar and the desktop's own bar.
    const DECORATION: f32 = 80.0;
    if monitors.iter().any(|monitor| {
        (monitor.physical_height as f32 / monitor.scale_factor as f32)
            < window.height() + DECORATION
    }) {
        window.set_maximized(true);
    }
}

fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut openings: MessageWriter<OpenRequest>,
    mut picked: MessageWriter<FilePicked>,
    mut activity: ResMut<Activity>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            let path = path_buf.clone();
            if sound::EXTENSIONS.contains(&files::extension(&path).as_str()) {
                picked.write(FilePicked {
                    purpose: Purpose::Sound,
                    path,
                });
            } else {
                openings.write(OpenRequest::Source(path));
            }
            activity.is_busy = true;
        }
    }
}

fn set_mode(mode: WindowMode) -> impl Fn(Single<&mut Window, With<PrimaryWindow>>) {
    move |mut window| window.mode = mode
}

fn show_title(
    shown: Single<(&Document, &ProgramFile, &Work, &TypedCode), With<Shown>>,
    screen: Res<State<Screen>>,
    style: Res<Style>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let (document, program, work, typed) = *shown;
    let has_file = document.file.is_some() || program.file.is_some();
    let name = document.name.get(style.language);
    let title = if *screen == Screen::Gallery {
        "Gridarium".into()
    } else if typed.text().is_some() || work.needs_backup() || (has_file && !work.is_saved()) {
        format!(
            "{name} ({}) – Gridarium",
            style.language.pick("unsaved", "nicht gespeichert")
        )
    } else if has_file {
        format!(
            "{name} ({}) – Gridarium",
            style.language.pick("saved", "gespeichert")
        )
    } else {
        format!("{name} – Gridarium")
    };
    if window.title != title {
        window.title = title;
    }
}

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    const SIDE: u32 = 128;
    for created in created.read() {
        let pixels = Sprite::APP_ICON
            .render(SIDE)
            .pixels
            .iter()
            .flat_map(|pixel| pixel.to_srgba_unmultiplied())
            .collect();
        let icon = winit::window::Icon::from_rgba(pixels, SIDE, SIDE).ok();
        WINIT_WINDOWS.with_borrow(|windows| {
            windows
                .get_window(created.window)
                .map(|window| window.set_window_icon(icon))
        });
    }
}
