//! Applies an edit between two ticks. A refused one leaves the world as it was.

use super::clock::clock;
use super::edit::Edit;
use super::edit_handlers::{EditHandlers, EditResult, run_handler};
use super::events::forget_events_from;
use super::grid::{Cell, MAX_ACTORS};
use super::layout::too_many_actors;
use super::lifecycle::StartLayout;
use super::lifecycle::{load, settle};
use super::movement::{Movement, Policy};
use super::occupancy::{Occupancy, Occupant};
use super::outcome::Outcome;
use super::params::{Effect, Params};
use super::piece::{Identity, Kind, Layer, Piece, Pose, Role};
use super::repeats::SeenStates;
use super::roster::Roster;
use super::schedules::Interrupt;
use super::spawning::{NextId, despawn, relocate, spawn};
use super::spec::WorldSpec;
use super::value::Value;
use super::world_type::world_type;
use crate::text::{Text, text};
use bevy::prelude::*;
use std::ops::Range;

impl Edit {
    /// Whether it may add or remove so many pieces that the window would have to wait.
    pub fn is_heavy(&self, world: &World) -> bool {
        const MANY_PIECES: u64 = 20_000;
        let params = world.resource::<Params>();
        let Self::Set { key, value } = self else {
            return false;
        };
        let Ok(param) = params.find(key) else {
            return false;
        };
        let Ok(Value::Number(number)) = param.accept(value) else {
            return false;
        };
        let largest = (number as u64).max(params.number(param).into());
        world.resource::<EditHandlers>().set(param).is_some() && largest >= MANY_PIECES
    }

    /// Changes the world between two ticks. An ended run is judged afresh.
    pub fn apply(&self, world: &mut World) -> Result<EditEffect, Text> {
        self.apply_to(world, self.subject(world)?)
    }

    /// The piece that an edit is made to, and its cell.
    fn subject(&self, world: &World) -> Result<Option<(Occupant, Cell)>, Text> {
        let occupancy = world.resource::<Occupancy>();
        let is_turnable = |actor: &Occupant| {
            world_type(world).can_turn && actor.identity.kind.role == Role::Mover
        };
        let (found, cell) = match *self {
            Self::Erase { cell } => (occupancy.top_down(cell).next(), cell),
            Self::Drag { from, .. } => (draggable(occupancy, from), from),
            Self::Turn { cell } => (occupancy.eldest(cell).filter(is_turnable), cell),
            _ => return Ok(None),
        };
        let nothing = || {
            text!(
                "There is nothing for that on {cell}.",
                "Auf {cell} ist dafür nichts."
            )
        };
        Ok(Some((found.ok_or_else(nothing)?, cell)))
    }

    pub(super) fn apply_to(
        &self,
        world: &mut World,
        subject: Option<(Occupant, Cell)>,
    ) -> Result<EditEffect, Text> {
        let first_id = world.resource::<NextId>().0;
        let handlers = world.resource::<EditHandlers>();
        match (self, subject) {
            (Self::Set { key, value }, _) => set_parameter(world, key, value)?,
            (Self::Paint { kind, tag, cell }, _) => {
                paint(
                    world,
                    Piece::tagged(world_type(world).kind(kind)?, *cell, *tag),
                )?;
            }
            (Self::Erase { .. }, Some((occupant, cell))) => {
                match handlers.erase(occupant.identity.kind) {
                    Some(handler) => run_handler(world, handler, (occupant, cell))?,
                    None => despawn(world, &[occupant.entity]),
                }
            }
            (Self::Drag { to, .. }, Some((held, from))) if from != *to => {
                check_room(world, held.identity.kind, *to)?;
                relocate(world, held.entity, *to);
            }
            (Self::Turn { .. }, Some((actor, _))) => {
                if let Some(mut pose) = world.get_mut::<Pose>(actor.entity) {
                    *pose = Pose::resting(pose.facing.right());
                }
            }
            (Self::Erase { .. } | Self::Drag { .. } | Self::Turn { .. }, _) => {}
            (Self::Answer(answer), _) => {
                let handler = handlers.answer.ok_or_else(nothing_asked)?;
                run_handler(world, handler, answer.clone())?;
            }
            (Self::Act { name, tag }, _) => {
                let action = world_type(world).action(name)?;
                if let Some(handler) = handlers.action {
                    run_handler(world, handler, (action, *tag))?;
                }
            }
        }
        world.run_schedule(Interrupt);
        world.insert_resource(Outcome::default());
        // What ended the run, such as a bump into a tree, may not happen now.
        forget_events_from(world, clock(world).tick + 1);
        world.insert_resource(SeenStates::default());
        settle(world, Some(self));
        Ok(EditEffect {
            subject: subject.map(|(occupant, cell)| (occupant.identity, cell)),
            spawned: first_id..world.resource::<NextId>().0,
        })
    }
}

