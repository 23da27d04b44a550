//! One instruction to a film, tied to a tick of its run.

use serde::{Deserialize, Serialize};

use super::viewing::{CameraView, Overlays, ScoreCard, Speed, ViewKind};
use crate::sim::{Edit, Params, PlannedEdit};
use crate::text::{Text, text};

pub(crate) const MAX_CUES: usize = 50_000;
pub(crate) const MAX_FILM_SECONDS: f64 = 8.0 * 3600.0;
/// The longest that one cue lasts.
pub(crate) const MAX_SECONDS: f64 = 3600.0;
/// In both languages together.
const MAX_TEXT_BYTES: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cue {
    /// Or [`Cue::AT_END`].
    pub tick: u64,
    /// Seconds of film after its turn, which comes when the earlier cues of its tick have held.
    pub delay: f64,
    /// How long it lasts. Without them, until the next of its kind.
    pub seconds: Option<f64>,
    pub kind: CueKind,
    /// It is the director's, and tells of this very run. See [`super::told`].
    pub is_told: bool,
}

/// An actor is named by a robot's letter, a colony's colour or a kind, and `#` with its id where
/// several share that. An empty name or caption clears the one before.
///
/// A further kind counts as drawn, and needs nothing here but its variant. The rest is in `film/`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CueKind {
    /// See [`PlannedEdit`].
    Edits {
        edits: Vec<Edit>,
        idle_beats: u64,
    },
    Speed(Speed),
    Overlays(Overlays),
    View(ViewKind),
    Scores(ScoreCard),
    /// It takes the cue's seconds to get there, or else about one.
    Camera {
        view: Option<CameraView>,
        follow: Option<String>,
        /// Just behind the one it follows. Its `turn` then counts from where that looks.
        rides: bool,
    },
    Select(String),
    Caption(Text),
    Spotlight(String),
    /// Without words of its own it gives the inspector's reason.
    Callout {
        actor: String,
        says: Option<Text>,
    },
    /// One of the world's charts, from 1, in place of the whole picture.
    Chart(usize),
    Fade(Fade),
    Trim(Trim),
    /// A talk and a page wait here. A video passes over it.
    Stop,
    /// Holds the run behind these words.
    Card(Text),
    Pause,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fade {
    In,
    /// It stays black until the next fade.
    Out,
}

/// Where the film begins or ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Trim {
    In,
    Out,
}

impl CueKind {
    /// A camera that follows nobody.
    pub fn camera(view: CameraView) -> Self {
        Self::Camera {
            view: Some(view),
            follow: None,
            rides: false,
        }
    }

    /// Whether the run stands still while it lasts.
    pub fn holds(&self) -> bool {
        matches!(self, Self::Card(_) | Self::Pause)
    }

    /// Whether it says when ticks come. Such a cue has no delay while the run goes on.
    pub fn sets_pace(&self) -> bool {
        self.holds() || matches!(self, Self::Speed(_))
    }

    /// Whether it puts something into the picture while it lasts.
    pub fn is_drawn(&self) -> bool {
        match self {
            Self::Caption(words) => !words.en.is_empty(),
            Self::Spotlight(actor) | Self::Callout { actor, .. } => !actor.is_empty(),
            Self::Edits { .. }
            | Self::Speed(_)
            | Self::Overlays(_)
            | Self::View(_)
            | Self::Scores(_)
            | Self::Stop
            | Self::Camera { .. }
            | Self::Select(_)
            | Self::Trim(_)
            | Self::Pause => false,
            _ => true,
        }
    }

    /// The actor that it is about.
    pub fn actor(&self) -> Option<&str> {
        match self {
            Self::Camera { follow, .. } => follow.as_deref(),
            Self::Select(actor) | Self::Spotlight(actor) | Self::Callout { actor, .. } => {
                Some(actor)
            }
            _ => None,
        }
    }
}

impl Cue {
    /// The tick of a cue that comes when the end of the run has been shown, whenever that is.
    pub const AT_END: u64 = u64::MAX;

    pub fn new(tick: u64, kind: CueKind) -> Self {
        Self {
            tick,
            delay: 0.0,
            seconds: None,
            kind,
            is_told: false,
        }
    }

    pub fn lasting(self, seconds: f64) -> Self {
        Self {
            seconds: Some(seconds),
            ..self
        }
    }

