//! A second run on the same clock, with some parameters set otherwise.

use super::presentation::ParamValues;
use super::scene::Run;
use crate::sim::PlannedEdit;
use crate::sim::{Edit, MemoryMeter, RunLog, Simulation};
use crate::text::{Text, text};
use bevy::prelude::*;

#[derive(Component)]
pub(crate) struct Comparison(pub Option<Simulation>);

/// Whether the second run shares an edit: all but those of the parameters that it is about.
fn is_shared(differences: &ParamValues, edit: &Edit) -> bool {
    !matches!(edit, Edit::Set { key, .. } if differences.contains_key(key))
}

impl Comparison {
    pub fn of(Run { presentation, log }: &Run, meter: &MemoryMeter) -> Result<Self, Text> {
        if presentation.compare.is_empty() {
            return Ok(Self(None));
        }
        let mut spec = log.start.spec.clone();
        if let Some(bot) = spec.external_bots.bots().find(|bot| bot.is_behind_a_port()) {
            let name = &bot.name;
            return Err(text!(
                "`{name}` is behind a port, so it could not tell two games side by side apart. Compare with a `cmd:` bot, which is started for each.",
                "`{name}` läuft hinter einem Port und könnte zwei Spiele nebeneinander nicht unterscheiden. Vergleiche mit einem `cmd:`-Bot, der für jedes gestartet wird."
            ));
        }
        for (key, value) in &presentation.compare {
            spec.set(key, value)?;
        }
        let made = log.edits.iter().map(|dated| (dated.at.tick, &dated.edit));
        let to_come = log
            .planned
            .iter()
            .filter(|planned| !log.has_begun() || planned.tick > log.end.tick);
        // The second run has other idle beats, or none.
        let planned = made
            .chain(to_come.map(|planned| (planned.tick, &planned.edit)))
            .filter(|(_, edit)| is_shared(&presentation.compare, edit))
            .map(|(tick, edit)| PlannedEdit {
                tick,
                idle_beats: 0,
                edit: edit.clone(),
            })
            .collect();
        let log = RunLog {
            planned,
            ..RunLog::new(spec.build()?)
        };
        Ok(Self(Some(Simulation::start(log, Some(meter.clone())))))
    }

    pub(super) fn share(&mut self, differences: &ParamValues, edit: &Edit) {
        if let Some(second) = self.0.as_mut().filter(|_| is_shared(differences, edit)) {
            // What has no room over there is left out over there.
            second.edit(edit.clone()).ok();
        }
    }
}
