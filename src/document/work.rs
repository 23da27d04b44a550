//! Which parts of a document are saved.

use super::catalog::Contents;
use super::formats::run_file::SavedParts;
use bevy::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

/// Names one state of a part. Zero is how the document was opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp(u64);

impl Stamp {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A stamp for each part, since some formats hold only one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Revision {
    /// What was painted.
    pub map: Stamp,
    pub program: Stamp,
    pub parameters: Stamp,
    pub seed: Stamp,
}

#[derive(Component, Clone, Default)]
pub(crate) struct Work {
    /// Undo brings back an earlier one.
    pub present: Revision,
    pub saved: Revision,
    /// A painting that is unsaved, but has a backup of its own.
    pub set_aside: Option<Stamp>,
}

impl Work {
    /// For a document that is opened from its backup.
    pub fn resumed(parts: SavedParts) -> Self {
        let stamp = |is_saved| {
            if is_saved {
                Stamp::default()
            } else {
                Stamp::fresh()
            }
        };
        let present = Revision {
            map: stamp(parts.map),
            program: stamp(parts.program),
            parameters: stamp(parts.parameters),
            seed: Stamp::default(),
        };
        Self {
            present,
            ..default()
        }
    }

    pub fn saved_parts(&self) -> SavedParts {
        SavedParts {
            map: self.present.map == self.saved.map,
            program: !self.has_unsaved_program(),
            parameters: self.present.parameters == self.saved.parameters,
        }
    }

    pub fn is_saved(&self) -> bool {
        self.present == self.saved
    }

    /// Whether closing would lose something. A new seed alone is not work.
    pub fn needs_backup(&self) -> bool {
        Revision {
            seed: self.saved.seed,
            ..self.present
        } != self.saved
    }

    pub fn has_unsaved_program(&self) -> bool {
        self.present.program != self.saved.program
    }

    /// Whether something is painted that only this document holds.
    pub fn has_painting_at_risk(&self) -> bool {
        self.present.map != self.saved.map && self.set_aside != Some(self.present.map)
    }

    pub fn note_saved(&mut self, revision: Revision, contents: Contents) {
        match contents {
            Contents::Everything => self.saved = revision,
            Contents::Map => {
                self.saved.map = revision.map;
                self.saved.seed = revision.seed;
            }
            Contents::Program => self.saved.program = revision.program,
            Contents::Other => {}
        }
    }
}
