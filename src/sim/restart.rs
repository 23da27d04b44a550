//! The start of a run with the user's edits worked in, as Restart shows it and a scene holds it.
//!
//! An edit names cells, and in mid-run other things stand there than at tick 0. So each is applied
//! to the piece that it was made to.

use super::edit::Edit;
use super::grid::Cell;
use super::lifecycle::StartLayout;
use super::occupancy::{Occupancy, Occupant};
use super::piece::{Id, Identity, Role, Terrain};
use super::run_log::{DatedEdit, RunLog};
use super::simulation::Simulation;
use super::spec::WorldSpec;
use crate::text::{Text, text};
use bevy::prelude::*;
use std::collections::HashMap;

pub(crate) struct AmendedStart {
    pub spec: WorldSpec,
    /// The edits that have no room at tick 0, each in words and with the reason.
    pub left_out: Vec<Text>,
}

impl RunLog {
    /// With all that was painted, and the parameters as they are at `beat`.
    pub fn amended_start(&self, beat: u64) -> AmendedStart {
        let edits = self.edits_with_effects(beat);
        if edits.is_empty() {
            return AmendedStart {
                spec: self.start.spec.clone(),
                left_out: Vec::new(),
            };
        }
        let mut start = StartWorld {
            world: self.start.spawn(),
            twins: HashMap::new(),
        };
        let mut left_out = Vec::new();
        for dated in &edits {
            if let Err(reason) = start.apply(dated)
                && dated.edit.changes_map()
            {
                left_out.push(
                    dated
                        .edit
                        .describe(self.start.spec.world_type)
                        .join(": ", reason),
                );
            }
        }
        let mut spec = WorldSpec::of(&start.world);
        if self.start.spec.map.is_none()
            && edits
                .iter()
                .all(|dated| matches!(dated.edit, Edit::Set { .. }))
        {
            spec.map = None;
        }
        AmendedStart { spec, left_out }
    }

    fn edits_with_effects(&self, beat: u64) -> Vec<DatedEdit> {
        let counts = |dated: &&DatedEdit| match dated.edit {
            Edit::Answer(_) => false,
            _ => dated.edit.changes_map() || dated.at.beat <= beat,
        };
        let unplayed = self
            .own_edits()
            .filter(|dated| dated.effect.is_none() && dated.edit.changes_map());
        let played = unplayed.last().map(|last| {
            let mut simulation = Simulation::start(self.clone(), None);
            simulation.run_to_beat(last.at.beat);
            simulation
        });
        let log = played.as_ref().map_or(self, Simulation::log);
        log.own_edits().filter(counts).cloned().collect()
    }
}

struct StartWorld {
    world: World,
    /// For each piece that an edit has made in the run, the id of the one that it has made here.
    twins: HashMap<Id, Id>,
}

impl StartWorld {
    fn apply(&mut self, dated: &DatedEdit) -> Result<(), Text> {
        let in_run = dated.effect.clone().unwrap_or_default();
        let here = match (&dated.edit, in_run.subject) {
            (Edit::Paint { kind, cell, .. }, _) => match dated.edit.apply(&mut self.world) {
                // What was painted again after a mover had taken it is here anyway.
                Err(_) if self.has(kind, *cell) => return Ok(()),
                result => result?,
            },
            (Edit::Erase { .. } | Edit::Drag { .. } | Edit::Turn { .. }, None) => return Ok(()),
            (edit, Some((identity, cell))) => match self.find(identity, cell) {
                Some(subject) => edit.apply_to(&mut self.world, Some(subject))?,
                None if matches!(edit, Edit::Erase { .. }) => return Ok(()),
                None => {
                    return Err(text!(
                        "It is not there at the start.",
                        "Das gibt es am Anfang noch nicht."
                    ));
                }
            },
            (edit, None) => edit.apply(&mut self.world)?,
        };
        self.twins
            .extend(in_run.spawned.map(Id).zip(here.spawned.map(Id)));
        Ok(())
    }

    fn has(&self, kind: &str, cell: Cell) -> bool {
        let mut present = self.world.resource::<Occupancy>().top_down(cell);
        present.any(|occupant| {
            occupant.identity.kind.name == kind && occupant.identity.kind.role != Role::Mover
        })
    }

    /// The piece that is `identity` in the run, and its cell here.
    fn find(&mut self, identity: Identity, cell: Cell) -> Option<(Occupant, Cell)> {
        if identity.kind.role == Role::Terrain {
            return Some((
                self.world
                    .resource::<Occupancy>()
                    .find(identity.kind, cell)?,
                cell,
            ));
        }
        let is_from_start =
            (identity.id.0 as usize) < self.world.resource::<StartLayout>().0.pieces.len();
        let id = self
            .twins
            .get(&identity.id)
            .copied()
            .or(is_from_start.then_some(identity.id))?;
        let mut pieces = self
            .world
            .query_filtered::<(Entity, &Identity, &Cell), Without<Terrain>>();
        let (entity, found, cell) = pieces
            .iter(&self.world)
            .find(|(_, found, _)| found.id == id && found.kind == identity.kind)?;
        Some((
            Occupant {
                entity,
                identity: *found,
            },
            *cell,
        ))
    }
}
