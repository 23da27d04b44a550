//! Every change from outside. A refused edit leaves the world as it was.

use super::params::Effect;
use super::*;
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Edit {
    Set {
        key: String,
        value: Value,
    },
    Paint {
        kind: String,
        tag: u32,
        cell: Cell,
    },
    /// Removes the topmost thing on the cell.
    Erase {
        cell: Cell,
    },
    Drag {
        from: Cell,
        to: Cell,
    },
    /// A quarter turn to the right.
    Turn {
        cell: Cell,
    },
    /// One of the world's own actions, for the mover with this tag or for all.
    Act {
        name: String,
        tag: Option<u32>,
    },
    /// To a brain's question; `None` declines.
    Answer(Option<String>),
}

impl Edit {
    pub fn set(param: &Param, value: Value) -> Self {
        Self::Set { key: param.key.into(), value }
    }

    pub fn sets(&self, param: &Param) -> bool {
        matches!(self, Self::Set { key, .. } if key == param.key)
    }

    pub fn describe(&self, rules: &dyn Rules) -> Text {
        match self {
            Self::Set { key, value } => match rules.params().find(key) {
                Ok(param) => Text::from(param.label).join(": ", param.show(value)),
                Err(problem) => problem,
            },
            Self::Paint { kind, cell, .. } => find_kind(rules, kind)
                .map_or_else(|problem| problem, |kind| kind.label.into())
                .join(" ", text!("placed on {cell}", "auf {cell} gesetzt")),
            Self::Answer(answer) => text!("Answer: {}", "Antwort: {}", answer.as_deref().unwrap_or("–")),
            Self::Erase { cell } => text!("Erased on {cell}", "Auf {cell} radiert"),
            Self::Drag { from, to } => text!("Dragged from {from} to {to}", "Von {from} nach {to} gezogen"),
            Self::Turn { cell } => text!("Turned on {cell}", "Auf {cell} gedreht"),
            Self::Act { name, .. } => {
                find_action(rules, name).map_or_else(|problem| problem, |action| action.label.into())
            }
        }
    }

    /// Changes the world between two ticks. An ended run is judged afresh.
    pub fn apply(&self, world: &mut World) -> Result<(), Text> {
        let rules = rules(world);
        let occupancy = world.resource::<Occupancy>();
        let nothing_on = |cell: &Cell| text!("There is nothing for that on {cell}.", "Auf {cell} ist dafür nichts.");
        match self {
            Self::Set { key, value } => set(world, key, value)?,
            Self::Paint { kind, tag, cell } => {
                let kind = find_kind(rules, kind)?;
                if !kind.is_paintable() || rules.brushes(world, kind).iter().all(|(known, _)| known != tag) {
                    return Err(text!("That cannot be painted here.", "Das lässt sich hier nicht malen."));
                }
                rules.paint(world, Piece::tagged(kind, *cell, *tag))?;
            }
            Self::Erase { cell } => {
                let top = occupancy.top_down(*cell).next().ok_or_else(|| nothing_on(cell))?;
                rules.erase(world, top, *cell)?;
            }
            Self::Drag { from, to } => {
                let held = draggable(occupancy, *from).ok_or_else(|| nothing_on(from))?;
                check_room(world, held.identity.kind, *to)?;
                relocate(world, held.entity, *to);
            }
            Self::Turn { cell } => {
                let turnable = |actor: &Occupant| rules.can_turn() && actor.identity.kind.role == Role::Mover;
                let actor = occupancy.eldest(*cell).filter(turnable).ok_or_else(|| nothing_on(cell))?;
                if let Some(mut pose) = world.get_mut::<Pose>(actor.entity) {
                    *pose = Pose::resting(pose.facing.right());
                }
            }
            Self::Answer(answer) if rules.answer(world, answer.as_deref()) => {}
            Self::Answer(_) => return Err(text!("Nothing has been asked.", "Es wurde nichts gefragt.")),
            Self::Act { name, tag } => rules.act(world, find_action(rules, name)?, *tag),
        }
        rules.interrupt(world);
        world.insert_resource(Outcome::default());
        world.insert_resource(SeenStates::default());
        rules.settle(world, Some(self));
        Ok(())
    }
}

pub(crate) fn draggable(occupancy: &Occupancy, cell: Cell) -> Option<Occupant> {
    occupancy.top_down(cell).find(|occupant| occupant.identity.kind.is_draggable())
}

fn find_action(rules: &dyn Rules, name: &str) -> Result<&'static Action, Text> {
    let actions = || rules.actions().iter();
    actions()
        .find(|action| action.name == name)
        .ok_or_else(|| Text::unknown(Phrase("the action", "die Aktion"), name, actions().map(|action| action.name)))
}

fn set(world: &mut World, key: &str, value: &Value) -> Result<(), Text> {
    let rules = rules(world);
    let mut params = world.resource::<Params>().clone();
    let param = params.set(key, value)?;
    if param.effect == Effect::Live {
        rules.tune(world, param, &params)?;
        world.insert_resource(params);
        return Ok(());
    }
    // The clock runs on, so that a scripted demo can rebuild its map between two cues.
    let (built, now) = (
        WorldSpec {
            rules,
            seed: *world.resource(),
            params,
            map: None,
            external_bots: world.resource::<ExternalBots>().clone(),
        }
        .build()?,
        clock(world),
    );
    load(world, &built);
    world.insert_resource(now);
    Ok(())
}

/// Says why a piece of this kind cannot be put on the cell.
pub(crate) fn check_room(world: &World, kind: &Kind, cell: Cell) -> Result<(), Text> {
    let occupancy = world.resource::<Occupancy>();
    if !occupancy.size().contains(cell) {
        return Err(text!("{cell} is outside the map.", "{cell} liegt außerhalb der Karte."));
    }
    let stacks = world.resource::<Movement>().policy == Policy::Stacking;
    let rivals: &[Layer] = match kind.layer() {
        Layer::Terrain => &[Layer::Actors, Layer::Ground, Layer::Terrain],
        Layer::Ground => &[Layer::Terrain, Layer::Ground],
        Layer::Actors if stacks => &[Layer::Terrain],
        Layer::Actors => &[Layer::Terrain, Layer::Actors],
    };
    let rival = rivals.iter().find_map(|layer| Piece::of(world, occupancy.at(*layer, cell)?.entity));
    match rival {
        Some(rival) => Err(text!("No room on {cell}", "Kein Platz auf {cell}").join(": ", rules(world).call(&rival))),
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
