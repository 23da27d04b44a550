//! The robots in figures and words.

use super::{dodge::Dodge, floor::Floor, floor::Obstacle, search::Pathfinder, shortest::Route, *};
use crate::text::text;

pub(super) const HOME: Phrase = Phrase("Robots home", "Roboter im Ziel");

pub(super) const THROUGHPUT: Phrase = Phrase("Arrivals a tick", "Ankünfte je Takt");

/// Who cannot get home, and why: a sentence for each sort of obstacle.
pub(super) fn obstacles<'a>(robots: impl Iterator<Item = (&'a Identity, &'a Robot)>) -> Vec<Text> {
    const MOST_NAMED: usize = 6;
    let mut barred: Vec<_> =
        robots.filter_map(|(identity, robot)| Some((robot.obstacle? as u8, identity.tag))).collect();
    barred.sort_unstable();
    let sentence = |group: &[(u8, u32)]| {
        let mut names = group.iter().take(MOST_NAMED).map(|(_, tag)| name(*tag)).collect::<Vec<_>>().join(", ");
        if group.len() > MOST_NAMED {
            names += &format!(" (+{})", group.len() - MOST_NAMED);
        }
        if group[0].0 == Obstacle::Barriers as u8 {
            text!("Barriers close every way for {names}.", "Hindernisse versperren jeden Weg für {names}.")
        } else {
            text!("Parked robots close every way for {names}.", "Geparkte Roboter versperren jeden Weg für {names}.")
        }
    };
    barred.chunk_by(|a, b| a.0 == b.0).map(sentence).collect()
}

pub(super) fn warnings(world: &World) -> Vec<Text> {
    let Some(mut robots) = world.try_query::<(&Identity, &Robot)>().filter(|_| strategy(world.resource()).plans())
    else {
        return Vec::new();
    };
    obstacles(robots.iter(world)).into_iter().chain(world.resource::<cooperative::Plan>().failure()).collect()
}

fn robots(world: &World) -> impl Iterator<Item = (Cell, Robot)> {
    let robot = |entity| Some((*world.get::<Cell>(entity)?, *world.get::<Robot>(entity)?));
    world.resource::<Roster>().entities().filter_map(robot)
}

/// For each robot, the tick from which it stays on its target; the present tick if it is not there.
fn costs(world: &World) -> impl Iterator<Item = u64> {
    let now = clock(world).tick;
    robots(world).map(move |(cell, robot)| if cell == robot.target { robot.moved_at } else { now })
}

/// The sum of the shortest paths. A target that cannot be reached adds nothing.
fn lower_bound(world: &World) -> u64 {
    let floor = Floor::of(world);
    let trips = robots(world).map(|(cell, robot)| (floor.node(robot.origin.unwrap_or(cell)), floor.node(robot.target)));
    let trips: Vec<_> = trips.filter(|(from, to)| floor.connects(*from, *to)).collect();
    let sum = |trips: &[(u32, u32)]| {
        let mut pathfinder = Pathfinder::default();
        trips
            .iter()
            .filter_map(|&(from, to)| pathfinder.distance(&floor, from, to, |_| false))
            .map(u64::from)
            .sum::<u64>()
    };
    let share = trips.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from)).max(1000);
    std::thread::scope(|scope| {
        let workers: Vec<_> = trips.chunks(share).map(|trips| scope.spawn(|| sum(trips))).collect();
        workers.into_iter().filter_map(|worker| worker.join().ok()).sum()
    })
}

pub(super) fn stats(world: &World) -> serde_json::Value {
    let fleet = world.resource::<Fleet>();
    serde_json::json!({
        "robots": world.resource::<Roster>().count(),
        "arrived": fleet.arrived,
        "moves": fleet.moves,
        "sum_of_costs": costs(world).sum::<u64>(),
        "makespan": costs(world).max().unwrap_or(0),
        "lower_bound": lower_bound(world),
        "deliveries": fleet.deliveries,
    })
}

