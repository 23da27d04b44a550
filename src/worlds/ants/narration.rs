//! What is worth telling of an ant game.

use super::rules::ANT_WORLD;
use super::rules::colonies::Colonies;
use super::rules::events::{Delivered, Fought, Hatched, PutOut, Raided, TookLead, WipedOut};
use super::rules::names::{own_name, player_name, subject};
use super::rules::params::{EVAPORATION, FOOD_EVERY, HATCH_COST, ROUNDS, color};
use crate::playback::narration::{Happening, Narration, Narrator, Sort, Subject, is_milestone};
use crate::sim::params::Relevance;
use crate::sim::{Amount, Cell, Identity, Params, Roster, clock, events};
use crate::text::{Phrase, Text, text};
use bevy::prelude::World;
use std::cmp::Reverse;

pub(super) static NARRATOR: Narrator = Narrator {
    world_type: &ANT_WORLD,
    begin: || Box::new(Game::default()),
    sliders: &[&FOOD_EVERY, &HATCH_COST],
};

const DECIDING_LEAD: Sort = Sort::new("deciding lead", 100);
const WIPE_OUT: Sort = Sort::new("wipe-out", 90);
const PUT_OUT: Sort = Sort::new("put out", 80);
const SCENT: Sort = Sort::new("scent", 78);
const SEARCH: Sort = Sort::new("search", 76);
const FIRST_FOOD: Sort = Sort::new("first food", 75);
const FIRST_FIGHT: Sort = Sort::new("first fight", 70);
const RAID: Sort = Sort::new("raid", 65);
const LEAD: Sort = Sort::new("lead", 60);
const FIRST_HATCHING: Sort = Sort::new("first hatching", 50);
const SCORE: Sort = Sort::new("score", 40);

const CARRYING: Sort = Sort::new("carrying", 45);

const MOST_RANKED: usize = 4;
/// How often the camera may ride with an ant, in rounds.
const RIDE_EVERY: u64 = 100;

/// A lead that is lost again within so many rounds is no story, and nor is winning it back.
const FLICKER_ROUNDS: u64 = 10;
/// A bot that is put out before leaves nothing to see.
const OPENING_ROUNDS: u64 = 6;

/// When ways of scent have had the time to show.
const SCENT_ROUND: u64 = 250;
/// When the ants have left their hills.
const SEARCH_ROUND: u64 = 3;

#[derive(Default)]
struct Game {
    firsts: Vec<Sort>,
    best_score: u64,
    /// The round of each change of lead, and who has led from then on and before.
    leads: Vec<(u64, u32, u32)>,
}

fn name(world: &World, tag: u32) -> Text {
    own_name(world, tag).map_or_else(|| subject(None, tag), Text::same)
}

/// Who steers which colony, where they are few and differ.
fn roles(world: &World, count: usize) -> Option<Text> {
    let tags = 0..count as u32;
    let differ = tags
        .clone()
        .any(|tag| player_name(world, tag) != player_name(world, 0));
    let roles = tags.map(|tag| {
        player_name(world, tag)
            .join(" (", color(tag))
            .join("", Text::same(")"))
    });
    roles
        .reduce(|all, next| all.join("  ·  ", next))
        .filter(|_| differ && count <= MOST_RANKED)
}

fn has_scent(world: &World) -> bool {
    (EVAPORATION.relevance)(world.resource()) == Relevance::Active
}

impl Narration for Game {
    fn cast(&self, world: &World) -> Text {
        let count = world.resource::<Colonies>().all.len();
        let players: Vec<_> = (0..count as u32)
            .filter_map(|tag| own_name(world, tag))
            .collect();
        match players.is_empty() {
            true if count == 1 => player_name(world, 0),
            true if let Some(roles) = roles(world, count) => roles,
            true => Text::count(
                count as u64,
                Phrase("colony", "Volk"),
                Phrase("colonies", "Völker"),
            ),
            false => Text::same(players.join("  ·  ")),
        }
    }

    fn opening(&self, world: &World) -> Text {
        match world.resource::<Colonies>().all.len() {
            1 => text!(
                "The ants have to find food and carry it to their hill.",
                "Die Ameisen müssen Nahrung finden und zu ihrem Hügel tragen."
            ),
            _ => text!(
                "Each crumb that is carried home is a point. Which colony wins?",
                "Jeder heimgetragene Krümel gibt einen Punkt. Welches Volk gewinnt?"
            ),
        }
    }

