//! Open, Save and Save as.

use super::command::UiCommand;
use super::file_picker::{FilePicked, FilePicker, PickFile, Purpose};
use crate::document::entity::ProgramFile;
use crate::document::entity::{Document, Shown};
use crate::document::requests::OpenRequest;
use crate::document::saving::{SaveQueue, SaveRequest};
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::playback::run_view::ShownRun;
use crate::text::Phrase;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        HandleRequests,
        (choose_files, use_picked_files)
            .chain()
            .in_set(RequestSystems::Commands),
    );
}

fn choose_files(
    mut ui_commands: MessageReader<UiCommand>,
    shown: Single<(&Document, &ProgramFile, &SaveQueue), With<Shown>>,
    mut picker: ResMut<FilePicker>,
    mut picks: MessageWriter<PickFile>,
    mut picked: MessageWriter<FilePicked>,
) {
    let (document, program, saves) = *shown;
    let is_run = document
        .file
        .as_ref()
        .is_some_and(|file| files::extension(&file.path) == "run");
    let purpose = Purpose::Save(if is_run { "run" } else { "toml" });
    for command in ui_commands.read() {
        match command {
            UiCommand::Open => _ = picks.write(PickFile(Purpose::Open)),
            UiCommand::Save if document.file.is_some() || program.file.is_some() => {
                for file in program.file.iter().chain(&document.file) {
                    let target = FilePicked {
                        purpose,
                        path: file.path.clone(),
                    };
                    if saves.is_empty() && file.has_changed() && file.path.exists() {
                        picker.ask_to_replace(target, CHANGED_ELSEWHERE);
                    } else {
                        picked.write(target);
                    }
                }
            }
            UiCommand::Save | UiCommand::SaveAs => _ = picks.write(PickFile(purpose)),
            _ => {}
        }
    }
}

const CHANGED_ELSEWHERE: Phrase = Phrase(
    "This file has been changed elsewhere. Replace it? Save as… keeps both.",
    "Diese Datei wurde anderswo geändert. Ersetzen? Speichern unter… behält beide.",
);

fn use_picked_files(
    mut picked: MessageReader<FilePicked>,
    run: ShownRun,
    mut openings: MessageWriter<OpenRequest>,
    mut saves: MessageWriter<SaveRequest>,
) {
    for FilePicked { purpose, path } in picked.read().cloned() {
        match purpose {
            Purpose::Open => _ = openings.write(OpenRequest::Source(path)),
            Purpose::Save(_) | Purpose::Export(_) => {
                let view = run.present_view();
                saves.write(SaveRequest {
                    path,
                    is_export: matches!(purpose, Purpose::Export(_)),
                    view,
                });
            }
            Purpose::Csv
            | Purpose::Sound
            | Purpose::Video(_)
            | Purpose::VideoFolder
            | Purpose::Folder(_)
            | Purpose::Read(..)
            | Purpose::Other(..) => {}
        }
    }
}
