//! A second run on the same world and clock, with some parameters set otherwise.

use crate::scene::Document;
use crate::scene::staging::Settings;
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
    pub fn of(Document { staging, script }: &Document, meter: Option<Meter>) -> Result<Option<Self>, Text> {
        if staging.compare.is_empty() {
            return Ok(None);
        }
        let mut recipe = script.setup.recipe.clone();
        staging.compare.iter().try_for_each(|(key, value)| recipe.set(key, value))?;
        let made = script.edits.iter().map(|dated| (dated.at.tick, dated.edit.clone()));
        let has_begun = script.end.beat > 0 || !script.edits.is_empty();
        let to_come = script.planned.iter().filter(|(tick, _)| !has_begun || *tick > script.end.tick).cloned();
        let planned = made.chain(to_come).filter(|(_, edit)| shares(&staging.compare, edit)).collect();
        let mut world = World::new();
        let timeline = Timeline::start(&mut world, Script { planned, ..Script::new(recipe.build()?) }, meter);
        Ok(Some(Self { world, timeline }))
    }
}
