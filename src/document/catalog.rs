//! What the worlds and features have registered: worlds, presets, overlays and file formats.

use super::presentation::Presentation;
use super::scene::Run;
use super::scene::Scene;
use super::viewing::CameraView;
use super::viewing::Overlay;
use crate::code::{LANGUAGES, ProgrammingLanguage, Source};
use crate::files::{self, Failure};
use crate::sim::BuiltWorld;
use crate::sim::Param;
use crate::sim::WorldSpec;
use crate::sim::WorldType;
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use std::any::Any;
use std::collections::BTreeSet;
use std::path::Path;

/// A scene that is built into the program.
pub(crate) struct Preset {
    pub name: &'static str,
    pub text: &'static str,
    /// The tick that its picture in the gallery shows.
    pub picture_tick: u64,
    pub picture_camera: CameraView,
}

/// The presets of these names in `assets/presets/`, each with the tick and the camera of its
/// picture. A world's first one stands for it at the top of the gallery.
macro_rules! presets {
    ($($name:literal at $tick:literal, $camera:expr;)+) => {
        &[$($crate::document::catalog::Preset {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/presets/", $name, ".toml")),
            picture_tick: $tick,
            picture_camera: $camera,
        }),+]
    };
}
pub(crate) use presets;

/// Parameters whose number depends on others. They share one row of the panel, so that the rows
/// below never move.
pub(crate) struct ParamGroup {
    pub label: Phrase,
    /// All are choices.
    pub params: &'static [Param],
}

/// Live parameters that the panel has under a heading of their own. All others are its Rules.
pub(crate) struct ParamSubject {
    pub label: Phrase,
    pub params: &'static [&'static Param],
    /// Until the user folds it, and unless the scene has pinned parameters.
    pub is_open: bool,
}

/// Cheap to copy, so that work in the background can take one along.
#[derive(Resource, Clone, Default)]
pub(crate) struct Catalog {
    worlds: Vec<&'static WorldType>,
    presets: Vec<&'static Preset>,
    overlays: Vec<(&'static WorldType, &'static Overlay)>,
    formats: Vec<&'static FileFormat>,
    groups: Vec<&'static ParamGroup>,
    /// Of types that only a feature knows, and what features add to files.
    entries: Vec<&'static (dyn Any + Sync)>,
}

pub(crate) trait CatalogAppExt {
    fn add_world(&mut self, world_type: &'static WorldType) -> &mut Self;
    fn add_presets(&mut self, presets: &'static [Preset]) -> &mut Self;
    fn add_overlay(
        &mut self,
        world_type: &'static WorldType,
        overlay: &'static Overlay,
    ) -> &mut Self;
    fn add_format(&mut self, format: &'static FileFormat) -> &mut Self;
    /// It is asked before the formats that take every file of their extension.
    fn add_choosy_format(&mut self, format: &'static FileFormat) -> &mut Self;
    fn add_param_group(&mut self, group: &'static ParamGroup) -> &mut Self;
    fn add_param_subjects(&mut self, subjects: &'static [ParamSubject]) -> &mut Self;
    /// To be found again with [`Catalog::entries`].
    fn add_entry(&mut self, entry: &'static (impl Any + Sync)) -> &mut Self;
}

fn catalog_of(app: &mut App) -> &mut Catalog {
    app.world_mut()
        .get_resource_or_init::<Catalog>()
        .into_inner()
}

impl CatalogAppExt for App {
    fn add_world(&mut self, world_type: &'static WorldType) -> &mut Self {
        catalog_of(self).worlds.push(world_type);
        self
    }

    fn add_presets(&mut self, presets: &'static [Preset]) -> &mut Self {
        catalog_of(self).presets.extend(presets);
        self
    }

    fn add_overlay(
        &mut self,
        world_type: &'static WorldType,
        overlay: &'static Overlay,
    ) -> &mut Self {
        catalog_of(self).overlays.push((world_type, overlay));
        self
    }

    fn add_format(&mut self, format: &'static FileFormat) -> &mut Self {
        catalog_of(self).formats.push(format);
        self
    }

    fn add_choosy_format(&mut self, format: &'static FileFormat) -> &mut Self {
        catalog_of(self).formats.insert(0, format);
        self
    }

    fn add_param_group(&mut self, group: &'static ParamGroup) -> &mut Self {
        catalog_of(self).groups.push(group);
        self
    }

    fn add_param_subjects(&mut self, subjects: &'static [ParamSubject]) -> &mut Self {
        subjects.iter().fold(self, App::add_entry)
    }

    fn add_entry(&mut self, entry: &'static (impl Any + Sync)) -> &mut Self {
        catalog_of(self).entries.push(entry);
        self
    }
}

impl Catalog {
    /// In the order of their tabs.
    pub fn worlds(&self) -> &[&'static WorldType] {
        &self.worlds
    }

    pub fn world(&self, name: &str) -> Result<&'static WorldType, Text> {
        let found = self
            .worlds
            .iter()
            .find(|world| world.name.eq_ignore_ascii_case(name.trim()));
        let known = self.worlds.iter().map(|world| world.name);
        found
            .copied()
            .ok_or_else(|| Text::unknown(Phrase("the world", "die Welt"), name, known))
    }

    /// In the order of the gallery.
    pub fn presets(&self) -> &[&'static Preset] {
        &self.presets
    }

    pub fn overlays_of(&self, world_type: &WorldType) -> impl Iterator<Item = &'static Overlay> {
        self.overlays
            .iter()
            .filter(move |(owner, _)| *owner == world_type)
            .map(|(_, overlay)| *overlay)
    }

    /// Of all worlds, each once.
    pub fn overlay_names(&self) -> Vec<&'static str> {
        let mut names = Vec::new();
        for (_, overlay) in &self.overlays {
            if !names.contains(&overlay.name) {
                names.push(overlay.name);
            }
        }
        names
    }

    /// A scene may name another world's overlay, which then shows nothing.
    pub fn check_overlay(&self, name: &str) -> Result<(), Text> {
        match self.overlay_names() {
            known if known.contains(&name) => Ok(()),
            known => Err(Text::unknown(
                Phrase("the overlay", "die Einblendung"),
                name,
                known,
            )),
        }
    }

    pub fn formats(&self) -> impl Iterator<Item = &'static FileFormat> {
        self.formats.iter().copied()
    }

    /// Those of one type, in the order in which they were added.
    pub fn entries<T: Any>(&self) -> impl DoubleEndedIterator<Item = &'static T> {
        let entries = self.entries.iter().map(|entry| *entry as &'static dyn Any);
        entries.filter_map(<dyn Any>::downcast_ref)
    }

    pub fn scene_tables(&self) -> impl Iterator<Item = &'static SceneTable> {
        self.entries()
    }

    pub fn feature_formats(&self) -> impl Iterator<Item = &'static FeatureFormat> {
        self.entries()
    }

    /// Of a text file with this extension.
    pub fn most_bytes_of(&self, extension: &str) -> u64 {
        let format = self
            .feature_formats()
            .find(|format| format.extension == extension);
        format.map_or(files::MAX_TEXT_BYTES, |format| format.most_bytes)
    }

    pub fn group_of(&self, param: &Param) -> Option<&'static ParamGroup> {
        self.groups
            .iter()
            .copied()
            .find(|group| group.params.contains(param))
    }

