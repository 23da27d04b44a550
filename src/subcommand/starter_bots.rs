//! `gridarium starter-bots`, which writes the files that the worlds have registered for it.

use super::output::print;
use crate::files;
use crate::files::Failure;
use bevy::prelude::*;
use std::path::Path;

/// Each file's name and text.
#[derive(Resource, Default)]
pub(crate) struct StarterBots(Vec<(&'static str, &'static str)>);

pub(crate) trait StarterAppExt {
    fn add_starter_bot(&mut self, name: &'static str, code: &'static str) -> &mut Self;
}

impl StarterAppExt for App {
    fn add_starter_bot(&mut self, name: &'static str, code: &'static str) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<StarterBots>()
            .0
            .push((name, code));
        self
    }
}

impl StarterBots {
    pub fn write(&self, folder: &Path) -> Result<(), Failure> {
        files::make_folder(folder)?;
        for (name, code) in &self.0 {
            let path = folder.join(name);
            // It may hold a student's work by now.
            let note = match path.exists() {
                true => "is there already and stays",
                false => files::save(&path, code).map(|()| "written")?,
            };
            print(format_args!("{}: {note}\n", path.display()))?;
        }
        Ok(())
    }
}
