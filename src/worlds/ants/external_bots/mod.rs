//! Bots from outside the program. All of a round are asked at once, and a bad one hurts only itself.
//!
//! What they answer is a [`Reply`], which the timeline keeps, so going back or replaying never asks them again.

pub mod discovery;
mod frame;
mod link;
mod messages;
mod process;

pub(crate) use link::Address;
pub(super) use messages::step_of;

use super::visibility::ColonyPositions;
use super::*;
use link::Link;
use messages::{read_moves, request, shortened};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Why a bot was put out.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Expulsion {
    pub reason: Text,
    pub request: String,
    pub answer: String,
    pub error_output: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Answer {
    pub colony: u32,
    pub bot: String,
    /// A digit an ant, for [`step_of`].
    pub moves: Result<String, Expulsion>,
}

pub(super) fn answers(reply: &Reply) -> Vec<Answer> {
    reply.0.as_deref().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}

/// The open connections. Not part of the state.
#[derive(Resource, Default)]
pub(super) struct Links {
    open: Vec<(u32, Arc<Link>)>,
    farewells: Vec<std::thread::JoinHandle<()>>,
}

impl Links {
    /// Sends `quit` without waiting for it.
    fn dismiss(&mut self, colony: Option<u32>, reason: &str) {
        self.farewells.retain(|farewell| !farewell.is_finished());
        for (_, link) in self.open.extract_if(.., |(seat, _)| colony.is_none_or(|colony| colony == *seat)) {
            let message = json!({ "action": "quit", "reason": reason }).to_string();
            self.farewells.push(std::thread::spawn(move || link.close(&message)));
        }
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        self.dismiss(None, "The game was stopped.");
        self.farewells.drain(..).for_each(|farewell| _ = farewell.join());
    }
}

pub(super) fn dismiss(world: &mut World, colony: Option<u32>, reason: &str) {
    if let Some(mut links) = world.get_resource_mut::<Links>() {
        links.dismiss(colony, reason);
    }
}

fn ask(link: &Link, request: &str, count: usize, deadline: Instant) -> Result<String, Expulsion> {
    /// Far more than any honest list of moves.
    const SPARE_BYTES: usize = 64 << 10;
    let answer = link.exchange(request, SPARE_BYTES + 32 * count, deadline);
    answer.clone().and_then(|answer| read_moves(&answer, count)).map_err(|reason| Expulsion {
        reason,
        request: shortened(request),
        answer: shortened(&answer.unwrap_or_default()),
        error_output: link.error_output(),
    })
}

/// Has the round's [`Reply`] ready, or is still waiting for it.
pub(super) fn think(world: &mut World, deadline: Deadline) -> bool {
    let colonies = &world.resource::<Colonies>().all;
    let is_playing =
        |(colony, _): &&(u32, String)| colonies.get(*colony as usize).is_some_and(|colony| colony.expulsion.is_none());
    let seated: Vec<(u32, String)> = world.resource::<ExternalBots>().0.iter().filter(is_playing).cloned().collect();
    if seated.is_empty() || world.resource::<Reply>().0.is_some() {
        return true;
    }
    let is_ready = PlanTask::<Vec<Answer>>::pursue(world, deadline, |world| {
        let mut positions = ColonyPositions::default();
        let ants = Roster::of(world).into_iter().filter_map(|ant| Piece::of(world, ant));
        let range = world.resource::<Params>().number(&VIEW_RANGE) as i32;
        positions.take(world.resource::<Occupancy>().size(), range, ants.map(|ant| (ant.tag, ant.cell)));
        let requests: Vec<_> = seated.iter().map(|(colony, _)| request(world, &positions, *colony)).collect();
        let limit = Duration::from_millis(world.resource::<Params>().number(&TIME_LIMIT).into());
        let links = &mut world.get_resource_or_init::<Links>().into_inner().open;
        let link = |(colony, bot): (u32, String)| {
            links.retain(|(seat, link)| *seat != colony || link.name == bot);
            let at = links.iter().position(|(seat, _)| *seat == colony).unwrap_or_else(|| {
                links.push((colony, Arc::new(Link::new(bot))));
                links.len() - 1
            });
            links[at].clone()
        };
        let calls: Vec<_> = seated.into_iter().map(link).zip(requests).collect();
        let work = move |_: &JobControl| {
            std::thread::scope(|scope| {
                let call = |((colony, link), (request, count)): &((u32, Arc<Link>), (String, usize))| Answer {
                    colony: *colony,
                    bot: link.name.clone(),
                    moves: link.in_turn(|| ask(link, request, *count, Instant::now() + limit)),
                };
                let callers: Vec<_> = calls.iter().map(|each| scope.spawn(move || call(each))).collect();
                callers.into_iter().filter_map(|caller| caller.join().ok()).collect()
            })
        };
        (Workload::Heavy, work)
    });
    if is_ready && let Some(answers) = world.resource_mut::<PlanTask<Vec<Answer>>>().take() {
        world.insert_resource(Reply(serde_json::to_string(&answers).ok().map(Into::into)));
    }
    is_ready
}

pub(super) fn interrupt(world: &mut World) {
    world.remove_resource::<PlanTask<Vec<Answer>>>();
}

/// Takes a colony whose bot has failed off the map.
pub(super) fn expel(world: &mut World) {
    static PUT_OUT: MarkKind =
        MarkKind { label: Phrase("A bot is put out", "Ein Bot scheidet aus"), tone: Tone::Warning };
    for Answer { colony: tag, bot, moves } in answers(world.resource()) {
        let Some(colony) = world.resource_mut::<Colonies>().into_inner().all.get_mut(tag as usize) else { continue };
        colony.guest = Some(bot);
        let Err(expulsion) = moves else { continue };
        let (hill, reason) = (colony.hill, expulsion.reason.en.clone());
        colony.expulsion = Some(Arc::new(expulsion));
        dismiss(world, Some(tag), &reason);
        world.resource_mut::<TickReport>().mark(&PUT_OUT, hill);
        let ants: Vec<Entity> = world.resource::<Roster>().tagged(tag).collect();
        for ant in ants.iter().filter_map(|ant| Piece::of(world, *ant)).collect::<Vec<_>>() {
            fights::spill_food(world, ant.cell, ant.amount.into());
        }
        despawn(world, &ants);
    }
}
