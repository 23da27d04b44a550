//! What edits do to robots, targets and barriers.

use super::field::complete_fleet;
use super::floor::Floor;
use super::params::{PASS_THROUGH, ROBOTS};
use super::pieces::{BARRIER, Barrier, ROBOT, Robot, TARGET, Target};
use super::targets::{TargetLottery, free_spot};
use crate::sim::editing::check_room;
use crate::sim::{
    Action, Cell, EditAppExt, EditResult, Identity, Layout, MAX_ACTORS, Occupant, Params, Piece,
    PieceCommands, Roster, Seed, Size, StartLayout, Stream, too_many_actors,
};
use crate::text::{Phrase, text};
use bevy::prelude::*;
use std::collections::BTreeSet;

pub(super) fn plugin(app: &mut App) {
    app.on_paint(&ROBOT, add_robot)
        .on_erase(&ROBOT, erase_pair)
        .on_erase(&TARGET, erase_pair)
        .on_erase(&BARRIER, cut_hole)
        .on_set(&ROBOTS, resize_fleet)
        .on_set(&PASS_THROUGH, keep_shared_cells_possible)
        .on_action(draw_new_targets);
}

pub(super) static NEW_TARGETS: [Action; 1] = [Action {
    name: "new-targets",
    label: Phrase("New targets", "Neue Ziele"),
    for_one: Phrase("New target", "Neues Ziel"),
    key: None,
}];

type Pairs<'w, 's> = Query<'w, 's, (Entity, &'static Identity), Or<(With<Robot>, With<Target>)>>;

fn tagged(pairs: &Pairs, is_wanted: impl Fn(u32) -> bool) -> Vec<Entity> {
    pairs
        .iter()
        .filter(|(_, identity)| is_wanted(identity.tag))
        .map(|(entity, _)| entity)
        .collect()
}

fn draw_new_targets(
    In((_, tag)): In<(&'static Action, Option<u32>)>,
    mut lottery: TargetLottery,
) -> EditResult {
    lottery.draw_for(|robot, _| tag.is_none_or(|tag| robot.tag == tag));
    Ok(())
}

fn keep_shared_cells_possible(
    In(params): In<Params>,
    robots: Query<&Cell, With<Robot>>,
) -> EditResult {
    let mut cells = BTreeSet::new();
    match robots
        .iter()
        .find(|cell| !params.flag(&PASS_THROUGH) && !cells.insert(**cell))
    {
        Some(cell) => Err(text!(
            "Two robots share {cell}.",
            "Zwei Roboter teilen sich {cell}."
        )),
        None => Ok(()),
    }
}

fn resize_fleet(
    In(params): In<Params>,
    world: &World,
    pairs: Pairs,
    mut commands: Commands,
) -> EditResult {
    let reserve = world.resource::<StartLayout>().0.reserve.clone();
    let layout = Layout {
        reserve,
        ..Layout::of(world)
    };
    let mut fleet = complete_fleet(&layout, params.number(&ROBOTS) as usize, *world.resource())?;
    let wanted: BTreeSet<u32> = fleet.iter().map(|piece| piece.tag).collect();
    let present: BTreeSet<u32> = layout.all(&ROBOT).map(|piece| piece.tag).collect();
    fleet.retain(|piece| !present.contains(&piece.tag));
    commands.despawn_pieces(tagged(&pairs, |tag| !wanted.contains(&tag)));
    commands.spawn_pieces(fleet);
    Ok(())
}

/// Under the lowest free name, with a random target.
fn add_robot(
    In(Piece { cell, .. }): In<Piece>,
    world: &World,
    mut commands: Commands,
) -> EditResult {
    check_room(world, &ROBOT, cell)?;
    let roster = world.resource::<Roster>();
    let tag = (0..MAX_ACTORS)
        .find(|tag| roster.tagged(*tag).len() == 0)
        .ok_or_else(too_many_actors)?;
    let mut rng = world.resource::<Seed>().rng(Stream::Placement, tag.into());
    let target =
        free_spot(world.resource(), &Floor::of(world), cell, &mut rng).ok_or_else(|| {
            text!(
                "No cell is left for a target.",
                "Für ein Ziel ist kein Feld mehr frei."
            )
        })?;
    commands.spawn_pieces(vec![
        Piece::tagged(&ROBOT, cell, tag),
        Piece::tagged(&TARGET, target, tag),
    ]);
    Ok(())
}

fn erase_pair(
    In((erased, _)): In<(Occupant, Cell)>,
    roster: Res<Roster>,
    pairs: Pairs,
    mut commands: Commands,
) -> EditResult {
    if roster.count() == 1 {
        return Err(text!(
            "The last robot and its target stay.",
            "Der letzte Roboter und sein Ziel bleiben."
        ));
    }
    commands.despawn_pieces(tagged(&pairs, |tag| tag == erased.identity.tag));
    Ok(())
}

/// Replaces a barrier by the rectangles above, below and beside one of its cells.
fn cut_hole(
    In((barrier, hole)): In<(Occupant, Cell)>,
    barriers: Query<(&Cell, &Size), With<Barrier>>,
    mut commands: Commands,
) -> EditResult {
    let Ok((corner, extent)) = barriers.get(barrier.entity) else {
        return Ok(());
    };
    let right = corner.x + extent.width;
    let bottom = corner.y + extent.height;
    let parts = [
        (corner.x..right, corner.y..hole.y),
        (corner.x..hole.x, hole.y..hole.y + 1),
        (hole.x + 1..right, hole.y..hole.y + 1),
        (corner.x..right, hole.y + 1..bottom),
    ];
    let pieces = parts.into_iter().map(|(columns, rows)| Piece {
        extent: Size::new(columns.len() as i32, rows.len() as i32),
        ..Piece::new(&BARRIER, Cell::new(columns.start, rows.start))
    });
    commands.despawn_pieces(vec![barrier.entity]);
    commands.spawn_pieces(pieces.filter(|piece| piece.extent.area() > 0).collect());
    Ok(())
}
