//! The window as the desktop sees it: title, icon, full screen and dropped files.

use crate::document::entity::ProgramFile;
use crate::document::entity::{Document, Shown};
use crate::document::requests::OpenRequest;
use crate::document::typed_code::TypedCode;
use crate::document::work::Work;
use crate::ui::activity::Activity;
use crate::ui::file_picker::{FilePicked, Purpose};
use crate::ui::gallery::page::GalleryPage;
use crate::ui::quitting::Quitting;
use crate::ui::screen::Screen;
use crate::view::Style;
use crate::view::art::Sprite;
use crate::{files, sound};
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
    mut openings: MessageWriter<OpenRequest>,
    mut picked: MessageWriter<FilePicked>,
    mut activity: ResMut<Activity>,
    screen: Res<State<Screen>>,
    page: Res<GalleryPage>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            let path = path_buf.clone();
            let purpose = match path.is_dir() || files::extension(&path) == "zip" {
                true => page.wanted_folder().filter(|_| *screen == Screen::Gallery),
                false => sound::EXTENSIONS
                    .contains(&files::extension(&path).as_str())
                    .then_some(Purpose::Sound),
            };
            if let Some(purpose) = purpose {
                picked.write(FilePicked { purpose, path });
            } else {
                openings.write(OpenRequest::Source(path));
            }
            activity.is_busy = true;
        }
    }
}

/// While presenting, and for the gallery after F11. A tournament's page stays on the projector between its games.
fn fill_screen(
    screen: Res<State<Screen>>,
    page: Res<GalleryPage>,
    keys: Res<ButtonInput<KeyCode>>,
    mut is_full: Local<bool>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    let wanted = match screen.get() {
        Screen::Presenting => true,
        Screen::Working => false,
        Screen::Gallery if screen.is_changed() => *is_full && *page == GalleryPage::Tournament,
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
