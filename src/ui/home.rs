//! Where this user's settings and work are kept.

use crate::files;
use crate::text::Language;
use bevy::prelude::*;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The zip has this file beside the program.
const PORTABLE_MARK: &str = "portable.txt";
const PORTABLE_FOLDER: &str = "data";

/// What the platform has for this user: folders and a language.
#[derive(Resource, Clone)]
pub(crate) struct Home {
    /// What the settings mean by "System".
    pub language: Language,
    pub settings: PathBuf,
    pub backups: PathBuf,
    pub workbook: PathBuf,
    /// For what a world keeps.
    pub data: PathBuf,
    pub videos: PathBuf,
    /// The file with its size and graphics driver.
    pub window: PathBuf,
    /// For a copy that keeps its data beside itself: the user's folders on this computer.
    pub of_computer: Option<Box<Home>>,
}

impl Home {
    pub fn of_user() -> Self {
        let program = std::env::current_exe().unwrap_or_default();
        Self::of_platform().for_program(&program)
    }

    /// A copy with its mark keeps everything beside itself, if it may write there.
    pub fn for_program(self, program: &Path) -> Self {
        let folder = program.with_file_name(PORTABLE_FOLDER);
        let is_portable = program.with_file_name(PORTABLE_MARK).is_file()
            && files::make_folder(&folder).is_ok()
            && is_open_to_us(&folder);
        if !is_portable {
            return self;
        }
        Self {
            language: self.language,
            videos: self.videos.clone(),
            // Size and driver belong to the computer.
            window: self.window.clone(),
            of_computer: Some(Box::new(self)),
            ..Self::within(&folder)
        }
    }

    fn of_platform() -> Self {
        let project = directories::ProjectDirs::from("", "", "Gridarium");
        let user = directories::UserDirs::new();
        let spare = Self::within(&std::env::temp_dir().join("gridarium"));
        Self {
            language: Language::of_system(),
            of_computer: None,
            settings: project.as_ref().map_or(spare.settings, |project| {
                project.config_dir().join("settings.toml")
            }),
            backups: project.as_ref().map_or(spare.backups, |project| {
                project.data_local_dir().join("unsaved")
            }),
            workbook: project.as_ref().map_or(spare.workbook, |project| {
                project.data_dir().join("exercises")
            }),
            window: project.as_ref().map_or(spare.window, |project| {
                project.data_local_dir().join("window.toml")
            }),
            data: project
                .as_ref()
                .map_or(spare.data, |project| project.data_dir().into()),
            videos: user.map_or(spare.videos, |user| {
                user.video_dir().unwrap_or(user.home_dir()).into()
            }),
        }
    }

    pub fn within(folder: &Path) -> Self {
        Self {
            language: Language::English,
            settings: folder.join("settings.toml"),
            backups: folder.join("unsaved"),
            workbook: folder.join("exercises"),
            data: folder.into(),
            window: folder.join("window.toml"),
            videos: folder.into(),
            of_computer: None,
        }
    }
}

/// A stick that is merely full still holds the user's work.
fn is_open_to_us(folder: &Path) -> bool {
    let refusal = tempfile::tempfile_in(folder)
        .err()
        .map(|error| error.kind());
    !matches!(
        refusal,
        Some(ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
    )
}
