//! What is worth telling of the robots' ways.

use super::rules::ROBOT_WORLD;
use super::rules::depot::{has_parcels, is_bay};
use super::rules::events::{Arrived, Blocked};
use super::rules::fleet::Fleet;
use super::rules::notation::name;
use super::rules::params::{ENDLESS, ROBOTS, STRATEGY};
use super::rules::pieces::Robot;
use crate::playback::narration::{Happening, Narration, Narrator, Sort, Subject, is_milestone};
use crate::sim::{Cell, Identity, Occupancy, Params, Roster, clock, events};
use crate::text::{Phrase, Text, text};
use bevy::prelude::World;

pub(super) static NARRATOR: Narrator = Narrator {
    world_type: &ROBOT_WORLD,
    begin: || Box::new(Ways::default()),
    sliders: &[&STRATEGY, &ROBOTS],
};

const LAST_HOME: Sort = Sort::new("last home", 80);
const FIRST_HOME: Sort = Sort::new("first home", 70);
const JAM: Sort = Sort::new("jam", 75);
const BLOCKED: Sort = Sort::new("blocked", 60);
const PROGRESS: Sort = Sort::new("progress", 50);
const UNDER_WAY: Sort = Sort::new("under way", 40);

/// When the robots have left their places, and a ride shows some of the way.
const RIDE_TICKS: [u64; 3] = [6, 30, 120];
const LEAST_JAM: usize = 3;

#[derive(Default)]
struct Ways {
    /// Arrivals or parcels up to the tick before.
    counted: u64,
    has_told_half: bool,
    has_told_blocked: bool,
    largest_jam: usize,
}

fn robots(world: &World) -> impl Iterator<Item = (Identity, Cell)> {
    let robots = world.resource::<Roster>().entities();
    robots.filter_map(|robot| Some((*world.get::<Identity>(robot)?, *world.get::<Cell>(robot)?)))
}

impl Narration for Ways {
    fn cast(&self, world: &World) -> Text {
        let count = world.resource::<Roster>().count() as u64;
        let strategy = STRATEGY.show(world.resource::<Params>().value(&STRATEGY));
        Text::count(
            count,
            Phrase("robot", "Roboter"),
            Phrase("robots", "Roboter"),
        )
        .join("  ·  ", strategy)
    }

    fn opening(&self, world: &World) -> Text {
        match world.resource::<Params>() {
            params if has_parcels(params) => text!(
                "The robots fetch parcels from the shelves and bring them to the stations.",
                "Die Roboter holen Pakete aus den Regalen und bringen sie zu den Stationen."
            ),
            params if params.flag(&ENDLESS) => text!(
                "Each robot heads for its target, and then gets a new one.",
                "Jeder Roboter fährt zu seinem Ziel und bekommt dann ein neues."
            ),
            _ => text!(
                "Each robot has a target of its own to reach.",
                "Jeder Roboter muss sein eigenes Ziel erreichen."
            ),
        }
    }

    fn is_endless(&self, world: &World) -> bool {
        world.resource::<Params>().flag(&ENDLESS)
    }

    fn observe(&mut self, world: &World) -> Vec<Happening> {
        let tick = clock(world).tick;
        let told = [self.arrival(world), self.hindrance(world), ride(world)];
        told.into_iter()
            .flatten()
            .map(|(sort, subject, words)| Happening {
                tick,
                sort,
                subject,
                words,
            })
            .collect()
    }

    /// Only the largest jam is one to show.
    fn revise(&self, happenings: &mut Vec<Happening>) {
        let largest = happenings
            .iter()
            .rfind(|happening| happening.sort == JAM)
            .map(|jam| jam.tick);
        happenings.retain(|happening| happening.sort != JAM || Some(happening.tick) == largest);
    }
}

