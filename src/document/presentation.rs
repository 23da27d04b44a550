//! How a scene is presented: title, speed, overlays, comparison and cues. Only a cue's `set`
//! changes the run.

use crate::sim::WorldType;
use crate::sim::{Edit, Params, Value};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Parameter values by key.
pub(crate) type ParamValues = BTreeMap<String, Value>;

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct Presentation {
    pub title: Option<Text>,
    /// One sentence on what to watch for.
    pub about: Option<Text>,
    pub view: View,
    /// The parameters in which a second run beside the first differs.
    pub compare: ParamValues,
    /// By tick.
    pub cues: Vec<Cue>,
    /// What a foreign file held beyond its map, to be written again.
    pub extras: BTreeMap<String, String>,
    /// The worlds of a file that has several, each with the source that opens it. Not saved.
    pub siblings: Vec<(String, std::path::PathBuf)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct View {
    pub speed: Option<Speed>,
    pub overlays: Overlays,
    /// Where a recording stops unless told otherwise, for a run that has no end.
    pub film_ticks: Option<u64>,
    /// The keys of the parameters that stay in view.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pinned: Vec<String>,
}

/// Ticks a second.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Speed(f64);

impl Speed {
    /// More than any machine manages, so it means as fast as possible.
    pub const UNLIMITED: Self = Self(1e9);

    pub fn new(ticks_a_second: f64) -> Self {
        Self::try_from(ticks_a_second).unwrap_or(Self::UNLIMITED)
    }

    pub fn get(self) -> f64 {
        self.0
    }
}

impl std::str::FromStr for Speed {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        typed
            .trim()
            .replace(',', ".")
            .parse::<f64>()
            .map_err(|_| "give a number of ticks a second")?
            .try_into()
    }
}

impl TryFrom<f64> for Speed {
    type Error = String;

    fn try_from(speed: f64) -> Result<Self, String> {
        let valid = (0.01..=Self::UNLIMITED.0).contains(&speed);
        valid.then_some(Self(speed)).ok_or_else(|| {
            format!("the speed takes 0.01 to 1000000000 ticks a second, not {speed}")
        })
    }
}

/// Something that can be drawn over the map. Each world says which ones it has.
#[derive(Debug)]
pub(crate) struct Overlay {
    /// As in scenes and on the command line.
    pub name: &'static str,
    pub label: Phrase,
}

/// The names of those that are switched on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overlays(pub BTreeSet<String>);

impl Overlays {
    pub fn contains(&self, overlay: &Overlay) -> bool {
        self.0.contains(overlay.name)
    }

    pub fn toggle(&mut self, overlay: &Overlay) {
        if !self.0.remove(overlay.name) {
            self.0.insert(overlay.name.into());
        }
    }
}

/// What part of the map is in the picture, whatever the picture's size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CameraView {
    /// The cell in the middle. Without one, the middle of the map.
    pub x: Option<f32>,
    pub y: Option<f32>,
    /// At 1 the whole map just fits.
    pub zoom: f32,
}

impl CameraView {
    pub const WHOLE_MAP: Self = Self {
        x: None,
        y: None,
        zoom: 1.0,
    };

    pub const fn near(x: f32, y: f32, zoom: f32) -> Self {
        Self {
            x: Some(x),
            y: Some(y),
            zoom,
        }
    }
}

impl Default for CameraView {
    fn default() -> Self {
        Self::WHOLE_MAP
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Cue {
    pub tick: u64,
    pub speed: Option<Speed>,
    /// Seconds to hold the picture.
    pub pause: Option<f64>,
    /// A robot's name, a colony's colour, or a kind such as `kara`.
    pub follow: Option<String>,
    pub overlays: Option<Overlays>,
    /// It stays until the next one. An empty one clears it.
    pub caption: Option<Text>,
    pub camera: Option<CameraView>,
    #[serde(skip_serializing_if = "ParamValues::is_empty")]
    pub set: ParamValues,
}

impl Cue {
    fn check(&self, params: &Params) -> Result<(), Text> {
        if self
            .pause
            .is_some_and(|pause| !(0.0..=3600.0).contains(&pause))
        {
            return Err(text!(
                "`pause` takes 0 to 3600 seconds",
                "`pause` braucht 0 bis 3600 Sekunden"
            ));
        }
        let is_sound = |camera: CameraView| {
            (0.25..=2000.0).contains(&camera.zoom)
                && [camera.x, camera.y]
                    .into_iter()
                    .flatten()
                    .all(f32::is_finite)
        };
        if !self.camera.is_none_or(is_sound) {
            return Err(text!(
                "the camera needs a cell and a `zoom` from 0.25 to 2000",
                "die Kamera braucht ein Feld und `zoom` von 0.25 bis 2000"
            ));
        }
        check_settings(&self.set, params)
    }
}

fn check_settings(settings: &ParamValues, params: &Params) -> Result<(), Text> {
    settings
        .iter()
        .try_for_each(|(key, value)| params.find(key)?.accept(value).map(drop))
}

impl Presentation {
    /// Its own title, or else the world's.
    pub fn title_for(&self, world_type: &WorldType) -> Text {
        self.title
            .clone()
            .unwrap_or_else(|| world_type.title.into())
    }

    pub(super) fn check(&self, params: &Params) -> Result<(), Text> {
        for cue in &self.cues {
            cue.check(params).map_err(|problem| {
                text!("the cue at tick {}", "der Einsatz bei Takt {}", cue.tick).join(": ", problem)
            })?;
        }
        for key in &self.view.pinned {
            params.find(key)?;
        }
        check_settings(&self.compare, params)
    }

    pub fn overlay_names(&self) -> impl Iterator<Item = &String> {
        let cued = self.cues.iter().filter_map(|cue| cue.overlays.as_ref());
        cued.chain([&self.view.overlays])
            .flat_map(|overlays| &overlays.0)
    }

    pub fn planned_edits(&self) -> Arc<[(u64, Edit)]> {
        let edits = self
            .cues
            .iter()
            .flat_map(|cue| cue.set.iter().map(|setting| (cue.tick, setting)));
        edits
            .map(|(tick, (key, value))| {
                (
                    tick,
                    Edit::Set {
                        key: key.clone(),
                        value: value.clone(),
                    },
                )
            })
            .collect()
    }
}
