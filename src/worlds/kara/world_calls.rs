//! The `world` object of a program, and the calls that place Kara.

use super::actions::note_change;
use super::java::{Api, Value as Java};
use super::*;

/// What spawning or removing a piece takes, in machine steps.
const PIECE_WORK: u64 = 100;

fn cell(world: &World, arguments: &[Java]) -> Result<Cell, Text> {
    let (cell, size) = (Cell::new(arguments[0].int(), arguments[1].int()), world.resource::<Occupancy>().size());
    let (right, bottom) = (size.width - 1, size.height - 1);
    let outside = || {
        text!(
            "{cell} is outside the world, which goes from (0, 0) to ({right}, {bottom}).",
            "{cell} liegt außerhalb der Welt, die von (0, 0) bis ({right}, {bottom}) geht."
        )
    };
    size.contains(cell).then_some(cell).ok_or_else(outside)
}

fn kind_of(api: Api) -> &'static Kind {
    match api {
        Api::IsLeaf | Api::SetLeaf => &LEAF,
        Api::IsTree | Api::SetTree => &TREE,
        _ => &MUSHROOM,
    }
}

/// `None` for a call that is not a question.
pub(super) fn ask(world: &World, api: Api, arguments: &[Java]) -> Result<Option<Java>, Text> {
    let occupancy = world.resource::<Occupancy>();
    Ok(Some(match api {
        Api::SizeX => Java::Int(occupancy.size().width),
        Api::SizeY => Java::Int(occupancy.size().height),
        Api::IsEmpty => occupancy.top_down(cell(world, arguments)?).next().is_none().into(),
        Api::IsLeaf | Api::IsTree | Api::IsMushroom => {
            occupancy.find(kind_of(api), cell(world, arguments)?).is_some().into()
        }
        _ => return Ok(None),
    }))
}

/// Returns the work that it took, which is 0 if nothing had to change.
pub(super) fn change(world: &mut World, api: Api, arguments: &[Java]) -> Result<u64, Text> {
    match api {
        Api::SetPosition => {
            let cell = cell(world, arguments)?;
            if kara(world).is_none_or(|(_, kara)| kara.cell != cell) {
                KaraWorld.paint(world, Piece::new(&KARA, cell))?;
            }
        }
        Api::SetDirection => {
            let direction = DIRECTIONS.get(arguments[0].int() as usize);
            let direction =
                direction.ok_or_else(|| text!("A direction is 0, 1, 2 or 3.", "Eine Richtung ist 0, 1, 2 oder 3."))?;
            kara(world).into_iter().for_each(|(kara, _)| _ = world.entity_mut(kara).insert(Pose::resting(*direction)));
        }
        Api::ClearAll | Api::SetSize => {
            let old = world.resource::<Occupancy>().size();
            let size = match arguments {
                [width, height] => Size::checked(width.long(), height.long(), LONGEST_SIDE)?,
                _ => old,
            };
            let all: Vec<(Entity, Cell)> =
                world.query::<(Entity, &Cell)>().iter(world).map(|(entity, cell)| (entity, *cell)).collect();
            let leaving = all.iter().filter(|(_, cell)| api == Api::ClearAll || !size.contains(*cell));
            despawn(world, &leaving.map(|(entity, _)| *entity).collect::<Vec<_>>());
            if size != old {
                resize(world, size);
            }
            world.insert_resource(SeenStates::default());
            return Ok(PIECE_WORK * (1 + all.len() as u64) + size.area() as u64 / 8);
        }
        _ => {
            let (kind, cell) = (kind_of(api), cell(world, arguments)?);
            match (world.resource::<Occupancy>().find(kind, cell), arguments[2].is_true()) {
                (None, true) => edit::place(world, Piece::new(kind, cell))?,
                (Some(present), false) => despawn(world, &[present.entity]),
                _ => return Ok(0),
            }
            note_change(world, kind, cell);
        }
    }
    Ok(PIECE_WORK)
}
