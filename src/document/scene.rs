//! A scene, which describes a start, and the run that is built from it.

use super::presentation::Presentation;
use super::refit::refitted;
use super::retime::retimed;
use crate::sim::Clock;
use crate::sim::DatedEdit;
use crate::sim::MoveLog;
use crate::sim::Replies;
use crate::sim::{RunLog, Simulation, WorldSpec, WorldType};
use crate::text::Text;
use serde::Deserialize;
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a source describes. It can still be changed before it is built.
#[derive(Clone)]
pub(crate) struct Scene {
    pub spec: WorldSpec,
    pub presentation: Presentation,
    /// What happened, if the source is a stored run.
    pub past: Option<Past>,
    /// Where its program is from.
    pub program_file: Option<PathBuf>,
    /// What the user should know of how it was read.
    pub note: Option<Text>,
}

/// A run, and how to present it.
#[derive(Clone)]
pub(crate) struct Run {
    pub presentation: Presentation,
    pub log: RunLog,
}

impl Run {
    pub fn new(log: RunLog) -> Self {
        Self {
            presentation: Presentation::default(),
            log,
        }
    }

    pub fn of(simulation: &Simulation, presentation: &Presentation) -> Self {
        Self {
            presentation: presentation.clone(),
            log: simulation.log().clone(),
        }
    }

    pub fn world_type(&self) -> &'static WorldType {
        self.log.start.spec.world_type
    }

    pub fn title(&self) -> Text {
        self.presentation.title_for(self.world_type())
    }
}

impl Scene {
    pub fn new(spec: WorldSpec) -> Self {
        Self {
            spec,
            presentation: Presentation::default(),
            past: None,
            program_file: None,
            note: None,
        }
    }

    pub fn add_note(&mut self, note: Text) {
        self.note = Some(match self.note.take() {
            Some(earlier) => earlier.join(" ", note),
            None => note,
        });
    }

    /// Unless it has a title.
    pub fn titled_after(mut self, file: &Path) -> Self {
        let stem = file
            .file_stem()
            .map(|stem| Text::same(stem.to_string_lossy()));
        self.presentation.title = self.presentation.title.or(stem);
        self
    }

    pub fn build(self) -> Result<Run, Text> {
        self.presentation.check(&self.spec.params)?;
        let mut log = RunLog::new(self.spec.build()?);
        log.planned = self.presentation.planned_edits();
        if let Some(past) = self.past {
            past.fill(&mut log);
            log = retimed(refitted(log));
        }
        Ok(Run {
            presentation: self.presentation,
            log,
        })
    }
}

/// `FILE#3` is the third scene in that file, and a file alone stands for its first.
pub(crate) fn file_and_number(source: &Path) -> (&Path, usize) {
    let numbered = source.to_str().and_then(|source| source.rsplit_once('#'));
    match numbered {
        Some((file, number))
            if !source.exists()
                && let Ok(number) = number.parse() =>
        {
            (Path::new(file), number)
        }
        _ => (source, 1),
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Past {
    pub(super) edits: Vec<DatedEdit>,
    pub(super) idle_beats: Vec<u64>,
    pub(super) end: Clock,
    #[serde(rename = "tape")]
    pub(super) moves: Arc<MoveLog>,
    #[serde(default)]
    pub(super) replies: Replies,
}

impl Past {
    /// Moves that have not been played yet.
    pub fn of_moves(moves: MoveLog) -> Self {
        Self {
            edits: Vec::new(),
            idle_beats: Vec::new(),
            end: Clock::default(),
            moves: moves.into(),
            replies: Replies::default(),
        }
    }

    pub fn fill(self, log: &mut RunLog) {
        log.edits = self.edits;
        log.idle_beats = self.idle_beats;
        log.end = self.end;
        log.logged_beats = self.moves.beats();
        log.moves = self.moves;
        log.replies = self.replies;
    }
}
