//! The window as the desktop sees it: title, icon, full screen and dropped files.

use crate::document::entity::ProgramFile;
use crate::document::entity::{Document, Shown};
use crate::document::typed_code::TypedCode;
use crate::document::work::Work;
use crate::text::Phrase;
use crate::ui::activity::Activity;
use crate::ui::dropped_files::FileDropped;
use crate::ui::gallery::page::ShownPage;
use crate::ui::quitting::Quitting;
use crate::ui::screen::Screen;
use crate::view::Style;
use crate::view::art::Sprite;
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::{
    PrimaryWindow, WindowCloseRequested, WindowCreated, WindowMode, WindowResizeConstraints,
};
use bevy::winit::WINIT_WINDOWS;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (set_icon, open_dropped_files, show_title, fill_screen),
    )
    .add_systems(
        Update,
        ask_to_quit.run_if(on_message::<WindowCloseRequested>),
    );
}

fn ask_to_quit(mut quitting: ResMut<Quitting>, mut activity: ResMut<Activity>) {
    quitting.begin();
    activity.is_busy = true;
}

pub(super) fn window() -> Window {
    Window {
        title: "Gridarium".into(),
        name: Some("gridarium".into()),

        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 240.0,
            ..default()
        },
        ..default()
    }
}

fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut dropped: MessageWriter<FileDropped>,
    mut activity: ResMut<Activity>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            dropped.write(FileDropped(path_buf.clone()));
            activity.is_busy = true;
        }
    }
}

/// While presenting, and for the gallery after F11.
fn fill_screen(
    screen: Res<State<Screen>>,
    page: Res<ShownPage>,
    keys: Res<ButtonInput<KeyCode>>,
    mut is_full: Local<bool>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let wanted = match screen.get() {
        Screen::Presenting => true,
        Screen::Working => false,
        Screen::Gallery if screen.is_changed() => *is_full && page.0.stays_on_projector,
        Screen::Gallery if keys.just_pressed(KeyCode::Escape) => false,
        Screen::Gallery => *is_full != keys.just_pressed(KeyCode::F11),
    };
    if std::mem::replace(&mut *is_full, wanted) != wanted {
        window.mode = if wanted {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        };
    }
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
    } else if typed.source().is_some() || work.needs_backup() || (has_file && !work.is_saved()) {
        format!(
            "{name} ({}) – Gridarium",
            Phrase("unsaved", "nicht gespeichert").get(style.language)
        )
    } else if has_file {
        format!(
            "{name} ({}) – Gridarium",
            Phrase("saved", "gespeichert").get(style.language)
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