pub(super) fn figures(world: &World) -> Vec<Figure> {
    let fleet = world.resource::<Fleet>();
    if world.resource::<Params>().flag(&ENDLESS) {
        return vec![
            Figure::new(Phrase("Arrivals", "Ankünfte"), fleet.deliveries),
            Figure::new(THROUGHPUT, format!("{:.2}", fleet.throughput())),
        ];
    }
    vec![
        Figure::new(HOME, format!("{} / {}", fleet.arrived, world.resource::<Roster>().count())),
        Figure::new(Phrase("Moves", "Züge"), fleet.moves),
    ]
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plight {
    UnderWay,
    Home,
    Stuck,
    Circling,
}

pub(crate) fn plight(world: &World, entity: Entity) -> Plight {
    let Ok((cell, robot)) = world.entity(entity).get_components::<(&Cell, &Robot)>() else {
        return Plight::UnderWay;
    };
    match world.resource::<Outcome>().ending() {
        _ if *cell == robot.target => Plight::Home,
        // A cycle is at least two ticks long, so a move in the last two belongs to it.
        Some(Ending::Looping) if robot.moved_at + 1 >= clock(world).tick => Plight::Circling,
        Some(_) => Plight::Stuck,
        None if robot.obstacle.is_some() => Plight::Stuck,
        None => Plight::UnderWay,
    }
}

/// What a robot has in mind.
#[derive(Default)]
pub(crate) struct WayAhead {
    pub route: Vec<Cell>,
    /// The cells that it wants and cannot have.
    pub blocked: Vec<Cell>,
}

pub(crate) fn way_ahead(world: &World, entity: Entity) -> WayAhead {
    let parts = world.entity(entity).get_components::<(&Cell, &Robot, &Dodge, &Route)>();
    let Some((&cell, robot, &(mut dodge), route)) = parts.ok().filter(|(cell, robot, ..)| **cell != robot.target)
    else {
        return WayAhead::default();
    };
    let (occupancy, movement) = (world.resource::<Occupancy>(), world.resource::<Movement>());
    let strategy = strategy(world.resource());
    if strategy == Strategy::Cooperative {
        let route = world.resource::<cooperative::Plan>().route(world, entity, cell);
        return WayAhead { route, blocked: Vec::new() };
    }
    if strategy.plans() {
        let floor = Floor::of(world);
        let route: Vec<_> = route.ahead().map(|node| floor.cell(node)).collect();
        let blocked = route.first().copied().filter(|next| *next != cell && !occupancy.is_free(*next));
        return WayAhead { route, blocked: blocked.into_iter().collect() };
    }
    let mut way = WayAhead::default();
    for step in dodge.wishes(strategy, cell, robot.target, occupancy.size()) {
        if movement.destination(occupancy, cell, step).is_some_and(|to| occupancy.is_free(to)) {
            way.route.push(cell + step);
            break;
        }
        way.blocked.push(cell + step);
    }
    way
}

pub(super) fn explain(world: &World, entity: Entity) -> Vec<Text> {
    let Ok((identity, &cell, robot)) = world.entity(entity).get_components::<(&Identity, &Cell, &Robot)>() else {
        return Vec::new();
    };
    let (target, since) = (robot.target, robot.moved_at);
    let mut lines = vec![match plight(world, entity) {
        Plight::Home => text!("Home since tick {since}.", "Im Ziel seit Takt {since}."),
        Plight::UnderWay => text!("On its way to {target}.", "Unterwegs nach {target}."),
        Plight::Stuck => text!("Stuck on its way to {target}.", "Steckt auf dem Weg nach {target} fest."),
        Plight::Circling => text!("Circles, and never reaches {target}.", "Kreist und erreicht {target} nie."),
    }];
    lines.extend(obstacles([(identity, robot)].into_iter()));
    let (way, occupancy) = (way_ahead(world, entity), world.resource::<Occupancy>());
    for wanted in way.blocked {
        let obstacle = occupancy.top_down(wanted).find(|occupant| *occupant.identity.kind != TARGET);
        let reason = match obstacle.and_then(|occupant| Piece::of(world, occupant.entity)) {
            _ if wanted == cell => text!("its own cell", "das eigene Feld"),
            Some(piece) => Robots.call(&piece),
            None if occupancy.size().contains(wanted) => text!("a jump too far", "ein Sprung zu weit"),
            None => text!("outside the field", "außerhalb des Geländes"),
        };
        lines.push(text!("Cannot go to {wanted}", "Kann nicht nach {wanted}").join(": ", reason));
    }
    match way.route[..] {
        [] => {}
        [next, ..] if next == cell => {
            lines.push(text!("Waits to let another robot through.", "Wartet, um einen anderen Roboter durchzulassen."))
        }
        [next] => lines.push(text!("Next step: {next}", "Nächster Schritt: {next}")),
        _ => lines.push(text!("{} steps to go.", "Noch {} Schritte.", way.route.len())),
    }
    lines
}
