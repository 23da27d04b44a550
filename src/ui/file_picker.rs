//! Choosing a file. Whoever has asked for it reads the [`FilePicked`].

use super::dialogs::{CANCEL, ask};
use super::home::Home;
use super::settings::Settings;
use super::slots::{PanelAppExt, Slot};
use crate::document::catalog::Catalog;
use crate::document::entity::{Document, Shown};
use crate::document::requests::DocumentShown;
use crate::document::{HandleRequests, RequestSystems};
use crate::record::Container;
use crate::sim::Simulation;
use crate::text::{Language, Phrase};
use crate::view::Style;
use crate::{files, sound};
use bevy::prelude::*;
use egui::{Align2, Ui};
use egui_file_dialog::{DialogState, FileDialog, FileDialogLabels};
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FilePicker>()
        .add_message::<PickFile>()
        .add_message::<FilePicked>()
        .add_panel(Slot::Overlay, show)
        .add_systems(HandleRequests, open_picker.in_set(RequestSystems::React));
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Open,
    /// The document, by default with this extension.
    Save(&'static str),
    /// A copy of the run as it stands.
    Export(&'static str),
    Csv,
    Sound,
    Video(Container),
    VideoFolder,
    /// For the panel that has asked under this name.
    Folder(&'static str),
    /// Likewise, a file to read with one of these extensions.
    Read(&'static str, &'static [&'static str]),
    /// Likewise, a file to write with this extension.
    Other(&'static str, &'static str),
}

impl Purpose {
    /// How the name of a file for it ends.
    fn ending(self) -> String {
        match self {
            Self::Open | Self::Sound | Self::VideoFolder | Self::Folder(_) | Self::Read(..) => {
                String::new()
            }
            Self::Save(extension) | Self::Export(extension) | Self::Other(_, extension) => {
                format!(".{extension}")
            }
            Self::Csv => ".csv".into(),
            Self::Video(Container::Mp4) => ".mp4".into(),
            Self::Video(Container::Gif) => ".gif".into(),
            Self::Video(Container::Still) => ".png".into(),
            Self::Video(Container::Sequence) => "-%05d.png".into(),
        }
    }
}

#[derive(Message)]
pub(crate) struct PickFile(pub Purpose);

#[derive(Message, Clone)]
pub(crate) struct FilePicked {
    pub purpose: Purpose,
    pub path: PathBuf,
}

#[derive(Resource, Default)]
pub(crate) struct FilePicker {
    dialog: Option<(FileDialog, Purpose)>,
    /// A file that is only replaced if the user says so, and why that is asked.
    doubt: Option<(FilePicked, Phrase)>,
    /// The document's latest export, whose name is offered again.
    latest_video: Option<FilePicked>,
    /// For the name in the next dialog.
    suggested: Option<String>,
    /// Where a panel last had a file or folder picked.
    latest_folder: Option<PathBuf>,
}

impl FilePicker {
    pub fn suggest(&mut self, name: &str) {
        let is_safe = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
        self.suggested = Some(name.trim().replace(|letter| !is_safe(letter), "_"));
    }

    pub fn is_open(&self) -> bool {
        self.dialog.is_some() || self.doubt.is_some()
    }

    pub(super) fn ask_to_replace(&mut self, file: FilePicked, question: Phrase) {
        self.doubt = Some((file, question));
    }

    /// Completes the name. The dialog has asked about the file that was typed, but not about that
    /// one.
    pub fn accept(&mut self, typed: PathBuf, purpose: Purpose) -> Option<FilePicked> {
        let mut path = typed.clone();
        if matches!(
            purpose,
            Purpose::Folder(_) | Purpose::Read(..) | Purpose::Other(..)
        ) {
            self.latest_folder = typed.parent().map(PathBuf::from);
        }
        // Nothing else would find such a file again under another extension.
        let is_foreign = matches!(purpose, Purpose::Other(_, extension) if files::extension(&typed) != extension);
        if typed.extension().is_none() || is_foreign {
            path.as_mut_os_string().push(purpose.ending());
        }
        let first_file = Container::first_file(&path);
        let picked = FilePicked { purpose, path };
        if matches!(purpose, Purpose::Video(_)) {
            self.latest_video = Some(picked.clone());
        }
        if first_file == typed || !first_file.exists() {
            return Some(picked);
        }
        self.ask_to_replace(
            picked,
            Phrase(
                "This file exists already. Replace it?",
                "Diese Datei gibt es schon. Ersetzen?",
            ),
        );
        None
    }
}

fn open_picker(
    mut requests: MessageReader<PickFile>,
    mut switches: MessageReader<DocumentShown>,
    shown: Single<(&Document, &Simulation), With<Shown>>,
    settings: Res<Settings>,
    home: Res<Home>,
    style: Res<Style>,
    catalog: Res<Catalog>,
    mut picker: ResMut<FilePicker>,
) {
    if switches.read().count() > 0 {
        picker.latest_video = None;
    }
    let Some(&PickFile(purpose)) = requests.read().last() else {
        return;
    };
    let (document, simulation) = *shown;
    let file = document.file.as_ref().map(|file| &file.path);
    let suggested = picker.suggested.take();
    let again = picker
        .latest_video
        .as_ref()
        .filter(|latest| latest.purpose == purpose)
        .map(|latest| &latest.path);
    let folder = match purpose {
        _ if let Some(path) = again => path.parent().map(PathBuf::from),
        Purpose::Video(_) | Purpose::VideoFolder => Some(settings.video_folder(&home)),
        Purpose::Folder(_) | Purpose::Read(..) | Purpose::Other(..)
            if picker.latest_folder.is_some() =>
        {
            picker.latest_folder.clone()
        }
        _ => file
            .or(settings.recent.first())
            .and_then(|path| path.parent())
            .map(PathBuf::from),
    };
    let stem = suggested
        .as_deref()
        .or(file.and_then(|path| path.file_stem()?.to_str()))
        .unwrap_or(simulation.world_type().name);
    let name = again.map_or_else(
        || match stem.is_ascii() || stem.contains('.') {
            true => format!("{stem}{}", purpose.ending()),
            // The dialog counts the stem's bytes as letters, and would select the dot too.
            false => stem.into(),
        },
        |path| files::file_name(path).en,
    );
    let mut dialog = FileDialog::new()
        .labels(labels(style.language))
        .default_file_name(&name)
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        // High enough for the drives below the places.
        .default_size([720.0, 500.0])
        .show_search(false)
        // Elsewhere they are mount points, most of them the system's own.
        .show_devices(cfg!(windows));
    if let Some(folder) = folder.filter(|folder| folder.is_dir()) {
        dialog = dialog.initial_directory(folder);
    }
    match purpose {
        Purpose::Open => {
            dialog = dialog
                .add_file_filter_extensions("Gridarium", catalog.extensions())
                .default_file_filter("Gridarium");
            dialog.pick_file();
        }
        Purpose::Sound => {
            let name = style.language.pick("Sound", "Ton");
            dialog = dialog
                .add_file_filter_extensions(name, sound::EXTENSIONS.into())
                .default_file_filter(name);
            dialog.pick_file();
        }
        Purpose::Read(_, extensions) => {
            let name = format!(".{}", extensions.join(", ."));
            dialog = dialog
                .add_file_filter_extensions(&name, extensions.into())
                .default_file_filter(&name);
            dialog.pick_file();
        }
        Purpose::VideoFolder | Purpose::Folder(_) => dialog.pick_directory(),
        _ => dialog.save_file(),
    }
    picker.dialog = Some((dialog, purpose));
}

fn show(
    InMut(ui): InMut<Ui>,
    style: Res<Style>,
    mut picker: ResMut<FilePicker>,
    mut picked: MessageWriter<FilePicked>,
) {
    if let Some((mut dialog, purpose)) = picker.dialog.take() {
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
            Some(path) => _ = picked.write_batch(picker.accept(path, purpose)),
            None if *dialog.state() == DialogState::Open => picker.dialog = Some((dialog, purpose)),
            None => {}
        }
    }
    let Some((file, question)) = picker.doubt.clone() else {
        return;
    };
    let subject = Container::first_file(&file.path).display().to_string();
    let answers = [(true, Phrase("Replace", "Ersetzen")), (false, CANCEL)];
    if let Some(replaces) = ask(ui.ctx(), &subject, question, answers, style.language) {
        picker.doubt = None;
        picked.write_batch(replaces.then_some(file));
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
