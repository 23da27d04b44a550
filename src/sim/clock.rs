//! Where a run is in time, and what its latest tick has to report.

use super::saved::Saved;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// Counted ticks, as users see them.
    pub tick: u64,
    /// Every run of [`Tick`], also one in which a program only computed or the run was found to
    /// be over. Edits are filed under beats.
    pub beat: u64,
}

impl Saved for Clock {}

/// What the systems of one tick tell each other and the timeline.
#[derive(Resource, Default)]
pub(crate) struct TickReport {
    pub moved: u32,
    /// Nothing happened but the end of the run, so the tick is not counted.
    pub idle: bool,
    /// The tick took much work, so a seek should not have to repeat it.
    pub costly: bool,
}

pub(crate) fn clock(world: &World) -> Clock {
    *world.resource()
}
