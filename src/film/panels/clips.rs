//! The sound files of the shown scene, as far as they have been read.

use crate::document::presentation::Presentation;
use crate::files::WatchedFile;
use crate::film::sound::Clip;
use crate::film::sound::EXTENSIONS;
use crate::film::sound::Mix;
use crate::jobs::Job;
use crate::text::Phrase;
use crate::text::Text;
use crate::ui::file_dialog::request::PickFile;
use bevy::prelude::*;
use std::path::Path;
use std::path::PathBuf;
use std::sync::Arc;

pub(super) enum Reading {
    UnderWay(Job<Result<Clip, Text>>),
    Done(Result<Arc<Clip>, Text>),
}

#[derive(Resource, Default)]
pub(crate) struct Clips(pub(super) Vec<(WatchedFile, Reading)>);

impl Clips {
    /// `None` while it is being read.
    pub fn get(&self, path: &Path) -> Option<Result<&Arc<Clip>, &Text>> {
        self.0.iter().find_map(|(file, reading)| match reading {
            Reading::Done(result) if file.path == path => Some(result.as_ref()),
            _ => None,
        })
    }

    /// Of the sounds that have been read.
    pub fn mix(&self, presentation: &Presentation) -> Mix {
        let mut mix = Mix::default();
        for sound in &presentation.sounds {
            if let Some(Ok(clip)) = self.get(&sound.file) {
                mix.add(clip.clone(), sound.start, sound.volume);
            }
        }
        mix
    }

    pub fn files(&self) -> impl Iterator<Item = &WatchedFile> {
        self.0.iter().map(|(file, _)| file)
    }
}

#[derive(Message)]
pub(crate) struct AddSound(pub PathBuf);

impl AddSound {
    pub fn pick() -> PickFile {
        PickFile::to_read(Some(Phrase("Sound", "Ton")), &EXTENSIONS, Self)
    }
}
