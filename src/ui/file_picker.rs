//! Choosing a file, and what happens with it.

use super::command::Command;
use super::tasks::{Done, SAVING};
use super::{Desk, charts, film_dialog};
use crate::files;
use crate::record::Container;
use crate::scene::EXTENSIONS;
use crate::text::Language;
use egui::{Align2, Context, Modal};
use egui_file_dialog::{DialogState, FileDialog, FileDialogLabels};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Open,
    SaveScene,
    SaveRun,
    SaveProgram,
    SaveWorld,
    Csv,
    Export,
    VideoFolder,
}

#[derive(Default)]
pub(super) struct Picker {
    dialog: Option<(FileDialog, Purpose)>,
    /// A file that exists, and that the dialog has not asked about because we completed its name.
    doubt: Option<(PathBuf, Purpose)>,
}

impl Picker {
    pub fn is_open(&self) -> bool {
        self.dialog.is_some() || self.doubt.is_some()
    }
}

impl Desk {
    /// How the name of a file for this purpose ends.
    fn ending(&self, purpose: Purpose) -> &'static str {
        match (purpose, self.settings.container) {
            (Purpose::Open | Purpose::VideoFolder, _) => "",
            (Purpose::SaveScene, _) => ".toml",
            (Purpose::SaveRun, _) => ".run",
            (Purpose::SaveProgram, _) => ".java",
            (Purpose::SaveWorld, _) => ".world",
            (Purpose::Csv, _) => ".csv",
            (Purpose::Export, Container::Mp4) => ".mp4",
            (Purpose::Export, Container::Gif) => ".gif",
            (Purpose::Export, Container::Still) => ".png",
            (Purpose::Export, Container::Sequence) => "-%05d.png",
        }
    }

    pub(super) fn pick(&mut self, purpose: Purpose) {
        let recent_folder = self.settings.recent.first().and_then(|path| path.parent()).map(PathBuf::from);
        let folder = if matches!(purpose, Purpose::Export | Purpose::VideoFolder) {
            Some(self.video_folder())
        } else {
            recent_folder
        };
        let name = format!("{}{}", self.player.timeline().log().built.spec.rules.name(), self.ending(purpose));
        let mut dialog = FileDialog::new()
            .labels(labels(self.language()))
            .default_file_name(&name)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
        dialog = dialog.show_search(false).show_devices(false);
        if let Some(command) = [(Purpose::SaveScene, Command::SaveScene), (Purpose::SaveRun, Command::SaveRun)]
            .iter()
            .find(|(known, _)| *known == purpose)
        {
            dialog = dialog.title(command.1.label().get(self.language()));
        }
        if let Some(folder) = folder.filter(|folder| folder.is_dir()) {
            dialog = dialog.initial_directory(folder);
        }
        match purpose {
            Purpose::Open => {
                dialog = dialog
                    .add_file_filter_extensions("Gridarium", EXTENSIONS.to_vec())
                    .default_file_filter("Gridarium");
                dialog.pick_file();
            }
            Purpose::VideoFolder => dialog.pick_directory(),
            _ => dialog.save_file(),
        }
        self.picker.dialog = Some((dialog, purpose));
    }

    pub(super) fn picked(&mut self, chosen: PathBuf, purpose: Purpose) {
        let mut path = chosen.clone();
        if chosen.extension().is_none() {
            path.as_mut_os_string().push(self.ending(purpose));
        }
        let first_file = Container::first_file(&path);
        if first_file != chosen && first_file.exists() {
            self.picker.doubt = Some((path, purpose));
        } else {
            self.use_path(path, purpose);
        }
    }

    fn use_path(&mut self, path: PathBuf, purpose: Purpose) {
        match purpose {
            Purpose::Open => self.open(path),
            Purpose::SaveScene | Purpose::SaveRun | Purpose::SaveWorld => self.start_saving(path),
            Purpose::SaveProgram => {
                let source = self.workshop.text.clone();
                self.workshop.watch(path.clone());
                self.start_task(SAVING, move |_| files::save(&path, source).map(|()| Done::Wrote(path)));
            }
            Purpose::Export => self.start_export(film_dialog::export(self, path)),
            Purpose::VideoFolder => {
                (self.settings.video_folder, self.dialog) = (Some(path), Some(super::desk::Dialog::Film))
            }
            Purpose::Csv => {
                let table = charts::Table::of(self);
                self.start_task(SAVING, move |_| {
                    files::save_with(&path, |pending| table.write_csv(pending)).map(|()| Done::Wrote(path))
                });
            }
        }
    }
}

pub(super) fn show(context: &Context, desk: &mut Desk) {
    if let Some((mut dialog, purpose)) = desk.picker.dialog.take() {
        dialog.update(context);
        match dialog.take_picked() {
            Some(path) => desk.picked(path, purpose),
            None if *dialog.state() == DialogState::Open => desk.picker.dialog = Some((dialog, purpose)),
            None => {}
        }
    }
    let Some((path, purpose)) = desk.picker.doubt.clone() else { return };
    Modal::new("overwrite".into()).show(context, |ui| {
        ui.label(Container::first_file(&path).display().to_string());
        ui.label(desk.say("This file exists already. Replace it?", "Diese Datei gibt es schon. Ersetzen?"));
        ui.horizontal(|ui| {
            let (replace, keep) = (
                ui.button(desk.say("Replace", "Ersetzen")).clicked(),
                ui.button(desk.say("Cancel", "Abbrechen")).clicked(),
            );
            desk.picker.doubt.take_if(|_| replace || keep);
            if replace {
                desk.use_path(path, purpose);
            }
        });
    });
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