/// Which pieces an edit concerned.
#[derive(Clone, Debug, Default)]
pub(crate) struct EditEffect {
    pub(super) subject: Option<(Identity, Cell)>,
    pub(super) spawned: Range<u32>,
}

pub(crate) fn nothing_asked() -> Text {
    text!("Nothing has been asked.", "Es wurde nichts gefragt.")
}

pub(super) fn paint(world: &mut World, piece: Piece) -> EditResult {
    let brushes = world_type(world).inspector.brushes(world, piece.kind);
    if !piece.kind.is_paintable() || brushes.iter().all(|(tag, _)| *tag != piece.tag) {
        return Err(text!(
            "That cannot be painted here.",
            "Das lässt sich hier nicht malen."
        ));
    }
    match world.resource::<EditHandlers>().paint(piece.kind) {
        Some(handler) => run_handler(world, handler, piece),
        None => place(world, piece),
    }
}

pub(crate) fn draggable(occupancy: &Occupancy, cell: Cell) -> Option<Occupant> {
    occupancy
        .top_down(cell)
        .find(|occupant| occupant.identity.kind.is_draggable())
}

/// Where the slider of a live parameter takes effect: the next tick's systems read the new
/// [`Params`]. One that shapes the map goes through `document/rebuild.rs`, unless a cue sets it.
pub(super) fn set_parameter(world: &mut World, key: &str, value: &Value) -> EditResult {
    let mut params = world.resource::<Params>().clone();
    let param = params.set(key, value)?;
    if param.effect == Effect::Live {
        if let Some(handler) = world.resource::<EditHandlers>().set(param) {
            run_handler(world, handler, params.clone())?;
        }
        world.insert_resource(params);
        return Ok(());
    }
    // The clock runs on, so that a scripted demo can rebuild its map between two cues.
    let now = clock(world);
    let mut spec = WorldSpec {
        map: Some(world.resource::<StartLayout>().0.clone()),
        ..WorldSpec::of(world)
    };
    spec.set(key, value)?;
    load(world, &spec.build()?);
    world.insert_resource(now);
    Ok(())
}

/// Says why a piece of this kind cannot be put on the cell.
pub(crate) fn check_room(world: &World, kind: &Kind, cell: Cell) -> Result<(), Text> {
    let occupancy = world.resource::<Occupancy>();
    if !occupancy.size().contains(cell) {
        return Err(text!(
            "{cell} is outside the map.",
            "{cell} liegt außerhalb der Karte."
        ));
    }
    let stacks = world.resource::<Movement>().policy == Policy::Stacking;
    let rivals: &[Layer] = match kind.layer() {
        Layer::Terrain => &[Layer::Actors, Layer::Ground, Layer::Terrain],
        Layer::Ground => &[Layer::Terrain, Layer::Ground],
        Layer::Actors if stacks => &[Layer::Terrain],
        Layer::Actors => &[Layer::Terrain, Layer::Actors],
    };
    let rival = rivals
        .iter()
        .find_map(|layer| Piece::of(world, occupancy.at(*layer, cell)?.entity));
    match rival {
        Some(rival) => Err(text!("No room on {cell}", "Kein Platz auf {cell}")
            .join(": ", world_type(world).inspector.label(&rival))),
        None => Ok(()),
    }
}

/// Spawns a piece where there is room for it.
pub(crate) fn place(world: &mut World, piece: Piece) -> Result<(), Text> {
    check_room(world, piece.kind, piece.cell)?;
    if piece.kind.role == Role::Mover && world.resource::<Roster>().count() >= MAX_ACTORS as usize {
        return Err(too_many_actors());
    }
    spawn(world, piece);
    Ok(())
}
