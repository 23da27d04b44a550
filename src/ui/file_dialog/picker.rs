//! The file dialog. It serves any [`PickFile`].

use super::request::{PickFile, Recipient, Wanted};
use crate::document::entity::{Document, Shown};
use crate::document::{HandleRequests, RequestSystems};
use crate::sim::Simulation;
use crate::text::{Language, Phrase};
use crate::ui::dialogs::{CANCEL, OpenDialog, ask};
use crate::ui::settings::Settings;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::view::Style;
use bevy::prelude::*;
use egui::{Align2, Ui};
use egui_file_dialog::{DialogState, FileDialog, FileDialogLabels};
use std::path::PathBuf;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<FilePicker>()
        .add_message::<PickFile>()
        .add_panel(Slot::Overlay, show)
        .add_systems(HandleRequests, open_picker.in_set(RequestSystems::React));
}

/// A file that is only replaced if the user says so.
pub(crate) struct Doubt {
    pub question: Phrase,
    pub existing: PathBuf,
    pub path: PathBuf,
    pub recipient: Recipient,
}

#[derive(Resource, Default)]
pub(crate) struct FilePicker {
    dialog: Option<(FileDialog, PickFile)>,
    pub(crate) doubt: Option<Doubt>,
    /// Where the user has last picked something.
    latest_folder: Option<PathBuf>,
}

impl FilePicker {
    pub fn is_open(&self) -> bool {
        self.dialog.is_some() || self.doubt.is_some()
    }

    /// Closes the dialog on this name. It has asked about the file that was typed, but not about
    /// the one with the completed name.
    pub fn accept(&mut self, typed: PathBuf, commands: &mut Commands) {
        let Some((_, request)) = self.dialog.take() else {
            return;
        };
        if request.folder.is_none() {
            self.latest_folder = typed.parent().map(PathBuf::from);
        }
        let path = request.completed(typed.clone());
        let existing = (request.first_file)(&path);
        if existing == typed || !existing.exists() {
            return request.recipient.send(path, commands);
        }
        self.doubt = Some(Doubt {
            question: Phrase(
                "This file exists already. Replace it?",
                "Diese Datei gibt es schon. Ersetzen?",
            ),
            existing,
            path,
            recipient: request.recipient,
        });
    }
}

fn open_picker(
    mut requests: MessageReader<PickFile>,
    shown: Single<(&Document, &Simulation), With<Shown>>,
    settings: Res<Settings>,
    style: Res<Style>,
    mut picker: ResMut<FilePicker>,
    mut other_dialog: ResMut<OpenDialog>,
) {
    let Some(request) = requests.read().last() else {
        return;
    };
    other_dialog.0 = None;
    let (document, simulation) = *shown;
    let file = document.file.as_ref().map(|file| &file.path);
    let beside = |file: Option<&PathBuf>| file?.parent().map(PathBuf::from);
    // What is named after the document also goes beside it.
    let beside_document = if request.stem.is_none() {
        beside(file)
    } else {
        None
    };
    let folders = [
        request.folder.clone(),
        beside_document,
        picker.latest_folder.clone(),
        beside(settings.recent.first()),
    ];
    let stem = request
        .stem
        .as_deref()
        .or(file.and_then(|path| path.file_stem()?.to_str()));
    let stem = stem.unwrap_or(simulation.world_type().name);
    let name = match stem.is_ascii() || stem.contains('.') {
        true => format!("{stem}{}", request.ending()),
        // The dialog counts the stem's bytes as letters, and would select the dot too.
        false => stem.into(),
    };
    let mut dialog = FileDialog::new()
        .labels(labels(style.language))
        .default_file_name(&name)
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        // High enough for the drives below the places.
        .default_size([720.0, 500.0])
        .show_search(false)
        // Elsewhere they are mount points, most of them the system's own.
        .show_devices(cfg!(windows));
    if let Some(folder) = folders.into_iter().flatten().find(|folder| folder.is_dir()) {
        dialog = dialog.initial_directory(folder);
    }
    match &request.wanted {
        Wanted::FileToRead { kind, extensions } => {
            let listed = format!(".{}", extensions.join(", ."));
            let name = kind.map_or(listed.as_str(), |kind| kind.get(style.language));
            dialog = dialog
                .add_file_filter_extensions(name, extensions.clone())
                .default_file_filter(name);
            dialog.pick_file();
        }
        Wanted::Folder => dialog.pick_directory(),
        Wanted::FileToWrite { .. } => dialog.save_file(),
    }
    picker.dialog = Some((dialog, request.clone()));
}

fn show(
    InMut(ui): InMut<Ui>,
    style: Res<Style>,
    mut picker: ResMut<FilePicker>,
    mut commands: Commands,
) {
    if let Some((dialog, _)) = &mut picker.dialog {
        // The dialog also writes the chosen name in the colour of a selection, which is too pale for that.
        let usual = ui.ctx().global_style();
        ui.ctx().global_style_mut(|dialog| {
            dialog.visuals.selection.bg_fill = style
                .theme
                .panel()
                .lerp_to_gamma(style.theme.accent(), 0.62)
        });
        dialog.update(ui.ctx());
        ui.ctx().set_global_style(usual);
        match dialog.take_picked() {
            Some(path) => picker.accept(path, &mut commands),
            None if *dialog.state() == DialogState::Open => {}
            None => picker.dialog = None,
        }
    }
    let Some(doubt) = &picker.doubt else { return };
    let subject = doubt.existing.display().to_string();
    let answers = [(true, Phrase("Replace", "Ersetzen")), (false, CANCEL)];
    if let Some(replaces) = ask(ui.ctx(), &subject, doubt.question, answers, style.language) {
        if replaces {
            doubt.recipient.send(doubt.path.clone(), &mut commands);
        }
        picker.doubt = None;
    }
}

fn labels(language: Language) -> FileDialogLabels {
    macro_rules! german {
        ($($field:ident: $words:literal),+) => { FileDialogLabels { $($field: $words.into(),)+ ..Default::default() } };
    }
    let german = german!(
        title_select_directory: "Ordner wählen", title_select_file: "Datei öffnen", title_save_file: "Datei speichern",
        cancel: "Abbrechen", overwrite: "Ersetzen", reload: "Neu laden", working_directory: "Zum Arbeitsordner",
        show_hidden: "Versteckte zeigen", show_system_files: "Systemdateien zeigen", heading_pinned: "Angeheftet",
        heading_places: "Orte", heading_devices: "Geräte", heading_removable_devices: "Wechseldatenträger",
        home_dir: "Persönlicher Ordner", desktop_dir: "Schreibtisch", documents_dir: "Dokumente", audio_dir: "Musik",
        pictures_dir: "Bilder", pin_folder: "Anheften", unpin_folder: "Lösen", rename_pinned_folder: "Umbenennen",
        selected_directory: "Ordner:", selected_file: "Datei:", file_name: "Dateiname:",
        file_filter_all_files: "Alle Dateien", save_extension_any: "Beliebig", open_button: "Öffnen",
        save_button: "Speichern", cancel_button: "Abbrechen", overwrite_file_modal_text: "gibt es schon. Ersetzen?",
        err_empty_folder_name: "Der Ordner braucht einen Namen", err_empty_file_name: "Die Datei braucht einen Namen",
        err_directory_exists: "Diesen Ordner gibt es schon", err_file_exists: "Diese Datei gibt es schon"
    );
    language.pick(FileDialogLabels::default(), german)
}
