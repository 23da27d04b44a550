//! Open, Save and Save as.

use super::picker::Doubt;
use super::picker::FilePicker;
use super::request::PickFile;
use super::request::Recipient;
use crate::document::catalog::Catalog;
use crate::document::entity::ProgramFile;
use crate::document::entity::{Document, Shown};
use crate::document::requests::OpenRequest;
use crate::document::saving::{SaveQueue, SaveRequest};
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::playback::run_view::ShownRun;
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use bevy::prelude::*;
use std::path::PathBuf;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<SaveAs>().add_systems(
        HandleRequests,
        (choose_files, save_with_view)
            .chain()
            .in_set(RequestSystems::Commands),
    );
}

#[derive(Message)]
pub(crate) struct SaveAs {
    pub path: PathBuf,
    /// A copy of the run as it stands, which does not become the document's file.
    pub is_export: bool,
}

impl SaveAs {
    pub fn file(path: PathBuf) -> Self {
        Self {
            path,
            is_export: false,
        }
    }

    /// For the document or its program, by default with this extension.
    pub fn pick(extension: &str) -> PickFile {
        PickFile::to_write_as_typed(&format!(".{extension}"), Self::file)
    }

    pub fn pick_export(extension: &str) -> PickFile {
        PickFile::to_write_as_typed(&format!(".{extension}"), |path| Self {
            path,
            is_export: true,
        })
    }
}

fn choose_files(
    mut ui_commands: MessageReader<UiCommand>,
    shown: Single<(&Document, &ProgramFile, &SaveQueue), With<Shown>>,
    catalog: Res<Catalog>,
    mut picker: ResMut<FilePicker>,
    mut picks: MessageWriter<PickFile>,
    mut saves: MessageWriter<SaveAs>,
) {
    let (document, program, queue) = *shown;
    let is_run = document
        .file
        .as_ref()
        .is_some_and(|file| files::extension(&file.path) == "run");
    for command in ui_commands.read() {
        match command {
            UiCommand::Open => {
                let kind = Some(Phrase("Gridarium", "Gridarium"));
                picks.write(PickFile::to_read(
                    kind,
                    &catalog.extensions(),
                    OpenRequest::Source,
                ));
            }
            UiCommand::Save if document.file.is_some() || program.file.is_some() => {
                for file in program.file.iter().chain(&document.file) {
                    if queue.is_empty() && file.has_changed() && file.path.exists() {
                        picker.doubt = Some(Doubt {
                            question: CHANGED_ELSEWHERE,
                            existing: file.path.clone(),
                            path: file.path.clone(),
                            recipient: Recipient::new(SaveAs::file),
                        });
                    } else {
                        saves.write(SaveAs::file(file.path.clone()));
                    }
                }
            }
            UiCommand::Save | UiCommand::SaveAs => {
                _ = picks.write(SaveAs::pick(if is_run { "run" } else { "toml" }))
            }
            _ => {}
        }
    }
}

const CHANGED_ELSEWHERE: Phrase = Phrase(
    "This file has been changed elsewhere. Replace it? Save as… keeps both.",
    "Diese Datei wurde anderswo geändert. Ersetzen? Speichern unter… behält beide.",
);

fn save_with_view(
    mut requests: MessageReader<SaveAs>,
    run: ShownRun,
    mut saves: MessageWriter<SaveRequest>,
) {
    for SaveAs { path, is_export } in requests.read() {
        saves.write(SaveRequest {
            path: path.clone(),
            is_export: *is_export,
            view: run.present_view(),
        });
    }
}