    /// The seconds for which it holds the run.
    pub fn hold(&self) -> f64 {
        match self.kind.holds() {
            true => self.delay + self.seconds.unwrap_or(0.0),
            false => 0.0,
        }
    }

    pub fn planned_edits(&self) -> impl Iterator<Item = PlannedEdit> {
        let (edits, idle_beats) = match &self.kind {
            CueKind::Edits { edits, idle_beats } => (&edits[..], *idle_beats),
            _ => (&[][..], 0),
        };
        edits.iter().map(move |edit| PlannedEdit {
            tick: self.tick,
            idle_beats,
            edit: edit.clone(),
        })
    }

    pub fn of_edit(planned: PlannedEdit) -> Self {
        let PlannedEdit {
            tick,
            idle_beats,
            edit,
        } = planned;
        Self::new(
            tick,
            CueKind::Edits {
                edits: vec![edit],
                idle_beats,
            },
        )
    }

    pub(super) fn place(&self) -> Text {
        match self.tick {
            Self::AT_END => text!("the cue at the end", "der Einsatz am Ende"),
            tick => text!("the cue at tick {tick}", "der Einsatz bei Takt {tick}"),
        }
    }

    pub(super) fn check(&self, params: &Params) -> Result<(), Text> {
        let key = match self.kind {
            CueKind::Card(_) | CueKind::Pause => "pause",
            CueKind::Camera { .. } => "glide",
            _ => "seconds",
        };
        check_seconds(key, self.seconds.unwrap_or(0.0), MAX_SECONDS)?;
        check_seconds("delay", self.delay, MAX_FILM_SECONDS)?;
        match &self.kind {
            CueKind::Edits { .. } if self.tick == Self::AT_END => Err(text!(
                "a change needs a tick with a number",
                "eine Änderung braucht einen Takt mit einer Zahl"
            )),
            CueKind::Edits { edits, .. } => edits.iter().try_for_each(|edit| match edit {
                Edit::Set { key, value } => params.find(key)?.accept(value).map(drop),
                _ => Ok(()),
            }),
            CueKind::Camera {
                view: Some(view), ..
            } => check_camera(view),
            CueKind::Chart(0) => Err(text!("`chart` counts from 1", "`chart` zählt ab 1")),
            CueKind::Caption(words)
            | CueKind::Card(words)
            | CueKind::Callout {
                says: Some(words), ..
            } if words.en.len() + words.de.len() > MAX_TEXT_BYTES => Err(text!(
                "its words take more than {MAX_TEXT_BYTES} bytes",
                "sein Text hat mehr als {MAX_TEXT_BYTES} Bytes"
            )),
            _ => Ok(()),
        }
    }
}

fn check_seconds(key: &str, seconds: f64, most: f64) -> Result<(), Text> {
    if (0.0..=most).contains(&seconds) {
        return Ok(());
    }
    Err(text!(
        "`{key}` takes 0 to {most} seconds",
        "`{key}` braucht 0 bis {most} Sekunden"
    ))
}

fn check_camera(view: &CameraView) -> Result<(), Text> {
    const MOST_TILT: f32 = CameraView::MOST_TILT;
    const MOST_TURN: f32 = 100_000.0;
    if !(0.25..=2000.0).contains(&view.zoom)
        || ![view.x, view.y].into_iter().flatten().all(f32::is_finite)
    {
        return Err(text!(
            "the camera needs a cell and a `zoom` from 0.25 to 2000",
            "die Kamera braucht ein Feld und `zoom` von 0.25 bis 2000"
        ));
    }
    if view
        .tilt
        .is_some_and(|tilt| !(0.0..=MOST_TILT).contains(&tilt))
    {
        return Err(text!(
            "the camera's `tilt` takes 0 to {MOST_TILT} degrees",
            "`tilt` der Kamera braucht 0 bis {MOST_TILT} Grad"
        ));
    }
    if view
        .turn
        .is_some_and(|turn| !(-MOST_TURN..=MOST_TURN).contains(&turn))
    {
        return Err(text!(
            "the camera's `turn` takes -{MOST_TURN} to {MOST_TURN} degrees",
            "`turn` der Kamera braucht -{MOST_TURN} bis {MOST_TURN} Grad"
        ));
    }
    Ok(())
}
