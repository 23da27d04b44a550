//! Bots from outside the program. All of a round are asked at once, and a bad one hurts only itself.
//!
//! What they answer is a [`Reply`], which the timeline keeps, so going back or replaying never asks them again.

pub mod discovery;
mod frame;
mod link;
mod process;

pub(crate) use link::Address;

use super::bots::{AntView, Outlook};
use super::*;
use link::Link;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// In the order of [`Direction::ALL`], then holding.
const MOVES: [&str; 9] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "H"];
/// How much of a request or an answer is kept to show.
const SHOWN_CHARACTERS: usize = 400;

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
    /// A digit an ant, as an index into [`MOVES`].
    pub moves: Result<String, Expulsion>,
}

pub(super) fn step_of(digit: u8) -> Step {
    Direction::ALL.get(usize::from(digit.wrapping_sub(b'0'))).map_or(Step::STAY, |direction| direction.step())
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

fn shortened(text: &str) -> String {
    text.chars().take(SHOWN_CHARACTERS).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

fn read_moves(answer: &str, count: usize) -> Result<String, Text> {
    // The course's bots put their JSON into a text, and some encode that text once more.
    let unwrapped = serde_json::from_str::<String>(answer).unwrap_or_else(|_| answer.into());
    let moves: Vec<serde_json::Value> = serde_json::from_str(&unwrapped)
        .map_err(|_| text!("its answer is not a JSON list of moves", "seine Antwort ist keine JSON-Liste von Zügen"))?;
    if moves.len() != count {
        return Err(text!(
            "wrong count: it sent {} moves for {count} ants",
            "falsche Anzahl: {} Züge für {count} Ameisen",
            moves.len()
        ));
    }
    let digit = |word: &serde_json::Value| {
        let unknown =
            || text!("it sent the unknown move {}", "er schickte den unbekannten Zug {}", shortened(&word.to_string()));
        MOVES.iter().position(|known| word == known).map(|at| char::from(b'0' + at as u8)).ok_or_else(unknown)
    };
    moves.iter().map(digit).collect()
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

fn request(world: &World, outlook: &mut Outlook, colony: u32) -> (String, usize) {
    let (occupancy, mut ants) = (world.resource::<Occupancy>(), Vec::new());
    for ant in world.resource::<Roster>().tagged(colony).filter_map(|ant| Piece::of(world, ant)) {
        let AntView { cell, has_food, area } = outlook.view(occupancy, colony, ant.cell, ant.amount);
        ants.push(json!({ "xcoord": cell.x, "ycoord": cell.y, "food": u8::from(has_food), "area": area }));
    }
    (json!({ "action": "round", "count": ants.len(), "ants": ants }).to_string(), ants.len())
}

/// Has the round's [`Reply`] ready, or is still waiting for it.
pub(super) fn think(world: &mut World, patience: Patience) -> bool {
    let colonies = &world.resource::<Colonies>().all;
    let is_playing =
        |(colony, _): &&(u32, String)| colonies.get(*colony as usize).is_some_and(|colony| colony.expulsion.is_none());
    let seated: Vec<(u32, String)> = world.resource::<Guests>().0.iter().filter(is_playing).cloned().collect();
    if seated.is_empty() || world.resource::<Reply>().0.is_some() {
        return true;
    }
    let is_ready = Thought::<Vec<Answer>>::pursue(world, patience, |world| {
        let mut outlook = Outlook::default();
        let ants = Roster::of(world).into_iter().filter_map(|ant| Piece::of(world, ant));
        outlook.survey(world.resource::<Occupancy>().size(), world.resource(), ants.map(|ant| (ant.tag, ant.cell)));
        let requests: Vec<_> = seated.iter().map(|(colony, _)| request(world, &mut outlook, *colony)).collect();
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
        let work = move |_: &Control| {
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
        (Effort::Heavy, work)
    });
    if is_ready && let Some(answers) = world.resource_mut::<Thought<Vec<Answer>>>().take() {
        world.insert_resource(Reply(serde_json::to_string(&answers).ok().map(Into::into)));
    }
    is_ready
}

pub(super) fn interrupt(world: &mut World) {
    world.remove_resource::<Thought<Vec<Answer>>>();
}

/// Takes a colony whose bot has failed off the map.
pub(super) fn expel(world: &mut World) {
    static PUT_OUT: Notable =
        Notable { label: Phrase("A bot is put out", "Ein Bot scheidet aus"), tone: Tone::Warning };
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
            fights::spill(world, ant.cell, ant.amount.into());
        }
        despawn(world, &ants);
    }
}
