//! How videos are made and where they go. They share the file of the window's settings.

use super::director::FilmLength;
use super::encoding::pipeline::Container;
use super::format::{FRAME_RATES, Format};
use crate::files::stored::Storable;
use crate::files::{self, Failure};
use crate::sim::WorldType;
use crate::text::{Text, text};
use crate::ui::home::Home;
use crate::ui::stored::StoredAppExt;
use bevy::prelude::*;
use bytesize::ByteSize;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    let file = app.world().resource::<Home>().settings.clone();
    app.add_stored::<FilmSettings>(file);
}

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct FilmSettings {
    pub video_folder: Option<PathBuf>,
    pub container: Container,
    /// An export also writes its captions to a file beside it.
    pub writes_subtitles: bool,
    pub video: Format,
    pub size_limit: Option<ByteSize>,
    pub directed_length: FilmLength,
    /// A live take has the microphone's sound.
    pub records_voice: bool,
}

impl Storable for FilmSettings {
    fn checked(self, _: &serde_json::Value) -> Result<Self, Text> {
        match FRAME_RATES.contains(&self.video.fps) {
            true => Ok(self),
            false => Err(text!(
                "its frame rate is out of range",
                "die Bildrate liegt außerhalb des Bereichs"
            )),
        }
    }
}

impl FilmSettings {
    /// A GIF has defaults of its own. What the user has set otherwise stays.
    pub fn switch_to(&mut self, container: Container) {
        let former = std::mem::replace(&mut self.container, container);
        let (old, new) = (former.usual_format(), container.usual_format());
        if (self.video.size, self.video.fps) == (old.size, old.fps) {
            (self.video.size, self.video.fps) = (new.size, new.fps);
        }
    }

    pub fn video_folder(&self, home: &Home) -> PathBuf {
        self.video_folder
            .clone()
            .filter(|folder| folder.is_dir())
            .unwrap_or_else(|| home.videos.clone())
    }

    /// In that folder, under a name that no file has yet. So one click never overwrites anything.
    pub fn new_file(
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
}
