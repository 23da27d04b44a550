//! How a scene is presented: title, speed, overlays, comparison, cues and sound. Only a cue's edits
//! change the run.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::Component;
use serde::{Deserialize, Serialize};

use super::cue::{Cue, CueKind, MAX_CUES, MAX_FILM_SECONDS};
use super::parameter_map::ParameterMap;
use super::viewing::{Overlays, ScoreCard, Speed, ViewKind};
use crate::sim::{Params, PlannedEdit, Value, WorldType};
use crate::text::{Text, text};

/// Parameter values by key.
pub(crate) type ParamValues = BTreeMap<String, Value>;

pub(crate) const MAX_SOUNDS: usize = 8;

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct Presentation {
    pub title: Option<Text>,
    /// One sentence on what to watch for.
    pub about: Option<Text>,
    pub view: View,
    /// The parameters in which a second run beside the first differs.
    pub compare: ParamValues,
    /// By tick, and within a tick in the order in which they play.
    pub cues: Vec<Cue>,
    pub sounds: Vec<Sound>,
    pub study: Option<Arc<ParameterMap>>,
    /// What a foreign file held beyond its map, to be written again.
    pub extras: BTreeMap<String, String>,
    /// The worlds of a file that has several, each with the source that opens it. Not saved.
    pub siblings: Vec<(String, PathBuf)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct View {
    #[serde(skip_serializing_if = "ViewKind::is_flat")]
    pub kind: ViewKind,
    #[serde(skip_serializing_if = "ScoreCard::is_auto")]
    pub scores: ScoreCard,
    pub speed: Option<Speed>,
    pub overlays: Overlays,
    /// Where a recording stops unless told otherwise, for a run that has no end.
    pub film_ticks: Option<u64>,
    /// The keys of the parameters that stay in view.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pinned: Vec<String>,
    /// The chart that a film shows, and the window at first, in place of the world's first.
    pub chart: Option<LeadingChart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LeadingChart {
    /// How fast the world's running total grows.
    Rate,
    Study,
}

/// A voice or music. It keeps its place in the film when cues move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sound {
    pub file: PathBuf,
    /// In seconds of film. Below zero, its beginning is cut off.
    #[serde(default)]
    pub start: f64,
    #[serde(default = "full_volume")]
    pub volume: f64,
}

fn full_volume() -> f64 {
    1.0
}

impl Sound {
    pub const VOLUMES: RangeInclusive<f64> = 0.0..=4.0;

    pub fn new(file: PathBuf, start: f64) -> Self {
        Self {
            file,
            start,
            volume: full_volume(),
        }
    }

    fn check(&self) -> Result<(), Text> {
        if self.start.abs() <= MAX_FILM_SECONDS && Self::VOLUMES.contains(&self.volume) {
            return Ok(());
        }
        Err(text!(
            "a sound takes a `start` from -{MAX_FILM_SECONDS} to {MAX_FILM_SECONDS} seconds and a `volume` from 0 to 4",
            "ein Ton braucht `start` von -{MAX_FILM_SECONDS} bis {MAX_FILM_SECONDS} Sekunden und `volume` von 0 bis 4"
        ))
    }
}

impl Presentation {
    /// Its own title, or else the world's.
    pub fn title_for(&self, world_type: &WorldType) -> Text {
        self.title
            .clone()
            .unwrap_or_else(|| world_type.title.into())
    }

    /// Whether the scene says how it plays. Any other is filmed as the window shows it.
    pub fn is_scripted(&self) -> bool {
        !self.cues.is_empty() || !self.sounds.is_empty()
    }

    /// What sets one side of a comparison apart.
    pub fn compared_settings(&self, side: &Params) -> impl Iterator<Item = Text> {
        let differing = self.compare.keys().filter_map(|key| side.find(key).ok());
        differing.map(|param| Text::from(param.label).join(": ", param.show(side.value(param))))
    }

    pub fn has_stops(&self) -> bool {
        self.cues.iter().any(|cue| cue.kind == CueKind::Stop)
    }

    pub fn first_speed(&self, world_type: &WorldType) -> Speed {
        self.view.speed.unwrap_or(Speed::new(world_type.pace))
    }

    pub fn check(&self, params: &Params) -> Result<(), Text> {
        if self.cues.len() > MAX_CUES || self.sounds.len() > MAX_SOUNDS {
            return Err(text!(
                "a scene takes up to {MAX_CUES} cues and {MAX_SOUNDS} sounds",
                "eine Szene fasst bis zu {MAX_CUES} Einsätze und {MAX_SOUNDS} Töne"
            ));
        }
        for cue in &self.cues {
            cue.check(params)
                .map_err(|problem| cue.place().join(": ", problem))?;
        }
        for key in &self.view.pinned {
            params.find(key)?;
        }
        for (key, value) in &self.compare {
            params.find(key)?.accept(value)?;
        }
        self.study
            .iter()
            .try_for_each(|study| study.check(params))?;
        self.sounds.iter().try_for_each(Sound::check)
    }

    pub fn overlay_names(&self) -> impl Iterator<Item = &String> {
        let cued = self.cues.iter().filter_map(|cue| match &cue.kind {
            CueKind::Overlays(overlays) => Some(overlays),
            _ => None,
        });
        cued.chain([&self.view.overlays])
            .flat_map(|overlays| &overlays.0)
    }

    pub fn planned_edits(&self) -> Arc<[PlannedEdit]> {
        self.cues.iter().flat_map(Cue::planned_edits).collect()
    }

    /// A file names its sounds from its own folder.
    pub(super) fn find_sounds_beside(&mut self, file: &Path) {
        for sound in &mut self.sounds {
            let path = folder_of(file).join(&sound.file);
            let path = std::path::absolute(&path).unwrap_or(path);
            // TOML could not hold a path that is not Unicode.
            if path.to_str().is_some() {
                sound.file = path;
            }
        }
    }

    /// With sounds named so that the file's folder can be moved as a whole.
    pub(super) fn for_file(&self, file: &Path) -> Self {
        let mut written = self.clone();
        for sound in &mut written.sounds {
            if let Ok(relative) = sound.file.strip_prefix(folder_of(file)) {
                sound.file = relative.into();
            }
        }
        written
    }
}

fn folder_of(file: &Path) -> PathBuf {
    let mut path = std::path::absolute(file).unwrap_or_else(|_| file.into());
    path.pop();
    path
}
