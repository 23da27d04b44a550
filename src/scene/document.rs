//! A built scene with its run, and the formats in which it is saved.

use super::{Presentation, run_file, scene_file};
use crate::files::{self, Failure, MAX_TEXT_BYTES};
use crate::sim::*;
use crate::text::{Text, text};
use crate::worlds::{kara, robots};
use bevy::prelude::World;
use std::path::Path;
use std::sync::Arc;

/// A run, and how to present it.
#[derive(Clone)]
pub(crate) struct Run {
    pub presentation: Arc<Presentation>,
    pub log: RunLog,
}

impl Run {
    /// The edits up to `beat` that the user made, as opposed to those that cues made.
    pub fn own_edits(&self, beat: u64) -> impl Iterator<Item = &Edit> {
        let is_cued = |dated: &DatedEdit| {
            self.log.planned.iter().any(|(tick, edit)| *tick == dated.at.tick && *edit == dated.edit)
        };
        self.log.edits.iter().filter(move |dated| dated.at.beat <= beat && !is_cued(dated)).map(|dated| &dated.edit)
    }

    /// The start of the run with the user's edits up to `beat` worked in, as far as they fit there.
    pub fn amended_start(&self, beat: u64) -> WorldSpec {
        let built = &self.log.built;
        if self.own_edits(beat).next().is_none() {
            return built.spec.clone();
        }
        let mut world = World::new();
        load(&mut world, built);
        self.own_edits(beat).for_each(|edit| _ = edit.apply(&mut world));
        if built.spec.map.is_none() && self.own_edits(beat).all(|edit| matches!(edit, Edit::Set { .. })) {
            return WorldSpec { map: None, ..WorldSpec::of(&world) };
        }
        WorldSpec::of(&world)
    }

    /// Saves by extension: `.toml` the start as a scene, `.run` all that happened, `.txt` the robots' paths, `.world` Kara's
    /// world as the run leaves it.
    pub fn save(&self, path: &Path, control: &JobControl) -> Result<(), Failure> {
        match SaveFormat::of(path)? {
            SaveFormat::Scene => {
                let scene = scene_file::write_within(
                    &self.amended_start(u64::MAX).build()?,
                    &self.presentation,
                    MAX_TEXT_BYTES,
                );
                files::save(path, scene.map_err(|problem| files::about(path, problem))?)
            }
            SaveFormat::Solution => robots::solution::save(&self.log, path),
            SaveFormat::World if self.log.built.spec.rules.name() != kara::KaraWorld.name() => Err(files::about(
                path,
                text!("only Kara's worlds are saved as .world", "nur Karas Welten werden als .world gespeichert"),
            )
            .into()),
            SaveFormat::World => {
                let mut world = World::new();
                Timeline::start(&mut world, self.log.clone(), None).seek(
                    &mut world,
                    self.log.end.tick,
                    Deadline::Never,
                );
                files::save(path, kara::world_file::write(&Layout::of(&world), &self.presentation.extras))
            }
            SaveFormat::Run => match Timeline::tape(&self.log, run_file::MAX_BYTES as usize, control) {
                Some(log) => run_file::write(path, &self.presentation, &log),
                None => Err(text!("Saving was cancelled.", "Das Speichern wurde abgebrochen.").into()),
            },
        }
    }

    /// A run file without the moves that were never taped. Quick, and enough for this version to play it again.
    pub fn save_backup(&self, path: &Path) -> Result<(), Failure> {
        run_file::write(path, &self.presentation, &self.log)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SaveFormat {
    Scene,
    Run,
    Solution,
    World,
}

impl SaveFormat {
    pub fn of(path: &Path) -> Result<Self, Text> {
        match files::extension(path).as_str() {
            "toml" => Ok(Self::Scene),
            "run" => Ok(Self::Run),
            "txt" => Ok(Self::Solution),
            "world" => Ok(Self::World),
            _ => Err(files::about(
                path,
                text!(
                    "end the name in .toml for a scene, .run for a run, .world for Kara or .txt for the robots' solution",
                    "der Name muss auf .toml (Szene), .run (Lauf), .world (Kara) oder .txt (Lösung) enden"
                ),
            )),
        }
    }
}
