//! The whole fleet in figures and words.

use super::cooperative;
use super::depot::has_parcels;
use super::fleet::Fleet;
use super::floor::{Floor, Obstacle};
use super::jams::Jam;
use super::notation::name;
use super::params::{ENDLESS, strategy};
use super::pieces::{Journey, Robot};
use super::rule::RuleState;
use super::rule::program::RuleProgram;
use crate::sim::Programmable;
use crate::sim::Quantity;
use crate::sim::{Cell, Figure, Identity, Params, Report, Roster, SOLVED, Series, clock};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;

const HOME: Phrase = Phrase("Robots home", "Roboter im Ziel");

const THROUGHPUT: Phrase = Phrase("Arrivals a tick", "Ankünfte je Takt");

const PARCEL_RATE: Phrase = Phrase("Parcels a tick", "Pakete je Takt");

/// Who cannot get home, and why: a sentence for each sort of obstacle.
pub(super) fn obstacles<'a>(
    robots: impl Iterator<Item = (&'a Identity, &'a Journey)>,
) -> Vec<Text> {
    const MAX_NAMED: usize = 6;
    let mut barred: Vec<_> = robots
        .filter_map(|(identity, journey)| Some((journey.obstacle? as u8, identity.tag)))
        .collect();
    barred.sort_unstable();
    let sentence = |group: &[(u8, u32)]| {
        let mut names = group
            .iter()
            .take(MAX_NAMED)
            .map(|(_, tag)| name(*tag))
            .collect::<Vec<_>>()
            .join(", ");
        if group.len() > MAX_NAMED {
            names += &format!(" (+{})", group.len() - MAX_NAMED);
        }
        if group[0].0 == Obstacle::Barriers as u8 {
            text!(
                "Barriers close every way for {names}.",
                "Hindernisse versperren jeden Weg für {names}."
            )
        } else {
            text!(
                "Parked robots close every way for {names}.",
                "Geparkte Roboter versperren jeden Weg für {names}."
            )
        }
    };
    barred.chunk_by(|a, b| a.0 == b.0).map(sentence).collect()
}

fn robots(world: &World) -> impl Iterator<Item = (&Cell, &Robot, &Journey)> {
    let parts = |robot: Entity| {
        world
            .entity(robot)
            .get_components::<(&Cell, &Robot, &Journey)>()
            .ok()
    };
    world.resource::<Roster>().entities().filter_map(parts)
}

/// For each robot, the tick from which it stays on its target; the present tick if it is not there.
fn costs(world: &World) -> impl Iterator<Item = u64> {
    let now = clock(world).tick;
    robots(world).map(move |(cell, robot, _)| {
        if *cell == robot.target {
            robot.moved_at
        } else {
            now
        }
    })
}

fn lower_bound(world: &World) -> u64 {
    let floor = Floor::of(world);
    let trips = robots(world).map(|(cell, robot, journey)| {
        (
            floor.node(journey.origin.unwrap_or(*cell)),
            floor.node(robot.target),
        )
    });
    super::lower_bound::of(&floor, trips)
}

pub(super) struct FleetReport;

impl Report for FleetReport {
    fn stats(&self, world: &World) -> serde_json::Value {
        let fleet = world.resource::<Fleet>();
        let mut stats = serde_json::json!({
            "robots": world.resource::<Roster>().count(),
            "arrived": fleet.arrived,
            "moves": fleet.moves,
            "sum_of_costs": costs(world).sum::<u64>(),
            "makespan": costs(world).max().unwrap_or(0),
            "lower_bound": lower_bound(world),
            "deliveries": fleet.deliveries,
        });
        if strategy(world.resource()).is_rule() {
            let rule = world.resource::<RuleState>();
            stats["output"] = rule.output.lines().collect();
            if let Some(fault) = &rule.fault {
                stats["error"] =
                    serde_json::json!({ "line": fault.line, "message": fault.words.en });
            }
        }
        stats
    }

    fn measures(&self) -> &'static [(&'static str, Phrase)] {
        &[
            SOLVED,
            ("robots", Phrase("Robots", "Roboter")),
            ("arrived", Phrase("Robots home", "Roboter im Ziel")),
            ("moves", Phrase("Moves", "Züge")),
            ("sum_of_costs", Phrase("Sum of costs", "Summe der Kosten")),
            ("makespan", Phrase("Last arrival", "Letzte Ankunft")),
            ("lower_bound", Phrase("Lower bound", "Untere Schranke")),
            ("deliveries", Phrase("Deliveries", "Lieferungen")),
        ]
    }

    fn leading_measure(&self, params: &Params) -> &'static str {
        match params.flag(&ENDLESS) {
            true => "deliveries",
            false => SOLVED.0,
        }
    }

    fn figures(&self, world: &World) -> Vec<Figure> {
        let fleet = world.resource::<Fleet>();
        if has_parcels(world.resource()) {
            return vec![
                Figure::new(
                    Phrase("Parcels delivered", "Gelieferte Pakete"),
                    Quantity::Count(fleet.deliveries),
                ),
                Figure::new(PARCEL_RATE, Quantity::Rate(fleet.throughput())).charted_as(1),
            ];
        }
        if world.resource::<Params>().flag(&ENDLESS) {
            return vec![
                Figure::new(
                    Phrase("Arrivals", "Ankünfte"),
                    Quantity::Count(fleet.arrivals),
                ),
                Figure::new(THROUGHPUT, Quantity::Rate(fleet.throughput())).charted_as(1),
            ];
        }
        vec![
            Figure::new(
                HOME,
                Quantity::Share(
                    fleet.arrived.into(),
                    world.resource::<Roster>().count() as u64,
                ),
            )
            .charted_as(0),
            Figure::new(Phrase("Moves", "Züge"), Quantity::Count(fleet.moves)),
        ]
    }

    fn warnings(&self, world: &World) -> Vec<Text> {
        let robots = world
            .try_query::<(&Identity, &Journey)>()
            .filter(|_| strategy(world.resource()).plans());
        let mut warnings = robots.map_or(Vec::new(), |mut robots| obstacles(robots.iter(world)));
        warnings.extend(world.resource::<cooperative::Plan>().failure());
        warnings.extend(world.resource::<Jam>().words());
        warnings.extend(RuleProgram.check(world.resource()).ok().flatten());
        warnings
    }

    fn series(&self, world: &World) -> Vec<Series> {
        let endless = world.resource::<Params>().flag(&ENDLESS);
        let line = |chart: Phrase, is_shown| Series {
            is_shown,
            ..Series::new(chart, chart, 1)
        };
        let rate = if has_parcels(world.resource()) {
            PARCEL_RATE
        } else {
            THROUGHPUT
        };
        vec![line(HOME, !endless), line(rate, endless)]
    }

    fn sample(&self, world: &World, values: &mut Vec<f32>) {
        let fleet = world.resource::<Fleet>();
        values.extend([fleet.arrived as f32, fleet.throughput()]);
    }
}
