//! How a run is watched: its speed, its overlays, the kind of view and the camera.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::text::Phrase;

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

/// How a world is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ViewKind {
    /// A lit model in three dimensions
    Diorama,
    /// A map, seen from above
    #[default]
    Flat,
}

impl ViewKind {
    pub const ALL: [Self; 2] = [Self::Diorama, Self::Flat];

    pub fn label(self) -> Phrase {
        match self {
            Self::Diorama => Phrase("Diorama", "Diorama"),
            Self::Flat => Phrase("Flat map", "Flache Karte"),
        }
    }

    pub fn is_flat(&self) -> bool {
        *self == Self::Flat
    }

    pub fn other(self) -> Self {
        match self {
            Self::Diorama => Self::Flat,
            Self::Flat => Self::Diorama,
        }
    }
}

/// How much of the frame the scores and the chart take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ScoreCard {
    /// Shown, but small in a film's close shots of the diorama.
    #[default]
    Auto,
    Shown,
    /// One line above the world.
    Small,
    Hidden,
}

impl ScoreCard {
    pub const ALL: [Self; 4] = [Self::Auto, Self::Shown, Self::Small, Self::Hidden];

    pub fn label(self) -> Phrase {
        match self {
            Self::Auto => Phrase("Small in close shots", "Klein bei Nahaufnahmen"),
            Self::Shown => Phrase("Large", "Groß"),
            Self::Small => Phrase("Small", "Klein"),
            Self::Hidden => Phrase("Hidden", "Verborgen"),
        }
    }

    pub fn is_auto(&self) -> bool {
        *self == Self::Auto
    }

    pub fn toggled(self) -> Self {
        match self {
            Self::Auto | Self::Shown => Self::Hidden,
            Self::Small | Self::Hidden => Self::Auto,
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
    /// In degrees, clockwise from north and from straight down. Without them, a three-quarter view.
    /// The flat map ignores both.
    pub turn: Option<f32>,
    pub tilt: Option<f32>,
}

impl CameraView {
    pub const WHOLE_MAP: Self = Self {
        x: None,
        y: None,
        zoom: 1.0,
        turn: None,
        tilt: None,
    };
    /// Any more, and the camera would graze the ground.
    pub const MOST_TILT: f32 = 80.0;

    pub const fn near(x: f32, y: f32, zoom: f32) -> Self {
        Self {
            x: Some(x),
            y: Some(y),
            zoom,
            ..Self::WHOLE_MAP
        }
    }
}

impl Default for CameraView {
    fn default() -> Self {
        Self::WHOLE_MAP
    }
}
