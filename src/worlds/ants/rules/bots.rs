//! The round of asking each colony's bot for its moves.

use super::colony_map::ColonyMap;
use super::params::{BOTS, BotKind, VIEW_RANGE};
use super::pieces::{Ant, Food, Hill};
use super::roads::{Landmarks, Lookout, RoadMemories, RoadMemory};
use super::tactics::{AntTurn, BotSettings};
use super::visibility::{ColonyPositions, VisibilityGrid};
use super::{external_bots, tactics};
use crate::jobs::{all_cores, in_parallel};
use crate::sim::{
    Amount, Cell, Clock, Identity, Intent, LOOK_AHEAD, Occupancy, Params, Roster, Saved, Seed,
    SimRng, Step, Stream,
};
use bevy::prelude::*;
use std::sync::Mutex;

/// What each colony's bot remembers.
#[derive(Resource, Clone, Default, Hash)]
pub(crate) struct ColonyMaps(pub Vec<ColonyMap>);

impl Saved for ColonyMaps {
    fn heap_bytes(&self) -> usize {
        self.0.iter().map(ColonyMap::bytes).sum()
    }
}

/// From this many ants on, a round is long enough to be worth sharing among the cores.
const CROWD: usize = 5000;

/// Kept from round to round only to save allocations.
#[derive(Default)]
pub(super) struct Scratch {
    /// The ants in the order of their turns, and each one's place there by the index of its entity.
    ant_turns: Vec<AntTurn>,
    places: Vec<u32>,
    positions: ColonyPositions,
    landmarks: Landmarks,
    /// One a thread.
    visibility_grids: Vec<VisibilityGrid>,
}

/// One colony's part of a round. It shares nothing that changes with another, so any thread may
/// take it.
struct ColonyTurn<'a> {
    colony: u32,
    kind: BotKind,
    /// The moves of an outside bot, whose atlas only serves the view through its eyes.
    told: Option<&'a [u8]>,
    rng: SimRng,
    colony_map: &'a mut ColonyMap,
    roads: &'a mut RoadMemory,
    ants: &'a mut [AntTurn],
}

impl ColonyTurn<'_> {
    fn take(
        &mut self,
        settings: BotSettings,
        visibility: &mut VisibilityGrid,
        map: (&Occupancy, &ColonyPositions),
    ) {
        let Self {
            colony,
            kind,
            told,
            rng,
            colony_map,
            roads,
            ants,
        } = self;
        if roads.is_in_use() {
            **roads = RoadMemory::default();
        }
        colony_map.begin_round(
            ants.len(),
            if told.is_some() {
                &[]
            } else {
                kind.destinations()
            },
        );
        if *kind == BotKind::Trail {
            colony_map.weather(settings.evaporation, settings.spread);
        }
        colony_map.look(
            visibility,
            map,
            *colony,
            ants.iter().map(|ant| (ant.cell, ant.has_food)),
        );
        for number in 0..ants.len() {
            if let Some(coming) = ants.get(number + LOOK_AHEAD) {
                visibility.expect(coming.cell);
                colony_map.expect(coming.cell, coming.has_food);
            }
            let view = visibility.view(ants[number].cell, ants[number].has_food);
            ants[number].step = match told {
                Some(moves) => moves
                    .get(number)
                    .copied()
                    .map_or(Step::STAY, external_bots::step_of),
                None => tactics::steer(*kind, settings, colony_map, number, &view, rng),
            };
        }
    }
}

pub(super) fn decide(
    params: Res<Params>,
    seed: Res<Seed>,
    clock: Res<Clock>,
    answers: external_bots::Answers,
    occupancy: Res<Occupancy>,
    roster: Res<Roster>,
    mut colony_maps: ResMut<ColonyMaps>,
    mut road_memories: ResMut<RoadMemories>,
    piles_and_hills: Query<&Cell, Or<(With<Food>, With<Hill>)>>,
    mut ants: Query<(Entity, &Identity, &Cell, &Amount, &mut Intent), With<Ant>>,
    mut scratch: Local<Scratch>,
) {
    let Scratch {
        ant_turns,
        places,
        positions,
        landmarks,
        visibility_grids,
    } = &mut *scratch;
    let occupancy = &*occupancy;
    for (entity, place) in roster.entities().zip(0..) {
        places.resize(places.len().max(entity.index_u32() as usize + 1), 0);
        places[entity.index_u32() as usize] = place;
    }
    let place = |entity: Entity| places[entity.index_u32() as usize] as usize;
    ant_turns.resize(roster.count(), AntTurn::default());
    ants.iter().for_each(|(entity, ant, &cell, load, _)| {
        ant_turns[place(entity)] = AntTurn {
            cell,
            colony: ant.tag,
            has_food: load.0 > 0,
            step: Step::STAY,
        };
    });
    let range = params.number(&VIEW_RANGE) as i32;
    let answers = answers.all();
    let settings = BotSettings::of(&params);
    let builds_roads = |colony: u32| {
        let is_told = answers.iter().any(|answer| answer.colony == colony);
        !is_told && params.choice::<BotKind>(&BOTS[colony as usize]) == BotKind::Roads
    };
    let colonies = 0..colony_maps.0.len() as u32;
    if !colonies.clone().all(builds_roads) {
        positions.take(
            occupancy.size(),
            range,
            ant_turns.iter().map(|ant| (ant.colony, ant.cell)),
        );
    }
    if colonies.clone().any(builds_roads) {
        landmarks.note(occupancy.size(), range, piles_and_hills.iter().copied());
    }
    let mut waiting = &mut ant_turns[..];
    let mut turns = Vec::new();
    for ((colony_map, roads), colony) in colony_maps.0.iter_mut().zip(&mut road_memories.0).zip(0..)
    {
        let answer = answers.iter().find(|answer| answer.colony == colony);
        turns.push(ColonyTurn {
            colony,
            kind: params.choice(&BOTS[colony as usize]),
            told: answer.map(|answer| answer.moves.as_deref().unwrap_or_default().as_bytes()),
            rng: seed.rng(Stream::Brain(colony), clock.tick),
            colony_map,
            roads,
            ants: waiting
                .split_off_mut(..roster.tagged(colony).len())
                .unwrap_or_default(),
        });
    }
    visibility_grids.resize_with(
        if roster.count() < CROWD {
            1
        } else {
            all_cores().min(turns.len())
        },
        VisibilityGrid::default,
    );
    // The long turns first, so that the threads finish together.
    turns.sort_by_key(|turn| !turn.colony_map.is_due(turn.ants.len()));
    let queue = Mutex::new(turns.into_iter());
    in_parallel(visibility_grids.iter_mut(), |visibility| {
        for mut turn in std::iter::from_fn(|| queue.lock().ok()?.next()) {
            if builds_roads(turn.colony) {
                let lookout = Lookout {
                    occupancy,
                    landmarks,
                    colony: turn.colony,
                    range,
                };
                turn.roads
                    .steer(turn.ants, lookout, settings, &mut turn.rng);
            } else {
                turn.take(settings, visibility, (occupancy, positions));
            }
        }
    });

    for (entities, .., mut intents) in ants.contiguous_iter_mut().into_iter().flatten() {
        for (entity, intent) in entities.iter().zip(intents.bypass_change_detection()) {
            *intent = Intent::step(ant_turns[place(*entity)].step);
        }
    }
}
