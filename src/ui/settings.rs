//! What the window remembers between two starts.

use super::home::Home;
use super::stored::StoredAppExt;
use crate::document::backup_folder::BackupFolder;
use crate::document::catalog::Catalog;
use crate::document::memory::{DEFAULT_BUDGET_MIB, HistoryBudget};
use crate::document::requests::FileUsed;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::stored::{Storable, Stored};
use crate::text::text;
use crate::text::{Language, Text};
use crate::view::Style;
use crate::view::animation::Effects;
use crate::view::theme::Theme;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    let home = app.world().resource::<Home>().clone();
    app.insert_resource(BackupFolder(home.backups))
        .add_stored::<Settings>(home.settings)
        .init_resource::<Style>()
        .init_resource::<SystemTheme>()
        .add_systems(
            HandleRequests,
            (remember_files, apply_settings)
                .chain()
                .in_set(RequestSystems::React),
        );
}

const VERSION: u32 = 1;
const MAX_RECENT: usize = 8;
pub(super) const SCALES: RangeInclusive<f32> = 0.75..=2.0;
pub(crate) const CODE_SIZES: RangeInclusive<u8> = 10..=40;
pub(super) const BUDGETS_MIB: RangeInclusive<u32> = 16..=8192;

#[derive(Resource, Default, PartialEq)]
pub(crate) struct SystemTheme(pub Theme);

#[derive(Resource)]
pub(crate) struct GraphicsInUse {
    pub name: Text,
    /// Otherwise the next start looks for the best one again.
    pub is_remembered: bool,
}

/// It exists while the window's driver can draw the diorama.
#[derive(Resource)]
pub(crate) struct DioramaWorks;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum DioramaDetail {
    /// It follows the frame rate.
    #[default]
    Automatic,
    Highest,
    /// Every map is flat.
    Off,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    /// Without one, the system's.
    pub language: Option<Language>,
    pub theme: Theme,
    /// Instead of `theme`.
    pub follows_system_theme: bool,
    /// The language that a new exercise begins in.
    pub writes_python: bool,
    pub effects: Effects,
    pub diorama: DioramaDetail,
    /// With the next seed, when a run is over.
    pub keeps_going: bool,
    pub scale: f32,
    /// Of the code in presentation mode, in points.
    pub code_size: u8,
    /// Of the code in the editor.
    pub editor_size: u8,
    /// The name that was chosen last in the workbook.
    pub pupil: String,
    /// The name of the page on which the gallery was left.
    pub page: String,
    pub history_mib: u32,
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            language: None,
            theme: Theme::default(),
            follows_system_theme: true,
            writes_python: false,
            effects: Effects::default(),
            diorama: DioramaDetail::default(),
            keeps_going: false,
            scale: 1.0,
            code_size: 16,
            editor_size: 13,
            pupil: String::new(),
            page: String::new(),
            history_mib: DEFAULT_BUDGET_MIB,
            recent: Vec::new(),
        }
    }
}

impl Storable for Settings {
    fn checked(mut self, file: &serde_json::Value) -> Result<Self, Text> {
        // Before there was a choice, a file's theme was the one that counted.
        if file.get("follows_system_theme").is_none() {
            self.follows_system_theme = file.get("theme").is_none();
        }
        let is_sound = SCALES.contains(&self.scale)
            && CODE_SIZES.contains(&self.code_size)
            && CODE_SIZES.contains(&self.editor_size)
            && BUDGETS_MIB.contains(&self.history_mib);
        match is_sound {
            true => Ok(self),
            false => Err(text!(
                "a size in it is out of range",
                "eine Größe darin liegt außerhalb des Bereichs"
            )),
        }
    }

    fn merged_with(&self, before: &Self, theirs: &Self) -> Self {
        let mut merged = self.clone();
        if self.recent != before.recent {
            merged.recent.clone_from(&theirs.recent);
            merged
                .recent
                .retain(|path| self.recent.contains(path) || !before.recent.contains(path));
            let added = self
                .recent
                .iter()
                .rev()
                .filter(|path| !before.recent.contains(path));
            for path in added.chain(self.recent.first()) {
                merged.remember(path);
            }
        }
        merged
    }
}

impl Settings {
    pub fn load(home: &Home) -> Self {
        Stored::read_or_default(&home.settings)
    }

    fn remember(&mut self, path: &Path) {
        // TOML cannot hold a path that is not Unicode.
        let Some(path) = std::path::absolute(path)
            .ok()
            .filter(|path| path.to_str().is_some())
        else {
            return;
        };
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }
}

fn remember_files(
    mut used: MessageReader<FileUsed>,
    catalog: Res<Catalog>,
    mut settings: ResMut<Settings>,
) {
    for FileUsed(path) in used.read() {
        if catalog
            .extensions()
            .contains(&files::extension(path).as_str())
        {
            settings.remember(path);
        }
    }
}

fn apply_settings(
    settings: Res<Settings>,
    home: Res<Home>,
    system_theme: Res<SystemTheme>,
    diorama_works: Option<Res<DioramaWorks>>,
    mut style: ResMut<Style>,
    mut budget: ResMut<HistoryBudget>,
) {
    *style = Style {
        theme: if settings.follows_system_theme {
            system_theme.0
        } else {
            settings.theme
        },
        effects: settings.effects,
        allows_diorama: diorama_works.is_some() && settings.diorama != DioramaDetail::Off,
        language: settings.language.unwrap_or(home.language),
    };
    budget.mib = settings.history_mib;
}
