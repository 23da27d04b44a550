//! Bots from outside the program. All of a round are asked at once, and a bad one hurts only
//! itself.
//!
//! What they answer is a [`Reply`], which the timeline keeps, so going back or replaying never asks
//! them again.

pub mod discovery;
mod frame;
pub mod link;
mod messages;
mod process;

use super::colonies::Colonies;
use super::events::{FoodDropped, PutOut};
use super::params::{TIME_LIMIT, VIEW_RANGE};
use super::pieces::Ant;
use crate::jobs::JobControl;
use crate::sim::{
    Amount, Cell, ExternalBots, Params, PieceCommands, PlanTask, Reply, Roster, TickGate, Workload,
};
use crate::text::Text;
use bevy::prelude::*;
use link::Link;
use messages::{MapAsSeen, read_moves, shortened};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use link::Address;
pub(super) use messages::step_of;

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
    reply
        .0
        .as_deref()
        .and_then(|text| serde_json::from_str(text).ok())
        .unwrap_or_default()
}

/// The open connections. Not part of the state.
#[derive(Resource, Default)]
pub(super) struct Links {
    open: Vec<(u32, Arc<Link>)>,
    farewells: Vec<std::thread::JoinHandle<()>>,
}

impl Links {
    /// The one for a colony, made anew if another bot has taken the seat.
    fn link(&mut self, colony: u32, bot: &str) -> Arc<Link> {
        self.open
            .retain(|(seat, link)| *seat != colony || link.name == bot);
        if let Some((_, link)) = self.open.iter().find(|(seat, _)| *seat == colony) {
            return link.clone();
        }
        let link = Arc::new(Link::new(bot.into()));
        self.open.push((colony, link.clone()));
        link
    }

    /// Sends `quit` without waiting for it.
    pub fn dismiss(&mut self, colony: Option<u32>, reason: &str) {
        self.farewells.retain(|farewell| !farewell.is_finished());
        for (_, link) in self
            .open
            .extract_if(.., |(seat, _)| colony.is_none_or(|colony| colony == *seat))
        {
            let message = json!({ "action": "quit", "reason": reason }).to_string();
            self.farewells
                .push(std::thread::spawn(move || link.close(&message)));
        }
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        self.dismiss(None, "The game was stopped.");
        for farewell in self.farewells.drain(..) {
            farewell.join().ok();
        }
    }
}

pub(super) fn dismiss_all(mut links: ResMut<Links>) {
    links.dismiss(None, "The game was stopped.");
}

fn ask(link: &Link, request: &str, count: usize, deadline: Instant) -> Result<String, Expulsion> {
    /// Far more than any honest list of moves.
    const SPARE_BYTES: usize = 64 << 10;
    let answer = link.exchange(request, SPARE_BYTES + 32 * count, deadline);
    answer
        .clone()
        .and_then(|answer| read_moves(&answer, count))
        .map_err(|reason| Expulsion {
            reason,
            request: shortened(request),
            answer: shortened(&answer.unwrap_or_default()),
            error_output: link.error_output(),
        })
}

/// What one bot is asked in a round.
struct Question {
    colony: u32,
    link: Arc<Link>,
    request: String,
    ants: usize,
}

impl Question {
    fn ask(&self, limit: Duration) -> Answer {
        let moves = self
            .link
            .in_turn(|| ask(&self.link, &self.request, self.ants, Instant::now() + limit));
        Answer {
            colony: self.colony,
            bot: self.link.name.clone(),
            moves,
        }
    }
}

/// Each on a thread of its own, since all they do is wait.
fn ask_all(questions: &[Question], limit: Duration) -> Vec<Answer> {
    std::thread::scope(|scope| {
        let callers: Vec<_> = questions
            .iter()
            .map(|question| scope.spawn(move || question.ask(limit)))
            .collect();
        callers
            .into_iter()
            .filter_map(|caller| caller.join().ok())
            .collect()
    })
}

/// Has the round's [`Reply`] ready, or holds the tick until it is.
pub(super) fn ask_external_bots(
    seats: Res<ExternalBots>,
    colonies: Res<Colonies>,
    params: Res<Params>,
    map: MapAsSeen,
    mut links: ResMut<Links>,
    mut task: ResMut<PlanTask<Vec<Answer>>>,
    mut gate: ResMut<TickGate>,
    mut reply: ResMut<Reply>,
) {
    let is_playing = |colony: u32| {
        colonies
            .all
            .get(colony as usize)
            .is_some_and(|colony| colony.expulsion.is_none())
    };
    let seated: Vec<_> = seats
        .0
        .iter()
        .filter(|(colony, _)| is_playing(*colony))
        .collect();
    if seated.is_empty() || reply.0.is_some() {
        return;
    }
    task.pursue(&mut gate, || {
        let positions = map.positions(params.number(&VIEW_RANGE) as i32);
        let question = |(colony, bot): &(u32, String)| {
            let (request, ants) = map.request(&positions, *colony);
            Question {
                colony: *colony,
                link: links.link(*colony, bot),
                request,
                ants,
            }
        };
        let questions: Vec<_> = seated.into_iter().map(question).collect();
        let limit = Duration::from_millis(params.number(&TIME_LIMIT).into());
        (Workload::Blocking, move |_: &JobControl| {
            ask_all(&questions, limit)
        })
    });
    if let Some(answers) = task.take() {
        reply.0 = serde_json::to_string(&answers).ok().map(Into::into);
    }
}

/// Takes a colony whose bot has failed off the map.
pub(super) fn expel(
    reply: Res<Reply>,
    roster: Res<Roster>,
    ants: Query<(&Cell, &Amount), With<Ant>>,
    mut colonies: ResMut<Colonies>,
    mut links: ResMut<Links>,
    mut put_out: MessageWriter<PutOut>,
    mut dropped: MessageWriter<FoodDropped>,
    mut commands: Commands,
) {
    for Answer {
        colony: tag,
        bot,
        moves,
    } in answers(&reply)
    {
        let Some(colony) = colonies.all.get_mut(tag as usize) else {
            continue;
        };
        colony.external_bot = Some(bot);
        let Err(expulsion) = moves else { continue };
        links.dismiss(Some(tag), &expulsion.reason.en);
        colony.expulsion = Some(Arc::new(expulsion));
        put_out.write(PutOut {
            cell: colony.hill,
            colony: tag,
        });
        for (&cell, load) in ants
            .iter_many(roster.tagged(tag))
            .filter(|(_, load)| load.0 > 0)
        {
            dropped.write(FoodDropped {
                cell,
                amount: load.0.into(),
            });
        }
        commands.despawn_pieces(roster.tagged(tag).collect());
    }
}
