//! What the worlds and features have registered: worlds, presets, overlays and file formats.

use super::formats::{FeatureFormat, FileFormat, SceneTable};
use super::viewing::CameraView;
use super::viewing::Overlay;
use crate::sim::Param;
use crate::sim::WorldType;
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use std::any::Any;
use std::collections::BTreeSet;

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
    fn add_param_group(&mut self, group: &'static ParamGroup) -> &mut Self;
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

    fn add_param_group(&mut self, group: &'static ParamGroup) -> &mut Self {
        catalog_of(self).groups.push(group);
        self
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
