//! What the window remembers between two starts.

use super::context::PointerPresses;
use super::gallery::page::GalleryPage;
use super::home::Home;
use crate::document::backup_folder::BackupFolder;
use crate::document::catalog::Catalog;
use crate::document::memory::{DEFAULT_BUDGET_MIB, HistoryBudget};
use crate::document::notice::Notice;
use crate::document::requests::FileUsed;
use crate::document::tasks::ShuttingDown;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::Failure;
use crate::record::{Container, FRAME_RATES, Format};
use crate::sim::WorldType;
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
    let settings = Settings::load(&home);
    app.insert_resource(BackupFolder(home.backups))
        .insert_resource(StoredSettings(settings.clone()))
        .insert_resource(settings)
        .init_resource::<Style>()
        .init_resource::<SystemTheme>()
        .add_systems(
            HandleRequests,
            (remember_files, apply_settings, store_settings)
                .chain()
                .in_set(RequestSystems::React),
        );
}

const VERSION: u32 = 1;
const MAX_RECENT: usize = 8;
pub(super) const SCALES: RangeInclusive<f32> = 0.75..=2.0;
pub(super) const CODE_SIZES: RangeInclusive<u8> = 10..=40;
pub(super) const BUDGETS_MIB: RangeInclusive<u32> = 16..=8192;

#[derive(Resource, Default, PartialEq)]
pub(crate) struct SystemTheme(pub Theme);

#[derive(Resource)]
pub(crate) struct GraphicsInUse {
    pub name: Text,
    /// Otherwise the next start looks for the best one again.
    pub is_remembered: bool,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    /// Without one, the system's.
    pub language: Option<Language>,
    pub theme: Theme,
    /// Instead of `theme`. A file without it keeps the theme that it has.
    #[serde(default)]
    pub follows_system_theme: bool,
    pub effects: Effects,
    /// With the next seed, when a run is over.
    pub keeps_going: bool,
    pub scale: f32,
    /// Of the code in presentation mode, in points.
    pub code_size: u8,
    /// Of the code in the editor.
    pub editor_size: u8,
    /// The name that was chosen last in the workbook.
    pub pupil: String,
    /// Where the gallery was left.
    pub page: GalleryPage,
    pub history_mib: u32,
    pub recent: Vec<PathBuf>,
    pub video_folder: Option<PathBuf>,
    pub container: Container,
    /// An export also writes its captions to a file beside it.
    pub writes_subtitles: bool,
    pub video: Format,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            language: None,
            theme: Theme::default(),
            follows_system_theme: true,
            effects: Effects::default(),
            keeps_going: false,
            scale: 1.0,
            code_size: 16,
            editor_size: 13,
            pupil: String::new(),
            page: GalleryPage::default(),
            history_mib: DEFAULT_BUDGET_MIB,
            recent: Vec::new(),
            video_folder: None,
            container: Container::default(),
            writes_subtitles: false,
            video: Format::default(),
        }
    }
}

impl Settings {
    /// A missing or damaged file gives the defaults.
    pub fn load(home: &Home) -> Self {
        let stored = files::read_text(&home.settings, 1 << 20)
            .ok()
            .and_then(|text| toml::from_str::<Self>(&text).ok());
        let is_sound = |settings: &Self| {
            SCALES.contains(&settings.scale)
                && CODE_SIZES.contains(&settings.code_size)
                && CODE_SIZES.contains(&settings.editor_size)
                && BUDGETS_MIB.contains(&settings.history_mib)
                && FRAME_RATES.contains(&settings.video.fps)
        };
        stored
            .filter(is_sound)
            .map_or_else(Self::default, |settings| Self {
                version: VERSION,
                ..settings
            })
    }

    fn save(&self, home: &Home) -> Result<(), Failure> {
        home.settings.parent().map(std::fs::create_dir_all);
        files::save_with(&home.settings, |pending| {
            std::io::Write::write_all(
                pending,
                toml::to_string(self)
                    .map_err(std::io::Error::other)?
                    .as_bytes(),
            )
        })
    }

    pub(super) fn video_folder(&self, home: &Home) -> PathBuf {
        self.video_folder
            .clone()
            .filter(|folder| folder.is_dir())
            .unwrap_or_else(|| home.videos.clone())
    }

    /// In that folder, under a name that no file has yet. So one click never overwrites anything.
    pub(super) fn new_file(
        &self,
        home: &Home,
        world_type: &WorldType,
        extension: &str,
    ) -> Result<PathBuf, Failure> {
        let folder = self.video_folder(home);
        files::make_folder(&folder)?;
        let mut paths = (1..).map(|number| {
            folder.join(format!(
                "gridarium-{}-{number}.{extension}",
                world_type.name
            ))
        });
        let is_free =
            |path: &PathBuf| !path.exists() && !path.with_extension("partial.mp4").exists();
        Ok(paths.find(is_free).unwrap_or_default())
    }

    /// These with what has changed from `before` to `after`. So a window never undoes what another
    /// has set.
    fn with_changes(self, before: &Self, after: &Self) -> Option<Self> {
        let [mut merged, old, new] = [&self, before, after]
            .map(|settings| serde_json::to_value(settings).unwrap_or_default());
        merge(&mut merged, &old, &new);
        let mut merged: Self = serde_json::from_value(merged).ok()?;
        if after.recent != before.recent {
            merged.recent = self.recent;
            for path in after
                .recent
                .iter()
                .rev()
                .filter(|path| !before.recent.contains(path))
                .chain(after.recent.first())
            {
                merged.remember(path);
            }
        }
        Some(merged)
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

fn merge(stored: &mut serde_json::Value, before: &serde_json::Value, after: &serde_json::Value) {
    match after.as_object() {
        Some(fields) => {
            for (key, value) in fields {
                merge(&mut stored[key], &before[key], value);
            }
        }
        None if after != before => *stored = after.clone(),
        None => {}
    }
}

/// As this window last read or wrote them.
#[derive(Resource)]
struct StoredSettings(Settings);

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
        language: settings.language.unwrap_or(home.language),
    };
    budget.mib = settings.history_mib;
}

fn store_settings(
    settings: Res<Settings>,
    home: Res<Home>,
    pointer: Res<PointerPresses>,
    shutting_down: Option<Res<ShuttingDown>>,
    mut stored: ResMut<StoredSettings>,
    mut notices: MessageWriter<Notice>,
) {
    if *settings == stored.0 || (pointer.gesture().is_some() && shutting_down.is_none()) {
        return;
    }
    let merged = Settings::load(&home).with_changes(&stored.0, &settings);
    if let Err(failure) = merged.as_ref().unwrap_or(&settings).save(&home) {
        notices.write(Notice::refusal(failure.words()));
    }
    stored.0 = settings.clone();
}
