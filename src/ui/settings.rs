//! What the window remembers between two starts.

use crate::files::{self, Failure};
use crate::play::DEFAULT_BUDGET_MIB;
use crate::record::{Container, FRAME_RATES, Format};
use crate::text::Language;
use crate::view::theme::Theme;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;
const MAX_RECENT: usize = 8;
pub(super) const SCALES: RangeInclusive<f32> = 0.75..=2.0;
pub(super) const BUDGETS_MIB: RangeInclusive<u32> = 16..=8192;

/// The platform's folders for this program.
#[derive(Clone)]
pub(crate) struct Home {
    pub settings: PathBuf,
    pub backups: PathBuf,
    pub videos: PathBuf,
}

impl Home {
    pub fn of_user() -> Self {
        let (project, user) = (directories::ProjectDirs::from("", "", "Gridarium"), directories::UserDirs::new());
        let spare = Self::within(&std::env::temp_dir().join("gridarium"));
        Self {
            settings: project.as_ref().map_or(spare.settings, |project| project.config_dir().join("settings.toml")),
            backups: project.as_ref().map_or(spare.backups, |project| project.data_local_dir().join("unsaved")),
            videos: user.map_or(spare.videos, |user| user.video_dir().unwrap_or(user.home_dir()).into()),
        }
    }

    pub fn within(folder: &Path) -> Self {
        Self { settings: folder.join("settings.toml"), backups: folder.join("unsaved"), videos: folder.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    version: u32,
    /// Without one, the system's.
    pub language: Option<Language>,
    pub theme: Theme,
    pub scale: f32,
    pub history_mib: u32,
    pub recent: Vec<PathBuf>,
    pub video_folder: Option<PathBuf>,
    pub container: Container,
    pub video: Format,
}

impl Default for Settings {
    fn default() -> Self {
        let (language, theme, recent, video_folder, container, video) = Default::default();
        Self {
            version: VERSION,
            language,
            theme,
            scale: 1.0,
            history_mib: DEFAULT_BUDGET_MIB,
            recent,
            video_folder,
            container,
            video,
        }
    }
}

impl Settings {
    /// A missing or damaged file gives the defaults.
    pub fn load(home: &Home) -> Self {
        let stored = files::read_text(&home.settings, 1 << 20).ok().and_then(|text| toml::from_str::<Self>(&text).ok());
        let is_sound = |settings: &Self| {
            SCALES.contains(&settings.scale)
                && BUDGETS_MIB.contains(&settings.history_mib)
                && FRAME_RATES.contains(&settings.video.fps)
        };
        stored.filter(is_sound).map_or_else(Self::default, |settings| Self { version: VERSION, ..settings })
    }

    pub fn save(&self, home: &Home) -> Result<(), Failure> {
        home.settings.parent().map(std::fs::create_dir_all);
        files::save_with(&home.settings, |pending| {
            std::io::Write::write_all(pending, toml::to_string(self).map_err(std::io::Error::other)?.as_bytes())
        })
    }

    pub fn remember(&mut self, path: &Path) {
        // TOML cannot hold a path that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) else { return };
        self.recent.retain(|known| *known != path);
        self.recent.insert(0, path);
        self.recent.truncate(MAX_RECENT);
    }
}
