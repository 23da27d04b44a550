//! What a document's entity is called, which files it has, and whether it is shown.

use crate::code::Source;
use crate::files::WatchedFile;
use crate::sim::Breakpoint;
use crate::text::Text;
use bevy::prelude::*;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

#[derive(Component)]
pub(crate) struct Document {
    pub name: Text,
    /// Where Save writes it.
    pub file: Option<WatchedFile>,
    /// The file that it was opened from.
    pub source: Option<PathBuf>,
    /// The name of the preset that it was opened from.
    pub preset: Option<PathBuf>,
    /// The tick that it shows at first.
    pub opens_at: u64,
    pub opens_paused: bool,
    pub opened: Instant,
    /// The document that this one was derived from. It may have been closed since.
    pub parent: Option<Entity>,
    /// It is only there to be looked at, such as a sample solution or a pupil's program.
    pub is_apart: bool,
    pub shown_last: Instant,
}

impl Document {
    pub fn named(name: Text) -> Self {
        Self {
            name,
            file: None,
            source: None,
            preset: None,
            opens_at: 0,
            opens_paused: false,
            opened: Instant::now(),
            parent: None,
            is_apart: false,
            shown_last: Instant::now(),
        }
    }
}

/// Exactly one document has this. It alone plays, and requests go to it.
#[derive(Component)]
pub(crate) struct Shown;

/// The document goes as soon as its changes, saves and backup are done.
#[derive(Component)]
pub(crate) struct Closing;

#[derive(Component, Default)]
pub(crate) struct ProgramFile {
    pub file: Option<WatchedFile>,
    /// What the file says now, while the editor has unsaved changes too.
    pub conflict: Option<Source>,
}

/// Where its program is to stop. They outlast a rebuild of the world.
#[derive(Component, Default)]
pub(crate) struct Breakpoints(pub BTreeSet<Breakpoint>);
