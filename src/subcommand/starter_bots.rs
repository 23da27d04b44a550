//! `gridarium starter-bots`, which writes the files that the worlds have registered for it.

use super::output::print;
use crate::files;
use crate::files::Failure;
use crate::text::{Language, Phrase};
use bevy::prelude::*;
use std::path::Path;

pub(crate) struct StarterBot {
    pub file_name: &'static str,
    pub code: Phrase,
}

/// A file of `assets/bots/`, and its namesake in `de/` there.
macro_rules! starter_bot {
    ($name:literal) => {
        $crate::subcommand::starter_bots::StarterBot {
            file_name: $name,
            code: $crate::text::Phrase(
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/bots/", $name)),
                include_str!(concat!(
                    env!("CARGO_MANIFEST_DIR"),
                    "/assets/bots/de/",
                    $name
                )),
            ),
        }
    };
}
pub(crate) use starter_bot;

#[derive(Resource, Default)]
pub(crate) struct StarterBots(Vec<StarterBot>);

pub(crate) trait StarterAppExt {
    fn add_starter_bot(&mut self, bot: StarterBot) -> &mut Self;
}

impl StarterAppExt for App {
    fn add_starter_bot(&mut self, bot: StarterBot) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<StarterBots>()
            .0
            .push(bot);
        self
    }
}

impl StarterBots {
    pub fn write(&self, folder: &Path, language: Language) -> Result<(), Failure> {
        files::make_folder(folder)?;
        for StarterBot { file_name, code } in &self.0 {
            let path = folder.join(file_name);
            // It may hold a student's work by now.
            let note = match path.exists() {
                true => "is there already and stays",
                false => files::save(&path, code.get(language)).map(|()| "written")?,
            };
            print(format_args!("{}: {note}\n", path.display()))?;
        }
        Ok(())
    }
}
