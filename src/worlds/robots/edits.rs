//! What edits do to robots, targets and barriers.

use super::{floor::Floor, *};
use crate::text::text;
use rand::RngExt;
use rand::seq::IteratorRandom;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The starts and targets that a scenario lists, in pairs, for robots that join later.
#[derive(Resource, Clone)]
pub(super) struct Reserve(pub Arc<[Piece]>);

impl std::hash::Hash for Reserve {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl Saved for Reserve {}

/// Tells each robot where its target entity lies, and the parameter how many robots there are.
pub(super) fn pair_with_targets(world: &mut World) {
    let mut targets = world.query_filtered::<(&Identity, &Cell), (Without<Terrain>, Without<Robot>)>();
    let targets: BTreeMap<u32, Cell> = targets.iter(world).map(|(identity, cell)| (identity.tag, *cell)).collect();
    let at_start = clock(world).tick == 0;
    for (identity, cell, mut robot, mut journey) in
        world.query::<(&Identity, &Cell, &mut Robot, &mut Journey)>().iter_mut(world)
    {
        robot.target = targets.get(&identity.tag).copied().unwrap_or(*cell);
        journey.obstacle = None;
        journey.origin = journey.origin.filter(|_| !at_start).or(Some(*cell));
    }
    world.resource_mut::<Params>().follow(&ROBOTS, targets.len());
}

pub(super) fn resize_fleet(world: &mut World, count: usize) -> Result<(), Text> {
    let layout = Layout { reserve: world.resource::<Reserve>().0.clone(), ..Layout::of(world) };
    let fleet = field::complete_fleet(&layout, count, *world.resource())?;
    let wanted: BTreeSet<u32> = fleet.iter().map(|piece| piece.tag).collect();
    let present: BTreeSet<u32> = layout.all(&ROBOT).map(|piece| piece.tag).collect();
    remove_pairs(world, |tag| !wanted.contains(&tag));
    spawn_all(world, fleet.into_iter().filter(|piece| !present.contains(&piece.tag)));
    Ok(())
}

fn remove_pairs(world: &mut World, unwanted: impl Fn(u32) -> bool) {
    let mut all = world.query_filtered::<(Entity, &Identity), Without<Terrain>>();
    let leaving: Vec<_> =
        all.iter(world).filter(|(_, identity)| unwanted(identity.tag)).map(|(entity, _)| entity).collect();
    despawn(world, &leaving);
}

fn fresh_rng(world: &mut World) -> SimRng {
    world.resource_mut::<Fleet>().draws += 1;
    world.resource::<Seed>().rng(Stream::Edit, world.resource::<Fleet>().draws)
}

pub(super) fn add_robot(world: &mut World, cell: Cell) -> Result<(), Text> {
    let roster = world.resource::<Roster>();
    let tag = (0..).find(|tag| roster.tagged(*tag).len() == 0).unwrap_or_default();
    let mut rng = world.resource::<Seed>().rng(Stream::Placement, tag.into());
    edit::check_room(world, &ROBOT, cell)?;
    let target =
        free_spot(world.resource(), &Floor::of(world), cell, &mut rng).map(|cell| Piece::tagged(&TARGET, cell, tag));
    let target =
        target.ok_or_else(|| text!("No cell is left for a target.", "Für ein Ziel ist kein Feld mehr frei."))?;
    edit::place(world, Piece::tagged(&ROBOT, cell, tag))?;
    spawn(world, target);
    Ok(())
}

/// A random cell without a target that the robot on `from` can reach; a bare one if such is soon found.
fn free_spot(occupancy: &Occupancy, floor: &Floor, from: Cell, rng: &mut SimRng) -> Option<Cell> {
    let size = occupancy.size();
    let fits = |cell: &Cell| {
        *cell != from && floor.connects(floor.node(from), floor.node(*cell)) && !occupancy.has(Layer::Ground, *cell)
    };
    let mut draws = (0..64).map(|_| Cell::new(rng.random_range(0..size.width), rng.random_range(0..size.height)));
    draws.find(|cell| fits(cell) && occupancy.is_free(*cell)).or_else(|| size.cells().filter(fits).choose(rng))
}

/// Gives a new random target to each robot that is `chosen`, by who it is and whether it is home.
pub(super) fn draw_targets(world: &mut World, chosen: impl Fn(&Identity, bool) -> bool) {
    let (floor, mut rng) = (Floor::cached(world), fresh_rng(world));
    for entity in Roster::of(world) {
        let Ok((identity, &cell, &robot, &journey)) =
            world.entity(entity).get_components::<(&Identity, &Cell, &Robot, &Journey)>()
        else {
            continue;
        };
        let occupancy = world.resource::<Occupancy>();
        let Some(old) = occupancy.at(Layer::Ground, robot.target).filter(|_| chosen(identity, cell == robot.target))
        else {
            continue;
        };
        let Some(target) = free_spot(occupancy, &floor, cell, &mut rng) else { continue };
        relocate(world, old.entity, target);
        let sent_at = clock(world).tick;
        world.entity_mut(entity).insert((Robot { target, ..robot }, Journey { sent_at, ..journey }));
    }
}

pub(super) fn erase(world: &mut World, occupant: Occupant, cell: Cell) -> Result<(), Text> {
    if *occupant.identity.kind == BARRIER {
        cut_hole(world, occupant.entity, cell);
    } else if world.resource::<Roster>().count() == 1 {
        return Err(text!("The last robot and its target stay.", "Der letzte Roboter und sein Ziel bleiben."));
    } else {
        remove_pairs(world, |tag| tag == occupant.identity.tag);
    }
    Ok(())
}

/// Replaces a barrier by the rectangles above, below and beside one of its cells.
fn cut_hole(world: &mut World, barrier: Entity, hole: Cell) {
    let Some(Piece { cell: corner, extent, .. }) = Piece::of(world, barrier) else { return };
    despawn(world, &[barrier]);
    let (right, bottom) = (corner.x + extent.width, corner.y + extent.height);
    for (columns, rows) in [
        (corner.x..right, corner.y..hole.y),
        (corner.x..hole.x, hole.y..hole.y + 1),
        (hole.x + 1..right, hole.y..hole.y + 1),
        (corner.x..right, hole.y + 1..bottom),
    ] {
        let extent = Size::new(columns.len() as i32, rows.len() as i32);
        if extent.area() > 0 {
            spawn(world, Piece { extent, ..Piece::new(&BARRIER, Cell::new(columns.start, rows.start)) });
        }
    }
}
