//! The `world` object of a program, and the calls that place Kara.

use super::api::KaraCall;
use super::pieces::put_kara;
use super::pieces::{DIRECTIONS, KARA, LEAF, LONGEST_SIDE, MUSHROOM, TREE, kara};
use super::stats::KaraStats;
use crate::code::Datum;
use crate::sim::editing::place;
use crate::sim::{Cell, Kind, Occupancy, Piece, Pose, SeenStates, Size, despawn, resize};
use crate::text::{Text, text};
use bevy::prelude::*;

/// What spawning or removing a piece takes, in machine steps.
const PIECE_WORK: u64 = 100;

fn cell(world: &World, arguments: &[Datum]) -> Result<Cell, Text> {
    let cell = Cell::new(arguments[0].int(), arguments[1].int());
    let size = world.resource::<Occupancy>().size();
    let right = size.width - 1;
    let bottom = size.height - 1;
    let outside = || {
        text!(
            "{cell} is outside the world, which goes from (0, 0) to ({right}, {bottom}).",
            "{cell} liegt außerhalb der Welt, die von (0, 0) bis ({right}, {bottom}) geht."
        )
    };
    size.contains(cell).then_some(cell).ok_or_else(outside)
}

fn kind_of(call: KaraCall) -> &'static Kind {
    match call {
        KaraCall::IsLeaf | KaraCall::SetLeaf => &LEAF,
        KaraCall::IsTree | KaraCall::SetTree => &TREE,
        _ => &MUSHROOM,
    }
}

/// `None` for a call that is not a question.
pub(super) fn ask(
    world: &World,
    call: KaraCall,
    arguments: &[Datum],
) -> Result<Option<Datum>, Text> {
    let occupancy = world.resource::<Occupancy>();
    Ok(Some(match call {
        KaraCall::SizeX => Datum::Int(occupancy.size().width),
        KaraCall::SizeY => Datum::Int(occupancy.size().height),
        KaraCall::IsEmpty => occupancy
            .top_down(cell(world, arguments)?)
            .next()
            .is_none()
            .into(),
        KaraCall::IsLeaf | KaraCall::IsTree | KaraCall::IsMushroom => occupancy
            .find(kind_of(call), cell(world, arguments)?)
            .is_some()
            .into(),
        _ => return Ok(None),
    }))
}

/// Returns the work that it took, which is 0 if nothing had to change.
pub(super) fn change(world: &mut World, call: KaraCall, arguments: &[Datum]) -> Result<u64, Text> {
    match call {
        KaraCall::SetPosition => {
            let cell = cell(world, arguments)?;
            if kara(world).is_none_or(|(_, kara)| kara.cell != cell) {
                put_kara(In(Piece::new(&KARA, cell)), world)?;
            }
        }
        KaraCall::SetDirection => {
            let direction = DIRECTIONS.get(arguments[0].int() as usize);
            let direction = direction.ok_or_else(|| {
                text!(
                    "A direction is 0, 1, 2 or 3.",
                    "Eine Richtung ist 0, 1, 2 oder 3."
                )
            })?;
            if let Some((kara, _)) = kara(world) {
                world.entity_mut(kara).insert(Pose::resting(*direction));
            }
        }
        KaraCall::ClearAll | KaraCall::SetSize => {
            let old = world.resource::<Occupancy>().size();
            let size = match arguments {
                [width, height] => Size::checked(width.long(), height.long(), LONGEST_SIDE)?,
                _ => old,
            };
            let all: Vec<(Entity, Cell)> = world
                .query::<(Entity, &Cell)>()
                .iter(world)
                .map(|(entity, cell)| (entity, *cell))
                .collect();
            let leaving = all
                .iter()
                .filter(|(_, cell)| call == KaraCall::ClearAll || !size.contains(*cell));
            despawn(
                world,
                &leaving.map(|(entity, _)| *entity).collect::<Vec<_>>(),
            );
            if size != old {
                resize(world, size);
            }
            world.insert_resource(SeenStates::default());
            return Ok(PIECE_WORK * (1 + all.len() as u64) + size.area() as u64 / 8);
        }
        _ => {
            let kind = kind_of(call);
            let cell = cell(world, arguments)?;
            match (
                world.resource::<Occupancy>().find(kind, cell),
                arguments[2].is_true(),
            ) {
                (None, true) => place(world, Piece::new(kind, cell))?,
                (Some(present), false) => despawn(world, &[present.entity]),
                _ => return Ok(0),
            }
            world.resource_mut::<KaraStats>().note_change(kind, cell);
        }
    }
    Ok(PIECE_WORK)
}