impl Ways {
    fn arrival(&mut self, world: &World) -> Option<(Sort, Subject, Text)> {
        let fleet = world.resource::<Fleet>();
        let is_depot = has_parcels(world.resource());
        let count = if is_depot {
            fleet.deliveries
        } else {
            fleet.arrivals
        };
        let before = std::mem::replace(&mut self.counted, count);
        let milestone = (before + 1..=count).rfind(|count| is_milestone(*count));
        let all = world.resource::<Roster>().count() as u32;
        let home = fleet.arrived;
        let (sort, words): (_, &dyn Fn(String) -> Text) = match milestone {
            _ if count <= before => return None,
            _ if is_depot && before == 0 => (FIRST_HOME, &|name| {
                text!(
                    "Robot {name} delivers a first parcel.",
                    "Roboter {name} liefert ein erstes Paket ab."
                )
            }),
            Some(count) if is_depot => (PROGRESS, &move |_| {
                text!(
                    "Parcel number {count} has reached a station.",
                    "Paket Nummer {count} hat eine Station erreicht."
                )
            }),
            _ if is_depot => return None,
            _ if home == all => (LAST_HOME, &|name| {
                text!(
                    "With {name}, the last robot is home.",
                    "Mit {name} ist der letzte Roboter im Ziel."
                )
            }),
            _ if before == 0 && count == 1 => (FIRST_HOME, &|name| {
                text!(
                    "Robot {name} is the first to get home.",
                    "Roboter {name} kommt als Erster ins Ziel."
                )
            }),
            _ if before == 0 => (FIRST_HOME, &|name| {
                text!(
                    "Robot {name} is among the first to get home.",
                    "Roboter {name} kommt als einer der Ersten ins Ziel."
                )
            }),
            Some(count) if self.is_endless(world) => (PROGRESS, &move |_| {
                text!(
                    "That makes {count} targets reached.",
                    "Damit sind {count} Ziele erreicht."
                )
            }),
            _ if 2 * home >= all
                && home > 1
                && !std::mem::replace(&mut self.has_told_half, true) =>
            {
                (PROGRESS, &|name| {
                    text!(
                        "With {name}, {home} of {all} robots have made it.",
                        "Mit {name} haben es {home} von {all} Robotern geschafft."
                    )
                })
            }
            _ => return None,
        };
        let counts =
            |arrived: &&Arrived| !is_depot || is_bay(world.resource::<Occupancy>(), arrived.cell);
        let arrived = events::<Arrived>(world).find(counts)?;
        let (robot, _) = robots(world).find(|(robot, _)| robot.id == arrived.robot)?;
        Some((
            sort,
            Subject::Actor(robot, arrived.cell),
            words(name(robot.tag)),
        ))
    }

    fn hindrance(&mut self, world: &World) -> Option<(Sort, Subject, Text)> {
        let blocked: Vec<&Blocked> = events::<Blocked>(world).collect();
        let count = blocked.len();
        if count >= LEAST_JAM && count > self.largest_jam {
            self.largest_jam = count;
            let near = |cell: Cell| {
                blocked
                    .iter()
                    .filter(|other| other.cell.distance(cell) <= 3)
                    .count()
            };
            let samples = blocked.iter().step_by(count.div_ceil(50));
            let thickest = samples
                .map(|blocked| blocked.cell)
                .max_by_key(|cell| near(*cell))?;
            let words = text!(
                "{count} robots are held up at once.",
                "{count} Roboter kommen zugleich nicht weiter."
            );
            return Some((JAM, Subject::Place(thickest), words));
        }
        let first = blocked.first().filter(|_| !self.has_told_blocked)?;
        self.has_told_blocked = true;
        let (robot, cell) = robots(world).find(|(robot, _)| robot.id == first.robot)?;
        let name = name(robot.tag);
        let words = text!("Robot {name} is blocked.", "Roboter {name} ist blockiert.");
        Some((BLOCKED, Subject::Actor(robot, cell), words))
    }
}

/// With the robot that has farthest to go.
fn ride(world: &World) -> Option<(Sort, Subject, Text)> {
    let tick = clock(world).tick;
    if !RIDE_TICKS.contains(&tick) {
        return None;
    }
    let moving = world.resource::<Roster>().entities().filter_map(|entity| {
        let (identity, cell, robot) = world
            .entity(entity)
            .get_components::<(&Identity, &Cell, &Robot)>()
            .ok()?;
        (robot.moved_at == tick && *cell != robot.target)
            .then(|| (*identity, *cell, cell.distance(robot.target)))
    });
    let (robot, cell, _) = moving.max_by_key(|(.., distance)| *distance)?;
    let name = name(robot.tag);
    let words = text!(
        "We ride along with robot {name}.",
        "Wir fahren mit Roboter {name} mit."
    );
    Some((UNDER_WAY, Subject::Rider(robot, cell), words))
}