    /// Of all files that can be opened.
    pub fn extensions(&self) -> Vec<&'static str> {
        let of_worlds: BTreeSet<_> = self.formats().map(|format| format.extension).collect();
        ["toml", "run"]
            .into_iter()
            .chain(self.feature_formats().map(|format| format.extension))
            .chain(of_worlds)
            .collect()
    }
}

/// A format of one world.
#[derive(Clone, Copy)]
pub(crate) struct FileFormat {
    pub world_type: &'static WorldType,
    pub extension: &'static str,
    /// `None` leaves the file to another format with the same extension.
    pub read: fn(&Opening) -> Option<Result<Scene, Text>>,
    pub write: Option<fn(&Run, &Path) -> Result<(), Failure>>,
    pub contents: Contents,
    /// Its entry in the File menu, which writes the run as it stands.
    pub export: Option<Phrase>,
}

impl FileFormat {
    /// The format of a world's programs, once with each language's extension.
    pub fn in_each_language(self) -> Vec<Self> {
        let in_language = |language: &&ProgrammingLanguage| Self {
            extension: language.extension,
            ..self
        };
        LANGUAGES.iter().map(in_language).collect()
    }
}

/// A format of a feature, whose files hold scenes among other things.
pub(crate) struct FeatureFormat {
    pub extension: &'static str,
    pub most_bytes: u64,
    pub read: fn(&Opening, &Catalog) -> Result<Scene, Text>,
}

/// A table that a feature adds to scenes.
pub(crate) struct SceneTable {
    pub name: &'static str,
    /// Before the scene's map and parameters are read.
    pub read: fn(TypedTable, &mut WorldSpec, &mut Presentation, &Catalog) -> Result<(), Text>,
    /// After them. It is told the keys of the parameters that the scene has set.
    pub complete: fn(&mut WorldSpec, &[&str]) -> Result<(), Text>,
    /// `None` if the scene has no such table.
    pub write: fn(&WorldSpec, &Presentation) -> Option<String>,
    /// Whether `write` leaves nothing out. Save never writes back to a file that holds more.
    pub is_whole: fn(&WorldSpec) -> bool,
    /// Refuses a start that must not get into a file.
    pub check_saving: fn(&BuiltWorld) -> Result<(), Text>,
}

/// Such a table, as it stands in a scene.
pub(crate) struct TypedTable<'a> {
    pub value: toml::de::ValueDeserializer<'a>,
    pub title: Option<&'a Text>,
    /// Turns a position in the file into its line.
    pub line_at: &'a dyn Fn(usize) -> usize,
    pub scene_has_map: bool,
}

/// How much of a document a file holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Contents {
    Everything,
    Map,
    Program,
    /// Nothing that Save would write back.
    Other,
}

/// A file that is being opened.
pub(crate) struct Opening<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    /// Which of the file's worlds, from 1.
    pub number: usize,
    /// What the window shows, which a program or a solution joins.
    pub beside: Option<&'a Run>,
}

impl Opening<'_> {
    /// The file as a program.
    pub fn source(&self) -> Source {
        Source::of_file(&files::extension(self.path), self.text)
    }

    /// The start of the run in the window, if that is of this world.
    pub fn shown_scene(&self, world_type: &WorldType) -> Option<Scene> {
        let run = self.beside.filter(|run| run.world_type() == world_type)?;
        let presentation = Presentation {
            cues: Vec::new(),
            sounds: Vec::new(),
            about: None,
            ..run.presentation.clone()
        };
        Some(Scene {
            presentation,
            ..Scene::new(run.log.amended_start(u64::MAX).spec)
        })
    }
}
