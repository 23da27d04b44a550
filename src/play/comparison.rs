//! A second run on the same world and clock, with some parameters set otherwise.

use crate::scene::Run;
use crate::scene::presentation::Settings;
use crate::sim::*;
use crate::text::Text;
use bevy::prelude::World;

pub(super) struct Rival {
    pub world: World,
    pub timeline: Timeline,
}

/// Whether the second run shares an edit: all but those of the parameters that it is about.
pub(super) fn shares(differences: &Settings, edit: &Edit) -> bool {
    !matches!(edit, Edit::Set { key, .. } if differences.contains_key(key))
}

impl Rival {
    /// `None` if the document compares nothing.
    pub fn of(Run { presentation, log }: &Run, meter: Option<MemoryMeter>) -> Result<Option<Self>, Text> {
        if presentation.compare.is_empty() {
            return Ok(None);
        }
        let mut spec = log.built.spec.clone();
        presentation.compare.iter().try_for_each(|(key, value)| spec.set(key, value))?;
        let made = log.edits.iter().map(|dated| (dated.at.tick, dated.edit.clone()));
        let has_begun = log.end.beat > 0 || !log.edits.is_empty();
        let to_come = log.planned.iter().filter(|(tick, _)| !has_begun || *tick > log.end.tick).cloned();
        let planned = made.chain(to_come).filter(|(_, edit)| shares(&presentation.compare, edit)).collect();
        let mut world = World::new();
        let timeline = Timeline::start(&mut world, RunLog { planned, ..RunLog::new(spec.build()?) }, meter);
        Ok(Some(Self { world, timeline }))
    }
}
