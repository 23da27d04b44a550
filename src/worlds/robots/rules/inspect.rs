//! One robot: how it fares, what it has in mind, and why.

use super::cooperative;
use super::floor::Floor;
use super::notation::name_of;
use super::params::{Strategy, strategy};
use super::pieces::ROBOT;
use super::pieces::{BARRIER, Journey, Robot, TARGET};
use super::report::obstacles;
use super::robot_memory::Dodge;
use super::robot_memory::Route;
use crate::sim::{Cell, Ending, Identity, Inspector, Movement, Occupancy, Outcome, Piece, clock};
use crate::text::{Text, text};
use bevy::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RobotStatus {
    UnderWay,
    Home,
    Stuck,
    Circling,
}

/// A robot without a plan that has stood still for this many ticks is in a jam.
const JAMMED_AFTER: u64 = 10;

pub(crate) fn status(world: &World, entity: Entity) -> RobotStatus {
    let Ok((cell, robot)) = world.entity(entity).get_components::<(&Cell, &Robot)>() else {
        return RobotStatus::UnderWay;
    };
    match world.resource::<Outcome>().ending() {
        _ if *cell == robot.target => RobotStatus::Home,
        // A cycle is at least two ticks long, so a move in the last two belongs to it.
        Some(Ending::Looping) if robot.moved_at + 1 >= clock(world).tick => RobotStatus::Circling,
        None if stuck_since(world, entity).is_none() => RobotStatus::UnderWay,
        _ => RobotStatus::Stuck,
    }
}

/// The tick in which a robot that is not home got stuck, as far as that shows before the run ends.
pub(crate) fn stuck_since(world: &World, entity: Entity) -> Option<u64> {
    let (robot, journey) = world
        .entity(entity)
        .get_components::<(&Robot, &Journey)>()
        .ok()?;
    let strategy = strategy(world.resource());
    let still_since = robot.moved_at.max(journey.sent_at);
    let waited = clock(world).tick.saturating_sub(still_since);
    if journey.obstacle.is_some() {
        Some(journey.sent_at)
    } else if let Some(since) = journey.headway.jammed_since() {
        Some(since)
    } else if waited == 0 || strategy == Strategy::Cooperative {
        None
    } else if strategy.dodges() && is_walled_in(world, entity) {
        Some(still_since + 1)
    } else {
        (waited >= JAMMED_AFTER).then_some(still_since + JAMMED_AFTER)
    }
}

/// None of the steps that it tries is blocked by a robot that will move on.
fn is_walled_in(world: &World, entity: Entity) -> bool {
    let occupancy = world.resource::<Occupancy>();
    let will_be_free = |cell: &Cell| {
        let other = occupancy
            .find(&ROBOT, *cell)
            .filter(|other| other.entity != entity);
        other
            .and_then(|other| world.get::<Robot>(other.entity))
            .is_some_and(|other| other.target != *cell)
    };
    let way = way_ahead(world, entity);
    way.route.is_empty() && !way.blocked.iter().any(will_be_free)
}

/// What a robot has in mind.
#[derive(Default)]
pub(crate) struct WayAhead {
    pub route: Vec<Cell>,
    /// The cells that it wants and cannot have.
    pub blocked: Vec<Cell>,
}

pub(crate) fn way_ahead(world: &World, entity: Entity) -> WayAhead {
    let parts = world
        .entity(entity)
        .get_components::<(&Cell, &Robot, &Dodge, &Route)>();
    let Some((&cell, robot, &(mut dodge), route)) = parts
        .ok()
        .filter(|(cell, robot, ..)| **cell != robot.target)
    else {
        return WayAhead::default();
    };
    let occupancy = world.resource::<Occupancy>();
    let movement = world.resource::<Movement>();
    let strategy = strategy(world.resource());
    if strategy == Strategy::Cooperative {
        let route = cooperative::route(world, entity, cell);
        return WayAhead {
            route,
            blocked: Vec::new(),
        };
    }
    if strategy.plans() {
        let floor = Floor::of(world);
        let route: Vec<_> = route.ahead().map(|node| floor.cell(node)).collect();
        let blocked = route
            .first()
            .copied()
            .filter(|next| *next != cell && !occupancy.is_free(*next));
        return WayAhead {
            route,
            blocked: blocked.into_iter().collect(),
        };
    }
    let mut way = WayAhead::default();
    if strategy.is_rule() {
        return way;
    }
    for step in dodge.wishes(strategy, cell, robot.target, occupancy.size()) {
        if movement.allows(step) && occupancy.is_free(cell + step) {
            way.route.push(cell + step);
            break;
        }
        way.blocked.push(cell + step);
    }
    way
}

pub(super) struct RobotInspector;

impl Inspector for RobotInspector {
    fn label(&self, piece: &Piece) -> Text {
        let label = Text::from(piece.kind.label);
        if *piece.kind == BARRIER {
            label
        } else {
            label.join(" ", Text::same(name_of(piece.kind, piece.tag)))
        }
    }

    fn explain(&self, world: &World, entity: Entity) -> Vec<Text> {
        let Ok((identity, &cell, robot)) = world
            .entity(entity)
            .get_components::<(&Identity, &Cell, &Robot)>()
        else {
            return Vec::new();
        };
        let target = robot.target;
        let since = robot.moved_at;
        let mut lines = vec![match status(world, entity) {
            RobotStatus::Home => text!("Home since tick {since}.", "Im Ziel seit Takt {since}."),
            RobotStatus::UnderWay => text!("On its way to {target}.", "Unterwegs nach {target}."),
            RobotStatus::Stuck => text!(
                "Stuck on its way to {target}.",
                "Steckt auf dem Weg nach {target} fest."
            ),
            RobotStatus::Circling => text!(
                "Circles, and never reaches {target}.",
                "Kreist und erreicht {target} nie."
            ),
        }];
        lines.extend(obstacles(
            world
                .get::<Journey>(entity)
                .map(|journey| (identity, journey))
                .into_iter(),
        ));
        let way = way_ahead(world, entity);
        let occupancy = world.resource::<Occupancy>();
        for wanted in way.blocked {
            let obstacle = occupancy
                .top_down(wanted)
                .find(|occupant| *occupant.identity.kind != TARGET);
            let reason = match obstacle.and_then(|occupant| Piece::of(world, occupant.entity)) {
                _ if wanted == cell => text!("its own cell", "das eigene Feld"),
                Some(piece) => self.label(&piece),
                None if occupancy.size().contains(wanted) => {
                    text!("a jump too far", "ein Sprung zu weit")
                }
                None => text!("outside the field", "außerhalb des Geländes"),
            };
            lines.push(
                text!("Cannot go to {wanted}", "Kann nicht nach {wanted}").join(": ", reason),
            );
        }
        match way.route[..] {
            [] => {}
            [next, ..] if next == cell => lines.push(text!(
                "Waits to let another robot through.",
                "Wartet, um einen anderen Roboter durchzulassen."
            )),
            [next] => lines.push(text!("Next step: {next}", "Nächster Schritt: {next}")),
            _ => lines.push(text!(
                "{} steps to go.",
                "Noch {} Schritte.",
                way.route.len()
            )),
        }
        lines
    }
}