    fn observe(&mut self, world: &World) -> Vec<Happening> {
        let tick = clock(world).tick;
        let mut happenings = Vec::new();
        let mut tell = |sort, cell: Cell, colony, words: Text| {
            let words = name(world, colony)
                .join(" ", words)
                .join("", Text::same("."));
            happenings.push(Happening {
                tick,
                sort,
                subject: Subject::Place(cell),
                words,
            });
        };
        for lead in events::<TookLead>(world) {
            self.leads.push((tick, lead.colony, lead.from));
            tell(
                LEAD,
                lead.cell,
                lead.colony,
                text!("takes the lead from", "überholt").join(" ", name(world, lead.from)),
            );
        }
        for raid in events::<Raided>(world) {
            tell(
                RAID,
                raid.cell,
                raid.colony,
                text!("raids the hill of", "plündert den Hügel von")
                    .join(" ", name(world, raid.victim)),
            );
        }
        for end in events::<WipedOut>(world) {
            let is_out =
                world
                    .resource::<Colonies>()
                    .is_out(end.colony, world.resource(), world.resource());
            let words = match is_out {
                true => text!("loses its last ant", "verliert die letzte Ameise"),
                false => text!(
                    "has no ant left, and waits for a new one from its hill",
                    "hat keine Ameise mehr und wartet auf eine neue aus dem Hügel"
                ),
            };
            tell(WIPE_OUT, end.cell, end.colony, words);
        }
        for end in events::<PutOut>(world).filter(|_| tick > OPENING_ROUNDS) {
            tell(
                PUT_OUT,
                end.cell,
                end.colony,
                text!("is put out", "scheidet aus"),
            );
        }
        // Several colonies may do these in one round, so none is said to be the first.
        if let Some(food) = events::<Delivered>(world)
            .next()
            .filter(|_| self.is_first(FIRST_FOOD))
        {
            tell(
                FIRST_FOOD,
                food.cell,
                food.colony,
                text!(
                    "brings its first food home",
                    "bringt die erste Nahrung heim"
                ),
            );
        }
        if let Some(fight) = events::<Fought>(world)
            .next()
            .filter(|_| self.is_first(FIRST_FIGHT))
        {
            tell(
                FIRST_FIGHT,
                fight.cell,
                fight.colony,
                text!(
                    "loses an ant in its first fight",
                    "verliert im ersten Kampf eine Ameise"
                ),
            );
        }
        if let Some(egg) = events::<Hatched>(world)
            .next()
            .filter(|_| self.is_first(FIRST_HATCHING))
        {
            tell(
                FIRST_HATCHING,
                egg.cell,
                egg.colony,
                text!("hatches a new ant", "bekommt Nachwuchs"),
            );
        }
        for (colony, tag) in world.resource::<Colonies>().all.iter().zip(0..) {
            if let Some(score) =
                (self.best_score + 1..=colony.score).rfind(|score| is_milestone(*score))
            {
                tell(
                    SCORE,
                    colony.hill,
                    tag,
                    text!("reaches {score} points", "erreicht {score} Punkte"),
                );
            }
            self.best_score = self.best_score.max(colony.score);
        }
        // A ride needs some rounds after its start.
        if tick.is_multiple_of(RIDE_EVERY)
            && tick + RIDE_EVERY / 2 <= world.resource::<Params>().number(&ROUNDS) as u64
        {
            happenings.extend(ride_home(world));
        }
        if tick == SEARCH_ROUND {
            happenings.extend(search(world));
        }
        if has_scent(world) {
            // Their ways show only from afar.
            for score in happenings
                .iter_mut()
                .filter(|happening| happening.sort == SCORE)
            {
                score.subject = Subject::WholeMap;
            }
            let words = text!(
                "Ants leave a scent, and others follow it to the food.",
                "Ameisen hinterlassen Duft, und andere folgen ihm zur Nahrung."
            );
            happenings.extend((tick == SCENT_ROUND).then_some(Happening {
                tick,
                sort: SCENT,
                subject: Subject::WholeMap,
                words,
            }));
        }
        happenings
    }

    fn result(&self, world: &World) -> Option<Text> {
        let colonies = &world.resource::<Colonies>().all;
        let mut ranking: Vec<_> = colonies.iter().zip(0..).collect();
        ranking.sort_by_key(|(colony, _)| Reverse(colony.rank()));
        let lines = ranking
            .iter()
            .take(MOST_RANKED)
            .zip(1..)
            .map(|((colony, tag), place)| {
                let points = Text::count(
                    colony.score,
                    Phrase("point", "Punkt"),
                    Phrase("points", "Punkte"),
                );
                Text::same(format!("{place}."))
                    .join(" ", name(world, *tag))
                    .join(": ", points)
            });
        lines.reduce(|all, next| all.join("\n", next))
    }

    fn revise(&self, happenings: &mut Vec<Happening>) {
        let mut lasting: Vec<(u64, u32, u32)> = Vec::new();
        for &(tick, leader, mut rival) in &self.leads {
            if let Some((.., earlier_rival)) =
                lasting.pop_if(|(earlier, ..)| tick - *earlier <= FLICKER_ROUNDS)
            {
                rival = earlier_rival;
            }
            if rival != leader {
                lasting.push((tick, leader, rival));
            }
        }
        happenings.retain(|happening| {
            happening.sort != LEAD
                || lasting
                    .binary_search_by_key(&happening.tick, |(tick, ..)| *tick)
                    .is_ok()
        });
        if let Some(last) = happenings
            .iter_mut()
            .rfind(|happening| happening.sort == LEAD)
        {
            last.sort = DECIDING_LEAD;
        }
    }
}

impl Game {
    fn is_first(&mut self, sort: Sort) -> bool {
        let is_first = !self.firsts.contains(&sort);
        self.firsts.extend(is_first.then_some(sort));
        is_first
    }
}

fn search(world: &World) -> Option<Happening> {
    let words = text!(
        "Each ant sees only the cells around it, and has to search for food.",
        "Jede Ameise sieht nur die Felder um sich herum und muss Nahrung suchen."
    );
    Some(Happening {
        tick: clock(world).tick,
        sort: SEARCH,
        subject: Subject::Place(world.resource::<Colonies>().all.first()?.hill),
        words,
    })
}

/// With the laden ant that has the longest way to go.
fn ride_home(world: &World) -> Option<Happening> {
    let colonies = &world.resource::<Colonies>().all;
    let ants = world.resource::<Roster>().entities();
    let ants = ants.filter_map(|ant| {
        world
            .entity(ant)
            .get_components::<(&Identity, &Cell, &Amount)>()
            .ok()
    });
    let (ant, cell, _) = ants
        .filter(|(.., load)| load.0 > 0)
        .max_by_key(|(ant, cell, _)| cell.distance(colonies[ant.tag as usize].hill))?;
    let words = text!(
        "An ant is on its way with a crumb.",
        "Eine Ameise ist mit einem Krümel unterwegs."
    );
    Some(Happening {
        tick: clock(world).tick,
        sort: CARRYING,
        subject: Subject::Rider(*ant, *cell),
        words,
    })
}
